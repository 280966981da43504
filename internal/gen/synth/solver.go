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
	grid, samples := t.Model.Grid, t.Canvases()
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
	f := constraint.Frame{Width: t.Width, Height: t.Height, Pins: t.pins, Borders: borders}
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

	rect    canvas.Rect    // that is being solved
	old     []tilemap.Tile // what it held
	tiles   []tilemap.Tile
	weights []uint64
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

// window returns the window of a level, or nil if the level cannot meet the request.
func (s *search) window(ctx context.Context, i int) *constraint.Window {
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
	w := s.window(ctx, level)
	if w == nil {
		return constraint.GaveUp
	}
	w.Open(s.sheet.Canvas, r)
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
			s.removeObjects(s.sheet, x, y)
			s.sheet.Put(s.sheet.Index(x, y), graft.Content{Tile: drawn[0]})
		}
		drawn = drawn[1:]
	}
	return outcome
}

// removeObjects takes the mark off a cell, and off all the cells that it is joined to.
func (t *task) removeObjects(sheet *graft.Sheet, x, y int) {
	i := sheet.Index(x, y)
	mark := sheet.Marks[i]
	if mark == 0 {
		return
	}
	sheet.Put(i, graft.Content{Tile: sheet.Cells[i]})
	for d, step := range canvas.Edges(t.Model.Grid)[canvas.OrderOf(t.Model.Grid).Parity(x, y)] {
		if t.seams.Joins[mark][d] != 0 {
			t.removeObjects(sheet, x+step.X, y+step.Y)
		}
	}
}

// byChain chooses as the chain would. On a plane of its own, or where the chain offers nothing,
// it goes by how common the tiles are.
func (s *search) byChain(x, y int, options []uint64) tilemap.Tile {
	if s.sampler != nil {
		if tile, ok := s.sampler.Draw(x, y, options, s.rand); ok {
			return tile
		}
	}
	return s.pick(options, func(tile tilemap.Tile) uint64 { return 1 + uint64(s.Counts[tile])*s.freeFactor(tile) })
}

// byChance gives every tile the same odds, for a map so small that the likely ones will not do.
func (s *search) byChance(_, _ int, options []uint64) tilemap.Tile {
	return s.pick(options, func(tile tilemap.Tile) uint64 { return 1 + min(s.freeFactor(tile), 64) })
}

func (s *search) pick(options []uint64, weight func(tilemap.Tile) uint64) tilemap.Tile {
	s.tiles = constraint.AppendTiles(s.tiles[:0], options)
	s.weights = s.weights[:0]
	for _, tile := range s.tiles {
		s.weights = append(s.weights, weight(tile))
	}
	return s.tiles[s.rand.Pick(s.weights)]
}

// byOld keeps a cell's tile if it can.
func (s *search) byOld(x, y int, options []uint64) tilemap.Tile {
	if old := s.old[(y-s.rect.Y0)*s.rect.Width()+x-s.rect.X0]; constraint.Offers(options, old) {
		return old
	}
	if s.rich() {
		return s.plainest(x, y, options)
	}
	return s.byChain(x, y, options)
}

// guided returns the guide's tile for a cell, if it may be had.
func (s *search) guided(x, y int, options []uint64) (tile tilemap.Tile, ok bool) {
	x += s.guideShift.X
	y += s.guideShift.Y
	if s.guide == nil || !s.guide.Bounds().Has(x, y) {
		return 0, false
	}
	tile = s.guide.At(x, y)
	return tile, constraint.Offers(options, tile) && s.freeFactor(tile) > 0
}

// byGuide follows the guide where it can. Where pairs are all that count it often strays, since
// nothing else would keep it from copying the whole block.
func (s *search) byGuide(x, y int, options []uint64) tilemap.Tile {
	strays := len(s.seams.Shapes) == 0 && s.rand.Intn(2) == 0
	if tile, ok := s.guided(x, y, options); ok && !strays {
		return tile
	}
	return s.byChain(x, y, options)
}

// plainest follows the guide if there is one, and otherwise chooses the commonest tile that may lie
// all round itself, or failing that the commonest.
func (s *search) plainest(x, y int, options []uint64) tilemap.Tile {
	if tile, ok := s.guided(x, y, options); ok {
		return tile
	}
	for _, tile := range s.Backgrounds {
		if constraint.Offers(options, tile) && s.freeFactor(tile) > 0 {
			return tile
		}
	}
	return s.byChain(x, y, options)
}

// chooseGuide picks the part of a sample that agrees best with the pins in a block or, unless
// pinsOnly, with the cells to its left and below it too. Without such cells to go by, pinsOnly
// leaves no guide.
func (s *search) chooseGuide(block canvas.Rect, pinsOnly bool) {
	s.guide = nil
	known := s.knownCells(block, pinsOnly)
	if len(known) == 0 && pinsOnly {
		return
	}
	most := -1
	for try := range 2 * candidates {
		from := s.Samples[s.style.kin[s.rand.Intn(len(s.style.kin))]]
		shift := minus(s.cellIn(canvas.Rect{X1: max(1, from.Width-block.Width()+1), Y1: max(1, from.Height-block.Height()+1)}), tilemap.Cell{X: block.X0, Y: block.Y0})
		if pinsOnly && try < len(s.Model.Examples) && try < candidates {
			from, shift = s.Samples[try], tilemap.Cell{} // pins are often cut from an example
		} else if pinsOnly {
			at := known[s.rand.Intn(len(known))]
			site, _ := s.siteOf(int(s.sheet.At(at.X, at.Y)), true)
			from, shift = s.Samples[site.Sample], minus(site.Cell(), at)
		} else {
			shift = s.align(shift, block, s.sheet.Bounds(), from.Bounds())
		}
		score := 0
		for _, at := range known {
			if there := plus(at, shift); from.Bounds().Has(there.X, there.Y) && from.At(there.X, there.Y) == s.sheet.At(at.X, at.Y) {
				score++
			}
		}
		if score > most && (!pinsOnly || score == len(known)) {
			s.guide, s.guideShift, most = from, shift, score
		}
	}
}

func (s *search) knownCells(block canvas.Rect, pinsOnly bool) (known []tilemap.Cell) {
	for x, y := range block.Grow(1).Clip(s.sheet.Bounds()).Cells() {
		if s.pinAt(x, y) != canvas.Blank || !pinsOnly && (x < block.X0 || y == block.Y1) {
			known = append(known, tilemap.Cell{X: x, Y: y})
		}
	}
	return known
}
