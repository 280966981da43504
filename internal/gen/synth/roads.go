package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/streets"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A road is first planned as a set of cells, and then the solver finds the tiles for it.

// layRoad plans a network over the bare ground a few times, and draws the plan that leaves room for the most
// houses, or failing that the next. Unless it succeeds, nothing changes.
func (s *search) layRoad(ctx context.Context, network int) bool {
	const mostTries, mostPaved = 40, 8
	ground, _ := s.Ground()
	var plans []*roadPlan
	for try, paved := 0, 0; try < mostTries && paved < mostPaved && ctx.Err() == nil; try++ {
		if p := s.newRoadPlan(&s.Networks[network], ground); p.draw(ctx, try) {
			p.plots = p.Plots()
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

// A roadPlan is a plan of one road of a draft.
type roadPlan struct {
	*search
	*streets.Plan
	road   *anatomy.Network
	ground tilemap.Tile
	plots  int
}

func (s *search) newRoadPlan(road *anatomy.Network, ground tilemap.Tile) *roadPlan {
	p := &roadPlan{search: s, Plan: streets.New(s.newCanvas(anatomy.NoRoad), s.area, s.rand), road: road, ground: ground}
	for x, y := range s.area.Cells() {
		i := p.Index(x, y)
		p.Bare[i] = s.sheet.Marks[i] == 0 && s.pinAt(x, y) == canvas.Blank && s.LookAlike(s.sheet.Cells[i], ground) && s.area.Grow(-1).Has(x, y)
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
			want += int(p.have.want[tile]/sixteenths) - p.have.counts[tile]
		}
	}
	if width := p.road.Widths[0]; width < wideRoad {
		var stubs []tilemap.Cell
		var apart int
		stubs, pieces = p.stubs()
		apart, unserved = p.DrawStreets(width, want*(8+p.rand.Intn(5))/10, p.doorsteps(width), stubs)
		pieces += apart
	} else {
		p.DrawIsland(ctx, p.road.Widths, mostSlack, want*4/5)
	}
	return 100*len(p.Road) >= (65-try)*want && pieces <= p.mostPieces(*p.road) && (unserved == 0 || try >= 20)
}

// mostSlack is how far a road's edge may lie from where it was planned.
const mostSlack = 3

// pave draws the road. Where the art lacks some turn that the plan takes, the road's edge gets more
// and more slack.
func (p *roadPlan) pave(ctx context.Context) bool {
	start := len(p.sheet.Journal)
	for _, at := range p.Road {
		p.sheet.Put(p.Index(at.X, at.Y), graft.Content{Tile: canvas.Blank})
	}
	paving := &constraint.Group{Has: p.road.Paving}
	either := &constraint.Group{Has: slices.Clone(p.road.Paving)}
	bare := &constraint.Group{Has: make([]bool, len(p.Names))} // not every variant of the ground is seen beside every edge
	for tile := range tilemap.Tile(len(p.Names)) {
		bare.Has[tile] = p.LookAlike(tile, p.ground)
		either.Has[tile] = either.Has[tile] || bare.Has[tile]
	}
	for core := range p.area.Sectors(coreSide, coreSide) {
		for slack := 0; p.RoadIn(core) > 0; slack++ {
			block := p.blockOf(core).Grow(1 + 2*slack).Clip(p.area)
			ask := func(w *constraint.Window) { p.demand(w, block, slack, paving, either, bare) }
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
func (p *roadPlan) demand(w *constraint.Window, block canvas.Rect, slack int, paving, either, bare *constraint.Group) {
	for x, y := range block.Cells() {
		tile := p.sheet.At(x, y)
		planned := p.At(x, y) == anatomy.Road
		free := p.Bare[p.Index(x, y)] || p.road.Paving[tile] && p.sheet.Marks[p.Index(x, y)] == 0 && p.area.Grow(-1).Has(x, y)
		switch {
		case free && planned && anatomy.Distance(p.Canvas, x, y, anatomy.OffRoad) > slack && slack < mostSlack:
			w.Limit(x, y, paving)
		case free && (planned || anatomy.Distance(p.Canvas, x, y, anatomy.OnRoad) <= slack):
			w.Limit(x, y, either)
		case p.Bare[p.Index(x, y)] && anatomy.Distance(p.Canvas, x, y, anatomy.OnRoad) <= slack+2:
			w.Limit(x, y, bare)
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
	return constraint.Pick(p.rand, options, func(tile tilemap.Tile) uint64 {
		weight := 1 + uint64(counts[tile])*uint64(counts[tile])
		if p.road.Shaped[anatomy.ShapeAt(p.Canvas, x, y, tile)] {
			weight <<= 20
		}
		return weight
	})
}

// stubs returns the middles of the pieces of the old road that are to be joined, in a random order,
// and how many pieces there will be. Some may stay apart, if the examples have some apart.
func (p *roadPlan) stubs() (stubs []tilemap.Cell, pieces int) {
	p.regions.Find(p.sheet.Canvas, p.Model.Grid, p.area, p.road.Member)
	for _, r := range p.regions.List {
		stubs = append(stubs, tilemap.Cell{X: (r.Box.X0 + r.Box.X1) / 2, Y: (r.Box.Y0 + r.Box.Y1) / 2})
	}
	rng.Shuffle(p.rand, stubs)
	apart := min(len(stubs), p.rand.Intn(p.mostPieces(*p.road)))
	return stubs[apart:], 1 + apart
}

// doorsteps returns where the middle of a street should be for each door with no road in front, and for
// each exit and start, if the examples have a road near one.
func (p *roadPlan) doorsteps(width int) (steps []tilemap.Cell) {
	hasRoom := func(at tilemap.Cell) bool { return p.ClearFor(streets.Square(at, width+2)) }
	for x, y := range p.area.Cells() {
		if p.untethered(canvas.Around(tilemap.Cell{X: x, Y: y})) == 0 {
			continue
		}
		row := y + 2 + width/2
		places := []tilemap.Cell{{X: x, Y: row}, {X: x + 1, Y: row}, {X: x - 1, Y: row}}
		if i := slices.IndexFunc(places, hasRoom); i >= 0 {
			steps = append(steps, places[i])
		}
	}
	for _, d := range p.placesOf(p.waysIn()) {
		near := d.cells.Grow(anatomy.MaxReach + width).Clip(p.area)
		if p.RoadIn(near) > 0 || !p.servesExits() {
			continue
		}
		var places []tilemap.Cell
		for x, y := range near.Cells() {
			if at := (tilemap.Cell{X: x, Y: y}); hasRoom(at) {
				places = append(places, at)
			}
		}
		if len(places) > 0 {
			steps = append(steps, slices.MinFunc(places, streets.NearerTo(d.at)))
		}
	}
	rng.Shuffle(p.rand, steps)
	return steps
}

// waysIn returns the items by which the player comes into a map.
func (t *task) waysIn() []int { return slices.Concat(t.exitItems, t.tagged(tilemap.Start)) }

// servesExits reports whether some exit or start of the examples has the road near it.
func (p *roadPlan) servesExits() bool {
	for _, item := range p.waysIn() {
		for _, site := range p.style.sites[item] {
			if anatomy.Distance(p.Samples[site.Sample].Canvas, int(site.X), int(site.Y), p.road.Member) <= anatomy.MaxReach {
				return true
			}
		}
	}
	return false
}
