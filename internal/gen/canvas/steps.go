package canvas

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Steps finds how far each cell is from one, by a breadth-first search. It keeps its memory from one search to the next.
type Steps struct {
	canvas *Canvas
	steps  []int32 // for each of the canvas's Cells; -1 if it was not reached
	queue  []tilemap.Cell
}

// Find searches over the cells whose tile is a member. The first cell need not be one. It does not cross a joined edge.
func (f *Steps) Find(c *Canvas, g tilemap.Grid, first tilemap.Cell, member []bool) {
	f.canvas = c
	f.steps = slices.Grow(f.steps[:0], len(c.Cells))[:len(c.Cells)]
	for i := range f.steps {
		f.steps[i] = -1
	}
	order := OrderOf(g)
	edges := Edges(g)
	f.steps[c.Index(first.X, first.Y)] = 0
	f.queue = append(f.queue[:0], first)
	for head := 0; head < len(f.queue); head++ {
		at := f.queue[head]
		for _, step := range edges[order.Parity(at.X, at.Y)] {
			next := Plus(at, step)
			i := c.Index(next.X, next.Y)
			if f.steps[i] < 0 && c.Bounds().Has(next.X, next.Y) && c.Cells[i] < Blank && member[c.Cells[i]] {
				f.steps[i] = f.steps[c.Index(at.X, at.Y)] + 1
				f.queue = append(f.queue, next)
			}
		}
	}
}

// To returns the steps to a cell, or -1 if it was not reached.
func (f *Steps) To(at tilemap.Cell) int { return int(f.steps[f.canvas.Index(at.X, at.Y)]) }
