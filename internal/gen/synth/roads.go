package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// A road is first planned as a set of cells, and then the solver finds the tiles for it. A narrow
// one is planned as streets, and a very wide one as an island.

// layRoad plans a network over the bare ground a few times, and draws the plan that leaves room for the most
// houses, or failing that the next. Unless it succeeds, nothing changes.
func (s *search) layRoad(ctx context.Context, network int) bool {
	const mostTries, mostPaved = 40, 8
	ground, _ := s.Ground()
	var plans []*roadPlan
	for try, paved := 0, 0; try < mostTries && paved < mostPaved && ctx.Err() == nil; try++ {
		if p := s.newRoadPlan(&s.Networks[network], ground); p.draw(ctx, try) {
			p.plots = p.countPlots()
			plans = append(plans, p)
		}
		if len(plans) == 0 || len(plans) < s.choices() && try < mostTries/2 {
			continue
		}
		best := slices.MaxFunc(plans, func(a, b *roadPlan) int { return a.plots - b.plots })
		if best.pave(ctx) {
			return true
		}
		paved++
		plans = slices.DeleteFunc(plans, func(p *roadPlan) bool { return p == best })
	}
	return false
}

// A roadPlan is a map of [anatomy.Road] and its other tile.
type roadPlan struct {
	*search
	*canvas.Canvas
	road   *anatomy.Network
	ground tilemap.Tile
	bare   []bool         // for each cell of the canvas, whether a road may be laid on it
	cells  []tilemap.Cell // of the plan's road
	plots  int
}

func (s *search) newRoadPlan(road *anatomy.Network, ground tilemap.Tile) *roadPlan {
	p := &roadPlan{search: s, Canvas: s.newCanvas(anatomy.NoRoad), road: road, ground: ground}
	p.bare = make([]bool, len(p.Cells))
	for x, y := range s.area.Cells() {
		i := p.Index(x, y)
		p.bare[i] = s.sheet.Marks[i] == 0 && !s.isKept(i) && s.LookAlike(s.sheet.Cells[i], ground) && s.area.Grow(-1).Has(x, y)
		if road.Member[s.sheet.Cells[i]] {
			p.Cells[i] = anatomy.Road
		}
	}
	return p
}

// wideRoad is the width from which a road is an island.
const wideRoad = 7

// draw plans as much road as the examples have. It reports whether it found room for most of that, in no more
// pieces than they have, and reached the doors. It asks less of each further try.
func (p *roadPlan) draw(ctx context.Context, try int) bool {
	want, pieces, unserved := 0, 1, 0
	for tile, member := range p.road.Member {
		if member {
			want += int(p.style.want[tile]/sixteenths) - p.counts[tile]
		}
	}
	if width := p.road.Widths[0]; width < wideRoad {
		pieces, unserved = p.drawStreets(width, want*(8+p.rand.Intn(5))/10)
	} else {
		p.drawIsland(ctx, want*4/5)
	}
	return 100*len(p.cells) >= (65-try)*want && pieces <= p.mostPieces(*p.road) && (unserved == 0 || try >= 20)
}

// drawIsland draws overlapping rounds until the plan has some number of cells.
func (p *roadPlan) drawIsland(ctx context.Context, want int) {
	for try := 0; try < 400+want && len(p.cells) < want && ctx.Err() == nil; try++ {
		middle := p.cellIn(p.area)
		if len(p.cells) > 0 {
			middle = p.cells[len(p.cells)-1-p.rand.Intn(1+p.rand.Intn(len(p.cells)))] // mostly in the latest
		}
		width := p.road.Widths[p.rand.Intn(len(p.road.Widths))]
		if round := square(middle, width); p.clearFor(round.Grow(mostSlack)) {
			p.paint(round, width/3)
		}
	}
}

func square(middle tilemap.Cell, side int) canvas.Rect {
	return canvas.Rect{X1: side, Y1: side}.Shift(canvas.Minus(middle, tilemap.Cell{X: side / 2, Y: side / 2}))
}

