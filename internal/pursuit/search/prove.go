package search

import (
	"context"
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Guide chooses the moves of a proof.
type Guide interface {
	// Within appends to an empty list a side's moves, best first, when the pursuers
	// have some turns left. It may leave out a pursuers' move only if it surely
	// does not capture in time or another surely does, and an evader's only if it is
	// surely no better than staying. It fails if it runs out of memory.
	Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error)
}

// A Decider is a guide that has a search of its own, which a [Prover] then uses.
type Decider interface {
	// Decide reports whether the pursuers force a capture within some turns, in a position that
	// is not over. If it is their move and they do, it also returns the position after that move.
	// It calls [Prover.Enter] for each position.
	Decide(p *Prover, s game.Side, at []int32, turns int) (won bool, next []int32)

	// Bytes returns the memory of what it has proven.
	Bytes() int64
}

// A Prover finds the exact value of positions by asking, for ever more turns,
// whether the pursuers can force a capture in so many. With a Guide, that is
// alpha-beta with a null window, iterative deepening and a transposition table.
// Without one it is minimax, which tries everything and remembers nothing.
type Prover struct {
	*Tree
	*Counts
	Guide  Guide
	Budget int64 // the count of positions scored at which it stops
	Memory int64 // bytes

	// Trace, if set, is told of each move that is tried, and of each new depth by a nil move.
	Trace func(ply int, from, to []int32)

	ctx     context.Context
	err     error
	checkAt int64
	memo    Memo[bounds]
	lists   [][]int32 // the moves at each ply
	escape  *escape
	decider Decider // the guide, if it is one
}

// bounds say that a position is worth from least to most turns; most is 0 if unknown.
type bounds struct {
	least, most int16
	refuge      int32 // one more than the evader's cell that last refuted it
}

// ErrMemory says that a proof needs more memory than it may have.
var ErrMemory = &tilemap.LimitError{Cause: "the search filled its memory", Mend: advice.MoreMemory}

// errBudget stops a prover. [Prover.Prove] words it for the user.
var errBudget = &tilemap.LimitError{Cause: "the search used its budget", Mend: advice.RaiseBudget + ", or " + advice.UseTable}

const (
	maxTurns   = math.MaxInt16 - 1 // the deepest that a proof goes
	checkEvery = 256               // positions between two looks at the context
)

// Begin readies the prover for [Prover.Forces] and [Prover.Winning]. It forgets all that was proven.
func (p *Prover) Begin(ctx context.Context) {
	p.ctx = ctx
	p.err = p.checkSize()
	p.checkAt = 0
	p.escape = nil
	p.memo.Clear()
	p.decider, _ = p.Guide.(Decider)
}

// Enter counts a position, and reports whether the search may go on.
func (p *Prover) Enter() bool {
	p.enter()
	p.check()
	return p.err == nil
}

