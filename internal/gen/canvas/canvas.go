// Package canvas holds a map while it is learned from or drawn.
package canvas

import (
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
	Wrap                  tilemap.Wrap // see wrap.go

	origin int // the index of the cell 0,0
}

// New returns a canvas filled with t.
func New(width, height int, t tilemap.Tile) *Canvas {
	c := new(Canvas)
	c.Reset(width, height, t)
	return c
}

// Reset gives the canvas a size and fills it with t. It uses the same memory if it can.
func (c *Canvas) Reset(width, height int, t tilemap.Tile) {
	size := (width+Margin)*(height+2*Margin) + 2*Margin
	*c = Canvas{Width: width, Height: height, Stride: width + Margin, Cells: slices.Grow(c.Cells[:0], size)[:size]}
	c.origin = Margin*c.Stride + Margin
	c.Cells[0] = Outside
	for done := 1; done < size; done *= 2 {
		copy(c.Cells[done:], c.Cells[:done])
	}
	c.Fill(c.Bounds(), t)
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
func (c *Canvas) Index(x, y int) int { return c.origin + y*c.Stride + x }

// Cell undoes [Canvas.Index] for a cell of the canvas.
func (c *Canvas) Cell(index int) tilemap.Cell {
	if c.Wrap != "" {
		return c.wrappedCell(index)
	}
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
