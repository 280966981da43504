// Package game is the chase itself: boards, pieces, positions, moves, and what
// each side sees. It holds no way of playing.
//
// A cell is a number from 0 that counts only the open cells, row by row.
package game

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Reach says where a piece can go in one move. It is symmetric.
type Reach struct {
	start []int32
	to    []int32
	most  int
}

// From returns the cells one move from c: first c itself, then the rest in order.
func (r *Reach) From(c int32) []int32 { return r.to[r.start[c]:r.start[c+1]] }

// Size returns the number of cells.
func (r *Reach) Size() int { return len(r.start) - 1 }

// Moves returns the number of moves from all the cells together, stays included.
func (r *Reach) Moves() int { return len(r.to) }

// Widest returns the most moves from any one cell.
func (r *Reach) Widest() int { return r.most }

// Allows reports whether a move leads from one cell to the other.
func (r *Reach) Allows(from, to int32) bool {
	const short = 16 // a list up to this long is quicker to scan
	moves := r.From(from)
	if len(moves) <= short {
		return slices.Contains(moves, to)
	}
	_, found := slices.BinarySearch(moves[1:], to)
	return found || to == from
}

// newReach returns an empty reach that has room for some cells and moves.
func newReach(cells, moves int) *Reach {
	return &Reach{start: make([]int32, 1, cells+1), to: make([]int32, 0, moves)}
}

// add appends the next cell, with the cells that it reaches in any order.
func (r *Reach) add(near []int32) {
	if r.start == nil {
		r.start = []int32{0}
	}
	c := int32(r.Size())
	slices.Sort(near)
	r.to = append(r.to, c)
	for _, to := range slices.Compact(near) {
		if to != c {
			r.to = append(r.to, to)
		}
	}
	r.start = append(r.start, int32(len(r.to)))
	r.most = max(r.most, len(r.From(c)))
}

// A Board is the open cells of a map, or the vertices of a graph. It does not change.
type Board struct {
	Walk  *Reach
	Cells []tilemap.Cell // where each cell is; on a graph, its number and 0

	Grid          tilemap.Grid // unset on a graph
	Wrap          tilemap.Wrap
	Width, Height int
	index         []int32 // the cell at each place of the map, or -1
}

// FromMap returns the board of a map.
func FromMap(m *tilemap.Map) *Board {
	t := terrain.New(m)
	b := &Board{Grid: m.Grid(), Wrap: m.Wrap(), Width: m.Width(), Height: m.Height(), index: make([]int32, len(m.Tiles()))}
	numbers := make([]int32, len(t.Open)) // of the cells, by the terrain's indices
	n := int32(0)
	for i, open := range t.Open {
		numbers[i] = -1
		if open {
			numbers[i] = n
			n++
		}
	}
	b.Cells = make([]tilemap.Cell, 0, n)
	b.Walk = newReach(int(n), int(n)*(1+len(b.Grid.Neighbors(tilemap.Cell{}))))
	var steps []int
	var near []int32
	for y := range b.Height {
		first := t.Index(tilemap.Cell{Y: y})
		copy(b.index[y*b.Width:], numbers[first:][:b.Width])
		for x := range b.Width {
			if !t.Open[first+x] {
				continue
			}
			steps = t.Moves(steps[:0], first+x)
			near = near[:0]
			for _, i := range steps {
				near = append(near, numbers[i])
			}
			b.Cells = append(b.Cells, tilemap.Cell{X: x, Y: y})
			b.Walk.add(near)
		}
	}
	return b
}

// FromGraph returns the board of a graph with n vertices. They are called by the
// given numbers, in rising order, or if those are nil from 0.
func FromGraph(n int, numbers []int, edges [][2]int32) *Board {
	b := &Board{Walk: newReach(n, n+2*len(edges)), Cells: make([]tilemap.Cell, n)}
	near := make([][]int32, n)
	for _, e := range edges {
		near[e[0]] = append(near[e[0]], e[1])
		near[e[1]] = append(near[e[1]], e[0])
	}
	for c := range n {
		b.Cells[c].X = c
		if numbers != nil {
			b.Cells[c].X = numbers[c]
		}
		b.Walk.add(near[c])
	}
	return b
}

// IsGraph reports whether the board has no geometry.
func (b *Board) IsGraph() bool { return b.Grid == "" }

// Contains reports whether a place is on the map, open or not.
func (b *Board) Contains(at tilemap.Cell) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < b.Width && at.Y < b.Height
}

// At returns the cell at a place, or -1 if there is no open cell there.
func (b *Board) At(at tilemap.Cell) int32 {
	if b.index == nil {
		return b.search(at)
	}
	if !b.Contains(at) {
		return -1
	}
	return b.index[at.Y*b.Width+at.X]
}

// search is At for a graph or a part of a map, which have no index.
func (b *Board) search(at tilemap.Cell) int32 {
	byRows := func(a, b tilemap.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
	if c, found := slices.BinarySearchFunc(b.Cells, at, byRows); found {
		return int32(c)
	}
	return -1
}

// Part returns the board of some cells, given in rising order, which it renumbers from 0.
func (b *Board) Part(cells []int32) *Board {
	if len(cells) == len(b.Cells) {
		return b
	}
	part := &Board{Walk: &Reach{}, Grid: b.Grid, Wrap: b.Wrap, Width: b.Width, Height: b.Height}
	var near []int32
	for _, c := range cells {
		part.Cells = append(part.Cells, b.Cells[c])
		near = near[:0]
		for _, to := range b.Walk.From(c) {
			if i, found := slices.BinarySearch(cells, to); found {
				near = append(near, int32(i))
			}
		}
		part.Walk.add(near)
	}
	return part
}
