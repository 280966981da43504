package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Proof is a position's value.
type Proof struct {
	Capture bool
	Turns   int     // if the proof was cut short, how many are surely needed
	Start   []int32 // the position, with the pieces placed that were not
}

// ErrExits says that a search cannot give the value of a game with exits.
var ErrExits = &tilemap.InputError{Cause: "a search cannot solve a chase with exits", Mend: advice.MethodTable}

// How many positions are scored before an escape is sought in a deep search, and in any search.
const (
	deepPatience = 10_000
	patience     = 30_000_000
)

// Prove returns the value of a position with the pursuers to move. If their cells
// are [game.Hidden] they choose them, and so then does a lone evader.
//
// Deepening never ends where the evader escapes. So once captures take longer than
// crossing the board, a growing share of the work seeks a closed set of safe positions.
func (p *Prover) Prove(ctx context.Context, start []int32) (Proof, error) {
	if len(p.Exits) > 0 {
		return Proof{}, ErrExits
	}
	p.Begin(ctx)
	across := p.turnsAcross(max(0, start[p.K]))
	seeking := int64(0) // positions that have been scored in seeking an escape
	proof := Proof{Start: slices.Clone(start)}
	for ; p.err == nil; proof.Turns++ {
		if p.Trace != nil {
			p.Trace(proof.Turns, start, nil)
		}
		at := slices.Clone(start)
		won := p.placeAndForce(at, 0, proof.Turns, proof.Start)
		if p.err != nil {
			break
		}
		if won {
			p.placeEvader(at, start, proof.Turns)
			return Proof{Capture: true, Turns: proof.Turns, Start: at}, p.failure()
		}
		turns := int64(proof.Turns)
		if turns > across && p.Scored > deepPatience || turns > 4*across || p.Scored > patience {
			share := (p.Scored - seeking) * min(turns, 32*across) / (8 * across)
			if turns == maxTurns {
				// Deepening has cost next to nothing, as when the evader is walled off, so its share was too small.
				share = math.MaxInt64 / 4
			}
			before := p.Scored
			if at := p.seekEscape(start, share-seeking+turns); at != nil {
				return Proof{Start: at}, nil
			}
			seeking += p.Scored - before
		}
		if proof.Turns == maxTurns && p.err == nil {
			p.err = &tilemap.LimitError{Cause: fmt.Sprintf("a search goes at most %d turns deep", maxTurns), Mend: advice.UseTable}
		}
	}
	return proof, p.failure()
}

// turnsAcross returns one more than the distance from a cell to the farthest that it reaches.
func (t *Tree) turnsAcross(from int32) int64 {
	flood := game.NewFlood(len(t.Cells))
	reached := flood.Run(t.Walk, game.Far, from)
	return int64(flood.Dist[reached[len(reached)-1]]) + 1
}

// placeAndForce places the pieces from i on that have no cell, and reports whether the pursuers
// then force a capture. An evader first tries its cell in last, which refuted the last attempt.
func (p *Prover) placeAndForce(at []int32, i, turns int, last []int32) bool {
	switch {
	case i == p.Size:
		return p.Forces(game.Pursuers, p.Add(nil, game.Pursuers, at, at[:p.K]), turns)
	case at[i] != game.Hidden:
		return p.placeAndForce(at, i+1, turns, last)
	case i < p.K:
		for c := p.firstCell(at, i); int(c) < len(p.Cells) && p.err == nil; c++ {
			at[i] = c
			if p.mayStart(at, i) && p.placeAndForce(at, i+1, turns, last) {
				return true
			}
		}
		at[i] = game.Hidden
		return false
	}
	n := int32(len(p.Cells))
	won := true
	for c := int32(0); c < n && won && p.err == nil; c++ {
		at[i] = (c + max(0, last[i])) % n
		won = p.placeAndForce(at, i+1, turns, last)
	}
	if !won {
		last[i] = at[i]
	}
	at[i] = game.Hidden
	return won
}

// firstCell returns the least cell that pursuer i need be placed on.
func (t *Tree) firstCell(at []int32, i int) int32 {
	if t.alike && i > 0 {
		return at[i-1]
	}
	return 0
}

// mayStart reports whether pursuer i may start where it is, given the earlier ones.
func (t *Tree) mayStart(at []int32, i int) bool {
	return !t.Exclusive || !slices.Contains(at[:i], at[i])
}

// placeEvader puts an evader that had no start where it lasts the given turns.
func (p *Prover) placeEvader(at, start []int32, turns int) {
	if start[p.K] != game.Hidden {
		return
	}
	last := make([]int32, p.Size)
	if turns > 0 {
		p.placeAndForce(at, p.K, turns-1, last)
	}
	at[p.K] = last[p.K]
}

// Perfect returns a best move from a position that a proof has shown to be worth the given turns.
func (p *Prover) Perfect(s game.Side, at []int32, turns int) ([]int32, error) {
	for next := range slices.Chunk(p.Every(nil, s, at), p.Size) {
		if p.Forces(s.Other(), next, turns-1) == (s == game.Pursuers) && p.err == nil {
			return next, nil
		}
	}
	return nil, p.failure()
}
