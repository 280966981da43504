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
		return alone(near, all)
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

func alone(near []uint16, all uint16) (best [2]int32, turns int, won bool) {
	var safe, next [MaxSmall]uint16
	for a := range near {
		safe[a] = all &^ (1 << a)
	}
	for turns = 1; ; turns++ {
		for a := range near {
			left := meet(safe[:], near[a])
			if left == 0 {
				return [2]int32{int32(a)}, turns, true
			}
			next[a] = union(near, left) & safe[a]
		}
		if next == safe {
			return best, 0, false
		}
		safe = next
	}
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
