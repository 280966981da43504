package synth

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file chooses the patches that stirring tries.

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

// drawMissing solves for each tile that a solved draft should have and has none of, in a row or a column where an
// example has it. Patches can stretch what that makes, but cannot bring what its example ties to the border.
func (s *search) drawMissing(ctx context.Context) {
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
