package lg

import (
	"iter"
	"math/big"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A Trajectory is the cells that a piece passes, from where it stands. Its length is
// its number of moves, one less than its cells.
type Trajectory []int32

// A Mover is a piece's reachability relation, with its distances: the papers' R and MAP.
type Mover struct {
	*game.Reach
	Map *game.Distances
}

// NewMover returns the mover of a reach.
func NewMover(r *game.Reach) Mover { return Mover{r, game.NewDistances(r)} }

// A Bundle is every shortest trajectory between two cells. Their number explodes, so
// it holds the cells of each step: ST_k(from) ∩ SUM.
type Bundle struct {
	mover Mover
	Steps [][]int32
}

// Shortest returns the bundle from one cell to another. It has no steps if they are
// further apart than the horizon.
func (m Mover) Shortest(from, to, horizon int32) Bundle {
	b, toEnd := Bundle{mover: m}, m.Map.From(to)
	if toEnd[from] > min(horizon, game.Far-1) {
		return b
	}
	b.Steps = [][]int32{{from}}
	for left := toEnd[from]; left > 0; left-- {
		var next []int32
		for _, c := range b.Steps[len(b.Steps)-1] {
			next = append(next, m.move(c, toEnd)...)
		}
		slices.Sort(next)
		b.Steps = append(b.Steps, slices.Compact(next))
	}
	return b
}

// move is the grammar's MOVE: the cells one move from c that are a move nearer the end.
func (m Mover) move(c int32, toEnd []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(m.From(c)), func(to int32) bool { return toEnd[to] != toEnd[c]-1 })
}

// Count returns how many trajectories the bundle holds.
func (b Bundle) Count() *big.Int {
	ways := []*big.Int{big.NewInt(int64(min(1, len(b.Steps))))}
	for k := 1; k < len(b.Steps); k++ {
		before := ways
		ways = nil
		for _, c := range b.Steps[k] {
			sum := new(big.Int)
			for _, from := range b.mover.From(c) {
				if i, found := slices.BinarySearch(b.Steps[k-1], from); found {
					sum.Add(sum, before[i])
				}
			}
			ways = append(ways, sum)
		}
	}
	return ways[0]
}

// First returns the bundle's first trajectory, or nil.
func (b Bundle) First() Trajectory {
	if len(b.Steps) == 0 {
		return nil
	}
	t, toEnd := Trajectory{b.Steps[0][0]}, b.mover.Map.From(b.Steps[len(b.Steps)-1][0])
	for len(t) < len(b.Steps) {
		t = append(t, b.mover.move(t[len(t)-1], toEnd)[0])
	}
	return t
}

// Docks returns DOCK: where two shortest trajectories join into one of a given length.
func (m Mover) Docks(from, to, length int32) (docks []int32) {
	fromStart, toEnd := m.Map.From(from), m.Map.From(to)
	for c := range fromStart {
		if fromStart[c]+toEnd[c] == length {
			docks = append(docks, int32(c))
		}
	}
	return docks
}

// Admissible returns, once each, the trajectories of a length that are at most degree
// shortest ones joined. Degree 1 gives the shortest. The slice is reused.
func (m Mover) Admissible(from, to, length int32, degree int) iter.Seq[Trajectory] {
	return func(yield func(Trajectory) bool) {
		toEnd := m.Map.From(to)
		// Each piece of a trajectory runs on for as long as it is shortest, which
		// takes the fewest joints and finds no trajectory twice.
		found, dead := 0, map[[5]int32]bool{}
		var extend func(t Trajectory, joint, joints int) bool
		extend = func(t Trajectory, joint, joints int) bool {
			last, left := len(t)-1, length-int32(len(t)-1)
			state, before := [5]int32{t[last], left, t[joint], int32(joint), int32(joints)}, found
			if joints == degree || toEnd[t[last]] > left || dead[state] {
				return true
			} else if left == 0 {
				found++
				return yield(t)
			}
			for _, c := range m.From(t[last])[1:] {
				joint, joints := joint, joints
				if int(m.Map.From(t[joint])[c]) != len(t)-joint {
					joint, joints = last, joints+1
				}
				if !extend(append(t, c), joint, joints) {
					return false
				}
			}
			dead[state] = found == before
			return true
		}
		extend(Trajectory{from}, 0, 0)
	}
}
