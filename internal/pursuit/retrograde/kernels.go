package retrograde

import (
	"math/bits"
	"sync"
	"unsafe"
)

// kernels are the two loops in which the solver spends its time. Each may read and write up
// to a lane of words past the end of its rows.
type kernels struct {
	name string

	// meet writes count rows of the given width to dst. Row i is the intersection, over the
	// lists, of the words of src that begin at stride*index[list+i].
	meet func(dst, src []uint64, width, stride int, index, lists []int32, count int)

	// spread sets the first n words of dst to those of src[at:], together with each shift of
	// them under its mask, and keeps only the bits that are allowed. The masks repeat.
	spread func(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64)
}

var portable = kernels{"portable", meetPortable, spreadPortable}

// fastest returns the best kernels that this CPU can run.
var fastest = sync.OnceValue(func() *kernels { return &available()[len(available())-1] })

// The portable kernels are unrolled by hand, since the compiler keeps no array in registers.

func meetPortable(dst, src []uint64, width, stride int, index, lists []int32, count int) {
	const wordBytes = 8
	for i := range count {
		row := dst[i*width:]
		done := 0
		for ; width-done > 2; done += 6 {
			meetSix((*[6]uint64)(row[done:]), unsafe.Pointer(&src[done]), stride*wordBytes, index[i:], lists)
		}
		if done < width {
			meetTwo((*[2]uint64)(row[done:]), src[done:], stride, index[i:], lists)
		}
	}
}

const ones = ^uint64(0)

// meetSix takes src as a pointer, and its stride in bytes, since checking the bounds of each row
// would take as long as the work.
func meetSix(dst *[6]uint64, src unsafe.Pointer, stride int, index, lists []int32) {
	a, b, c, d, e, f := ones, ones, ones, ones, ones, ones
	for _, list := range lists {
		from := (*[6]uint64)(unsafe.Add(src, stride*int(index[list])))
		a &= from[0]
		b &= from[1]
		c &= from[2]
		d &= from[3]
		e &= from[4]
		f &= from[5]
	}
	dst[0], dst[1], dst[2] = a, b, c
	dst[3], dst[4], dst[5] = d, e, f
}

func meetTwo(dst *[2]uint64, src []uint64, stride int, index, lists []int32) {
	a, b := ones, ones
	for _, list := range lists {
		at := stride * int(index[list])
		a &= src[at]
		b &= src[at+1]
	}
	dst[0], dst[1] = a, b
}

func spreadPortable(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64) {
	n = (n + lane - 1) / lane * lane
	dst = dst[:n]
	copy(dst, src[at:])
	for i, s := range shifts {
		addShifted(dst, src[at+int(s.words):], masks[i*lane:], len(shifts)*lane, int(s.right))
	}
	for i, word := range allowed[:n] {
		dst[i] &= word
	}
}

// addShifted adds to dst the bits of src, shifted right and masked. Each lane's mask lies a
// stride after the last. One rotation of a word serves both of the words that its bits go to.
func addShifted(dst, src, masks []uint64, stride, right int) {
	low := ones >> (right & 63)
	a := bits.RotateLeft64(src[0], -right)
	for i, m := 0, 0; i+lane <= len(dst); i += lane {
		to := (*[lane]uint64)(dst[i : i+lane])
		from := (*[lane]uint64)(src[i+1 : i+1+lane])
		mask := (*[lane]uint64)(masks[m : m+lane])
		b := bits.RotateLeft64(from[0], -right)
		to[0] |= ((a^b)&low ^ b) & mask[0]
		a = bits.RotateLeft64(from[1], -right)
		to[1] |= ((a^b)&low ^ a) & mask[1]
		b = bits.RotateLeft64(from[2], -right)
		to[2] |= ((a^b)&low ^ b) & mask[2]
		a = bits.RotateLeft64(from[3], -right)
		to[3] |= ((a^b)&low ^ a) & mask[3]
		b = bits.RotateLeft64(from[4], -right)
		to[4] |= ((a^b)&low ^ b) & mask[4]
		a = bits.RotateLeft64(from[5], -right)
		to[5] |= ((a^b)&low ^ a) & mask[5]
		b = bits.RotateLeft64(from[6], -right)
		to[6] |= ((a^b)&low ^ b) & mask[6]
		a = bits.RotateLeft64(from[7], -right)
		to[7] |= ((a^b)&low ^ a) & mask[7]
		m += stride
		if m >= len(masks) {
			m = 0
		}
	}
}
