package search

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// An escape seeks a closed set of safe positions: one in which every move of the
// pursuers has a reply that stays in the set. It hopes that each position is safe,
// and takes that back when the pursuers are seen to win it. Each of the evaders'
// positions rests on just one reply, so most of the game is never looked at.
type escape struct {
	*Prover
	ids    Memo[int32] // one more than a position's place in states
	states []state
	cells  []int32
	links  []link
	queue  []int32
	list   []int32
	plain  *Plain
}

type state struct {
	side    game.Side
	lost    bool
	reply   int32 // the position that an evaders' move rests on
	waiting int32 // one more than the first link to the positions that rest on this one
}

type link struct{ state, next int32 }

func (e *escape) bytes() int64 {
	if e == nil {
		return 0
	}
	return e.ids.Bytes() + 2*(24*int64(len(e.states))+4*int64(len(e.cells)+len(e.queue))+8*int64(len(e.links)))
}

// seekEscape works on for some positions. If an escape is then proven, it returns
// the start with every piece placed.
func (p *Prover) seekEscape(start []int32, work int64) []int32 {
	if p.escape == nil {
		p.escape = &escape{Prover: p, plain: NewPlain(p.Tree, p.Counts)}
		root := start
		if start[p.K] != game.Hidden { // One of several evaders may start on a pursuer.
			root = p.Add(nil, game.Pursuers, start, start[:p.K])
		}
		p.escape.intern(game.Pursuers, root)
	}
	e := p.escape
	until := p.Scored + work
	for len(e.queue) > 0 && !e.states[0].lost && p.Scored < until && p.err == nil {
		id := e.queue[0]
		e.queue = e.queue[1:]
		if !e.states[id].lost {
			e.visit(id)
		}
		p.check()
	}
	if len(e.queue) > 0 || e.states[0].lost || p.err != nil {
		return nil
	}
	at := slices.Clone(start)
	for i := range at[:p.K] {
		if at[i] == game.Hidden && p.Exclusive {
			at[i] = int32(i)
		}
		at[i] = max(0, at[i])
	}
	if at[p.K] == game.Hidden {
		copy(at[p.K:], p.Flee(at))
	}
	return at
}

func (e *escape) intern(s game.Side, at []int32) int32 {
	id := e.ids.At(e.Key(s, at))
	if *id == 0 {
		e.states = append(e.states, state{side: s, lost: e.Over(at)})
		e.cells = append(e.cells, at...)
		*id = int32(len(e.states))
		e.queue = append(e.queue, *id-1)
	}
	return *id - 1
}

func (e *escape) at(id int32) []int32 { return e.cells[int(id)*e.Size:][:e.Size] }

// visit looks at the moves of a position that is still hoped to be safe.
func (e *escape) visit(id int32) {
	e.enter()
	s := e.states[id].side
	at := e.at(id)
	if s == game.Evaders {
		e.reply(id, at)
		return
	}
	try := func(next []int32) bool {
		e.Scored++
		e.check()
		if child := e.intern(game.Evaders, next); e.states[child].lost {
			e.lose(id)
		} else {
			e.rest(id, child)
		}
		return !e.states[id].lost && e.err == nil
	}
	switch {
	case at[0] == game.Hidden:
		e.eachPlacing(slices.Clone(at), 0, try)
	case at[e.K] == game.Hidden:
		try(at)
	default:
		e.list = e.Every(e.list[:0], s, at)
		slices.Chunk(e.list, e.Size)(try)
	}
}

func (e *escape) eachPlacing(at []int32, i int, try func([]int32) bool) bool {
	if i == e.K {
		return try(at)
	}
	for at[i] = e.firstCell(at, i); int(at[i]) < len(e.Cells); at[i]++ {
		if e.mayStart(at, i) && !e.eachPlacing(at, i+1, try) {
			return false
		}
	}
	return true
}

// reply rests an evaders' position on the best move that is not known to lose.
func (e *escape) reply(id int32, at []int32) {
	e.list = e.list[:0]
	if at[e.K] == game.Hidden {
		for c := range int32(len(e.Cells)) {
			e.list = e.Add(e.list, game.Evaders, at, []int32{c})
		}
	} else {
		e.list = e.plain.Moves(e.list, game.Evaders, at)
	}
	for next := range slices.Chunk(e.list, e.Size) {
		e.Scored++
		if child := e.intern(game.Pursuers, next); !e.states[child].lost {
			e.states[id].reply = child
			e.rest(id, child)
			return
		}
	}
	e.lose(id)
}

// rest notes that one position is safe only so long as another is.
func (e *escape) rest(id, on int32) {
	e.links = append(e.links, link{id, e.states[on].waiting})
	e.states[on].waiting = int32(len(e.links))
}

// lose marks a position as won by the pursuers, and passes that on to those that rest on it.
func (e *escape) lose(id int32) {
	e.states[id].lost = true
	for l := e.states[id].waiting; l > 0; l = e.links[l-1].next {
		if parent := e.links[l-1].state; e.states[parent].side == game.Evaders {
			e.queue = append(e.queue, parent)
		} else if !e.states[parent].lost {
			e.lose(parent)
		}
	}
}

// Flee returns the evaders' safe move, after a proof that they escape, from a
// position that such moves have led to.
func (p *Prover) Flee(at []int32) []int32 {
	e := p.escape
	return e.at(e.states[e.ids.Get(p.Key(game.Evaders, at))-1].reply)[p.K:]
}
