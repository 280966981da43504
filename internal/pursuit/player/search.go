package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// search sends the pursuers that have no role to look for the hidden evaders. Each keeps to its goal
// until the side has seen that cell.
func (p *Player) search() {
	for i, role := range p.roles {
		if role == idle && p.onErrand(i) && p.goOn(i) {
			p.roles[i] = onItsOwn
		}
	}
	if p.fog.hidden == 0 {
		return
	}
	p.updateRound()
	if p.Style != Shortest {
		p.sweep()
	}
	lacking := false
	for i, role := range p.roles {
		plan := p.plan(i)
		if role != idle {
			continue
		}
		if plan.Intent == Search && len(plan.Path) > 0 && p.fog.maybe.Has(plan.Path[len(plan.Path)-1]) && p.goOn(i) {
			p.roles[i] = onItsOwn
		} else {
			lacking = true
		}
	}
	if lacking && p.anyLost() {
		p.chooseGoals()
	}
}

// anyLost reports whether some hidden evader has no likeliest cell to make for.
func (p *Player) anyLost() bool {
	lost := p.fog.hidden
	for _, q := range p.teams.targets {
		if !q.known && slices.Min(q.gaps) < game.Far {
			lost--
		}
	}
	return lost > 0
}

// updateRound takes what has been seen out of the unsearched cells. A new round begins when none is
// left, or when it has gone on so long that those left may be out of reach. The guesses take an evader
// to keep moving, so without rounds one that stands still might never be found.
func (p *Player) updateRound() {
	m, maybe := p.memory, p.fog.maybe
	for w := range m.Unsearched {
		m.Unsearched[w] &= maybe[w]
	}
	m.Round++
	if m.Unsearched.First() < 0 || m.Round > 2*len(p.game.Cells) {
		m.Unsearched = append(m.Unsearched[:0], maybe...)
		m.Round = 0
	}
}

// A survey says how much each cell is worth looking at.
type survey struct {
	unsearched int64 // is added for a cell that is unsearched
	most       int64 // no cell is worth more
}

const (
	guessWorth    = 1 << 10
	claimedFactor = 16 // a cell near another searcher's goal is worth so many times less

	// goalVisits is how many cells may be visited for goals in one move, before the searchers that
	// still lack one must wait for the next.
	goalVisits = 1 << 14
)

// chooseGoals gives a goal to each searcher that has none.
func (p *Player) chooseGoals() {
	s := p.addUpGuesses()
	clear(p.fog.claimed)
	for i, role := range p.roles {
		if role != idle && p.plan(i).Intent == Search {
			p.claim(i)
		}
	}
	limit := p.router.visits + goalVisits
	for n := range p.own {
		i := (n + p.view.Turn) % len(p.own)
		if p.roles[i] != idle {
			continue
		}
		if p.router.visits > limit {
			p.roles[i] = onItsOwn
			p.rest(i, Search)
		} else if goal := p.bestGoal(i, s); goal >= 0 {
			p.roles[i] = onItsOwn
			p.setOutFor(i, goal, Search)
			p.claim(i)
		}
	}
	clear(p.fog.odds)
}

// addUpGuesses counts, for each possible cell, the guesses on it and next to it. All the unsearched
// cells together are worth half as much as all the guesses.
func (p *Player) addUpGuesses() survey {
	f := &p.fog
	var total, most int64
	for _, trail := range p.memory.Trails {
		for _, guess := range trail.Guesses {
			for _, c := range p.game.Walk.From(guess) {
				if f.maybe.Has(c) {
					f.odds[c]++
					total++
					most = max(most, int64(f.odds[c]))
				}
			}
		}
	}
	unsearched := max(1, total*guessWorth/2/int64(max(1, p.memory.Unsearched.Count())))
	return survey{unsearched, most*guessWorth + unsearched}
}

// claim marks the cells that a searcher will see on coming to its goal, and those near them.
func (p *Player) claim(i int) {
	const longSight, margin = 8, 4
	path := p.plan(i).Path
	if len(path) == 0 {
		return
	}
	sight := p.game.SightOf(p.view.Stances[p.side][i])
	if sight == game.Unlimited {
		sight = longSight
	}
	sight = min(max(1, sight), longSight)
	for _, c := range p.fog.threat.Run(p.game.Walk, int32(sight+min(sight, margin)), path[len(path)-1]) {
		p.fog.claimed.Add(c)
	}
}

// bestGoal returns the cell that is worth the most for its distance, or -1. A little chance keeps an
// evader from timing the search.
func (p *Player) bestGoal(i int, s survey) int32 {
	const (
		headStart = 4 // turns added to every distance, so that the very nearest cells do not always win
		sureShare = 1024
		luckShare = 512
	)
	f, unsearched := &p.fog, p.memory.Unsearched
	barred := p.barredCells()
	goal, best := int32(-1), int64(0)
	p.router.search(p.piece(i), p.game.Costs, func(c, arrival int32) game.Visit {
		toBeat := best * int64(arrival+headStart)
		if s.most*(sureShare+luckShare) <= toBeat {
			return game.Stop
		}
		if barred.Has(c) {
			return game.Skip
		}
		worth := int64(f.odds[c]) * guessWorth
		if unsearched.Has(c) {
			worth += s.unsearched
		}
		if f.claimed.Has(c) {
			worth = (worth + claimedFactor - 1) / claimedFactor
		}
		if worth*(sureShare+luckShare) > toBeat {
			worth *= int64(sureShare + p.random.Intn(luckShare))
			if worth > toBeat {
				goal, best = c, 1+worth/int64(arrival+headStart)
			}
		}
		return game.Enter
	}, p.own[i])
	return goal
}

// barredCells returns the posts that a searcher cannot pass, because a guard stands there.
func (p *Player) barredCells() game.Set {
	barred := p.marks()
	for i, role := range p.roles {
		if p.game.Exclusive && role == onPost && p.to[i] == p.own[i] {
			barred.Add(p.own[i])
		}
	}
	return barred
}
