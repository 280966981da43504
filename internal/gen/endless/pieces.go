package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file furnishes a core with patches of the examples: props, objects and rooms.

// A piece is something of a sample that is copied whole.
type piece struct {
	sample    int
	seed, box canvas.Rect // the cells that a patch begins as, and round all that it should come to
	cells     int         // that it changes on plain ground
	items     []int

	exact bool // see graft.Patch
	faces bool // it must have a road in front
	door  bool // it must find an opening of its own width
}

// mostProp is the longest side of a prop that a chunk must be able to hold. Larger ones are
// landscape, such as ponds and woods.
const mostProp = 16

// cutPieces lists the rooms, the props that can stand on the pattern, and the objects that are on neither.
func (l *lattice) cutPieces(ctx context.Context) error {
	taken := make([]bool, len(l.banned))
	if l.hasRooms {
		l.cutRooms()
	}
	if l.Props != nil {
		l.cutProps(ctx)
	}
	for _, p := range slices.Concat(l.rooms, l.pieces) {
		for _, item := range p.items {
			taken[item] = true
		}
	}
	for i, o := range l.Objects {
		item := len(l.Names) + i
		if taken[item] || l.banned[item] || !slices.Contains(l.kin, int(o.Site.Sample)) {
			continue
		}
		p := piece{sample: int(o.Site.Sample), seed: canvas.Around(o.Site.Cell()), box: o.Box(o.Site.Cell())}
		p.door = o.Door
		if o.Loose {
			p.box = p.seed
		}
		p.cells = p.box.Area()
		p.items = l.itemsIn(l.Samples[p.sample], p.box)
		for _, item := range p.items {
			taken[item] = true
		}
		l.pieces = append(l.pieces, p)
	}
	slices.SortStableFunc(l.pieces, func(a, b piece) int { return b.cells - a.cells })
	return l.checkChunkHolds()
}

func (l *lattice) checkChunkHolds() error {
	var need tilemap.Cell
	what := "props"
	for _, p := range l.pieces {
		if max(p.box.Width(), p.box.Height()) <= mostProp {
			need = tilemap.Cell{X: max(need.X, p.box.Width()), Y: max(need.Y, p.box.Height())}
		}
	}
	if l.hasRooms {
		need = tilemap.Cell{X: max(need.X, l.Period.X), Y: max(need.Y, l.Period.Y)}
		what = "rooms"
	}
	if l.Width >= need.X && l.Height >= need.Y {
		return nil
	}
	const cause = "a chunk of %dx%d is smaller than the examples' %s, which are up to %dx%d"
	return &tilemap.InputError{
		Cause: fmt.Sprintf(cause, l.Width, l.Height, what, need.X, need.Y),
		Mend:  fmt.Sprintf("use a size of at least %dx%d", max(need.X, l.Width), max(need.Y, l.Height)),
	}
}

// cutRooms lists the rooms. What is all of one tile is the void round a dungeon.
func (l *lattice) cutRooms() {
	for sample, r := range l.rectangles(l.Period) {
		if items := l.itemsIn(l.Samples[sample], r); len(items) > 1 {
			l.rooms = append(l.rooms, piece{sample: sample, seed: r, box: r, cells: r.Area(), items: items})
		}
	}
}

// cutProps tries each prop on the pattern, which shows how large it is and what it is made of.
func (l *lattice) cutProps(ctx context.Context) {
	const side = 2 * mostCore
	ground := graft.NewSheet(canvas.New(side, side, canvas.Blank))
	repeat(l.pattern, Point{}, ground.Canvas)
	g := graft.New(&l.seams, ground)
	for _, sample := range l.kin {
		for _, prop := range l.Props[sample] {
			if ctx.Err() != nil {
				return
			}
			if p, stands := l.cutProp(g, prop); stands {
				l.pieces = append(l.pieces, p)
			}
			ground.Undo(0)
		}
	}
}

func (l *lattice) cutProp(g *graft.Grafter, prop anatomy.Prop) (p piece, stands bool) {
	p = piece{sample: int(prop.Site.Sample), seed: canvas.Around(prop.Site.Cell()), cells: prop.Cells, faces: prop.Faces()}
	shift := canvas.Minus(prop.Site.Cell(), middleOf(g.Sheet.Bounds()))
	shift = tilemap.Cell{X: shift.X &^ 1, Y: shift.Y &^ 1}
	for _, p.exact = range []bool{true, false} {
		if !g.Copy(p.patch(l.stock, shift, g.Sheet.Bounds().Grow(-gutter))) || !p.isWhole(g.Sheet) {
			g.Sheet.Undo(0)
			continue
		}
		p.box = g.Sheet.Changed(0).Shift(shift)
		for _, change := range g.Sheet.Journal {
			p.items = l.appendItems(p.items, change.Now)
		}
		return p, prop.Network == 0 && max(p.box.Width(), p.box.Height()) <= mostCore
	}
	return p, false
}

