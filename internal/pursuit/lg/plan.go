package lg

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A plan is the chase of two pursuers' shadows after the evader's, solved on the folded board. It
// sees round loops that are far too long for a search. What was folded away counts only as the
// time that an evader gains by running into it, so a plan gives estimates and no moves.
type plan struct {
	cells   int
	turns   []uint8 // for each pair of the pursuers' shadows, and each of the evader's, who is to move
	shadows []int32 // of each cell, as a cell of the folded board
	off     []int32 // each cell's distance from the folded board
	roomy   []bool  // for each cell of the folded board, as in a folding
}

const (
	// mostPlanned is the most cells that a folded board may have. A plan takes a byte, and about
	// 20 ns, for each of its positions, of which there are half the cube of its cells.
	mostPlanned = 700

	// neverCaught stands for the turns of a shadow that lasts so long or longer.
	neverCaught = math.MaxUint8
)

// plannable reports whether the pieces and rules of a game allow a plan.
func plannable(t *search.Tree) bool {
	flies := t.Pieces[game.Pursuers][0].Fly || t.Pieces[game.Evaders][0].Fly
	return t.K == 2 && t.Alike(game.Pursuers) && !flies
}

// planBytes returns the memory that it takes to make a plan on a folded board.
func planBytes(cells int) int64 {
	return int64(pairIndex(int32(cells), 0)) * int64(cells+3*8*(cells/64+1)+9)
}

// pairIndex numbers the unordered pairs of cells.
func pairIndex(a, b int32) int {
	high := int(max(a, b))
	return high*(high+1)/2 + int(min(a, b))
}

// score estimates how long the evader lasts. A pursuer must get onto the folded board to do what its
// shadow does. Once the evader's shadow is caught, a room still takes both pursuers to clear.
func (p *plan) score(posts []post, evader int32) int32 {
	a, b := posts[0].cell, posts[1].cell
	shadow := p.shadows[evader]
	score := search.Turn * int32(p.turns[pairIndex(p.shadows[a], p.shadows[b])*p.cells+int(shadow)])
	if score > 0 {
		return score + (p.off[a]+p.off[b])*search.Turn
	}
	if p.roomy[shadow] && p.off[evader] > 0 {
		return search.Turn * min(max(posts[0].gap, posts[1].gap), neverCaught)
	}
	return 0
}

// A planner solves the folded board backwards from the captures, one turn at a time. Each of its
// rows is a pair of the pursuers' cells, and has sets of the evader's.
type planner struct {
	*plan
	*game.Game // on the folded board
	words      int

	won     []uint64 // the pursuers, being to move, capture in time
	trapped []uint64 // all of the evader's moves are into won
	lost    []uint64 // trapped, and it gains no more time in a pocket
	grown   []bool   // the row's won has grown since its trapped was worked out
	changed [][2]int32

	// A cell's pocket is what was folded onto it. Depths has, for each cell that a pursuer may be on,
	// its distance from the far end of each pocket. Deep has the pockets whose ends it is too far from.
	depths    [][]int32
	deep      []uint64
	mostDepth int
}

// newPlan solves the chase on the cells that a folding has left.
func newPlan(ctx context.Context, g *game.Game, f *folding) (*plan, error) {
	cells := f.cells()
	folded, err := game.New(g.Part(cells), g.Pieces[game.Pursuers], g.Pieces[game.Evaders])
	if err != nil {
		return nil, err
	}
	folded, err = folded.WithRules(game.Rules{Lazy: g.Lazy, Radius: g.Radius})
	if err != nil {
		return nil, err
	}
	p := &planner{plan: shadowsOf(f, cells), Game: folded, words: (len(cells) + 63) / 64}
	if err := p.measurePockets(ctx, g.Pieces[game.Pursuers][0].Reach, cells); err != nil {
		return nil, err
	}
	p.begin()
	for turns := 1; turns < neverCaught && (len(p.changed) > 0 || turns <= p.mostDepth); turns++ {
		if err := p.round(ctx, turns); err != nil {
			return nil, err
		}
	}
	return p.plan, nil
}

// shadowsOf returns a plan that is not yet solved.
func shadowsOf(f *folding, cells []int32) *plan {
	flood := game.NewFlood(len(f.onto))
	flood.Run(f.walk, game.Far, cells...)
	p := &plan{cells: len(cells), shadows: make([]int32, len(f.onto)), off: flood.Dist}
	for c := range p.shadows {
		shadow, _ := slices.BinarySearch(cells, f.shadow(int32(c)))
		p.shadows[c] = int32(shadow)
	}
	for _, c := range cells {
		p.roomy = append(p.roomy, f.roomy[c])
	}
	return p
}

