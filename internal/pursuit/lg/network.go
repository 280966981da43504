package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A network is the paper's own search: zones as strings of trajectories, and only the moves along
// those that are live. There is a zone for each exit that is near, and one for each other step of
// the evader. Each move translates them, in the search and in the match alike. A zone vanishes when
// the evader leaves its main trajectory, and only the steps that are then left without one get a new one.
type network struct {
	*lines
	system  *System
	longest int32 // moves of a main trajectory

	zones  [][]*Zone // of each position along the line that is being searched
	kept   []*Zone   // after the pursuers' last move in the match
	keptAt []int32   // the position that they moved to
	reply  int32     // the evader's step that the search expects after that move
	order  search.Order
}

const (
	mostExitZones = 4
	mostMainMoves = 64
	mostNetSteps  = 5 // of one pursuer, besides waiting
	builtToil     = 4 // positions scored in the time that a zone is built
)

func newNetwork(l *lines, horizon int) *network {
	n := &network{lines: l, system: NewSystem(l.Game, 0), longest: mostMainMoves}
	if horizon > 0 {
		n.longest = int32(min(horizon, mostMainMoves))
	}
	return n
}

func (n *network) current() []*Zone { return n.zones[len(n.zones)-1] }

// begin sets up the zones of a position in the match. It translates those of the last move, whose
// main trajectories are given. If it no longer holds them, as in a match that was saved, it builds
// them anew, which gives the same zones.
func (n *network) begin(s game.Side, at, mains []int32) {
	var zones []*Zone
	if slices.Equal(mains, writeMains(nil, n.kept)) && len(mains) > 0 && slices.Equal(n.keptAt[:n.K], at[:n.K]) {
		zones = translate(n.kept, game.Evaders, at)
	} else {
		for _, main := range readMains(mains, n.evader.reach) {
			if len(main) > 2 && main[1] == at[n.K] {
				zones = append(zones, NewZone(n.system, at, n.K, main[1:], game.Pursuers, 1))
			}
		}
	}
	n.zones = append(n.zones[:0], n.complete(zones, s, at))
}

// keep translates the zones by the move that the pursuers play, and appends their main trajectories.
func (n *network) keep(mains, next []int32) []int32 {
	n.kept = translate(n.zones[0], game.Pursuers, next)
	n.keptAt = append(n.keptAt[:0], next...)
	return writeMains(mains, n.kept)
}

// writeMains appends the length and cells of each zone's main trajectory.
func writeMains(written []int32, zones []*Zone) []int32 {
	for _, z := range zones {
		written = append(append(written, int32(len(z.Main))), z.Main...)
	}
	return written
}

// readMains returns the main trajectories that were written, up to any that makes no sense.
func readMains(written []int32, reach *game.Reach) (mains []Trajectory) {
	for len(written) > 0 && len(mains) < mostExitZones+mostSteps {
		length := int(written[0])
		if length < 2 || length >= len(written) || length > mostMainMoves+1 {
			break
		}
		main := slices.Clone(written[1:][:length])
		for i, c := range main {
			if c < 0 || int(c) >= reach.Size() || !reach.Allows(main[max(0, i-1)], c) {
				return mains
			}
		}
		mains = append(mains, main)
		written = written[1+length:]
	}
	return mains
}

// translate returns the zones that are left after a side's move.
func translate(zones []*Zone, s game.Side, next []int32) []*Zone {
	left := make([]*Zone, 0, len(zones))
	for _, z := range zones {
		if s == game.Evaders && z.Main[1] != next[z.Piece] {
			continue
		}
		z = z.TranslateMove(s, next)
		if len(z.Main) > 1 {
			left = append(left, z)
		}
	}
	return left
}

// Make follows a move of the search. New zones are built only when the moves of the position are asked for.
func (n *network) Make(s game.Side, next []int32) {
	var zones []*Zone
	if len(n.zones) > 1 || s == game.Pursuers { // The times of an evader's root are a turn behind.
		zones = translate(n.current(), s, next)
		n.Toil += int64(len(zones))
	}
	n.zones = append(n.zones, zones)
}

// Unmake takes the last move back.
func (n *network) Unmake() { n.zones = n.zones[:len(n.zones)-1] }

// complete adds a zone for each near exit, and for each step of the evader, that has none.
func (n *network) complete(zones []*Zone, s game.Side, at []int32) []*Zone {
	build := func(main Trajectory) {
		n.Toil += builtToil
		zones = append(zones, NewZone(n.system, at, n.K, main, s, 1))
	}
	for _, main := range n.system.exitMains(at[n.K], n.longest) {
		if !slices.ContainsFunc(zones, func(z *Zone) bool { return z.Main[len(z.Main)-1] == main[len(main)-1] }) {
			build(main)
		}
	}
	territory, lives := n.system.Territory(at, n.K, s)
	steps := n.evader.reach.From(at[n.K])
	for _, step := range steps[:min(len(steps), mostSteps)] {
		taken := slices.ContainsFunc(zones, func(z *Zone) bool { return z.Main[1] == step })
		if !taken && n.allows(step) {
			n.Toil += int64(len(territory)) / 64
			build(n.mainBy(at, step, territory, lives))
		}
	}
	return zones
}

