package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// crowd is the scratch space for keeping pieces out of each other's way.
type crowd struct {
	marks    game.Set
	standing []int16 // the piece that is on each cell, from 1; all 0 between moves
	coming   []int16 // the piece that ends the move there, likewise
	placed   []bool
}

// settle changes the pieces' moves as little as it must to make them legal together. Each was
// chosen without regard to the pieces that are outside its own duel.
func (p *Player) settle() {
	for i, at := range p.own {
		if at < 0 || p.view.Stances[p.side][i].Wait > 0 {
			p.to[i] = at
		}
	}
	lazy := p.game.Lazy && p.side == game.Pursuers
	if lazy {
		p.keepOneMover()
	} else if p.game.Exclusive {
		p.separate()
	}
	if p.game.Exclusive && !p.unblock() {
		copy(p.to, p.own)
	}
}

// keepOneMover leaves just one pursuer its move: one that captures, then one that is going to an exit,
// then one in a duel. Those with equal claims take turns.
func (p *Player) keepOneMover() {
	claims := [...]int{idle: 1, onItsOwn: 1, inDuel: 2, onPost: 3}
	const captureClaim = 4
	mover, most := -1, 0
	for n := range p.own {
		i := (n + p.view.Turn) % len(p.own)
		if p.to[i] == p.own[i] || p.game.Exclusive && slices.Contains(p.own, p.to[i]) {
			continue
		}
		claim := claims[p.roles[i]]
		if p.decisive(i) {
			claim = captureClaim
		}
		if claim > most {
			mover, most = i, claim
		}
	}
	for i, at := range p.own {
		if i != mover {
			p.to[i] = at
		}
	}
}

// separate gives each piece a cell of its own, by priority inheritance: a piece that wants a friend's
// cell makes that friend choose next, and backs off only if the friend has nowhere to go.
func (p *Player) separate() {
	c := &p.crowd
	if c.standing == nil {
		c.standing = make([]int16, len(p.game.Cells))
		c.coming = make([]int16, len(p.game.Cells))
	}
	c.placed = zeroed(c.placed, len(p.own))
	for i, at := range p.own {
		if at < 0 {
			c.placed[i] = true
			continue
		}
		c.standing[at] = int16(i + 1)
		if p.view.Stances[p.side][i].Wait > 0 || p.roles[i] == onPost && p.to[i] == at && p.game.IsExit(at) {
			c.placed[i] = true
			c.coming[at] = int16(i + 1)
		}
	}
	for _, first := range [...]role{inDuel, onPost, onItsOwn, idle} {
		for i, role := range p.roles {
			if role == first && !c.placed[i] {
				p.place(i)
			}
		}
	}
	for i, at := range p.own {
		if at >= 0 {
			c.standing[at] = 0
			c.coming[p.to[i]] = 0
		}
	}
}

// place gives a piece the cell that it wants, or else its own, or else any that is one step away.
// It reports false if the piece must stay though a friend wants its cell.
func (p *Player) place(i int) bool {
	at := p.own[i]
	p.crowd.placed[i] = true
	if p.take(i, p.to[i]) || p.take(i, at) {
		return true
	}
	for _, to := range p.game.Walk.From(at)[1:] {
		fatal := p.side == game.Evaders && p.game.Caught(p.view.Foes(), to)
		if !fatal && p.take(i, to) {
			return true
		}
	}
	p.to[i] = at
	p.crowd.coming[at] = int16(i + 1)
	return false
}

// take tries to give a piece a cell.
func (p *Player) take(i int, cell int32) bool {
	c := &p.crowd
	friend := int(c.standing[cell]) - 1
	occupied := friend >= 0 && friend != i
	swaps := occupied && c.placed[friend] && p.to[friend] == p.own[i]
	if c.coming[cell] != 0 || swaps {
		return false
	}
	c.coming[cell] = int16(i + 1)
	p.to[i] = cell
	return !occupied || c.placed[friend] || p.place(friend)
}

// unblock shortens the moves of fast pieces that would pass through another. It reports whether the
// whole move is then legal.
func (p *Player) unblock() bool {
	for {
		fault, i := p.game.CheckMove(p.side, p.view.At, p.to)
		if fault != game.Blocked {
			return fault == game.Legal
		}
		if !p.shorten(i) {
			return false
		}
	}
}

// shorten gives a blocked piece the move that ends nearest to the cell that it wanted, among those that
// leave it and all earlier pieces a clear way. It reports whether there is one.
func (p *Player) shorten(i int) bool {
	piece := p.piece(i)
	p.router.reach = nil
	for _, to := range p.router.Run(p.game.Walk, int32(piece.Speed)+1, p.to[i]) {
		p.to[i] = to
		fault, at := p.game.CheckMove(p.side, p.view.At, p.to)
		if fault == game.Legal || fault == game.Blocked && at > i {
			return true
		}
	}
	return false
}
