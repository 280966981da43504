package synth

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/bands"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// drafted is what the search knows of its draft.
type drafted struct {
	spliced   bool // it was made from bands
	furnished bool // of skeletons, on which the props were planted again
	paved     bool // and got new roads
	way       way
	copyCount
}

// draft fills the sheet with a seamless map, and counts it. There are two ways, and if the one that
// suits the examples keeps failing, the other gets a turn.
func (s *search) draft(ctx context.Context, attempt int) constraint.Outcome {
	s.drafted = drafted{}
	s.width = width{}
	s.guide = nil
	if s.window != nil && (!s.isAfresh() || attempt >= 2) {
		return s.draftInWindow(ctx, attempt)
	}
	if s.Follows && s.pins == nil {
		s.hangPieces(ctx)
		return constraint.Solved
	}
	if s.Kept != nil {
		return s.draftRoundKept(ctx, attempt)
	}
	if s.Wrap != "" {
		return s.draftWrapped(ctx, attempt)
	}
	splices := s.splices(attempt)
	if splices && s.draftBySplicing(ctx, attempt) {
		return constraint.Solved
	}
	solved := attempt // how many drafts the solver has made, each of which it was asked less
	if s.prefersSplicing() {
		solved /= s.cycle()
	}
	outcome := s.draftBySolving(ctx, solved)
	if outcome == constraint.Solved {
		s.recountAll()
		s.avoid(quarter, s.Samples[s.style.lead].Canvas)
	} else if outcome == constraint.GaveUp && !splices && !s.Model.Paper && s.draftBySplicing(ctx, attempt) {
		return constraint.Solved
	}
	return outcome
}

// splices reports whether a draft is to be spliced.
func (t *task) splices(attempt int) bool {
	return t.prefersSplicing() != (attempt%t.cycle() == t.cycle()-1) && !t.Model.Paper
}

// cycle returns in how many drafts the way that suits the examples less gets one turn. With over 16 tiles
// the solver gets few, since it then draws little but bare ground.
func (t *task) cycle() int {
	if len(t.seams.Shapes) == 0 && t.prefersSplicing() {
		return 6
	}
	return 3
}

// prefersSplicing reports whether the examples have a layout that solving would lose, and the pins
// leave room for it.
func (t *task) prefersSplicing() bool {
	if !t.hasFewPins() && !t.cutsMask() {
		return false
	}
	if t.Model.Side || t.Periodic() || t.rich() {
		return true
	}
	// The solver keeps the shapes of walls only by their blocks. Splicing is tedious only on a large map.
	shapeless := len(t.seams.Shapes) == 0 && len(t.Objects) > 0 && slices.Contains(t.Open, false)
	return shapeless && t.Width*t.Height <= 4*t.Samples[0].Bounds().Area()
}

// cutsMask reports whether the map is drafted whole, and its mask cut out of that. The solver draws many tiles poorly.
func (t *task) cutsMask() bool { return t.Masked && t.rich() && t.Wrap == "" }

// cutOutMask puts the pins on a draft, and solves the cells beside them again. It reports whether it could.
func (s *search) cutOutMask(ctx context.Context) bool {
	const margin = 2
	for x, y := range s.area.Cells() {
		if s.pinAt(x, y) == canvas.Blank {
			continue
		}
		for x, y := range canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(margin).Clip(s.area).Cells() {
			s.removeObjects(s.sheet, x, y)
			s.sheet.Set(x, y, s.pinAt(x, y))
		}
	}
	filled := s.fillBlanks(ctx)
	s.sheet.Commit()
	if filled {
		s.recountAll()
	}
	return filled
}

func (t *task) hasFewPins() bool { return t.pinned <= t.Width*t.Height/50 }

// rich reports whether there are too many tiles for the solver to draw well.
func (t *task) rich() bool { return len(t.Names) > 64 }

