package retrograde

import "math/bits"

// MaxSmall is the most vertices that [Small] takes.
const MaxSmall = 16

// Small solves a connected graph for one pursuer or two, in under a microsecond or so and with no
// allocation. Bit j of near[i] is set if i is j or its neighbour. It agrees with a table's Best and Turns.
func Small(near []uint16, pursuers int, lazy bool) (best [2]int32, turns int, won bool) {
	switch {
	case len(near) <= pursuers:
		return [2]int32{0, int32(len(near) - 1)}, 0, true
	case pursuers == 1:
		best[0], turns, _ = solveAlone(near)
	default:
		best, turns = solvePair(near, lazy)
	}
	return best, turns, turns > 0
}

func allVertices(near []uint16) uint16 { return uint16(1<<len(near) - 1) }

// A pairTable holds a row for each placing of two pursuers, in either order.
type pairTable [MaxSmall][MaxSmall]uint16

// solvePair solves for two pursuers. If they lose, turns is 0.
func solvePair(near []uint16, lazy bool) (best [2]int32, turns int) {
	all := allVertices(near)
	for b, second := range near {
		for a, first := range near[:b+1] {
			if first|second == all {
				return [2]int32{int32(a), int32(b)}, 1
			}
		}
	}

	var safe pairTable
	for b, second := range near {
		for a, first := range near[:b+1] {
			safe[a][b] = union(near, all&^(first|second)) &^ (1<<a | 1<<b)
			safe[b][a] = safe[a][b]
		}
	}
	for turns = 2; ; turns++ {
		best, won, changed := pairRound(near, &safe, lazy)
		if won {
			return best, turns
		}
		if !changed {
			return best, 0
		}
	}
}

// pairRound makes one round of a pair's table, but stops at the first placing that wins.
func pairRound(near []uint16, safe *pairTable, lazy bool) (best [2]int32, won, changed bool) {
	var half pairTable // Row b, a is for the pursuer on b having moved, and that on a not.
	for b, second := range near {
		for a := range near {
			half[b][a] = meet(safe[a][:], second)
		}
	}
	for b := range near {
		for a, first := range near[:b+1] {
			left := half[b][a] & half[a][b]
			if !lazy {
				left = meet(half[b][:], first)
			}
			if left == 0 {
				return [2]int32{int32(a), int32(b)}, true, true
			}
			left = union(near, left) & safe[a][b]
			changed = changed || left != safe[a][b]
			safe[a][b] = left
			safe[b][a] = left
		}
	}
	return best, false, changed
}

// solveAlone solves for one pursuer. If it loses, turns is 0 and safe is the final table.
func solveAlone(near []uint16) (best int32, turns int, safe [MaxSmall]uint16) {
	var next [MaxSmall]uint16
	for a := range near {
		safe[a] = allVertices(near) &^ (1 << a)
	}
	for turns = 1; ; turns++ {
		for a, moves := range near {
			left := meet(safe[:], moves)
			if left == 0 {
				return int32(a), turns, safe
			}
			next[a] = union(near, left) & safe[a]
		}
		if next == safe {
			return 0, 0, safe
		}
		safe = next
	}
}

// SmallLoop returns a loop that the evader can run for ever, on a graph where [Small] finds that
// one pursuer loses. That pursuer takes shortest paths.
func SmallLoop(near []uint16) []int32 {
	_, _, safe := solveAlone(near)
	first := func(cells uint16) int32 { return int32(bits.TrailingZeros16(cells)) }
	var visits [MaxSmall][MaxSmall]uint8 // This holds the length of the run at each position.
	var run []int32
	pursuer := int32(0)
	evader := first(meet(safe[:], near[pursuer]))
	for visits[pursuer][evader] == 0 {
		run = append(run, evader)
		visits[pursuer][evader] = uint8(len(run))
		ring := uint16(1) << evader
		for ring&near[pursuer] == 0 {
			ring = union(near, ring)
		}
		pursuer = first(ring & near[pursuer])
		if havens := meet(safe[:], near[pursuer]); havens>>evader&1 == 0 {
			evader = first(havens & near[evader])
		}
	}
	return run[visits[pursuer][evader]-1:]
}

func union(rows []uint16, which uint16) (sum uint16) {
	for ; which != 0; which &= which - 1 {
		sum |= rows[bits.TrailingZeros16(which)]
	}
	return sum
}

func meet(rows []uint16, which uint16) uint16 {
	common := ^uint16(0)
	for ; which != 0; which &= which - 1 {
		common &= rows[bits.TrailingZeros16(which)]
	}
	return common
}

// Connected reports whether a graph, given as for [Small], is in one piece.
func Connected(near []uint16) bool {
	reached := uint16(1)
	for {
		more := union(near, reached)
		if more == reached || more == allVertices(near) {
			return more == allVertices(near)
		}
		reached = more
	}
}
