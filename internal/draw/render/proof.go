package render

import (
	"image/color"

	"github.com/quarry-maps/quarry/tilemap"
)

// WithProof returns the panel with a verdict drawn on it: the path as a line,
// traps as crosses, and the cells at fault tinted.
func (panel Panel) WithProof(v tilemap.Verdict) Panel {
	for _, c := range v.Path {
		panel.Headroom = max(panel.Headroom, -c.Y)
	}
	for _, c := range v.Traps {
		panel.Headroom = max(panel.Headroom, -c.Y)
	}
	panel.Overlay = func(p *Picture, l Layout) {
		tint := Red
		tint.A = 170
		for _, problem := range v.Problems {
			for _, c := range problem.Cells {
				p.Shapes = append(p.Shapes, l.Fill(c, tint))
			}
		}
		for _, part := range unbroken(panel.Map.Grid(), v.Path) {
			p.Path(l, part, Blue, panel.Side)
		}
		for _, c := range v.Traps {
			p.cross(l, c)
		}
		if !v.Playable && len(v.Path) > 0 {
			p.cross(l, v.Path[len(v.Path)-1])
		}
	}
	return panel
}

// unbroken cuts a path wherever it leaps between cells that are not neighbours, as at a teleport.
func unbroken(g tilemap.Grid, path []tilemap.Cell) (parts [][]tilemap.Cell) {
	first := 0
	for i := range path {
		if i+1 == len(path) || g.Distance(path[i], path[i+1]) > 1 {
			parts = append(parts, path[first:i+1])
			first = i + 1
		}
	}
	return parts
}

func (p *Picture) cross(l Layout, c tilemap.Cell) {
	for _, pen := range []Shape{{Color: White, Width: .3}, {Color: Red, Width: .16}} {
		p.Shapes = append(p.Shapes,
			l.In(c, Line(pen.Color, pen.Width, .2, .2, .8, .8)), l.In(c, Line(pen.Color, pen.Width, .8, .2, .2, .8)))
	}
}

// Path draws a line through cells, with a white edge so that it shows on any
// tile. If smooth, its corners are rounded into arcs.
func (p *Picture) Path(l Layout, cells []tilemap.Cell, paint color.NRGBA, smooth bool) {
	if len(cells) == 0 {
		return
	}
	points := make([]Point, len(cells))
	for i, c := range cells {
		points[i] = l.Middle(c)
	}
	if smooth {
		points = midpoints(midpoints(points))
	}
	width := max(1, snap(float64(l.Size)/6))
	if l.Size >= detailed {
		p.Shapes = append(p.Shapes, Shape{points, White, width + 2})
	}
	p.Shapes = append(p.Shapes, Shape{points, paint, width}, Disc(paint, points[0].X, points[0].Y, 1.5*width))
}

func midpoints(points []Point) []Point {
	out := []Point{points[0]}
	for i, p := range points[1:] {
		out = append(out, Point{(p.X + points[i].X) / 2, (p.Y + points[i].Y) / 2})
	}
	return append(out, points[len(points)-1])
}
