package search

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Turn is one turn of the pursuers, in the unit of scores.
const Turn = 256

// Endless is the score of an evader that has escaped.
const Endless = 1 << 22

// Lines choose the moves that are searched in play against one evader.
type Lines interface {
	// Moves appends to an empty list at least one move of a side, best first.
	Moves(list []int32, s game.Side, at []int32) []int32

	// Score guesses how long the evader lasts, with a side to move.
	Score(s game.Side, at []int32) int32
}

// A Translator is lines that follow the search from each position to the next. Their moves
// depend on how a position was reached, so the search then keeps no transposition table.
type Translator interface {
	Make(s game.Side, next []int32)
	Unmake()
}

// A Planner chooses moves by iterative deepening to a horizon at which it takes
// the score. With Cuts it is alpha-beta, with null windows after the first move, a
// transposition table and the last best move first; without, it is minimax.
type Planner struct {
	*Tree
	*Counts
	Lines Lines
	Cuts  bool

	// Depth is the most half-turns that are searched; 0 means as many as the budget allows.
	Depth int

	// Played holds the [Hash] of positions that the pursuers have moved to. Going back to one
	// costs them more each time, so that they do not circle.
	Played []int32

	// Reply is the evader's cell after its best answer to the move that was last chosen, or -1.
	Reply int32

	// Trace, if set, is as for a [Prover].
	Trace func(ply int, from, to []int32)

	ctx        context.Context
	translator Translator // the lines, if they are one
	stopped    bool
	checkAt    int64
	answer     int32 // the evader's cell after the best move at ply 1
	lists      [][]int32
	memo       Memo[outlook]
	moves      []int32
	choices    []Choice
}

// An outlook bounds a position's value at one depth.
type outlook struct {
	least, most int32
	depth       int32
	best        int32 // the place of the best move in the list
}

// A window is the values between which a search needs an exact answer.
type window struct{ least, most int32 }

const (
	unseen    = 1 << 24 // is added to a guess, so that any capture in sight counts for more
	unbounded = 1 << 30
	maxDepth  = 200     // half-turns
	maxKept   = 1 << 20 // entries of the table
)

// Hash returns a short number for a position, which is never negative.
func Hash(at []int32) int32 {
	hash := uint64(0)
	for _, c := range at {
		hash = (hash + uint64(c)) * 0x9e3779b97f4a7c15
	}
	return int32(hash >> 33)
}

// Choose returns a side's best move, which is valid until the next call. It stops when it has
// spent the budget, or the context ends.
func (p *Planner) Choose(ctx context.Context, s game.Side, at []int32, budget int64) Choice {
	p.ctx = ctx
	p.stopped = false
	p.checkAt = 0
	p.Reply = -1
	p.translator, _ = p.Lines.(Translator)
	p.memo.Clear()
	p.allow(budget)
	p.enter()
	p.moves = p.Lines.Moves(p.moves[:0], s, at)
	p.choices = p.choices[:0]
	for next := range slices.Chunk(p.moves, p.Size) {
		p.choices = append(p.choices, Choice{Next: next, Value: unseen})
	}
	deepest := maxDepth
	if p.Depth > 0 {
		deepest = p.Depth
	}
	for depth := 1; depth <= deepest && p.choices[0].Value >= unseen && !p.stopped; depth++ {
		p.searchRoot(s, at, depth)
	}
	best := p.choices[0]
	best.Sure = best.Value < unseen
	if !best.Sure {
		best.Value -= unseen
	}
	return best
}

// searchRoot brings to the front each move that beats those before it at a depth.
func (p *Planner) searchRoot(s game.Side, at []int32, depth int) {
	if p.Trace != nil {
		p.Trace(depth, at, nil)
	}
	w := window{-unbounded, unbounded}
	for i, c := range p.choices {
		p.answer = -1
		c.Value = p.after(s, at, c.Next, depth, 0, w)
		if !p.stopped && w.narrow(s, c.Value) {
			copy(p.choices[1:], p.choices[:i])
			p.choices[0] = c
			p.Reply = p.answer
		}
	}
}

