package markov

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxSampleCells bounds the examples with their images, all together.
const maxSampleCells = 1 << 24

func tooManyTiles(n int) error {
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the examples have %d distinct tiles and the limit is %d", n, tilemap.MaxTiles),
		Mend:  "merge some in the legend, or use fewer examples",
	}
}

// addImages sets the samples: the examples, and then their mirrored and turned images.
func (m *Model) addImages(ctx context.Context) error {
	turns := 1
	if m.Symmetry == All && m.Grid.Layout().Hex() {
		turns = 6
	} else if m.Symmetry == All {
		turns = 4
	}
	var cells int64
	for _, e := range m.Examples {
		area := int64(e.Width) * int64(e.Height)
		if side := int64(e.Width + e.Height); turns == 6 {
			area = side * side // a hex map turned by a sixth lies aslant in its rectangle
		}
		cells += area * int64(turns)
	}
	if m.Symmetry != AsDrawn {
		cells *= 2
	}
	if cells > maxSampleCells {
		return &tilemap.LimitError{
			Cause: fmt.Sprintf("the examples and their images come to %d cells and the limit is %d", cells, maxSampleCells),
			Mend:  "use fewer or smaller examples, or " + advice.LessSymmetry,
		}
	}
	m.Samples = slices.Clone(m.Examples)
	for _, e := range m.Examples {
		for n := 1; n < 2*turns && m.Symmetry != AsDrawn && ctx.Err() == nil; n++ {
			m.Samples = append(m.Samples, m.image(e, n%2 == 1, n/2))
		}
	}
	return ctx.Err()
}

// image returns an example, mirrored or not, and then turned clockwise by steps.
// Cells of its rectangle that the example does not cover are outside.
func (m *Model) image(e Example, mirrored bool, turns int) Example {
	into := make([]tilemap.Tile, len(m.Names))
	for t, name := range m.Names {
		if mirrored {
			name = m.Legend.Mirrored(name)
		}
		for range turns {
			name = m.Legend.Turned(name)
		}
		into[t], _ = m.Tile(name)
	}
	cells := make([]tilemap.Cell, 0, e.Bounds().Area())
	for x, y := range e.Bounds().Cells() {
		cells = append(cells, move(m.Grid.Layout(), tilemap.Cell{X: x, Y: y}, mirrored, turns))
	}
	box := canvas.Around(cells...)
	order := canvas.OrderOf(m.Grid)
	box.X0 -= order.Parity(box.X0, 0)
	box.Y0 -= order.Parity(0, box.Y0) // keep the stagger
	c := canvas.New(box.X1-box.X0, box.Y1-box.Y0, canvas.Outside)
	for i, to := range cells {
		c.Set(to.X-box.X0, to.Y-box.Y0, into[e.At(i%e.Width, i/e.Width)])
	}
	if mirrored {
		e.Name += ", mirrored"
	}
	if turns > 0 {
		e.Name += fmt.Sprintf(", turned %d°", turns*360/len(canvas.Edges(m.Grid)[0]))
	}
	return Example{Name: e.Name, Canvas: c}
}

func move(g tilemap.Grid, c tilemap.Cell, mirrored bool, turns int) tilemap.Cell {
	a := g.Axial(c)
	switch {
	case !mirrored:
	case g == tilemap.HexOddR || g == tilemap.HexEvenR:
		a.X = -a.X - a.Y
	case g.Hex():
		a.X, a.Y = -a.X, a.X+a.Y
	default:
		a.X = -a.X
	}
	for range turns {
		if g.Hex() {
			a.X, a.Y = -a.Y, a.X+a.Y
		} else {
			a.X, a.Y = -a.Y, a.X
		}
	}
	return g.FromAxial(a)
}
