package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// Much of an example is no prop: cliffs, woods, fields and walls run on to its border. A scene is
// a rectangle of such landscape. It is pasted on the pattern, and whatever its edge cuts through is
// completed, taken away, or brought to an end by the solver.

const (
	leastScene, mostScene = 8, 20 // cells on a side
	smallThing            = 40    // cells, such as a tree has
)

// listLandscape lists the cells of the examples that a scene may have in its middle: those that are
// no prop, no plain ground and no street.
func (l *lattice) listLandscape(context.Context) error {
	if l.solves() || l.hasRooms {
		return nil
	}
	for _, sample := range l.kin {
		sheet := l.Samples[sample]
		if l.Skeletons != nil {
			sheet = l.Skeletons[sample]
		}
		for x, y := range l.sceneBounds(sample).Cells() {
			t := sheet.At(x, y)
			if t < canvas.Blank && !l.LookAlike(t, l.pattern.At(0, 0)) && !l.isStreet(t) {
				l.landscape = append(l.landscape, site{sample, tilemap.Cell{X: x, Y: y}})
			}
		}
	}
	return nil
}

// A site is a cell of a sample.
type site struct {
	sample int
	at     tilemap.Cell
}

func (l *lattice) isStreet(t tilemap.Tile) bool { return l.road != nil && l.road.Member[t] }

// sceneBounds returns the part of a sample that scenes are cut from. Art draws a border with open cells too, such
// as the crowns of trees, so it keeps a tenth of the way in.
func (l *lattice) sceneBounds(sample int) canvas.Rect {
	all := l.Samples[sample].Bounds()
	return all.Grow(-min(all.Width(), all.Height(), 40) / 10).Clip(l.inner[sample])
}

// pasteScenes gives the core about as much landscape as the examples have in so many cells.
func (d *drafter) pasteScenes(ctx context.Context) {
	if len(d.landscape) == 0 {
		return
	}
	cells := 0
	for _, sample := range d.kin {
		cells += d.sceneBounds(sample).Area()
	}
	want := int(int64(d.own.Area()) * int64(len(d.landscape)) / int64(cells))
	for try := 0; try < d.own.Area()/40 && want > 0 && ctx.Err() == nil; try++ {
		from, shift, r := d.chooseScene()
		if r.Area() == 0 || !d.isBare(r) {
			continue
		}
		pasted := d.pasteScene(ctx, from, shift, r)
		covered := d.covered()
		if d.keepIf(pasted && covered >= smallThing/4 && d.suitsRoad(&piece{}), gutter) {
			want -= covered
		}
	}
}

// chooseScene returns a sample, the shift to it, and the cells of the sheet that the scene is for. The
// factors make some likelier.
func (d *drafter) chooseScene() (from *graft.Sheet, shift tilemap.Cell, r canvas.Rect) {
	size := tilemap.Cell{X: leastScene + d.rand.Intn(mostScene-leastScene), Y: leastScene + d.rand.Intn(mostScene-leastScene)}
	around := func(s site) canvas.Rect {
		r := canvas.Rect{X1: size.X, Y1: size.Y}
		return r.Shift(canvas.Minus(s.at, middleOf(r))).Clip(d.sceneBounds(s.sample))
	}
	chosen := favourite(d, func() site { return d.landscape[d.rand.Intn(len(d.landscape))] }, func(s site) []int {
		return d.itemsIn(d.Samples[s.sample], around(s))
	})
	shift = d.inStep(canvas.Minus(middleOf(around(chosen)), cellIn(d.rand, d.own)))
	return d.Samples[chosen.sample], shift, around(chosen).Shift(canvas.Minus(tilemap.Cell{}, shift)).Clip(d.area.Grow(-3))
}

// isBare reports whether a rectangle has no place or object, and is nearly all plain ground off the streets.
func (d *drafter) isBare(r canvas.Rect) bool {
	taken := 0
	for x, y := range r.Cells() {
		i := d.sheet.Index(x, y)
		if d.holds[i].pinned() || d.sheet.Marks[i] != 0 {
			return false
		}
		if !d.LookAlike(d.sheet.Cells[i], d.plain.Cells[i]) {
			taken++
		}
	}
	isNear := func(street canvas.Rect) bool { return street.Grow(2).Clip(r).Area() > 0 }
	return 8*taken <= r.Area() && !slices.ContainsFunc(d.planned, isNear)
}

