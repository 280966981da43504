package retrograde

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A numbering orders the pursuers' cells so that a table can use the board's symmetry.
//
// The cells that the symmetries map onto each other form an orbit. They get consecutive
// numbers, and the last is the orbit's leader. Any placing can then be turned so that its
// last pursuer is on a leader, and only those placings need be solved. Without symmetry,
// each cell is a leader and is its own number.
type numbering struct {
	group    []game.Symmetry
	cellOf   []int32 // by number
	numberOf []int32 // by cell
	leaderOf []int32 // by number
	toLeader []uint8 // by number, the symmetry that takes the cell to its leader
	leaders  []int32

	// moves holds each pursuer's moves from each cell, as numbers, in rising order.
	moves [][][]int32

	// ceiling says, for each bound on the first pursuer's number, the bound after its move.
	ceiling []int
}

func newNumbering(g *game.Game, group []game.Symmetry) *numbering {
	n := len(g.Cells)
	o := &numbering{group: group, numberOf: slices.Repeat([]int32{-1}, n), toLeader: make([]uint8, n)}
	for c := range int32(n) {
		if !slices.ContainsFunc(group, func(s game.Symmetry) bool { return s[c] > c }) {
			o.addOrbit(c)
		}
	}

	known := map[*game.Reach][][]int32{}
	for _, p := range g.Pieces[game.Pursuers] {
		if known[p.Reach] == nil {
			known[p.Reach] = o.renumber(p.Reach)
		}
		o.moves = append(o.moves, known[p.Reach])
	}

	o.ceiling = make([]int, n+1)
	for c, moves := range o.moves[0] {
		o.ceiling[c+1] = max(o.ceiling[c], int(moves[len(moves)-1])+1)
	}
	return o
}

// addOrbit numbers the images of a cell, and last the cell itself.
func (o *numbering) addOrbit(leader int32) {
	for _, s := range o.group {
		c := s[leader]
		if c == leader || o.numberOf[c] >= 0 {
			continue
		}
		back := slices.IndexFunc(o.group, func(s game.Symmetry) bool { return s[c] == leader })
		o.toLeader[len(o.cellOf)] = uint8(back)
		o.numberOf[c] = int32(len(o.cellOf))
		o.cellOf = append(o.cellOf, c)
	}
	number := int32(len(o.cellOf))
	o.numberOf[leader] = number
	o.cellOf = append(o.cellOf, leader)
	o.leaders = append(o.leaders, number)
	for len(o.leaderOf) < len(o.cellOf) {
		o.leaderOf = append(o.leaderOf, number)
	}
}

func (o *numbering) renumber(r *game.Reach) [][]int32 {
	moves := make([][]int32, len(o.cellOf))
	all := make([]int32, 0, r.Moves())
	for number, c := range o.cellOf {
		first := len(all)
		for _, to := range r.From(c) {
			all = append(all, o.numberOf[to])
		}
		moves[number] = all[first:]
		slices.Sort(moves[number])
	}
	return moves
}

func (o *numbering) symmetric() bool { return len(o.group) > 1 }

// needs returns, for each cell that the last pursuer can move to from a leader, the bound on
// the other pursuers' numbers after the same turn. It is 0 for the other cells.
func (o *numbering) needs(sorted bool) []int {
	n := len(o.cellOf)
	needs := make([]int, n)
	for _, c := range o.leaders {
		bound := n
		if sorted {
			bound = o.ceiling[c+1]
		}
		for _, to := range o.moves[len(o.moves)-1][c] {
			needs[to] = max(needs[to], bound)
		}
	}
	return needs
}

// countRows returns how many rows a table of k pursuers solves, and how many more it keeps as
// images of those, because a move leads to them.
func (o *numbering) countRows(k int, sorted bool) (solved, images float64) {
	n := len(o.cellOf)
	ending := make([]int, n+1)
	near := 0 // This counts the lower cells that are needed together with the present one.
	for c, need := range o.needs(sorted) {
		near -= ending[c]
		others := n
		if sorted {
			others = c + 1
		}
		block := countTuples(others, k-1, sorted)
		switch {
		case o.leaderOf[c] == int32(c):
			solved += block
		case need > 0:
			images += block
		case sorted:
			images += block - countTuples(others-near, k-1, sorted)
		}
		if need > c+1 {
			near++
			ending[need]++
		}
	}
	return solved, images
}
