package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file makes the edits that a rule suggests, such as a tunnel.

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
	if (s.spliced || s.rich()) && s.editByPatches(ctx, edits[0], w) {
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
		if !s.repeat(ctx, w.patches*2, std, func() bool { return s.coverOrSlide(at, w.reach) }) {
			s.undo(start)
			return false
		}
	}
	return true
}

// editBySolving makes an edit, and whatever else seamlessness then needs within a margin. No other
// open cell is closed, so no path is lost.
func (s *search) editBySolving(ctx context.Context, e tilemap.Edit, margin, level int) bool {
	e.Cells = s.together(e.Cells)
	r := s.clip(canvas.Around(e.Cells...).Grow(margin))
	if !r.Holds(canvas.Around(e.Cells...)) {
		return false
	}
	want := s.open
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
