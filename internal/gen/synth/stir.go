package synth

import (
	"context"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
)

// firstHeat is about the heat of a change that makes a map new.
const firstHeat = cellUnit / 2

// landmark is the size from which a thing is still a copy, wherever it is put.
const landmark = 200

// stir makes many random changes, so that a draft is like the examples and yet no copy. First it takes on the sectors
// that are still copies, and the longer they hold out, the more likeness it gives up for them. Then it anneals: at first
// a change may take the map some way from the examples' counts, and at the end not at all. Later drafts are stirred
// less, since they then keep more of what made their example work.
func (s *search) stir(ctx context.Context, attempt int) {
	if s.Model.Paper || s.backdrop {
		return
	}
	s.width = s.widen(0)
	if !s.Periodic() {
		s.growth = min(s.growth, landmark)
	}
	if s.paintsAll() && !s.rich() { // the chain makes new things, where a patch would bring the old
		s.growth = smallPatch
	}
	if !s.spliced && !s.rich() {
		s.drawMissing(ctx)
	}
	s.findWay()
	effort := max(1, s.effort()>>min(attempt/2, 4))
	heats := s.rich() && s.paints() && s.tooAlike > 0 // few patches fit among so many tiles, so all of the map is kept moving
	if heats {
		s.renewWithHeat(ctx, effort+min(6000*int64(s.tooAlike), mostPainting)>>min(attempt/2, 4))
	} else if !s.Periodic() { // rooms are meant to be copies
		s.renew(ctx, effort)
	}
	s.anneal(ctx, effort, heats || s.paved || s.paintsAll())
	s.way = way{} // the rules come first
	s.grafter.Work = 0
}

// mostPainting is about the most work that is done with the solver's help. A larger map is new enough with less for each cell.
const mostPainting = 5_000_000

// renew changes the sectors that are still copies, until some work has passed without gain.
func (s *search) renew(ctx context.Context, patience int64) {
	limit := patience
	if s.paints() {
		patience *= 2
		limit += mostPainting
	}
	least, since := s.tooAlike, int64(0)
	for work := range s.working(ctx, limit) {
		if s.tooAlike < least {
			least, since = s.tooAlike, work
		}
		if s.tooAlike == 0 || work-since > patience {
			return
		}
		copyPrice := 3 * firstHeat * min(work, patience) / patience
		s.stirIn(ctx, s.copiedSector(), standard{copyPrice: copyPrice}, 2*work > patience)
	}
}

// renewWithHeat is renew with a heat that falls as the price of a copied cell rises.
func (s *search) renewWithHeat(ctx context.Context, effort int64) {
	for work := range s.working(ctx, effort) {
		if s.tooAlike == 0 {
			return
		}
		std := standard{heat: 3 * firstHeat / 2 * (effort - work) / effort, copyPrice: 3 * firstHeat * work / effort}
		s.stirIn(ctx, []canvas.Rect{s.copiedSector(), s.area}[s.rand.Intn(2)], std, true)
	}
}

// anneal makes changes anywhere while the heat falls to 0. It ends once it has done its work, or has changed three times
// as many cells as the map has beside its commonest tile.
func (s *search) anneal(ctx context.Context, effort int64, chain bool) {
	enough := 1 + 3*int64(s.Width*s.Height-slices.Max(s.have.counts))
	changed := int64(0)
	for work := range s.working(ctx, effort) {
		done := max(1000*work/effort, 1000*changed/enough)
		if done >= 1000 {
			return
		}
		s.stirIn(ctx, s.area, standard{heat: max(0, firstHeat/2*(750-done)/750)}, chain)
		if !chain { // the chain changes many cells for little gain
			changed += int64(len(s.sheet.Journal))
		}
	}
}

// effort returns about the work that each part of stirring does. The more tiles there are, the more patches must be
// tried for one that fits.
func (s *search) effort() int64 {
	area := int64(s.area.Area() - s.pinned)
	perCell := min(int64(len(s.Names))*3, 400)
	if s.Periodic() || s.weighted() {
		perCell += 30
	}
	scroller := s.spliced && s.Model.Horizontal() && s.Width >= 4*s.Height && !s.rich()
	switch {
	case scroller && len(s.Samples) > 4:
		return perCell * area / 12 // splicing has shuffled many examples well
	case s.rich() && !s.paints():
		return perCell * min(area, 2000+area/4) // patches alone soon have done what they can
	case s.paintsAll():
		return max(perCell*area, min(2000*area, mostPainting/2))
	case s.spliced && !scroller:
		return max(perCell*area, 200_000)
	}
	return perCell * area
}

// paints reports whether stirring may use the solver. That needs the chain, and is too slow where it must keep to blocks.
func (s *search) paints() bool { return s.sampler != nil && len(s.seams.Shapes) == 0 }

// paintsAll reports whether a draft that the solver drew is annealed with its help too. With over 16 tiles, few patches fit such a draft.
func (s *search) paintsAll() bool { return !s.spliced && s.paints() && len(s.Names) > 16 }

// working yields the work that has been done, until that reaches an amount or ctx ends.
func (s *search) working(ctx context.Context, amount int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		s.grafter.Work = 0
		for step := 0; s.grafter.Work < amount && (step%16 != 0 || ctx.Err() == nil); step++ {
			s.sheet.Commit()
			s.grafter.Work++
			if !yield(s.grafter.Work) {
				return
			}
		}
	}
}

// stirIn tries one change in a rectangle: a patch or now and then, if it may, the chain.
func (s *search) stirIn(ctx context.Context, r canvas.Rect, std standard, chain bool) {
	const patchesPerPaint = 12
	if chain && s.paints() && s.rand.Intn(patchesPerPaint) == 0 {
		s.try(std, func() bool { return s.repaint(ctx, s.cellIn(r)) })
	} else {
		s.try(std, func() bool { return s.stirOnce(r) })
	}
}

func (t *task) weighted() bool {
	return slices.ContainsFunc(t.Factors, func(f uint64) bool { return f != markov.Unit })
}
