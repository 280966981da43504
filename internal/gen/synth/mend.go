package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file chooses the changes that may mend a fault. Patches come first, since they look best.

// A width says how wide a change may be. It follows from the rounds that have passed without gain,
// by the one schedule in [search.widen].
type width struct {
	stall     int
	patches   int   // how many to try before the solver
	reach     int   // of a patch's seed, and the margin of a rectangle to solve
	growth    int   // the most cells that a patch of an example may take in
	exact     bool  // patches must agree with the map where they end
	heat      int64 // of the standard
	level     int   // of the solver
	desperate bool  // a change may spoil the plan
}

func (s *search) widen(stall int) width {
	w := width{
		stall:     stall,
		patches:   24,
		reach:     1 + s.rand.Intn(2+min(stall, 16)/2),
		growth:    min(max(s.area.Area()/4, 64), 1<<12),
		exact:     stall < 6 || stall%2 == 0,
		heat:      cellUnit << min(stall/2, 8),
		level:     s.rand.Intn(1 + min(stall/5, len(s.levels)-1)),
		desperate: stall >= 40,
	}
	if len(s.seams.Shapes) > 0 && !s.Periodic() { // with so few tiles, a large patch is a copy of something that could be new
		w.growth = min(w.growth, smallPatch<<min(stall/2, 8))
	}
	if stall >= 16 {
		w.heat = anyHeat
	}
	switch {
	case s.Model.Paper:
		w.patches = 0
		w.heat = anyHeat
	case s.rich():
		w.patches = 100
	}
	return w
}

// smallPatch is about the most cells of a patch that copies no whole thing.
const smallPatch = 26

const lastResort = 14 // rounds without gain

// solves reports whether the solver may be used yet. Where it would spoil the shapes of the examples, it is the last resort.
func (s *search) solves(w width) bool {
	patchesFirst := s.rich() || s.Periodic() || s.spliced && s.Model.Horizontal()
	return !patchesFirst || w.stall >= lastResort || s.Model.Paper
}

// repeat tries a proposal up to n times, until one is kept.
func (s *search) repeat(ctx context.Context, n int, std standard, propose func() bool) bool {
	for i := 0; i < n && (i%16 != 0 || ctx.Err() == nil); i++ {
		if s.try(std, propose) {
			return true
		}
	}
	return false
}

func (s *search) mend(ctx context.Context, f fault, stall int) {
	if ctx.Err() != nil {
		return
	}
	w := s.widen(stall)
	w.desperate = w.desperate || f.remedy == makeExit || f.remedy == closeExit || f.remedy == restorePin
	s.width = w
	at := s.cellIn(s.area)
	if len(f.Cells) > 0 && (!f.Steer || s.rand.Intn(4) > 0) {
		at = s.clamp(f.Cells[s.rand.Intn(len(f.Cells))])
	}
	switch f.remedy {
	case recount:
		s.recount(ctx, f.bound, w)
	case moveMarker:
		s.move(ctx, s.locate(f.bound.Items, at), s.near(s.spot(f.bound), w), w)
	case restorePin:
		s.restorePin(ctx, at, w)
	case takeOff: // even if a bound needs them; the next round then puts them elsewhere
		start := len(s.sheet.Journal)
		s.removeObjects(s.sheet, at.X, at.Y)
		s.enter(start, 1)
	case makeExit:
		s.makeExit(ctx, f.exit, w)
	case closeExit:
		s.closeExit(ctx, at, w)
	case closeHole:
		s.closeHole(ctx, at, w)
	case spreadExits:
		s.spreadExits(ctx, w)
	case replace:
		s.replace(ctx, at, standard{heat: w.heat, free: true, roads: f.roads}, w)
	case redraw:
		s.redraw(ctx, f, at, w)
	}
}

func (s *search) clamp(at tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: min(max(at.X, s.area.X0), s.area.X1-1), Y: min(max(at.Y, s.area.Y0), s.area.Y1-1)}
}

