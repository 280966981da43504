package film

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// runOf returns what a platformer's report draws, in cells.
func runOf(m *tilemap.Map, r *playable.PlatformerReport) render.Run {
	run := render.Run{Body: render.Point{X: .5, Y: .8}, Reach: r.Reach}
	move := m.Legend().Movement()
	if move == nil {
		return run
	}
	inCells := func(track [][2]float64) []render.Point {
		points := make([]render.Point, len(track))
		for i, xy := range track {
			points[i] = render.Point{X: xy[0] / move.Tile, Y: xy[1] / move.Tile}
		}
		return points
	}
	run.Body = render.Point{X: move.Body[0] / move.Tile, Y: move.Body[1] / move.Tile}
	run.Miss = inCells(r.Miss)
	for _, one := range r.Runs {
		run.Tracks = append(run.Tracks, inCells(one.Track))
	}
	return run
}

// withRun returns a panel with a platformer's verdict on it.
func withRun(p render.Panel, v tilemap.Verdict, r *playable.PlatformerReport) render.Panel {
	p = p.WithRun(v, runOf(p.Map, r))
	proof := p.Overlay
	p.Overlay = func(picture *render.Picture, l render.Layout) {
		for _, at := range r.Digs {
			picture.Shapes = append(picture.Shapes, l.Outline(at, render.Amber, max(1, float64(l.Size/8))))
		}
		proof(picture, l)
	}
	return p
}

const (
	picturesASecond = 25
	maxPictures     = 3000 // A longer run is shown faster.
	maxFilmPixels   = 1 << 24
	cellsASecond    = 10 // of a path without frames
)

// RunGIF films a judged map: the body follows its proof, in the game's own time if that is known. It
// also returns the picture that the body moves over. A cell size of 0 suits a screen.
func RunGIF(
	ctx context.Context, m *tilemap.Map, title string, side bool, j *rulebook.Judgement, cell int,
) ([]byte, *render.Picture, error) {
	panel, err := Panel(m, title, side, j)
	if err != nil {
		return nil, nil, err
	}
	var layout render.Layout
	proof := panel.Overlay
	panel.Overlay = func(p *render.Picture, l render.Layout) {
		layout = l
		proof(p, l)
	}
	picture, err := render.Sheet([]render.Panel{panel}, cell)
	if err != nil {
		return nil, nil, err
	}
	if picture.Width*picture.Height > maxFilmPixels || max(picture.Width, picture.Height) >= 1<<16 {
		cause := fmt.Sprintf("a film of %dx%d pixels is too large", picture.Width, picture.Height)
		return nil, nil, &tilemap.LimitError{Cause: cause, Mend: "give a smaller --cell"}
	}
	frames, perSecond, shapesAt := script(m, j, layout)
	animation := render.NewAnimation(picture)
	pictures := min(maxPictures, int(float64(frames*picturesASecond)/perSecond)+1)
	for i := range pictures {
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		animation.Move(shapesAt(i*frames/pictures), 100/picturesASecond)
	}
	animation.Move(shapesAt(frames), 150)
	data, err := animation.GIF()
	return data, picture, err
}

// script returns the last frame of a proof, how many pass in a second, and the player's shapes in each.
func script(m *tilemap.Map, j *rulebook.Judgement, l render.Layout) (last int, perSecond float64, shapesAt func(int) []render.Shape) {
	if j.Platformer != nil && len(j.Platformer.Runs) > 0 {
		run := runOf(m, j.Platformer)
		return len(run.Tracks[0]) - 1, cmp.Or(m.Legend().Movement().FPS, 60), func(frame int) []render.Shape {
			return run.BodyAt(l, run.Tracks[0][frame], render.Plum)
		}
	}
	return max(0, len(j.Path)-1), cellsASecond, func(frame int) []render.Shape {
		if len(j.Path) == 0 {
			return nil
		}
		return render.Piece(true, l.Middle(j.Path[frame]), float64(l.Size))
	}
}
