package walk

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A roomSet is some rooms, in the order in which they were added.
type roomSet struct {
	has  []bool
	list []int
}

func (g *graph) newSet(rooms ...int) *roomSet {
	s := &roomSet{has: make([]bool, len(g.rooms))}
	for _, r := range rooms {
		s.add(r)
	}
	return s
}

func (s *roomSet) add(room int) {
	if !s.has[room] {
		s.has[room] = true
		s.list = append(s.list, room)
	}
}

// asAdded yields the rooms, including those that are added meanwhile.
func (s *roomSet) asAdded(yield func(room int) bool) {
	next := 0
	for next < len(s.list) && yield(s.list[next]) {
		next++
	}
}

func (s *roomSet) hasAny(rooms []int) bool {
	return slices.ContainsFunc(rooms, func(r int) bool { return s.has[r] })
}

func (s *roomSet) clear() {
	for _, r := range s.list {
		s.has[r] = false
	}
	s.list = s.list[:0]
}

// The directions of a flood: to where the player can go, or to where the player can come from.
const forwards, backwards = true, false

// flood adds to a set every room that can be reached from it, through the rooms that pass. A nil
// function passes all, as if every lock were open.
func (g *graph) flood(s *roomSet, forward bool, pass func(room int) bool) *roomSet {
	for from := range s.asAdded {
		next := g.rooms[from].in
		if forward {
			next = g.rooms[from].out
		}
		for _, r := range next {
			if !s.has[r] && (pass == nil || pass(r)) {
				s.add(r)
			}
		}
	}
	return s
}

// cellsIn returns the cells of each wanted room, leaving out gates and keys if it has others.
func (g *graph) cellsIn(wanted *roomSet) map[int][]tilemap.Cell {
	roomOf := func(region int) int { return g.at(g.regions.Firsts[region]) }
	cells := map[int][]tilemap.Cell{}
	for region, list := range g.regions.Cells(func(region int) bool { return wanted.has[roomOf(region)] }) {
		if list != nil {
			cells[roomOf(region)] = append(cells[roomOf(region)], list...)
		}
	}
	for _, r := range wanted.list {
		if cells[r] == nil {
			cells[r] = []tilemap.Cell{g.cellOf(g.rooms[r].spot)}
		}
	}
	return cells
}
