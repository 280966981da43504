package synth

import (
	"context"
	"math"

	"github.com/quarry-maps/quarry/internal/gen/bands"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file drafts a map that wraps. Along such an axis it is a loop of bands of an example.

// draftWrapped is [search.draft] for a map that wraps. If no loop is found, the solver lays plain ground.
func (s *search) draftWrapped(ctx context.Context, attempt int) constraint.Outcome {
	from := s.Samples
	s.furnished = s.Skeletons != nil && attempt < furnishedDrafts
	if s.furnished {
		from = s.Skeletons
	}
	if !s.splices(attempt) || !s.draftByLooping(ctx, from) {
		if outcome := s.draftPlainly(ctx, attempt); outcome != constraint.Solved {
			return outcome
		}
		s.recountAll()
	}
	if s.furnished && !s.furnish(ctx) {
		return s.draftWrapped(ctx, attempt+1)
	}
	return constraint.Solved
}

// draftPlainly is [search.draftBySolving]. A draft that is to be furnished is always the plainest, however many have failed.
func (s *search) draftPlainly(ctx context.Context, attempt int) constraint.Outcome {
	if s.furnished {
		attempt = 0
	}
	return s.draftBySolving(ctx, attempt)
}

// draftByLooping adopts the one of a few loops that is most like the examples, and reports whether it found any.
func (s *search) draftByLooping(ctx context.Context, samples []*graft.Sheet) bool {
	const drafts = 4
	var best *graft.Sheet
	least := int64(math.MaxInt64)
	for try := 0; try < drafts && ctx.Err() == nil; try++ {
		sample := s.style.lead
		if best == nil && try > 0 {
			sample = s.style.kin[s.rand.Intn(len(s.style.kin))]
		}
		sheet := s.looped(ctx, samples[sample])
		if sheet == nil {
			continue
		}
		s.adopt(sheet)
		if s.unlikeness() < least && s.hasOpenGround() {
			best = sheet
			least = s.unlikeness()
		}
	}
	if best != nil {
		s.adopt(best)
	}
	return best != nil
}

// looped returns a sample cut to the map's size and wrap, or nil.
func (s *search) looped(ctx context.Context, sheet *graft.Sheet) *graft.Sheet {
	switch {
	case s.Wrap == tilemap.WrapX && s.Model.Horizontal():
		sheet = s.toHeight(ctx, s.rand, sheet)
	case s.Wrap == tilemap.WrapX:
		sheet = s.cutter().Splice(ctx, s.rand, true, []bands.Source{{Sheet: sheet}}, s.Height, 0).Sheet
	case s.Wrap == tilemap.WrapY:
		sheet = s.cutter().Splice(ctx, s.rand, false, []bands.Source{{Sheet: sheet}}, s.Width, 0).Sheet
	}
	if sheet != nil && s.Wrap.X() {
		sheet = s.cutter().Loop(ctx, s.rand, false, sheet, canvas.NewWrapped(s.Width, sheet.Height, tilemap.WrapX, canvas.Blank))
	}
	if sheet != nil && s.Wrap.Y() {
		sheet = s.cutter().Loop(ctx, s.rand, true, sheet, s.newCanvas(canvas.Blank))
	}
	return sheet
}

// hasOpenGround reports whether a draft is at least half as open as is aimed for. The easiest loops to find lie in solid rock.
func (s *search) hasOpenGround() bool {
	var want int64
	for tile, open := range s.Open {
		if open {
			want += s.have.want[tile]
		}
	}
	return 2*int64(s.openCells())*sixteenths >= want
}
