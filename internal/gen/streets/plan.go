// Package streets plans where a road is to run, before any of its tiles are chosen. A narrow road is
// planned as streets, and a very wide one as an island.
package streets

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Plan is a map of [anatomy.Road] and its other tile.
type Plan struct {
	*canvas.Canvas
	Bare []bool         // for each of the canvas's Cells, whether a road may be laid on it
	Road []tilemap.Cell // the cells that have been planned

	area canvas.Rect
	rand *rng.Stream
}

// New returns a plan for an area of a canvas, in which no cell is bare yet.
func New(c *canvas.Canvas, area canvas.Rect, random *rng.Stream) *Plan {
	return &Plan{Canvas: c, Bare: make([]bool, len(c.Cells)), area: area, rand: random}
}

// DrawIsland draws overlapping rounds of some widths, with bare ground for a margin, until the plan has some number of cells.
func (p *Plan) DrawIsland(ctx context.Context, widths []int, margin, want int) {
	for try := 0; try < 400+want && len(p.Road) < want && ctx.Err() == nil; try++ {
		middle := tilemap.Cell{X: p.area.X0 + p.rand.Intn(p.area.Width()), Y: p.area.Y0 + p.rand.Intn(p.area.Height())}
		if len(p.Road) > 0 {
			middle = p.Road[len(p.Road)-1-p.rand.Intn(1+p.rand.Intn(len(p.Road)))] // mostly in the latest
		}
		width := widths[p.rand.Intn(len(widths))]
		if round := Square(middle, width); p.ClearFor(round.Grow(margin)) {
			p.paint(round, width/3)
		}
	}
}

// Square returns the square of some side round a cell.
func Square(middle tilemap.Cell, side int) canvas.Rect { return canvas.Stroke(middle, middle, side) }

// ClearFor reports whether all of r is bare ground or road.
func (p *Plan) ClearFor(r canvas.Rect) bool {
	if !p.area.Holds(r) {
		return false
	}
	for x, y := range r.Cells() {
		if i := p.Index(x, y); !p.Bare[i] && p.Cells[i] != anatomy.Road {
			return false
		}
	}
	return true
}

// RoadIn counts the cells of road in r.
func (p *Plan) RoadIn(r canvas.Rect) (n int) {
	for x, y := range r.Clip(p.area).Cells() {
		n += int(p.At(x, y))
	}
	return n
}

// paint adds a rectangle to the plan, without some cells along each side of its corners.
func (p *Plan) paint(r canvas.Rect, corner int) {
	for x, y := range r.Cells() {
		if min(x-r.X0, r.X1-1-x)+min(y-r.Y0, r.Y1-1-y) >= corner && p.At(x, y) != anatomy.Road {
			p.Set(x, y, anatomy.Road)
			p.Road = append(p.Road, tilemap.Cell{X: x, Y: y})
		}
	}
}

// Plots returns how many houses have room along the upper sides of the streets.
func (p *Plan) Plots() (plots int) {
	for y := p.area.Y0; y < p.area.Y1; y++ {
		run := 0
		for x := p.area.X0; x < p.area.X1; x++ {
			run++
			above := canvas.Rect{X0: x, Y0: y - houseRoom + 1, X1: x + 1, Y1: y}
			if p.At(x, y) != anatomy.Road || p.RoadIn(above) > 0 || !p.ClearFor(above) {
				run = 0
			}
			if run > houseRoom {
				plots++
				run = 0
			}
		}
	}
	return plots
}
