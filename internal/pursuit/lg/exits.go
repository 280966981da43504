package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// exits are the paper's own zones. The evader's main trajectories lead to an exit, and the pursuers
// hold it for as long as a negation trajectory attaches in time. One that attaches on the way can
// follow to the end, so it is enough to look at the exit and at the cells next to it.
type exits struct {
	*search.Tree
	*search.Counts
	main     *game.Distances // of moves that the evader surely has, and every pursuer too
	evader   *game.Distances
	pursuers []*game.Distances
	reach    *game.Reach // of main

	near []int32 // the exits that are looked at

	// The moves that are being listed.
	at, to  []int32
	times   []int32 // the evader's distance from each exit
	nearest []int32 // for each pursuer, each exit's distance from the nearest of those up to it
	keys    []int64
	moves   []int32
}

func newExits(t *search.Tree, counts *search.Counts) *exits {
	atlas := game.Atlas{}
	x := &exits{Tree: t, Counts: counts, near: slices.Clone(t.Exits), reach: t.MainReach(), to: make([]int32, t.K)}
	x.main = atlas.Of(x.reach)
	x.evader = atlas.Of(t.Pieces[game.Evaders][0].Reach)
	for _, p := range t.Pieces[game.Pursuers] {
		x.pursuers = append(x.pursuers, atlas.Of(p.Reach))
	}
	x.times = make([]int32, len(t.Exits))
	x.nearest = make([]int32, (t.K+1)*len(t.Exits))
	return x
}

// mostNearExits is how many exits are looked at on a large board, where each needs its own row of distances.
const mostNearExits = 16

// keepNearest looks from now on only at the exits that are nearest the evader.
func (x *exits) keepNearest(flood *game.Flood, evader int32) {
	x.near = x.near[:0]
	flood.RunWhere(x.Pieces[game.Evaders][0].Reach, func(c, _ int32) bool {
		if len(x.near) < mostNearExits && x.IsExit(c) {
			x.near = append(x.near, c)
		}
		return len(x.near) < mostNearExits
	}, evader)
}

// length returns how many moves the nearest pursuer needs to capture on a cell.
func (x *exits) length(pursuers []int32, cell int32) int32 {
	least := game.Far
	for i, c := range pursuers {
		least = min(least, x.pursuers[i].From(cell)[c])
	}
	return least - int32(x.Radius)
}

// isOpen reports whether the evader has a main trajectory to an exit to which no negation attaches.
// The lead is 1 if the pursuers are to move.
func (x *exits) isOpen(pursuers []int32, evader, exit, lead int32) bool {
	run := x.main.From(exit)[evader]
	time := max(1, run) + lead
	length := x.length(pursuers, exit)
	if run == game.Far || length != time {
		return run < game.Far && length > time
	}
	// A pursuer comes a move too late to stand on the exit, but may still capture next to it.
	for _, before := range x.reach.From(exit) {
		if x.main.From(before)[evader] == max(0, run-1) && x.length(pursuers, before) >= time {
			return true
		}
	}
	return false
}

// escape returns the fewest moves in which the evader surely leaves, or 0 if it has no such run.
func (x *exits) escape(pursuers []int32, evader, lead int32) (moves int32) {
	for _, exit := range x.near {
		run := max(1, x.main.From(exit)[evader])
		if (moves == 0 || run < moves) && x.isOpen(pursuers, evader, exit, lead) {
			moves = run
		}
	}
	return moves
}

// tightest returns the exit where the pursuers have fewest turns to spare, and those turns.
func (x *exits) tightest(pursuers []int32, evader int32) (exit, spare int32) {
	exit, spare = -1, game.Far
	for _, z := range x.near {
		run := x.evader.From(z)[evader]
		if s := run - x.length(pursuers, z); run < game.Far && s < spare {
			exit, spare = z, s
		}
	}
	return exit, spare
}

// Spare returns the turns that the pursuers have to spare at the tightest exit, with the evader to move.
func (x *exits) Spare(at []int32) int32 {
	_, spare := x.tightest(at[:x.K], at[x.K])
	return spare
}

// Posted reports whether each exit has a pursuer of its own that can stand on it in time.
func (x *exits) Posted(at []int32) bool {
	return len(x.Exits) <= x.K && !x.Lazy && !x.Exclusive && x.posts(at, 0, 0)
}

