package player

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// fears is the scratch space for one evader's thoughts about the pursuers.
type fears struct {
	team    []int   // the pursuers that it plays against
	at      []int32 // where it takes each pursuer to be
	gaps    []int32 // and how many moves away
	pending []int
	sources []int32
	threat  []int32 // the turn in which a pursuer can come to each cell
}

// fearTurns is how long an evader that has an exit to go to fears a pursuer that it no longer sees.
const fearTurns = 4

// evade lets each evader play its own duel.
func (p *Player) evade() error {
	for e, at := range p.own {
		p.rest(e, NoIntent)
		if at < 0 {
			continue
		}
		if err := p.ctx.Err(); err != nil {
			return err
		}
		team := p.fear(at)
		runsForExit := len(p.game.Exits) > 0 && (len(team) == 0 || p.IgnoresExits || p.game.Costs != nil)
		if runsForExit && p.run(e, true) || len(team) == 0 {
			continue
		}
		move, err := p.duel(team, p.fears.at, e, at, true)
		if err != nil {
			return err
		}
		p.adopt(e, move[0], len(team))
		plan := p.plan(e)
		plan.Intent = Flee
		if p.game.IsExit(plan.Path[len(plan.Path)-1]) {
			plan.Intent = Escape
		} else if move[0] != at && p.game.Costs.Delay(p.piece(e).Gait, move[0]) > 0 {
			p.run(e, false) // the engine does not know that the evader would be held up there
		}
	}
	return nil
}

// fear returns, in rising order, the nearest pursuers to a cell, as many as a duel takes. A hidden one is
// taken to be in the nearest cell where it may be. That fear would keep an evader from every exit, so
// where there are exits it soon passes.
func (p *Player) fear(cell int32) []int {
	f, foes := &p.fears, p.view.Foes()
	f.team = f.team[:0]
	f.at = append(f.at[:0], foes...)
	for i, at := range foes {
		if at >= 0 || len(p.game.Exits) == 0 || p.view.Beliefs[i].Age <= fearTurns {
			f.team = append(f.team, i)
		}
	}
	if len(f.team) <= p.most && !slices.Contains(foes, game.Hidden) {
		return f.team
	}

	f.gaps = zeroed(f.gaps, len(foes))
	for n := range f.team {
		if p.firstOfGait(n) {
			p.locateNearest(cell, f.team[n])
		}
	}
	slices.SortStableFunc(f.team, func(a, b int) int { return cmp.Compare(f.gaps[a], f.gaps[b]) })
	f.team = f.team[:min(len(f.team), p.most)]
	slices.Sort(f.team)
	for _, i := range f.team {
		if f.at[i] == game.Hidden { // it cannot come to the evader at all
			f.at[i] = p.view.Beliefs[i].Cells.First()
		}
	}
	if p.game.Exclusive {
		f.dropDoubles(foes)
	}
	return f.team
}

// dropDoubles leaves one pursuer on each cell of the duel, since an engine cannot play an illegal position.
// A pursuer whose cell is known stays.
func (f *fears) dropDoubles(foes []int32) {
	kept := f.team[:0]
	for _, i := range f.team {
		sameCell := func(j int) bool { return f.at[j] == f.at[i] }
		if foes[i] >= 0 || !slices.Contains(foes, f.at[i]) && !slices.ContainsFunc(kept, sameCell) {
			kept = append(kept, i)
		}
	}
	f.team = kept
}

func (p *Player) pursuer(i int) *game.Piece { return &p.game.Pieces[game.Pursuers][i] }

// firstOfGait reports whether no earlier member of the feared team moves as its n-th does.
func (p *Player) firstOfGait(n int) bool {
	team := p.fears.team
	return !slices.ContainsFunc(team[:n], func(i int) bool { return p.pursuer(i).Gait == p.pursuer(team[n]).Gait })
}

// locateNearest finds the nearest cell of each feared pursuer that moves as the given one does. It stops
// when it has found as many as a duel takes.
func (p *Player) locateNearest(cell int32, like int) {
	f := &p.fears
	f.pending = f.pending[:0]
	for _, i := range f.team {
		if p.pursuer(i).Gait == p.pursuer(like).Gait {
			f.pending = append(f.pending, i)
			f.gaps[i] = game.Far
		}
	}
	spare := max(0, len(f.pending)-p.most)
	p.router.search(p.pursuer(like), nil, func(c, moves int32) game.Visit {
		f.pending = slices.DeleteFunc(f.pending, func(i int) bool {
			if !p.view.Beliefs[i].Has(c) {
				return false
			}
			f.at[i] = c
			f.gaps[i] = moves
			return true
		})
		if len(f.pending) <= spare {
			return game.Stop
		}
		return game.Enter
	}, cell)
}

// run sends an evader along a way on which no feared pursuer can catch it. The way leads to the nearest
// such exit or, unless only an exit will do, to the cell where the evader would be caught last.
// It reports whether there is such a way.
func (p *Player) run(e int, onlyToExit bool) bool {
	piece, costs, threat := p.piece(e), p.game.Costs, p.measureThreat()
	radius := int32(min(p.game.Radius, len(threat)))
	refuge := p.own[e]
	exit := p.router.search(piece, costs, func(c, arrival int32) game.Visit {
		caughtIn := threat[c] - radius // the pursuers' turn, which follows the evader's
		switch {
		case p.game.IsExit(c) && caughtIn >= max(1, arrival):
			return game.Stop
		case arrival > 0 && caughtIn <= arrival+costs.Delay(piece.Gait, c):
			return game.Skip
		case threat[c] > threat[refuge]:
			refuge = c
		}
		return game.Enter
	}, p.own[e])
	switch {
	case exit >= 0:
		p.setOutFor(e, exit, Escape)
	case onlyToExit:
		return false
	default:
		p.setOutFor(e, refuge, Flee)
	}
	return true
}

// measureThreat returns the turn in which a feared pursuer can come to each cell.
func (p *Player) measureThreat() []int32 {
	f := &p.fears
	f.threat = zeroed(f.threat, len(p.game.Cells))
	for c := range f.threat {
		f.threat[c] = game.Far
	}
	for n, first := range f.team {
		if !p.firstOfGait(n) {
			continue
		}
		f.sources = f.sources[:0]
		for _, i := range f.team {
			if p.pursuer(i).Gait == p.pursuer(first).Gait {
				f.sources = append(f.sources, f.at[i])
			}
		}
		p.router.search(p.pursuer(first), p.game.Costs, func(c, arrival int32) game.Visit {
			f.threat[c] = min(f.threat[c], arrival)
			return game.Enter
		}, f.sources...)
	}
	return f.threat
}
