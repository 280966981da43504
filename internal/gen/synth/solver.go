package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file draws a rectangle cell by cell, under constraints. That is slower than copying a patch
// and makes worse shapes, but it can make any seamless change.

// A level is one set of constraints. All but the last demand more than the request does.
type level struct {
	rules   *constraint.Rules
	borders bool
	base    lazy[*constraint.Base] // nil if the level cannot meet the request
}

// optionalBlocks is the most 3×3 blocks that the solver keeps to unasked.
const optionalBlocks = 2500

func (t *task) chooseLevels(ctx context.Context) error {
	grid := t.Model.Grid
	samples := t.Canvases()
	t.seams = t.Seams
	t.pairs = constraint.Pairs(samples, grid, t.Allowed)
	t.strict = t.pairs
	switch {
	case t.Width < 3 || t.Height < 3:
	case t.Blocks:
		t.strict = constraint.Blocks(ctx, samples, grid, len(t.Names), constraint.MaxBlocks)
		if t.strict == nil {
			return tooManyBlocks(ctx)
		}
		if len(t.seams.Shapes) == 0 || t.Periodic() {
			t.seams.Shapes = append(slices.Clip(t.seams.Shapes), graft.NewShape(samples, grid, 3, 3))
		}
	case len(t.seams.Shapes) > 0 && !t.Restart:
		if blocks := constraint.Blocks(ctx, samples, grid, len(t.Names), optionalBlocks); blocks != nil && blocks.States > 0 {
			t.levels = append(t.levels, &level{rules: blocks, borders: true})
		}
	}
	t.levels = append(t.levels, &level{rules: t.strict, borders: true}, &level{rules: t.strict})
	return ctx.Err()
}

func (t *task) bansTiles() bool { return slices.Contains(t.Factors, 0) }

func (t *task) frame(borders bool) constraint.Frame {
	f := constraint.Frame{Width: t.Width, Height: t.Height, Wrap: t.Wrap, Pins: t.pins, Borders: borders}
	if t.bansTiles() {
		f.Allowed = &constraint.Group{Has: make([]bool, len(t.Factors))}
		for tile, factor := range t.Factors {
			f.Allowed.Has[tile] = factor > 0
		}
	}
	return f
}

// A solver is what a search needs to solve rectangles.
type solver struct {
	windows []*constraint.Window // for each level, once it is needed
	sampler *markov.Sampler      // nil unless the plane's tiles are the chain's

	guide      *graft.Sheet // the sample to follow, or nil
	guideShift tilemap.Cell

	withouts, onlys map[tilemap.Tile]*constraint.Group

	rect  canvas.Rect    // that is being solved
	old   []tilemap.Tile // what it held
	tiles []tilemap.Tile
}

func (t *task) newSolver(c *canvas.Canvas) solver {
	s := solver{windows: make([]*constraint.Window, len(t.levels))}
	s.withouts = map[tilemap.Tile]*constraint.Group{}
	s.onlys = map[tilemap.Tile]*constraint.Group{}
	if t.Whole() {
		s.sampler = t.Model.Sampler(c)
		for tile := range t.Names {
			s.sampler.Factors[tile] = t.freeFactor(tilemap.Tile(tile))
		}
	}
	return s
}

// freeFactor returns a tile's factor where nothing asks for it. Starts and goals are placed apart.
func (t *task) freeFactor(tile tilemap.Tile) uint64 {
	if t.marker[tile] {
		return 0
	}
	return t.Factors[tile]
}

// windowAt returns the window of a level, or nil if the level cannot meet the request.
func (s *search) windowAt(ctx context.Context, i int) *constraint.Window {
	if s.windows[i] != nil {
		return s.windows[i]
	}
	l := s.levels[i]
	base := l.base.get(ctx, func() *constraint.Base {
		base, _ := constraint.NewBase(ctx, l.rules, s.frame(l.borders))
		return base
	})
	if base != nil && ctx.Err() == nil {
		s.windows[i] = base.NewWindow()
	}
	return s.windows[i]
}

// backtracks is how many choices one drawing of a window may usually take back.
const backtracks = 30

// solve draws r again at a level, with any demands that ask makes. The changes go in the journal,
// and objects whose cells change are removed. Unless it succeeds, nothing changes.
func (s *search) solve(
	ctx context.Context, level int, r canvas.Rect, choose constraint.Chooser, e constraint.Effort, ask func(*constraint.Window),
) constraint.Outcome {
	w := s.windowAt(ctx, level)
	if w == nil || !s.fillFarEnds(ctx, level, r, choose, e) {
		return constraint.GaveUp
	}
	w.Open(s.sheet.Canvas, r)
	s.holdFarEnds(w, r)
	if ask != nil {
		ask(w)
	}
	s.work += int64(r.Grow(1).Area() * s.levels[level].rules.Span)
	s.rect = r
	s.old = s.sheet.Read(s.old[:0], r)
	outcome := w.Solve(ctx, s.sheet.Canvas, choose, e)
	s.tiles = s.sheet.Read(s.tiles[:0], r)
	s.sheet.Write(r, s.old)
	if outcome != constraint.Solved {
		return outcome
	}
	drawn := s.tiles
	for x, y := range r.Cells() {
		if drawn[0] != s.sheet.At(x, y) {
			own := s.sheet.Fold(tilemap.Cell{X: x, Y: y})
			s.removeObjects(s.sheet, own.X, own.Y)
			s.sheet.Put(s.sheet.Index(x, y), graft.Content{Tile: drawn[0]})
		}
		drawn = drawn[1:]
	}
	return outcome
}