// near returns the cells in which to look for a place near a spot. In a side view the ground may be
// at any height.
func (s *search) near(spot tilemap.Cell, w width) canvas.Rect {
	if s.lenient {
		return s.area
	}
	return s.columns(canvas.Around(spot).Grow(2 + max(s.Width, s.Height)*(2+w.stall)/32))
}

// columns returns the part of r that may be changed. In a low side view it has whole columns, since
// all that stands on a changed floor must change with it.
func (s *search) columns(r canvas.Rect) canvas.Rect {
	const low = 40
	if s.Model.Horizontal() && s.Height <= low {
		r.Y0 = 0
		r.Y1 = s.Height
	}
	return s.clip(r)
}

// redraw changes what a rule has found fault with. It makes one of the rule's edits, moves the
// thing that is there, or changes what the cells near it mean.
func (s *search) redraw(ctx context.Context, f fault, at tilemap.Cell, w width) {
	if f.Steer {
		w = s.widen(w.stall % 8)
		w.level = s.rand.Intn(len(s.levels) - 1)
	}
	if w.stall > 0 && w.stall%2 == 0 && s.dropExit(ctx, f, w) {
		return
	}
	if s.movable(at) >= 0 && (s.desperate || len(f.Edits) == 0 || w.stall%2 == 1) && s.rand.Intn(2) == 0 {
		if s.move(ctx, at, canvas.Around(at).Grow(4+2*w.stall).Clip(s.area), w) {
			return
		}
	}
	if len(f.Edits) > 0 && w.stall%4 != 3 && s.edit(ctx, f.Edits, w) {
		return
	}
	std := standard{heat: w.heat, free: !f.Steer}
	if w.stall%4 != 3 { // a rule of the user's own may go by the tiles' names
		std.helps = s.changesMeaning
	}
	patch := func() bool {
		seed := s.around(at, w.reach+s.rand.Intn(3))
		switch s.rand.Intn(4) {
		case 0:
			return s.slide(seed)
		case 1:
			seed = s.columns(seed)
		}
		return s.cover(seed)
	}
	if s.repeat(ctx, w.patches, std, patch) || !s.solves(w) {
		return
	}
	s.repeat(ctx, 4, std, func() bool {
		choose := []constraint.Chooser{s.byChain, s.byChance}[min(w.stall/32, s.rand.Intn(2))]
		return s.resolve(ctx, w.level, s.columns(canvas.Around(at).Grow(w.reach+1)), choose, nil)
	})
}

// changesMeaning reports whether a rule could tell that the latest changes were made.
func (s *search) changesMeaning(start int) bool {
	for _, c := range s.sheet.Journal[start:] {
		if c.Was.Mark != c.Now.Mark || s.items[c.Was.Tile].meaning != s.items[c.Now.Tile].meaning {
			return true
		}
	}
	return s.kindsOfMeaning == 1 // or else nothing would count
}

// resolve solves r again, and keeps in place the starts and goals, except at the cells in free.
func (s *search) resolve(
	ctx context.Context, level int, r canvas.Rect, choose constraint.Chooser, ask func(*constraint.Window), free ...tilemap.Cell,
) bool {
	s.guide = nil
	effort := constraint.Effort{Backtracks: backtracks, Lazy: s.Model.Horizontal() || s.rich()}
	return constraint.Solved == s.solve(ctx, level, r, choose, effort, func(w *constraint.Window) {
		for x, y := range r.Cells() {
			if tile := s.sheet.At(x, y); s.marker[tile] && !slices.Contains(free, tilemap.Cell{X: x, Y: y}) {
				w.Fix(x, y, tile)
			}
		}
		if ask != nil {
			ask(w)
		}
	})
}

// force gives a cell a tile of g, and changes as little round it as it can.
func (s *search) force(ctx context.Context, at tilemap.Cell, g *constraint.Group, w width) bool {
	r := s.clip(canvas.Around(at).Grow(s.rand.Intn(w.reach + 2)))
	return s.resolve(ctx, w.level, r, s.byOld, func(window *constraint.Window) { window.Limit(at.X, at.Y, g) }, at)
}
