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

// A road is first planned as straight strokes, as wide as the examples' roads are, each of which
// branches from one before. Then the solver finds the tiles for it. A very wide road is an island.

// layRoad plans a network over the bare ground, and draws it. Unless it succeeds, nothing changes.
func (s *search) layRoad(ctx context.Context, network int) bool {
	ground, _ := s.Ground()
	for try, paved := 0, 0; try < 20 && paved < 3; try++ {
		p := s.newRoadPlan(&s.Networks[network], ground)
		if !p.draw(ctx, 75-try) {
			continue
		}
		paved++
		if p.pave(ctx) {
			return true
		}
	}
	return false
}

// A roadPlan is a map of [anatomy.Road] and its other tile.
type roadPlan struct {
	*search
	*canvas.Canvas
	road    *anatomy.Network
	ground  tilemap.Tile
	bare    []bool         // for each cell of the canvas, whether a road may be laid on it
	cells   []tilemap.Cell // of the plan's road
	middles []tilemap.Cell // along its strokes
}

func (s *search) newRoadPlan(road *anatomy.Network, ground tilemap.Tile) *roadPlan {
	p := &roadPlan{search: s, Canvas: canvas.New(s.Width, s.Height, anatomy.NoRoad), road: road, ground: ground}
	p.bare = make([]bool, len(p.Cells))
	for x, y := range s.area.Cells() {
		i := p.Index(x, y)
		p.bare[i] = s.sheet.Marks[i] == 0 && s.LookAlike(s.sheet.Cells[i], ground) && s.area.Grow(-1).Has(x, y)
		if road.Member[s.sheet.Cells[i]] {
			p.Cells[i] = anatomy.Road
		}
	}
	return p
}

// draw adds strokes until the plan has as much road as the examples. Then it joins to them what was
// left of the old road, such as a stub at an exit. It reports whether it found room for some
// hundredths of that much, in no more pieces than the examples have.
func (p *roadPlan) draw(ctx context.Context, least int) bool {
	want := 0
	for tile, member := range p.road.Member {
		if member {
			want += int(p.style.want[tile]/sixteenths) - p.counts[tile]
		}
	}
	for try := 0; try < 400+want && len(p.cells) < want*4/5 && ctx.Err() == nil; try++ {
		from := p.cellIn(p.area)
		if n := len(p.middles); n > 0 {
			from = p.middles[n-1-p.rand.Intn(1+p.rand.Intn(n))*p.rand.Intn(2)] // often from the end of the latest
		}
		p.stroke(from, p.road.Widths[p.rand.Intn(len(p.road.Widths))])
	}
	p.regions.Find(p.sheet.Canvas, p.Model.Grid, p.area, p.road.Member)
	pieces := 1
	for piece := 0; piece < len(p.regions.List) && len(p.cells) > 0; piece++ {
		if !p.join(p.cellsOf(piece)) {
			pieces++
		}
	}
	return 100*len(p.cells) >= least*want && pieces <= p.mostPieces(*p.road)
}

