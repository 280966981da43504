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
	b := Bundle{mover: m}
	toEnd := m.Map.From(to)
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

// First returns the first shortest trajectory between two cells, which must be joined.
func (m Mover) First(from, to int32) Trajectory {
	toEnd := m.Map.From(to)
	t := make(Trajectory, 1, toEnd[from]+1)
	t[0] = from
	for from != to {
		from = game.Nearer(m.Reach, from, toEnd)
		t = append(t, from)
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
		w := walker{Mover: m, toEnd: m.Map.From(to), length: length, degree: degree, dead: map[[5]int32]bool{}, yield: yield}
		w.extend(Trajectory{from}, 0, 0)
	}
}

// A walker lists admissible trajectories. Each piece of a trajectory runs on for as long as it is
// shortest, which takes the fewest joints and finds no trajectory twice.
type walker struct {
	Mover
	toEnd  []int32
	length int32
	degree int
	found  int
	dead   map[[5]int32]bool // the states from which no trajectory was found
	yield  func(Trajectory) bool
}

// extend lists the trajectories that begin with t, whose last joint is at an index. It returns false to stop.
func (w *walker) extend(t Trajectory, joint, joints int) bool {
	last := len(t) - 1
	left := w.length - int32(last)
	state := [5]int32{t[last], left, t[joint], int32(joint), int32(joints)}
	if joints == w.degree || w.toEnd[t[last]] > left || w.dead[state] {
		return true
	}
	if left == 0 {
		w.found++
		return w.yield(t)
	}
	before := w.found
	for _, c := range w.From(t[last])[1:] {
		nextJoint, nextJoints := joint, joints
		if int(w.Map.From(t[joint])[c]) != len(t)-joint {
			nextJoint, nextJoints = last, joints+1
		}
		if !w.extend(append(t, c), nextJoint, nextJoints) {
			return false
		}
	}
	w.dead[state] = w.found == before
	return true
}
