package canvas

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Region is a connected set of cells.
type Region struct {
	Size  int
	First tilemap.Cell
	Box   Rect
	Rim   int // how many of its cells are on the edge of the rectangle that was searched
}

// Regions finds regions. It keeps its memory from one search to the next.
type Regions struct {
	List []Region

	within Rect
	wrap   tilemap.Wrap // if the rectangle is all of a canvas that wraps
	labels []int32      // for each cell of within, one more than its place in List
	stack  []tilemap.Cell
}

// Find lists the regions of the cells in r whose tile is a member.
func (f *Regions) Find(c *Canvas, g tilemap.Grid, r Rect, member []bool) {
	f.within = r
	f.wrap = ""
	if r == c.Bounds() {
		f.wrap = c.Wrap
	}
	f.List = f.List[:0]
	f.labels = slices.Grow(f.labels[:0], r.Area())[:r.Area()]
	const unvisited = -1
	for y := r.Y0; y < r.Y1; y++ {
		labels := f.labels[(y-r.Y0)*r.Width():]
		for x, t := range c.Row(r, y) {
			labels[x] = 0
			if t < Blank && member[t] {
				labels[x] = unvisited
			}
		}
	}
	order := OrderOf(g)
	edges := Edges(g)
	for i, label := range f.labels {
		if label == unvisited {
			f.flood(tilemap.Cell{X: r.X0 + i%r.Width(), Y: r.Y0 + i/r.Width()}, order, edges)
		}
	}
}

func (f *Regions) label(x, y int) *int32 {
	return &f.labels[(y-f.within.Y0)*f.within.Width()+x-f.within.X0]
}

func (f *Regions) flood(first tilemap.Cell, order Order, edges [2][]tilemap.Cell) {
	region := Region{First: first, Box: Around(first)}
	inner := f.within.Grow(-1).over(f.wrap, 1, 1)
	label := int32(len(f.List) + 1)
	*f.label(first.X, first.Y) = label
	f.stack = append(f.stack[:0], first)
	stack := f.stack
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		region.Size++
		region.Box = region.Box.With(at)
		if !inner.Has(at.X, at.Y) {
			region.Rim++
		}
		for _, step := range edges[order.Parity(at.X, at.Y)] {
			x, y := at.X+step.X, at.Y+step.Y
			if f.wrap != "" {
				own := f.wrap.Fold(tilemap.Cell{X: x, Y: y}, f.within.X1, f.within.Y1)
				x, y = own.X, own.Y
			}
			if f.within.Has(x, y) && *f.label(x, y) < 0 {
				*f.label(x, y) = label
				stack = append(stack, tilemap.Cell{X: x, Y: y})
			}
		}
	}
	f.stack = stack
	f.List = append(f.List, region)
}

// At returns the place in List of a cell's region, or -1 if it has none.
func (f *Regions) At(x, y int) int {
	if !f.within.Has(x, y) {
		return -1
	}
	return int(*f.label(x, y)) - 1
}

// Largest returns the place in List of the largest region, or -1 if there is none.
func (f *Regions) Largest() int {
	largest := -1
	for i, r := range f.List {
		if largest < 0 || r.Size > f.List[largest].Size {
			largest = i
		}
	}
	return largest
}

// Touches reports whether a cell, or one beside it, is in a region.
func (f *Regions) Touches(region int, at tilemap.Cell) bool {
	for x, y := range Around(at).Grow(1).Cells() {
		if f.At(x, y) == region {
			return true
		}
	}
	return false
}

// Openings returns the unbroken runs of a region's cells along the edge of the rectangle that was searched.
// A run ends at a corner.
func (f *Regions) Openings(region int) (runs [][]tilemap.Cell) {
	r := f.within
	sides := []Rect{{r.X0, r.Y0, r.X1, r.Y0 + 1}, {r.X0, r.Y1 - 1, r.X1, r.Y1}, {r.X0, r.Y0, r.X0 + 1, r.Y1}, {r.X1 - 1, r.Y0, r.X1, r.Y1}}
	for i, side := range sides {
		if region < 0 || i < 2 && f.wrap.Y() || i >= 2 && f.wrap.X() {
			continue
		}
		running := false
		for x, y := range side.Cells() {
			open := f.At(x, y) == region
			if open && !running {
				runs = append(runs, nil)
			}
			if open {
				runs[len(runs)-1] = append(runs[len(runs)-1], tilemap.Cell{X: x, Y: y})
			}
			running = open
		}
	}
	return runs
}
