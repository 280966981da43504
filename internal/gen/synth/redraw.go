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
	s.window = &w
	s.rand = markov.Stream(seed, 0)
	return s.runUntilChanged(ctx)
}

// runUntilChanged searches again, a few times, if mending has led back to the tiles that the window had.
func (s *search) runUntilChanged(ctx context.Context) (*tilemap.Map, error) {
	const searches = 3
	var drawn *tilemap.Map
	old := s.window.Old.Read(nil, s.area)
	for range searches {
		found, err := s.run(ctx)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if !found {
			break
		}
		drawn, err = s.result()
		if err != nil || !slices.Equal(s.sheet.Read(nil, s.area), old) {
			return drawn, err
		}
	}
	if drawn == nil {
		return nil, s.overBudget(s.fault, advice.FreeMore+", or "+advice.RaiseBudget)
	}
	return drawn, nil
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

// isAfresh reports whether the map is drawn as any other is. A window is if it is a whole map with few pins.
func (s *search) isAfresh() bool { return s.window == nil || s.window.Whole && s.hasFewPins() }

// draftInWindow solves the free cells afresh if there are few tiles. With many, and once two drafts have
// failed, the old cells are the draft, which keeps the roads that run through them. A side view that only patches
// can stir would then stay much as it is, since its ground and its trees run on outside. So it is solved first.
func (s *search) draftInWindow(ctx context.Context, attempt int) constraint.Outcome {
	w := *s.window
	if attempt == 0 && s.Skeletons != nil && !s.Model.Side && isTown(s.Props[s.style.lead]) && s.rebuildTown(ctx, w) {
		return constraint.Solved
	}
	defer s.avoid(half, w.Old) // someone who asks for cells to be drawn again wants to see a change
	isStiff := s.rich() && s.Model.Side && !s.paints()
	if isStiff && attempt == 0 && s.draftBySolving(ctx, attempt) == constraint.Solved {
		s.recountAll()
		return constraint.Solved
	}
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

// nextLead picks the sample that a draft is to be most like. For a window it is one of those that have the most of its tiles.
func (s *search) nextLead() int {
	if s.isAfresh() {
		return s.chooseLead(s.rand.Uint64())
	}
	w := s.window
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
	if !s.fillBlanks(ctx) {
		return false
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

// judgeStrays finds the objects that lie on cells of a window that stay.
func (s *search) judgeStrays(j *judgement) {
	for at, i := range s.placed() {
		if o, fits := s.shifted(&s.Objects[i], at); fits && s.window.Stays(o) {
			j.add(orders, 1, faultAt(takeOff, "an object lay on cells that stay", at))
		}
	}
}
