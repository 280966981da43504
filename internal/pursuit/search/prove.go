package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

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

// A Prover finds the exact value of positions by asking, for ever more turns,
// whether the pursuers can force a capture in so many. With a Guide, that is
// alpha-beta with a null window, iterative deepening and a transposition table.
// Without one it is minimax, which tries everything and remembers nothing.
type Prover struct {
	*Tree
	*Counts
	Guide  Guide
	Budget int64 // positions scored
	Memory int64 // bytes

	// Trace, if set, is told of each move that is tried, and of each new depth by a nil move.
	Trace func(ply int, from, to []int32)

	ctx     context.Context
	err     error
	checkAt int64
	memo    Memo[bounds]
	lists   [][]int32
	escape  *escape
}

// bounds say that a position is worth from least to most turns; most is 0 if unknown.
type bounds struct {
	least, most int16
	refuge      int32 // one more than the evader's cell that last refuted it
}

// A Proof is a position's value.
type Proof struct {
	Capture bool
	Turns   int     // if the proof was cut short, how many are surely needed
	Start   []int32 // the position, with the pieces placed that were not
}

// ErrMemory says that a proof needs more memory than it may have.
var ErrMemory = &tilemap.LimitError{Cause: "the search filled its memory", Mend: "allow more memory"}

// maxTurns is the deepest that a proof goes.
const maxTurns = math.MaxInt16 - 1

// How many positions are scored before an escape is sought in a deep search, and in any.
const quick, patience = 10_000, 30_000_000

// Begin readies the prover for [Prover.Forces] and [Prover.Winning].
func (p *Prover) Begin(ctx context.Context) { p.ctx, p.err, p.escape = ctx, p.checkSize(), nil }

// Err returns what has stopped the prover. Its answers from then on mean nothing.
func (p *Prover) Err() error { return p.err }

// Winning returns a move of the pursuers that captures within some turns, or nil.
func (p *Prover) Winning(at []int32, turns int) []int32 {
	p.enter()
	list, err := p.Guide.Within(nil, game.Pursuers, at, turns)
	if len(p.lists) == 0 {
		p.lists = append(p.lists, nil)
	}
	if next := p.firstDecisive(game.Pursuers, at, list, turns, 0); cmp.Or(p.err, err) == nil {
		return next
	}
	p.err = cmp.Or(p.err, err)
	return nil
}

// Prove returns the value of a position with the pursuers to move. If their cells
// are [game.Hidden] they choose them, and so then does a lone evader.
//
// Deepening never ends where the evader escapes. So once captures take longer than
// crossing the board, a growing share of the work seeks a closed set of safe positions.
func (p *Prover) Prove(ctx context.Context, start []int32) (Proof, error) {
	p.Begin(ctx)
	flood := game.NewFlood(len(p.Cells))
	reached := flood.Run(p.Walk, game.Far, max(0, start[p.K]))
	across, seeking := int64(flood.Dist[reached[len(reached)-1]])+1, int64(0)
	proof := Proof{Start: slices.Clone(start)}
	for last := proof.Start; p.err == nil; proof.Turns++ {
		if p.Trace != nil {
			p.Trace(proof.Turns, start, nil)
		}
		if at := slices.Clone(start); p.opens(at, 0, proof.Turns, last) && p.err == nil {
			return Proof{true, proof.Turns, p.longest(at, start, proof.Turns)}, p.err
		}
		if p.err != nil {
			break
		}
		if turns := int64(proof.Turns); turns > across && p.Scored > quick || turns > 4*across || p.Scored > patience {
			before := p.Scored
			if at := p.seekEscape(start, (p.Scored-seeking)*min(turns, 32*across)/(8*across)-seeking+turns); at != nil {
				return Proof{Start: at}, nil
			}
			seeking += p.Scored - before
		}
		if proof.Turns == maxTurns {
			p.err = &tilemap.LimitError{Cause: fmt.Sprintf("a search goes at most %d turns deep", maxTurns), Mend: "use the table"}
		}
	}
	return proof, p.err
}

