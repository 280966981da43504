package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A folding shrinks a board to its doorways and loops. A cell folds onto another that is one
// move from all of its neighbours, as the corner of a room does onto the cell diagonally inside.
// Rooms and dead ends fold away. A loop cannot, and it only tightens round its obstacle.
//
// A piece's shadow is the cell that its own has been folded onto. When the piece makes a move
// so does its shadow, which makes a chase on the folded board a chase of shadows on the real one.
type folding struct {
	walk  *game.Reach
	onto  []int32 // for each cell, the one that it was folded onto, or itself
	roomy []bool  // a lone pursuer cannot corner an evader in the cells that were folded onto this one
	count int     // of the cells that are left
}

func newFolding(walk *game.Reach) *folding {
	f := &folding{walk: walk, onto: make([]int32, walk.Size()), roomy: make([]bool, walk.Size()), count: walk.Size()}
	for c := range f.onto {
		f.onto[c] = int32(c)
	}
	return f
}

func (f *folding) left(c int32) bool { return f.onto[c] == c }

// shadow returns the cell that is left in place of one.
func (f *folding) shadow(c int32) int32 {
	for !f.left(c) {
		f.onto[c] = f.onto[f.onto[c]] // This shortens the way for the next call.
		c = f.onto[c]
	}
	return c
}

// target returns a cell that c can be folded onto, or -1. It prefers a neighbour.
func (f *folding) target(c int32) int32 {
	near := f.walk.From(c)[1:]
	first := slices.IndexFunc(near, f.left)
	if first < 0 {
		return -1
	}
	found := int32(-1)
	for _, to := range f.walk.From(near[first]) {
		apart := func(n int32) bool { return f.left(n) && !f.walk.Allows(to, n) }
		if to != c && f.left(to) && !slices.ContainsFunc(near, apart) && (found < 0 || f.walk.Allows(c, to)) {
			found = to
		}
	}
	return found
}

// fewCells is the size down to which cells are folded onto others that are not their neighbours. Such
// a fold takes away a square that the evader could dodge on, and makes a plan less accurate.
const fewCells = 256

// peel folds those of some cells that can be folded now. It returns the cells that have lost a neighbour.
func (f *folding) peel(cells []int32) (bared []int32) {
	rim := slices.DeleteFunc(cells, func(c int32) bool { return !f.left(c) || f.target(c) < 0 })
	for _, c := range rim {
		to := f.target(c)
		if to < 0 || f.count <= fewCells && !f.walk.Allows(c, to) {
			continue
		}
		f.onto[c] = to
		f.roomy[to] = f.roomy[to] || f.roomy[c] || !f.walk.Allows(c, to)
		f.count--
		bared = append(bared, f.walk.From(c)[1:]...)
	}
	slices.Sort(bared)
	return slices.Compact(bared)
}

// cells returns those that are left.
func (f *folding) cells() (cells []int32) {
	for c := range int32(len(f.onto)) {
		if f.left(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// fold returns a board folded as far as it goes.
func fold(ctx context.Context, walk *game.Reach) (*folding, error) {
	f := newFolding(walk)
	for cells := f.cells(); len(cells) > 0; cells = f.peel(cells) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return f, nil
}
