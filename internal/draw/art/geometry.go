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
	evenWidth := w &^ 1 // Tiled rounds the sides of a staggered cell down to even numbers
	evenHeight := h &^ 1
	var at image.Point
	switch {
	case g.Isometric:
		at = image.Pt((c.X-c.Y+g.Rows-1)*w/2, (c.X+c.Y)*h/2)
	case g.byRows():
		at = image.Pt(c.X*evenWidth+g.push(c.Y, w), c.Y*((evenHeight-g.Side)/2+g.Side))
	case g.Stagger != "":
		at = image.Pt(c.X*((evenWidth-g.Side)/2+g.Side), c.Y*evenHeight+g.push(c.X, h))
	default:
		at = image.Pt(c.X*w+c.Y*g.Skew.X, c.Y*h+c.X*g.Skew.Y)
	}
	return image.Rectangle{at, at.Add(g.Cell)}
}

// push returns how far a staggered row or column is pushed along, given the length of its cells.
func (g Geometry) push(line, length int) int {
	evensArePushed := g.Stagger == tilemap.HexEvenR || g.Stagger == tilemap.HexEvenQ
	if (line&1 == 0) == evensArePushed {
		return length / 2
	}
	return 0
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
	guess := g.near(x, y)
	best := guess
	for dy := -2; dy <= 2; dy++ {
		for dx := -2; dx <= 2; dx++ {
			c := tilemap.Cell{X: guess.X + dx, Y: guess.Y + dy}
			if g.distance(c, x, y) < g.distance(best, x, y) {
				best = c
			}
		}
	}
	return best
}

// near returns a cell within two of the one that holds a point.
func (g Geometry) near(x, y float64) tilemap.Cell {
	var c tilemap.Cell
	twoColumns := max(1, g.Box(tilemap.Cell{X: 2}).Min.X-g.Box(c).Min.X)
	twoRows := max(1, g.Box(tilemap.Cell{Y: 2}).Min.Y-g.Box(c).Min.Y)
	for range 8 { // only a skewed map needs more than one step
		dx, dy := g.fromMiddle(c, x, y)
		c.X += int(2 * dx / float64(twoColumns))
		c.Y += int(2 * dy / float64(twoRows))
	}
	return c
}

// fromMiddle returns where a point is from the middle of a cell. A point on the line between two
// cells is nudged into the one on the right, or below.
func (g Geometry) fromMiddle(c tilemap.Cell, x, y float64) (dx, dy float64) {
	const nudge = 1e-3
	box := g.Box(c)
	return x - float64(box.Min.X+box.Max.X)/2 + nudge, y - float64(box.Min.Y+box.Max.Y)/2 + nudge
}

// distance returns the square of a point's distance from the middle of a cell.
func (g Geometry) distance(c tilemap.Cell, x, y float64) float64 {
	dx, dy := g.fromMiddle(c, x, y)
	if g.Side == 0 {
		dx /= float64(g.Cell.X)
		dy /= float64(g.Cell.Y)
	}
	return float64(dx*dx) + float64(dy*dy) // the conversions stop a CPU from fusing the steps
}