// opens places the pieces from i on that have no cell, and reports whether the
// pursuers then force a capture. Each first tries what refuted the last attempt.
func (p *Prover) opens(at []int32, i, turns int, last []int32) bool {
	if i == p.Size {
		return p.Forces(game.Pursuers, p.Add(nil, game.Pursuers, at, at[:p.K]), turns)
	}
	if at[i] != game.Hidden {
		return p.opens(at, i+1, turns, last)
	}
	n, wanted := int32(len(p.Cells)), i < p.K
	for c := p.firstCell(at, i); c < n && p.err == nil; c++ {
		if at[i] = c; !wanted {
			at[i] = (c + max(0, last[i])) % n
		}
		if p.opens(at, i+1, turns, last) == wanted {
			if !wanted {
				last[i], at[i] = at[i], game.Hidden
			}
			return wanted
		}
	}
	at[i] = game.Hidden
	return !wanted
}

// firstCell returns the least cell that piece i need be placed on.
func (t *Tree) firstCell(at []int32, i int) int32 {
	if t.alike && i > 0 && i < t.K {
		return at[i-1]
	}
	return 0
}

// longest puts an evader that had no start where it lasts the given turns.
func (p *Prover) longest(at, start []int32, turns int) []int32 {
	if start[p.K] == game.Hidden {
		last := make([]int32, p.Size)
		if turns > 0 {
			p.opens(at, p.K, turns-1, last)
		}
		at[p.K] = last[p.K]
	}
	return at
}

// Forces reports whether the pursuers capture every evader within some turns.
func (p *Prover) Forces(s game.Side, at []int32, turns int) bool { return p.forces(s, at, turns, 0) }

func (p *Prover) forces(s game.Side, at []int32, turns, ply int) bool {
	if p.enter(); p.Scored >= p.checkAt {
		p.check()
	}
	if over := p.Over(at); over || turns == 0 || p.err != nil {
		return over
	}
	if ply == len(p.lists) {
		p.lists = append(p.lists, nil)
	}
	if p.Guide == nil {
		return p.exhaust(s, at, turns, ply)
	}
	key := p.Key(s, at)
	known := p.memo.Get(key)
	if turns < int(known.least) || known.most > 0 && turns >= int(known.most) {
		return turns >= int(known.least)
	}
	list, err := p.Guide.Within(p.lists[ply][:0], s, at, turns)
	if p.lists[ply] = list; err != nil {
		p.err = err
	}
	if len(list) == 0 {
		return s == game.Evaders
	}
	if s == game.Evaders {
		p.promote(list, known.refuge-1)
	}
	decisive := p.firstDecisive(s, at, list, turns, ply)
	won := (decisive != nil) == (s == game.Pursuers)
	switch entry := p.memo.At(key); {
	case p.err != nil:
	case won:
		entry.most = int16(turns)
	case decisive != nil:
		entry.least, entry.refuge = int16(turns+1), decisive[p.K]+1
	default:
		entry.least = int16(turns + 1)
	}
	return won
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

func (p *Prover) exhaust(s game.Side, at []int32, turns, ply int) bool {
	p.lists[ply] = p.Every(p.lists[ply][:0], s, at)
	decided := false
	for list := p.lists[ply]; len(list) > 0; list = list[p.Size:] {
		decided = p.firstDecisive(s, at, list[:p.Size], turns, ply) != nil || decided
	}
	return decided == (s == game.Pursuers)
}

// promote brings to the front the first move that puts the first evader on a cell.
func (t *Tree) promote(list []int32, cell int32) {
	for i := 0; i < len(list) && cell >= 0; i += t.Size {
		if list[i+t.K] == cell {
			for ; i > 0; i -= t.Size {
				for j := i + t.K; j < i+t.Size; j++ {
					list[j], list[j-t.Size] = list[j-t.Size], list[j]
				}
			}
			return
		}
	}
}

// check stops the proof if its time, budget or memory has run out.
func (p *Prover) check() {
	switch p.checkAt = min(p.Scored+4096, p.Budget); {
	case p.err != nil:
	case p.Scored >= p.Budget:
		p.err = &tilemap.LimitError{Cause: fmt.Sprintf("the search used its budget of %d positions", p.Budget), Mend: "raise the budget, or use the table"}
	case p.memo.Bytes()+p.escape.bytes() > p.Memory:
		p.err = ErrMemory
	default:
		p.err = p.ctx.Err()
	}
}

// Perfect returns a best move from a position that a proof has shown to be worth
// the given turns.
func (p *Prover) Perfect(s game.Side, at []int32, turns int) ([]int32, error) {
	for next := range slices.Chunk(p.Every(nil, s, at), p.Size) {
		if p.Forces(s.Other(), next, turns-1) == (s == game.Pursuers) && p.err == nil {
			return next, nil
		}
	}
	return nil, p.err
}
