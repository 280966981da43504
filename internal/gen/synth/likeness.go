package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file decides whether to keep one small change. It looks only at the counts and at the
// cells near the change, so its work does not grow with the map.

// cellUnit is the unlikeness of one cell that is in excess.
const cellUnit = 256

// A tally counts what is on the sheet.
type tally struct {
	counts     []int // of each item
	kindCounts []int
	unlike     int64  // a χ² distance of both from the style's
	sought     []bool // scratch space for each item
}

func (t *task) newTally() tally {
	return tally{counts: make([]int, len(t.items)), kindCounts: make([]int, t.kinds), sought: make([]bool, len(t.items))}
}

// distance returns one term of the χ² distance. It is halved, since each cell is in two terms.
func (s *search) distance(count int, want int64) int64 {
	have, slack := int64(count)*sixteenths, int64(6) // with slack, rare tiles may come and go
	if s.furnished {
		slack = 0 // the props were planted by number, and a landmark should stay rare
	}
	return (have - want) * (have - want) * (cellUnit / sixteenths / 2) / (have + want + slack*sixteenths + 1)
}

func (s *search) addItem(i, n int) {
	it, st := &s.items[i], s.style
	before := s.distance(s.counts[i], st.want[i]) + s.distance(s.kindCounts[it.kind], st.wantKind[it.kind])
	s.counts[i] += n
	s.kindCounts[it.kind] += n
	after := s.distance(s.counts[i], st.want[i]) + s.distance(s.kindCounts[it.kind], st.wantKind[it.kind])
	s.unlike += (after - before) * it.weight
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
}

// enter counts the changes after the first n of the journal.
func (s *search) enter(n int) {
	for _, c := range s.sheet.Journal[n:] {
		s.addContent(c.Was, -1)
		s.addContent(c.Now, 1)
	}
}

// undo takes back changes that have been counted, until the journal has n.
func (s *search) undo(n int) {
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
}

// anyHeat lets a change be kept however unlike the examples it is.
const anyHeat = 1 << 24

// try makes a change, and keeps it if it meets a standard and takes the map no further from its bounds.
func (s *search) try(std standard, propose func() bool) bool {
	start, unlike, miss := len(s.sheet.Journal), s.unlike, missOfAll(s.Bounds, s.counts)
	if !propose() || len(s.sheet.Journal) == start || s.addsBanned(start) {
		s.sheet.Undo(start)
		return false
	}
	s.enter(start)
	allowance := int64(len(s.sheet.Journal)-start)*int64(s.rand.Intn(int(std.heat)+1)) - (s.unlike - unlike)
	keep := allowance >= 0 && missOfAll(s.Bounds, s.counts) <= miss && (std.helps == nil || std.helps(start))
	if !keep || std.heat < anyHeat && s.damage(start, std.free) > allowance {
		s.undo(start)
		return false
	}
	return true
}

func (s *search) addsBanned(start int) bool {
	for _, c := range s.sheet.Journal[start:] {
		if s.Factors[c.Now.Tile] == 0 && c.Now.Tile != c.Was.Tile && (s.pins == nil || s.pins.Cells[c.Index] != c.Now.Tile) {
			return true
		}
	}
	return false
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
	gain := func(measure func() int) int64 {
		now := measure()
		s.sheet.Before(start, func() { now -= measure() })
		return int64(now)
	}
	for i, network := range s.Networks {
		if i == 0 && (free || s.Model.Horizontal() && !s.rich()) || !s.alters(start, network.Member) {
			continue
		}
		s.grafter.Work += int64(near.Area())
		more := gain(func() int {
			s.regions.Find(s.sheet.Canvas, s.Model.Grid, near, network.Member)
			return len(s.regions.List)
		})
		if i == 0 {
			price += max(more*partedPrice, -more*joinedPrice)
		} else {
			price += max(more, 0) * roadPrice
		}
		if i > 0 && s.furnished && network.Widths[0] < wideRoad {
			price += 2 * int64(len(s.sheet.Journal)-start) // a road that was planned keeps its shape
		}
	}
	if len(s.Networks) > 1 {
		reach := changed.Grow(anatomy.MaxReach).Clip(s.sheet.Bounds())
		price += max(0, gain(func() int { return len(s.untethered(reach)) })) * roadPrice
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

// untethered returns the cells of r that are further from their road than in any example.
func (s *search) untethered(r canvas.Rect) (cells []tilemap.Cell) {
	for x, y := range r.Cells() {
		tether := s.Tethers[s.sheet.At(x, y)]
		if tether.Network > 0 && s.StepsDown(s.sheet.Canvas, x, y, s.Networks[tether.Network].Member) > max(tether.Reach, 2) {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells
}
