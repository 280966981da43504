package player

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// playAsInPaper follows just the rules of Allahyari and Masehian. Pieces move at random while no
// opponent is in sight. Pursuers go in pairs, first with second and so on, and each pair keeps to one
// evader for as long as that is seen. Each evader flees the pursuers that are seen.
func (p *Player) playAsInPaper() error {
	p.wander()
	if p.side == game.Evaders {
		return p.fleeAsInPaper()
	}
	for first := 0; first < len(p.own); first += 2 {
		pair := p.teams.members[:0]
		for i := first; i < min(first+2, len(p.own)); i++ {
			pair = append(pair, i)
			p.plan(i).Intent = Search
		}
		p.teams.members = pair
		evader := p.targetOfPair(first)
		if evader < 0 {
			continue
		}
		p.plan(first).Target = evader + 1
		move, err := p.duel(pair, p.own, evader, p.view.Foes()[evader], true)
		if err != nil {
			return err
		}
		for place, i := range pair {
			p.adopt(i, move[place], place)
			p.plan(i).Intent = Chase
		}
	}
	return nil
}

// targetOfPair returns the evader that the pair with the given first member goes for, or -1 if none is
// seen. A new one is the most valuable, then the one with the fewest pairs after it, then the nearest.
func (p *Player) targetOfPair(first int) int {
	if kept := p.plan(first).Target - 1; kept >= 0 && p.view.Beliefs[kept].Seen {
		return kept
	}
	p.router.find(p.piece(first), p.game.Costs, func(int32) bool { return false }, p.own[first])
	best, bestRank := -1, [3]int{}
	for e, at := range p.view.Foes() {
		if !p.view.Beliefs[e].Seen {
			continue
		}
		pairs := 0
		for i := range p.own {
			if p.plan(i).Target == e+1 {
				pairs++
			}
		}
		rank := [3]int{-p.value(e), pairs, int(p.router.Dist[at])}
		if best < 0 || slices.Compare(rank[:], bestRank[:]) < 0 {
			best, bestRank = e, rank
		}
	}
	return best
}

func (p *Player) fleeAsInPaper() error {
	foes := p.view.Foes()
	for e, at := range p.own {
		team := p.fears.team[:0]
		for i := range foes {
			if p.view.Beliefs[i].Seen {
				team = append(team, i)
			}
		}
		p.fears.team = team
		if at < 0 || len(team) == 0 {
			continue
		}
		if len(team) > p.most {
			p.router.find(p.walker(), nil, func(int32) bool { return false }, at)
			steps := p.router.Dist
			slices.SortStableFunc(team, func(a, b int) int { return cmp.Compare(steps[foes[a]], steps[foes[b]]) })
			team = team[:p.most]
			slices.Sort(team)
		}
		move, err := p.duel(team, foes, e, at, true)
		if err != nil {
			return err
		}
		p.adopt(e, move[0], len(team))
		p.plan(e).Intent = Flee
	}
	return nil
}
