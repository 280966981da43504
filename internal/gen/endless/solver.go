package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file draws a rectangle cell by cell, under constraints.

// optionalBlocks is the most 3×3 blocks that the solver keeps to unasked.
const optionalBlocks = 2500

func (l *lattice) chooseLevels(ctx context.Context) error {
	samples := l.Canvases()
	grid := l.Model.Grid
	l.levels = nil
	l.open = &constraint.Group{Has: l.passable}
	l.closed = &constraint.Group{}
	for _, is := range l.passable {
		l.closed.Has = append(l.closed.Has, !is)
	}
	if l.Blocks {
		blocks := constraint.Blocks(ctx, samples, grid, len(l.Names), constraint.MaxBlocks)
		if blocks == nil {
			cause := fmt.Sprintf("the examples have more than %d distinct 3x3 blocks", constraint.MaxBlocks)
			return &tilemap.LimitError{Cause: cause, Mend: advice.UseWindow2}
		}
		l.levels = []*constraint.Rules{blocks}
		l.cuts = blocks
		l.seams.Shapes = append(slices.Clip(l.seams.Shapes), graft.NewShape(samples, grid, 3, 3))
		return nil
	}
	if len(l.Names) <= fewTiles && len(l.seams.Shapes) > 0 {
		if blocks := constraint.Blocks(ctx, samples, grid, len(l.Names), optionalBlocks); blocks != nil && blocks.States > 0 {
			l.levels = append(l.levels, blocks)
		}
	}
	l.levels = append(l.levels, constraint.Pairs(samples, grid, l.Allowed))
	l.cuts = constraint.Pairs(samples, grid, l.seams.Cuts)
	return nil
}

// A solver is what a drafter needs to solve rectangles.
type solver struct {
	windows map[*constraint.Rules]*constraint.Window // nil for rules that cannot fill the sheet
	sampler *markov.Sampler
	besides map[side]*constraint.Group // nil for a group of all the tiles

	guide   *canvas.Canvas // what it should follow
	scratch *canvas.Canvas // on which the solver draws
	tiles   []tilemap.Tile
	weights []uint64
}

// A side is one direction from a tile.
type side struct {
	tile      tilemap.Tile
	direction int
}

// window returns the window for some rules, or nil if they cannot fill the sheet.
func (d *drafter) window(ctx context.Context, rules *constraint.Rules) *constraint.Window {
	if d.windows == nil {
		d.windows = map[*constraint.Rules]*constraint.Window{}
		d.besides = map[side]*constraint.Group{}
		d.scratch = canvas.New(d.sheet.Width, d.sheet.Height, canvas.Blank)
		d.sampler = d.Model.Sampler(d.scratch)
	}
	w, known := d.windows[rules]
	if known {
		return w
	}
	base, _ := constraint.NewBase(ctx, rules, constraint.Frame{Width: d.sheet.Width, Height: d.sheet.Height, Allowed: d.usable})
	if ctx.Err() != nil {
		return nil
	}
	if base != nil {
		w = base.NewWindow()
	}
	d.windows[rules] = w
	return w
}

// backtracks is how many choices one drawing of a window may take back.
const backtracks = 30

// solve draws r again under some rules, with any demands that ask makes. The changes go in the
// journal. Unless it succeeds, nothing changes.
func (d *drafter) solve(
	ctx context.Context, rules *constraint.Rules, r canvas.Rect, choose constraint.Chooser, ask func(*constraint.Window),
) bool {
	w := d.window(ctx, rules)
	if w == nil {
		return false
	}
	for t := range d.sampler.Factors {
		d.sampler.Factors[t] = markov.Unit
	}
	copy(d.sampler.Factors, d.factors)
	d.prepare(w, r)
	if ask != nil {
		ask(w)
	}
	if w.Solve(ctx, d.scratch, choose, constraint.Effort{Backtracks: backtracks}) != constraint.Solved {
		return false
	}
	for x, y := range r.Cells() {
		i := d.sheet.Index(x, y)
		if d.scratch.Cells[i] != d.sheet.Cells[i] && !d.holds[i].pinned() {
			d.sheet.Put(i, graft.Content{Tile: d.scratch.Cells[i]})
		}
	}
	return true
}

// prepare opens a window on r. Cells with objects keep their tiles. The solver does not see the cells
// of places, nor those that a later pass will draw again: a tile beside one need only make a pair with it.
func (d *drafter) prepare(w *constraint.Window, r canvas.Rect) {
	hidden := func(i, x, y int) bool { return d.holds[i].pinned() || d.holds[i] == later && !r.Has(x, y) }
	copy(d.scratch.Cells, d.sheet.Cells)
	for x, y := range r.Grow(2).Cells() {
		if i := d.sheet.Index(x, y); hidden(i, x, y) {
			d.scratch.Cells[i] = canvas.Blank
		}
	}
	w.Open(d.scratch, r)
	order := canvas.OrderOf(d.Model.Grid)
	edges := canvas.Edges(d.Model.Grid)
	for x, y := range r.Grow(1).Cells() {
		i := d.sheet.Index(x, y)
		if d.sheet.Marks[i] != 0 && r.Has(x, y) && !d.holds[i].pinned() {
			w.Fix(x, y, d.sheet.Cells[i])
		}
		if d.scratch.Cells[i] != canvas.Blank {
			continue
		}
		for direction, step := range edges[order.Parity(x, y)] {
			beside := canvas.Plus(step, tilemap.Cell{X: x, Y: y})
			if !r.Has(beside.X, beside.Y) || d.holds[d.sheet.Index(beside.X, beside.Y)].pinned() {
				continue
			}
			if group := d.beside(side{d.sheet.Cells[i], direction}); group != nil {
				w.Limit(beside.X, beside.Y, group)
			}
		}
	}
}

// beside returns the tiles that may lie on a side, or nil if all that are usable may.
func (d *drafter) beside(s side) *constraint.Group {
	group, known := d.besides[s]
	if known {
		return group
	}
	has := make([]bool, len(d.Names))
	for t := range has {
		has[t] = d.Allowed.Has(s.tile, tilemap.Tile(t), s.direction)
		if !has[t] && d.usable.Has[t] {
			group = &constraint.Group{Has: has}
		}
	}
	d.besides[s] = group
	return group
}

// byChain chooses as the chain would or, where that offers nothing, by how common the tiles are.
func (d *drafter) byChain(x, y int, options []uint64) tilemap.Tile {
	if tile, ok := d.sampler.Draw(x, y, options, d.rand); ok {
		return tile
	}
	return constraint.Pick(d.rand, options, func(t tilemap.Tile) uint64 { return 1 + uint64(d.Counts[t]) })
}

// byOld keeps a cell's tile if it can. Otherwise it goes by the chain or, among many tiles, takes the plainest.
func (d *drafter) byOld(x, y int, options []uint64) tilemap.Tile {
	if old := d.sheet.At(x, y); constraint.Offers(options, old) {
		return old
	}
	if d.solves() {
		return d.byChain(x, y, options)
	}
	return d.Backgrounds[slices.IndexFunc(d.Backgrounds, func(t tilemap.Tile) bool { return constraint.Offers(options, t) })]
}
