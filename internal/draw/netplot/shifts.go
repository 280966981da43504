package netplot

import (
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
)

const columnWidth = 300

// Shifts draws a ranking of weights: a bar for the share that each changes most and, if
// the maps were judged, one for the playable rate. Whiskers are 95% intervals.
func Shifts(shifts []mapnet.Shift, tiles []string, percent float64, judged bool) *render.Picture {
	left := 200.0
	var shares, rates []mapnet.Estimate
	for _, s := range shifts {
		left = max(left, float64(render.TextWidth(s.Weight, 12))+32)
		shares = append(shares, s.Shares[s.Most()])
		rates = append(rates, s.Playable)
	}
	p := &render.Picture{Width: int(left) + columnWidth, Height: 100 + len(shifts)*rowHeight}
	p.Text(fmt.Sprintf("What %+g%% on one weight does, in percentage points", percent), 16, 28, 15)
	for i, s := range shifts {
		p.Text(s.Weight, 16, float64(84+i*rowHeight), 12)
	}
	drawColumn(p, left, "the share that moves most", shares, func(i int) string { return fmt.Sprintf(" %q", tiles[shifts[i].Most()]) })
	if judged {
		p.Width += columnWidth
		drawColumn(p, left+columnWidth, "the playable rate", rates, func(int) string { return "" })
	}
	return p
}

func drawColumn(p *render.Picture, left float64, title string, estimates []mapnet.Estimate, of func(int) string) {
	const half = 95
	widest, zero := 1e-9, left+half
	for _, e := range estimates {
		widest = max(widest, math.Abs(e.Change)+e.Margin)
	}
	x := func(v float64) float64 { return zero + math.Round(v/widest*half) }
	p.Labels = append(p.Labels, render.Label{Text: title, At: render.Point{X: zero, Y: 58}, Size: 13, Color: render.Ink, Centered: true})
	for i, e := range estimates {
		y := float64(80 + i*rowHeight)
		paint := render.Blue
		if e.Change < 0 {
			paint = render.Red
		}
		bar := render.Box(paint, min(zero, x(e.Change)), y-8, max(zero, x(e.Change)), y+8)
		whisker := render.Box(render.Ink, x(e.Change-e.Margin), y-1, x(e.Change+e.Margin), y+1)
		p.Shapes = append(p.Shapes, bar, whisker)
		p.Text(fmt.Sprintf("%+.2f%s", 100*e.Change, of(i)), zero+half+10, y+4, 12)
	}
	p.Shapes = append(p.Shapes, render.Box(render.Ink, zero, 66, zero+1, float64(p.Height-28)))
}
