package lg

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/words"
)

// An Account is one decision, told in the four languages.
type Account struct {
	*System
	Decision
	Side  game.Side
	At    []int32
	Moves [][]int32 // the cells of each choice
	Tree  []string  // the start of the search's last pass, as transitions set in by their depth

	// Zones begins with the zone that decided the move. Territory is where the main trajectories lead.
	Zones     []*Zone
	Territory []int32

	player   *Player
	runnerUp Trajectory // the main trajectory that the search expects after the second-best move
}

// The lengths at which an account's lists are cut.
const (
	mostTransitions  = 2000
	mostLinks        = 12
	mostTrajectories = 3
)

// NewAccount returns the account of a player's next decision.
func NewAccount(p *Player, numbers []int) *Account {
	a := &Account{System: NewSystem(p.Game, p.Horizon), player: p}
	a.Numbers = slices.Clone(numbers)
	return a
}

// Choose is [Player.Choose], and fills the account in.
func (a *Account) Choose(ctx context.Context, q Question) (Decision, error) {
	a.Side = q.Side
	a.At = slices.Clone(q.At)
	var lastPass []string
	a.player.Trace = func(ply int, from, to []int32) {
		switch {
		case to == nil && len(a.Tree) > 0:
			lastPass = a.Tree
			a.Tree = nil
		case to != nil && len(a.Tree) < mostTransitions:
			for _, line := range a.Transitions(q.Side^game.Side(ply&1), from, to) {
				a.Tree = append(a.Tree, strings.Repeat("  ", ply)+line)
			}
		}
	}
	d, err := a.player.Choose(ctx, q)
	a.player.Trace = nil
	if err != nil {
		return d, err
	}
	if a.Tree == nil {
		a.Tree = lastPass
	}
	a.Reason = d.Reason
	for _, c := range d.Choices {
		c.Next = slices.Clone(c.Next)
		a.Choices = append(a.Choices, c)
	}
	for _, c := range a.Choices {
		a.Moves = append(a.Moves, slices.Clone(a.player.Move(q.Side, a.At, c.Next)))
	}
	a.findZones(ctx)
	return d, nil
}

func (a *Account) evader() int { return len(a.At) - 1 }

// findZones gives the account the zone that decided, and then the others: those that the paper's
// search began with, or else those of the exits and of the breakouts that the pursuers stop.
func (a *Account) findZones(ctx context.Context) {
	e := a.evader()
	a.Territory, _ = a.System.Territory(a.At, e, a.Side)
	mains := []Trajectory{a.deciding(ctx)}
	if len(a.Choices) > 1 && a.player.grown && (a.Reason == Searched || a.Reason == Planned) {
		a.runnerUp = a.mainAlong(a.player.lineAfter(nil, a.Side, a.Choices[1].Next))
	}
	if n := a.player.network; n != nil && len(n.zones) > 0 {
		for _, z := range n.zones[0] {
			mains = append(mains, z.Main)
		}
	} else {
		mains = slices.Concat(mains, a.exitMains(a.At[e], a.Horizon), a.breakouts())
	}
	for i, main := range mains {
		if i == 0 || !slices.Equal(main, mains[0]) {
			a.Zones = append(a.Zones, a.zoneOf(main))
		}
	}
}

// zoneOf returns the zone of a main trajectory, cut down to the links that have least time to spare.
func (a *Account) zoneOf(main Trajectory) *Zone {
	z := NewZone(a.System, a.At, a.evader(), main, a.Side, 2)
	if len(z.Links) <= mostLinks {
		return z
	}
	if z.Links[mostLinks-1].Negation == 1 { // No later link is kept, so their order is free.
		z.Links = slices.DeleteFunc(z.Links, func(l Link) bool { return l.Negation > 1 })
		slices.SortStableFunc(z.Links, func(a, b Link) int { return int((a.Time - a.Length) - (b.Time - b.Length)) })
	}
	z.Links = z.Links[:mostLinks]
	return z
}

