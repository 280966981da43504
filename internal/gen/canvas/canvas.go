// Package canvas holds a map while it is learned from or drawn.
package canvas

import (
	"context"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// What a cell can hold besides a tile.
const (
	Outside tilemap.Tile = 0xffff // it is not part of the map
	Blank   tilemap.Tile = 0xfffe // it is yet to be drawn
)

// Margin is how many cells beyond each side may be read.
const Margin = 6

// A Canvas is a rectangle of tiles with a margin of [Outside] cells.
type Canvas struct {
	Width, Height, Stride int
	Cells                 []tilemap.Tile
}

// New returns a canvas filled with t.
func New(width, height int, t tilemap.Tile) *Canvas {
	c := &Canvas{Width: width, Height: height, Stride: width + Margin}
	c.Cells = slices.Repeat([]tilemap.Tile{Outside}, c.Stride*(height+2*Margin)+2*Margin)
	c.Fill(c.Bounds(), t)
	return c
}

// From returns a canvas that holds tiles, given row by row.
func From(width, height int, tiles []tilemap.Tile) *Canvas {
	c := New(width, height, Blank)
	c.Write(c.Bounds(), tiles)
	return c
}

// Mapped returns a copy in which each tile t has become into[t].
func (c *Canvas) Mapped(into []tilemap.Tile) *Canvas {
	mapped := *c
	mapped.Cells = slices.Clone(c.Cells)
	for i, t := range c.Cells {
		if t < Blank {
			mapped.Cells[i] = into[t]
		}
	}
	return &mapped
}

// Index returns where a cell is in Cells.
func (c *Canvas) Index(x, y int) int { return (y+Margin)*c.Stride + Margin + x }

// Cell undoes [Canvas.Index] for a cell of the canvas.
func (c *Canvas) Cell(index int) tilemap.Cell {
	index -= Margin
	return tilemap.Cell{X: index % c.Stride, Y: index/c.Stride - Margin}
}

// At returns what a cell holds.
func (c *Canvas) At(x, y int) tilemap.Tile { return c.Cells[c.Index(x, y)] }

// Set changes a cell.
func (c *Canvas) Set(x, y int, t tilemap.Tile) { c.Cells[c.Index(x, y)] = t }

// Row returns the canvas's own cells for the part of row y that is in r.
func (c *Canvas) Row(r Rect, y int) []tilemap.Tile { return c.Cells[c.Index(r.X0, y):][:r.X1-r.X0] }

// Bounds returns the whole rectangle.
func (c *Canvas) Bounds() Rect { return Rect{0, 0, c.Width, c.Height} }

// Fill puts t in every cell of r.
func (c *Canvas) Fill(r Rect, t tilemap.Tile) {
	for y := r.Y0; y < r.Y1; y++ {
		row := c.Row(r, y)
		for i := range row {
			row[i] = t
		}
	}
}

// Read appends the cells of r to tiles, row by row.
func (c *Canvas) Read(tiles []tilemap.Tile, r Rect) []tilemap.Tile {
	tiles = slices.Grow(tiles, r.Area())
	for y := r.Y0; y < r.Y1; y++ {
		tiles = append(tiles, c.Row(r, y)...)
	}
	return tiles
}

// Write undoes [Canvas.Read].
func (c *Canvas) Write(r Rect, tiles []tilemap.Tile) {
	for y := r.Y0; y < r.Y1; y++ {
		tiles = tiles[copy(c.Row(r, y), tiles):]
	}
}

// A Rect holds the cells from X0,Y0 up to but not including X1,Y1.
type Rect struct{ X0, Y0, X1, Y1 int }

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
