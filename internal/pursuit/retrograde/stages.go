package retrograde

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// staged reports whether the pursuers can be moved one at a time, because each one's move is
// free of the others'. Exclusive pursuers that are alike can: to swap cells is the same as to
// stay, and a placing with two in a cell is never chosen.
func staged(g *game.Game) bool {
	pursuers := g.Pieces[game.Pursuers]
	if len(pursuers) == 1 || g.Lazy {
		return false
	}
	return !g.Exclusive || g.Alike(game.Pursuers) && !g.CanBeBlocked(pursuers[0].Gait)
}

// stages are the lists by which the pursuers are moved one at a time.
//
// A round fixes the last pursuer's cell, and intersects the rows that its moves lead to. That
// leaves a smaller table for the others, and so on down to the first. Those smaller tables
// stay in the cache, and are never all held at once.
type stages struct {
	pairs     []int32 // for each two cells, their row among the placings of the first two pursuers
	floor     []int   // for each cell, the least that the first pursuer can move to from it or a later one
	steps     []int32 // for each i, the first pursuer's i-th move from each cell
	stepLists []int32 // where each i begins in steps; nil if some cell has too many moves
}

// maxPadding is the most moves from a cell for all cells to be given the same number.
const maxPadding = 16

// newStages returns the stages, which are unfinished if the context has ended.
func newStages(ctx context.Context, p *placings) *stages {
	s := &stages{pairs: make([]int32, 0, p.n*p.n)}
	s.floor = make([]int, p.n)
	least := p.n
	for c, moves := range slices.Backward(p.moves[0]) {
		least = min(least, int(moves[0]))
		s.floor[c] = least
	}
	widest := 0
	for c := 0; c < p.n && ctx.Err() == nil; c++ {
		widest = max(widest, len(p.moves[0][c]))
		s.pairs = p.with(s.pairs, 1, 0, p.n, c, 0)
		for i := c * p.n; p.k == 2 && p.symmetric() && i < len(s.pairs); i++ {
			s.pairs[i] = p.rows[s.pairs[i]]
		}
	}
	for i := 0; i < widest && widest <= maxPadding; i++ {
		s.stepLists = append(s.stepLists, int32(len(s.steps)))
		for _, moves := range p.moves[0] {
			s.steps = append(s.steps, moves[min(i, len(moves)-1)])
		}
	}
	return s
}

// movePursuer moves pursuer j, which is not the first, and returns the table of those before it.
// The one just before it is on a cell from first up.
func (w *worker) movePursuer(src []uint64, j, first int) []uint64 {
	p, words := w.placings, w.layout.words
	dst := w.smaller[j]
	moves := p.moves[j][w.tuple[j]]
	whole := j == p.k-1 // Then src is the whole table, whose rows are not in order of rank.

	// The earlier pursuers move to cells below after. While they are all below before, this
	// one stays last wherever it goes, so the rows lie together.
	after := p.ceiling[p.bound(int(w.tuple[j]))]
	least := 0
	if j == 1 {
		least = w.floor[first]
	}
	before := max(least, min(after, p.bound(int(moves[0]))))
	together := p.below[j][before]
	w.index = w.index[:0]
	for _, to := range moves {
		row := p.below[j+1][to]
		if whole {
			row = p.rowOf(row)
		}
		w.index = append(w.index, int32(row+least))
	}
	if together > least {
		w.kernels.meet(dst[least*words:], src, (together-least)*words, words, w.index, w.upTo(len(moves)), 1)
	}

	if rest := p.below[j][after] - together; rest > 0 {
		index := w.listRows(j, moves, before, after)
		w.kernels.meet(dst[together*words:], src, words, words, index, w.lists, rest)
	}
	return dst
}

// listRows makes a list for each move of pursuer j. It holds the rows in which the pursuer before
// it is on a cell from first up to bound. It sets where the lists begin, and returns their index.
func (w *worker) listRows(j int, moves []int32, first, bound int) []int32 {
	p := w.placings
	w.lists = w.lists[:0]
	if j == 1 {
		for _, to := range moves {
			w.lists = append(w.lists, to*int32(p.n)+int32(first))
		}
		return w.pairs
	}
	w.index = w.index[:0]
	for _, to := range moves {
		w.lists = append(w.lists, int32(len(w.index)))
		w.index = p.with(w.index, j, first, bound, int(to), 0)
	}
	for i := 0; j == p.k-1 && p.symmetric() && i < len(w.index); i++ {
		w.index[i] = p.rows[w.index[i]]
	}
	return w.index
}

// moveFirst moves the first pursuer from each of some cells.
func (w *worker) moveFirst(dst, src []uint64, first, count int) {
	words := w.layout.words
	if w.stepLists == nil {
		for i, moves := range w.placings.moves[0][first:][:count] {
			w.kernels.meet(dst[i*words:], src, words, words, moves, w.upTo(len(moves)), 1)
		}
		return
	}
	w.kernels.meet(dst, src, words, words, w.steps[first:], w.stepLists, count)
}

// moveJointly makes every joint move from each of some cells of the first pursuer. The rows
// that they lead to are listed once, if the plan has room for them.
func (w *worker) moveJointly(ctx context.Context, dst []uint64, first, count int) {
	b, words := w.block, w.layout.words
	for i := 0; i < count && ctx.Err() == nil; i++ {
		w.tuple[0] = int32(first + i)
		var rows []int32
		if w.plan.keepsSuccessors {
			if w.read == len(b.successors) {
				b.successors = w.appendSuccessors(b.successors)
			}
			rows = b.successors[w.read+1:][:b.successors[w.read]]
			w.read += 1 + len(rows)
		} else {
			w.index = w.appendSuccessors(w.index[:0])
			rows = w.index[1:]
		}
		w.kernels.meet(dst[i*words:], w.layer.rows, words, words, rows, w.upTo(len(rows)), 1)
	}
}

// appendSuccessors appends the number of joint moves from the tuple, and then the row of each.
func (w *worker) appendSuccessors(rows []int32) []int32 {
	w.lists = w.lists[:0]
	for _, number := range w.tuple {
		w.lists = append(w.lists, w.placings.cellOf[number])
	}
	head := len(rows)
	rows = append(rows, 0)
	w.game.EachMove(game.Pursuers, w.lists, func(to []int32) bool {
		rows = append(rows, int32(w.placings.turnedRow(to, 0)))
		return true
	})
	rows[head] = int32(len(rows) - head - 1)
	return rows
}

// upTo returns the numbers from 0 to n-1.
func (w *worker) upTo(n int) []int32 {
	for len(w.counting) < n {
		w.counting = append(w.counting, int32(len(w.counting)))
	}
	return w.counting[:n]
}
