package player

import (
	"cmp"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// teams is the scratch space for sharing the pursuers out among the evaders.
type teams struct {
	targets []target // the most urgent first
	gaps    []int32  // holds those of all the targets
	joins   []int    // the evader whose team each pursuer is in, from 1
	idle    int      // how many pursuers have no role
	members []int
}

// A target is an evader that can be chased.
type target struct {
	evader int
	cell   int32   // where it is or, if it has just gone out of sight, is likeliest to be
	known  bool    // the cell is not a guess
	gaps   []int32 // each pursuer's distance from the cell, in turns
	size   int     // of its team
	rank   [4]int  // the least is served first
}

// pursue chooses the pursuers' move. The exits come first, then the evaders that can be chased, then
// noises, and then the search for the other evaders.
func (p *Player) pursue() error {
	p.track()
	if played, err := p.playOptimally(); played || err != nil {
		return err
	}
	p.postGuards()
	p.hearNoises()
	p.findTargets()
	if p.Style != Shortest {
		p.formTeams()
		for i := range p.teams.targets {
			if err := p.chase(&p.teams.targets[i]); err != nil {
				return err
			}
		}
	} else {
		p.closeIn()
	}
	p.search()
	p.closeIn()
	for i, role := range p.roles {
		if role == idle {
			p.rest(i, Search)
		}
	}
	return nil
}

// findTargets lists the evaders that can be chased: the most valuable first, then those that have a
// team, then the nearest. One that has been chased for so long that it may never be caught gives way.
func (p *Player) findTargets() {
	t := &p.teams
	t.targets = t.targets[:0]
	t.gaps = zeroed(t.gaps, len(p.own)*len(p.view.Beliefs))
	for e, at := range p.view.Foes() {
		cell := at
		if at == game.Hidden {
			cell = p.likeliest(e)
		}
		if cell < 0 || len(p.own) == 0 {
			p.memory.Trails[e].Chased = 0
			continue
		}
		gaps := t.gaps[e*len(p.own):][:len(p.own)]
		p.measureGaps(gaps, cell)
		unserved := 1
		for i := range p.own {
			if p.plan(i).Target == e+1 {
				unserved = 0
			}
		}
		tiresome := p.memory.Trails[e].Chased / (2*len(p.game.Cells) + 1)
		rank := [4]int{tiresome, -p.value(e), unserved, int(slices.Min(gaps))}
		t.targets = append(t.targets, target{evader: e, cell: cell, known: at >= 0, gaps: gaps, rank: rank})
	}
	slices.SortStableFunc(t.targets, func(a, b target) int { return slices.Compare(a.rank[:], b.rank[:]) })
}

func (p *Player) value(evader int) int { return p.game.Pieces[game.Evaders][evader].Value }

// measureGaps sets each pursuer's distance from a cell, with one search for each gait.
func (p *Player) measureGaps(gaps []int32, cell int32) {
	const unmeasured = -1
	for i := range gaps {
		gaps[i] = unmeasured
	}
	for i := range gaps {
		if gaps[i] != unmeasured {
			continue
		}
		p.measureFrom(cell, i)
		for j, c := range p.own {
			if p.piece(j).Reach == p.piece(i).Reach {
				gaps[j] = p.router.Dist[c]
			}
		}
	}
}

// formTeams gives each target its team. A team is a pair, and gains a member for each crossing of
// the board that the chase has lasted. Whoever is then left joins a team that has room.
func (p *Player) formTeams() {
	t := &p.teams
	t.joins = zeroed(t.joins, len(p.own))
	t.idle = 0
	for _, role := range p.roles {
		if role == idle {
			t.idle++
		}
	}
	for i := range t.targets {
		q := &t.targets[i]
		if p.value(q.evader) > p.value(t.targets[len(t.targets)-1].evader) {
			p.enlist(q, p.most)
		} else if t.idle >= 2 || i == 0 {
			p.enlist(q, 2+p.memory.Trails[q.evader].Chased/crossing(p.game))
		}
	}
	for size := 1; size <= p.most && t.idle > 0; size++ {
		for i := range t.targets {
			if t.targets[i].size > 0 || size == p.most {
				p.enlist(&t.targets[i], size)
			}
		}
	}
	for i, evader := range t.joins {
		p.plan(i).Target = evader
	}
}

// enlist brings a team up to a size. Its old members come first, so that a long plan can be carried
// out, and then the nearest pursuers.
func (p *Player) enlist(q *target, size int) {
	for q.size < min(size, p.most) {
		best, least := -1, game.Far
		for i, cost := range q.gaps {
			if !p.mayChase(i, q) {
				continue
			}
			if p.plan(i).Target == q.evader+1 {
				cost -= game.Far
			}
			if cost < least {
				best, least = i, cost
			}
		}
		if best < 0 {
			return
		}
		p.roles[best] = inDuel
		p.teams.joins[best] = q.evader + 1
		p.teams.idle--
		q.size++
	}
}

// mayChase reports whether a pursuer is free to go after a target. A guess does not call it off an errand.
func (p *Player) mayChase(i int, q *target) bool {
	return p.roles[i] == idle && q.gaps[i] < game.Far && (q.known || !p.onErrand(i))
}

// crossing returns about how many turns it takes to cross a board and come back.
func crossing(g *game.Game) int { return 2 * int(math.Ceil(math.Sqrt(float64(len(g.Cells))))) }

// chase plays the duel of a target's team.
func (p *Player) chase(q *target) error {
	team := p.teams.members[:0]
	leader := -1 // the nearest member
	for i, evader := range p.teams.joins {
		if evader != q.evader+1 {
			continue
		}
		team = append(team, i)
		if leader < 0 || q.gaps[i] < q.gaps[leader] {
			leader = i
		}
	}
	p.teams.members = team
	if leader < 0 {
		return nil
	}
	move, err := p.duel(team, p.own, q.evader, q.cell, !p.posts.holdAll)
	if err != nil {
		return err
	}
	for place, i := range team {
		p.measureFrom(q.cell, i)
		planned := p.adopt(i, move[place], place)
		if !planned && p.router.Dist[p.to[i]] < q.gaps[i] {
			p.plan(i).Path = p.router.wayBack(p.plan(i).Path, p.piece(i).Reach, p.to[i])
		}
	}
	p.skirtSlowGround(leader, q)
	for _, i := range team {
		p.plan(i).Intent = p.intentIn(q, i, leader)
	}
	p.memory.Trails[q.evader].Chased++
	return nil
}

// skirtSlowGround gives a team's leader its quickest way, if the engine sent it along a shortest way
// that is slower. Engines know nothing of the turns that a piece must wait.
func (p *Player) skirtSlowGround(leader int, q *target) {
	costs, piece := p.game.Costs, p.piece(leader)
	if costs == nil {
		return
	}
	at, to := p.own[leader], p.to[leader]
	p.router.find(piece, nil, func(c int32) bool { return c == at }, q.cell)
	onShortest := p.router.Dist[to] < p.router.Dist[at]
	p.measureFrom(q.cell, leader)
	onQuickest := p.router.Dist[to]+1+costs.Delay(piece.Gait, at) == p.router.Dist[at]
	if onShortest && !onQuickest {
		p.setOut(leader, Chase)
	}
}

// intentIn says what a member of a team is doing, by where its path leads.
func (p *Player) intentIn(q *target, i, leader int) Intent {
	path := p.plan(i).Path
	end := p.own[i]
	if len(path) > 0 {
		end = path[len(path)-1]
	}
	guardsExits := len(p.game.Exits) > 0 && !p.posts.holdAll
	switch {
	case end != q.cell && guardsExits:
		return Guard
	case !q.known:
		return Search
	case end == q.cell && (i == leader || p.approach(i) == p.approach(leader)):
		return Chase
	}
	return CutOff
}

// approach returns the cell from which a pursuer plans to make its last move.
func (p *Player) approach(i int) int32 {
	path := p.plan(i).Path
	if len(path) < 2 {
		return p.own[i]
	}
	return path[len(path)-2]
}

// closeIn sends each pursuer that has no role to the most valuable target that it can reach, the nearest among equals.
func (p *Player) closeIn() {
	targets := p.teams.targets
	goals := zeroed(p.teams.members, len(p.own)) // the place of each pursuer's target in the list, from 1
	p.teams.members = goals
	for i := range p.own {
		var best *target
		for place := range targets {
			q := &targets[place]
			if !p.mayChase(i, q) {
				continue
			}
			if best == nil || cmp.Or(cmp.Compare(p.value(best.evader), p.value(q.evader)), cmp.Compare(q.gaps[i], best.gaps[i])) < 0 {
				best, goals[i] = q, place+1
			}
		}
	}
	for place, q := range targets {
		intent := Search
		if q.known {
			intent = Chase
		}
		for i, goal := range goals {
			if goal == place+1 {
				p.roles[i] = onItsOwn
				p.measureFrom(q.cell, i)
				p.setOut(i, intent)
			}
		}
	}
}
