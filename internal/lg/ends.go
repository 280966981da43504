package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/game"
	"github.com/quarry-maps/quarry/internal/search"
)

// ends holds bundles of trajectories by where they end: for a piece, a cell and a
// length, the set of cells that it reaches in so many moves. A move translates each
// bundle into one that is a move shorter, so each is made once from those.
//
// The sets have a bit only for the cells that an evader reaches within the horizon.
type ends struct {
	words   int
	horizon int
	err     error

	bitOf   []int32 // cells are numbered by their distance from the evaders' start
	within  []int   // how many cells are within each distance
	bundles []*bundles
	room    []uint64
	memory  int64
}

// bundles are the sets of one reach, by length and then by cell.
type bundles struct {
	reach *game.Reach
	first []int32 // where each begins in the room, or 0 until it is made
}

func newEnds(t *search.Tree, start []int32, memory int64) *ends {
	e := &ends{memory: memory, bitOf: slices.Repeat([]int32{game.Far}, len(t.Cells))}
	main := mainReach(t.Game)
	for i, p := range slices.Concat(t.Pieces[:]...) {
		if i >= t.K {
			p.Reach = main
		}
		shared := slices.IndexFunc(e.bundles, func(b *bundles) bool { return b.reach == p.Reach })
		if e.bundles = append(e.bundles, &bundles{reach: p.Reach}); shared >= 0 {
			e.bundles[i] = e.bundles[shared]
		}
	}
	sources := start[t.K:]
	if sources[0] == game.Hidden {
		sources = slices.Concat(game.Components(t.Walk)...)
	}
	flood := game.NewFlood(len(t.Cells))
	for bit, c := range flood.Run(main, game.Far, sources...) {
		if int(flood.Dist[c]) == len(e.within) {
			e.within = append(e.within, 0)
		}
		e.bitOf[c], e.within[flood.Dist[c]] = int32(bit), bit+1
	}
	return e
}

// mainReach returns the moves that main trajectories are made of. A pursuer must be
// able to follow them, or an end could be clear though the way there is not. So they
// are the evaders' own if no pursuer lacks any, and otherwise walking, which all can do.
func mainReach(g *game.Game) *game.Reach {
	evader := g.Pieces[game.Evaders][0]
	if !g.Alike(game.Evaders) || slices.ContainsFunc(g.Pieces[game.Pursuers], func(p game.Piece) bool { return p.Speed < evader.Speed || evader.Fly && !p.Fly }) {
		return g.Walk
	}
	return evader.Reach
}

// widen makes room in the sets for a proof of some turns.
func (e *ends) widen(turns int) {
	if turns <= e.horizon {
		return
	}
	e.horizon = turns
	if words := e.wordsWithin(turns); words > e.words {
		e.words = e.wordsWithin(turns + turns/2 + 8)
		e.room = make([]uint64, e.words, 1024*e.words)
		for _, b := range e.bundles {
			clear(b.first)
		}
	}
	for _, b := range e.bundles {
		b.first = append(b.first, make([]int32, (turns+1)*len(e.bitOf)-len(b.first))...)
	}
}

func (e *ends) wordsWithin(moves int) int { return (e.within[min(moves, len(e.within)-1)] + 63) / 64 }

// of returns the cells that a piece at c reaches in some moves, up to the horizon.
func (e *ends) of(piece int, c int32, moves int) []uint64 {
	first := int(e.bundles[piece].first[moves*len(e.bitOf)+int(c)])
	if first == 0 {
		first = int(e.join(e.bundles[piece], c, moves))
	}
	return e.room[first : first+e.words]
}

// join makes a set from those that are a move shorter, and returns where it begins.
// Out of memory, it returns the empty set at 0.
func (e *ends) join(b *bundles, c int32, moves int) int32 {
	if 16*int64(len(e.room))+4*int64(len(e.bundles)*len(b.first)) > min(e.memory, 1<<33) {
		e.err = search.ErrMemory
		return 0
	}
	first := len(e.room)
	e.room = append(e.room, make([]uint64, e.words)...)
	if bit := e.bitOf[c]; moves == 0 && int(bit) < 64*e.words {
		e.room[first+int(bit/64)] = 1 << (bit % 64)
	} else if moves > 0 {
		shorter := b.first[(moves-1)*len(e.bitOf):]
		for _, to := range b.reach.From(c) {
			if shorter[to] == 0 {
				e.join(b, to, moves-1)
			}
			set := e.room[first:][:e.words]
			for w, word := range e.room[shorter[to]:][:e.words] {
				set[w] |= word
			}
		}
	}
	b.first[moves*len(e.bitOf)+int(c)] = int32(first)
	return int32(first)
}