func (p *planner) measurePockets(ctx context.Context, reach *game.Reach, cells []int32) error {
	ends := slices.Clone(cells)
	for c, shadow := range p.shadows {
		if p.off[c] > p.off[ends[shadow]] {
			ends[shadow] = int32(c)
		}
	}
	flood := game.NewFlood(reach.Size())
	for _, from := range cells {
		if err := ctx.Err(); err != nil {
			return err
		}
		flood.Run(reach, game.Far, from)
		depths := make([]int32, len(cells))
		for i, end := range ends {
			depths[i] = min(flood.Dist[end]-int32(p.Radius), neverCaught)
			if depths[i] < neverCaught {
				p.mostDepth = max(p.mostDepth, int(depths[i]))
			}
		}
		p.depths = append(p.depths, depths)
	}
	return nil
}

func (p *planner) row(sets []uint64, index int) []uint64 { return sets[index*p.words:][:p.words] }

// begin marks the captures.
func (p *planner) begin() {
	rows := pairIndex(int32(p.cells), 0)
	p.turns = slices.Repeat([]uint8{neverCaught}, rows*p.cells)
	p.won = make([]uint64, rows*p.words)
	p.trapped = make([]uint64, rows*p.words)
	p.lost = make([]uint64, rows*p.words)
	p.grown = make([]bool, rows)
	p.deep = make([]uint64, 2*p.cells*p.words)
	for a := range int32(p.cells) {
		for b := range a + 1 {
			p.markCaptures(pairIndex(a, b), a)
			p.markCaptures(pairIndex(a, b), b)
			p.changed = append(p.changed, [2]int32{a, b})
		}
	}
}

func (p *planner) markCaptures(index int, pursuer int32) {
	cells := []int32{pursuer}
	if catch := p.Pieces[game.Pursuers][0].Catch; catch != nil {
		cells = catch.From(pursuer)
	}
	for _, c := range cells {
		put(p.row(p.lost, index), c)
		p.turns[index*p.cells+int(c)] = 0
	}
}

// round finds the positions that are lost in just so many turns.
func (p *planner) round(ctx context.Context, turns int) error {
	for i, pair := range p.changed {
		if i%p.cells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		p.passBack(pair[0], pair[1])
	}
	p.changed = p.changed[:0]
	p.markDeep(turns)
	for a := range int32(p.cells) {
		if err := ctx.Err(); err != nil {
			return err
		}
		for b := range a + 1 {
			if p.settle(a, b, turns) {
				p.changed = append(p.changed, [2]int32{a, b})
			}
		}
	}
	return nil
}

// passBack gives what is lost in a row to the rows from which the pursuers can move there.
func (p *planner) passBack(a, b int32) {
	reach := p.Pieces[game.Pursuers][0].Reach
	lost := p.row(p.lost, pairIndex(a, b))
	seconds := reach.From(b)
	for _, first := range reach.From(a) {
		for _, second := range seconds {
			index := pairIndex(first, second)
			unite(p.won[index*len(lost):][:len(lost)], lost)
			p.grown[index] = true
		}
		if p.Lazy {
			seconds = seconds[:1]
		}
	}
}

// markDeep gives each cell two sets: the pockets whose ends are more than some turns away, and
// the roomy ones for which a second pursuer would come too late.
func (p *planner) markDeep(turns int) {
	clear(p.deep)
	for from, depths := range p.depths {
		for pocket, depth := range depths {
			if int(depth) > turns {
				put(p.row(p.deep, 2*from), int32(pocket))
			}
			if int(depth) > turns+1 && p.roomy[pocket] {
				put(p.row(p.deep, 2*from+1), int32(pocket))
			}
		}
	}
}

// settle notes the cells of a row that are newly lost, and reports whether there are any.
func (p *planner) settle(a, b int32, turns int) (changed bool) {
	index := pairIndex(a, b)
	trapped := p.row(p.trapped, index)
	if p.grown[index] {
		p.grown[index] = false
		p.trap(trapped, p.row(p.won, index))
	}
	lost := p.row(p.lost, index)
	deepA, deepB := p.deep[2*int(a)*p.words:], p.deep[2*int(b)*p.words:]
	values := p.turns[index*p.cells:][:p.cells]
	for w, word := range trapped {
		word &^= lost[w]
		if word == 0 {
			continue
		}
		word &^= deepA[w]&deepB[w] | deepA[p.words+w] | deepB[p.words+w]
		lost[w] |= word
		changed = changed || word != 0
		for ; word != 0; word &= word - 1 {
			values[64*w+bits.TrailingZeros64(word)] = uint8(turns)
		}
	}
	return changed
}

// trap adds to trapped the cells from which every move is into won.
func (p *planner) trap(trapped, won []uint64) {
	reach := p.Pieces[game.Evaders][0].Reach
	for w, word := range won {
		for word &^= trapped[w]; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			all := uint64(1)
			for _, to := range reach.From(int32(64*w + bit))[1:] {
				all &= won[to>>6] >> (to & 63)
			}
			trapped[w] |= all << bit
		}
	}
}
