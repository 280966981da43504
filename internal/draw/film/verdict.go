package film

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// Panel returns a map with its art and, if it was judged, its verdict on top.
func Panel(m *tilemap.Map, title string, side bool, j *rulebook.Judgement) (p render.Panel, err error) {
	p = render.Panel{Map: m, Title: title, Side: side}
	if p.Scene, err = scenery.Of(m); j == nil {
		return p, err
	}
	v := j.Verdict
	v.Problems = slices.DeleteFunc(slices.Clone(v.Problems), func(p tilemap.Problem) bool { return p.Steer })
	if p.Title += ": " + j.Headline(); j.Chase == nil {
		v.Playable = len(v.Problems) == 0
		if j.Platformer != nil {
			return withRun(p, v, j.Platformer), err
		}
		return p.WithProof(v), err
	}
	if j.Chase.Capture {
		p.Title += fmt.Sprintf(", %d turns", j.Chase.Figure)
	}
	p.Overlay = func(picture *render.Picture, l render.Layout) { heat(picture, l, m.Width(), j.Chase) }
	return p, err
}

// warmth returns a colour that grows darker from 0 to 1, whatever colours one can tell apart.
func warmth(part float64) color.NRGBA {
	if part < .5 {
		return render.Mix(render.RGB(0xfffbe0), render.RGB(0xfdc35a), 2*part)
	}
	return render.Mix(render.RGB(0xfdc35a), render.RGB(0xe0622f), 2*part-1)
}

// heat shades each cell by how long an evader from there lasts, and rings the edits.
func heat(p *render.Picture, l render.Layout, width int, c *playable.ChaseReport) {
	longest, size := slices.Max(append(slices.Clip(c.Survival), 1)), float64(l.Size)
	pieces := slices.Concat(c.Starts.Pursuers, c.Starts.Evaders)
	for i, turns := range c.Survival {
		cell, paint, ink, text := tilemap.Cell{X: i % width, Y: i / width}, warmth(float64(turns)/float64(longest)), render.Ink, fmt.Sprint(turns)
		if turns == playable.Forever {
			paint, ink, text = render.Plum, render.White, "∞"
		}
		if turns != 0 {
			p.Shapes = append(p.Shapes, l.Fill(cell, paint))
		}
		if at := l.Middle(cell); turns != 0 && l.Size >= 20 && !slices.Contains(pieces, cell) {
			p.Labels = append(p.Labels, render.Label{Text: text, At: render.Point{X: at.X, Y: at.Y + float64(l.Size/7)}, Size: float64(l.Size * 2 / 5), Color: ink, Centered: true})
		}
	}
	for _, e := range c.Edits {
		p.Shapes = append(p.Shapes, l.Outline(e.Cell, render.White, max(2, size/8)), l.Outline(e.Cell, render.Ink, max(1, size/16)))
	}
	p.Path(l, c.Path, render.Mix(render.Red, render.Ink, .25), false)
	for i, at := range pieces {
		p.Shapes = append(p.Shapes, render.Piece(i < len(c.Starts.Pursuers), l.Middle(at), size)...)
	}
}
