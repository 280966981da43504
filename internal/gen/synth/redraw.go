package synth

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file runs the search on a window of a map that exists, in which only some cells are to change.

// A Window is a rectangle of a map. Its request has its size, and pins for the cells that stay.
type Window struct {
	Old     *canvas.Canvas   // what it holds now, with blanks for tiles that the plane lacks
	Objects []tilemap.Object // those that may change, in its own cells
	Whole   bool             // it is all of the map

	// Unseen counts the starts, goals and exits that stay and are not among the pins, by their tags.
	Unseen map[string]int

	// Stays reports whether an object could not be put in some cells, since they stay as they are.
	Stays func(o tilemap.Object) bool
}

// Rich reports whether a plane has too many tiles to be drawn cell by cell. A window of it is changed by patches.
func Rich(plane *anatomy.Plane) bool { return (&task{Plane: plane}).rich() }

// Redraw returns a new map of a window. Bounds must count only what is in the window.
func Redraw(ctx context.Context, plane *anatomy.Plane, r Request, w Window, seed uint64) (*tilemap.Map, error) {
	own := *plane
	own.Settings = nil // the map keeps those that it has
	r.Bounds = append(slices.Clip(r.Bounds), w.markerBounds(&own, r)...)
	p, err := NewPlan(ctx, []*anatomy.Plane{&own}, r)
	if err != nil {
		return nil, err
	}
	t := p.tasks[0]
	for _, l := range t.levels {
		l.borders = l.borders && w.Whole
	}
	s := t.newSearch()
	s.rand = markov.Stream(seed, 0)
	found, err := s.runIn(ctx, w)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !found {
		return nil, t.overBudget(s.fault, advice.FreeMore+", or "+advice.RaiseBudget)
	}
	return s.result()
}

