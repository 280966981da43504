package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Ratings are lines that score each move, and hold back the less likely ones.
type Ratings interface {
	// Rated appends to empty lists at least one move of a side, and the score after each.
	// If wide, it gives more of the pursuers'. A capture is sure only if it gives every
	// move of the evader that is not captured at once.
	Rated(list, scores []int32, s game.Side, at []int32, wide bool) (_, _ []int32)
}

// A Grower chooses moves by best-first minimax. Again and again it follows the best
// line, with some favour for moves that it has tried little, lengthens it, and backs
// the values up. It keeps its graph of positions from move to move. A line that comes
// round to itself grows longer each time, until a way out looks better.
type Grower struct {
	*Tree
	*Counts
	Lines Ratings

	// Trace, if set, is as for a [Prover], but is told of the moves once the search is over.
	Trace func(ply int, from, to []int32)

	ids          Memo[int32] // one more than a position's place in nodes
	met          Memo[int32] // how often the pursuers have moved to each position
	nodes        []node
	cells, edges []int32
	path         []int32
	list, scores []int32
	trial        int32
}

type node struct {
	value, guess int32
	toll         int32 // is added to the value
	first, count int32 // its edges
	visits, seen int32
	solved, wide bool // solved: the pursuers surely capture within the value
}

// These were tuned in play against the table, on 18×18 hex boards.
const (
	evaderFavour, pursuerFavour = 16, 10 // sixteenths of a turn, for a move not yet tried
	freshPerLine                = 7      // positions that one line may add
	wideAfter, wideBeyond       = 30, 2 * Turn
)

// maxNodes is how large the graph may be and still be kept for the next move.
const maxNodes = 1 << 18

func (g *Grower) at(id int32) []int32 { return g.cells[int(id)*g.Size:][:g.Size] }

func (g *Grower) children(id int32) []int32 { return g.edges[g.nodes[id].first:][:g.nodes[id].count] }

func (g *Grower) intern(s game.Side, at []int32, guess int32) int32 {
	key := g.keyInOrder(s, at)
	id := g.ids.At(key)
	if *id == 0 {
		toll := g.met.Get(key) * Turn
		g.nodes, g.cells = append(g.nodes, node{value: guess + toll, guess: guess, toll: toll, solved: g.Over(at)}), append(g.cells, at...)
		*id = int32(len(g.nodes))
	}
	return *id - 1
}

// expand gives a node its moves, or more of them.
func (g *Grower) expand(s game.Side, id int32, wide bool) {
	g.list, g.scores = g.Lines.Rated(g.list[:0], g.scores[:0], s, g.at(id), wide)
	first, old := len(g.edges), g.children(id)
	g.edges = append(g.edges, old...)
	for i, score := range g.scores {
		if child := g.intern(s.Other(), g.list[i*g.Size:][:g.Size], score); !slices.Contains(old, child) {
			g.edges = append(g.edges, child)
		}
	}
	n := &g.nodes[id]
	n.first, n.count, n.wide = int32(first), int32(len(g.edges)-first), wide
}

// update backs a node's value up from its children, and returns the best of them.
func (g *Grower) update(s game.Side, id int32) int32 {
	children := g.children(id)
	n, best, solved := &g.nodes[id], children[0], true
	for _, c := range children {
		child, sofar := &g.nodes[c], &g.nodes[best]
		if s == game.Evaders {
			if solved = solved && child.solved; child.value > sofar.value {
				best = c
			}
		} else if child.value < sofar.value || child.value == sofar.value && child.solved && !sofar.solved {
			best = c
		}
	}
	if n.value, n.solved = g.nodes[best].value, solved; s == game.Pursuers {
		n.value, n.solved = n.value+Turn, g.nodes[best].solved
	} else if !solved {
		n.value += n.toll
	}
	return best
}

// favours holds what a move is given for having been tried only so many times.
var favours = func() (f [256]int32) {
	for i := range f {
		f[i] = int32(Turn / math.Sqrt(float64(i+1)))
	}
	return f
}()

