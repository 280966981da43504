// Package textbook solves the chase by retrograde analysis with a queue, a
// position at a time. It shares no method with package retrograde, which it
// checks in the tests and is measured against in the benchmarks.
package textbook

import "github.com/quarry-maps/quarry/internal/pursuit/game"

// Escapes is the value of a position in which the evader is never captured.
const Escapes = -1

// A Solution holds the value of every position with the pursuers to move.
type Solution struct {
	n, k   int
	values []int16
}

// Solve solves a game of one evader. A position is the number whose digits, in base
// n, are the evader's cell and then the pursuers'. The pursuers move one at a time,
// so each position has a stage for each of them.
func Solve(g *game.Game) *Solution {
	n, k := len(g.Cells), len(g.Pieces[game.Pursuers])
	size := n
	for range k {
		size *= n
	}
	s := &Solution{n, k, make([]int16, size)}
	evader := g.Pieces[game.Evaders][0].Reach
	ways := make([]int16, size) // the evader's moves that are not yet known to lose
	staged := make([][]bool, k)
	for j := range staged {
		staged[j] = make([]bool, size)
	}
	var lost, won, spare []int32 // with the evader to move, and with the pursuers
	for at := range size {
		s.values[at], ways[at] = Escapes, int16(len(evader.From(int32(at%n))))
		for j, rest := 0, at/n; j < k; j, rest = j+1, rest/n {
			if rest%n == at%n && s.values[at] != 0 {
				s.values[at], ways[at], staged[0][at] = 0, -1, true
				lost, won = append(lost, int32(at)), append(won, int32(at))
			}
		}
	}
	for turns := int16(1); len(won) > 0; turns++ {
		for _, at := range won {
			e := at % int32(n)
			for _, from := range evader.From(e) {
				if ways[at-e+from]--; ways[at-e+from] == 0 {
					lost = append(lost, at-e+from)
				}
			}
		}
		for j, place := k-1, int32(size/n); j >= 0; j, place = j-1, place/int32(n) {
			spare = spare[:0]
			for _, at := range lost {
				c := at / place % int32(n)
				for _, from := range g.Pieces[game.Pursuers][j].Reach.From(c) {
					if before := at + (from-c)*place; !staged[j][before] {
						staged[j][before], spare = true, append(spare, before)
					}
				}
			}
			lost, spare = spare, lost
		}
		won, lost = lost, won[:0]
		for _, at := range won {
			s.values[at] = turns
		}
	}
	return s
}

// Value returns how many turns the pursuers need when they are to move.
func (s *Solution) Value(pursuers []int32, evader int32) int {
	at, place := int(evader), s.n
	for _, c := range pursuers {
		at, place = at+int(c)*place, place*s.n
	}
	return int(s.values[at])
}

// CaptureTime returns the turns needed if the pursuers choose their starts, and then the evader.
func (s *Solution) CaptureTime() int {
	best := Escapes
	for at := 0; at < len(s.values); at += s.n {
		worst := uint16(0)
		for _, v := range s.values[at:][:s.n] {
			worst = max(worst, uint16(v)) // Escapes becomes the largest
		}
		if v := int(int16(worst)); v != Escapes && (best == Escapes || v < best) {
			best = v
		}
	}
	return best
}
