package retrograde

import (
	"cmp"
	"math/bits"
	"slices"
)

// MaxSmall is the most vertices that [Small] takes.
const MaxSmall = 16

// A matrix has a row of 16 bits for each vertex of a small graph. Four rows share a word, so that
// they are worked on together and without a branch.
type matrix [MaxSmall / 4]uint64

const (
	lowBits  uint64 = 0x0001_0001_0001_0001
	highBits        = lowBits << 15
)

func (m *matrix) row(v int) uint16 { return uint16(m[v/4%4] >> (v % 4 * 16 & 63)) }

// firstEmpty returns the first of some rows that is empty, or -1.
func (m *matrix) firstEmpty(rows int) int {
	for i, word := range m[:(rows+3)/4] {
		// The lowest bit of this marks the word's first empty row.
		if empty := (word - lowBits) &^ word & highBits; empty != 0 {
			if v := 4*i + bits.TrailingZeros64(empty)/16; v < rows {
				return v
			}
		}
	}
	return -1
}

// A smallGraph is solved by the same rounds as a table, but it records where the evader is lost.
// Each matrix has a row for each cell of the first pursuer.
type smallGraph struct {
	n     int
	moves matrix
	every uint64 // each of its four rows holds every vertex
}

// identity has just its own vertex in each row.
var identity = matrix{0x0008_0004_0002_0001, 0x0080_0040_0020_0010, 0x0800_0400_0200_0100, 0x8000_4000_2000_1000}

func (g *smallGraph) init(near []uint16) {
	g.n = len(near)
	g.every = uint64(allVertices(near)) * lowBits
	var word uint64
	for v, row := range slices.Backward(near) {
		word = word<<16 | uint64(row)
		g.moves[v/4%4] = word
	}
}

func allVertices(near []uint16) uint16 { return uint16(1<<len(near) - 1) }

// outside sets each row of dst to the vertices that are in none of the rows that its row in which names.
func (g *smallGraph) outside(dst, which, rows *matrix) {
	dst[0], dst[1], dst[2] = g.outsideThree(which[0], which[1], which[2], rows)
	if g.n > 12 {
		dst[3], _, _ = g.outsideThree(which[3], 0, 0, rows)
	}
}

// outsideThree is [smallGraph.outside] for three words, which is as many as there are registers for.
func (g *smallGraph) outsideThree(first, second, third uint64, rows *matrix) (a, b, c uint64) {
	low := lowBits
	var four uint64
	for v := range uint(g.n) {
		if v%4 == 0 {
			four = rows[v/4%4]
		}
		row := uint64(uint16(four))
		a |= first & low * row
		b |= second & low * row
		c |= third & low * row
		four >>= 16
		first >>= 1
		second >>= 1
		third >>= 1
	}
	return g.every &^ a, g.every &^ b, g.every &^ c
}

// unreached sets dst to the vertices that are out of reach of both the first pursuer and some others.
func (g *smallGraph) unreached(dst *matrix, others uint16) {
	for i, word := range &g.moves {
		dst[i] = g.every &^ (word | uint64(others)*lowBits)
	}
}

// corner adds to lost the cells from which the evader can reach none of left. It reports whether there are new ones.
func (g *smallGraph) corner(lost, left *matrix) bool {
	var cornered matrix
	g.outside(&cornered, left, &g.moves)
	var added uint64
	for i, word := range &cornered {
		added |= word &^ lost[i]
		lost[i] |= word
	}
	return added != 0
}

// Small finds how one pursuer or two capture on a connected graph, in well under a microsecond and with
// no allocation. Bit j of near[i] is set if i is j or its neighbour. If pursuers is 0, it tries one and then two.
// It returns how many starts there are, or 0 if they lose. It agrees with a table's Best and Turns.
func Small(near []uint16, pursuers int, lazy bool) (best [2]int32, count, turns int) {
	for k := max(1, pursuers); k <= cmp.Or(pursuers, 2); k++ {
		if best, turns, won := solveSmall(near, k, lazy); won {
			return best, k, turns
		}
	}
	return best, 0, 0
}

func solveSmall(near []uint16, pursuers int, lazy bool) (best [2]int32, turns int, won bool) {
	if len(near) <= pursuers {
		return [2]int32{0, int32(len(near) - 1)}, 0, true
	}
	best, won = dominating(near, pursuers)
	if won {
		return best, 1, true
	}
	var g smallGraph
	g.init(near)
	if pursuers == 1 {
		var left matrix
		best[0], turns = g.solveAlone(&left)
	} else {
		best, turns = g.solvePair(lazy)
	}
	return best, turns, turns > 0
}

