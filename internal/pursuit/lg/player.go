package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A Player plays either side of a game of one evader, in full view.
type Player struct {
	*search.Tree
	*Maker

	// Trace, if set, is as for a [search.Prover].
	Trace func(ply int, from, to []int32)

	shared *shared
	kind   string // the gaits and rules
	radius int    // the field has every cell within so many moves of the evader

	lines   *lines
	network *network // nil but in the paper's style
	grower  *search.Grower
	planner *search.Planner
	proof   *proof
	prover  *search.Prover
	holder  *search.Holder // nil if there are no exits
	hunt    hunt
	cordon  *cordon

	reserved int64
	decision Decision
	cells    []int32 // of the choices that no search holds
	farEnd   int32   // of the zone by which they head the evader off
	to, line []int32
	grown    bool        // the grower has searched the position
	flooded  *game.Reach // by which the shared flood has gone out from the evader
}

// A Question asks for a side's move.
type Question struct {
	Side   game.Side
	At     []int32
	Budget int64

	// Memory is what the pursuers keep from one move to the next. It may hold anything.
	Memory *[]int32

	// Changing says that the board may soon be replaced, so a plan is not made until it is needed.
	Changing bool
}

// A Reason says what decided a move.
type Reason int

// The reasons. Those from Holding on overrule the search.
const (
	Searched   Reason = iota // it has the best value along the lines that were searched
	Planned                  // the same, with the lines scored by the plan over the board's loops
	Proven                   // no move is better
	Holding                  // it keeps a negation trajectory attached in the zone of every exit
	HeadingOff               // the search had stalled, so the pursuers go by the longest zone of the whole board
	Guarding                 // the search had stalled, so the pursuers guard paths
	Distant                  // no pursuer has a trajectory within the horizon
)

// A Decision is a move, and the others that were weighed. It is valid until the player's next.
type Decision struct {
	Reason  Reason
	Choices []search.Choice // the first is played
}

// Choose decides a side's move. It stops searching when it has spent the budget, or the
// context ends. The same question always has the same answer, unless the context ends.
func (p *Player) Choose(ctx context.Context, q Question) (Decision, error) {
	if p.Driver == BruteForce && p.JointMoves(game.Pursuers) > search.MaxJointMoves {
		return Decision{}, search.ErrTooWide
	}
	p.decision = Decision{Choices: p.decision.Choices[:0]}
	p.cells = p.cells[:0]
	p.grown = false
	p.flooded = nil
	p.reserve(q.Budget)
	p.focus(q.At)
	if p.Caught(q.At[:p.K], q.At[p.K]) || !p.Legal(game.Pursuers, q.At, q.At[:p.K]) && q.Side == game.Pursuers {
		// In fog, a guess may put the pieces where they cannot be.
		p.put(Searched, p.choice(q.Side, q.At, p.Part(q.Side, q.At), 0))
		return p.decision, nil
	}
	p.hunt.read(q.Memory, p.Tree, q.At[p.K])
	p.lines.plan = nil
	if p.wantsPlan(q) {
		// A plan that the context cuts short is begun again on the next move.
		p.lines.plan, _ = p.shared.planFor(ctx, p.Tree, p.kind, p.Memory)
	}
	p.lines.weights = &zoneWeights
	if p.lines.plan == nil && (p.Style == Fitted || p.Style == Strongest && p.K <= 2) {
		p.lines.weights = &FittedWeights
	}
	p.search(ctx, q)
	if q.Side == game.Evaders {
		p.fleeFromAfar(q.At)
		return p.decision, nil
	}
	if !p.decision.Choices[0].Sure {
		p.closeIn(q.At)
	}
	p.keepOn(q.At)
	p.holdExits(ctx, q)
	if p.network != nil {
		p.hunt.mains = p.network.keep(p.hunt.mains[:0], p.decision.Choices[0].Next)
	}
	p.hunt.write(q.Memory, p.decision.Choices[0], q.At[p.K])
	return p.decision, nil
}

// wantsPlan reports whether the move goes by a plan, if there can be one.
func (p *Player) wantsPlan(q Question) bool {
	if p.Style == Paper || p.Horizon > 0 || q.Budget < leastPlanBudget || len(p.Exits) > 0 {
		return false
	}
	return p.Style != Fitted && !q.Changing || p.hunt.stalled
}

