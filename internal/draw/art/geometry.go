// Package art is how an editor draws a map: where its cells lie, and its tiles' images.
package art

import (
	"image"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Geometry says where cells lie, in the pixels of the tiles' images.
type Geometry struct {
	Cell      image.Point  // the size of the box round a cell
	Isometric bool         // the cells are diamonds, with x running down to the right
	Stagger   tilemap.Grid // if the rows or columns are staggered
	Side      int          // of a staggered cell, along its pointed axis; 0 makes a diamond
	Skew      image.Point  // how far each row shifts in x, and each column in y
	Rows      int          // of the map
}

func (g Geometry) byRows() bool { return g.Stagger == tilemap.HexOddR || g.Stagger == tilemap.HexEvenR }

// Box returns the rectangle round a cell.
func (g Geometry) Box(c tilemap.Cell) image.Rectangle {
	w, h := g.Cell.X, g.Cell.Y
	at, pushed := image.Pt(c.X*w+c.Y*g.Skew.X, c.Y*h+c.X*g.Skew.Y), 0
	if g.Stagger == tilemap.HexEvenR || g.Stagger == tilemap.HexEvenQ {
		pushed = 1
	}
	switch {
	case g.Isometric:
		at = image.Pt((c.X-c.Y+g.Rows-1)*w/2, (c.X+c.Y)*h/2)
	case g.byRows():
		at = image.Pt(c.X*(w&^1)+(c.Y&1^pushed)*(w/2), c.Y*((h&^1-g.Side)/2+g.Side))
	case g.Stagger != "":
		at = image.Pt(c.X*((w&^1-g.Side)/2+g.Side), c.Y*(h&^1)+(c.X&1^pushed)*(h/2))
	}
	return image.Rectangle{at, at.Add(g.Cell)}
}

// Corners returns the outline of a cell, as parts of its box from 0 to 1: x, y, x, y and so on.
func (g Geometry) Corners() []float64 {
	switch {
	case g.byRows():
		tip := (1 - float64(g.Side)/float64(g.Cell.Y)) / 2
		return []float64{.5, 0, 1, tip, 1, 1 - tip, .5, 1, 0, 1 - tip, 0, tip}
	case g.Isometric || g.Stagger != "":
		tip := (1 - float64(g.Side)/float64(g.Cell.X)) / 2
		return []float64{0, .5, tip, 0, 1 - tip, 0, 1, .5, 1 - tip, 1, tip, 1}
	}
	return []float64{0, 0, 1, 0, 1, 1, 0, 1}
}

// At returns the cell that holds a point. It is not for isometric maps.
func (g Geometry) At(x, y float64) tilemap.Cell {
	offset := func(c tilemap.Cell) (dx, dy float64) {
		box := g.Box(c)
		return x - float64(box.Min.X+box.Max.X)/2 + 1e-3, y - float64(box.Min.Y+box.Max.Y)/2 + 1e-3
	}
	distance := func(c tilemap.Cell) float64 {
		dx, dy := offset(c)
		if g.Side == 0 {
			dx, dy = dx/float64(g.Cell.X), dy/float64(g.Cell.Y)
		}
		return float64(dx*dx) + float64(dy*dy)
	}
	var best tilemap.Cell
	pitch := g.Box(tilemap.Cell{X: 2}).Min.Sub(g.Box(best).Min).X
	drop := g.Box(tilemap.Cell{Y: 2}).Min.Sub(g.Box(best).Min).Y
	for range 8 { // more than one only helps a skewed map
		dx, dy := offset(best)
		best = tilemap.Cell{X: best.X + int(2*dx/float64(max(1, pitch))), Y: best.Y + int(2*dy/float64(max(1, drop)))}
	}
	for guess, i := best, 0; i < 25; i++ {
		if c := (tilemap.Cell{X: guess.X + i%5 - 2, Y: guess.Y + i/5 - 2}); distance(c) < distance(best) {
			best = c
		}
	}
	return best
}