// draftBySplicing reports false if no sample can be cut to the map's size. Once several drafts have
// failed, it leaves the props in their places.
func (s *search) draftBySplicing(ctx context.Context, attempt int) bool {
	from := s.samples
	if s.Skeletons != nil && attempt < furnishedDrafts {
		from = s.skeletons
	}
	first := s.style.lead
	for try := 0; s.fit(ctx, from, first).full.Sheet == nil; try++ {
		if try == 4*len(s.Samples) || ctx.Err() != nil {
			return false
		}
		first = s.chooseLead(s.rand.Uint64())
	}
	s.style = s.task.style(ctx, first)
	best := s.bestSplice(ctx, from)
	if best.Sheet == nil {
		best = s.fit(ctx, from, first).full
	}
	if !s.adoptFilled(ctx, best.Sheet) {
		return false
	}
	s.spliced = true
	s.furnished = from == s.skeletons
	if s.cutsMask() && !s.cutOutMask(ctx) {
		s.drafted = drafted{}
		return false
	}
	if !s.furnished {
		s.avoidDraft(best.unbroken)
	}
	if s.furnished && !s.furnish(ctx) {
		s.furnished = false
		return s.draftBySplicing(ctx, attempt+2)
	}
	return ctx.Err() == nil
}

// choices returns how many drafts, or plans of a road, are made to choose from. A large map evens out by itself.
func (s *search) choices() int { return min(1+20_000/s.area.Area(), 8) }

// sources returns what the style's drafts are spliced from, its lead first.
func (s *search) sources(ctx context.Context, from *stock, lifted bool) (sources []bands.Source) {
	others := slices.DeleteFunc(slices.Clone(s.style.kin), func(sample int) bool { return sample == s.style.lead })
	for _, sample := range slices.Insert(others, 0, s.style.lead) {
		sheet := from.sheets[sample]
		if s.Model.Horizontal() {
			sheet = s.fit(ctx, from, sample).high
		}
		if sheet == nil {
			continue
		}
		sources = append(sources, bands.Source{Sheet: sheet, Sample: sample})
		if lifted {
			sources = append(sources, s.lifts(ctx, from, sample)...)
		}
	}
	return sources
}

// bestSplice returns the best of a few spliced drafts, by what was ordered, its counts, its layout and how little of
// it is one piece of an example. It has no sheet if none could be made.
func (s *search) bestSplice(ctx context.Context, from *stock) (best spliced) {
	drafts := s.choices()
	sources := s.sources(ctx, from, s.Model.Horizontal() && len(s.seams.Shapes) == 0 && !s.backdrop)
	piece := tilemap.Cell{X: sources[0].Width / 5, Y: sources[0].Height / 5}
	if s.Model.Horizontal() {
		piece = tilemap.Cell{X: 4}
	}
	least := int64(math.MaxInt64)
	for try := 0; try < drafts || best.Sheet == nil && try < 3; try++ {
		draft := s.splice(ctx, s.rand, sources, piece, s.fit(ctx, from, s.style.lead).spare)
		if try == drafts-1 && try > 0 && (s.backdrop || s.Skeletons != nil && !s.Model.Side) {
			draft = s.fit(ctx, from, s.style.lead).full // in case all the others have lost an exit
		}
		if draft.Sheet == nil {
			continue
		}
		if drafts == 1 || s.Model.Horizontal() && !s.rich() && !s.backdrop && 4*draft.unbroken < s.area.Area() {
			return draft
		}
		if !s.adoptFilled(ctx, draft.Sheet) {
			continue
		}
		var j judgement
		s.judgeOrders(&j)
		s.judgeLayout(&j)
		own := s.unlikeness() + int64(min(j.cost[orders], 8)*s.area.Area()+8*j.cost[layout]+draft.unbroken/2)*cellUnit
		if own < least {
			best = draft
			least = own
		}
	}
	return best
}

// adoptFilled adopts a sheet, and solves any blank rows at its top. It reports whether it could.
func (s *search) adoptFilled(ctx context.Context, sheet *graft.Sheet) bool {
	if sheet.At(0, 0) == canvas.Blank {
		copy(s.sheet.Cells, sheet.Cells)
		copy(s.sheet.Marks, sheet.Marks)
		if !s.fillBlanks(ctx) {
			return false
		}
		sheet = s.sheet
	}
	s.adopt(sheet)
	return true
}

func (s *search) adopt(sheet *graft.Sheet) {
	copy(s.sheet.Cells, sheet.Cells)
	copy(s.sheet.Marks, sheet.Marks)
	s.sheet.Commit()
	s.recountAll()
}
