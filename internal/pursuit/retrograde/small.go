package retrograde

import "math/bits"

// MaxSmall is the most vertices that [Small] takes.
const MaxSmall = 16

// Small solves a connected graph for one pursuer or two, in a microsecond or so
// and with no allocation. Bit j of near[i] is set if i is j or its neighbour.
// It agrees with a table's Best and Turns.
func Small(near []uint16, pursuers int) (best [2]int32, turns int, won bool) {
	all := uint16(1<<len(near) - 1)
	if len(near) <= pursuers {
		return [2]int32{0, int32(len(near) - 1)}, 0, true
	}
	if pursuers == 1 {
		best, turns, _ = alone(near)
		return best, turns, turns > 0
	}
	var safe, half [MaxSmall][MaxSmall]uint16
	for b := range near {
		for a := range b + 1 {
			if near[a]|near[b] == all {
				return [2]int32{int32(a), int32(b)}, 1, true
			}
		}
	}
	for b := range near {
		for a := range b + 1 {
			safe[a][b] = union(near, all&^(near[a]|near[b])) &^ (1<<a | 1<<b)
			safe[b][a] = safe[a][b]
		}
	}
	for turns, changed := 2, true; changed; turns++ {
		changed = false
		for b := range near {
			for a := range near {
				half[b][a] = meet(safe[a][:], near[b])
			}
		}
		for b := range near {
			for a := range b + 1 {
				left := meet(half[b][:], near[a])
				if left == 0 {
					return [2]int32{int32(a), int32(b)}, turns, true
				}
				left = union(near, left) & safe[a][b]
				changed = changed || left != safe[a][b]
				safe[a][b], safe[b][a] = left, left
			}
		}
	}
	return best, 0, false
}

// alone solves for one pursuer. If it loses, turns is 0 and safe is the final table.
func alone(near []uint16) (best [2]int32, turns int, safe [MaxSmall]uint16) {
	var next [MaxSmall]uint16
	all := uint16(1<<len(near) - 1)
	for a := range near {
		safe[a] = all &^ (1 << a)
	}
	for turns = 1; ; turns++ {
		for a := range near {
			left := meet(safe[:], near[a])
			if left == 0 {
				return [2]int32{int32(a)}, turns, safe
			}
			next[a] = union(near, left) & safe[a]
		}
		if next == safe {
			return best, 0, safe
		}
		safe = next
	}
}

// SmallLoop returns a loop that the evader can run for ever, on a graph where
// [Small] finds that one pursuer loses. That pursuer takes shortest paths.
func SmallLoop(near []uint16) []int32 {
	_, _, safe := alone(near)
	first := func(cells uint16) int32 { return int32(bits.TrailingZeros16(cells)) }
	var when [MaxSmall][MaxSmall]uint8
	var run []int32
	pursuer, evader := int32(0), first(meet(safe[:], near[0]))
	for when[pursuer][evader] == 0 {
		run = append(run, evader)
		when[pursuer][evader] = uint8(len(run))
		ring := uint16(1) << evader
		for ring&near[pursuer] == 0 {
			ring = union(near, ring)
		}
		pursuer = first(ring & near[pursuer])
		if havens := meet(safe[:], near[pursuer]); havens>>evader&1 == 0 {
			evader = first(havens & near[evader])
		}
	}
	return run[when[pursuer][evader]-1:]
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
	for reached := uint16(1); ; {
		more := union(near, reached)
		if more == reached {
			return reached == uint16(1<<len(near)-1)
		}
		reached = more
	}
}
