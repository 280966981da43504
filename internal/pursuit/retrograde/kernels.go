package retrograde

// kernels are the two loops in which the solver spends its time. Each may read and
// write up to a lane of words past the end of its rows.
type kernels struct {
	name string

	// meet sets row i of dst, for i below count, to the intersection of the rows
	// index[list+i] of src for each list.
	meet func(dst, src []uint64, words int, index, lists []int32, count int)

	// spread sets the first n words of dst to those of old, less the bits that no
	// shift of src[at:] brings a bit to under its mask. The masks repeat.
	spread func(dst, src []uint64, at int, old []uint64, n int, shifts []shift, masks []uint64)
}

var portable = kernels{"portable", meetPortable, spreadPortable}

func meetPortable(dst, src []uint64, words int, index, lists []int32, count int) {
	for i := range count {
		row := dst[i*words:][:words]
		copy(row, src[int(index[int(lists[0])+i])*words:])
		for _, list := range lists[1:] {
			for w, word := range src[int(index[int(list)+i])*words:][:len(row)] {
				row[w] &= word
			}
		}
	}
}

func spreadPortable(dst, src []uint64, at int, old []uint64, n int, shifts []shift, masks []uint64) {
	for first, m := 0, 0; first < n; first += lane {
		var sum [lane]uint64
		for _, s := range shifts {
			from, mask := (*[lane + 1]uint64)(src[at+first+int(s.words):]), (*[lane]uint64)(masks[m:])
			right, left := uint(s.right)&63, uint(s.left-1)&63
			for i := range lane {
				sum[i] |= (from[i]>>right | from[i+1]<<1<<left) & mask[i]
			}
			m += lane
		}
		for i := range lane {
			dst[first+i] = sum[i] & old[first+i]
		}
		if m == len(masks) {
			m = 0
		}
	}
}
