package lg

import (
	"context"
	"math"
	"slices"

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
	*field
	main     *atlas
	pursuers []*atlas
	exact    bool // the zones are all that decides the next two turns

	// A guide for proofs of any length widens its own field, as far as its memory allows.
	ctx     context.Context
	sources []int32
	memory  int64

	// The moves that are being listed.
	list, at []int32
	turns    int

	order   search.Order
	scratch []uint64
	steps   [][]step // for each pursuer
	keys    []int64
	to      []int32
}

// A step is a pursuer's move, with the ends of the trajectories that begin with it.
type step struct {
	to, rank int32
	ends     []uint64
}

// NewGuide returns the guide for proofs from a start, which may keep some bytes. It
// fails once the context ends: on a large board, one more turn can be long in the making.
func NewGuide(ctx context.Context, t *search.Tree, start []int32, memory int64) search.Guide {
	g := guideOn(newField(len(t.Cells), false), t)
	g.ctx = ctx
	g.memory = memory
	g.sources = start[t.K:]
	if start[t.K] == game.Hidden {
		g.sources = slices.Concat(game.Components(t.Walk)...)
	}
	if t.Size == t.K+1 {
		return newProof(g, 2)
	}
	return g
}

// guideOn returns a guide whose caller keeps the field large enough for the proof.
func guideOn(f *field, t *search.Tree) *Guide {
	g := &Guide{Tree: t, field: f, main: f.atlasOf(t.MainReach()), to: make([]int32, t.Size), steps: make([][]step, t.K)}
	g.exact = t.Size == t.K+1 && g.main.reach == t.Pieces[game.Evaders][0].Reach && !t.Blockable() && len(t.Exits) == 0
	for _, p := range t.Pieces[game.Pursuers] {
		g.pursuers = append(g.pursuers, f.atlasOf(p.Reach))
	}
	return g
}

// widen makes the field and its charts large enough for a proof of some turns.
func (g *Guide) widen(turns int) error {
	if turns+g.Radius >= g.depth {
		horizon := turns + turns/2 + 10
		if int64(horizon+g.Radius)*int64(len(g.Cells)/8+8) > min(g.memory, math.MaxInt32) {
			return search.ErrMemory
		}
		g.surround(g.Pieces[game.Evaders][0].Reach, g.sources, horizon, len(g.Cells))
		g.erase(horizon + g.Radius)
	}
	if g.drawn == 0 {
		return nil
	}
	g.drawn = 0
	if 2*g.bytes() > g.memory {
		return search.ErrMemory
	}
	return g.ctx.Err()
}

// Within gives a side's moves, best first.
func (g *Guide) Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error) {
	if !g.closed {
		if err := g.widen(turns); err != nil {
			return list, err
		}
	}
	g.scratch = resized(g.scratch, (g.K+2)*g.words)
	g.list = list
	g.at = at
	g.turns = turns
	switch {
	case s == game.Pursuers:
		g.negations()
	case g.Size == g.K+1:
		g.flights()
	default:
		g.jointFlights()
	}
	return g.list, nil
}

// set returns scratch set i.
func (g *Guide) set(i int) []uint64 { return g.scratch[i*g.words : (i+1)*g.words] }

// reached returns the cells where pursuer i, from a cell, can capture within some moves.
func (g *Guide) reached(i int, from int32, moves int) []uint64 {
	return g.pursuers[i].within(from, moves+g.Radius)
}

// unguarded makes scratch set i the ends of main trajectories up to a length
// that are more than some moves from every pursuer.
func (g *Guide) unguarded(i, length, moves int) {
	set := g.set(i)
	clear(set)
	for _, c := range g.at[g.K:] {
		if c >= 0 {
			unite(set, g.main.within(c, length))
		}
	}
	for p := 0; p < g.K && moves >= 0; p++ {
		without(set, set, g.reached(p, g.at[p], moves))
	}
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
		if len(steps) > 1 && !g.decided() {
			g.rankSteps(i)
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
			without(alone, alone, g.reached(j, c, g.turns))
		}
	}
	steps := g.steps[i][:0]
	for _, to := range g.moves(g.pursuers[i].reach, g.at[i]) {
		if ends := g.reached(i, to, g.turns-1); covers(ends, alone) && (to == g.at[i] || g.allows(to)) {
			steps = append(steps, step{to: to, ends: ends})
		}
	}
	g.steps[i] = steps
	return len(steps) > 0
}

