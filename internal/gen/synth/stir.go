package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// Stirring ends once it has changed turns times as many cells as the map has, its commonest tile
// aside, or once it has done its work.
const turns = 3

// firstHeat is the heat at which stirring begins.
const firstHeat = cellUnit / 2

// stir makes many random changes, so that a draft is no copy. It is simulated annealing: at first
// a change may take the counts well away from the examples', and at the end not at all. Each
// draft after a failed one is stirred less, since it then keeps more of what made its example work.
func (s *search) stir(ctx context.Context, attempt int) {
	if s.Model.Paper || s.backdrop || s.furnished && s.paved { // a map round a new road is new all over
		return
	}
	s.exact = true
	s.gentle = s.furnished || !s.spliced && !s.rich()
	if !s.spliced && !s.rich() {
		s.sow(ctx)
	}
	heat := int64(firstHeat)
	if s.furnished {
		heat /= 4 // it is new already
	}
	busy := int64(s.area.Area()) - slices.Max(s.style.want[:len(s.Names)])/sixteenths*int64(s.area.Area())/int64(s.Width*s.Height)
	work := max(1, s.effort()>>min(attempt, 4))
	changes := max(1, turns*busy>>min(attempt, 4))
	s.anneal(ctx, heat, work*3/4, changes)
	s.anneal(ctx, 0, s.grafter.Work/3, changes)
	s.grafter.Work = 0
}

// anneal makes changes while the heat falls to 0, until it has done some work or changed some cells.
func (s *search) anneal(ctx context.Context, heat, work, changes int64) {
	var std standard
	if s.furnished { // what the map still lacks should not be sprinkled over its empty ground
		std.helps = func(start int) bool {
			box := s.sheet.Changed(start)
			return s.Crowd(s.sheet.Canvas, box) > 2*perimeter(box)
		}
	}
	s.grafter.Work = 0
	for step, changed := 0, int64(0); s.grafter.Work < work && changed < changes; step++ {
		if step%256 == 0 && ctx.Err() != nil {
			return
		}
		s.sheet.Commit()
		std.heat = heat - max(heat*s.grafter.Work/work, heat*changed/changes)
		s.grafter.Work++
		s.try(std, s.stirOnce)
		changed += int64(len(s.sheet.Journal))
	}
}

// effort returns the most work that stirring may do. The more tiles there are, the more patches
// must be tried for one that fits. The fewer examples a draft was spliced from, the more of it is
// still a copy.
func (s *search) effort() int64 {
	const fewExamples = 4
	perCell := min(int64(len(s.Names))*3, 400)
	least := int64(0)
	switch {
	case s.Periodic():
		perCell += 30
	case s.spliced && len(s.Samples) > fewExamples && s.Model.Horizontal():
		perCell /= 3
	case s.spliced:
		least = 200_000
	}
	if slices.ContainsFunc(s.Factors, func(f uint64) bool { return f != markov.Unit }) {
		perCell += 30
	}
	return max(least, perCell*int64(s.area.Area()))
}

// stirOnce proposes a patch: of something that the map lacks, over something that it has too much
// of, or moving something along.
func (s *search) stirOnce() bool {
	if s.Periodic() {
		return s.cover(s.room(s.cellIn(s.area)))
	}
	reach := 1 << s.rand.Intn(3)
	if s.gentle {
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
		return ok && s.plant(site, s.area, reach)
	case 2:
		return s.slide(s.around(s.excessCell(), reach))
	case 5, 6, 7:
		return s.reshape(s.crowdedCell())
	}
	return s.cover(s.around(s.excessCell(), reach))
}

// sow solves for each tile that a solved draft should have and has none of, in a row or a column where an
// example has it. Patches can stretch what that makes, but cannot bring what its example ties to the border.
func (s *search) sow(ctx context.Context) {
	w := width{reach: coreSide, level: max(0, len(s.levels)-2)}
	for tile := range tilemap.Tile(len(s.Names)) {
		if s.counts[tile] > 0 || s.style.want[tile] < 2*sixteenths || s.errand[tile] {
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
func (s *search) crowdedCell() (best tilemap.Cell) {
	most := -1
	for range 24 {
		at := s.cellIn(s.area)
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
	have := int64(s.counts[item]) * sixteenths
	want := s.style.want[item]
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
func (s *search) excessCell() tilemap.Cell {
	var best tilemap.Cell
	most := int64(-1 << 20)
	for range 1 + s.rand.Intn(6) {
		at := s.cellIn(s.area)
		tile := s.sheet.At(at.X, at.Y)
		own := s.surplus(int(tile)) - int64(s.counts[tile])*256/int64(s.sheet.Bounds().Area())
		if own > most {
			best = at
			most = own
		}
	}
	return best
}
