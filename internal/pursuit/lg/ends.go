package lg

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// ends holds bundles of trajectories by where they end: for a piece, a cell and a
// length, the set of cells that it reaches in so many moves. A move translates each
// bundle into one that is a move shorter, so each is made once from those.
//
// The sets have a bit only for the cells that an evader reaches within the horizon, so
// their size does not depend on the board's.
type ends struct {
	pieces  []*bundles
	kinds   []*bundles // each once, with the main trajectories' first
	exact   bool       // the main trajectories are made of the evaders' own moves
	horizon int
	memory  int64
}

// bundles are the sets of one reach, by length and then by cell.
type bundles struct {
	reach  *game.Reach
	cells  []int32 // by their distance from the evaders' start
	place  []int32 // of each in that list
	within []int   // how many are within each distance

	sets  []uint64
	words int
	far   int32 // the cells from this place on share an empty set

	level  int     // the words of all the sets of one length
	offset []int32 // of each cell's set among those
}

func newEnds(t *search.Tree, start []int32, memory int64) *ends {
	sources, main := start[t.K:], mainReach(t.Game)
	if sources[0] == game.Hidden {
		sources = slices.Concat(game.Components(t.Walk)...)
	}
	e := &ends{memory: memory, kinds: []*bundles{newBundles(main, sources)}, exact: t.Alike(game.Evaders) && main == t.Pieces[game.Evaders][0].Reach}
	for i, p := range slices.Concat(t.Pieces[:]...) {
		kind := slices.IndexFunc(e.kinds, func(b *bundles) bool { return b.reach == p.Reach || i >= t.K })
		if kind < 0 {
			kind, e.kinds = len(e.kinds), append(e.kinds, newBundles(p.Reach, sources))
		}
		e.pieces = append(e.pieces, e.kinds[kind])
	}
	return e
}

func newBundles(r *game.Reach, sources []int32) *bundles {
	flood := game.NewFlood(r.Size())
	b := &bundles{reach: r, cells: flood.Run(r, game.Far, sources...), place: flood.Dist}
	for i, c := range b.cells {
		if int(flood.Dist[c]) == len(b.within) {
			b.within = append(b.within, 0)
		}
		b.within[flood.Dist[c]], b.place[c] = i+1, int32(i)
	}
	return b
}

func (b *bundles) count(moves int) int { return b.within[min(moves, len(b.within)-1)] }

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

// widen makes the sets for a proof of some turns, unless the context ends first.
func (e *ends) widen(ctx context.Context, turns int) error {
	main, bytes := e.kinds[0], int64(0)
	if turns > e.horizon {
		e.horizon = turns + turns/2 + 6
	}
	words := (main.count(e.horizon) + 63) / 64
	for _, b := range e.kinds {
		if far := int32(b.count(2 * e.horizon)); words != b.words || far != b.far {
			b.sets, b.words, b.far, b.offset = nil, words, far, b.offset[:0]
		}
		if bytes += 16 * int64(turns+1) * int64(b.far+1) * int64(words); bytes > e.memory || int64(b.far+1)*int64(words) > math.MaxInt32 {
			return search.ErrMemory
		}
		for _, place := range b.place[len(b.offset):] {
			b.offset = append(b.offset, min(place, b.far)*int32(words))
		}
		b.level = int(b.far+1) * words
		level := b.level
		if cap(b.sets) < (turns+1)*level { // room to the horizon, since growing by steps leaves much garbage
			room := min(int64(e.horizon+1)*int64(level), e.memory/8)
			b.sets = append(make([]uint64, 0, room), b.sets...)
		}
		for moves := len(b.sets) / level; moves <= turns; moves++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			b.sets = b.sets[:len(b.sets)+level]
			b.lengthen(moves, main.place)
		}
	}
	return nil
}

// lengthen makes the sets of one length from those that are a move shorter.
func (b *bundles) lengthen(moves int, bitOf []int32) {
	for _, c := range b.cells[:b.far] {
		set := b.of(c, moves)
		if bit := int(bitOf[c]); bit < 64*b.words {
			set[bit/64] = 1 << (bit % 64)
		}
		if moves == 0 {
			continue
		}
		shorter, near := b.sets[(moves-1)*b.level:], b.reach.From(c)
		for w := range set {
			word := uint64(0)
			for _, to := range near {
				word |= shorter[int(b.offset[to])+w]
			}
			set[w] = word
		}
	}
}

// of returns the cells that are some moves or fewer from c.
func (b *bundles) of(c int32, moves int) []uint64 {
	return b.sets[b.first(c, moves):][:b.words]
}

func (b *bundles) first(c int32, moves int) int {
	return moves*b.level + int(b.offset[c])
}
