package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file lays an endless network of streets. Each side of a core may have a port, and each core
// joins its ports to a crossing. All that follows from the seed and the coordinates alone, so a
// block knows where its neighbours' streets will run, and keeps its props off them.

// A road is what it takes to lay streets like the examples'.
type road struct {
	*anatomy.Network
	width   int
	spacing int // the least side of a core, for about as much road as the examples have

	paving, verge *constraint.Group // the tiles on a street, and beside one
}

// wideRoad is the width from which a road is an island, and has no streets.
const wideRoad = 7

// findRoad picks the narrow road that the examples have most of.
func (l *lattice) findRoad(context.Context) error {
	most := 0
	for i := 1; i < len(l.Networks) && !l.hasRooms; i++ {
		n := &l.Networks[i]
		cells, all := 0, 0
		for _, sample := range l.kin {
			cells += n.Layout[sample].Cells
			all += l.inner[sample].Area()
		}
		if cells <= most || n.Widths[0] >= wideRoad {
			continue
		}
		most = cells
		width := n.Widths[0]
		l.road = &road{Network: n, width: width, spacing: min(max(2*width*all/cells, leastCore+2*width), mostCore)}
		l.road.paving = &constraint.Group{Has: n.Paving}
		l.road.verge = &constraint.Group{Has: slices.Clone(n.Paving)}
		for t, paves := range n.Paving {
			l.road.verge.Has[t] = paves || l.passable[t] && l.LookAlike(tilemap.Tile(t), l.pattern.At(0, 0))
		}
	}
	return nil
}

// port returns how far along the left or the top side of a core a street crosses it, if one does.
// Each core has a port on at least one of those two, so every street leads on for ever.
func (l *lattice) port(core Point, top bool) (along int, has bool) {
	random := core.stream(l.Seed, "ports")
	lacks := random.Intn(6) // houses face down, so streets mostly run across
	margin := 2*l.road.width + 2
	left := margin + random.Intn(max(1, l.core.Y-2*margin))
	if top {
		return margin + random.Intn(max(1, l.core.X-2*margin)), lacks >= 3
	}
	return left, lacks != 5
}

// streets returns the straight parts of the streets of a core that is some cores from the drafter's own.
func (d *drafter) streets(across, down int) (parts []canvas.Rect) {
	core := d.at.plus(across, down)
	r := d.neighbour(across, down)
	var ends []tilemap.Cell // those at the left and the right come first
	for i, edge := range []int{r.X0, r.X1} {
		if along, has := d.port(core.plus(i, 0), false); has {
			ends = append(ends, tilemap.Cell{X: edge, Y: r.Y0 + along})
		}
	}
	sideways := len(ends)
	crossing := middleOf(r)
	for i, edge := range []int{r.Y0, r.Y1} {
		if along, has := d.port(core.plus(0, i), true); has {
			ends = append(ends, tilemap.Cell{X: r.X0 + along, Y: edge})
			crossing.X = r.X0 + along
		}
	}
	if sideways > 0 {
		crossing.Y = ends[0].Y
	}
	for i, end := range ends {
		bend := tilemap.Cell{X: end.X, Y: crossing.Y}
		if i < sideways {
			bend = tilemap.Cell{X: crossing.X, Y: end.Y}
		}
		parts = append(parts, d.road.street(end, bend), d.road.street(bend, crossing))
	}
	return parts
}

func (ro *road) street(a, b tilemap.Cell) canvas.Rect { return canvas.Stroke(a, b, ro.width) }

// pave lays the core's streets, a part at a time, and notes where its neighbours' run.
func (d *drafter) pave(ctx context.Context) {
	if d.road == nil {
		return
	}
	d.planned = d.planned[:0]
	for across, down := range (canvas.Rect{X0: -1, Y0: -1, X1: 2, Y1: 2}).Cells() {
		d.planned = append(d.planned, d.streets(across, down)...)
	}
	for _, street := range d.streets(0, 0) {
		for slack := 0; slack <= 2 && ctx.Err() == nil; slack++ {
			if d.keepIf(d.paveStreet(ctx, street, slack), 1) {
				break
			}
		}
	}
}

// paveStreet draws a straight street. Where the art lacks some turn, its edges may lie some cells from the plan.
func (d *drafter) paveStreet(ctx context.Context, street canvas.Rect, slack int) bool {
	r := street.Grow(1 + slack).Clip(d.area)
	plan := canvas.New(d.sheet.Width, d.sheet.Height, anatomy.NoRoad)
	for x, y := range r.Grow(anatomy.MaxReach + 1).Clip(plan.Bounds()).Cells() {
		if street.Has(x, y) || d.road.Member[d.sheet.At(x, y)] {
			plan.Set(x, y, anatomy.Road)
		}
	}
	ground := d.pattern.At(0, 0)
	choose := func(x, y int, options []uint64) tilemap.Tile {
		if plan.At(x, y) != anatomy.Road {
			return d.byOld(x, y, options)
		}
		counts := d.road.AtDepth[anatomy.Distance(plan, x, y, anatomy.OffRoad)-1]
		return constraint.Pick(d.rand, options, func(t tilemap.Tile) uint64 {
			weight := 1 + uint64(counts[t])*uint64(counts[t])
			if d.road.Shaped[anatomy.ShapeAt(plan, x, y, t)] {
				weight <<= 20
			}
			return weight
		})
	}
	return d.solve(ctx, d.levels[len(d.levels)-1], r, choose, func(w *constraint.Window) {
		for x, y := range r.Cells() {
			tile := d.sheet.At(x, y)
			switch {
			case d.holds[d.sheet.Index(x, y)].pinned():
			case !d.road.Paving[tile] && !d.LookAlike(tile, ground):
				w.Fix(x, y, tile)
			case plan.At(x, y) == anatomy.Road:
				w.Limit(x, y, d.road.paving)
			default:
				w.Limit(x, y, d.road.verge)
			}
		}
	})
}

// spotFor returns a random cell of the core for a piece's middle. For a house it is just above a street.
func (d *drafter) spotFor(p *piece) tilemap.Cell {
	at := cellIn(d.rand, d.own)
	if d.road == nil || !p.faces {
		return at
	}
	streets := d.streets(0, 0)
	street := streets[d.rand.Intn(len(streets))]
	return tilemap.Cell{X: cellIn(d.rand, street).X, Y: street.Y0 - (p.box.Height()+1)/2 - d.rand.Intn(anatomy.MaxReach)}
}

// suitsRoad reports whether the changes in the journal keep off the streets, and a house has one in front.
func (d *drafter) suitsRoad(p *piece) bool {
	if d.road == nil {
		return true
	}
	onStreet := func(c graft.Change) bool {
		at := d.sheet.Cell(int(c.Index))
		return slices.ContainsFunc(d.planned, func(street canvas.Rect) bool { return street.Grow(1).Has(at.X, at.Y) })
	}
	return !slices.ContainsFunc(d.sheet.Journal, onStreet) && (!p.faces || d.Setback(d.sheet.Canvas, d.sheet.Changed(0)) > 0)
}