// covered returns how many cells the changes in the journal have taken from the plain ground.
func (d *drafter) covered() (n int) {
	for _, c := range d.sheet.Journal {
		plain := d.plain.Cells[c.Index]
		if !d.LookAlike(c.Now.Tile, plain) {
			n++
		}
		if !d.LookAlike(c.Was.Tile, plain) {
			n--
		}
	}
	return n
}

// pasteScene copies a rectangle, mends its edge and joins it up. It reports whether it could.
func (d *drafter) pasteScene(ctx context.Context, from *graft.Sheet, shift tilemap.Cell, r canvas.Rect) bool {
	d.earlier = d.sheet.CropInto(d.earlier, d.sheet.Bounds())
	if d.Joined {
		d.label(&d.before, d.sheet.Bounds())
	}
	for x, y := range r.Cells() {
		if c := from.Content(from.Index(x+shift.X, y+shift.Y)); c.Tile < canvas.Blank && d.usable.Has[c.Tile] && !d.isStreet(c.Tile) {
			d.sheet.Put(d.sheet.Index(x, y), c)
		}
	}
	isPasted := func(at tilemap.Cell) bool {
		i := d.sheet.Index(at.X, at.Y)
		return d.sheet.Content(i) != d.earlier.Content(i)
	}
	complete := func(at tilemap.Cell) {
		d.grafter.Copy(graft.Patch{From: from, Shift: shift, Seed: canvas.Around(at), Limit: d.area, Most: smallThing})
	}
	takeAway := func(at tilemap.Cell, most int) {
		d.grafter.Copy(graft.Patch{From: d.earlier, Seed: canvas.Around(at), Limit: d.area, Most: most})
	}
	for _, at := range d.misfits(from, shift, r.Grow(1)) {
		if d.isMisfit(from, shift, at) && !isPasted(at) {
			complete(at)
		}
	}
	for _, at := range d.misfits(from, shift, r.Grow(1)) {
		if d.isMisfit(from, shift, at) && isPasted(at) {
			takeAway(at, smallThing)
		}
	}
	left := d.misfits(from, shift, d.area)
	for _, at := range left {
		if d.isMisfit(from, shift, at) && isPasted(at) && !d.bringToEnd(ctx, at, left) {
			takeAway(at, d.area.Area())
		}
	}
	if len(d.misfits(from, shift, d.area)) > 0 {
		return false
	}
	return !d.Joined || d.join(ctx, d.cuts, 4)
}

// misfits returns the cells of r that have a seam on some side.
func (d *drafter) misfits(from *graft.Sheet, shift tilemap.Cell, r canvas.Rect) (cells []tilemap.Cell) {
	for x, y := range r.Clip(d.area).Cells() {
		if at := (tilemap.Cell{X: x, Y: y}); d.isMisfit(from, shift, at) {
			cells = append(cells, at)
		}
	}
	return cells
}

// isMisfit reports whether a cell has a neighbour from which a patch could not part it. A pair that was there
// before, or is as the scene's sample has it, is right.
func (d *drafter) isMisfit(from *graft.Sheet, shift, at tilemap.Cell) bool {
	i := d.sheet.Index(at.X, at.Y)
	own := d.sheet.Content(i)
	asInSample := func(at tilemap.Cell, c graft.Content) bool {
		return from.Bounds().Has(at.X+shift.X, at.Y+shift.Y) && from.Content(from.Index(at.X+shift.X, at.Y+shift.Y)) == c
	}
	for direction, step := range d.edges[d.parities[i]] {
		j := d.sheet.Index(at.X+step.X, at.Y+step.Y)
		other := d.sheet.Content(j)
		switch {
		case own == d.earlier.Content(i) && other == d.earlier.Content(j):
		case asInSample(at, own) && asInSample(canvas.Plus(at, step), other):
		case !d.mayCut(own, other, direction):
			return true
		}
	}
	return false
}

// bringToEnd has the solver draw round a run of misfits, and reports whether it could.
func (d *drafter) bringToEnd(ctx context.Context, first tilemap.Cell, misfits []tilemap.Cell) bool {
	r := canvas.Around(first)
	for grown := true; grown; {
		grown = false
		for _, at := range misfits {
			if r.Grow(2).Has(at.X, at.Y) && !r.Has(at.X, at.Y) {
				r = r.With(at)
				grown = true
			}
		}
	}
	for reach := 1; reach <= 2; reach++ {
		if d.solve(ctx, d.cuts, r.Grow(reach).Clip(d.area), d.byOld, nil) {
			return true
		}
	}
	return false
}