// Stop stops the prover with an error, unless that is nil.
func (p *Prover) Stop(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Err returns what has stopped the prover. Its answers from then on mean nothing.
func (p *Prover) Err() error { return p.err }

// Winning returns a move of the pursuers that captures within some turns, or nil. It is
// valid until the prover is next used.
func (p *Prover) Winning(at []int32, turns int) []int32 {
	var next []int32
	if p.decider != nil {
		_, next = p.decider.Decide(p, game.Pursuers, at, turns)
	} else if p.Enter() {
		next = p.firstDecisive(game.Pursuers, at, p.guided(game.Pursuers, at, turns, 0), turns, 0)
	}
	if p.err != nil {
		return nil
	}
	return next
}

// Forces reports whether the pursuers capture every evader within some turns.
func (p *Prover) Forces(s game.Side, at []int32, turns int) bool {
	if p.decider == nil || p.Over(at) || p.Out(at) {
		return p.forces(s, at, turns, 0)
	}
	won, _ := p.decider.Decide(p, s, at, turns)
	return won
}

func (p *Prover) forces(s game.Side, at []int32, turns, ply int) bool {
	p.enter()
	p.check()
	if p.Over(at) {
		return true
	}
	if turns == 0 || p.err != nil || p.Out(at) {
		return false
	}
	if p.Guide == nil {
		return p.exhaust(s, at, turns, ply)
	}
	key := p.Key(s, at)
	known := p.memo.Get(key)
	if turns < int(known.least) {
		return false
	}
	if known.most > 0 && turns >= int(known.most) {
		return true
	}
	list := p.guided(s, at, turns, ply)
	if len(list) == 0 {
		return s == game.Evaders
	}
	if s == game.Evaders {
		p.promote(list, known.refuge-1)
	}
	decisive := p.firstDecisive(s, at, list, turns, ply)
	won := (decisive != nil) == (s == game.Pursuers)
	if p.err == nil {
		p.record(key, won, turns, decisive)
	}
	return won
}

// record notes whether the pursuers win a position in some turns, and the reply that stops them.
func (p *Prover) record(key Key, won bool, turns int, decisive []int32) {
	entry := p.memo.At(key)
	if won {
		entry.most = int16(turns)
		return
	}
	entry.least = int16(turns + 1)
	if decisive != nil {
		entry.refuge = decisive[p.K] + 1
	}
}

// listAt returns the empty list of a ply.
func (p *Prover) listAt(ply int) []int32 {
	if ply == len(p.lists) {
		p.lists = append(p.lists, nil)
	}
	return p.lists[ply][:0]
}

// guided returns the guide's moves.
func (p *Prover) guided(s game.Side, at []int32, turns, ply int) []int32 {
	list, err := p.Guide.Within(p.listAt(ply), s, at, turns)
	p.lists[ply] = list
	p.Stop(err)
	return list
}

// firstDecisive returns the first move that gives the side its way, or nil.
func (p *Prover) firstDecisive(s game.Side, at, list []int32, turns, ply int) []int32 {
	if s == game.Pursuers {
		turns--
	}
	for ; len(list) > 0 && p.err == nil; list = list[p.Size:] {
		next := list[:p.Size]
		if p.Trace != nil {
			p.Trace(ply, at, next)
		}
		if p.forces(s.Other(), next, turns, ply+1) == (s == game.Pursuers) {
			return next
		}
	}
	return nil
}

// exhaust is minimax: it tries every move, even after one has decided the position.
func (p *Prover) exhaust(s game.Side, at []int32, turns, ply int) bool {
	list := p.Every(p.listAt(ply), s, at)
	p.lists[ply] = list
	decided := false
	for ; len(list) > 0; list = list[p.Size:] {
		if p.firstDecisive(s, at, list[:p.Size], turns, ply) != nil {
			decided = true
		}
	}
	return decided == (s == game.Pursuers)
}

// promote brings to the front the first of the evaders' moves that puts the first evader on a cell.
func (t *Tree) promote(list []int32, cell int32) {
	if cell < 0 {
		return
	}
	i := 0
	for i < len(list) && list[i+t.K] != cell {
		i += t.Size
	}
	for ; i > 0 && i < len(list); i -= t.Size {
		for j := i + t.K; j < i+t.Size; j++ {
			list[j], list[j-t.Size] = list[j-t.Size], list[j]
		}
	}
}

// check now and then stops the proof if its time, budget or memory has run out.
func (p *Prover) check() {
	if p.Scored < p.checkAt || p.err != nil {
		return
	}
	p.checkAt = min(p.Scored+checkEvery, p.Budget)
	switch {
	case p.Scored >= p.Budget:
		p.err = errBudget
	case p.bytes() > p.Memory:
		p.err = ErrMemory
	default:
		p.err = p.ctx.Err()
	}
}

func (p *Prover) bytes() int64 {
	if p.decider != nil {
		return p.decider.Bytes() + p.escape.bytes()
	}
	return p.memo.Bytes() + p.escape.bytes()
}

// failure returns the prover's error in words for the user.
func (p *Prover) failure() error {
	if p.err == errBudget { //nolint:errorlint // It is never wrapped.
		return &tilemap.LimitError{Cause: fmt.Sprintf("%s of %d positions", errBudget.Cause, p.Budget), Mend: errBudget.Mend}
	}
	return p.err
}
