package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Place is a map that a world has at some cell. It may hold any tiles, since it is laid over the
// world only when that is read. Until then, tiles of the examples stand in for its own.
type Place struct {
	At  Point
	Map *tilemap.Map

	// Tiles has, for each cell, the examples' tile that it is: canvas.Blank if the cell is left to the
	// world, and canvas.Outside if no example has its tile.
	Tiles *canvas.Canvas

	own  *canvas.Canvas // its cells as tiles of the world's names
	open []bool         // for each of the Cells of those, whether the world must be joined to it
}

func (p *Place) fault(mend, cause string, args ...any) error {
	return &tilemap.InputError{File: p.Map.Origin().File, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// adoptPlaces gives the world its own copies of the places, and the names and tags of their tiles.
func (w *World) adoptPlaces() error {
	w.names = slices.Clone(w.stock.Names)
	w.legend = w.stock.Model.Legend
	w.Places = slices.Clone(w.Places)
	for i, given := range w.Places {
		p := *given
		w.Places[i] = &p
		for _, other := range w.Places[:i] {
			if other.Tiles.Bounds().Shift(other.At.from(p.At)).Clip(p.Tiles.Bounds()).Area() > 0 {
				return p.fault("move one of them", "the place at %d,%d overlaps the one at %d,%d", p.At.X, p.At.Y, other.At.X, other.At.Y)
			}
		}
		p.own = canvas.From(p.Map.Width(), p.Map.Height(), p.Map.Tiles()).Mapped(w.addNames(p.Map))
		for j, t := range p.Tiles.Cells {
			if t == canvas.Blank {
				p.own.Cells[j] = canvas.Blank
			}
		}
	}
	return nil
}

// addNames adds the names that a map has and the world lacks, and returns the world's tile for each of its own.
func (w *World) addNames(m *tilemap.Map) (into []tilemap.Tile) {
	tags := map[string][]string{}
	for _, name := range m.Names() {
		tile := slices.Index(w.names, name)
		if tile < 0 {
			tile = len(w.names)
			w.names = append(w.names, name)
			if own, known := m.Legend().Tags(name); known && m.Legend() != w.legend {
				tags[name] = own
			}
		}
		into = append(into, tilemap.Tile(tile))
	}
	if len(tags) > 0 {
		w.legend = w.legend.With(tags)
	}
	return into
}

// blend is how far round a place the pattern may be changed to fit it.
const blend = 16

// settlePlaces fits each place into the pattern, before any pass.
func (l *lattice) settlePlaces(ctx context.Context) error {
	for _, p := range l.Places {
		step := l.Period
		if l.Periodic() && !l.hasRooms {
			step = tilemap.Cell{X: 1, Y: 1}
		}
		if floorMod(p.At.X, step.X) != 0 || floorMod(p.At.Y, step.Y) != 0 {
			const cause = "a place at %d,%d is out of step with the rooms or the stagger of the examples"
			return p.fault(fmt.Sprintf("give an x that is a multiple of %d, and a y of %d", step.X, step.Y), cause, p.At.X, p.At.Y)
		}
		if err := l.findOpenCells(p); err != nil {
			return err
		}
		const margin = blend + gutter
		d := l.newDrafter(p.Tiles.Width+2*margin+1, p.Tiles.Height+2*margin+1)
		corner := Point{p.At.X&^1 - margin, p.At.Y&^1 - margin}
		if err := l.readBefore(ctx, 0, corner, d.sheet); err != nil {
			return err
		}
		d.begin(corner, p.At.stream(l.Seed, "place"))
		if err := d.settle(ctx, p); err != nil {
			return err
		}
		l.settled = append(l.settled, d.result())
	}
	return nil
}

// findOpenCells finds the open cells of a place that lead out of it. Any others are the designer's own affair,
// unless they are all that it has, or hold its start.
func (l *lattice) findOpenCells(p *Place) error {
	d := l.newDrafter(p.Tiles.Width+4, p.Tiles.Height+4)
	shift := tilemap.Cell{X: 2, Y: 2}
	index := func(at tilemap.Cell) int { return d.sheet.Index(at.X+shift.X, at.Y+shift.Y) }
	for i := range d.holds {
		d.holds[i] = pinnedOpen
	}
	for x, y := range p.own.Bounds().Cells() {
		if t := p.own.At(x, y); t != canvas.Blank && !isPassable(l.legend, l.names[t]) {
			d.holds[index(tilemap.Cell{X: x, Y: y})] = pinnedClosed
		}
	}
	for _, o := range p.Map.Objects() {
		for _, at := range o.Cells {
			if blocks(o.Tags) && p.own.At(at.X, at.Y) != canvas.Blank {
				d.holds[index(at)] = pinnedClosed
			}
		}
	}
	d.label(&d.after, d.sheet.Bounds())
	p.open = make([]bool, len(p.own.Cells))
	sealed := 0
	for x, y := range p.own.Bounds().Cells() {
		piece := d.after.of[index(tilemap.Cell{X: x, Y: y})]
		if p.own.At(x, y) == canvas.Blank {
			continue
		}
		p.open[p.own.Index(x, y)] = piece == 1 // the first is the one round the place
		if piece > 1 {
			sealed++
		}
	}
	isSealed := func(at tilemap.Cell) bool { return d.after.of[index(at)] > 1 }
	if l.Joined && (sealed > 0 && !slices.Contains(p.open, true) || slices.ContainsFunc(p.Map.Find(tilemap.Start), isSealed)) {
		const mend = "leave an open cell on its edge, or " + advice.NoWalk
		return p.fault(mend, "the place has no way out, so it cannot be joined to the world")
	}
	return nil
}

// pin marks the cells of a place that are on the sheet.
func (d *drafter) pin(p *Place) {
	at := p.At.from(d.corner)
	for x, y := range p.own.Bounds().Shift(at).Clip(d.sheet.Bounds()).Cells() {
		switch i := p.own.Index(x-at.X, y-at.Y); {
		case p.own.Cells[i] == canvas.Blank:
		case p.open[i]:
			d.holds[d.sheet.Index(x, y)] = pinnedOpen
		default:
			d.holds[d.sheet.Index(x, y)] = pinnedClosed
		}
	}
}

// settle puts a place on the sheet, mends the seams round it, and joins it up.
func (d *drafter) settle(ctx context.Context, p *Place) error {
	d.label(&d.before, d.sheet.Bounds())
	d.pin(p)
	at := p.At.from(d.corner)
	for x, y := range p.Tiles.Bounds().Cells() {
		if t := p.Tiles.At(x, y); t < canvas.Blank {
			d.sheet.Put(d.sheet.Index(x+at.X, y+at.Y), graft.Content{Tile: t})
		}
	}
	rules := d.levels[len(d.levels)-1]
	for x, y := range p.Tiles.Bounds().Cells() {
		if p.Tiles.At(x, y) == canvas.Blank {
			continue
		}
		cell := tilemap.Cell{X: x, Y: y}
		borders, fits := d.fitsRound(canvas.Plus(cell, at))
		if borders && p.Tiles.At(x, y) == canvas.Outside {
			const cause = "cell %v, at the edge of the place, has %q; no example has that tile, so nothing is known to fit beside it"
			return p.fault("use the examples' tiles along the edge", cause, cell, p.Map.At(cell))
		}
		if !fits && !d.blendRound(ctx, rules, canvas.Plus(cell, at)) {
			const cause = "no way was found to go on from %q in cell %v, at the edge of the place, without a seam"
			return p.fault("end the place in plain ground, or add an example that shows what may lie there", cause, p.Map.At(cell), cell)
		}
	}
	if d.Joined && !d.join(ctx, rules, 60) {
		const mend = "leave more open ground along its edge"
		return p.fault(mend, "no way was found to join the open cells on the edge of the place to the world")
	}
	return nil
}

// fitsRound reports whether a pinned cell has a neighbour that is not, and whether all those may lie beside it.
func (d *drafter) fitsRound(at tilemap.Cell) (borders, fits bool) {
	i := d.sheet.Index(at.X, at.Y)
	fits = true
	for direction, step := range canvas.Edges(d.Model.Grid)[d.parities[i]] {
		beside := d.sheet.Index(at.X+step.X, at.Y+step.Y)
		if !d.holds[beside].pinned() {
			borders = true
			fits = fits && d.Allowed.Has(d.sheet.Cells[i], d.sheet.Cells[beside], direction)
		}
	}
	return borders, fits
}

// blendRound draws more and more round a pinned cell again, until it fits.
func (d *drafter) blendRound(ctx context.Context, rules *constraint.Rules, at tilemap.Cell) bool {
	for reach := 1; reach <= blend && ctx.Err() == nil; reach++ {
		if d.solve(ctx, rules, canvas.Around(at).Grow(reach).Clip(d.area), d.byOld, nil) {
			return true
		}
	}
	return false
}
