package lg

import "math/bits"

// A set of cells is a slice of words, with a bit for each place of a [field].

func has(set []uint64, place int32) bool { return set[place>>6]>>(place&63)&1 != 0 }

func put(set []uint64, place int32) { set[place>>6] |= 1 << (place & 63) }

// unite adds to dst the cells of another set.
func unite(dst, more []uint64) {
	more = more[:len(dst)]
	for w := range dst {
		dst[w] |= more[w]
	}
}

// intersect sets dst to the cells that are in both of two sets, and reports whether there are any.
func intersect(dst, a, b []uint64) bool {
	a = a[:len(dst)]
	b = b[:len(dst)]
	found := uint64(0)
	for w := range dst {
		dst[w] = a[w] & b[w]
		found |= dst[w]
	}
	return found != 0
}

// common counts the cells that are in both of two sets.
func common(a, b []uint64) (n int) {
	a = a[:len(b)]
	for w, word := range b {
		n += bits.OnesCount64(a[w] & word)
	}
	return n
}

// without sets dst to the cells of one set that are not in another.
func without(dst, set, less []uint64) {
	set = set[:len(dst)]
	less = less[:len(dst)]
	for w := range dst {
		dst[w] = set[w] &^ less[w]
	}
}

// covers reports whether the first set holds all of the second.
func covers(whole, part []uint64) bool {
	whole = whole[:len(part)]
	missed := uint64(0)
	for w, word := range part {
		missed |= word &^ whole[w]
	}
	return missed == 0
}

// keepLeast adds a key to a sorted list of at most n.
func keepLeast(keys []int64, key int64, n int) []int64 {
	if len(keys) < n {
		keys = append(keys, key)
	} else if key >= keys[n-1] {
		return keys
	}
	i := len(keys) - 1
	for ; i > 0 && keys[i-1] > key; i-- {
		keys[i] = keys[i-1]
	}
	keys[i] = key
	return keys
}

// ranked packs a rank and an item into a key, so that keys sort by rank and then by item.
func ranked(rank, item int32) int64 { return int64(rank)<<32 | int64(item) }

func itemOf(key int64) int32 { return int32(key) }

func rankOf(key int64) int32 { return int32(key >> 32) }

// resized returns a slice of n items with any content, in the same memory if that has room.
func resized[T any](items []T, n int) []T {
	if cap(items) < n {
		return make([]T, n)
	}
	return items[:n]
}
