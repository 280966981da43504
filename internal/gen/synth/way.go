package synth

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file keeps the way through a map as winding as it is in the examples.

// A way is the two ends of the way through a map, and the least and the most steps that it should take.
type way struct {
	from, to    tilemap.Cell
	least, most int
}

// longestWatched is the most cells of a map whose way through is measured after each change. In a larger one, a few
// short cuts matter little.
const longestWatched = 1 << 14

// findWay sets the way through a draft that is seen from above. It should wind as much as those of the examples do.
func (s *search) findWay() {
	s.way = way{}
	if s.Model.Side || s.Wrap != "" || s.area.Area() > longestWatched {
		return
	}
	s.way.from, s.way.to, _ = s.endsOf(s.sheet)
	distance := s.Model.Grid.Distance(s.way.from, s.way.to)
	for _, sample := range s.style.kin {
		from, to, steps := s.endsOf(s.Samples[sample])
		if steps > 0 {
			own := steps * distance / s.Model.Grid.Distance(from, to)
			s.way.least = min(cmp.Or(s.way.least, own), own)
			s.way.most = max(s.way.most, own)
		}
	}
}

// endsOf returns the two furthest of a sheet's starts, goals and exits that open ground joins, and the steps between them.
func (s *search) endsOf(sheet *graft.Sheet) (from, to tilemap.Cell, steps int) {
	const mostTried = 16
	items := slices.Concat(s.tagged(tilemap.Start), s.tagged(tilemap.Goal), s.exitItems)
	var ends []tilemap.Cell
	for x, y := range sheet.Bounds().Cells() {
		c := sheet.Content(sheet.Index(x, y))
		isEnd := func(o int) bool { return slices.Contains(items, len(s.Names)+o) }
		if slices.Contains(items, int(c.Tile)) || c.Mark != 0 && slices.ContainsFunc(s.Carried[c.Mark], isEnd) {
			ends = append(ends, tilemap.Cell{X: x, Y: y})
		}
	}
	for _, a := range ends[:min(len(ends), mostTried)] {
		s.steps.Find(sheet.Canvas, s.Model.Grid, a, s.Open)
		for _, b := range ends {
			if s.steps.To(b) > 0 && s.Model.Grid.Distance(a, b) > s.Model.Grid.Distance(from, to) {
				from, to, steps = a, b, s.steps.To(b)
			}
		}
	}
	return from, to, steps
}

// wayMiss returns by how many steps the way through is too short or too long, give or take a tenth.
func (s *search) wayMiss() int {
	if s.way.most == 0 {
		return 0
	}
	s.grafter.Work += int64(s.area.Area())
	s.steps.Find(s.sheet.Canvas, s.Model.Grid, s.way.from, s.Open)
	steps := s.steps.To(s.way.to)
	return max(0, s.way.least*9/10-steps, steps-s.way.most*11/10)
}
