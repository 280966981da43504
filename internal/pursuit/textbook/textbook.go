// Package textbook solves the chase in the plainest ways. It shares no method with the packages
// retrograde and fog, which it checks in the tests and is measured against in the benchmarks.
package textbook

import "github.com/quarry-maps/quarry/internal/pursuit/game"

// Escapes is the value of a position in which the evader is never captured.
const Escapes = -1

// A Solution holds the value of every position with the pursuers to move. A position is the number
// whose digits, in base n, are the evader's cell and then the pursuers'.
type Solution struct {
	n      int
	values []int16
}

// An analysis is a solution while it is worked out backwards from the captures.
type analysis struct {
	Solution
	game *game.Game

	// ways counts the evader's moves that are not yet known to lose.
	ways []int16

	// staged marks, for each pursuer, the positions that are won with it and the later ones still to move.
	staged [][]bool
}

// Solve solves a game of one evader under the classic rules, by retrograde analysis with a queue, a
// position at a time. The pursuers move one at a time, so each position has a stage for each of them.
func Solve(g *game.Game) *Solution {
	a := &analysis{game: g}
	won := a.begin()
	lost := append([]int32(nil), won...) // These are with the evader to move.
	var spare []int32
	for turns := int16(1); len(won) > 0; turns++ {
		lost = a.undoEvader(lost, won)
		place := int32(len(a.values))
		for j := len(a.staged) - 1; j >= 0; j-- {
			place /= int32(a.n)
			lost, spare = a.undoPursuer(spare[:0], lost, j, place), lost
		}
		won, lost = lost, won[:0]
		for _, at := range won {
			a.values[at] = turns
		}
	}
	return &a.Solution
}

// begin makes the arrays, and returns the positions in which the evader is captured.
func (a *analysis) begin() (captures []int32) {
	a.n = len(a.game.Cells)
	size := a.n
	for range a.game.Pieces[game.Pursuers] {
		size *= a.n
	}
	a.values = make([]int16, size)
	a.ways = make([]int16, size)
	for range a.game.Pieces[game.Pursuers] {
		a.staged = append(a.staged, make([]bool, size))
	}
	evader := a.game.Pieces[game.Evaders][0].Reach
	for at := range size {
		if !a.isCapture(at) {
			a.values[at] = Escapes
			a.ways[at] = int16(len(evader.From(int32(at % a.n))))
			continue
		}
		a.ways[at] = -1
		a.staged[0][at] = true
		captures = append(captures, int32(at))
	}
	return captures
}

func (a *analysis) isCapture(at int) bool {
	rest := at
	for range a.staged {
		rest /= a.n
		if rest%a.n == at%a.n {
			return true
		}
	}
	return false
}

// undoEvader appends the positions in which the evader's last move that did not lose leads to one of won.
func (a *analysis) undoEvader(lost, won []int32) []int32 {
	reach := a.game.Pieces[game.Evaders][0].Reach
	for _, at := range won {
		evader := at % int32(a.n)
		for _, from := range reach.From(evader) {
			before := at - evader + from
			a.ways[before]--
			if a.ways[before] == 0 {
				lost = append(lost, before)
			}
		}
	}
	return lost
}

// undoPursuer appends the new positions from which pursuer j, whose digit has the given place, can move to one of after.
func (a *analysis) undoPursuer(found, after []int32, j int, place int32) []int32 {
	reach, staged := a.game.Pieces[game.Pursuers][j].Reach, a.staged[j]
	for _, at := range after {
		c := at / place % int32(a.n)
		for _, from := range reach.From(c) {
			if before := at + (from-c)*place; !staged[before] {
				staged[before] = true
				found = append(found, before)
			}
		}
	}
	return found
}

// Value returns how many turns the pursuers need when they are to move.
func (s *Solution) Value(pursuers []int32, evader int32) int {
	at := int(evader)
	place := s.n
	for _, c := range pursuers {
		at += int(c) * place
		place *= s.n
	}
	return int(s.values[at])
}

// CaptureTime returns the turns needed if the pursuers choose their starts, and then the evader.
func (s *Solution) CaptureTime() int {
	best := ^uint16(0) // Without a sign, Escapes is the greatest value.
	for at := 0; at < len(s.values); at += s.n {
		var worst uint16
		for _, value := range s.values[at:][:s.n] {
			worst = max(worst, uint16(value))
		}
		best = min(best, worst)
	}
	return int(int16(best))
}
