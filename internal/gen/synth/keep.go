package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file extends a map. That map is the first sample, and leads. The request's pins are the cells of it that stay,
// and those keep their objects as well as their tiles.

// Kept says where the first sample lies in a map that extends it.
type Kept struct {
	At   tilemap.Cell // of its top left cell
	Core canvas.Rect  // the part of it that is not drawn again
	Area canvas.Rect  // round all the other cells
}

func (t *task) isKept(index int) bool { return t.Kept != nil && t.pins.Cells[index] != canvas.Blank }

// altersKept reports whether one of the latest changes is to a cell that stays.
func (s *search) altersKept(start int) bool {
	return s.Kept != nil && slices.ContainsFunc(s.sheet.Journal[start:], func(c graft.Change) bool { return s.isKept(int(c.Index)) })
}

// keptBound asks for no start or goal besides those that the map had. It asks nothing of exits.
func (t *task) keptBound(tag string) (b Bound, ok bool) {
	b = Bound{Name: "the " + tag, Items: t.tagged(tag)}
	for _, item := range b.Items {
		for _, site := range t.Sites[item] {
			if site.Sample == 0 && t.pins.At(int(site.X)+t.Kept.At.X, int(site.Y)+t.Kept.At.Y) != canvas.Blank {
				b.Max++
			}
		}
	}
	b.Min = b.Max
	return b, tag != tilemap.Exit && len(b.Items) > 0
}

// draftRoundKept is [search.draft] for a map that is extended. It goes on in bands of that map itself if it can, and
// otherwise the solver draws the new cells.
func (s *search) draftRoundKept(ctx context.Context, attempt int) constraint.Outcome {
	from := s.Samples[0]
	s.furnished = s.Skeletons != nil && attempt < furnishedDrafts
	if s.furnished {
		from = s.Skeletons[0]
	}
	inBands := (s.Model.Side || s.Periodic() || s.rich()) != (attempt%3 == 2) && !s.Model.Paper
	if !inBands || !s.draftByExtending(ctx, from) {
		if outcome := s.draftPlainly(ctx, attempt); outcome != constraint.Solved {
			return outcome
		}
		s.restoreKept()
	}
	s.removeInlandExits()
	s.sheet.Commit()
	s.recountAll()
	if s.furnished && !s.furnish(ctx) {
		return s.draftRoundKept(ctx, attempt+1)
	}
	return constraint.Solved
}

// draftByExtending extends the sample or its skeleton across and then down. It puts back the cells that stay,
// and draws again round any seam that this makes.
func (s *search) draftByExtending(ctx context.Context, sheet *graft.Sheet) bool {
	at, core := s.Kept.At, s.Kept.Core
	sheet = s.cutter().Extend(ctx, s.rand, false, sheet, canvas.New(s.Width, sheet.Height, canvas.Blank), at.X, core.X0, core.X1)
	if sheet != nil {
		sheet = s.cutter().Extend(ctx, s.rand, true, sheet, s.newCanvas(canvas.Blank), at.Y, core.Y0, core.Y1)
	}
	if sheet == nil {
		return false
	}
	s.adopt(sheet)
	s.restoreKept()
	for seam := s.strict.Breach(s.sheet.Canvas); seam != nil; seam = s.strict.Breach(s.sheet.Canvas) {
		if !s.drawRound(ctx, canvas.Around(seam...)) {
			return false
		}
	}
	return true
}

// drawRound solves the cells round a seam, with as little change as it can.
func (s *search) drawRound(ctx context.Context, seam canvas.Rect) bool {
	for _, margin := range []int{1, 3, 6, 12} {
		if s.resolve(ctx, len(s.levels)-1, seam.Grow(margin).Clip(s.sheet.Bounds()), s.byOld, nil) {
			return true
		}
	}
	return false
}

// restoreKept gives each cell that stays its tile and its objects, and takes away any other object that is there.
func (s *search) restoreKept() {
	old := s.Samples[0].Bounds().Shift(s.Kept.At)
	for x, y := range old.Cells() {
		s.removeObjects(s.sheet, x, y)
	}
	for x, y := range old.Cells() {
		if i := s.sheet.Index(x, y); s.isKept(i) {
			s.sheet.Put(i, s.Samples[0].Content(s.Samples[0].Index(x-old.X0, y-old.Y0)))
		}
	}
}

// removeInlandExits takes away each new exit that its example has on the border, if it is not on the border here.
func (s *search) removeInlandExits() {
	for at, i := range s.placed() {
		o := &s.Objects[i]
		isNew := !s.isKept(s.sheet.Index(at.X, at.Y))
		if isNew && s.onBorder(o) && s.sheet.Inner().Holds(o.Box(at)) && slices.Contains(s.exitItems, len(s.Names)+i) {
			s.removeObjects(s.sheet, at.X, at.Y)
		}
	}
}
