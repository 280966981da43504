package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// posts is the scratch space for posting guards at the exits.
type posts struct {
	doors   []int32 // the middle cell of each group of exits that touch
	vacant  []int32
	holdAll bool // every exit has a guard, on it or on the way
}

// postGuards sends pursuers to stand on the exits.
func (p *Player) postGuards() {
	p.posts.holdAll = false
	cells, count := p.postsWanted()
	if count == 0 {
		return
	}
	vacant := p.posts.vacant[:0]
	vacant = append(vacant, cells...)
	for i := range p.own {
		place := slices.Index(vacant, p.postOf(i))
		if place >= 0 && count > 0 {
			p.roles[i] = onPost
			p.plan(i).Intent = Guard
			vacant = slices.Delete(vacant, place, place+1)
			count--
		}
	}
	for ; count > 0; count-- {
		taken := p.sendNearest(vacant)
		if taken < 0 {
			break
		}
		place := slices.Index(vacant, taken)
		vacant = slices.Delete(vacant, place, place+1)
	}
	p.posts.vacant = vacant
	p.posts.holdAll = len(vacant) == 0 && len(cells) == len(p.game.Exits)
	p.pounce()
}

// postsWanted returns the cells to guard, and how many guards to spend on them. Each exit gets one if
// there are enough. Otherwise each door does, and if there are too few even for that, half are spent.
//
// When the whole chase is one duel, its engine holds the exits itself, and may also find a capture. But it
// knows nothing of slow ground or of losing sight, so in fog the posts stay if a pair is left for the chase.
func (p *Player) postsWanted() (cells []int32, count int) {
	exits, pursuers := p.game.Exits, len(p.own)
	oneDuel := p.Style != Shortest && p.lastEvader() >= 0 && p.game.Costs == nil
	pairToSpare := pursuers >= len(exits)+2
	switch {
	case len(exits) == 0, oneDuel && pursuers <= p.most && (p.view.Clear || !pairToSpare):
		return nil, 0
	case oneDuel && !pairToSpare:
		return p.doors(), min(len(p.doors()), pursuers-p.most)
	case len(exits) <= pursuers:
		return exits, len(exits)
	case len(p.doors()) <= pursuers:
		return p.doors(), len(p.doors())
	}
	return p.doors(), pursuers / 2
}

// lastEvader returns the cell of the only evader that is left, or a negative number if there are
// more or that cell is not known.
func (p *Player) lastEvader() int32 {
	last := game.Captured
	for _, c := range p.view.Foes() {
		if game.Gone(c) {
			continue
		}
		if last != game.Captured {
			return game.Hidden
		}
		last = c
	}
	return last
}

// doors returns the middle cell of each group of exits that touch.
func (p *Player) doors() []int32 {
	if p.posts.doors != nil {
		return p.posts.doors
	}
	grouped := p.marks()
	p.router.reach = nil
	for _, exit := range p.game.Exits {
		if grouped.Has(exit) {
			continue
		}
		door := p.router.RunWhere(p.game.Walk, func(c, _ int32) bool { return p.game.IsExit(c) }, exit)
		for _, c := range door {
			grouped.Add(c)
		}
		p.posts.doors = append(p.posts.doors, door[len(door)/2])
	}
	return p.posts.doors
}

// postOf returns the cell that a pursuer is on its way to guard, and lets it go on. Failing that it
// returns the cell that the pursuer stands on.
func (p *Player) postOf(i int) int32 {
	plan := p.plan(i)
	if plan.Intent == Guard && plan.Target == 0 && !p.game.IsExit(p.own[i]) && p.goOn(i) {
		return plan.Path[len(plan.Path)-1]
	}
	if p.game.IsExit(p.own[i]) {
		p.rest(i, plan.Intent)
	}
	return p.own[i]
}

// sendNearest sends the free pursuer that is nearest to any of some cells there. It returns that cell, or -1.
func (p *Player) sendNearest(cells []int32) int32 {
	i := p.nearestFree(game.Far, cells...)
	if i < 0 {
		return -1
	}
	at := p.own[i]
	p.router.find(p.piece(i), p.game.Costs, func(c int32) bool { return c == at }, cells...)
	p.roles[i] = onPost
	p.setOut(i, Guard)
	path := p.plan(i).Path
	if len(path) > 0 {
		at = path[len(path)-1]
	}
	if !slices.Contains(cells, at) { // the context has ended
		return -1
	}
	return at
}

// nearestFree returns the pursuer without a role that is the fewest steps from any of some cells, or -1
// if none is within a limit.
func (p *Player) nearestFree(limit int32, cells ...int32) int {
	free := p.marks()
	for i, c := range p.own {
		if p.roles[i] == idle {
			free.Add(c)
		}
	}
	found := p.router.search(p.walker(), nil, func(c, steps int32) game.Visit {
		switch {
		case steps > limit:
			return game.Skip
		case free.Has(c):
			return game.Stop
		}
		return game.Enter
	}, cells...)
	for i, c := range p.own {
		if c == found && p.roles[i] == idle {
			return i
		}
	}
	return -1
}

// pounce lets a guard leave its post to capture the last evader.
func (p *Player) pounce() {
	evader := p.lastEvader()
	for i, role := range p.roles {
		if role != onPost || evader < 0 {
			continue
		}
		for _, to := range p.view.Moves(i) {
			if p.piece(i).Catches(to, evader) {
				p.roles[i] = inDuel
				p.step(i, to, Chase)
				return
			}
		}
	}
}