// posts reports whether the exits from one on can be given to pursuers that are not yet taken.
func (x *exits) posts(at []int32, first int, taken uint64) bool {
	if first == len(x.near) {
		return true
	}
	exit := x.near[first]
	for i, c := range at[:x.K] {
		inTime := x.pursuers[i].From(exit)[c]-int32(x.Radius) < x.evader.From(exit)[at[x.K]]
		if taken>>i&1 == 0 && inTime && x.posts(at, first+1, taken|1<<i) {
			return true
		}
	}
	return false
}

// mostHolding is how many of the pursuers' moves are offered as ways to hold the exits.
const mostHolding = 16

// Holding appends the pursuers' moves that leave no exit open, the safest first.
func (x *exits) Holding(list, at []int32) []int32 {
	x.at = at
	x.keys = x.keys[:0]
	x.moves = x.moves[:0]
	for z, exit := range x.near {
		x.times[z] = max(1, x.evader.From(exit)[at[x.K]]) + int32(x.Radius)
		x.nearest[z] = game.Far
	}
	x.gather(0)
	for _, key := range x.keys {
		list = x.Add(list, game.Pursuers, at, x.moves[itemOf(key):][:x.K])
	}
	return list
}

// gather tries the steps of pursuer i and of the later ones, and ranks each joint move.
func (x *exits) gather(i int) {
	n := len(x.near)
	before := x.nearest[i*n:][:n]
	if i == x.K {
		x.rank(before)
		return
	}
	after := x.nearest[(i+1)*n:][:n]
	steps := x.Steps(i, x.at, x.to)
	x.Toil += int64(len(steps)*n) / exitToil
	for _, to := range steps {
		x.to[i] = to
		for z, exit := range x.near {
			after[z] = min(before[z], x.pursuers[i].From(exit)[to])
		}
		x.gather(i + 1)
	}
}

// exitToil is how many exits are looked at in the time that a position is scored.
const exitToil = 20

// rank notes the move in x.to, given how far it leaves each exit from the nearest pursuer. Its danger
// is a sum over the exits, in which each turn that is not to spare counts for much more than the last.
func (x *exits) rank(nearest []int32) {
	const ample = 1 << 12
	danger := int32(0)
	for z, length := range nearest {
		if x.times[z] < game.Far {
			spare := min(max(0, x.times[z]-length+1), ample)
			danger = min(danger+ample*ample/16/((spare+1)*(spare+1)), game.Far)
		}
	}
	captures := x.Caught(x.to, x.at[x.K])
	if captures {
		danger = -1
	}
	key := ranked(danger, int32(len(x.moves)))
	if len(x.keys) == mostHolding && key > x.keys[mostHolding-1] || !x.Legal(game.Pursuers, x.at, x.to) {
		return
	}
	if captures || x.escape(x.to, x.at[x.K], 0) == 0 {
		x.keys = keepLeast(x.keys, key, mostHolding)
		x.moves = append(x.moves, x.to...)
	}
}

const (
	// ampleSpare is the turns to spare with which a move is trusted, if no run has been found against it.
	ampleSpare = 4

	// holdBudgets is how many of a move's budgets may be spent on the exits.
	holdBudgets = 4
)

// holdExits keeps the search's best move only if the exits can be held after it. Otherwise it
// plays the safest move that the evader is not known to beat.
func (p *Player) holdExits(ctx context.Context, q Question) {
	if p.holder == nil || p.decision.Choices[0].Sure || p.JointMoves(game.Pursuers) > mostProvedMoves {
		return
	}
	x := p.lines.exits
	budget := min(q.Budget, 1<<56) * holdBudgets / 2
	p.holder.Begin(ctx, budget)
	for _, c := range p.decision.Choices {
		if x.escape(c.Next[:p.K], q.At[p.K], 0) > 0 {
			continue
		}
		verdict := p.holder.Holds(c.Next)
		if verdict == search.Held || verdict == search.Unknown && x.Spare(c.Next) >= ampleSpare {
			p.put(p.decision.Reason, c)
			return
		}
		if verdict == search.Unknown {
			break
		}
	}
	p.holder.Allow(budget)
	p.to = x.Holding(p.to[:0], q.At)
	for next := range slices.Chunk(p.to, p.Size) {
		if p.holder.Holds(next) != search.Lost {
			p.put(Holding, p.choice(game.Pursuers, q.At, next[:p.K], p.decision.Choices[0].Value))
			return
		}
	}
	if len(p.to) > 0 { // A perfect evader gets out, but this one may not see how.
		p.put(Holding, p.choice(game.Pursuers, q.At, p.to[:p.K], p.decision.Choices[0].Value))
	}
}