// patch returns the patch that copies a piece from its place plus a shift.
func (p *piece) patch(s *stock, shift tilemap.Cell, limit canvas.Rect) graft.Patch {
	return graft.Patch{
		From:  s.Samples[p.sample],
		Shift: shift,
		Seed:  p.seed.Shift(canvas.Minus(tilemap.Cell{}, shift)),
		Limit: limit,
		Most:  p.cells*3/2 + 12,
		Exact: p.exact,
	}
}

func (p *piece) isWhole(sheet *graft.Sheet) bool { return 4*len(sheet.Journal) >= 3*p.cells }

// placeRooms puts a random room in each place of the core that has one. A door takes its partner with it.
func (d *drafter) placeRooms() {
	const tries = 32
	if len(d.rooms) == 0 {
		return
	}
	weights := make([]uint64, len(d.rooms))
	for i, room := range d.rooms {
		weights[i] = 1 + factorOf(d.factors, room.items)
	}
	size := d.Period
	for slot := range d.own.Sectors(size.X, size.Y) {
		for range tries {
			room := &d.rooms[d.rand.Pick(weights)]
			patch := room.patch(d.stock, canvas.Minus(cornerOf(room.box), cornerOf(slot)), d.area)
			patch.Most = room.cells / 2
			if d.keepIf(d.grafter.Copy(patch), max(size.X, size.Y)) {
				break
			}
		}
	}
}

// plantPieces plants each piece as often as the examples have it in so many cells, times its factor. It
// plants either those that are large or the rest.
func (d *drafter) plantPieces(ctx context.Context, large bool) {
	var cells uint64
	for _, sample := range d.kin {
		if d.rich() || sample < len(d.Model.Examples) { // the images of examples have no objects
			cells += uint64(d.inner[sample].Area())
		}
	}
	for i := range d.pieces {
		p := &d.pieces[i]
		if (p.faces || p.cells > smallThing) != large {
			continue
		}
		expected := uint64(d.own.Area()) * factorOf(d.factors, p.items)
		count := (expected + d.rand.Below(cells*markov.Unit)) / (cells * markov.Unit)
		for count > 0 && ctx.Err() == nil && d.plant(p) {
			count--
		}
	}
}

// plant puts a piece with its middle somewhere in the core, and reports whether it found room.
func (d *drafter) plant(p *piece) bool {
	const tries, margin = 48, 3
	from := d.Samples[p.sample]
	for try := range tries {
		shift := d.inStep(canvas.Minus(middleOf(p.box), d.spotFor(p)))
		box := p.box.Shift(canvas.Minus(tilemap.Cell{}, shift))
		if !d.area.Holds(box) {
			continue
		}
		at := canvas.Minus(cornerOf(p.seed), shift)
		if !d.rich() && try < tries/2 && d.sheet.At(at.X, at.Y) != from.At(p.seed.X0, p.seed.Y0) {
			continue // an object is best put on the tile that it had
		}
		if !d.rich() && d.isBuried(d.sheet, at) && !d.isBuried(from, cornerOf(p.seed)) {
			continue // as a lever would be, deep in a wall
		}
		fits := d.grafter.Copy(p.patch(d.stock, shift, d.area)) && p.isWhole(d.sheet) && d.erasesLittle() && d.suitsRoad(p)
		if p.door && d.solves() {
			fits = fits && !slices.ContainsFunc(d.sheet.Journal, func(c graft.Change) bool { return c.Now.Tile != c.Was.Tile })
		}
		if d.keepIf(fits, margin) {
			return true
		}
	}
	return false
}

// isBuried reports whether no cell near one is open.
func (d *drafter) isBuried(sheet *graft.Sheet, at tilemap.Cell) bool {
	for x, y := range canvas.Around(at).Grow(2).Clip(sheet.Bounds()).Cells() {
		if t := sheet.At(x, y); t < canvas.Blank && d.Open[t] {
			return false
		}
	}
	return true
}

// erasesLittle reports whether the changes in the journal take no object away and, where there are
// props, mostly cover the pattern.
func (d *drafter) erasesLittle() bool {
	covered := 0
	for _, change := range d.sheet.Journal {
		if change.Was.Mark != 0 {
			return false
		}
		if d.rich() && !d.LookAlike(change.Was.Tile, d.pattern.At(0, 0)) {
			covered++
		}
	}
	return 8*covered <= len(d.sheet.Journal)
}

// keepIf keeps the changes in the journal if they are wanted and the world stays sound, as judged
// within some cells of them. Otherwise it takes them back.
func (d *drafter) keepIf(wanted bool, margin int) bool {
	if !wanted || slices.ContainsFunc(d.sheet.Journal, d.forbidden) || !d.staysJoined(margin) {
		d.sheet.Undo(0)
		return false
	}
	d.sheet.Commit()
	return true
}

func (d *drafter) forbidden(c graft.Change) bool {
	return d.holds[c.Index].pinned() || !d.usable.Has[c.Now.Tile]
}
