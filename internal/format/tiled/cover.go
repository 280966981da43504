package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the cells that an object's shape covers.

// A shape is an object's outline on the plane. An open one is a line, or a point if it has one corner.
type shape struct {
	corners [][2]float64
	open    bool
}

func (s shape) isPoint() bool {
	return !slices.ContainsFunc(s.corners, func(c [2]float64) bool { return c != s.corners[0] })
}

// isFlat reports whether all the corners are on one line, so that the shape has no inside.
func (s shape) isFlat() bool {
	var origin, along [2]float64
	for i, c := range s.corners {
		if i == 0 {
			origin = c
		}
		dx, dy := c[0]-origin[0], c[1]-origin[1]
		if along == [2]float64{} {
			along = [2]float64{dx, dy}
		}
		if float64(along[0]*dy) != float64(along[1]*dx) {
			return false
		}
	}
	return true
}

// cellAt returns the cell that holds a point. One on a border belongs to the cell to the right or below.
func (p plane) cellAt(x, y float64) image.Point {
	if p.Stagger != "" {
		return image.Point(p.At(x, y))
	}
	const nudge, far = 1e-3, 1 << 30
	index := func(v float64, side int) int { return int(min(far, max(-far, math.Floor((v+nudge)/float64(side))))) }
	return image.Pt(index(x, p.Cell.X), index(y, p.Cell.Y))
}

// box returns the cells, among some, that a shape may touch.
func (p plane) box(s shape, within image.Rectangle) image.Rectangle {
	margin := 0
	if p.Stagger != "" {
		margin = 2
	}
	var box image.Rectangle
	for _, c := range s.corners {
		at := p.cellAt(c[0], c[1])
		box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-margin))
	}
	return box.Intersect(within)
}

// A coverage marks cells in a box, row by row.
type coverage struct {
	box    image.Rectangle
	marked []bool
}

func newCoverage(box image.Rectangle) coverage { return coverage{box, make([]bool, box.Dx()*box.Dy())} }

func (c coverage) index(at image.Point) int {
	return (at.Y-c.box.Min.Y)*c.box.Dx() + at.X - c.box.Min.X
}
func (c coverage) has(at image.Point) bool { return at.In(c.box) && c.marked[c.index(at)] }

func (c coverage) mark(at image.Point) {
	if at.In(c.box) {
		c.marked[c.index(at)] = true
	}
}

func (c coverage) cells() (list []image.Point) {
	for i, marked := range c.marked {
		if marked {
			list = append(list, c.box.Min.Add(image.Pt(i%c.box.Dx(), i/c.box.Dx())))
		}
	}
	return list
}

// filled returns the cells of a box whose middles are inside a closed shape.
func (p plane) filled(s shape, box image.Rectangle) coverage {
	c := newCoverage(box)
	var crossings []float64
	lastY := math.NaN()
	for i := range c.marked {
		x, y := p.middle(box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx())))
		if y != lastY {
			crossings = s.crossings(y, crossings[:0])
			lastY = y
		}
		for _, crossing := range crossings {
			if x < crossing {
				c.marked[i] = !c.marked[i]
			}
		}
	}
	return c
}

// crossings appends the x of each place where a closed shape's outline crosses a level line.
func (s shape) crossings(y float64, list []float64) []float64 {
	for i, a := range s.corners {
		b := s.corners[(i+1)%len(s.corners)]
		if (a[1] > y) != (b[1] > y) {
			list = append(list, a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]))
		}
	}
	return list
}

// overlapped returns the cells of a box that a shape overlaps. An area does not overlap a cell that
// it only borders. A line along a border counts for the cells to its right or below it.
func (p plane) overlapped(s shape, box image.Rectangle) coverage {
	hasArea := !s.open && !s.isFlat()
	c := newCoverage(box)
	if hasArea {
		c = p.filled(s, box)
	}
	if len(s.corners) > 0 && s.isPoint() {
		c.mark(p.cellAt(s.corners[0][0], s.corners[0][1]))
	}
	for i, a := range s.corners {
		if s.open && i == len(s.corners)-1 {
			break
		}
		for _, point := range p.samples(a, s.corners[(i+1)%len(s.corners)], box) {
			if !hasArea || !p.isOnBorder(point) {
				c.mark(p.cellAt(point[0], point[1]))
			}
		}
	}
	return c
}

