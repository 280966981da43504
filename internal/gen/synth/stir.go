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
		s.sow(ctx)
	}
	s.findWay()
	renewing, annealing := s.effort()
	renewing >>= min(attempt/2, 4)
	annealing >>= min(attempt/2, 4)
	melts := s.rich() && s.paints() && (s.stale > 0 || s.paved) // few patches fit among so many tiles, so all of the map is kept moving
	for work := range s.working(ctx, renewing) {
		if s.stale == 0 {
			break
		}
		std := standard{unrest: 3 * firstHeat * work / renewing}
		r := s.staleSector()
		if melts {
			std.heat = 3 * firstHeat / 2 * (renewing - work) / renewing
			r = []canvas.Rect{r, s.area}[s.rand.Intn(2)]
		}
		s.stirIn(ctx, r, std, melts || work > annealing)
	}
	for work := range s.working(ctx, annealing) {
		s.stirIn(ctx, s.area, standard{heat: max(0, firstHeat/2*(3*annealing-4*work)/(3*annealing))}, melts || s.paintsAll())
	}
	s.way = way{} // the rules come first
	s.grafter.Work = 0
}

// effort returns the most work that each part of stirring may do. The more tiles there are, the more patches must be
// tried for one that fits.
func (s *search) effort() (renewing, annealing int64) {
	const perStaleCell, most = 6000, 5_000_000
	area := int64(s.area.Area() - s.pinned)
	perCell := min(int64(len(s.Names))*3, 400)
	if s.Periodic() || s.weighted() {
		perCell += 30
	}
	switch {
	case s.spliced && s.Model.Horizontal() && len(s.Samples) > 4 && s.Width >= 4*s.Height && !s.rich():
		return perCell * area / 12, perCell * area / 12 // splicing has shuffled many examples well
	case s.Periodic():
		return 0, perCell * area // rooms are meant to be copies
	case s.rich() && !s.paints():
		area = min(area, 2000+area/4) // patches alone soon have done what they can
		return perCell * area, perCell * area
	case s.spliced:
		annealing = 200_000
	case s.paintsAll():
		annealing = min(most/2, 2000*area)
	}
	annealing = max(annealing, perCell*area)
	return annealing + min(perStaleCell*int64(s.stale), most), annealing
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
