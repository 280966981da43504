package endless

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file sews parts of the examples together on the guide, which is a canvas that may have seams.

// mostBrick is the side of the parts that a quilt is made of, if the examples are large enough.
const mostBrick = 14

func (l *lattice) brick() int {
	inner := l.inner[l.lead]
	return max(3, min(mostBrick, inner.Width()*3/4, inner.Height()*3/4))
}

// quilt covers r with parts of the examples, in rows that are offset as bricks are.
func (d *drafter) quilt(r canvas.Rect) {
	if d.guide == nil {
		d.guide = canvas.New(d.sheet.Width, d.sheet.Height, canvas.Blank)
		d.movable = canvas.New(d.sheet.Width, d.sheet.Height, canvas.Blank)
		d.remedies = make([]remedy, 1<<remedyBits)
	}
	copy(d.guide.Cells, d.sheet.Cells)
	d.movable.Fill(d.area, 0)
	for i, hold := range d.holds {
		if hold == later {
			d.guide.Cells[i] = canvas.Blank
		}
		if hold.pinned() || d.sheet.Marks[i] != 0 {
			d.movable.Cells[i] = canvas.Blank
		}
	}
	d.guide.Fill(r, canvas.Blank)
	brick := d.brick()
	for y := r.Y0 - d.rand.Intn(brick); y < r.Y1; y += brick {
		for x := r.X0 - d.rand.Intn(brick); x < r.X1; x += brick {
			part := canvas.Rect{X0: x, Y0: y, X1: x + brick, Y1: y + brick}.Clip(r)
			d.sew(part, func() site {
				return favourite(d, func() site { return d.siteFor(part) }, func(s site) []int { return d.tilesAt(s, part) })
			})
		}
	}
}

// sew covers a part of the guide from the one of a few sites that best goes on from what lies round it.
// A site is where a sample has the part's corner.
func (d *drafter) sew(part canvas.Rect, candidate func() site) {
	const candidates = 8
	best, least := site{}, 0
	for try := range candidates {
		s := candidate()
		if clashes := d.clashes(s, part); try == 0 || clashes < least {
			best, least = s, clashes
		}
	}
	from := d.Samples[best.sample]
	shift := canvas.Minus(best.at, cornerOf(part))
	within := from.Bounds().Shift(canvas.Minus(tilemap.Cell{}, shift))
	for x, y := range part.Cells() {
		i := d.sheet.Index(x, y)
		t := canvas.Outside
		if within.Has(x, y) {
			t = from.At(x+shift.X, y+shift.Y)
		}
		switch {
		case d.movable.Cells[i] == canvas.Blank:
			d.guide.Cells[i] = d.sheet.Cells[i]
		case t >= canvas.Blank || !d.usable.Has[t]:
			d.guide.Cells[i] = d.plain.Cells[i]
			if !within.Has(x, y) {
				d.guide.Cells[i] = d.filler
			}
		default:
			d.guide.Cells[i] = t
			continue
		}
		d.doubt(canvas.Around(tilemap.Cell{X: x, Y: y}))
	}
	d.doubt(part)
}

// siteFor returns a random place for the corner of a part, inside an example's border.
func (d *drafter) siteFor(part canvas.Rect) site {
	sample := d.kin[d.rand.Intn(len(d.kin))]
	return d.siteNear(sample, cellIn(d.rand, d.cornersIn(sample, part)), part)
}

func (d *drafter) cornersIn(sample int, part canvas.Rect) canvas.Rect {
	corners := d.inner[sample]
	corners.X1 = max(corners.X0+1, corners.X1-part.Width()+1)
	corners.Y1 = max(corners.Y0+1, corners.Y1-part.Height()+1)
	return corners
}

// siteNear returns the site for a part that is nearest to a cell, inside the sample's border and in step.
func (d *drafter) siteNear(sample int, at tilemap.Cell, part canvas.Rect) site {
	corners := d.cornersIn(sample, part)
	at = tilemap.Cell{X: min(max(at.X, corners.X0), corners.X1-1), Y: min(max(at.Y, corners.Y0), corners.Y1-1)}
	return site{sample, canvas.Plus(cornerOf(part), d.inStep(canvas.Minus(at, cornerOf(part))))}
}

func (d *drafter) tilesAt(s site, part canvas.Rect) []int {
	items := d.itemsIn(d.Samples[s.sample], part.Shift(canvas.Minus(s.at, cornerOf(part))))
	return slices.DeleteFunc(items, func(item int) bool { return item >= len(d.Names) })
}

// clashes counts the cells round a part in which the guide differs from the sample of a site.
func (d *drafter) clashes(s site, part canvas.Rect) (n int) {
	from := d.Samples[s.sample]
	shift := canvas.Minus(s.at, cornerOf(part))
	within := from.Bounds().Shift(canvas.Minus(tilemap.Cell{}, shift))
	for x, y := range part.Grow(1).Rim() {
		if t := d.guide.At(x, y); t < canvas.Blank && (!within.Has(x, y) || from.At(x+shift.X, y+shift.Y) != t) {
			n++
		}
	}
	return n
}
