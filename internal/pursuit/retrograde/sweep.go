package retrograde

import (
	"bytes"
	"context"
	"crypto/subtle"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A sweep is a table while it is built.
//
// A round fixes the last pursuer's cell, and intersects the rows that its moves
// lead to, which leaves a smaller table for the others; and so on down to the
// first. Those smaller tables stay in the cache, and are never all held at once.
type sweep struct {
	*Table
	Options
	k       int
	next    []uint64 // the rows being made
	reaches []*game.Reach
	workers []*worker

	ceiling  []int32 // for each bound on a cell, the bound on where it can move to
	pairs    []int32 // the rank of each two cells together
	steps    []int32 // for each i, the first pursuer's i-th move from each cell...
	stepRows []int32 // ...and where those lists begin; nil if some cell has too many
	identity []int32
	chunk    int // rows finished at a time

	changed []bool // for each cell, whether the last round changed a row with a pursuer there
}

// A worker is one goroutine's part of a sweep.
type worker struct {
	*sweep
	smaller      [][]uint64 // for each number of pursuers still to move
	index, lists []int32
	met, stepped []uint64
	tuple        []int32
	changes      []bool
	firstWon     int // the least row in which the evader has no cell left, or -1
}

const (
	chunkWords   = 2048
	maxPadding   = 16      // moves from a cell, for all cells to be given the same number
	parallelFrom = 1 << 14 // words in a table
)

func newSweep(t *Table, o Options) *sweep {
	n, words := t.tuples.n, t.layout.words
	s := &sweep{Table: t, Options: o, k: len(t.tuples.below) - 1, next: make([]uint64, len(t.safe)), chunk: max(1, chunkWords/words)}
	if s.kernels == nil {
		s.kernels = &available()[len(available())-1]
	}
	for _, p := range t.game.Pieces[game.Pursuers] {
		s.reaches = append(s.reaches, p.Reach)
	}
	s.changed, s.ceiling = slices.Repeat([]bool{true}, n), make([]int32, n+1)
	widest := 0
	for c := range int32(n) {
		moves := s.reaches[0].From(c)
		s.identity, widest = append(s.identity, c), max(widest, len(moves))
		if s.ceiling[c+1] = max(s.ceiling[c], slices.Max(moves)+1); s.k > 1 {
			s.pairs = t.tuples.with(s.pairs, 1, n, int(c), 0)
		}
	}
	for i := 0; i < widest && widest <= maxPadding; i++ {
		s.stepRows = append(s.stepRows, int32(len(s.steps)))
		for c := range int32(n) {
			moves := s.reaches[0].From(c)
			s.steps = append(s.steps, moves[min(i, len(moves)-1)])
		}
	}
	for len(s.workers) == 0 || len(s.workers) < min(o.Jobs, n) && len(t.safe) >= parallelFrom {
		w := &worker{sweep: s, smaller: make([][]uint64, s.k), tuple: make([]int32, s.k), changes: make([]bool, n)}
		w.met, w.stepped = make([]uint64, s.chunk*words+2*t.layout.guard()), make([]uint64, s.chunk*words+lane)
		for j := 1; j < s.k; j++ {
			w.smaller[j] = make([]uint64, t.tuples.below[j][n]*words+lane)
		}
		s.workers = append(s.workers, w)
	}
	return s
}

// round lets the evader's safe cells be worn down by one more turn.
func (s *sweep) round(ctx context.Context) error {
	if s.Values {
		if err := s.count(); err != nil {
			return err
		}
	}
	var taken atomic.Int64
	var wg sync.WaitGroup
	for _, w := range s.workers[1:] {
		wg.Go(func() { w.work(ctx, &taken) })
	}
	s.workers[0].work(ctx, &taken)
	wg.Wait()
	s.Rounds++
	s.safe, s.next = s.next, s.safe
	clear(s.changed)
	won := -1
	for _, w := range s.workers {
		for c, changed := range w.changes {
			s.changed[c] = s.changed[c] || changed
		}
		if w.firstWon >= 0 && (won < 0 || w.firstWon < won) {
			won = w.firstWon
		}
	}
	if s.Final = !slices.Contains(s.changed, true); won >= 0 {
		s.Best, s.Turns = s.tuples.unrank(won, s.k), s.Rounds
	}
	return ctx.Err()
}

// count adds one to the value of every bit that is still safe.
func (s *sweep) count() error {
	digit := bits.TrailingZeros(uint(s.Rounds + 1))
	if digit == len(s.planes) {
		if need := int64(len(s.safe)) * 8 * int64(digit+3); s.Memory > 0 && need > s.Memory {
			return &tilemap.LimitError{Cause: fmt.Sprintf("captures take so long here that the table needs %d MB", need>>20+1), Mend: "allow more memory"}
		}
		s.planes = append(s.planes, make([]uint64, len(s.safe)))
	}
	subtle.XORBytes(bytesOf(s.planes[digit]), bytesOf(s.planes[digit]), bytesOf(s.safe))
	return nil
}

// bytesOf lets the standard library's vector routines work on rows.
func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// work takes cells of the last pursuer, the costliest first, until none is left.
func (w *worker) work(ctx context.Context, taken *atomic.Int64) {
	clear(w.changes)
	w.firstWon = -1
	n, size := w.tuples.n, 1
	if w.k == 1 {
		size = w.chunk
	}
	for end := n - int(taken.Add(int64(size))) + size; end > 0 && ctx.Err() == nil; end = n - int(taken.Add(int64(size))) + size {
		first := max(0, end-size)
		switch {
		case !w.stirred(first, end): // its rows are as they were, in both copies
		case w.k == 1:
			w.finish(w.safe, 0, first, end)
		default:
			w.move(w.safe, w.k-1, first, 0)
		}
	}
}

// stirred reports whether the last pursuer, from any of some cells, can move to
// one in which the last round changed anything.
func (w *worker) stirred(first, end int) bool {
	for c := first; c < end; c++ {
		if slices.ContainsFunc(w.reaches[w.k-1].From(int32(c)), func(to int32) bool { return w.changed[to] }) {
			return true
		}
	}
	return false
}

// move moves pursuer j, which is not the first, from c. Those after it have moved,
// which left src; base is the row of the tuples that have them where they were.
func (w *worker) move(src []uint64, j, c, base int) {
	t, moves := w.tuples, w.reaches[j].From(int32(c))
	bound := t.bound(c)
	after := int(w.ceiling[bound]) // bounds the cells that the earlier pursuers move to
	index, count := w.pairs, t.below[j][after]
	w.index, w.lists, w.tuple[j] = w.index[:0], w.lists[:0], int32(c)
	for _, to := range moves {
		if j == 1 {
			w.lists = append(w.lists, to*int32(t.n))
		} else {
			w.lists = append(w.lists, int32(len(w.index)))
			w.index = t.with(w.index, j, after, int(to), 0)
			index = w.index
		}
	}
	w.kernels.meet(w.smaller[j], src, w.layout.words, index, w.lists, count)
	base += t.below[j+1][c]
	for first := 0; first < bound && j == 1; first += w.chunk {
		w.finish(w.smaller[1], base, first, min(bound, first+w.chunk))
	}
	for earlier := 0; earlier < bound && j > 1; earlier++ {
		w.move(w.smaller[j], j-1, earlier, base)
	}
}

// finish moves the first pursuer from each of some cells, and then the evader.
func (w *worker) finish(src []uint64, base, first, end int) {
	words, rows := w.layout.words, end-first
	met := w.met[w.layout.guard():]
	if w.stepRows != nil {
		w.kernels.meet(met, src, words, w.steps[first:], w.stepRows, rows)
	} else {
		for i := range rows {
			w.kernels.meet(met[i*words:], src, words, w.identity, w.reaches[0].From(int32(first+i)), 1)
		}
	}
	for i := 0; i < rows && w.Best == nil; i++ {
		if row := base + first + i; met[i*words] == 0 && slices.Max(met[i*words:][:words]) == 0 && (w.firstWon < 0 || row < w.firstWon) {
			w.firstWon = row
		}
	}
	old := w.safe[(base+first)*words:]
	w.layout.step(*w.kernels, w.stepped, w.met, old, rows)
	now := w.stepped[:rows*words]
	if copy(w.next[(base+first)*words:], now); bytes.Equal(bytesOf(now), bytesOf(old[:len(now)])) {
		return
	}
	for _, c := range w.tuple[1:] {
		w.changes[c] = true
	}
	for i, noted := range w.changes[first:end] {
		if !noted && !slices.Equal(now[i*words:][:words], old[i*words:][:words]) {
			w.changes[first+i] = true
		}
	}
}
