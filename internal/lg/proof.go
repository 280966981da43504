package lg

import (
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/game"
	"github.com/quarry-maps/quarry/internal/search"
)

// A Guide gives a proof the moves of a position's zones.
//
// With t turns left, an evader's main trajectories end on the cells within t-1
// moves, and it can wait there, so each end has the TIME t. If no negation
// trajectory attaches to an end, none attaches on the way there, and the evader
// outlasts the t turns. So the pursuers need try only the moves that keep a negation
// trajectory alive for every end, and those are all that is generated.
//
// Like [search.Plain] it ranks each piece's steps apart, so it scores no position.
type Guide struct {
	*search.Tree
	ends  *ends
	order search.Order
	sets  []uint64 // scratch space
	steps [][]step // for each pursuer
	taken []*step
	to    []int32

	list, at []int32
	turns    int
}

// A step is a pursuer's move, with the ends of the trajectories that begin with it.
type step struct {
	to, rank int32 // the rank is 0 until it is needed
	ends     []uint64
}

// NewGuide returns the guide for proofs from a start, which may keep some bytes.
func NewGuide(t *search.Tree, start []int32, memory int64) *Guide {
	return &Guide{Tree: t, ends: newEnds(t, start, memory), to: make([]int32, t.Size), steps: make([][]step, t.K), taken: make([]*step, t.K)}
}

// Within gives a side's moves, best first.
func (g *Guide) Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error) {
	if g.ends.widen(turns); len(g.sets) != (2*g.K+2)*g.ends.words {
		g.sets = make([]uint64, (2*g.K+2)*g.ends.words)
	}
	g.list, g.at, g.turns = list, at, turns
	if s == game.Pursuers {
		g.negations()
	} else {
		g.replies()
	}
	return g.order.Sort(g.list, g.Size), g.ends.err
}

// set returns scratch set i.
func (g *Guide) set(i int) []uint64 { return g.sets[i*g.ends.words:][:g.ends.words] }

// unguarded returns scratch set i, made the ends of main trajectories up to a length
// that are more than some moves from every pursuer.
func (g *Guide) unguarded(i, length, moves int) []uint64 {
	set := g.set(i)
	clear(set)
	for e, c := range g.at[g.K:] {
		if c != game.Captured {
			for w, word := range g.ends.of(g.K+e, c, length) {
				set[w] |= word
			}
		}
	}
	for p := 0; p < g.K && moves >= 0; p++ {
		without(set, set, g.ends.of(p, g.at[p], moves))
	}
	return set
}

// negations lists the pursuers' moves. An end that some pursuer reaches with two
// moves to spare is held whatever it does, so only the others are looked at.
func (g *Guide) negations() {
	rest := g.unguarded(0, g.turns-1, g.turns-2)
	for i := g.K - 1; i >= 0; i-- { // set K+1+i is the ends that fall to the pursuers before i
		without(g.set(g.K+1+i), rest, g.ends.of(i, g.at[i], g.turns))
		rest = g.set(g.K + 1 + i)
	}
	if slices.Max(rest) != 0 {
		return
	}
	for i, c := range g.at[:g.K] {
		g.steps[i] = g.steps[i][:0]
		for _, to := range g.Pieces[game.Pursuers][i].Reach.From(c) {
			g.steps[i] = append(g.steps[i], step{to: to, ends: g.ends.of(i, to, g.turns-1)})
		}
	}
	g.attach(0)
}

// attach moves pursuer i along the negation trajectories to the ends that fall to it,
// and then the later pursuers. Set i is the ends that the earlier ones have left.
func (g *Guide) attach(i int) {
	left, own := g.set(i), g.set(i)
	if i+1 < g.K {
		own = g.set(g.K + 2 + i)
	}
	for j := range g.steps[i] {
		g.taken[i] = &g.steps[i][j]
		missed := uint64(0)
		for w, word := range g.taken[i].ends {
			missed |= left[w] & own[w] &^ word
		}
		if missed != 0 {
			continue
		}
		if i+1 < g.K {
			without(g.set(i+1), left, g.taken[i].ends)
			g.attach(i + 1)
		} else if g.turns > 1 || len(g.list) == 0 { // one capture is enough
			g.add()
		}
	}
}

func (g *Guide) add() {
	rank := int32(0)
	for i, s := range g.taken {
		if s.rank == 0 {
			s.rank = -1 - g.shadow(i, s.to)
		}
		g.to[i], rank = s.to, rank+s.rank
	}
	g.order.Note(rank)
	g.list = g.Add(g.list, game.Pursuers, g.at, g.to[:g.K])
}

// shadow says how closely a pursuer at a cell follows the main trajectories: for each
// length, how many of their ends it reaches as soon.
func (g *Guide) shadow(i int, c int32) int32 {
	count := 0
	for e, from := range g.at[g.K:] {
		if from == c {
			return 1 << 20
		}
		for moves := 1; moves < g.turns && from != game.Captured; moves += 1 + moves/4 {
			count += common(g.ends.of(i, c, moves), g.ends.of(g.K+e, from, moves)) * (1 + moves/4)
		}
	}
	return int32(min(count, 1<<20))
}

// replies lists the evaders' moves, first those along main trajectories to the ends
// where the pursuers have least time to spare. A lone evader's step out of its zone
// is captured at once, and needs no more trying.
func (g *Guide) replies() {
	tight := [2][]uint64{g.unguarded(0, g.turns, g.turns-1), g.unguarded(1, g.turns, g.turns-2)}
	rank := func(e int, to int32) int32 {
		ends := g.ends.of(g.K+e, to, g.turns-1)
		return -int32(2*common(tight[0], ends) + common(tight[1], ends))
	}
	if g.Size == g.K+1 {
		for _, g.to[0] = range g.Pieces[game.Evaders][0].Reach.From(g.at[g.K]) {
			if !g.Threatened(g.at, g.to[0]) {
				g.order.Note(rank(0, g.to[0]))
				g.list = g.Add(g.list, game.Evaders, g.at, g.to[:1])
			}
		}
		return
	}
	g.EachMove(game.Evaders, g.at[g.K:], func(to []int32) bool {
		sum := int32(0)
		for e, c := range to {
			if c != game.Captured {
				sum += rank(e, c)
			}
		}
		g.order.Note(sum)
		g.list = g.Add(g.list, game.Evaders, g.at, to)
		return true
	})
}

func common(a, b []uint64) (n int) {
	for w, word := range b {
		n += bits.OnesCount64(a[w] & word)
	}
	return n
}

func without(dst, set, less []uint64) {
	for w, word := range less {
		dst[w] = set[w] &^ word
	}
}
