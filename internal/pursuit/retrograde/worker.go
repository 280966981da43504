package retrograde

import (
	"bytes"
	"context"
	"crypto/subtle"
	"slices"
	"unsafe"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A worker is one goroutine's part of a sweep. It solves a block at a time.
type worker struct {
	*sweep
	block *block
	tuple []int32 // the numbers of the pursuers' cells

	smaller      [][]uint64 // for each number of pursuers still to move
	index, lists []int32
	counting     []int32 // 0, 1, 2 and so on
	read         int     // how far the block's successors have been read

	// These hold a run of rows. In met the pursuers are to move, and its rows begin after a guard.
	met, stepped, passable []uint64

	exits   []uint64 // the exits, repeated for a run of rows
	changes []bool   // by number, whether this round has changed a row with a pursuer there

	panicked any // why its goroutine ended early, if it did
}

func newWorker(s *sweep) *worker {
	p, l := s.placings, s.layout
	run := s.chunk * l.words
	w := &worker{
		sweep:   s,
		tuple:   make([]int32, p.k),
		met:     make([]uint64, run+2*l.guard()),
		stepped: make([]uint64, run+lane),
		changes: make([]bool, p.n),
		smaller: make([][]uint64, p.k),
	}
	for j := 1; j < p.k && s.stages != nil; j++ {
		w.smaller[j] = make([]uint64, p.below[j][p.n]*l.words+lane)
	}
	if s.game.CanBeBlocked(s.game.Pieces[game.Evaders][0].Gait) {
		w.passable = make([]uint64, run+lane)
	}
	if len(s.game.Exits) > 0 {
		exits := make([]uint64, l.words)
		for _, c := range s.game.Exits {
			set(exits, l.bitOf[c])
		}
		w.exits = slices.Repeat(exits, s.chunk)
	}
	return w
}

// fillBlock writes the first rows of a block. A placing that the rules forbid gets every cell,
// in both copies, and keeps them, so that no move is ever made to it.
func (w *worker) fillBlock(ctx context.Context, i int, blank []uint64) {
	p := w.placings
	w.block = &w.blocks[i]
	w.block.open = false
	w.block.won = -1
	w.block.first = p.starts[i]
	clear(w.tuple)
	w.tuple[p.k-1] = p.leaders[i]
	for row := p.starts[i]; row < p.starts[i+1]; row++ {
		if row%checkEvery == 0 && ctx.Err() != nil {
			return
		}
		cells := w.layout.row(w.layer.rows, row)
		if w.forbidden() {
			copy(cells, w.layout.all)
			copy(w.layout.row(w.next, row), cells)
		} else {
			copy(cells, blank)
			w.removeCaught(cells)
			w.noteStart(cells, row)
		}
		w.nextTuple()
	}
}

func (w *worker) noteStart(cells []uint64, row int) {
	if !empty(cells) {
		w.block.open = true
	} else if w.safe == nil {
		w.noteWon(row)
	}
}

// forbidden reports whether two pursuers share a cell against the rules.
func (w *worker) forbidden() bool {
	for j := 0; w.game.Exclusive && j < len(w.tuple); j++ {
		if w.taken(j, int(w.tuple[j])) {
			return true
		}
	}
	return false
}

// taken reports whether the rules keep pursuer j off a cell, because a later one is there.
func (w *worker) taken(j, c int) bool {
	return w.game.Exclusive && slices.Contains(w.tuple[j+1:], int32(c))
}

func (w *worker) removeCaught(row []uint64) {
	for j, number := range w.tuple {
		c := w.placings.cellOf[number]
		unset(row, w.layout.bitOf[c])
		if catch := w.game.Pieces[game.Pursuers][j].Catch; catch != nil {
			for _, near := range catch.From(c) {
				unset(row, w.layout.bitOf[near])
			}
		}
	}
}

// nextTuple steps to the next placing of the block.
func (w *worker) nextTuple() {
	for j := range len(w.tuple) - 1 {
		w.tuple[j]++
		if int(w.tuple[j]) < w.placings.bound(int(w.tuple[j+1])) {
			return
		}
		w.tuple[j] = 0
	}
}

// solveBlock makes the next rows of a block.
func (w *worker) solveBlock(ctx context.Context, i int) {
	p, words := w.placings, w.layout.words
	leader := p.leaders[i]
	w.block = &w.blocks[i]
	w.dropEmptyRows(p.starts[i+1])
	first, end := w.block.first*words, p.starts[i+1]*words

	// Once the pursuers capture from all of a block's positions, its rows change no more.
	settled := !w.block.open && !w.escaping() && w.layer.rounds > 0
	if w.plane != nil && !settled {
		counts := bytesOf(w.plane[first:end])
		subtle.XORBytes(counts, counts, bytesOf(w.layer.rows[first:end]))
	}
	if !w.stirred(leader) {
		return // Both copies of its rows are right already.
	}
	if settled {
		copy(w.next[first:end], w.layer.rows[first:end])
		return
	}

	*w.block = block{won: -1, least: p.n, first: w.block.first, successors: w.block.successors}
	w.read = 0
	w.tuple[p.k-1] = leader
	if p.k == 1 {
		w.solveRun(ctx, nil, p.starts[i], int(leader), 1)
	} else {
		w.descend(ctx, w.layer.rows, p.k-1, p.starts[i])
	}
}

// dropEmptyRows stops the work on the block's leading rows, up to end, once they are empty.
func (w *worker) dropEmptyRows(end int) {
	if w.stages == nil || w.escaping() { // Listed successors are read in order, from the block's start.
		return
	}
	for b := w.block; b.first < end && empty(w.layout.row(w.layer.rows, b.first)); b.first++ {
		clear(w.layout.row(w.next, b.first))
	}
}

// bytesOf lets the standard library's vector routines work on rows.
func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// stirred reports whether the last pursuer can move from a cell to one in which the last round changed anything.
func (w *worker) stirred(c int32) bool {
	p := w.placings
	return slices.ContainsFunc(p.moves[p.k-1][c], func(to int32) bool { return w.changed[p.leaderOf[to]] })
}

// descend solves the placings that have pursuer j, which is not the first, and all later ones
// where the tuple says. Their rows begin at the given one. The later pursuers' moves left src.
func (w *worker) descend(ctx context.Context, src []uint64, j, row int) {
	p := w.placings
	bound := p.bound(int(w.tuple[j]))
	after, _ := slices.BinarySearch(p.below[j][:bound+1], w.block.first-row+1)
	first := max(0, after-1) // For the lower cells of the pursuer before, all the rows have been dropped.
	if w.stages != nil && first < bound {
		src = w.movePursuer(src, j, first)
	}
	for c := first; c < bound && ctx.Err() == nil; {
		count := 1
		switch {
		case w.taken(j-1, c):
		case j > 1:
			w.tuple[j-1] = int32(c)
			w.descend(ctx, src, j-1, row+p.below[j][c])
		default:
			count = w.runLength(c, bound)
			w.solveRun(ctx, src, row+c, c, count)
		}
		c += count
	}
}

// runLength returns how many cells of the first pursuer, from c on, can be solved together.
func (w *worker) runLength(c, bound int) int {
	end := min(bound, c+w.chunk)
	for j := 1; w.game.Exclusive && j < len(w.tuple); j++ {
		if other := int(w.tuple[j]); other > c {
			end = min(end, other)
		}
	}
	return end - c
}

// solveRun solves some rows in which only the first pursuer's cell differs.
func (w *worker) solveRun(ctx context.Context, src []uint64, row, first, count int) {
	words := w.layout.words
	met := w.met[w.layout.guard():]
	if w.stages != nil {
		w.moveFirst(met, src, first, count)
	} else {
		w.moveJointly(ctx, met, first, count)
	}
	w.noteMet(met[:count*words], row)
	w.moveEvader(w.safe.rows[row*words:], first, count)

	now := w.stepped[:count*words]
	copy(w.next[row*words:], now)
	w.noteChanges(now, w.layer.rows[row*words:][:len(now)], first)
}

// noteMet records what a run of positions with the pursuers to move shows.
func (w *worker) noteMet(met []uint64, row int) {
	b, words := w.block, w.layout.words
	b.open = b.open || !empty(met)
	if w.Best != nil {
		return
	}
	for i := 0; i*words < len(met); i++ {
		if !w.escaping() {
			if met[i*words] == 0 && empty(w.layout.row(met, i)) {
				w.noteWon(row + i)
			}
			continue
		}
		cells := countBits(w.layout.row(met, i))
		b.least = min(b.least, cells)
		if cells == 0 {
			b.won = row + i
			b.wonCount++
		}
	}
}

// noteWon records a row against which the evader has no cell. The first pass keeps the least
// rank of any such placing, so that symmetry does not change the answer. The second keeps a row.
func (w *worker) noteWon(row int) {
	if w.block.won >= 0 && !w.placings.symmetric() {
		return
	}
	for _, rank := range w.placings.alike(row) {
		if w.block.won < 0 || rank < w.block.won {
			w.block.won = rank
		}
	}
}

// moveEvader fills stepped with the cells from which the evader can move to one in met, or to an
// exit. Safe holds the run's rows from the first pass, which include every exit where it is not caught.
func (w *worker) moveEvader(safe []uint64, first, count int) {
	met := w.met[w.layout.guard():][:count*w.layout.words]
	if w.exits != nil {
		for i, exits := range w.exits[:len(met)] {
			met[i] |= exits & safe[i]
		}
	}
	if w.passable != nil {
		w.findPassable(first, count)
		for range min(w.game.Pieces[game.Evaders][0].Speed, w.placings.n) - 1 {
			w.layout.step(w.kernels, w.stepped, w.met, w.passable, count)
			copy(met, w.stepped)
		}
	}
	w.layout.step(w.kernels, w.stepped, w.met, safe, count)
}

// findPassable fills passable with the cells that hold no pursuer.
func (w *worker) findPassable(first, count int) {
	for i := range count {
		row := w.layout.row(w.passable, i)
		copy(row, w.layout.all)
		w.tuple[0] = int32(first + i)
		for _, number := range w.tuple {
			unset(row, w.layout.bitOf[w.placings.cellOf[number]])
		}
	}
}

// noteChanges marks the pursuers' cells in the rows of a run that have changed.
func (w *worker) noteChanges(now, old []uint64, first int) {
	if bytes.Equal(bytesOf(now), bytesOf(old)) {
		return
	}
	for _, c := range w.tuple[1:] {
		w.changes[c] = true
	}
	for i, noted := range w.changes[first:][:len(now)/w.layout.words] {
		if !noted && !slices.Equal(w.layout.row(now, i), w.layout.row(old, i)) {
			w.changes[first+i] = true
		}
	}
}
