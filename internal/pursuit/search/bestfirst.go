package search

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Ratings are lines that score each move, and hold back the less likely ones.
type Ratings interface {
	// Rated appends to two lists at least one move of a side, and the score after each.
	// If wide, it gives more of the pursuers'. A capture is sure only if it gives every
	// move of the evader that is not captured at once.
	Rated(list, scores []int32, s game.Side, at []int32, wide bool) (_, _ []int32)
}

// A Grower chooses moves by best-first minimax. Again and again it follows the best line, with
// some favour for moves that it has tried little, lengthens it, and backs the values up. A line
// that comes round to itself grows longer each time, until a way out looks better.
//
// It keeps only memory from one move to the next, so the same position always gives the same move.
type Grower struct {
	*Tree
	*Counts
	Lines Ratings

	// Trace, if set, is as for a [Prover], but is told of the moves once the search is over.
	Trace func(ply int, from, to []int32)

	ids   Memo[int32] // each position's place in nodes
	nodes []node      // the first is unused, so that 0 can stand for none
	trial int32       // how many lines have been followed

	// The moves of all the nodes. A move's position gets a node when a line first takes it.
	cells   []int32
	scores  []int32
	targets []int32

	path    []int32
	keys    []int64
	choices []Choice
}

type node struct {
	value, guess int32
	first, count int32 // its moves
	visits, seen int32 // seen is the last trial that passed it
	solved, wide bool  // solved: the pursuers surely capture within the value
}

// These were tuned in play against the table, on 18×18 boards.
const (
	// What a move that has not been tried is given when the next line is picked, in sixteenths of a turn.
	evaderFavour  = 32
	pursuerFavour = 8

	// doubt is what such a move is charged when one is chosen to be played. A value often gets worse
	// as its line grows, so of two that are alike the one that has stood more trials is the better.
	doubt = 128

	freshPerLine = 7 // positions that one line may add

	// The pursuers get more moves in a position after so many visits, or once it is so much worse than was guessed.
	wideAfter  = 30
	wideBeyond = 2 * Turn
)

// mostMoves bounds the memory of a search that has no budget.
const mostMoves = 1 << 22

// after returns the position that a move leads to.
func (g *Grower) after(move int32) []int32 { return g.cells[int(move)*g.Size:][:g.Size] }

// outcome returns the value after a move, whether it is sure, and how often the move has been tried.
func (g *Grower) outcome(move int32) (value int32, solved bool, visits int32) {
	if id := g.targets[move]; id > 0 {
		n := &g.nodes[id]
		return n.value, n.solved, n.visits
	}
	return g.scores[move], g.scores[move] == 0, 0
}

// nodeAt returns the node of a position, and makes it if need be.
func (g *Grower) nodeAt(s game.Side, at []int32, guess int32) int32 {
	id := g.ids.At(g.keyInOrder(s, at))
	if *id == 0 {
		*id = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{value: guess, guess: guess})
	}
	return *id
}

// expand gives a node its moves, or more of them.
func (g *Grower) expand(s game.Side, id int32, at []int32, wide bool) {
	first := int32(len(g.scores))
	g.cells, g.scores = g.Lines.Rated(g.cells, g.scores, s, at, wide)
	n := &g.nodes[id]
	for move := first; int(move) < len(g.scores); move++ {
		target := int32(0)
		for old := n.first; old < n.first+n.count; old++ {
			if slices.Equal(g.after(old), g.after(move)) {
				target = g.targets[old]
			}
		}
		g.targets = append(g.targets, target)
	}
	n.first = first
	n.count = int32(len(g.scores)) - first
	n.wide = wide
}

// rank orders a side's moves. The least is best, and a sure capture wins a tie for the pursuers.
func (g *Grower) rank(s game.Side, move int32) int32 {
	value, solved, _ := g.outcome(move)
	rank := 2 * value
	if solved {
		rank--
	}
	if s == game.Evaders {
		return -rank
	}
	return rank
}

