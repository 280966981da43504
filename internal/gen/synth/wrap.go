package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// A map that wraps is drawn on a canvas with ghost cells, so patches and the solver reach over a joined edge
// as they do anywhere else. This file has what little else the search needs for that.

// newCanvas returns a canvas of the map's size and wrap.
func (t *task) newCanvas(fill tilemap.Tile) *canvas.Canvas {
	return canvas.NewWrapped(t.Width, t.Height, t.Wrap, fill)
}

// hasInlandSite reports whether an item is a tile, or an object that its example has away from the edges that are to be joined.
func (t *task) hasInlandSite(item int) bool {
	if item < len(t.Names) {
		return true
	}
	o := &t.Objects[item-len(t.Names)]
	const border = 2 // cells
	sample := t.Samples[o.Site.Sample].Bounds()
	on := sidesOf(o.Box(o.Site.Cell()).Grow(border).Clip(sample), sample)
	across, down := on[0] || on[2], on[1] || on[3]
	return (!t.Wrap.X() || !across) && (!t.Wrap.Y() || !down)
}

// reach returns the cells that a change may cover: the area and, over a joined edge, some ghost cells.
func (s *search) reach() canvas.Rect {
	if s.Wrap == "" {
		return s.area
	}
	return s.sheet.Reach()
}

// clip returns the part of r that one change may cover.
func (s *search) clip(r canvas.Rect) canvas.Rect {
	if s.Wrap == "" {
		return r.Clip(s.area)
	}
	return r.Clip(s.sheet.Lap(r))
}

// together returns the images of some cells that lie nearest to the first.
func (s *search) together(cells []tilemap.Cell) []tilemap.Cell {
	if s.Wrap == "" {
		return cells
	}
	near := make([]tilemap.Cell, len(cells))
	for i, at := range cells {
		near[i] = s.sheet.Toward(at, cells[0])
	}
	return near
}

// farEnds returns the parts of a rectangle that come round to touch its near side. The solver cannot see that
// they do, so it must leave them as they are.
func (s *search) farEnds(r canvas.Rect) (ends []canvas.Rect) {
	const sight = 2 // cells, from one end of a 3×3 block to the other
	if first := r.X0 + s.Width - sight; s.Wrap.X() && first < r.X1 {
		ends = append(ends, canvas.Rect{X0: first, Y0: r.Y0, X1: r.X1, Y1: r.Y1})
	}
	if first := r.Y0 + s.Height - sight; s.Wrap.Y() && first < r.Y1 {
		ends = append(ends, canvas.Rect{X0: r.X0, Y0: first, X1: r.X1, Y1: r.Y1})
	}
	return ends
}

// fillFarEnds draws the far ends of a rectangle, if they are blank, and reports whether it could.
func (s *search) fillFarEnds(ctx context.Context, level int, r canvas.Rect, choose constraint.Chooser, e constraint.Effort) bool {
	for _, end := range s.farEnds(r) {
		if slices.Contains(s.sheet.Read(nil, end), canvas.Blank) && s.solve(ctx, level, end, choose, e, nil) != constraint.Solved {
			return false
		}
	}
	return true
}

func (s *search) holdFarEnds(w *constraint.Window, r canvas.Rect) {
	for _, end := range s.farEnds(r) {
		for x, y := range end.Cells() {
			w.Fix(x, y, s.sheet.At(x, y))
		}
	}
}
