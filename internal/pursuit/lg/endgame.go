package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

const (
	provable        = 11 * search.Turn // the estimate up to which a proof is worth trying in play
	provedToil      = 3                // positions scored in the time that a proof enters one
	proofMemory     = 256 << 20
	mostProvedMoves = 1 << 12 // joint moves of the pursuers
)

// prove spends a budget on proving which move is best, and reports whether it has. The pursuers
// take the capture that is proven soonest. The evader takes the first of its choices that is
// not proven worse than another.
func (p *Player) prove(ctx context.Context, q Question, budget int64) bool {
	if p.JointMoves(game.Pursuers) > mostProvedMoves {
		return false
	}
	p.prover.Begin(ctx)
	p.prover.Budget = p.Counts.Scored + min(budget, 1<<60)/provedToil
	p.prover.Trace = nil
	if q.Side == game.Pursuers || p.Driver == DepthFirst {
		p.prover.Trace = p.Trace
	}
	p.proof.forget()
	for turns := 1; turns <= p.longestProof() && p.prover.Err() == nil; turns++ {
		if p.prover.Trace != nil {
			p.Trace(turns, q.At, nil)
		}
		if q.Side == game.Pursuers && p.proveCapture(q.At, turns) || q.Side == game.Evaders && p.proveDoom(turns) {
			return true
		}
	}
	if p.prover.Trace != nil && p.Driver != DepthFirst {
		p.Trace(0, q.At, nil)
	}
	return false
}

// promiseBudgets is how many of a move's budgets may be spent on proving again what was sure.
const promiseBudgets = 4

// keepPromise seeks a capture in just the turns that are left of one that was sure a move ago, and
// reports whether it has found it. That is less work than also proving that none is sooner.
func (p *Player) keepPromise(ctx context.Context, q Question) bool {
	turns := int(p.hunt.promise)
	if turns == 0 || turns > p.longestProof() || p.JointMoves(game.Pursuers) > mostProvedMoves {
		return false
	}
	p.prover.Begin(ctx)
	p.prover.Budget = p.Counts.Scored + min(q.Budget, mostProofShare)*promiseBudgets/provedToil
	if !p.proveCapture(q.At, turns) {
		return false
	}
	p.decision.Reason = Searched
	return true
}

// longestProof returns the most turns for which the field has all the trajectories.
func (p *Player) longestProof() int { return min(p.radius, p.lines.depth-p.Radius) - 2 }

// proveCapture plays a move that captures within some turns, if there is one.
func (p *Player) proveCapture(at []int32, turns int) bool {
	next := p.prover.Winning(at, turns)
	if next == nil {
		return false
	}
	c := p.choice(game.Pursuers, at, next[:p.K], int32(turns)*search.Turn)
	c.Sure = true
	if p.shared.whole {
		p.put(Proven, c)
	} else {
		p.put(Searched, c) // A pursuer beyond the field might have made it sooner.
	}
	return true
}

// proveDoom puts last the evader's first choices for as long as they are captured within some
// turns. It reports whether they all are.
func (p *Player) proveDoom(turns int) bool {
	choices := p.decision.Choices
	value := int32(turns) * search.Turn
	for range choices {
		doomed := choices[0]
		if !p.prover.Forces(game.Pursuers, doomed.Next, turns) || p.prover.Err() != nil {
			return false
		}
		if !doomed.Sure || doomed.Value > value {
			doomed.Value = value
			doomed.Sure = true
		}
		choices = append(slices.Delete(choices, 0, 1), doomed)
	}
	if p.Pieces[game.Evaders][0].Reach.Widest() <= mostSteps && p.shared.whole {
		p.decision.Reason = Proven
	}
	return true
}
