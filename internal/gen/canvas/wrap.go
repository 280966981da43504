package canvas

import (
	"iter"

	"github.com/quarry-maps/quarry/tilemap"
)

// A canvas that wraps has ghost cells beyond each joined edge, which repeat the cells on the far side. So
// whatever reads a cell's surroundings, or draws a rectangle, can reach over the edge and need not know of it.
// [Canvas.Set] and [Canvas.Write] change only the cells that they are given. A writer that lasts must
// change all of a cell's [Canvas.Images].

// furthest is how far a change may reach over a joined edge.
const furthest = 24

// NewWrapped returns a canvas that wraps, filled with t. Without a wrap it is [New].
func NewWrapped(width, height int, wrap tilemap.Wrap, t tilemap.Tile) *Canvas {
	extent := ExtentOf(width, height, wrap)
	c := New(extent.Width(), extent.Height(), t)
	c.origin = c.Index(-extent.X0, -extent.Y0)
	c.Width = width
	c.Height = height
	c.Wrap = wrap
	return c
}

// Wrapped returns a copy of the canvas that wraps.
func (c *Canvas) Wrapped(wrap tilemap.Wrap) *Canvas {
	wrapped := NewWrapped(c.Width, c.Height, wrap, Blank)
	for x, y := range wrapped.Extent().Cells() {
		own := wrapped.Fold(tilemap.Cell{X: x, Y: y})
		wrapped.Set(x, y, c.At(own.X, own.Y))
	}
	return wrapped
}

// ExtentOf returns the cells of a map together with its ghost cells.
func ExtentOf(width, height int, wrap tilemap.Wrap) Rect {
	return Rect{X1: width, Y1: height}.over(wrap, min(width, furthest)+Margin, min(height, furthest)+Margin)
}

// over returns r with more cells beyond each joined edge.
func (r Rect) over(wrap tilemap.Wrap, across, down int) Rect {
	if wrap.X() {
		r.X0 -= across
		r.X1 += across
	}
	if wrap.Y() {
		r.Y0 -= down
		r.Y1 += down
	}
	return r
}

// Extent returns the cells together with the ghost cells.
func (c *Canvas) Extent() Rect {
	if c.Wrap == "" {
		return c.Bounds()
	}
	return ExtentOf(c.Width, c.Height, c.Wrap)
}

// Reach returns the cells and ghost cells that a change may cover.
func (c *Canvas) Reach() Rect { return c.Extent().over(c.Wrap, -Margin, -Margin) }

// Inner returns the cells that are not on the border. A joined edge is no border.
func (c *Canvas) Inner() Rect { return c.Bounds().Grow(-1).over(c.Wrap, 1, 1) }

// Lap returns the part of [Canvas.Reach] that is centred on r and holds no cell twice.
func (c *Canvas) Lap(r Rect) Rect {
	lap := c.Bounds()
	if c.Wrap.X() {
		lap = lap.Shift(tilemap.Cell{X: r.X0 - (c.Width-r.Width())/2})
	}
	if c.Wrap.Y() {
		lap = lap.Shift(tilemap.Cell{Y: r.Y0 - (c.Height-r.Height())/2})
	}
	return lap.Clip(c.Reach())
}

// Fold returns the cell that a ghost cell repeats. Any other cell is returned as it is.
func (c *Canvas) Fold(at tilemap.Cell) tilemap.Cell {
	if c.Wrap == "" {
		return at
	}
	return c.Wrap.Fold(at, c.Width, c.Height)
}

// Toward returns the image of a cell that is nearest to another cell.
func (c *Canvas) Toward(at, other tilemap.Cell) tilemap.Cell {
	corner := tilemap.Cell{X: other.X - c.Width/2, Y: other.Y - c.Height/2}
	at = c.Fold(tilemap.Cell{X: at.X - corner.X, Y: at.Y - corner.Y})
	return tilemap.Cell{X: at.X + corner.X, Y: at.Y + corner.Y}
}

// Images yields the index of a cell, and that of each ghost cell that repeats it.
func (c *Canvas) Images(at tilemap.Cell) iter.Seq[int] {
	return func(yield func(int) bool) {
		extent := c.Extent()
		for y := extent.Y0 + (at.Y-extent.Y0)%c.Height; y < extent.Y1; y += c.Height {
			for x := extent.X0 + (at.X-extent.X0)%c.Width; x < extent.X1; x += c.Width {
				if !yield(c.Index(x, y)) {
					return
				}
			}
		}
	}
}

// wrappedCell is [Canvas.Cell] for a canvas that wraps.
func (c *Canvas) wrappedCell(index int) tilemap.Cell {
	extent := c.Extent()
	index -= c.Index(extent.X0, extent.Y0)
	return tilemap.Cell{X: extent.X0 + index%c.Stride, Y: extent.Y0 + index/c.Stride}
}
