package lg

import "math/bits"

// common counts the cells that are in both of two sets.
func common(a, b []uint64) (n int) {
	for w, word := range b {
		n += bits.OnesCount64(a[w] & word)
	}
	return n
}

func without(dst, set, less []uint64) {
	for w, word := range less {
		dst[w] = set[w] &^ word
	}
}

// covers reports whether the set at the start of some words holds all of another.
func covers(words, set []uint64) bool {
	missed := uint64(0)
	for w, word := range words[:len(set)] {
		missed |= set[w] &^ word
	}
	return missed == 0
}
