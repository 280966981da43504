package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// provable is the value up to which a proof is worth trying in play.
const provable = 20 * search.Turn

const (
	provedToil  = 6 // positions scored in the time that a proof enters one
	proofMemory = 256 << 20
)

// prove spends a budget on proving which move is best. The pursuers take a capture that
// is proven soonest. The evader takes the first of its choices that is not proven worse
// than another.
func (p *Player) prove(ctx context.Context, s game.Side, at []int32, choices []search.Choice, budget int64, trace func(int, []int32, []int32)) Decision {
	d, counts := Decision{Choices: choices}, &search.Counts{}
	defer func() {
		p.Counts.Nodes, p.Counts.Scored = p.Counts.Nodes+counts.Nodes, p.Counts.Scored+counts.Scored
	}()
	guide := NewGuide(ctx, p.Tree, at, proofMemory)
	prover := &search.Prover{Tree: p.Tree, Counts: counts, Guide: guide, Budget: budget / provedToil, Memory: proofMemory, Trace: trace}
	if prover.Begin(ctx); p.JointMoves(game.Pursuers) > 1<<12 {
		return d
	}
	for turns := 1; turns <= int(min(p.horizon(), 4*provable/search.Turn)) && prover.Err() == nil; turns++ {
		if trace != nil {
			trace(turns, at, nil)
		}
		if s == game.Pursuers {
			if next := prover.Winning(at, turns); next != nil {
				d.put(Proven, search.Choice{Next: next, Value: int32(turns) * search.Turn, Sure: true})
				break
			}
			continue
		}
		i := slices.IndexFunc(d.Choices, func(c search.Choice) bool { return !prover.Forces(game.Pursuers, c.Next, turns) })
		if prover.Err() != nil {
			break
		} else if i < 0 {
			d.put(Proven, search.Choice{Next: d.Choices[0].Next, Value: int32(turns) * search.Turn, Sure: true})
			break
		}
		for j := range i {
			d.Choices[j].Value, d.Choices[j].Sure = min(d.Choices[j].Value, int32(turns)*search.Turn), true
		}
		d.Choices = slices.Concat(d.Choices[i:], d.Choices[:i])
	}
	if s == game.Evaders && p.Pieces[s][0].Reach.Widest() > mostSteps {
		d.Reason = Searched
	}
	return d
}
