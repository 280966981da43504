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
	stall   int
	patches int   // how many to try before the solver
	reach   int   // of a patch's seed, and the margin of a rectangle to solve
	heat    int64 // of the standard
	level   int   // of the solver
}

func (s *search) widen(stall int) width {
	w := width{
		stall:   stall,
		patches: 24,
		reach:   1 + s.rand.Intn(2+min(stall, 16)/2),
		heat:    cellUnit << min(stall/2, 8),
		level:   s.rand.Intn(1 + min(stall/5, len(s.levels)-1)),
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

const lastResort = 14 // rounds without gain

// solves reports whether the solver may be used yet. With many tiles it is the last resort.
func (s *search) solves(w width) bool {
	return !s.rich() && !s.Periodic() || w.stall >= lastResort || s.Model.Paper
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
	s.desperate = stall >= 40 || f.remedy == makeExit || f.remedy == closeExit || f.remedy == restorePin
	s.gentle = s.furnished && !s.desperate
	s.exact = stall < 6 || stall%2 == 0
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
	case makeExit:
		s.makeExit(ctx, f.exit, w)
	case closeExit:
		s.closeExit(ctx, at, w)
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
	return r.Clip(s.area)
}

// redraw changes what a rule has found fault with. It makes one of the rule's edits, moves the
// thing that is there, or changes what the cells near it mean.
func (s *search) redraw(ctx context.Context, f fault, at tilemap.Cell, w width) {
	if f.Steer {
		w = s.widen(w.stall % 8)
		w.level = s.rand.Intn(len(s.levels) - 1)
	}
	if s.movable(at) >= 0 && (len(f.Edits) == 0 || w.stall%2 == 1) && s.rand.Intn(2) == 0 {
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
func (s *search) resolve(ctx context.Context, level int, r canvas.Rect, choose constraint.Chooser, ask func(*constraint.Window), free ...tilemap.Cell) bool {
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
	r := canvas.Around(at).Grow(s.rand.Intn(w.reach + 2)).Clip(s.area)
	return s.resolve(ctx, w.level, r, s.byOld, func(window *constraint.Window) { window.Limit(at.X, at.Y, g) }, at)
}

// edit makes one of a rule's edits: the first that needs the least other change or, after a stall,
// one of a few at random.
func (s *search) edit(ctx context.Context, edits []tilemap.Edit, w width) bool {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e tilemap.Edit) bool {
		return len(e.Cells) == 0 || !s.area.Holds(canvas.Around(e.Cells...))
	})
	if len(edits) == 0 {
		return false
	}
	margins := []int{0, 2, 5}
	if w.stall > 0 {
		first := s.rand.Intn(len(edits))
		edits = edits[first:min(len(edits), first+2)]
		margins = append(margins, 9)
	}
	if s.Periodic() && !s.rich() { // a new doorway is better than a room filled in
		w.level = len(s.levels) - 1
		w.stall = max(w.stall, lastResort)
	}
	if s.rich() && s.editByPatches(ctx, edits[0], w) {
		return true
	}
	for _, margin := range margins {
		for _, e := range edits {
			if s.solves(w) && s.try(standard{heat: anyHeat}, func() bool { return s.editBySolving(ctx, e, margin, w.level) }) {
				return true
			}
		}
	}
	return false
}

// editByPatches covers the cells of an edit until they are all as it wants, or else changes nothing.
func (s *search) editByPatches(ctx context.Context, e tilemap.Edit, w width) bool {
	wrong := func(at tilemap.Cell) bool { return s.Open[s.sheet.At(at.X, at.Y)] == e.Close }
	left := func() int {
		return len(slices.DeleteFunc(slices.Clone(e.Cells), func(at tilemap.Cell) bool { return !wrong(at) }))
	}
	start := len(s.sheet.Journal)
	for before := left(); before > 0; before = left() {
		at := e.Cells[slices.IndexFunc(e.Cells, wrong)]
		std := standard{heat: w.heat, free: true, helps: func(int) bool { return left() < before }}
		if !s.repeat(ctx, w.patches*2, std, func() bool { return s.cover(s.around(at, w.reach)) }) {
			s.undo(start)
			return false
		}
	}
	return true
}

// editBySolving makes an edit, and whatever else seamlessness then needs within a margin. No other
// open cell is closed, so no path is lost.
func (s *search) editBySolving(ctx context.Context, e tilemap.Edit, margin, level int) bool {
	r, want := canvas.Around(e.Cells...).Grow(margin).Clip(s.area), s.open
	if e.Close {
		want = s.closed
	}
	return s.resolve(ctx, level, r, s.byOld, func(w *constraint.Window) {
		for _, at := range e.Cells {
			w.Limit(at.X, at.Y, want)
		}
		for x, y := range r.Cells() {
			if s.Open[s.sheet.At(x, y)] && (!e.Close || !slices.Contains(e.Cells, tilemap.Cell{X: x, Y: y})) {
				w.Limit(x, y, s.open)
			}
		}
	})
}

// replace gives a cell other contents.
func (s *search) replace(ctx context.Context, at tilemap.Cell, std standard, w width) bool {
	i := s.sheet.Index(at.X, at.Y)
	was, helps := s.sheet.Content(i), std.helps
	std.helps = func(start int) bool { return s.sheet.Content(i) != was && (helps == nil || helps(start)) }
	return s.repeat(ctx, w.patches, std, func() bool { return s.cover(s.around(at, s.rand.Intn(w.reach+1))) }) ||
		s.try(std, func() bool { return s.clear(ctx, at, w) })
}

// clear removes the objects of a cell or, if it has none, solves for another tile there.
func (s *search) clear(ctx context.Context, at tilemap.Cell, w width) bool {
	if s.sheet.Marks[s.sheet.Index(at.X, at.Y)] != 0 && !s.marker[s.sheet.At(at.X, at.Y)] {
		if slices.ContainsFunc(s.tiedTo(s.sheet, at), s.carriesSolid) {
			return false // its art would stay, with no collision
		}
		s.removeObjects(s.sheet, at.X, at.Y)
		return true
	}
	return s.solves(w) && s.force(ctx, at, s.without(s.sheet.At(at.X, at.Y)), w)
}

func (s *search) carriesSolid(at tilemap.Cell) bool {
	return slices.ContainsFunc(s.Carried[s.sheet.Marks[s.sheet.Index(at.X, at.Y)]], func(o int) bool {
		return slices.Contains(s.Objects[o].Tags, tilemap.Solid) && len(s.Objects[o].Tags) == 1
	})
}

// without returns the group of all tiles but one.
func (s *search) without(tile tilemap.Tile) *constraint.Group {
	if s.withouts[tile] == nil {
		g := &constraint.Group{Has: slices.Repeat([]bool{true}, len(s.Names))}
		g.Has[tile] = false
		s.withouts[tile] = g
	}
	return s.withouts[tile]
}

// recount adds or removes one of a bound's items, if it is still missed.
func (s *search) recount(ctx context.Context, b *Bound, w width) {
	before := b.miss(s.counts)
	std := standard{heat: w.heat, helps: func(int) bool { return b.miss(s.counts) < before }}
	if before == 0 {
		return
	}
	if b.count(s.counts) > b.Max {
		s.replace(ctx, s.locate(b.Items, s.cellIn(s.area)), std, w)
		return
	}
	within := s.area
	if b.implicit && b.Max == 1 {
		within = s.near(s.spot(b), w)
	}
	if s.repeat(ctx, w.patches, std, func() bool { return s.plantOne(b.Items, within, w) }) || !s.solves(w) {
		return
	}
	if slices.Contains(b.tiles.Has, true) {
		s.repeat(ctx, 8, std, func() bool { return s.force(ctx, s.cellIn(within), b.tiles, w) })
	}
}

// plantOne plants one of some items. It takes one of another style only if that is all there is.
func (s *search) plantOne(items []int, within canvas.Rect, w width) bool {
	first := s.rand.Intn(len(items))
	for i := range 2 * len(items) {
		if site, ok := s.siteOf(items[(first+i)%len(items)], i >= len(items) || w.stall >= 8); ok {
			return s.plant(site, within, w.reach)
		}
	}
	return false
}

// movable returns the item in a cell that may be put elsewhere to please a rule, or -1: an object,
// or a tile that the player must get to.
func (s *search) movable(at tilemap.Cell) int {
	c := s.sheet.Content(s.sheet.Index(at.X, at.Y))
	if s.errand[c.Tile] {
		return int(c.Tile)
	}
	if c.Mark != 0 && len(s.Carried[c.Mark]) > 0 {
		return len(s.Names) + s.Carried[c.Mark][0]
	}
	return -1
}

// move takes away the movable item of a cell, and puts one like it somewhere in a rectangle.
func (s *search) move(ctx context.Context, at tilemap.Cell, within canvas.Rect, w width) bool {
	item := s.movable(at)
	if item < 0 {
		return false
	}
	count := s.counts[item]
	std := standard{heat: anyHeat, helps: func(int) bool { return s.counts[item] == count && s.movable(at) != item }}
	w.stall = max(w.stall, lastResort)
	return s.repeat(ctx, 12, std, func() bool {
		if !s.cover(s.around(at, 0)) && !s.clear(ctx, at, w) {
			return false
		}
		if s.plantOne([]int{item}, within, w) {
			return true
		}
		return item < len(s.Names) && s.force(ctx, s.cellIn(within), s.only(tilemap.Tile(item)), w)
	})
}

// only returns the group of one tile.
func (s *search) only(tile tilemap.Tile) *constraint.Group {
	if s.onlys[tile] == nil {
		s.onlys[tile] = complement(s.without(tile).Has)
	}
	return s.onlys[tile]
}

// restorePin gives a cell its pinned tile.
func (s *search) restorePin(ctx context.Context, at tilemap.Cell, w width) {
	pin := s.pins.At(at.X, at.Y)
	std := standard{heat: anyHeat, helps: func(int) bool { return s.sheet.At(at.X, at.Y) == pin }}
	if s.sheet.At(at.X, at.Y) == pin || s.repeat(ctx, w.patches, std, func() bool { return s.plantOne([]int{int(pin)}, canvas.Around(at), w) }) {
		return
	}
	s.try(std, func() bool {
		return s.resolve(ctx, w.level, s.columns(canvas.Around(at).Grow(2*w.reach)), s.byOld, nil)
	})
}
