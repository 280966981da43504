package film

import (
	"image/color"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/tilemap"
)

// Zones draws the explanation of a match's next move: each evader's territory as a tint, the exits, the main
// trajectories as solid lines (the one that decided is thick), the negations as dotted ones, and the move as arrows.
func Zones(m *chase.Match, e *chase.Explanation) (*render.Picture, error) {
	state := m.State()
	side := m.ToMove()
	s, err := NewStage(m.Board())
	if err != nil {
		return nil, err
	}
	for _, d := range e.Duels {
		for _, c := range d.Territory {
			s.Shapes = append(s.Shapes, s.Tint(c, color.NRGBA{render.Red.R, render.Red.G, render.Red.B, 56}))
		}
	}
	for _, c := range m.View(side).Exits() {
		s.Shapes = append(s.Shapes, s.Tint(c, exitColor))
	}
	for _, d := range e.Duels {
		for i, z := range slices.Backward(d.Zones) {
			for _, t := range z.Negations {
				s.dots(t, render.Blue)
			}
			s.Line(s.Picture, z.Main, render.Red, []float64{.16, .06}[min(i, 1)])
			s.Line(s.Picture, z.Main[len(z.Main)-1:], render.Red, .3)
		}
	}
	for i, from := range [][]tilemap.Cell{state.Pursuers, state.Evaders}[side] {
		if to := e.Move[i]; to != from {
			s.arrow(s.Middle(from), s.Middle(to))
		}
	}
	s.Pieces(s.Picture, state, "tint: territory · line: main trajectory · dots: negation · arrow: the move")
	return s.Picture, nil
}

func (s *Stage) dots(cells []tilemap.Cell, paint color.NRGBA) {
	for i := 1; i < len(cells); i++ {
		a := s.Middle(cells[i-1])
		b := s.Middle(cells[i])
		n := max(1, math.Round(math.Hypot(b.X-a.X, b.Y-a.Y)/s.Size*4))
		for j := 1.0; j <= n; j++ {
			x := math.Round(a.X + (b.X-a.X)*j/n)
			y := math.Round(a.Y + (b.Y-a.Y)*j/n)
			s.Shapes = append(s.Shapes, render.Disc(paint, x, y, max(1, s.Size/16)))
		}
	}
}

func (s *Stage) arrow(from, to render.Point) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	x := math.Round((to.X - from.X) / length * s.Size * .2)
	y := math.Round((to.Y - from.Y) / length * s.Size * .2)
	s.Shapes = append(s.Shapes, render.Line(render.Ink, max(1.5, s.Size/12), from.X, from.Y, to.X-x, to.Y-y),
		render.Polygon(render.Ink, to.X+x/2, to.Y+y/2, to.X-1.5*x+y, to.Y-1.5*y-x, to.X-1.5*x-y, to.Y-1.5*y+x))
}