// clearFor reports whether all of r is bare ground or road.
func (p *roadPlan) clearFor(r canvas.Rect) bool {
	if !p.area.Holds(r) {
		return false
	}
	for x, y := range r.Cells() {
		if i := p.Index(x, y); !p.bare[i] && p.Cells[i] != anatomy.Road {
			return false
		}
	}
	return true
}

func (p *roadPlan) roadIn(r canvas.Rect) (n int) {
	for x, y := range r.Clip(p.area).Cells() {
		n += int(p.At(x, y))
	}
	return n
}

// paint adds a rectangle to the plan, without some cells along each side of its corners.
func (p *roadPlan) paint(r canvas.Rect, corner int) {
	for x, y := range r.Cells() {
		if min(x-r.X0, r.X1-1-x)+min(y-r.Y0, r.Y1-1-y) >= corner && p.At(x, y) != anatomy.Road {
			p.Set(x, y, anatomy.Road)
			p.cells = append(p.cells, tilemap.Cell{X: x, Y: y})
		}
	}
}

// mostSlack is how far a road's edge may lie from where it was planned.
const mostSlack = 3

// pave draws the road. Where the art lacks some turn that the plan takes, the road's edge gets more
// and more slack.
func (p *roadPlan) pave(ctx context.Context) bool {
	start := len(p.sheet.Journal)
	for _, at := range p.cells { // not every variant of the ground is seen beside every edge
		for x, y := range canvas.Around(at).Grow(1).Cells() {
			if i := p.Index(x, y); p.bare[i] {
				p.sheet.Put(i, graft.Content{Tile: p.ground})
			}
		}
	}
	for _, at := range p.cells {
		p.sheet.Put(p.Index(at.X, at.Y), graft.Content{Tile: canvas.Blank})
	}
	paving := &constraint.Group{Has: p.road.Paving}
	either := &constraint.Group{Has: slices.Clone(p.road.Paving)}
	either.Has[p.ground] = true
	for core := range p.area.Sectors(coreSide, coreSide) {
		for slack := 0; p.roadIn(core) > 0; slack++ {
			block := p.blockOf(core).Grow(1 + 2*slack).Clip(p.area)
			ask := func(w *constraint.Window) { p.demand(w, block, slack, paving, either) }
			if p.solve(ctx, len(p.levels)-1, block, p.choose, constraint.Effort{Backtracks: 5 * backtracks}, ask) == constraint.Solved {
				break
			}
			if slack == mostSlack || p.road.Widths[0] < wideRoad && slack == 1 {
				p.sheet.Undo(start)
				return false
			}
		}
	}
	return true
}

// demand holds a block to the plan.
func (p *roadPlan) demand(w *constraint.Window, block canvas.Rect, slack int, paving, either *constraint.Group) {
	for x, y := range block.Cells() {
		tile := p.sheet.At(x, y)
		planned := p.At(x, y) == anatomy.Road
		free := p.bare[p.Index(x, y)] || p.road.Paving[tile] && p.sheet.Marks[p.Index(x, y)] == 0 && p.area.Grow(-1).Has(x, y)
		switch {
		case free && planned && anatomy.Distance(p.Canvas, x, y, anatomy.OffRoad) > slack && slack < mostSlack:
			w.Limit(x, y, paving)
		case free && (planned || anatomy.Distance(p.Canvas, x, y, anatomy.OnRoad) <= slack):
			w.Limit(x, y, either)
		default:
			w.Fix(x, y, tile)
		}
	}
}

// choose picks a tile that the examples have where their road has the same shape, or else as far in from its edge.
func (p *roadPlan) choose(x, y int, options []uint64) tilemap.Tile {
	if p.At(x, y) != anatomy.Road && constraint.Offers(options, p.ground) {
		return p.ground
	}
	counts := p.road.AtDepth[anatomy.Distance(p.Canvas, x, y, anatomy.OffRoad)-1]
	return p.pick(options, func(tile tilemap.Tile) uint64 {
		weight := 1 + uint64(counts[tile])*uint64(counts[tile])
		if p.road.Shaped[anatomy.ShapeAt(p.Canvas, x, y, tile)] {
			weight <<= 20
		}
		return weight
	})
}
