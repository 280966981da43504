package lg

import (
	"context"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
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
	*ends
	ctx   context.Context
	order search.Order
	sets  []uint64 // scratch space
	steps [][]step // for each pursuer
	keys  []int64
	to    []int32

	longest, words int // of the sets that are made

	list, at []int32
	turns    int
}

// A step is a pursuer's move, with the ends of the trajectories that begin with it.
type step struct {
	to, rank int32
	ends     int // where that set begins
}

// NewGuide returns the guide for proofs from a start, which may keep some bytes. It
// fails once the context ends: on a large board, one more turn can be long in the making.
func NewGuide(ctx context.Context, t *search.Tree, start []int32, memory int64) *Guide {
	return &Guide{Tree: t, ends: newEnds(t, start, memory), ctx: ctx, to: make([]int32, t.Size), steps: make([][]step, t.K)}
}

// Within gives a side's moves, best first.
func (g *Guide) Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error) {
	if turns > g.longest {
		if err := g.widen(g.ctx, turns); err != nil {
			return list, err
		}
		g.longest, g.words = turns, g.kinds[0].words
		g.sets = make([]uint64, (g.K+2)*g.words)
	}
	g.list, g.at, g.turns = list, at, turns
	if s == game.Pursuers {
		g.negations()
	} else {
		g.replies()
	}
	return g.list, nil
}

// set returns scratch set i.
func (g *Guide) set(i int) []uint64 { return g.sets[i*g.words:][:g.words] }

// unguarded returns scratch set i, made the ends of main trajectories up to a length
// that are more than some moves from every pursuer.
func (g *Guide) unguarded(i, length, moves int) []uint64 {
	set := g.set(i)
	clear(set)
	for e, c := range g.at[g.K:] {
		if c != game.Captured {
			for w, word := range g.pieces[g.K+e].of(c, length) {
				set[w] |= word
			}
		}
	}
	for p := 0; p < g.K && moves >= 0; p++ {
		without(set, set, g.pieces[p].of(g.at[p], moves))
	}
	return set
}

// negations lists the pursuers' moves. An end that some pursuer reaches with two
// moves to spare is held whatever it does, so only the others are looked at.
func (g *Guide) negations() {
	g.unguarded(0, g.turns-1, g.turns-2)
	for i := range g.K {
		if !g.findSteps(i) {
			return
		}
	}
	for i, steps := range g.steps {
		for j := 0; j < len(steps) && len(steps) > 1 && !g.decided(); j++ {
			steps[j].rank = -g.shadow(i, steps[j].to)
		}
	}
	g.keys = g.keys[:0]
	g.attach(0, 0)
	g.promote()
}

// findSteps lists the steps of pursuer i that keep the ends which no other can reach,
// and reports whether there are any.
func (g *Guide) findSteps(i int) bool {
	alone := g.set(g.K)
	copy(alone, g.set(0))
	for j, c := range g.at[:g.K] {
		if j != i {
			without(alone, alone, g.pieces[j].of(c, g.turns))
		}
	}
	own, steps := g.pieces[i], g.steps[i][:0]
	for _, to := range own.reach.From(g.at[i]) {
		if first := own.first(to, g.turns-1); covers(own.sets[first:], alone) {
			steps = append(steps, step{to: to, ends: first})
		}
	}
	g.steps[i] = steps
	return len(steps) > 0
}

// attach tries the steps of pursuer i and then of the later ones, for those that together
// keep a negation trajectory to every end. Set i is the ends that the earlier ones have left.
func (g *Guide) attach(i int, rank int32) {
	left, sets := g.set(i), g.pieces[i].sets
	for _, s := range g.steps[i] {
		if g.to[i] = s.to; i+1 < g.K {
			without(g.set(i+1), left, sets[s.ends:][:len(left)])
			g.attach(i+1, rank+s.rank)
		} else if covers(sets[s.ends:], left) {
			g.keys = keepLeast(g.keys, int64(rank+s.rank)<<32|int64(len(g.list)), ranked)
			g.list = g.Add(g.list, game.Pursuers, g.at, g.to[:g.K])
		}
		if len(g.list) > 0 && g.decided() {
			return
		}
	}
}

// decided reports whether any live move is as good as another. With one turn left it
// captures; with two, the ends are all the cells that a lone evader can step to.
func (g *Guide) decided() bool { return g.turns == 1 || g.turns == 2 && g.exact && g.Size == g.K+1 }

// ranked is how many of the moves that follow the evader closest are tried first.
const ranked = 4

// promote swaps those moves to the front of the list.
func (g *Guide) promote() {
	for i, key := range g.keys {
		front, from := i*g.Size, int(int32(key))
		for j := range g.Size {
			g.list[front+j], g.list[from+j] = g.list[from+j], g.list[front+j]
		}
		for later := i + 1; later < len(g.keys); later++ {
			if int(int32(g.keys[later])) == front {
				g.keys[later] += int64(from - front)
			}
		}
	}
}

// shadow says how closely a pursuer at a cell follows the main trajectories: for each
// length, how many of their ends it reaches as soon.
func (g *Guide) shadow(i int, c int32) int32 {
	count := 0
	own, main := g.pieces[i], g.kinds[0]
	for _, from := range g.at[g.K:] {
		if from == c {
			return 1 << 20
		}
		for moves := 1; moves < g.turns && from != game.Captured; moves += 1 + moves>>1 {
			count += common(own.of(c, moves), main.of(from, moves)) * (1 + moves>>1)
		}
	}
	return int32(min(count, 1<<20))
}

// replies lists the evaders' moves, first those along main trajectories to the ends
// where the pursuers have least time to spare.
func (g *Guide) replies() {
	if g.Size == g.K+1 {
		g.flights()
		return
	}
	g.findTight()
	g.EachMove(game.Evaders, g.at[g.K:], func(to []int32) bool {
		sum := int32(0)
		for e, c := range to {
			if c != game.Captured {
				sum += g.promise(e, c)
			}
		}
		g.order.Note(sum)
		g.list = g.Add(g.list, game.Evaders, g.at, to)
		return true
	})
	g.list = g.order.Sort(g.list, g.Size)
}

// flights is replies for a lone evader, whose step out of its zone is captured at once,
// and needs no trying.
func (g *Guide) flights() {
	safe, place := g.unguarded(2, 1, 1), g.kinds[0].place
	g.keys = g.keys[:0]
	for _, to := range g.Pieces[game.Evaders][0].Reach.From(g.at[g.K]) {
		if g.exact && safe[place[to]>>6]>>(place[to]&63)&1 != 0 || !g.exact && !g.Threatened(g.at, to) {
			g.keys = append(g.keys, int64(to))
		}
	}
	if len(g.keys) > 1 && g.turns > 1 {
		g.findTight()
		for i, to := range g.keys {
			keepLeast(g.keys[:i], int64(g.promise(0, int32(to)))<<32|to, i+1)
		}
	}
	for _, key := range g.keys {
		g.to[0] = int32(key)
		g.list = g.Add(g.list, game.Evaders, g.at, g.to[:1])
	}
}

// findTight makes sets 0 and 1 the ends with no time to spare, and with one turn.
func (g *Guide) findTight() {
	g.unguarded(0, g.turns, g.turns-1)
	g.unguarded(1, g.turns, g.turns-2)
}

// promise ranks an evader's step by the tight ends that it leads to. The least is best.
func (g *Guide) promise(e int, to int32) int32 {
	ends := g.pieces[g.K+e].of(to, g.turns-1)
	return -int32(2*common(g.set(0), ends) + common(g.set(1), ends))
}
