package film

import (
	"cmp"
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

// How long a frame is shown, in hundredths of a second.
const (
	shortestDelay, longestDelay = 6, 30
	endDelay                    = 150  // of the first and last frames
	wholeFilm                   = 3000 // is aimed at
)

// MovesPlayed returns how many moves both sides of a match have made. A history that begins at a save has fewer.
func MovesPlayed(m *chase.Match) int {
	if m.ToMove() == chase.Evaders {
		return 2*m.Turns() - 1
	}
	return 2 * m.Turns()
}

// GIF returns a match as an animation, with a frame for each state or, in a long match, for evenly
// spaced ones. It marks the exits, and tints the cells where the pursuers think that an unseen evader may be.
func GIF(ctx context.Context, m *chase.Match) ([]byte, error) {
	states := m.States()
	var stage *Stage
	var animation *render.Animation
	var first *chase.Board
	every := 1
	for i, view := range m.Views(chase.Pursuers) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i == 0 {
			var err error
			first = view.Board()
			stage, err = NewStage(first)
			if err != nil {
				return nil, err
			}
			animation = render.NewAnimation(stage.Picture)
			every += len(states) / max(2, min(mostFrames, mostPixels/(stage.Width*stage.Height)))
		}
		delay := min(longestDelay, max(shortestDelay, wholeFilm*every/len(states)))
		if i == 0 || i >= len(states)-1 {
			delay = endDelay
		} else if i%every != 0 {
			continue
		}
		state := min(i, len(states)-1)
		frame := &render.Picture{}
		stage.changes(frame, first, view.Board())
		stage.marks(frame, view)
		stage.trails(frame, states[max(0, state-trail):state+1])
		stage.Pieces(frame, states[state], caption(m, states[state], view.Turns()))
		animation.Add(frame, delay)
	}
	return animation.GIF()
}

func caption(m *chase.Match, s chase.State, turn int) string {
	captured, escaped := 0, 0
	for e, c := range s.Evaders {
		if isGone(c) && m.Status(chase.Evaders, e).Escaped {
			escaped++
		} else if isGone(c) {
			captured++
		}
	}
	text := fmt.Sprintf("turn %d · %d of %d captured", turn, captured, len(s.Evaders))
	if escaped > 0 {
		text += fmt.Sprintf(" · %d escaped", escaped)
	}
	return text
}

func isGone(c tilemap.Cell) bool { return c == chase.Gone }

// changes paints over the cells that have been closed or opened since the stage was drawn.
func (s *Stage) changes(p *render.Picture, first, now *chase.Board) {
	if first == now {
		return
	}
	for _, c := range missing(first.Cells(), now.Cells()) {
		p.Shapes = append(p.Shapes, s.Tint(c, render.Ink))
	}
	for _, c := range missing(now.Cells(), first.Cells()) {
		p.Shapes = append(p.Shapes, s.Tint(c, render.Paper))
	}
}

// missing returns the cells of one list that another lacks. Both are row by row.
func missing(cells, others []tilemap.Cell) []tilemap.Cell {
	byRows := func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
	return slices.DeleteFunc(cells, func(c tilemap.Cell) bool {
		_, found := slices.BinarySearchFunc(others, c, byRows)
		return found
	})
}

// marks draws the exits and the fog.
func (s *Stage) marks(p *render.Picture, v *chase.View) {
	for _, c := range v.Exits() {
		p.Shapes = append(p.Shapes, s.Tint(c, exitColor))
	}
	fog := render.Ink
	fog.A = 56
	tinted := map[tilemap.Cell]bool{}
	for _, cells := range v.Opponents() {
		if len(cells) <= 1 || len(cells) > mostTinted {
			continue
		}
		for _, c := range cells {
			if !tinted[c] {
				tinted[c] = true
				p.Shapes = append(p.Shapes, s.Tint(c, fog))
			}
		}
	}
}

var exitColor = color.NRGBA{R: 40, G: 170, B: 90, A: 255}

// trails draws where each piece has lately been, and a ring where an evader has just left the board.
func (s *Stage) trails(p *render.Picture, states []chase.State) {
	for side, paint := range []color.NRGBA{render.Blue, render.Red} {
		for _, path := range recentPaths(states, chase.Side(side)) {
			left := isGone(path[len(path)-1])
			path = slices.Compact(slices.DeleteFunc(path, isGone))
			if len(path) > 1 {
				s.Line(p, path, render.Mix(paint, render.Paper, .35), .12)
			}
			if left && len(path) > 0 {
				s.Line(p, path[len(path)-1:], render.Red, 1.1)
			}
		}
	}
}

// recentPaths returns the cells of each piece of a side, since the last state in which the side had another number of pieces.
func recentPaths(states []chase.State, side chase.Side) (paths [][]tilemap.Cell) {
	for _, state := range states {
		cells := state.Pursuers
		if side == chase.Evaders {
			cells = state.Evaders
		}
		if len(cells) != len(paths) {
			paths = make([][]tilemap.Cell, len(cells))
		}
		for i, c := range cells {
			paths[i] = append(paths[i], c)
		}
	}
	return paths
}
