package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
)

// This file decides whether to keep one small change. It looks at the counts and at the cells near
// the change, so in a large map its work does not grow with the map.

// A standard says which changes to keep.
type standard struct {
	// heat is how much less like the examples each changed cell may make the map, at most.
	heat int64
	// copyPrice is how much more than one cell of likeness it is worth to change a cell that is still a copy.
	copyPrice int64
	// helps, if not nil, is asked about the changes after the first n of the journal.
	helps func(n int) bool
	// free says that the change may join and part open ground, since that is its purpose.
	free bool
	// roads says that it may add to a road that was planned, or take from it.
	roads bool
	// plants says that it puts back a prop, which if it is large may have ground of its own, as a cave has.
	plants bool
}

// anyHeat lets a change be kept however unlike the examples it is.
const anyHeat = 1 << 24

// try makes a change, and keeps it if it meets a standard and takes the map no further from its bounds.
func (s *search) try(std standard, propose func() bool) bool {
	start := len(s.sheet.Journal)
	unlike := s.unlikeness()
	tooAlike := s.tooAlike
	miss := missOfAll(s.Bounds, s.have.counts)
	if !propose() || len(s.sheet.Journal) == start || s.isForbidden(start) || !std.roads && s.wearsRoad(start) {
		s.sheet.Undo(start)
		return false
	}
	s.enter(start, 1)
	allowance := int64(len(s.sheet.Journal)-start) * int64(s.rand.Intn(int(std.heat)+1))
	allowance -= s.unlikeness() - unlike + (cellUnit+std.copyPrice)*int64(s.tooAlike-tooAlike)
	allowance -= s.roomPrice(start)
	keep := allowance >= 0 && missOfAll(s.Bounds, s.have.counts) <= miss && (std.helps == nil || std.helps(start))
	if !keep || std.heat < anyHeat && s.harms(start, std) {
		s.undo(start)
		return false
	}
	return true
}

// isForbidden reports whether the request rules out one of the latest changes.
func (s *search) isForbidden(start int) bool {
	return s.addsBanned(start) || s.altersKept(start) || s.altersSealed(start) || s.takesExitInland(start)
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
	if !s.paved || s.desperate {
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
