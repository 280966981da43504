package game

import (
	"iter"
	"math/bits"
)

// A Set holds cells of a board, with one bit for each.
type Set []uint64

// NewSet returns an empty set for a board of n cells.
func NewSet(n int) Set { return make(Set, (n+63)/64) }

// Has reports whether c is in the set. A nil set has nothing.
func (s Set) Has(c int32) bool { return int(c>>6) < len(s) && s[c>>6]>>(c&63)&1 != 0 }

// Add puts c in the set.
func (s Set) Add(c int32) { s[c>>6] |= 1 << (c & 63) }

// Remove takes c out of the set.
func (s Set) Remove(c int32) { s[c>>6] &^= 1 << (c & 63) }

// Fill makes the set hold every cell of its board, which has n.
func (s Set) Fill(n int) {
	for i := range s {
		s[i] = ^uint64(0)
	}
	if n%64 != 0 {
		s[len(s)-1] = 1<<(n%64) - 1
	}
}

// Count returns the number of cells in the set.
func (s Set) Count() int {
	count := 0
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// All returns the cells in rising order. The cell in hand may be removed on the way.
func (s Set) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(lowest(i, word)) {
					return
				}
			}
		}
	}
}

// First returns the least cell, or -1 if the set is empty.
func (s Set) First() int32 {
	for c := range s.All() {
		return c
	}
	return -1
}

// lowest returns the first cell of the i-th word of a set.
func lowest(i int, word uint64) int32 { return int32(i*64 + bits.TrailingZeros64(word)) }

// A Renumbering gives, for each cell of a board, its number on an edited board, or -1 if it has been closed.
type Renumbering struct {
	New   []int32
	Cells int // of the edited board
}

// Renumber returns the renumbering from one board to another that has the same places.
func Renumber(from, to *Board) Renumbering {
	r := Renumbering{New: make([]int32, len(from.Cells)), Cells: len(to.Cells)}
	for c, place := range from.Cells {
		r.New[c] = to.At(place)
	}
	return r
}

// Set returns a set as it is on the edited board. It leaves a nil set nil.
func (r Renumbering) Set(s Set) Set {
	if s == nil {
		return nil
	}
	edited := NewSet(r.Cells)
	for c := range s.All() {
		if r.New[c] >= 0 {
			edited.Add(r.New[c])
		}
	}
	return edited
}

// List renumbers a list in place, and drops the cells that have been closed.
func (r Renumbering) List(cells []int32) []int32 {
	kept := cells[:0]
	for _, c := range cells {
		if r.New[c] >= 0 {
			kept = append(kept, r.New[c])
		}
	}
	return kept
}