// attach tries the steps of pursuer i and then of the later ones, for those that together
// keep a negation trajectory to every end. Set i is the ends that the earlier ones have left.
func (g *Guide) attach(i int, rank int32) {
	left := g.set(i)
	for _, s := range g.steps[i] {
		if g.Lazy && s.to != g.at[i] && !slices.Equal(g.at[:i], g.to[:i]) {
			return
		}
		g.to[i] = s.to
		if i+1 < g.K {
			without(g.set(i+1), left, s.ends)
			g.attach(i+1, rank+s.rank)
		} else if covers(s.ends, left) && g.Legal(game.Pursuers, g.at, g.to[:g.K]) {
			g.keys = keepLeast(g.keys, ranked(rank+s.rank, int32(len(g.list))), promoted)
			g.list = g.Add(g.list, game.Pursuers, g.at, g.to[:g.K])
		}
		if len(g.list) > 0 && g.decided() {
			return
		}
	}
}

// decided reports whether any live move is as good as another. With one turn left it
// captures; with two, the ends are all the cells that a lone evader can step to.
func (g *Guide) decided() bool { return g.turns == 1 || g.turns == 2 && g.exact }

// promoted is how many of the best moves are put in order. The rest are seldom tried.
const promoted = 4

// promote swaps the moves in g.keys to the front of the list.
func (g *Guide) promote() {
	for i, key := range g.keys {
		front := i * g.Size
		from := int(itemOf(key))
		for j := range g.Size {
			g.list[front+j], g.list[from+j] = g.list[from+j], g.list[front+j]
		}
		for later := i + 1; later < len(g.keys); later++ {
			if int(itemOf(g.keys[later])) == front {
				g.keys[later] += int64(from - front)
			}
		}
	}
}

func (g *Guide) rankSteps(i int) {
	for j := range g.steps[i] {
		g.steps[i][j].rank = -g.shadow(i, g.steps[i][j].to)
	}
}

// shadow says how closely a pursuer at a cell follows the main trajectories: for each
// length, how many of their ends it reaches as soon.
func (g *Guide) shadow(i int, c int32) int32 {
	const most = 1 << 20
	count := 0
	for _, from := range g.at[g.K:] {
		if from == c {
			return most
		}
		for moves := 1; moves < g.turns && from >= 0; moves += 1 + moves>>1 {
			count += common(g.reached(i, c, moves), g.main.within(from, moves)) * (1 + moves>>1)
		}
	}
	return int32(min(count, most))
}

// jointFlights lists the moves of several evaders, first those along main trajectories to the
// ends where the pursuers have least time to spare.
func (g *Guide) jointFlights() {
	g.findTight()
	g.list = g.Every(g.list, game.Evaders, g.at)
	for next := range slices.Chunk(g.list, g.Size) {
		sum := int32(0)
		for _, c := range next[g.K:] {
			if c >= 0 {
				sum += g.promise(c)
			}
		}
		g.order.Note(sum)
	}
	g.list = g.order.Sort(g.list, g.Size)
}

// flights lists the moves of a lone evader. A step out of its zone is captured at once, and needs no trying.
func (g *Guide) flights() {
	g.keys = g.keys[:0]
	for _, to := range g.Pieces[game.Evaders][0].Reach.From(g.at[g.K]) {
		g.to[0] = to
		if !g.threatened(to) && g.Legal(game.Evaders, g.at, g.to[:1]) {
			g.keys = append(g.keys, ranked(0, to))
		}
	}
	if len(g.keys) > 1 && g.turns > 1 {
		g.findTight()
		for i, key := range g.keys {
			keepLeast(g.keys[:i], ranked(g.promise(itemOf(key)), itemOf(key)), i+1)
		}
	}
	for _, key := range g.keys {
		g.to[0] = itemOf(key)
		g.list = g.Add(g.list, game.Evaders, g.at, g.to[:1])
	}
}

// threatened reports whether an evader that steps to a cell is sure to be captured by the next turn.
func (g *Guide) threatened(cell int32) bool {
	if !g.exact && (g.Blockable() || g.IsExit(cell) || g.place[cell] < 0) {
		return false
	}
	for i, c := range g.at[:g.K] {
		if has(g.reached(i, c, 1), g.place[cell]) {
			return true
		}
	}
	return false
}

// findTight makes sets 0 and 1 the ends with no time to spare, and with one turn.
func (g *Guide) findTight() {
	g.unguarded(0, g.turns, g.turns-1)
	g.unguarded(1, g.turns, g.turns-2)
}

// promise ranks an evader's step by the tight ends that it leads to. The least is best.
func (g *Guide) promise(to int32) int32 {
	ends := g.main.within(to, g.turns-1)
	return -int32(2*common(g.set(0), ends) + common(g.set(1), ends))
}
