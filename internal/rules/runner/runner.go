// Package runner moves a player who cannot jump, a cell at a time, as in Lode Runner. It walks, falls
// straight down, climbs ladders, hangs from ropes, and digs the floor on either side of it.
package runner

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Flags say what a cell is to the player.
type Flags uint8

// A cell with no flag is open.
const (
	Solid Flags = 1 << iota
	Diggable
	Platform
	Ladder
	Rope
	Deadly
)

// A Board is a level. Walls close its sides and its top.
type Board struct {
	Width, Height int
	Cells         []Flags // row by row
	Below         Flags   // Solid or Deadly
}

// At returns the flags of any cell.
func (b *Board) At(c tilemap.Cell) Flags {
	switch {
	case c.X < 0 || c.X >= b.Width || c.Y < 0:
		return Solid
	case c.Y >= b.Height:
		return b.Below
	}
	return b.Cells[c.Y*b.Width+c.X]
}

// A run is some neighbouring holes in one row, from first to just before end.
type run struct{ first, end int32 }

func (r run) holds(x int) bool { return int(r.first) <= x && x < int(r.end) }

// A State is the player at rest, with the holes that are open in its own row and in the row below.
// Any other hole counts as filled again, since the player can wait for that where it has climbed to.
type State struct {
	At          tilemap.Cell
	here, below run
}

// HasHoles reports whether any hole is open.
func (s State) HasHoles() bool { return s.here != run{} || s.below != run{} }

func (b *Board) seenFrom(s State, c tilemap.Cell) Flags {
	if c.Y == s.At.Y && s.here.holds(c.X) || c.Y == s.At.Y+1 && s.below.holds(c.X) {
		return 0
	}
	return b.At(c)
}

// A Move is one step with the fall that follows it, one dig, or a wait for the holes to fill.
type Move struct {
	To   State
	Path []tilemap.Cell // the cells entered; if the player dies, as far as it lives
	Dies bool
	Dug  []tilemap.Cell
}

func beside(c tilemap.Cell, dx, dy int) tilemap.Cell { return tilemap.Cell{X: c.X + dx, Y: c.Y + dy} }

func supports(here, below Flags) bool {
	return here&(Ladder|Rope) != 0 || below&(Solid|Platform|Ladder) != 0 && below&Deadly == 0
}

// Fall returns the move of a player who enters a cell, and falls from it until something holds it.
func (b *Board) Fall(from State, into tilemap.Cell) Move {
	var m Move
	for at := into; ; at.Y++ {
		if b.seenFrom(from, at)&Deadly != 0 {
			m.Dies = true
			return m
		}
		m.Path = append(m.Path, at)
		if !supports(b.seenFrom(from, at), b.seenFrom(from, beside(at, 0, 1))) {
			continue
		}
		m.To.At = at
		switch at.Y - from.At.Y {
		case 0:
			m.To.here, m.To.below = from.here, from.below
		case 1:
			m.To.here = from.below
		}
		return m
	}
}

// Moves returns the moves from a state, for a player who digs at most so many holes side by side.
func (b *Board) Moves(s State, widest int) []Move {
	var moves []Move
	here := b.seenFrom(s, s.At)
	enter := func(to tilemap.Cell) {
		if b.seenFrom(s, to)&Solid == 0 {
			moves = append(moves, b.Fall(s, to))
		}
	}
	for _, dx := range []int{1, -1} {
		if s.near(s.At.X+dx, widest) {
			enter(beside(s.At, dx, 0))
		}
	}
	if here&Ladder != 0 {
		enter(beside(s.At, 0, -1))
	}
	if b.seenFrom(s, beside(s.At, 0, 1))&Platform == 0 {
		enter(beside(s.At, 0, 1))
	}
	for _, dx := range []int{1, -1} {
		if dug, ok := b.dig(s, dx, widest); ok {
			moves = append(moves, Move{To: dug, Dug: []tilemap.Cell{beside(s.At, dx, 1)}})
		}
	}
	if s.HasHoles() && !s.here.holds(s.At.X) {
		moves = append(moves, Move{To: State{At: s.At}})
	}
	return moves
}

// near reports whether a column is close enough to the open holes for them to matter there.
func (s State) near(x, widest int) bool {
	far := func(r run) bool { return r != run{} && (x < int(r.first)-widest || x >= int(r.end)+widest) }
	return !far(s.here) && !far(s.below)
}

// dig opens the floor on one side, if the cell above it is empty. The hole must extend those in its row.
func (b *Board) dig(s State, dx, widest int) (State, bool) {
	if b.seenFrom(s, beside(s.At, dx, 1))&Diggable == 0 || b.seenFrom(s, beside(s.At, dx, 0)) != 0 {
		return s, false
	}
	x := int32(s.At.X + dx)
	switch {
	case s.below == run{}:
		s.below = run{x, x + 1}
	case x == s.below.end:
		s.below.end++
	case x == s.below.first-1:
		s.below.first--
	default:
		return s, false
	}
	return s, int(s.below.end-s.below.first) <= widest
}

// Bound tells for each cell whether the player might get to it from a start. It errs on the player's
// side: a cell that can ever be dug is from then on both a floor and a hole.
func (b *Board) Bound(start tilemap.Cell) []bool {
	reached := make([]bool, len(b.Cells))
	dug := make([]bool, len(b.Cells))
	index := func(c tilemap.Cell) int { return c.Y*b.Width + c.X }
	isDug := func(c tilemap.Cell) bool { return b.At(c)&Diggable != 0 && dug[index(c)] }
	var queue []tilemap.Cell
	enter := func(c tilemap.Cell) {
		if (b.At(c)&(Solid|Deadly) == 0 || isDug(c)) && !reached[index(c)] {
			reached[index(c)] = true
			queue = append(queue, c)
		}
	}
	for enter(start); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		below := beside(at, 0, 1)
		if b.At(below)&Platform == 0 {
			enter(below)
		}
		if b.At(at)&Ladder != 0 {
			enter(beside(at, 0, -1))
		}
		for _, dx := range []int{1, -1} {
			if !supports(b.At(at), b.At(below)) {
				break
			}
			side, floor := beside(at, dx, 0), beside(at, dx, 1)
			enter(side)
			if b.At(floor)&Diggable == 0 || isDug(floor) || b.At(side) != 0 && !isDug(side) {
				continue
			}
			dug[index(floor)] = true
			// The cells round the new hole may now have more moves.
			again := []tilemap.Cell{side, beside(floor, 1, 0), beside(floor, -1, 0), beside(floor, 0, 1)}
			queue = append(queue, slices.DeleteFunc(again, func(c tilemap.Cell) bool {
				return c.X < 0 || c.X >= b.Width || c.Y >= b.Height || !reached[index(c)]
			})...)
		}
	}
	return reached
}
