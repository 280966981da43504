package render

import (
	"image/color"
	"math"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Run is a body's way through a side view. Its lengths are in cells, and its points are the middle of the feet.
type Run struct {
	Body   Point     // width and height
	Tracks [][]Point // each with a point for every frame; the first is the main one
	Miss   []Point   // the nearest that a flight comes to getting further
	Reach  []tilemap.Cell
}

// Amber is the colour of a near miss, from the same set as the proof's.
var Amber = RGB(0xe69f00)

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// WithRun returns the panel with a verdict drawn on it as [Panel.WithProof] does, and also all that can
// be reached. If the run has tracks, their true arcs and the body take the place of the path.
func (panel Panel) WithRun(v tilemap.Verdict, run Run) Panel {
	if len(run.Tracks) > 0 {
		v.Path = nil
	}
	panel = panel.WithProof(v)
	for _, track := range append(run.Tracks[:len(run.Tracks):len(run.Tracks)], run.Miss) {
		for _, feet := range track {
			panel.Headroom = max(panel.Headroom, int(math.Ceil(run.Body.Y-feet.Y)))
		}
	}
	proof := panel.Overlay
	panel.Overlay = func(p *Picture, l Layout) {
		p.tintRows(l, run.Reach, translucent(Blue, 56))
		proof(p, l)
		for i := len(run.Tracks) - 1; i > 0; i-- {
			p.arcs(l, run, run.Tracks[i], Mix(Blue, White, .45))
		}
		if len(run.Tracks) > 0 {
			p.arcs(l, run, run.Tracks[0], Blue)
		}
		p.arcs(l, run, run.Miss, Amber)
	}
	return panel
}

// tintRows tints cells that are in order, row by row, with one shape for each run of them.
func (p *Picture) tintRows(l Layout, cells []tilemap.Cell, paint color.NRGBA) {
	for i := 0; i < len(cells); i++ {
		box := l.box(cells[i])
		for i+1 < len(cells) && cells[i+1] == (tilemap.Cell{X: cells[i].X + 1, Y: cells[i].Y}) {
			i++
		}
		box = box.Union(l.box(cells[i]))
		p.Shapes = append(p.Shapes, Box(paint, float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y)))
	}
}

// At returns the pixel of a point that is given in cells, on a square grid.
func (l Layout) At(cells Point) Point {
	const span = 1024 // Cells of a map with art need not be a whole number of pixels high.
	first := l.box(tilemap.Cell{}).Min
	size := l.box(tilemap.Cell{X: span, Y: span}).Min.Sub(first)
	x := float64(first.X) + float64(cells.X*float64(size.X)/span)
	y := float64(first.Y) + float64(cells.Y*float64(size.Y)/span)
	return Point{snap(x), snap(y)}
}

// BodyAt returns the shapes of the body with its feet at a point.
func (run Run) BodyAt(l Layout, feet Point, paint color.NRGBA) []Shape {
	from := l.At(Point{feet.X - run.Body.X/2, feet.Y - run.Body.Y})
	to := l.At(Point{feet.X + run.Body.X/2, feet.Y})
	fill := Box(paint, from.X, from.Y, to.X, to.Y)
	outline := Shape{Points: append(fill.Points[:4:4], fill.Points[0]), Color: White, Width: 1}
	return []Shape{fill, outline}
}

// arcs draws the line of the body's middle, and the body at its ends and wherever it leaves a level floor.
// The line is cut where the body goes over an edge that wraps.
func (p *Picture) arcs(l Layout, run Run, track []Point, paint color.NRGBA) {
	const fastest = 4 // cells in a frame
	first := 0
	for i, feet := range track {
		if i+1 == len(track) || max(math.Abs(track[i+1].X-feet.X), math.Abs(track[i+1].Y-feet.Y)) > fastest {
			p.arc(l, run, track[first:i+1], paint)
			first = i + 1
		}
	}
}

func (p *Picture) arc(l Layout, run Run, track []Point, paint color.NRGBA) {
	var line []Point
	for i, feet := range track {
		levelBefore := i > 0 && track[i-1].Y == feet.Y
		levelAfter := i+1 < len(track) && track[i+1].Y == feet.Y
		takesOff := i > 1 && levelBefore && !levelAfter && track[i-2].Y == feet.Y
		if i == 0 || i == len(track)-1 || takesOff {
			p.Shapes = append(p.Shapes, run.BodyAt(l, feet, translucent(paint, 150))...)
		}
		straight := levelBefore && levelAfter && (feet.X-track[i-1].X)*(track[i+1].X-feet.X) > 0
		if !straight {
			line = append(line, l.At(Point{feet.X, feet.Y - run.Body.Y/2}))
		}
	}
	width := max(1, snap(float64(l.Size)/8))
	if l.Size >= detailed {
		p.Shapes = append(p.Shapes, Shape{line, White, width + 2})
	}
	p.Shapes = append(p.Shapes, Shape{line, paint, width})
}
