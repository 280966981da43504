package lg

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// On a large board the search sees only the cells near the evader. This file moves the pieces
// by what lies beyond, which takes a few floods of the whole board and no search.

// towards returns a step along a shortest trajectory to a target, whose distances are in a row. Of
// several it takes the one that points most nearly there. Otherwise a pursuer could copy for ever
// an evader that steps from side to side.
func towards(b *game.Board, reach *game.Reach, from, target int32, row []int32) int32 {
	straight := func(c int32) int64 {
		dx := int64(b.Cells[c].X - b.Cells[target].X)
		dy := int64(b.Cells[c].Y - b.Cells[target].Y)
		return dx*dx + dy*dy
	}
	if row[from] == game.Far {
		return from
	}
	return slices.MinFunc(reach.From(from), func(a, b int32) int {
		return cmp.Or(cmp.Compare(row[a], row[b]), cmp.Compare(straight(a), straight(b)))
	})
}

// distant reports whether pursuer i has no trajectory to the evader within the field.
func (p *Player) distant(i int, at []int32) bool {
	return p.lines.pursuers[i].chart(at[i]).length[p.lines.place[at[p.K]]] == unreached
}

// closeIn changes the move, so that the distant pursuers take shortest paths to the evader.
func (p *Player) closeIn(at []int32) {
	if p.shared.whole {
		return
	}
	best := p.decision.Choices[0]
	p.to = append(p.to[:0], best.Next[:p.K]...)
	reason := Distant
	farthest := int32(0)
	for i, piece := range p.Pieces[game.Pursuers] {
		if !p.distant(i, at) {
			reason = p.decision.Reason
			continue
		}
		if piece.Reach != p.flooded {
			p.flooded = piece.Reach
			p.floodToPursuers(piece.Reach, at)
		}
		if p.Lazy {
			copy(p.to, at)
		}
		p.stepIfLegal(at, i, towards(p.Board, piece.Reach, at[i], at[p.K], p.shared.flood.Dist))
		if gap := p.shared.flood.Dist[at[i]]; gap < game.Far {
			farthest = max(farthest, min(gap, search.Endless/search.Turn/4))
		}
	}
	if farthest > 0 {
		p.put(reason, p.choice(game.Pursuers, at, p.to, best.Value+farthest*search.Turn))
		p.decision.Choices = p.decision.Choices[:1] // The others would leave them standing.
	}
}

// floodToPursuers floods out from the evader, no further than the farthest pursuer.
func (p *Player) floodToPursuers(reach *game.Reach, at []int32) {
	flood := p.shared.flood
	level, found := int32(0), false
	flood.RunWhere(reach, func(_, distance int32) bool {
		if distance > level {
			level = distance
			found = !slices.ContainsFunc(at[:p.K], func(c int32) bool { return flood.Dist[c] == game.Far })
		}
		return !found
	}, at[p.K])
}

// fleeFromAfar moves an evader that has no pursuer within the field, and no exit to run for,
// to where it is farthest from them all.
func (p *Player) fleeFromAfar(at []int32) {
	if p.shared.whole || len(p.Exits) > 0 {
		return
	}
	for i := range p.K {
		if !p.distant(i, at) {
			return
		}
	}
	flood := p.shared.flood
	flood.Run(p.Walk, game.Far, at[:p.K]...)
	p.to = append(p.to[:0], at[p.K])
	for _, c := range p.Pieces[game.Evaders][0].Reach.From(at[p.K]) {
		if before := p.to[0]; flood.Dist[c] > flood.Dist[before] {
			p.to[0] = c
			if !p.Legal(game.Evaders, at, p.to) {
				p.to[0] = before
			}
		}
	}
	p.put(Distant, p.choice(game.Evaders, at, p.to, p.decision.Choices[0].Value))
}

// headOff builds the zone of the whole board whose main trajectory lasts longest. If that outlasts
// the field, it sends all but the nearest pursuer along their negation trajectories, which takes
// them the other way round a large loop. It returns the zone's life, or 0 if it changes nothing.
func (p *Player) headOff(at []int32) int32 {
	if p.shared.whole || p.K < 2 || p.Lazy || p.Horizon > 0 {
		return 0
	}
	threat, flood := p.shared.threat, p.shared.flood
	p.flooded = nil
	threat.Run(p.Walk, game.Far, at[:p.K]...)
	end := at[p.K]
	for _, c := range flood.RunWhere(p.Walk, func(c, distance int32) bool { return distance < threat.Dist[c] }, end) {
		if threat.Dist[c] >= threat.Dist[end] {
			end = c
		}
	}
	if int(threat.Dist[end]) <= p.radius || threat.Dist[end] == game.Far {
		return 0
	}
	nearest := at[p.K]
	for threat.Dist[nearest] > 0 {
		nearest = game.Nearer(p.Walk, nearest, threat.Dist)
	}
	leader := slices.Index(at, nearest)
	best := p.decision.Choices[0]
	p.to = append(p.to[:0], best.Next[:p.K]...)
	flood.Run(p.Walk, game.Far, end)
	for i, piece := range p.Pieces[game.Pursuers] {
		if i != leader {
			p.stepIfLegal(at, i, towards(p.Board, piece.Reach, at[i], end, flood.Dist))
		}
	}
	p.put(HeadingOff, p.choice(game.Pursuers, at, p.to, best.Value))
	p.farEnd = end
	return threat.Dist[end]
}

// stepIfLegal changes the step of pursuer i in p.to, unless the rules forbid that.
func (p *Player) stepIfLegal(at []int32, i int, to int32) {
	before := p.to[i]
	p.to[i] = to
	if !p.Legal(game.Pursuers, at, p.to) {
		p.to[i] = before
	}
}
