package synth

import (
	"context"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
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
	if !s.spliced && !s.rich() {
		s.sow(ctx)
	}
	s.findWay()
	renewing, annealing := s.effort()
	renewing >>= min(attempt/2, 4)
	annealing >>= min(attempt/2, 4)
	melts := s.rich() && s.paints() && (s.stale > 0 || s.paved || !s.spliced) // few patches fit among so many tiles, so all of the map is kept moving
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
		s.stirIn(ctx, s.area, standard{heat: max(0, firstHeat/2*(3*annealing-4*work)/(3*annealing))}, melts)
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
	}
	annealing = max(annealing, perCell*area)
	return annealing + min(perStaleCell*int64(s.stale), most), annealing
}

// paints reports whether stirring may use the solver. That needs the chain, and is too slow where it must keep to blocks.
func (s *search) paints() bool { return s.sampler != nil && len(s.seams.Shapes) == 0 }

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

// stirOnce proposes a patch: of something that the map lacks, over something that it has too much
// of, or moving something along.
func (s *search) stirOnce(r canvas.Rect) bool {
	if s.Periodic() {
		return s.cover(s.room(s.cellIn(r)))
	}
	reach := 1 << s.rand.Intn(3)
	if len(s.seams.Shapes) > 0 || !s.spliced && !s.rich() {
		reach = s.rand.Intn(3)
	} else if s.rand.Intn(8) == 0 {
		reach *= 3
	}
	choices := 5
	if s.Model.Horizontal() && !s.rich() {
		choices = 8 // stretching a shape is the one way to make a new one
	}
	switch s.rand.Intn(choices) {
	case 0, 1:
		site, ok := s.siteOf(s.lackingItem(), true)
		return ok && s.plant(site, r, reach)
	case 2:
		return s.slide(s.around(s.excessCell(r), reach))
	case 5, 6, 7:
		return s.reshape(s.crowdedCell(r))
	}
	return s.cover(s.around(s.excessCell(r), reach))
}

// sow solves for each tile that a solved draft should have and has none of, in a row or a column where an
// example has it. Patches can stretch what that makes, but cannot bring what its example ties to the border.
func (s *search) sow(ctx context.Context) {
	w := width{reach: coreSide, level: max(0, len(s.levels)-2)}
	for tile := range tilemap.Tile(len(s.Names)) {
		if s.have.counts[tile] > 0 || s.have.want[tile] < 2*sixteenths || s.errand[tile] {
			continue
		}
		s.repeat(ctx, 8, standard{heat: firstHeat}, func() bool {
			site, ok := s.siteOf(int(tile), true)
			at := s.cellIn(s.area)
			if s.rand.Intn(2) == 0 {
				at.X = int(site.X)
			} else {
				at.Y = int(site.Y)
			}
			return ok && s.force(ctx, s.clamp(at), s.only(tile), w)
		})
	}
	s.work = 0 // it is part of the draft
}

// room returns the room that holds a cell. Rooms are copied whole, since parts of two would lose the
// pattern of either. Along an axis with no period, it has a few cells.
func (s *search) room(at tilemap.Cell) canvas.Rect {
	r := s.around(at, 4)
	if s.Period.X > 2 {
		r.X0 = at.X - at.X%s.Period.X
		r.X1 = r.X0 + s.Period.X
	}
	if s.Period.Y > 2 {
		r.Y0 = at.Y - at.Y%s.Period.Y
		r.Y1 = r.Y0 + s.Period.Y
	}
	return r.Clip(s.area)
}

// crowdedCell returns the one of some random cells that has the least of the commonest tile round it.
func (s *search) crowdedCell(r canvas.Rect) (best tilemap.Cell) {
	most := -1
	for range 24 {
		at := s.cellIn(r)
		crowd := 0
		if s.sheet.At(at.X, at.Y) == s.Backgrounds[0] {
			crowd = -100
		}
		for _, step := range [...]tilemap.Cell{{X: -1}, {X: 1}, {Y: 1}, {Y: 2}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
			if tile := s.sheet.At(at.X+step.X, at.Y+step.Y); tile != s.Backgrounds[0] && tile != canvas.Outside {
				crowd++
			}
		}
		if crowd+100 > most {
			best = at
			most = crowd + 100
		}
	}
	return best
}

// reshape makes what stands in a cell of a side view a little wider or narrower, taller or lower.
func (s *search) reshape(at tilemap.Cell) bool {
	step := canvas.Edges(tilemap.Square4)[0][s.rand.Intn(4)]
	seed := s.around(at, 2)
	seed.Y0 = max(s.area.Y0, seed.Y0-2)
	return s.slideBy(seed, tilemap.Cell{X: step.X * s.Period.X, Y: step.Y * s.Period.Y})
}

// surplus returns how far an item's count is over what is aimed for, from -256 to 256.
func (s *search) surplus(item int) int64 {
	have := int64(s.have.counts[item]) * sixteenths
	want := s.have.want[item]
	return (have - want) * 256 / (have + want + 1)
}

// lackingItem returns the one of a few random items that the map lacks most.
func (s *search) lackingItem() int {
	best := s.rand.Intn(len(s.items))
	for range 2 {
		if other := s.rand.Intn(len(s.items)); s.surplus(other) < s.surplus(best) {
			best = other
		}
	}
	return best
}

// excessCell returns the one of a few random cells whose tile the map has most too much of. It
// seldom has the commonest tile, since changes among that are of little use.
func (s *search) excessCell(r canvas.Rect) tilemap.Cell {
	var best tilemap.Cell
	most := int64(-1 << 20)
	for range 1 + s.rand.Intn(6) {
		at := s.cellIn(r)
		tile := s.sheet.At(at.X, at.Y)
		own := s.surplus(int(tile)) - int64(s.have.counts[tile])*256/int64(s.sheet.Bounds().Area())
		if own > most {
			best = at
			most = own
		}
	}
	return best
}