// isOnBorder reports whether a point is between cells, to within the rounding of a file's numbers.
func (p plane) isOnBorder(point [2]float64) bool {
	const reach = 1.0 / 32
	at := p.cellAt(point[0], point[1])
	for _, step := range [][2]float64{{reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}} {
		if p.cellAt(point[0]+step[0], point[1]+step[1]) != at {
			return true
		}
	}
	return false
}

// samples returns a point of a segment in each cell of a box that it passes through. It cuts the
// segment wherever it may pass into another cell, and takes the middle of each piece.
func (p plane) samples(a, b [2]float64, box image.Rectangle) (points [][2]float64) {
	if a == b || box.Empty() {
		return nil
	}
	pixels := p.pixels(box)
	pitch := [2]float64{float64(p.Cell.X), float64(p.Cell.Y)}
	if p.Stagger != "" {
		const piecesPerCell = 8 // the borders are slanted, so the cuts only come near them
		pitch = [2]float64{pitch[0] / piecesPerCell, pitch[1] / piecesPerCell}
	}
	cuts := []float64{0, 1}
	for axis, limits := range [][2]int{{pixels.Min.X, pixels.Max.X}, {pixels.Min.Y, pixels.Max.Y}} {
		low := max(min(a[axis], b[axis]), float64(limits[0]))
		high := min(max(a[axis], b[axis]), float64(limits[1]))
		for line := math.Ceil(low / pitch[axis]); a[axis] != b[axis] && line*pitch[axis] <= high; line++ {
			cuts = append(cuts, (float64(line*pitch[axis])-a[axis])/(b[axis]-a[axis]))
		}
	}
	slices.Sort(cuts)
	for i := range len(cuts) - 1 {
		if cuts[i+1]-cuts[i] > 1e-9 {
			share := (cuts[i] + cuts[i+1]) / 2
			points = append(points, [2]float64{a[0] + float64(share*(b[0]-a[0])), a[1] + float64(share*(b[1]-a[1]))})
		}
	}
	return points
}

// closeGaps marks more cells where a closed shape is so thin that a step between the middles of two
// unmarked cells would pass through it.
func (p plane) closeGaps(s shape, c coverage, within image.Rectangle) {
	grid := cmp.Or(p.Stagger, tilemap.Square4)
	if p.Stagger != "" && p.Side == 0 {
		grid = diamonds[p.Stagger]
	}
	middle := func(at image.Point) [2]float64 {
		const nudge = 1e-6 // a middle on an outline counts as if it were a little to the right and below
		x, y := p.middle(at)
		return [2]float64{x + nudge, y + nudge}
	}
	for i, a := range s.corners {
		b := s.corners[(i+1)%len(s.corners)]
		for _, point := range p.samples(a, b, c.box) {
			at := p.cellAt(point[0], point[1])
			if c.has(at) {
				continue
			}
			for _, cell := range grid.Neighbors(tilemap.Cell(at)) {
				next := image.Point(cell)
				if next.In(within) && !c.has(next) && intersect(middle(at), middle(next), a, b) {
					c.mark(at)
				}
			}
		}
	}
}

// intersect reports whether the segment from a to b crosses the one from c to d.
func intersect(a, b, c, d [2]float64) bool {
	isLeft := func(from, to, point [2]float64) bool {
		return float64((to[0]-from[0])*(point[1]-from[1])) > float64((to[1]-from[1])*(point[0]-from[0]))
	}
	return isLeft(a, b, c) != isLeft(a, b, d) && isLeft(c, d, a) != isLeft(c, d, b)
}
