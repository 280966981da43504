package film

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	mostFrames = 600
	mostPixels = 1 << 28 // in all the frames
	mostTinted = 4096
	trail      = 8 // states
)

// GIF returns a match as an animation, with a frame for each state or, in a long
// match, for evenly spaced ones. It tints the cells where, to the pursuers' mind, an
// unseen evader may be.
func GIF(ctx context.Context, m *chase.Match) ([]byte, error) {
	stage, err := NewStage(m.Board())
	if err != nil {
		return nil, err
	}
	animation, states := render.NewAnimation(stage.Picture), m.States()
	every := len(states)/max(2, min(mostFrames, mostPixels/(stage.Width*stage.Height))) + 1
	for i, view := range m.Views(chase.Pursuers) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		delay := min(30, max(6, 3000*every/len(states)))
		if i == 0 || i == len(states)-1 {
			delay = 150
		} else if i%every != 0 {
			continue
		}
		frame := &render.Picture{}
		stage.fog(frame, view)
		stage.trails(frame, states[max(0, i-trail):i+1])
		caught := len(states[i].Evaders) - len(slices.DeleteFunc(slices.Clone(states[i].Evaders), isGone))
		stage.Pieces(frame, states[i], fmt.Sprintf("turn %d · %d of %d captured", (i+1)/2, caught, len(states[i].Evaders)))
		animation.Add(frame, delay)
	}
	return animation.GIF()
}

func isGone(c tilemap.Cell) bool { return c == chase.Gone }

func (s *Stage) fog(p *render.Picture, v *chase.View) {
	tinted := map[tilemap.Cell]bool{}
	for _, cells := range v.Opponents() {
		for _, c := range cells {
			if len(cells) > 1 && len(cells) <= mostTinted && !tinted[c] {
				tinted[c], p.Shapes = true, append(p.Shapes, s.Tint(c, color.NRGBA{render.Ink.R, render.Ink.G, render.Ink.B, 56}))
			}
		}
	}
}

// trails draws where each piece has lately been, and a ring where an evader was just captured.
func (s *Stage) trails(p *render.Picture, states []chase.State) {
	for side, paint := range []color.NRGBA{render.Blue, render.Red} {
		cells := func(state chase.State) []tilemap.Cell { return [][]tilemap.Cell{state.Pursuers, state.Evaders}[side] }
		for i := range cells(states[0]) {
			var path []tilemap.Cell
			for _, state := range states {
				path = append(path, cells(state)[i])
			}
			captured := isGone(path[len(path)-1])
			if path = slices.Compact(slices.DeleteFunc(path, isGone)); len(path) > 1 {
				s.Line(p, path, render.Mix(paint, render.Paper, .35), .12)
			}
			if captured && len(path) > 0 {
				s.Line(p, path[len(path)-1:], render.Red, 1.1)
			}
		}
	}
}
