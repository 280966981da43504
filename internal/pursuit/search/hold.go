package search

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Guards know the exits of a game of one evader. The positions that they judge have the evader to move.
type Guards interface {
	// Holding appends the pursuers' moves that may hold the exits, the safest first.
	Holding(list, at []int32) []int32

	// Spare returns how many turns the pursuers have to spare at the tightest exit.
	Spare(at []int32) int32

	// Posted reports whether the exits are plainly held for ever.
	Posted(at []int32) bool
}

// A Verdict says whether the pursuers can keep an evader from the exits.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota // the budget ran out before a way out was found
	Held
	Lost
)

// A Holder seeks a closed set of positions in which the exits are held: one where each move of
// the evader has an answer that stays in the set. It hopes that each position is held, and takes
// that back when a move is found that has no answer. The tightest positions are looked at first.
type Holder struct {
	*Tree
	*Counts
	Guards Guards

	ctx   context.Context
	ids   Memo[int32] // one more than a position's place in posts
	posts []post
	cells []int32
	links []link

	round          int32
	tight, waiting []int32 // positions to look at: a stack, and a queue
	replies, moves []int32
}

// A post is a position with the evader to move.
type post struct {
	lost    bool
	round   int32 // the last call of Holds that has reached it
	resting int32 // one more than the first link to the positions whose answers lead here
}

// tightSpare is the turns to spare up to which a position is looked at before the others.
const tightSpare = 1

// Begin forgets all positions, and allows a budget.
func (h *Holder) Begin(ctx context.Context, budget int64) {
	h.ctx = ctx
	h.ids.Clear()
	h.posts = h.posts[:0]
	h.cells = h.cells[:0]
	h.round = 0
	h.Allow(budget)
}

// Allow gives the calls of [Holder.Holds] from now on a new budget.
func (h *Holder) Allow(budget int64) { h.allow(budget) }

// Holds judges a position in which the evader is to move.
func (h *Holder) Holds(at []int32) Verdict {
	h.round++
	h.links = h.links[:0]
	h.tight = h.tight[:0]
	h.waiting = h.waiting[:0]
	start := h.reach(h.find(at))
	for next := 0; !h.posts[start].lost; {
		switch {
		case len(h.tight) == 0 && next == len(h.waiting):
			return Held
		case h.spent() || h.ctx.Err() != nil || len(h.posts) > mostMoves:
			return Unknown
		case len(h.tight) > 0:
			id := h.tight[len(h.tight)-1]
			h.tight = h.tight[:len(h.tight)-1]
			h.visit(id)
		default:
			next++
			h.visit(h.waiting[next-1])
		}
	}
	return Lost
}

func (h *Holder) at(id int32) []int32 { return h.cells[int(id)*h.Size:][:h.Size] }

// find returns a position's place in h.posts, and gives it one if need be.
func (h *Holder) find(at []int32) int32 {
	id := h.ids.At(h.Key(game.Evaders, at))
	if *id == 0 {
		h.posts = append(h.posts, post{})
		h.cells = append(h.cells, at...)
		*id = int32(len(h.posts))
	}
	return *id - 1
}

// reach adds a position to the set that is hoped to be held.
func (h *Holder) reach(id int32) int32 {
	p, at := &h.posts[id], h.at(id)
	if p.round == h.round {
		return id
	}
	p.round = h.round
	p.resting = 0
	switch {
	case h.Over(at) || h.Guards.Posted(at):
	case h.Guards.Spare(at) <= tightSpare:
		h.tight = append(h.tight, id)
	default:
		h.waiting = append(h.waiting, id)
	}
	return id
}

// visit finds an answer to each move of the evader, or else marks the position as lost.
func (h *Holder) visit(id int32) {
	if h.posts[id].lost {
		return
	}
	h.enter()
	h.replies = h.Every(h.replies[:0], game.Evaders, h.at(id))
	for reply := range slices.Chunk(h.replies, h.Size) {
		if h.Out(reply) || !h.Over(reply) && !h.answer(id, reply) {
			h.lose(id)
			return
		}
	}
}

// answer rests a position on the safest answer to one reply that is not known to lose.
func (h *Holder) answer(id int32, reply []int32) bool {
	h.Scored++
	h.moves = h.Guards.Holding(h.moves[:0], reply)
	for next := range slices.Chunk(h.moves, h.Size) {
		child := h.find(next)
		if h.posts[child].lost {
			continue
		}
		h.reach(child)
		h.links = append(h.links, link{id, h.posts[child].resting})
		h.posts[child].resting = int32(len(h.links))
		return true
	}
	return false
}

// lose marks a position as lost. Those whose answers led to it must be looked at again.
func (h *Holder) lose(id int32) {
	h.posts[id].lost = true
	for l := h.posts[id].resting; l > 0; l = h.links[l-1].next {
		h.tight = append(h.tight, h.links[l-1].state)
	}
}