// update backs a node's value up from its moves, and returns the best of them.
func (g *Grower) update(s game.Side, id int32) (best int32) {
	n := &g.nodes[id]
	least := int32(math.MaxInt32)
	allSolved := true
	for move := n.first; move < n.first+n.count; move++ {
		rank := g.rank(s, move)
		allSolved = allSolved && rank&1 == 1
		if rank < least {
			best, least = move, rank
		}
	}
	n.value, n.solved, _ = g.outcome(best)
	if s == game.Pursuers {
		n.value = min(n.value+Turn, Endless)
	} else {
		n.solved = allSolved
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

// pick returns the move to look into, or -1 if nothing is left to learn.
func (g *Grower) pick(s game.Side, n *node) int32 {
	best, top := int32(-1), int32(math.MinInt32)
	for move := n.first; move < n.first+n.count; move++ {
		value, solved, visits := g.outcome(move)
		favour := favours[min(visits, int32(len(favours)-1))]
		appeal := value + evaderFavour*favour/16
		if s == game.Pursuers {
			appeal = pursuerFavour*favour/16 - value
		}
		if appeal > top && !solved {
			best, top = move, appeal
		}
	}
	if best >= 0 && g.after(best)[g.K] == game.Escaped {
		return -1
	}
	return best
}

// grow follows one line from the root, and reports whether any was left to follow.
func (g *Grower) grow(side game.Side, id int32, at []int32) bool {
	g.trial++
	g.path = g.path[:0]
	s := side
	for fresh := freshPerLine; g.nodes[id].seen != g.trial; s = s.Other() {
		g.enter()
		g.path = append(g.path, id)
		n := &g.nodes[id]
		n.seen = g.trial
		n.visits++
		if n.count == 0 {
			g.expand(s, id, at, false)
			fresh--
		} else if s == game.Pursuers && !n.wide && (n.value > n.guess+wideBeyond || n.visits > wideAfter) {
			g.expand(s, id, at, true)
		}
		move := g.pick(s, n)
		if move < 0 || fresh == 0 || g.spent() {
			break
		}
		at = g.after(move)
		if g.targets[move] == 0 {
			g.targets[move] = g.nodeAt(s.Other(), at, g.scores[move])
		}
		id = g.targets[move]
	}
	for i, id := range slices.Backward(g.path) {
		g.update(side^game.Side(i&1), id)
	}
	return len(g.path) > 1
}

// A Choice is a move and its value, in the unit of scores.
type Choice struct {
	Next  []int32
	Value int32
	Sure  bool // the pursuers capture within the value, whatever the evader does
}

// root is the node of the position that is searched.
const root = 1

// Choose returns a side's moves, best first, which are valid until the next call. It stops when
// its budget is spent, or the context ends.
func (g *Grower) Choose(ctx context.Context, s game.Side, at []int32, budget int64) []Choice {
	g.allow(budget)
	g.ids.Clear()
	g.nodes = append(g.nodes[:0], node{})
	g.cells = g.cells[:0]
	g.scores = g.scores[:0]
	g.targets = g.targets[:0]
	g.trial = 0

	g.enter()
	g.expand(s, g.nodeAt(s, at, 0), at, true)
	for g.nodes[root].count > 1 && !g.spent() && ctx.Err() == nil && len(g.scores) < mostMoves && g.grow(s, root, at) {
		if n := &g.nodes[root]; n.solved && n.value <= 2*Turn {
			break
		}
	}
	if g.Trace != nil {
		g.tell(s, root, at, 0, map[int32]bool{})
	}
	g.choices = g.choices[:0]
	g.keys = g.ranked(g.keys[:0], s, root)
	for _, key := range g.keys {
		value, solved, _ := g.outcome(int32(key))
		if s == game.Pursuers {
			value += Turn
		}
		g.choices = append(g.choices, Choice{Next: g.after(int32(key)), Value: value, Sure: solved})
	}
	return g.choices
}

// Reserve makes room for a search within a budget, so that it allocates nothing.
func (g *Grower) Reserve(budget int) {
	g.ids.Reserve(budget / 4)
	g.nodes = slices.Grow(g.nodes[:0], budget/4)
	g.cells = slices.Grow(g.cells[:0], budget*g.Size)
	g.scores = slices.Grow(g.scores[:0], budget)
	g.targets = slices.Grow(g.targets[:0], budget)
}

// ranked appends a node's moves, best first, each in the low half of a key.
func (g *Grower) ranked(keys []int64, s game.Side, id int32) []int64 {
	n := g.nodes[id]
	for move := n.first; move < n.first+n.count; move++ {
		rank := g.rank(s, move)
		if _, solved, visits := g.outcome(move); !solved {
			rank += 2 * doubt * favours[min(visits, int32(len(favours)-1))] / 16
		}
		keys = append(keys, int64(rank)<<32|int64(move))
	}
	slices.Sort(keys)
	return keys
}

// Line appends the positions of the best line that the last search found after one of a side's
// choices, beginning with that choice.
func (g *Grower) Line(line []int32, s game.Side, next []int32) []int32 {
	g.trial++
	line = append(line, next...)
	id := g.ids.Get(g.keyInOrder(s.Other(), next))
	for id > 0 && g.nodes[id].count > 0 && g.nodes[id].seen != g.trial {
		s = s.Other()
		g.nodes[id].seen = g.trial
		best := g.update(s, id)
		line = append(line, g.after(best)...)
		id = g.targets[best]
	}
	return line
}

// tell traces each move that has been looked into from a node, depth first and best first.
func (g *Grower) tell(s game.Side, id int32, at []int32, ply int, told map[int32]bool) {
	told[id] = true
	for _, key := range g.ranked(nil, s, id) {
		move := int32(key)
		_, solved, visits := g.outcome(move)
		if visits == 0 && !solved && ply > 0 {
			continue
		}
		g.Trace(ply, at, g.after(move))
		if target := g.targets[move]; target > 0 && !told[target] {
			g.tell(s.Other(), target, g.after(move), ply+1, told)
		}
	}
}
