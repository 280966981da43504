// Package film draws chases: a board with its pieces, and a match as an animation.
package film

import (
	"fmt"
	"image/color"
	"math"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Stage is the picture of an empty board, and where its cells are.
type Stage struct {
	*render.Picture
	Middle func(tilemap.Cell) render.Point
	Tint   func(tilemap.Cell, color.NRGBA) render.Shape
	Size   float64 // of a piece
}

const (
	goodSide     = 720 // pixels
	mostSide     = 8192
	mostVertices = 400
	margin       = 16
)

func tooLarge(cause string, most int) error {
	return &tilemap.LimitError{Cause: fmt.Sprintf(cause, most), Mend: "leave the picture out"}
}

// NewStage draws a board, with room above it for a caption.
func NewStage(b *chase.Board) (*Stage, error) {
	m := b.Map()
	if m == nil {
		return ring(b)
	}
	side := max(m.Width(), m.Height())
	if side > mostSide/2 {
		return nil, tooLarge("a chase is drawn on maps of up to %d cells a side", mostSide/2)
	}
	s := &Stage{}
	scene, err := scenery.Of(m)
	if err != nil {
		return nil, err
	}
	outline := func(p *render.Picture, l render.Layout) {
		const leastOutlined = 12 // pixels
		s.Middle = l.Middle
		s.Tint = l.Fill
		s.Size = max(leastOutlined, float64(l.Size))
		if l.Size < leastOutlined {
			return
		}
		for _, c := range b.Cells() {
			p.Shapes = append(p.Shapes, l.Outline(c, color.NRGBA{A: 20}, 1))
		}
	}
	cellSize := min(48, max(2, goodSide/side)) &^ 1
	s.Picture, err = render.Sheet([]render.Panel{{Map: m, Scene: scene, Title: " ", Overlay: outline}}, cellSize)
	return s, err
}

// ring draws a graph with its vertices round a circle.
func ring(b *chase.Board) (*Stage, error) {
	cells := b.Cells()
	if len(cells) > mostVertices {
		return nil, tooLarge("a chase is drawn on graphs of up to %d vertices", mostVertices)
	}
	const size = 28
	radius := max(160, len(cells)*5)
	s := &Stage{Picture: &render.Picture{Width: 2 * (radius + size + margin), Height: 2*(radius+size+margin) + size}, Size: size}
	at := map[tilemap.Cell]render.Point{}
	for i, c := range cells {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(cells)))
		offset := func(part float64) float64 { return float64(radius+size+margin) + math.Round(float64(radius)*part+1e-6) }
		at[c] = render.Point{X: offset(sin), Y: offset(-cos) + size}
	}
	s.Middle = func(c tilemap.Cell) render.Point { return at[c] }
	s.Tint = func(c tilemap.Cell, paint color.NRGBA) render.Shape {
		if _, drawn := at[c]; !drawn { // the vertex was closed when the stage was drawn
			paint.A = 0
		}
		return render.Disc(paint, at[c].X, at[c].Y, size*.45)
	}
	edgeColor := render.Mix(render.Ink, render.Paper, .6)
	for _, c := range cells {
		for _, to := range b.Neighbors(c) {
			if to.X > c.X {
				s.Shapes = append(s.Shapes, render.Line(edgeColor, 1.5, at[c].X, at[c].Y, at[to].X, at[to].Y))
			}
		}
	}
	for _, c := range cells {
		s.Shapes = append(s.Shapes, s.Tint(c, render.Mix(render.Ink, render.Paper, .85)))
		s.Labels = append(s.Labels, number(c.X, at[c], 11, render.Ink))
	}
	return s, nil
}

// number returns a label whose middle is at a point.
func number(n int, at render.Point, size float64, paint color.NRGBA) render.Label {
	at.Y += math.Round(size * .36)
	return render.Label{Text: fmt.Sprint(n), At: at, Size: size, Color: paint, Centered: true}
}

// Line draws a line through some cells.
func (s *Stage) Line(p *render.Picture, cells []tilemap.Cell, paint color.NRGBA, width float64) {
	line := render.Shape{Color: paint, Width: max(1.5, s.Size*width)}
	for _, c := range cells {
		line.Points = append(line.Points, s.Middle(c))
	}
	p.Shapes = append(p.Shapes, line)
}

// Pieces draws the pieces, with their numbers, and a caption.
func (s *Stage) Pieces(p *render.Picture, state chase.State, caption string) {
	for side, cells := range [][]tilemap.Cell{state.Pursuers, state.Evaders} {
		labelled := map[tilemap.Cell]bool{chase.Gone: true}
		for i, c := range cells {
			if labelled[c] {
				continue
			}
			at := s.Middle(c)
			labelled[c] = true
			p.Shapes = append(p.Shapes, render.Piece(side == 0, at, s.Size)...)
			if size := math.Round(s.Size * .42); size >= 9 && len(cells) > 1 {
				p.Labels = append(p.Labels, number(i+1, at, size, render.White))
			}
		}
	}
	p.Labels = append(p.Labels, render.Label{Text: caption, At: render.Point{X: margin, Y: margin + 12}, Size: 14, Color: render.Ink})
}
