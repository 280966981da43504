package search

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Turn is one turn of the pursuers, in the unit of scores.
const Turn = 256

// Lines choose the moves that are searched in play against one evader.
type Lines interface {
	// Moves appends to an empty list at least one move of a side, best first.
	Moves(list []int32, s game.Side, at []int32) []int32

	// Score guesses how long the evader lasts, with a side to move.
	Score(s game.Side, at []int32) int32
}

// A Planner chooses moves by iterative deepening to a horizon at which it takes
// the score. With Cuts it is alpha-beta, with null windows after the first move, a
// transposition table and the last best move first; without, it is minimax.
type Planner struct {
	*Tree
	*Counts
	Lines Lines
	Cuts  bool

	// Trace, if set, is as for a [Prover].
	Trace func(ply int, from, to []int32)

	ctx     context.Context
	stopped bool
	lists   [][]int32
	memo    Memo[outlook]
	met     Memo[int32] // how often each position has stood in the match
}

// An outlook bounds a position's value at one depth.
type outlook struct {
	least, most int32
	depth       int32
	best        int32 // the place of the best move in the list
}

const (
	unseen   = 1 << 24 // is added to a guess, so that any capture in sight counts for more
	endless  = 1 << 30
	maxDepth = 200     // half-turns
	maxKept  = 1 << 20 // entries of the table
)

// Choose returns a side's best move. It stops when it has scored the budget of
// positions, or the context ends.
func (p *Planner) Choose(ctx context.Context, s game.Side, at []int32, budget int64) Choice {
	p.ctx, p.stopped, p.memo = ctx, false, Memo[outlook]{}
	p.allow(budget)
	p.enter()
	moves := slices.Collect(slices.Chunk(p.Lines.Moves(nil, s, at), p.Size))
	best := int32(unseen)
	for depth, value := 1, best; depth <= maxDepth && value >= unseen && !p.stopped; depth++ {
		if p.Trace != nil {
			p.Trace(depth, at, nil)
		}
		value = worstFor(s)
		for i, next := range moves {
			least, most := int32(-endless), value
			if s == game.Evaders {
				least, most = value, endless
			}
			if v := p.after(s, at, next, depth, 0, least, most); !p.stopped && v != value && (v < value) == (s == game.Pursuers) {
				value, best = v, v
				copy(moves[1:], moves[:i])
				moves[0] = next
			}
		}
	}
	if s == game.Pursuers {
		*p.met.At(p.Key(game.Evaders, moves[0]))++
	}
	if best >= unseen {
		return Choice{Next: moves[0], Value: best - unseen}
	}
	return Choice{moves[0], best, true}
}

func worstFor(s game.Side) int32 {
	if s == game.Pursuers {
		return endless
	}
	return -endless
}

// after returns the value of a move.
func (p *Planner) after(s game.Side, at, next []int32, depth, ply int, least, most int32) int32 {
	if p.stopped {
		return 0
	}
	if p.Trace != nil {
		p.Trace(ply, at, next)
	}
	cost := int32(0)
	if s == game.Pursuers {
		cost = Turn
	}
	return p.value(s.Other(), next, depth-1, ply+1, least-cost, most-cost) + cost
}

// value returns a position's value, or a bound on it outside the window. Going back
// to where the match has been costs the pursuers more each time, so they do not circle.
func (p *Planner) value(s game.Side, at []int32, depth, ply int, least, most int32) int32 {
	if p.enter(); p.spent() || p.ctx.Err() != nil {
		p.stopped = true
	}
	if p.Over(at) {
		return 0
	}
	key := p.Key(s, at)
	if times := p.met.Get(key); depth == 0 || times > 0 {
		return unseen + p.Lines.Score(s, at) + Turn*(times*4+int32(depth/2))
	}
	known := p.memo.Get(key)
	if int(known.depth) >= depth && known.least >= most {
		return known.least
	} else if int(known.depth) >= depth && (known.most <= least || known.least == known.most) {
		return known.most
	}
	value, best := p.bestOf(s, at, depth, ply, least, most, int(known.best))
	if p.Cuts && !p.stopped && p.memo.Len() < maxKept {
		known = outlook{value, value, int32(depth), int32(best)}
		if value <= least {
			known.least = -endless
		} else if value >= most {
			known.most = endless
		}
		*p.memo.At(key) = known
	}
	return value
}

// bestOf tries a side's moves, beginning with the one at a given place.
func (p *Planner) bestOf(s game.Side, at []int32, depth, ply int, least, most int32, first int) (value int32, best int) {
	for ply >= len(p.lists) {
		p.lists = append(p.lists, nil)
	}
	list := p.Lines.Moves(p.lists[ply][:0], s, at)
	p.lists[ply], value = list, worstFor(s)
	count := len(list) / p.Size
	first = min(first, count-1) // the pursuers may have changed places
	for n := 0; n < count && (least < most || !p.Cuts); n++ {
		i := n
		if n <= first {
			i = (n + first) % (first + 1)
		}
		v := p.probe(s, at, list[i*p.Size:][:p.Size], depth, ply, least, most, n == 0)
		if s == game.Pursuers && v < value {
			value, best, most = v, i, min(most, v)
		} else if s == game.Evaders && v > value {
			value, best, least = v, i, max(least, v)
		}
	}
	return value, best
}

// probe is after, but asks first only whether a later move beats the best so far.
func (p *Planner) probe(s game.Side, at, next []int32, depth, ply int, least, most int32, first bool) int32 {
	if p.Cuts && !first && depth > 2 && least+1 < most {
		edge := least
		if s == game.Pursuers {
			edge = most - 1
		}
		if v := p.after(s, at, next, depth, ply, edge, edge+1); v <= least || v >= most {
			return v
		}
	}
	return p.after(s, at, next, depth, ply, least, most)
}