// deciding returns the main trajectory whose zone gave the move its value.
func (a *Account) deciding(ctx context.Context) Trajectory {
	p, next := a.player, a.Choices[0].Next
	if x := p.lines.exits; x != nil && !a.Choices[0].Sure {
		exit, _ := x.tightest(next[:p.K], a.At[p.K])
		if exit >= 0 && (a.Reason == Holding || a.Choices[0].Value > search.Endless/2) && a.Side == game.Pursuers {
			return waiting(a.Movers[p.K].First(a.At[p.K], exit), 1)
		}
	}
	switch {
	case a.Reason == HeadingOff:
		return a.Movers[p.K].First(a.At[p.K], p.farEnd)
	case a.Choices[0].Sure && a.Side == game.Pursuers && !p.grown && p.network == nil:
		return a.mainAlong(p.provenLine(ctx, a.Choices[0]))
	case p.network != nil && len(p.network.zones) > 0 && !p.Over(next):
		return p.network.deciding(a.Side, next)
	}
	return a.mainAlong(p.lineAfter(nil, a.Side, next))
}

// mainAlong returns the evader's way along a line of positions. From there it goes on to the
// cell that lasts longest, and waits for as long as it can.
func (a *Account) mainAlong(line []int32) Trajectory {
	e := a.evader()
	main := Trajectory{a.At[e]}
	last, toMove := a.At, a.Side
	for position := range slices.Chunk(line, len(a.At)) {
		if position[e] == game.Escaped {
			return append(main, a.player.Move(game.Evaders, last, position)...)
		}
		if position[e] == game.Captured {
			return waiting(main, 1)
		}
		if toMove == game.Evaders {
			main = append(main, position[e])
		}
		last, toMove = position, toMove.Other()
	}
	territory, lives := a.System.Territory(last, e, toMove)
	life := slices.Max(lives)
	rest := a.Movers[e].First(last[e], territory[slices.Index(lives, life)])
	if life < game.Far {
		rest = waiting(rest, life-1+int32(toMove))
	}
	return waiting(append(main, rest[1:]...), 1)
}

// provenLine returns the positions of a proven capture, in which the evader lasts as long as it can.
func (p *Player) provenLine(ctx context.Context, c search.Choice) []int32 {
	if int(c.Value/search.Turn) > p.longestProof() {
		return c.Next
	}
	prover := &search.Prover{Tree: p.Tree, Counts: &search.Counts{}, Guide: p.proof, Budget: 1 << 24, Memory: proofMemory}
	prover.Begin(ctx)
	line := slices.Clone(c.Next)
	at := c.Next
	for turns := int(c.Value/search.Turn) - 1; turns > 0; turns-- {
		reply, _ := prover.Perfect(game.Evaders, at, turns) // A line that is cut short is still true.
		if reply == nil {
			break
		}
		line = append(line, reply...)
		at = slices.Clone(prover.Winning(reply, turns))
		if at == nil {
			break
		}
		line = append(line, at...)
	}
	return line
}

// deciding returns the main trajectory of the root's zone that the evader takes, or would best take after a move.
func (n *network) deciding(s game.Side, next []int32) Trajectory {
	step := next[n.K]
	if s == game.Pursuers {
		step = n.reply
	}
	for _, z := range n.zones[0] {
		if z.Main[1] == step || step == game.Escaped && n.IsExit(z.Main[1]) {
			return z.Main
		}
	}
	return n.zones[0][0].Main
}

