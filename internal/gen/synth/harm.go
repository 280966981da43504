package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
)

// This file tells whether one small change harms the layout. A draft that was spliced has its example's
// layout: a closed border, roads that join up, a long way round. Stirring must not wear that away.

// lookAround is how far round a change the layout is looked at.
const lookAround = 8

// harms reports whether the latest changes part a road, bend it out of shape, or take it from a door or the border. Unless that
// is their purpose, they may also not part or join open ground, open the border, or take the way through further from its length.
func (s *search) harms(start int, std standard) bool {
	changed := s.sheet.Changed(start)
	near := changed.Grow(lookAround).Clip(s.sheet.Bounds())
	for i := range s.Networks {
		network := &s.Networks[i]
		if i == 0 && (std.free || s.Periodic() || s.Model.Horizontal() && !s.rich()) || !s.compare(start, near, network.Member) {
			continue
		}
		if i == 0 && s.harmsOpenGround(start, near, std) || i > 0 && s.harmsRoad(start, near, network) {
			return true
		}
	}
	for _, strand := range s.Strands {
		if !std.free && !std.plants && s.compare(start, near, strand) && s.breaks(near) {
			return true
		}
	}
	reach := changed.Grow(anatomy.MaxReach).Clip(s.sheet.Bounds())
	return len(s.Networks) > 1 && s.worsens(start, func() int { return s.untethered(reach) })
}

// compare finds the regions of some tiles in a rectangle before and after the latest changes, unless they are the same.
func (s *search) compare(start int, r canvas.Rect, member []bool) (differ bool) {
	if !s.alters(start, member) {
		return false
	}
	s.grafter.Work += int64(r.Area())
	s.sheet.Before(start, func() { s.former.Find(s.sheet.Canvas, s.Model.Grid, r, member) })
	s.regions.Find(s.sheet.Canvas, s.Model.Grid, r, member)
	return true
}

// breaks reports whether the regions that were compared are now in more pieces, or leave the map in fewer places.
func (s *search) breaks(near canvas.Rect) bool {
	parts, _ := s.partsAndJoins(near)
	_, places := s.onRim(&s.regions, near)
	_, formerPlaces := s.onRim(&s.former, near)
	return parts || len(s.regions.List) > len(s.former.List) || places < formerPlaces
}

func (s *search) harmsOpenGround(start int, near canvas.Rect, std standard) bool {
	parts, joins := s.partsAndJoins(near)
	parts = parts || len(s.regions.List) > len(s.former.List) && (!std.plants || len(s.sheet.Journal)-start < landmark/4)
	cells, places := s.onRim(&s.regions, near)
	formerCells, formerPlaces := s.onRim(&s.former, near)
	opens := !s.Model.Side && (cells > formerCells || places > formerPlaces)
	return parts || joins && s.spliced || opens || s.worsens(start, s.wayMiss)
}

func (s *search) harmsRoad(start int, near canvas.Rect, road *anatomy.Network) bool {
	misshapen := func() int { return road.Misshapen(s.sheet.Canvas, near) }
	return s.breaks(near) || road.Widths[0] < wideRoad && s.worsens(start, misshapen)
}

// roomPrice returns what the latest changes cost by parting a dungeon's rooms, or by giving it a second door that leads
// nowhere. One such is its entrance.
func (s *search) roomPrice(start int) int64 {
	if s.Walls.Thickness == 0 || s.Wrap != "" {
		return 0
	}
	changed := s.sheet.Changed(start)
	flaws := func() int {
		groups, loose := s.Walls.Survey(s.sheet.Canvas, changed)
		return groups + 2*max(loose-1, 0)
	}
	rise := flaws()
	s.sheet.Before(start, func() { rise -= flaws() })
	return int64(rise*s.Period.X*s.Period.Y/3) * cellUnit
}

// worsens reports whether the latest changes have raised some measure.
func (s *search) worsens(start int, measure func() int) bool {
	rise := measure()
	if rise > 0 {
		s.sheet.Before(start, func() { rise -= measure() })
	}
	return rise > 0
}

// partsAndJoins compares the regions of a rectangle before and after a change. It reports whether two
// cells of its rim have been parted, and whether two have been joined.
func (s *search) partsAndJoins(r canvas.Rect) (parts, joins bool) {
	var links [][2]int
	for x, y := range r.Rim() {
		link := [2]int{s.former.At(x, y), s.regions.At(x, y)}
		if min(link[0], link[1]) < 0 || slices.Contains(links, link) {
			continue
		}
		for _, other := range links {
			parts = parts || other[0] == link[0]
			joins = joins || other[1] == link[1]
		}
		links = append(links, link)
	}
	return parts, joins
}

// onRim returns how many cells the regions of a rectangle have on the map's border, and in how many places.
func (s *search) onRim(regions *canvas.Regions, r canvas.Rect) (cells, places int) {
	for x, y := range r.Rim() {
		if regions.At(x, y) < 0 || s.sheet.Inner().Has(x, y) {
			continue
		}
		cells++
		across := y == 0 || y == s.Height-1
		if across && regions.At(x-1, y) < 0 || !across && regions.At(x, y-1) < 0 {
			places++
		}
	}
	return cells, places
}

// alters reports whether one of the latest changes takes a cell into or out of a set of tiles.
func (s *search) alters(start int, member []bool) bool {
	for _, c := range s.sheet.Journal[start:] {
		if member[c.Was.Tile] != member[c.Now.Tile] {
			return true
		}
	}
	return false
}

// untethered counts the cells of r that are further from their road than in any example.
func (s *search) untethered(r canvas.Rect) (n int) {
	for x, y := range r.Cells() {
		tether := s.Tethers[s.sheet.At(x, y)]
		if tether.Network > 0 && s.StepsDown(s.sheet.Canvas, x, y, s.Networks[tether.Network].Member) > max(tether.Reach, 2) {
			n++
		}
	}
	return n
}