// leastPlanBudget keeps a player that is given next to no budget from spending far more on a plan.
const leastPlanBudget = 500

// reserve makes room for the searches of a budget.
func (p *Player) reserve(budget int64) {
	const most = 1 << 16
	budget = min(budget, most)
	if budget > p.reserved {
		p.reserved = budget
		p.grower.Reserve(int(budget) + 1024)
	}
}

// focus makes the field the cells that a search from a position looks at.
func (p *Player) focus(at []int32) {
	f := p.shared.field
	p.radius = int(game.Far)
	if !p.shared.whole {
		horizon := int(game.Far)
		if p.Horizon > 0 {
			horizon = p.Horizon
		}
		reach := p.Pieces[game.Evaders][0].Reach
		p.radius = f.surround(reach, at[p.K:], horizon, min(max(windowCells, 2*reach.Widest()), mostWhole))
		f.erase(windowDepth)
		f.reserve(len(f.cells))
	}
	if !p.shared.whole && len(p.Exits) > mostNearExits {
		p.lines.exits.keepNearest(p.shared.flood, at[p.K])
	}
	p.lines.begin(p.shared.squares)
}

// search fills the decision by the driver.
func (p *Player) search(ctx context.Context, q Question) {
	p.planner.Trace = p.Trace
	p.grower.Trace = p.Trace
	if p.lines.plan != nil {
		p.decision.Reason = Planned
	}
	switch {
	case p.network != nil:
		p.searchNetwork(ctx, q)
	case p.Driver == BruteForce, p.Driver == Minimax, p.Driver == AlphaBeta:
		p.deepen(ctx, q)
	case p.Driver == HillClimbing:
		p.grow(ctx, q, 0)
	case p.Driver == DepthFirst:
		p.grow(ctx, q, 0)
		p.prove(ctx, q, q.Budget)
	default:
		p.searchBestFirst(ctx, q)
	}
	if p.decision.Reason != Proven && !p.seesEveryReply() {
		for i := range p.decision.Choices {
			c := &p.decision.Choices[i]
			c.Sure = p.Over(c.Next)
		}
	}
}

// seesEveryReply reports whether a search that finds a capture has tried all the evader's moves.
func (p *Player) seesEveryReply() bool {
	inside := int(p.decision.Choices[0].Value/search.Turn) < p.radius
	return inside && p.network == nil && p.Pieces[game.Evaders][0].Reach.Widest() <= mostSteps && !p.Blockable()
}

func (p *Player) deepen(ctx context.Context, q Question) {
	p.planner.Played = p.hunt.played
	p.decision.Choices = append(p.decision.Choices[:0], p.planner.Choose(ctx, q.Side, q.At, q.Budget))
}

func (p *Player) grow(ctx context.Context, q Question, budget int64) {
	p.grown = true
	p.decision.Choices = append(p.decision.Choices[:0], p.grower.Choose(ctx, q.Side, q.At, budget)...)
}

// mostProofShare leaves a move that has a time, and no budget, some of it for the search.
const mostProofShare = 1 << 15

// searchBestFirst grows lines and, near the end of the game, seeks a proof. The pursuers seek
// it first, since it then saves the search. The evader uses it to check the search's choices.
func (p *Player) searchBestFirst(ctx context.Context, q Question) {
	share := min(q.Budget/8*5, mostProofShare)
	if p.lines.estimate(q.Side, q.At) > provable && p.hunt.promise == 0 {
		p.grow(ctx, q, q.Budget)
	} else if q.Side == game.Evaders {
		p.grow(ctx, q, q.Budget-share)
		p.prove(ctx, q, share)
	} else if !p.prove(ctx, q, share) && !p.keepPromise(ctx, q) {
		p.grow(ctx, q, q.Budget-share)
	}
}

// choice returns the choice of moving a side's pieces to some cells.
func (p *Player) choice(s game.Side, at, to []int32, value int32) search.Choice {
	first := len(p.cells)
	p.cells = p.Add(p.cells, s, at, to)
	return search.Choice{Next: p.cells[first:], Value: value}
}

// put makes a move the one that is played.
func (p *Player) put(reason Reason, c search.Choice) {
	others := slices.DeleteFunc(p.decision.Choices, func(other search.Choice) bool { return slices.Equal(other.Next, c.Next) })
	p.decision = Decision{Reason: reason, Choices: slices.Insert(others, 0, c)}
}