func square(middle tilemap.Cell, side int) canvas.Rect {
	return canvas.Rect{X1: side, Y1: side}.Shift(minus(middle, tilemap.Cell{X: side / 2, Y: side / 2}))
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

// wideRoad is the width from which strokes are round, and may run side by side.
const wideRoad = 7

// stroke draws a straight stretch from a cell, if there is room for one. A narrow road keeps far
// enough from the others for a house to stand between them.
func (p *roadPlan) stroke(from tilemap.Cell, width int) {
	step := canvas.Edges(tilemap.Square4)[0][p.rand.Intn(4)]
	if step.Y != 0 && width < wideRoad && p.rand.Intn(2) == 0 {
		step = tilemap.Cell{X: step.Y} // houses face down, so they need roads that run across
	}
	room, shortest := width+1, 2*width
	if width >= wideRoad {
		room = 0
		shortest = 0
	}
	var middles []tilemap.Cell
	for at, length := from, shortest+1+p.rand.Intn(max(p.search.Width, p.search.Height)/2+1); len(middles) < length; at = plus(at, step) {
		ahead := square(plus(at, tilemap.Cell{X: step.X * room, Y: step.Y * room}), width+2*room)
		if !p.clearFor(square(at, width)) || len(middles) >= width && room > 0 && p.roadIn(ahead) > 0 {
			break
		}
		middles = append(middles, at)
	}
	if len(middles) <= shortest {
		return
	}
	if width >= wideRoad {
		middles = middles[:1+p.rand.Intn(min(len(middles), width))]
	}
	for _, at := range middles {
		p.paint(at, width)
	}
}

func (p *roadPlan) paint(middle tilemap.Cell, width int) {
	p.middles = append(p.middles, middle)
	for x, y := range square(middle, width).Cells() {
		corner := width >= wideRoad && gap(x, middle.X)+gap(y, middle.Y) > width*2/3
		if !corner && p.At(x, y) != anatomy.Road {
			p.Set(x, y, anatomy.Road)
			p.cells = append(p.cells, tilemap.Cell{X: x, Y: y})
		}
	}
}

// join draws the shortest of some ways with one bend from a piece of the old road to the new, if it finds any.
func (p *roadPlan) join(piece []tilemap.Cell) bool {
	width := slices.Min(p.road.Widths)
	var best []tilemap.Cell
	for try := range 400 {
		at, to := piece[p.rand.Intn(len(piece))], p.middles[p.rand.Intn(len(p.middles))]
		way := []tilemap.Cell{}
		if p.roadIn(square(at, width)) < width*width && try < 300 {
			continue // it should go on from the middle of the old road
		}
		for ; at != to && p.clearFor(square(at, width)) && (best == nil || len(way) < len(best)); at = stepTowards(at, to, try%2 == 0) {
			way = append(way, at)
		}
		if at == to {
			best = way
		}
	}
	for _, at := range best {
		p.paint(at, width)
	}
	return best != nil
}

// stepTowards returns the next cell on a way with one bend.
func stepTowards(from, to tilemap.Cell, acrossFirst bool) tilemap.Cell {
	if from.X != to.X && (acrossFirst || from.Y == to.Y) {
		from.X += min(max(to.X-from.X, -1), 1)
	} else {
		from.Y += min(max(to.Y-from.Y, -1), 1)
	}
	return from
}

// mostSlack is how far a road's edge may lie from where it was planned.
const mostSlack = 3

// pave draws the road. Where the art lacks some turn that the plan takes, the road's edge gets more
// and more slack.
func (p *roadPlan) pave(ctx context.Context) bool {
	start := len(p.sheet.Journal)
	for _, at := range p.cells {
		p.sheet.Put(p.Index(at.X, at.Y), graft.Content{Tile: canvas.Blank})
	}
	paving, either := &constraint.Group{Has: p.road.Paving}, &constraint.Group{Has: slices.Clone(p.road.Paving)}
	either.Has[p.ground] = true
	for core := range p.area.Sectors(coreSide, coreSide) {
		for slack := 0; p.roadIn(core) > 0; slack++ {
			block := p.blockOf(core).Grow(1 + 2*slack).Clip(p.area)
			ask := func(w *constraint.Window) { p.demand(w, block, slack, paving, either) }
			if p.solve(ctx, len(p.levels)-1, block, p.choose, constraint.Effort{Backtracks: 5 * backtracks}, ask) == constraint.Solved {
				break
			}
			if slack == mostSlack {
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
		tile, planned := p.sheet.At(x, y), p.At(x, y) == anatomy.Road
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

// choose picks a tile that the examples have as far in from a road's edge.
func (p *roadPlan) choose(x, y int, options []uint64) tilemap.Tile {
	if p.At(x, y) != anatomy.Road && constraint.Offers(options, p.ground) {
		return p.ground
	}
	counts := p.road.AtDepth[anatomy.Distance(p.Canvas, x, y, anatomy.OffRoad)-1]
	return p.pick(options, func(tile tilemap.Tile) uint64 { return 1 + 16*uint64(counts[tile])*uint64(counts[tile]) })
}
