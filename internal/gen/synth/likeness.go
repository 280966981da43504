package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// This file decides whether to keep one small change. It looks only at the counts and at the
// cells near the change, so its work does not grow with the map.

// cellUnit is the unlikeness of one cell that is in excess.
const cellUnit = 256

// A tally counts what is on the sheet.
type tally struct {
	counts     []int // of each item
	kindCounts []int
	outlines   []int
	unlike     int64  // a χ² distance of all three from the style's
	sought     []bool // scratch space for each item
}

func (t *task) newTally() tally {
	return tally{counts: make([]int, len(t.items)), kindCounts: make([]int, t.kinds), sought: make([]bool, len(t.items))}
}

// distance returns half of one term of a χ² distance.
func distance(count int, want, slack int64) int64 {
	have := int64(count) * sixteenths
	return (have - want) * (have - want) * (cellUnit / sixteenths / 2) / (have + want + slack)
}

func (s *search) addItem(i, n int) {
	it := &s.items[i]
	before := s.unlikeness(i)
	s.counts[i] += n
	s.kindCounts[it.kind] += n
	s.unlike += (s.unlikeness(i) - before) * it.weight
}

// unlikeness returns the terms of the χ² distance that an item's count is in.
func (s *search) unlikeness(i int) int64 {
	if s.furnished { // each prop was planted by number, and one should not stand in for another
		return 2 * distance(s.counts[i], s.style.want[i], 1)
	}
	const slack = 6 * sixteenths // so that rare tiles may come and go
	kind := s.items[i].kind
	return distance(s.counts[i], s.style.want[i], slack) + distance(s.kindCounts[kind], s.style.wantKind[kind], slack)
}

func (s *search) addContent(c graft.Content, n int) {
	s.addItem(int(c.Tile), n)
	if c.Mark != 0 {
		for _, o := range s.Carried[c.Mark] {
			s.addItem(len(s.Names)+o, n)
		}
	}
}

// recountAll counts a new draft.
func (s *search) recountAll() {
	counts := make([]int, len(s.items))
	for x, y := range s.sheet.Bounds().Cells() {
		c := s.sheet.Content(s.sheet.Index(x, y))
		counts[c.Tile]++
		if c.Mark != 0 {
			for _, o := range s.Carried[c.Mark] {
				counts[len(s.Names)+o]++
			}
		}
	}
	clear(s.counts)
	clear(s.kindCounts)
	s.unlike = 0
	for i, n := range counts {
		s.addItem(i, n)
	}
	s.recountOutlines()
}

// enter counts the changes after the first n of the journal.
func (s *search) enter(n int) {
	s.enterOutlines(n, 1)
	for _, c := range s.sheet.Journal[n:] {
		s.addContent(c.Was, -1)
		s.addContent(c.Now, 1)
	}
}

// undo takes back changes that have been counted, until the journal has n.
func (s *search) undo(n int) {
	s.enterOutlines(n, -1)
	for _, c := range slices.Backward(s.sheet.Journal[n:]) {
		s.addContent(c.Now, -1)
		s.addContent(c.Was, 1)
	}
	s.sheet.Undo(n)
}

// A standard says which changes to keep.
type standard struct {
	// heat is how much less like the examples each changed cell may make the map, at most.
	heat int64
	// helps, if not nil, is asked about the changes after the first n of the journal.
	helps func(n int) bool
	// free says that the change may join and part open ground, since that is its purpose.
	free bool
	// roads says that it may add to a road that was planned, or take from it.
	roads bool
}

// anyHeat lets a change be kept however unlike the examples it is.
const anyHeat = 1 << 24

// try makes a change, and keeps it if it meets a standard and takes the map no further from its bounds.
func (s *search) try(std standard, propose func() bool) bool {
	start := len(s.sheet.Journal)
	unlike := s.unlike
	miss := missOfAll(s.Bounds, s.counts)
	if !propose() || len(s.sheet.Journal) == start || s.isForbidden(start) || !std.roads && s.wearsRoad(start) {
		s.sheet.Undo(start)
		return false
	}
	s.enter(start)
	allowance := int64(len(s.sheet.Journal)-start)*int64(s.rand.Intn(int(std.heat)+1)) - (s.unlike - unlike)
	keep := allowance >= 0 && missOfAll(s.Bounds, s.counts) <= miss && (std.helps == nil || std.helps(start))
	if !keep || std.heat < anyHeat && s.damage(start, std.free) > min(allowance, (roadPrice-1)*cellUnit) {
		s.undo(start)
		return false
	}
	return true
}

// isForbidden reports whether the request rules out one of the latest changes.
func (s *search) isForbidden(start int) bool {
	return s.addsBanned(start) || s.altersKept(start) || s.altersSealed(start)
}

func (s *search) addsBanned(start int) bool {
	for _, c := range s.sheet.Journal[start:] {
		if s.Factors[c.Now.Tile] == 0 && c.Now.Tile != c.Was.Tile && (s.pins == nil || s.pins.Cells[c.Index] != c.Now.Tile) {
			return true
		}
	}
	return false
}

// wearsRoad reports whether the latest changes alter a narrow road that was planned.
func (s *search) wearsRoad(start int) bool {
	if !s.furnished || s.desperate {
		return false
	}
	return slices.ContainsFunc(s.Networks[1:], func(road anatomy.Network) bool {
		return road.Widths[0] < wideRoad && s.alters(start, road.Member)
	})
}

// gain returns how many more members of a set of tiles the latest changes have made outside a rectangle.
func (s *search) gain(start int, member []bool, outside canvas.Rect) (n int64) {
	for _, c := range s.sheet.Journal[start:] {
		if member[c.Was.Tile] == member[c.Now.Tile] {
			continue
		}
		switch at := s.sheet.Cell(int(c.Index)); {
		case outside.Has(at.X, at.Y):
		case member[c.Now.Tile]:
			n++
		default:
			n--
		}
	}
	return n
}

// What damage to the layout costs, in cells of unlikeness.
const (
	partedPrice = 24 // open ground is in one more piece
	joinedPrice = 6  // or in one fewer
	roadPrice   = 1 << 12

	// Pieces are counted this far round a change.
	lookAround = 8
)

// damage returns the price of what the latest changes have done to the layout near them.
func (s *search) damage(start int, free bool) (price int64) {
	changed := s.sheet.Changed(start)
	near := changed.Grow(lookAround).Clip(s.sheet.Bounds())
	growth := func(measure func() int) int64 {
		now := measure()
		s.sheet.Before(start, func() { now -= measure() })
		return int64(now)
	}
	for i, network := range s.Networks {
		if i == 0 && (free || s.Model.Horizontal() && !s.rich()) || !s.alters(start, network.Member) {
			continue
		}
		s.grafter.Work += int64(near.Area())
		more := growth(func() int {
			s.regions.Find(s.sheet.Canvas, s.Model.Grid, near, network.Member)
			return len(s.regions.List)
		})
		if i == 0 {
			price += max(more*partedPrice, -more*joinedPrice)
		} else {
			price += max(more, 0) * roadPrice
		}
	}
	if len(s.Networks) > 1 {
		reach := changed.Grow(anatomy.MaxReach).Clip(s.sheet.Bounds())
		price += max(0, growth(func() int { return s.untethered(reach) })) * roadPrice
	}
	if !s.Model.Side && !free {
		price += max(0, s.gain(start, s.Open, s.sheet.Inner())) * partedPrice // holes in the border
	}
	return price * cellUnit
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