// pick returns the child to look into, or -1 if all are solved.
func (g *Grower) pick(s game.Side, id int32) int32 {
	best, top := int32(-1), int32(math.MinInt32)
	for _, c := range g.children(id) {
		child := &g.nodes[c]
		favour := favours[min(child.visits, int32(len(favours)-1))]
		v := child.value + evaderFavour*favour/16
		if s == game.Pursuers {
			v = pursuerFavour*favour/16 - child.value
		}
		if v > top && !child.solved {
			best, top = c, v
		}
	}
	return best
}

// grow follows one line from a node, and reports whether any was left to follow.
func (g *Grower) grow(side game.Side, id int32) bool {
	g.trial++
	g.path = g.path[:0]
	for s, fresh := side, freshPerLine; id >= 0 && g.nodes[id].seen != g.trial && fresh > 0; s = s.Other() {
		g.enter()
		g.path = append(g.path, id)
		n := &g.nodes[id]
		if n.seen, n.visits = g.trial, n.visits+1; n.count == 0 {
			g.expand(s, id, false)
			fresh--
		} else if s == game.Pursuers && !n.wide && (n.value > n.guess+wideBeyond || n.visits > wideAfter) {
			g.expand(s, id, true)
		}
		if id = g.pick(s, id); g.spent() {
			break
		}
	}
	for i, id := range slices.Backward(g.path) {
		g.update(side^game.Side(i&1), id)
	}
	return len(g.path) > 1
}

// sure reports whether a position is known to be won.
func (g *Grower) sure(s game.Side, at []int32) bool {
	id := g.ids.Get(g.keyInOrder(s, at))
	return id > 0 && g.nodes[id-1].solved
}

// tell traces each move that has been looked into from a node, depth first and best first.
func (g *Grower) tell(s game.Side, id int32, ply int, told map[int32]bool) {
	told[id] = true
	for _, c := range g.ranked(s, id) {
		if g.nodes[c].visits == 0 && !g.nodes[c].solved && ply > 0 {
			continue
		}
		if g.Trace(ply, g.at(id), g.at(c)); !told[c] {
			g.tell(s.Other(), c, ply+1, told)
		}
	}
}

// ranked returns a node's children, best first.
func (g *Grower) ranked(s game.Side, id int32) []int32 {
	rank := func(c int32) int32 {
		if g.nodes[c].solved {
			return 2*g.nodes[c].value - 1
		}
		return 2 * g.nodes[c].value
	}
	return slices.SortedStableFunc(slices.Values(g.children(id)), func(a, b int32) int { return cmp.Compare(rank(a), rank(b)) * int(1-2*s) })
}

// A Choice is a move and its value, in the unit of scores.
type Choice struct {
	Next  []int32
	Value int32
	Sure  bool // the pursuers capture within the value, whatever the evader does
}

// Choose returns a side's moves, best first. It stops when its budget is
// spent, or the context ends.
func (g *Grower) Choose(ctx context.Context, s game.Side, at []int32, budget int64) []Choice {
	if g.allow(budget); len(g.nodes) > maxNodes && !g.sure(s, at) || len(g.nodes) > 4*maxNodes {
		g.ids, g.nodes, g.cells, g.edges = Memo[int32]{}, g.nodes[:0], g.cells[:0], g.edges[:0]
	}
	root := g.intern(s, at, 0)
	if g.enter(); !g.nodes[root].wide {
		g.expand(s, root, true)
	}
	for !g.spent() && ctx.Err() == nil && len(g.nodes) < 8*maxNodes && g.grow(s, root) {
		if n := &g.nodes[root]; n.solved && n.value <= 2*Turn {
			break
		}
	}
	best := g.update(s, root)
	if g.Trace != nil {
		g.tell(s, root, 0, map[int32]bool{})
	}
	var choices []Choice
	for _, c := range g.ranked(s, root) {
		choices = append(choices, Choice{slices.Clone(g.at(c)), g.nodes[c].value + Turn*int32(game.Evaders-s), g.nodes[c].solved})
	}
	if s == game.Pursuers && !g.nodes[best].solved {
		*g.met.At(g.keyInOrder(game.Evaders, g.at(best)))++
		g.nodes[best].toll += Turn
		g.nodes[best].value += Turn
	}
	return choices
}
