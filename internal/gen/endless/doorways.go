package endless

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// Some games draw a door on each side of the walls between two rooms, and move the player across. For a walker to
// get through, the wall between the two is opened.

// A wall is the closed cells in a line from one room to the next, with the same tile at both ends.
type wall struct {
	sample int
	cells  canvas.Rect
}

// openDoorways opens the samples' walls where they are thinnest, and reports whether it could without a seam.
func (l *lattice) openDoorways() bool {
	walls := slices.Concat(l.wallsAlong(tilemap.Cell{X: 1}), l.wallsAlong(tilemap.Cell{Y: 1}))
	if len(walls) == 0 {
		return false
	}
	least := slices.MinFunc(walls, func(a, b wall) int { return a.cells.Area() - b.cells.Area() }).cells.Area()
	doorways := slices.DeleteFunc(slices.Clone(walls), func(w wall) bool { return w.cells.Area() > least })
	if 2*len(doorways) > len(walls) { // that is just how thick they are
		return false
	}
	for _, floor := range l.Backgrounds {
		if !l.passable[floor] || l.banned[floor] {
			continue
		}
		own := *l.Plane
		own.Samples = nil
		for _, sample := range l.Samples {
			own.Samples = append(own.Samples, sample.Crop(sample.Bounds()))
		}
		for _, w := range doorways {
			own.Samples[w.sample].Fill(w.cells, floor)
		}
		if slices.ContainsFunc(own.Canvases(), func(c *canvas.Canvas) bool { return hasSeam(c, &own) }) {
			continue
		}
		l.Plane = &own
		// These reach from a door to its partner.
		l.seams.Shapes = []*graft.Shape{
			graft.NewShape(own.Canvases(), l.Model.Grid, 5, 1),
			graft.NewShape(own.Canvases(), l.Model.Grid, 1, 5),
		}
		return true
	}
	return false
}

// wallsAlong returns the walls that a step across or down leads into.
func (l *lattice) wallsAlong(step tilemap.Cell) (walls []wall) {
	for number, sample := range l.Samples {
		isClosed := func(at tilemap.Cell) bool {
			return sample.At(at.X, at.Y) < canvas.Blank && !l.passable[sample.At(at.X, at.Y)]
		}
		for x, y := range sample.Bounds().Cells() {
			first := canvas.Plus(tilemap.Cell{X: x, Y: y}, step)
			if isClosed(tilemap.Cell{X: x, Y: y}) || !isClosed(first) {
				continue
			}
			end := first
			for isClosed(end) {
				end = canvas.Plus(end, step)
			}
			changesRoom := x/l.Period.X != end.X/l.Period.X || y/l.Period.Y != end.Y/l.Period.Y
			if changesRoom && sample.At(end.X, end.Y) == sample.At(x, y) {
				walls = append(walls, wall{number, canvas.Around(first, canvas.Minus(end, step))})
			}
		}
	}
	return walls
}
