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

// NewStage draws a board, with room above it for a caption.
func NewStage(b *chase.Board) (*Stage, error) {
	m := b.Map()
	if m == nil {
		return ring(b)
	}
	side := max(m.Width(), m.Height())
	if side > mostSide/2 {
		return nil, &tilemap.LimitError{Cause: fmt.Sprintf("a chase is drawn on maps of up to %d cells a side", mostSide/2), Mend: "leave the picture out"}
	}
	s := &Stage{}
	scene, err := scenery.Of(m)
	if err != nil {
		return nil, err
	}
	picture, err := render.Sheet([]render.Panel{{Map: m, Scene: scene, Title: " ", Overlay: func(p *render.Picture, l render.Layout) {
		s.Middle, s.Tint, s.Size = l.Middle, l.Fill, max(12, float64(l.Size))
		for _, c := range b.Cells() {
			if l.Size >= 12 {
				p.Shapes = append(p.Shapes, l.Outline(c, color.NRGBA{A: 20}, 1))
			}
		}
	}}}, min(48, max(2, goodSide/side))&^1)
	s.Picture = picture
	return s, err
}

// ring draws a graph with its vertices round a circle.
func ring(b *chase.Board) (*Stage, error) {
	cells := b.Cells()
	if len(cells) > mostVertices {
		return nil, &tilemap.LimitError{Cause: fmt.Sprintf("a chase is drawn on graphs of up to %d vertices", mostVertices), Mend: "leave the picture out"}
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
		return render.Disc(paint, at[c].X, at[c].Y, size*.45)
	}
	for _, c := range cells {
		for _, to := range b.Neighbors(c) {
			if to.X > c.X {
				s.Shapes = append(s.Shapes, render.Line(render.Mix(render.Ink, render.Paper, .6), 1.5, at[c].X, at[c].Y, at[to].X, at[to].Y))
			}
		}
	}
	for _, c := range cells {
		s.Shapes = append(s.Shapes, s.Tint(c, render.Mix(render.Ink, render.Paper, .85)))
		s.Labels = append(s.Labels, render.Label{Text: fmt.Sprint(c.X), At: render.Point{X: at[c].X, Y: at[c].Y + 4}, Size: 11, Color: render.Ink, Centered: true})
	}
	return s, nil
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
			labelled[c], p.Shapes = true, append(p.Shapes, render.Piece(side == 0, at, s.Size)...)
			if size := math.Round(s.Size * .42); size >= 9 && len(cells) > 1 {
				p.Labels = append(p.Labels, render.Label{Text: fmt.Sprint(i + 1), At: render.Point{X: at.X, Y: at.Y + math.Round(size*.36)}, Size: size, Color: render.White, Centered: true})
			}
		}
	}
	p.Labels = append(p.Labels, render.Label{Text: caption, At: render.Point{X: margin, Y: margin + 12}, Size: 14, Color: render.Ink})
}