// markerBounds returns bounds in the place of those that the examples imply, which are meant for a whole map.
// A window gets no start or goal if one stays, and no exit unless it is to have them all.
func (w Window) markerBounds(plane *anatomy.Plane, r Request) (bounds []Bound) {
	t := &task{Request: r, Plane: plane, pins: r.Pins[0]}
	t.listItems()
	for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Exit} {
		b := Bound{Name: tag, Items: t.tagged(tag)}
		for x, y := range t.bounds().Cells() {
			if pin := t.pinAt(x, y); pin != canvas.Blank && b.has(int(pin)) {
				b.Min++
			}
		}
		b.Max = b.Min
		asked := slices.ContainsFunc(r.Bounds, func(other Bound) bool { return slices.ContainsFunc(other.Items, b.has) })
		asUsual := w.Unseen[tag] == 0 && b.Min <= 1 && (tag != tilemap.Exit || w.Whole)
		if len(b.Items) > 0 && !asked && !asUsual {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// runIn is [search.run] for a window.
func (s *search) runIn(ctx context.Context, w Window) (found bool, err error) {
	for attempt := 0; (attempt == 0 || s.tries < s.Budget) && ctx.Err() == nil; attempt++ {
		s.tries++
		s.lenient = !w.Whole || attempt >= 2
		s.style = s.task.style(ctx, s.leadFor(w))
		outcome := s.draftIn(ctx, w, attempt)
		if outcome == constraint.Unsolvable {
			return false, s.unsolvable()
		}
		if outcome == constraint.GaveUp {
			s.tries += failedDraft
			s.fault = "no way was found to join up the cells that stay"
			continue
		}
		s.stir(ctx, attempt)
		s.unsettle(ctx, w, attempt)
		if found, err = s.settle(ctx, w); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// draftIn drafts a whole map with few pins as any other. Otherwise, with few tiles the free cells are solved
// afresh. With many, and once two drafts have failed, the old cells are the draft.
func (s *search) draftIn(ctx context.Context, w Window, attempt int) constraint.Outcome {
	fewPins := w.Whole && s.pinned <= s.area.Area()/50
	if fewPins && attempt < 2 {
		return s.draft(ctx, attempt)
	}
	s.spliced, s.furnished, s.desperate = false, false, false
	prefersOld := s.rich() || attempt >= 2 && attempt%2 == 0
	if prefersOld && s.draftFromOld(ctx, w) {
		return constraint.Solved
	}
	outcome := s.draftBySolving(ctx, attempt)
	if outcome == constraint.Solved {
		s.recountAll()
	} else if outcome == constraint.GaveUp && !prefersOld && s.draftFromOld(ctx, w) {
		return constraint.Solved
	}
	return outcome
}

// unsettle goes on stirring, with more heat each time, while over two thirds of the window's detail is as it was.
// Someone who asks for cells to be drawn again wants to see a change. A patch that brings back more old tiles than it
// covers is refused, since those fit best of all and would undo the rest.
func (s *search) unsettle(ctx context.Context, w Window, attempt int) {
	const passes, work = 4, 1 << 18
	for pass := 1; pass <= passes-attempt && ctx.Err() == nil; pass++ {
		detail, changed := int64(0), int64(0)
		for x, y := range s.area.Cells() {
			old, now := w.Old.At(x, y), s.sheet.At(x, y)
			if s.pinAt(x, y) == canvas.Blank && (old != now || old != s.Backgrounds[0]) {
				detail++
			}
			if old != now {
				changed++
			}
		}
		if 3*changed > detail {
			return
		}
		s.gentle = false
		std := standard{heat: firstHeat << (2 * pass), free: true}
		if pass > passes/2 {
			std.heat = anyHeat
		}
		s.exact = pass < passes
		std.helps = func(start int) bool { return s.novelty(w, start) >= 0 }
		for n := changed; s.grafter.Work < work && 2*n < detail; n += s.novelty(w, 0) {
			s.sheet.Commit()
			s.grafter.Work++
			s.try(std, s.stirOnce)
		}
		s.exact = true
		s.anneal(ctx, 0, work/4, detail+1) // takes away what there is now too much of
		s.grafter.Work = 0
	}
}

// novelty returns how many more cells differ from the old window after the changes past the first n of the journal.
func (s *search) novelty(w Window, n int) (more int64) {
	for _, c := range s.sheet.Journal[n:] {
		at := s.sheet.Cell(int(c.Index))
		old := w.Old.At(at.X, at.Y)
		if c.Was.Tile == old {
			more++
		}
		if c.Now.Tile == old {
			more--
		}
	}
	return more
}

// leadFor picks one of the samples that have the most of a window's tiles.
func (s *search) leadFor(w Window) int {
	if w.Whole && s.pinned <= s.area.Area()/50 {
		return s.chooseLead(s.rand)
	}
	counts := make([]uint64, len(s.Names))
	for _, tile := range w.Old.Read(nil, w.Old.Bounds()) {
		if tile != canvas.Blank {
			counts[tile]++
		}
	}
	scores := make([]uint64, len(s.Samples))
	for tile, n := range counts {
		last := int32(-1)
		for i := 0; i < len(s.Sites[tile]) && n > 0; i++ {
			if sample := s.Sites[tile][i].Sample; sample != last {
				scores[sample] += n
				last = sample
			}
		}
	}
	most := slices.Max(scores)
	for i, score := range scores {
		scores[i] = 0
		if score == most {
			scores[i] = 1
		}
	}
	return s.rand.Pick(scores)
}

// draftFromOld takes the window as it is, and solves its blanks and its seams. It reports whether it could.
func (s *search) draftFromOld(ctx context.Context, w Window) bool {
	s.sheet.Clear()
	s.sheet.Write(s.area, w.Old.Read(nil, s.area))
	for breach := s.pairs.Breach(s.sheet.Canvas); breach != nil; breach = s.pairs.Breach(s.sheet.Canvas) {
		for _, at := range breach {
			s.sheet.Set(at.X, at.Y, s.pinAt(at.X, at.Y)) // the pins have no seam among them
		}
	}
	for x, y := range s.area.Cells() {
		if s.sheet.At(x, y) != canvas.Blank {
			continue
		}
		block := s.clip(canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(1))
		if s.fillBlock(ctx, len(s.levels)-1, block, s.plainest) != constraint.Solved {
			return false
		}
	}
	for _, o := range w.Objects {
		s.adoptObject(o)
	}
	s.sheet.Commit()
	s.recountAll()
	return true
}

// adoptObject puts an object on the sheet, if the examples have one like it on just the same tiles. It then
// moves and goes with those tiles.
func (s *search) adoptObject(o tilemap.Object) {
	for _, like := range s.Objects {
		if like.Class != o.Class || like.Name != o.Name || len(like.Cells) != len(o.Cells) {
			continue
		}
		s.sheet.Commit()
		shift := canvas.Minus(like.At, o.At)
		seed := canvas.Around(canvas.Minus(like.Site.Cell(), shift))
		copied := s.grafter.Copy(graft.Patch{From: s.Samples[like.Site.Sample], Shift: shift, Seed: seed, Limit: s.area, Most: 4 * len(o.Cells)})
		if copied && !slices.ContainsFunc(s.sheet.Journal, func(c graft.Change) bool { return c.Was.Tile != c.Now.Tile }) {
			return
		}
		s.sheet.Undo(0)
	}
}

// settle mends a stirred window until it is acceptable with no object on a cell that stays. The layout is a
// matter for a whole map, so a part is not changed for that alone.
func (s *search) settle(ctx context.Context, w Window) (bool, error) {
	const rounds = 8
	for round := range rounds {
		s.removeStrays(w)
		if !w.Whole || round > 0 {
			now, err := s.judge(ctx, true)
			if err != nil || now.acceptable() && (round > 0 || now.cost[wishesLeft] == 0) {
				return err == nil, err
			}
		}
		now, err := s.improve(ctx, true)
		if err != nil || !now.acceptable() {
			return false, err
		}
		if !s.removeStrays(w) {
			return true, nil
		}
	}
	return false, nil
}

// removeStrays takes off the objects that lie on cells that stay, and reports whether there were any.
func (s *search) removeStrays(w Window) bool {
	s.sheet.Commit()
	for at, i := range s.placed() {
		if o, fits := s.shifted(&s.Objects[i], at); fits && w.Stays(o) {
			s.removeObjects(s.sheet, at.X, at.Y)
		}
	}
	removed := len(s.sheet.Journal) > 0
	s.enter(0)
	s.sheet.Commit()
	return removed
}
