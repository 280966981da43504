package player

import (
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A sweep is a joint plan that leaves a hidden evader nowhere to be, however it moves. On a small board
// the searchers look for one by beam search over their cells and the cells where the evader may be.
const (
	sweepCells    = 256 // the most on the board
	mostSweepers  = 4
	widestSweeper = 16 // moves from one cell
	sweepBeam     = 32
	sweepTurns    = 24
	sweepPatience = 6 // turns of a plan without fewer unseen cells, after which it is given up
	sweepEvery    = 4 // turns from one try to the next
)

// A smallSet holds cells of a board that has up to sweepCells.
type smallSet [sweepCells / 64]uint64

func (s smallSet) union(t smallSet) smallSet {
	return smallSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s smallSet) without(t smallSet) smallSet {
	return smallSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

func (s smallSet) count() int { return game.Set(s[:]).Count() }

func smallSetOf(cells []int32) (s smallSet) {
	for _, c := range cells {
		game.Set(s[:]).Add(c)
	}
	return s
}

// A sweepNode is a position in the search for a sweep.
type sweepNode struct {
	at     [mostSweepers]uint8
	parent int32    // the node of the turn before
	unseen smallSet // where the evader may be after its move
}

// sweeper is the scratch space of that search.
type sweeper struct {
	team   []int
	sights [mostSweepers][]smallSet // what each member sees from each cell
	ranges [mostSweepers]int        // the sight for which each of those holds
	hiding game.Set                 // and the hiding places
	cells  []int32

	reach   *game.Reach
	spreads [sweepCells / 4][16]smallSet // where that reach leads from each subset of each four cells

	nodes       []sweepNode // the beam of each turn, one after another
	beam, trial []sweepNode
	ranks       []uint64
}

// sweep makes the free pursuers follow a sweep, if they have one or can find one.
func (p *Player) sweep() {
	if !p.gatherSweepers() {
		return
	}
	team := p.sweeper.team
	following := !slices.ContainsFunc(team, func(i int) bool { return !p.plan(i).Sweeping || !p.goOn(i) })
	if !following && !p.planSweep() {
		return
	}
	for _, i := range team {
		p.roles[i] = onItsOwn
	}
}

// gatherSweepers lists the free pursuers, and reports whether a sweep can be planned for them.
func (p *Player) gatherSweepers() bool {
	g := p.game
	if len(g.Cells) > sweepCells || g.Lazy || g.Costs != nil || p.view.OwnSight || p.fog.hidden == 0 {
		return false
	}
	if p.sweeper == nil {
		p.sweeper = &sweeper{}
	}
	s := p.sweeper
	s.team = s.team[:0]
	for i, role := range p.roles {
		fits := p.view.Stances[p.side][i].Cone == 0 && p.piece(i).Reach.Widest() <= widestSweeper
		if role == idle && fits && !p.onErrand(i) && len(s.team) < mostSweepers {
			s.team = append(s.team, i)
		}
	}
	return len(s.team) > 0
}

// planSweep gives the team the shortest sweep that the search finds, and reports whether it found one.
func (p *Player) planSweep() bool {
	s := p.sweeper
	if p.view.Turn%sweepEvery != 0 && p.memory.Round > 0 {
		return false
	}
	p.prepareSights()
	p.prepareSpreads()
	var root sweepNode
	copy(root.unseen[:], p.fog.maybe)
	for place, i := range s.team {
		root.at[place] = uint8(p.own[i])
	}
	s.nodes = append(slices.Grow(s.nodes[:0], 1+sweepBeam*sweepTurns), root)
	first := 0 // of the last beam among the nodes
	fewest, lastTurn := sweepCells+1, 0
	for turn := 0; turn < sweepTurns && turn <= lastTurn && p.ctx.Err() == nil; turn++ {
		s.beam = append(s.beam[:0], s.nodes[first:]...)
		for n := range s.beam {
			s.beam[n].parent = int32(first + n)
		}
		for place := range s.team {
			p.moveSweeper(place)
		}
		first = len(s.nodes)
		s.nodes = append(s.nodes, s.beam...)
		unseen := s.nodes[first].unseen.count()
		if unseen == 0 {
			p.adoptSweep(int32(first))
			return true
		}
		if unseen < fewest {
			fewest, lastTurn = unseen, turn+sweepPatience
		}
	}
	return false
}

// prepareSights works out what each member sees from each cell, unless that is known from the last try.
func (p *Player) prepareSights() {
	s, g := p.sweeper, p.game
	if !slices.Equal(s.hiding, p.view.Hiding) {
		s.hiding = p.view.Hiding
		s.sights = [mostSweepers][]smallSet{}
	}
	for place, i := range s.team {
		stance := p.view.Stances[p.side][i]
		if len(s.sights[place]) > 0 && s.ranges[place] == stance.Sight {
			continue
		}
		s.ranges[place] = stance.Sight
		s.sights[place] = s.sights[place][:0]
		for c := range int32(len(g.Cells)) {
			s.cells = g.Look(s.cells[:0], c, stance, s.hiding, p.fog.threat)
			s.sights[place] = append(s.sights[place], smallSetOf(s.cells))
			_ = p.ctx.Err() // only a chance to pause; the caller stops if the context has ended
		}
	}
}

// prepareSpreads works out how the fastest hidden evader moves.
func (p *Player) prepareSpreads() {
	s, g := p.sweeper, p.game
	reach := g.Walk
	for e, at := range p.view.Foes() {
		if own := g.Pieces[game.Evaders][e].Reach; at == game.Hidden && own.Moves() > reach.Moves() {
			reach = own
		}
	}
	if reach == s.reach {
		return
	}
	s.reach = reach
	for c := range len(g.Cells) {
		moves, subsets, bit := smallSetOf(reach.From(int32(c))), &s.spreads[c/4], 1<<(c%4)
		for smaller := range bit {
			subsets[bit|smaller] = subsets[smaller].union(moves)
		}
	}
}

// spread returns where an evader may be after a move from any of some cells.
func (s *sweeper) spread(from smallSet) (to smallSet) {
	for w, word := range from {
		for word != 0 {
			shift := bits.TrailingZeros64(word) &^ 3
			to = to.union(s.spreads[w*16+shift/4][word>>shift&15])
			word &^= 15 << shift
		}
	}
	return to
}

// moveSweeper tries each move of one member in each node of the beam, and keeps the nodes that leave
// the fewest cells unseen. The members after it are taken to stay.
func (p *Player) moveSweeper(place int) {
	s := p.sweeper
	reach := p.piece(s.team[place]).Reach
	s.trial, s.ranks = s.trial[:0], s.ranks[:0]
	for _, node := range s.beam {
		var others smallSet
		for member := range s.team {
			if member != place {
				others = others.union(s.sights[member][node.at[member]])
			}
		}
		before := s.nodes[node.parent].unseen
		for _, to := range reach.From(int32(node.at[place])) {
			seen := others.union(s.sights[place][to])
			node.at[place] = uint8(to)
			node.unseen = s.spread(before.without(seen)).without(seen)
			s.ranks = append(s.ranks, node.rank()<<indexBits|uint64(len(s.trial)))
			s.trial = append(s.trial, node)
		}
	}
	slices.Sort(s.ranks)
	s.ranks = slices.CompactFunc(s.ranks, func(a, b uint64) bool { return a>>indexBits == b>>indexBits })
	s.beam = s.beam[:0]
	for _, rank := range s.ranks[:min(len(s.ranks), sweepBeam)] {
		s.beam = append(s.beam, s.trial[rank&(1<<indexBits-1)])
	}
}

const indexBits = 16

// rank orders nodes by their unseen cells. Those with the same count and the same cells for the team are
// taken to be the same, which keeps the beam varied.
func (n *sweepNode) rank() uint64 {
	cells := uint32(n.at[0]) | uint32(n.at[1])<<8 | uint32(n.at[2])<<16 | uint32(n.at[3])<<24
	const scramble = 0x9e3779b1 // so that ties favour no part of the board
	return uint64(n.unseen.count())<<32 | uint64(cells*scramble)
}

// adoptSweep gives each member its path to a node.
func (p *Player) adoptSweep(last int32) {
	s := p.sweeper
	for place, i := range s.team {
		p.rest(i, Search)
		plan := p.plan(i)
		for n := last; n != 0; n = s.nodes[n].parent {
			plan.Path = append(plan.Path, int32(s.nodes[n].at[place]))
		}
		slices.Reverse(plan.Path)
		plan.Sweeping = true
		p.goOn(i)
	}
}
