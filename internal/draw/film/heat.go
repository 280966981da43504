package film

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// heat shades each cell by how long an evader from there lasts, and rings the edits and the exits.
func heat(p *render.Picture, l render.Layout, width int, c *playable.ChaseReport) {
	const leastLabelledSize = 20
	longest := slices.Max(append(slices.Clip(c.Survival), 1))
	size := float64(l.Size)
	pieces := slices.Concat(c.Starts.Pursuers, c.Starts.Evaders)
	for i, turns := range c.Survival {
		if turns == 0 {
			continue
		}
		cell := tilemap.Cell{X: i % width, Y: i / width}
		paint, ink, text := survivalStyle(turns, longest)
		p.Shapes = append(p.Shapes, l.Fill(cell, paint))
		if l.Size >= leastLabelledSize && !slices.Contains(pieces, cell) {
			at := l.Middle(cell)
			at.Y += float64(l.Size / 7)
			p.Labels = append(p.Labels, render.Label{Text: text, At: at, Size: float64(l.Size * 2 / 5), Color: ink, Centered: true})
		}
	}

	for _, e := range c.Edits {
		p.Shapes = append(p.Shapes, l.Outline(e.Cell, render.White, max(2, size/8)), l.Outline(e.Cell, render.Ink, max(1, size/16)))
	}
	for _, exit := range c.Exits {
		p.Shapes = append(p.Shapes, l.Outline(exit, render.White, max(3, size/5)), l.Outline(exit, exitColor, max(2, size/8)))
	}
	p.Path(l, c.Path, render.Mix(render.Red, render.Ink, .25), false)
	for i, at := range pieces {
		p.Shapes = append(p.Shapes, render.Piece(i < len(c.Starts.Pursuers), l.Middle(at), size)...)
	}
}

// survivalStyle returns how a cell of a survival map is filled and labelled.
func survivalStyle(turns, longest int) (paint, ink color.NRGBA, text string) {
	switch turns {
	case chase.Forever:
		return render.Plum, render.White, "∞"
	case chase.GetsOut:
		return render.Mix(exitColor, render.White, .6), render.Ink, "out"
	}
	return warmth(float64(turns) / float64(longest)), render.Ink, strconv.Itoa(turns)
}

// warmth returns a colour that grows darker from 0 to 1, whatever colours one can tell apart.
func warmth(part float64) color.NRGBA {
	if part < .5 {
		return render.Mix(render.RGB(0xfffbe0), render.RGB(0xfdc35a), 2*part)
	}
	return render.Mix(render.RGB(0xfdc35a), render.RGB(0xe0622f), 2*part-1)
}