// exitMains returns a shortest main trajectory to each of the nearest exits within some moves.
func (s *System) exitMains(evader, longest int32) (mains []Trajectory) {
	if len(s.Exits) == 0 {
		return nil
	}
	mover := s.Movers[len(s.Movers)-1]
	var keys []int64
	for _, exit := range s.Exits {
		if length := mover.Map.From(exit)[evader]; length <= longest {
			keys = keepLeast(keys, ranked(length, exit), mostExitZones)
		}
	}
	for _, key := range keys {
		mains = append(mains, waiting(mover.First(evader, itemOf(key)), 1))
	}
	return mains
}

// mainBy returns the main trajectory that begins with a step, and goes on to the cell of the
// territory that lasts longest. It waits there until every pursuer can attach.
func (n *network) mainBy(at []int32, step int32, territory, lives []int32) Trajectory {
	mover := n.system.Movers[n.K]
	fromHere, fromStep := mover.Map.From(at[n.K]), mover.Map.From(step)
	end, life := step, int32(0)
	for i, c := range territory {
		if fromStep[c] < fromHere[c] && fromHere[c] <= n.longest && lives[i] > life {
			end, life = c, lives[i]
		}
	}
	last := int32(1)
	for p, from := range at[:n.K] {
		last = max(last, n.system.length(p, from, end))
	}
	return waiting(append(Trajectory{at[n.K]}, mover.First(step, end)...), min(last, n.longest))
}

// Moves gives a side's moves along live trajectories, best first.
func (n *network) Moves(list []int32, s game.Side, at []int32) []int32 {
	if s == game.Pursuers {
		n.zones[len(n.zones)-1] = n.complete(n.current(), s, at)
		list = n.joinSteps(list, at, n.liveSteps(at), nil)
	} else {
		list = n.runs(list, at)
	}
	for next := range slices.Chunk(list, n.Size) {
		n.Scored++
		score := int32(search.Endless)
		if n.Over(next) {
			score = 0
		} else if !n.Out(next) {
			score = n.Score(s.Other(), next)
		}
		n.order.Note(score * int32(1-2*s))
	}
	return n.order.Sort(list, n.Size)
}

// runs gives the evader's steps along main trajectories, but for those that are captured at once.
func (n *network) runs(list, at []int32) []int32 {
	var taken []int32
	for _, z := range n.current() {
		step := z.Main[1:2]
		if slices.Contains(taken, step[0]) || !n.allows(step[0]) || !n.Legal(game.Evaders, at, step) {
			continue
		}
		taken = append(taken, step[0])
		if spare := int(n.gap(at, step[0])) - n.Radius; spare > 1 || spare > 0 && n.IsExit(step[0]) {
			list = n.Add(list, game.Evaders, at, step)
		}
	}
	if len(list) == 0 {
		return n.Add(list, game.Evaders, at, at[n.K:])
	}
	return list
}

// liveSteps returns for each pursuer its own cell, and the steps that shorten most of its live trajectories.
func (n *network) liveSteps(at []int32) [][]int32 {
	steps := make([][]int32, n.K)
	for p, from := range at[:n.K] {
		n.keys = n.keys[:0]
		for _, to := range n.moves(n.pursuers[p].reach, from)[1:] {
			if shortened := n.shortened(p, to); shortened > 0 && n.allows(to) {
				n.keys = keepLeast(n.keys, ranked(-shortened, to), mostNetSteps)
			}
		}
		steps[p] = []int32{from}
		for _, key := range n.keys {
			steps[p] = append(steps[p], itemOf(key))
		}
	}
	return steps
}

// shortened counts the live links of a pursuer that a step takes it along. One that captures counts for most.
func (n *network) shortened(pursuer int, to int32) (count int32) {
	for _, z := range n.current() {
		if n.system.length(pursuer, to, z.Main[0]) == 0 {
			return game.Far
		}
		for _, l := range z.Links {
			if l.Piece == pursuer && l.Live() && n.system.length(pursuer, to, l.To) < l.Length {
				count++
			}
		}
	}
	return count
}

// joinSteps appends the legal joint moves that begin with some cells, and go on with a step of each later pursuer.
func (n *network) joinSteps(list, at []int32, steps [][]int32, to []int32) []int32 {
	if len(to) == n.K {
		if !n.Legal(game.Pursuers, at, to) {
			return list
		}
		return n.Add(list, game.Pursuers, at, to)
	}
	for _, step := range steps[len(to)] {
		list = n.joinSteps(list, at, steps, append(to, step))
	}
	return list
}

// searchNetwork fills the decision by the driver, in the paper's style. Best-first search cannot
// translate zones along a line that it has left, so there it is alpha-beta.
func (p *Player) searchNetwork(ctx context.Context, q Question) {
	p.network.begin(q.Side, q.At, p.hunt.mains)
	p.planner.Depth = 0
	if p.Driver == HillClimbing || p.Driver == DepthFirst {
		p.planner.Depth = 1
	}
	p.deepen(ctx, q)
	p.network.reply = p.planner.Reply
	if p.Driver == DepthFirst && q.Side == game.Pursuers {
		p.prove(ctx, q, q.Budget)
	}
}
