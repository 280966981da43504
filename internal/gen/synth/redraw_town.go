package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
)

// This file drafts a window of a town, whose streets stay while all that stands between them is new.

// rebuildTown clears the free cells of all but their roads, and plants houses and other props there again. Stirring
// alone would swap the houses for trees, which fit anywhere. It reports false if the cells cannot be cleared.
func (s *search) rebuildTown(ctx context.Context, w Window) bool {
	if !s.draftFromOld(ctx, w) {
		return false
	}
	before := s.facing()
	if !s.clearAllButRoads(ctx) {
		return false
	}
	s.drafted = drafted{spliced: true, paved: true} // so it is stirred as a whole town is
	s.width = s.widen(0)
	props := s.Props[s.style.lead]
	houses := slices.DeleteFunc(slices.Clone(props), func(p anatomy.Prop) bool { return !p.Faces() })
	for try := 0; try < 2*len(houses) && s.facing() < before && ctx.Err() == nil; try++ {
		s.replant(ctx, houses[s.rand.Intn(len(houses))], anyHeat-1) // however many the examples have, and yet without harm
	}
	s.fillFrontage(ctx, houses)
	s.aimToKeep()
	cells := s.Samples[s.style.lead].Bounds().Area()
	for _, prop := range props {
		if !prop.Faces() && prop.Network == 0 && s.rand.Intn(cells) < s.area.Area()-s.pinned {
			s.replant(ctx, prop, firstHeat)
		}
	}
	return true
}

// aimToKeep raises the counts that are aimed for to what the sheet has, unless weights ask for others. A window's share
// of any one house is a fraction, so stirring would take them all away.
func (s *search) aimToKeep() {
	if s.weighted() {
		return
	}
	own := *s.style
	own.items.want = slices.Clone(own.items.want)
	own.squares = aim{}
	for tile := range s.Names {
		own.items.want[tile] = max(own.items.want[tile], int64(s.have.counts[tile])*sixteenths)
	}
	s.style = &own
	s.recountAll()
}

// clearAllButRoads makes the free cells as plain as they can be. Roads, starts and goals stay.
func (s *search) clearAllButRoads(ctx context.Context) bool {
	keep := func(w *constraint.Window) {
		for x, y := range s.area.Cells() {
			tile := s.sheet.At(x, y)
			isRoad := func(road anatomy.Network) bool { return road.Member[tile] }
			if s.marker[tile] || slices.ContainsFunc(s.Networks[1:], isRoad) {
				w.Fix(x, y, tile)
			}
		}
	}
	outcome := s.solve(ctx, len(s.levels)-1, s.area, s.plainest, constraint.Effort{Backtracks: backtracks}, keep)
	s.work = 0 // it is part of the draft
	s.sheet.Commit()
	s.recountAll()
	return outcome == constraint.Solved
}