// breakouts returns, for each pursuer that holds part of the territory's edge, a shortest main
// trajectory to the cell of that part that is furthest from the evader.
func (a *Account) breakouts() (mains []Trajectory) {
	e := a.evader()
	inside := make([]bool, len(a.Cells))
	for _, c := range a.Territory {
		inside[c] = true
	}
	ends := slices.Repeat(a.At[e:], e)
	for _, c := range a.Territory {
		for _, edge := range a.Movers[e].From(c) {
			if !inside[edge] {
				ends[a.nearestPursuer(edge)] = edge
			}
		}
	}
	for _, end := range ends {
		if main := a.Movers[e].First(a.At[e], end); len(main) > 1 && int32(len(main)-1) <= a.Horizon {
			mains = append(mains, main)
		}
	}
	return mains
}

func (a *Account) nearestPursuer(cell int32) (nearest int) {
	for p := range a.evader() {
		if a.length(p, cell, a.At[p]) < a.length(nearest, cell, a.At[nearest]) {
			nearest = p
		}
	}
	return nearest
}

// Trajectories tells, for each pursuer, its shortest trajectories to the evader and the
// next longer admissible ones of a degree.
func (a *Account) Trajectories(degree int) (lines []string) {
	to := a.At[a.evader()]
	for p, from := range a.At[:a.evader()] {
		m := a.Movers[p]
		bundle := m.Shortest(from, to, a.Horizon)
		if bundle.Steps == nil {
			lines = append(lines, fmt.Sprintf("%s has no trajectory to %s within the horizon", a.Name(p), a.Place(to)))
			continue
		}
		shortest := int32(len(bundle.Steps) - 1)
		ends := a.Name(p) + " to " + a.Place(to)
		lines = append(lines, fmt.Sprintf("%s: %v shortest, of length %d", ends, bundle.Count(), shortest))
		lines = append(lines, a.spellSome(m, from, to, shortest, 1)...)
		for length := shortest + 1; degree > 1 && length <= min(shortest+2, a.Horizon); length++ {
			if docks := len(m.Docks(from, to, length)); docks > 0 {
				kind := fmt.Sprintf("admissible of degree %d and length %d", degree, length)
				lines = append(lines, fmt.Sprintf("%s: %s, with DOCK of size %d", ends, kind, docks))
				lines = append(lines, a.spellSome(m, from, to, length, degree)...)
				break
			}
		}
	}
	return lines
}

func (a *Account) spellSome(m Mover, from, to, length int32, degree int) (lines []string) {
	for t := range m.Admissible(from, to, length, degree) {
		lines = append(lines, "  "+a.Spell(t))
		if len(lines) == mostTrajectories {
			break
		}
	}
	return lines
}

// Why says in a sentence what decided the move.
func (a *Account) Why() string {
	best := a.Choices[0]
	turns := words.Count(int(best.Value/search.Turn), "turn")
	pursuing := a.Side == game.Pursuers
	switch {
	case a.Reason == Distant:
		return "no pursuer has a trajectory within the horizon, so the move goes by distance alone"
	case a.Reason == HeadingOff:
		return "the search has stalled, so all but the nearest pursuer make for the end of the zone that lasts longest"
	case a.Reason == Guarding:
		return "the search has stalled, so the pursuers guard paths round the evader"
	case a.Reason == Holding:
		return "it is the safest move that keeps a negation trajectory attached in the zone of every exit"
	case a.Reason == Proven && pursuing:
		return "the move is proven to capture in " + turns + ", and no move does so sooner"
	case a.Reason == Proven:
		return "every move is proven to be captured within " + turns + ", and none lasts longer"
	case best.Sure && pursuing:
		return "it is sure to capture within " + turns + ", the soonest that was found"
	case best.Value > search.Endless/2:
		return "the evader has a main trajectory to an exit, to which no negation trajectory attaches"
	}
	why := "along the lines searched, it lasts longest"
	if pursuing {
		why = "along the lines searched, it leaves the evader the least time"
	}
	if a.Reason == Planned {
		why += ", by the zones and the plan over the board's loops"
	}
	if a.runnerUp != nil {
		why += "; after the next best move the main trajectory is " + a.Spell(slices.Compact(a.runnerUp))
	}
	return why
}