// dominating returns the first placing that is within a step of every vertex, if there is one.
func dominating(near []uint16, pursuers int) (best [2]int32, found bool) {
	all := allVertices(near)
	if pursuers == 1 {
		first := slices.Index(near, all)
		return [2]int32{int32(max(0, first))}, first >= 0
	}
	for second, moves := range near {
		for first, others := range near[:second+1] {
			if moves|others == all {
				return [2]int32{int32(first), int32(second)}, true
			}
		}
	}
	return best, false
}

// solveAlone solves for one pursuer. If it loses, turns is 0, and left holds the cells from which
// the evader is never captured, with the pursuer to move.
func (g *smallGraph) solveAlone(left *matrix) (best int32, turns int) {
	lost := identity
	g.unreached(left, 0)
	for turns = 1; ; turns++ {
		if first := left.firstEmpty(g.n); first >= 0 {
			return int32(first), turns
		}
		if !g.corner(&lost, left) {
			return 0, 0
		}
		g.outside(left, &g.moves, &lost)
	}
}

// solvePair solves for two pursuers that cannot win in one turn. If they lose, turns is 0.
// It has a matrix for each cell of the second.
func (g *smallGraph) solvePair(lazy bool) (best [2]int32, turns int) {
	var lost, left [MaxSmall]matrix
	for second := range g.n {
		for i, word := range &identity {
			lost[second][i] = word | lowBits<<second
		}
		g.unreached(&left[second], g.moves.row(second))
	}
	for turns = 2; ; turns++ {
		changed := false
		for second := range g.n {
			changed = g.corner(&lost[second], &left[second]) || changed
		}
		if !changed {
			return best, 0
		}
		for second := range g.n {
			g.movePair(&left[second], &lost, second, lazy)
			if first := left[second].firstEmpty(second + 1); first >= 0 {
				return [2]int32{int32(first), int32(second)}, turns
			}
		}
	}
}

// movePair sets left to the cells in which no move of the pursuers leaves the evader lost.
func (g *smallGraph) movePair(left *matrix, lost *[MaxSmall]matrix, second int, lazy bool) {
	var secondMoved matrix
	for moves := g.moves.row(second); moves != 0; moves &= moves - 1 {
		for i, word := range &lost[bits.TrailingZeros16(moves)] {
			secondMoved[i] |= word
		}
	}
	if !lazy {
		g.outside(left, &g.moves, &secondMoved)
		return
	}
	g.outside(left, &g.moves, &lost[second])
	for i, word := range &secondMoved {
		left[i] &^= word
	}
}

// SmallLoop returns a loop that the evader can run for ever, on a graph where [Small] finds that
// one pursuer loses. That pursuer takes shortest paths.
func SmallLoop(near []uint16) []int32 {
	var g smallGraph
	var havens matrix
	g.init(near)
	g.solveAlone(&havens)

	var visits [MaxSmall][MaxSmall]uint8 // This holds the length of the run at each position.
	var run [MaxSmall * MaxSmall]int32
	length := uint8(0)
	pursuer := 0
	evader := bits.TrailingZeros16(havens.row(pursuer))
	for visits[pursuer][evader] == 0 {
		run[length] = int32(evader)
		length++
		visits[pursuer][evader] = length
		ring := uint16(1) << evader
		for ring&near[pursuer] == 0 {
			ring = spread(near, ring)
		}
		pursuer = bits.TrailingZeros16(ring & near[pursuer])
		if safe := havens.row(pursuer); safe>>evader&1 == 0 {
			evader = bits.TrailingZeros16(safe & near[evader])
		}
	}
	return slices.Clone(run[visits[pursuer][evader]-1 : length])
}

// spread returns the vertices that are at most a step from some others.
func spread(near []uint16, from uint16) (reached uint16) {
	for v, row := range near {
		reached |= row & -(from >> (v & 15) & 1)
	}
	return reached
}

// Connected reports whether a graph, given as for [Small], is in one piece.
func Connected(near []uint16) bool {
	reached := near[len(near)-1]
	for {
		more := spread(near, reached)
		if more == reached || more == allVertices(near) {
			return more == allVertices(near)
		}
		reached = more
	}
}