// narrow moves a side's edge of the window to a value, and reports whether that is better for it.
func (w *window) narrow(s game.Side, value int32) bool {
	switch {
	case s == game.Pursuers && value < w.most:
		w.most = value
	case s == game.Evaders && value > w.least:
		w.least = value
	default:
		return false
	}
	return true
}

// after returns the value of a move.
func (p *Planner) after(s game.Side, at, next []int32, depth, ply int, w window) int32 {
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
	if p.translator != nil {
		p.translator.Make(s, next)
		defer p.translator.Unmake()
	}
	return p.value(s.Other(), next, depth-1, ply+1, window{w.least - cost, w.most - cost}) + cost
}

// check stops the search if its budget or, now and then, its time has run out.
func (p *Planner) check() {
	if p.Spent() >= p.checkAt {
		p.checkAt = p.Spent() + checkEvery
		p.stopped = p.ctx.Err() != nil
	}
	p.stopped = p.stopped || p.spent()
}

// timesPlayed returns how often the pursuers have moved to a position.
func (p *Planner) timesPlayed(s game.Side, at []int32) (times int32) {
	if s == game.Pursuers || len(p.Played) == 0 {
		return 0
	}
	hash := Hash(at)
	for _, played := range p.Played {
		if played == hash {
			times++
		}
	}
	return times
}

// value returns a position's value, or a bound on it outside the window.
func (p *Planner) value(s game.Side, at []int32, depth, ply int, w window) int32 {
	p.enter()
	p.check()
	if p.Over(at) {
		return 0
	}
	if p.Out(at) {
		return unseen + Endless + 2*Turn*int32(depth) // The sooner, the better for the evader.
	}
	if times := p.timesPlayed(s, at); depth == 0 || times > 0 {
		return unseen + p.Lines.Score(s, at) + Turn*(times*4+int32(depth/2))
	}
	if p.translator != nil || !p.Cuts {
		value, _ := p.bestOf(s, at, depth, ply, w, 0)
		return value
	}
	key := p.Key(s, at)
	known := p.memo.Get(key)
	if int(known.depth) >= depth && known.least >= w.most {
		return known.least
	}
	if int(known.depth) >= depth && (known.most <= w.least || known.least == known.most) {
		return known.most
	}
	value, best := p.bestOf(s, at, depth, ply, w, int(known.best))
	if !p.stopped && p.memo.Len() < maxKept {
		known = outlook{least: value, most: value, depth: int32(depth), best: int32(best)}
		if value <= w.least {
			known.least = -unbounded
		} else if value >= w.most {
			known.most = unbounded
		}
		*p.memo.At(key) = known
	}
	return value
}

// bestOf tries a side's moves, beginning with the one at a given place.
func (p *Planner) bestOf(s game.Side, at []int32, depth, ply int, w window, first int) (value int32, best int) {
	for ply >= len(p.lists) {
		p.lists = append(p.lists, nil)
	}
	list := p.Lines.Moves(p.lists[ply][:0], s, at)
	p.lists[ply] = list
	count := len(list) / p.Size
	first = min(first, count-1) // The pursuers may have changed places.
	found := window{-unbounded, unbounded}
	for n := 0; n < count && (w.least < w.most || !p.Cuts); n++ {
		i := n
		if n <= first {
			i = (n + first) % (first + 1)
		}
		v := p.probe(s, at, list[i*p.Size:][:p.Size], depth, ply, w, n == 0)
		if found.narrow(s, v) {
			value, best = v, i
			w.narrow(s, v)
		}
	}
	if ply == 1 {
		p.answer = list[best*p.Size+p.K]
	}
	return value, best
}

// probe is after, but asks first only whether a later move beats the best so far.
func (p *Planner) probe(s game.Side, at, next []int32, depth, ply int, w window, first bool) int32 {
	if p.Cuts && !first && depth > 2 && w.least+1 < w.most {
		edge := w.least
		if s == game.Pursuers {
			edge = w.most - 1
		}
		if v := p.after(s, at, next, depth, ply, window{edge, edge + 1}); v <= w.least || v >= w.most {
			return v
		}
	}
	return p.after(s, at, next, depth, ply, w)
}
