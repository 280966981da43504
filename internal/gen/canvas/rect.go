package canvas

import (
	"context"
	"iter"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Rect holds the cells from X0,Y0 up to but not including X1,Y1.
type Rect struct{ X0, Y0, X1, Y1 int }

// Plus returns a cell moved by a step.
func Plus(a, b tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: a.X + b.X, Y: a.Y + b.Y} }

// Minus returns the step from b to a.
func Minus(a, b tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: a.X - b.X, Y: a.Y - b.Y} }

// Stroke returns the cells of a straight line of some width between two cells.
func Stroke(a, b tilemap.Cell, width int) Rect {
	r := Around(a, b).Shift(tilemap.Cell{X: -width / 2, Y: -width / 2})
	r.X1 += width - 1
	r.Y1 += width - 1
	return r
}

// Around returns the smallest rectangle that holds the cells, of which there must be one.
func Around(cells ...tilemap.Cell) Rect {
	r := Rect{cells[0].X, cells[0].Y, cells[0].X + 1, cells[0].Y + 1}
	for _, c := range cells[1:] {
		r = r.With(c)
	}
	return r
}

// With returns the smallest rectangle that holds r and a cell.
func (r Rect) With(c tilemap.Cell) Rect {
	return Rect{min(r.X0, c.X), min(r.Y0, c.Y), max(r.X1, c.X+1), max(r.Y1, c.Y+1)}
}

// Shift returns r moved by a step.
func (r Rect) Shift(by tilemap.Cell) Rect {
	return Rect{r.X0 + by.X, r.Y0 + by.Y, r.X1 + by.X, r.Y1 + by.Y}
}

// Width returns the number of columns.
func (r Rect) Width() int { return r.X1 - r.X0 }

// Height returns the number of rows.
func (r Rect) Height() int { return r.Y1 - r.Y0 }

// Holds reports whether all of s is in r.
func (r Rect) Holds(s Rect) bool { return s.X0 >= r.X0 && s.Y0 >= r.Y0 && s.X1 <= r.X1 && s.Y1 <= r.Y1 }

// Grow returns r with n more cells on every side.
func (r Rect) Grow(n int) Rect { return Rect{r.X0 - n, r.Y0 - n, r.X1 + n, r.Y1 + n} }

// Clip returns the part of r that is in s.
func (r Rect) Clip(s Rect) Rect {
	r = Rect{max(r.X0, s.X0), max(r.Y0, s.Y0), min(r.X1, s.X1), min(r.Y1, s.Y1)}
	if r.X0 >= r.X1 || r.Y0 >= r.Y1 {
		return Rect{}
	}
	return r
}

// Has reports whether r holds a cell.
func (r Rect) Has(x, y int) bool { return x >= r.X0 && y >= r.Y0 && x < r.X1 && y < r.Y1 }

// Area returns how many cells r holds.
func (r Rect) Area() int { return (r.X1 - r.X0) * (r.Y1 - r.Y0) }

// Cells yields the cells of r, row by row.
func (r Rect) Cells() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := r.Y0; y < r.Y1; y++ {
			for x := r.X0; x < r.X1; x++ {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// CellsUntil is [Rect.Cells], but stops early once ctx has ended.
func (r Rect) CellsUntil(ctx context.Context) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		count := 0
		for x, y := range r.Cells() {
			count++
			if count%1024 == 0 && ctx.Err() != nil || !yield(x, y) {
				return
			}
		}
	}
}

// Rim yields the cells along the edge of r, row by row.
func (r Rect) Rim() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := r.Y0; y < r.Y1; y++ {
			step := max(1, r.Width()-1)
			if y == r.Y0 || y == r.Y1-1 {
				step = 1
			}
			for x := r.X0; x < r.X1; x += step {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// Sectors yields rectangles of up to some size that together fill r. They go up each column of
// sectors in turn, from the bottom left.
func (r Rect) Sectors(width, height int) iter.Seq[Rect] {
	return func(yield func(Rect) bool) {
		for x := r.X0; x < r.X1; x += width {
			for y := r.Y1; y > r.Y0; y -= height {
				if !yield(Rect{x, y - height, x + width, y}.Clip(r)) {
					return
				}
			}
		}
	}
}
