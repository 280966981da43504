package retrograde

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/tilemap"
)

// A sweep is a table while it is built.
type sweep struct {
	*Table
	Options
	*stages // nil if the pursuers' joint moves are listed instead
	plan    plan
	workers []*worker
	chunk   int    // rows that are finished at a time
	turns   []turn // one for each symmetry

	layer  *layer   // the pass that is being made
	next   []uint64 // its rows after this round
	plane  []uint64 // where this round is counted; nil without values
	blocks []block  // one for each leader

	// changed says, for each leader, whether the last round changed a row with a pursuer in its orbit.
	changed []bool
}

// A block is what is known of the rows whose last pursuer is on one leader.
type block struct {
	// These tell of the positions with the pursuers to move, as the block's last round found them.
	open     bool // in some, the evader lasts or gets out
	won      int  // a placing against which it does so from no cell, or -1; see worker.noteWon
	wonCount int  // how many such rows there are; only in the second pass
	least    int  // the fewest such cells in any row; only in the second pass

	// first is the first row that is still worked on. In the first pass, those before it are empty in both copies.
	first int

	// successors hold, for each row, a count and then the rows that its joint moves lead to.
	successors []int32
}

const (
	chunkWords   = 1024
	parallelFrom = 1 << 14 // words in a table
)

func newSweep(ctx context.Context, t *Table, o Options, p plan) *sweep {
	s := &sweep{Table: t, Options: o, plan: p, chunk: min(t.placings.n, max(1, chunkWords/t.layout.words))}
	if s.kernels == nil {
		s.kernels = fastest()
	}
	if staged(t.game) {
		s.stages = newStages(ctx, t.placings)
	}
	if t.placings.symmetric() {
		for _, symmetry := range t.placings.group {
			s.turns = append(s.turns, t.layout.turnOf(symmetry))
		}
	}
	s.blocks = make([]block, len(t.placings.leaders))
	s.changed = make([]bool, t.placings.n)

	jobs := 1
	if t.placings.solved*t.layout.words >= parallelFrom {
		jobs = max(1, min(o.Jobs, len(s.blocks)))
	}
	for range jobs {
		s.workers = append(s.workers, newWorker(s))
	}
	return s
}

// findCaptures makes the first pass, until nothing changes or done says to stop.
func (s *sweep) findCaptures(ctx context.Context, done func() bool) error {
	s.safe = s.begin(ctx, s.layout.all)
	if err := ctx.Err(); err != nil {
		return err
	}
	s.noteCaptures()
	for !s.Final && !done() {
		changed, err := s.round(ctx)
		if err != nil {
			return err
		}
		s.Rounds++
		s.Final = !changed
		s.noteCaptures()
	}
	return nil
}

// noteCaptures records what the rounds so far have shown for the first time.
func (s *sweep) noteCaptures() {
	first := -1
	open := false
	for _, b := range s.blocks {
		open = open || b.open
		if b.won >= 0 && (first < 0 || b.won < first) {
			first = b.won
		}
	}
	if !open {
		s.longest = min(s.longest, s.Rounds)
	}
	if s.Best != nil || first < 0 {
		return
	}
	s.Best = make([]int32, s.placings.k)
	s.placings.unrank(s.Best, first)
	s.Turns = s.Rounds
}

// findEscapes makes the second pass.
func (s *sweep) findEscapes(ctx context.Context) error {
	s.out = s.begin(ctx, make([]uint64, s.layout.words))
	for changed := true; changed; {
		var err error
		changed, err = s.round(ctx)
		if err != nil {
			return err
		}
		s.noteGuard(changed)
	}
	return nil
}

// noteGuard records the placing that has kept the evader in longest. The last round has shown
// who gets out within one move fewer than there have been rounds.
func (s *sweep) noteGuard(changed bool) {
	if s.Best != nil {
		return
	}
	s.Guard.Holding = 0
	s.Guard.Leaks = len(s.game.Cells)
	for _, b := range s.blocks {
		if b.won >= 0 && s.Guard.Holding == 0 {
			s.Guard.Placing = s.placings.cellsIn(b.won)
			s.Guard.Value = EscapeIn(s.out.rounds)
		}
		s.Guard.Holding += b.wonCount
		s.Guard.Leaks = min(s.Guard.Leaks, b.least)
	}
	if !changed && s.Guard.Holding > 0 {
		s.Guard.Value = Never
	}
}

// escaping reports whether this is the second pass.
func (s *sweep) escaping() bool { return s.layer == s.out }

// round makes the rows of one more turn, and reports whether any has changed.
func (s *sweep) round(ctx context.Context) (changed bool, err error) {
	if err := s.choosePlane(); err != nil {
		return false, err
	}
	s.share(ctx, len(s.blocks), func(w *worker, i int) {
		w.solveBlock(ctx, i)
		if s.Progress != nil && w == s.workers[0] {
			done := 1 - float64(s.placings.starts[i])/float64(s.placings.solved)
			s.Progress(s.layer.rounds+1, done)
		}
	})
	s.shareImages(ctx, func(row int, from image) {
		l, old, source := s.layout, s.layer.rows, int(from.source)
		if !s.escaping() && empty(l.row(old, row)) {
			clear(l.row(s.next, row))
			return
		}
		s.turns[from.symmetry].apply(l.row(s.next, row), l.row(s.next, source), l.row(old, row), l.row(old, source))
	})
	s.layer.rounds++
	s.layer.rows, s.next = s.next, s.layer.rows

	clear(s.changed)
	for _, w := range s.workers {
		for c, here := range w.changes {
			if here {
				s.changed[s.placings.leaderOf[c]] = true
				changed = true
			}
		}
		clear(w.changes)
	}
	return changed, ctx.Err()
}

// choosePlane finds the digit of the Gray code that the next round changes.
func (s *sweep) choosePlane() error {
	if !s.Values {
		return nil
	}
	digit := bits.TrailingZeros(uint(s.layer.rounds + 1))
	if digit == len(s.layer.planes) {
		words := s.placings.solved * s.layout.words
		if err := s.roomForPlane(words); err != nil {
			return err
		}
		s.layer.planes = append(s.layer.planes, make([]uint64, words))
	}
	s.plane = s.layer.planes[digit]
	return nil
}

func (s *sweep) roomForPlane(words int) error {
	need := 8 * (2*int64(len(s.next)) + int64(words)*int64(len(s.layer.planes)+1))
	if s.escaping() {
		need += 8 * (int64(len(s.next)) + int64(words)*int64(len(s.safe.planes)))
	}
	if s.Memory > 0 && need > s.Memory {
		cause := fmt.Sprintf("captures take so long here that the table needs %d MB", need>>20+1)
		return &tilemap.LimitError{Cause: cause, Mend: advice.MoreMemory}
	}
	return headroom.Need{Bytes: 8 * float64(words)}.Check("the values of the table", "use a smaller board")
}

// share has the workers do some jobs, from the last to the first, until the context ends.
func (s *sweep) share(ctx context.Context, jobs int, do func(w *worker, job int)) {
	var taken atomic.Int64
	work := func(w *worker) {
		for ctx.Err() == nil {
			job := jobs - int(taken.Add(1))
			if job < 0 {
				return
			}
			do(w, job)
		}
	}
	var wg sync.WaitGroup
	for _, w := range s.workers[1:] {
		wg.Go(func() {
			defer func() { w.panicked = recover() }()
			work(w)
		})
	}
	work(s.workers[0])
	wg.Wait()
	for _, w := range s.workers {
		if w.panicked != nil {
			panic(w.panicked) // on the caller's goroutine, where it can be recovered
		}
	}
}

// shareImages has the workers visit every image.
func (s *sweep) shareImages(ctx context.Context, visit func(row int, from image)) {
	images := s.placings.images
	s.share(ctx, (len(images)+checkEvery-1)/checkEvery, func(_ *worker, job int) {
		for i := job * checkEvery; i < min(len(images), (job+1)*checkEvery); i++ {
			visit(s.placings.solved+i, images[i])
		}
	})
}

// begin starts a pass, whose rows are the given one less the cells in which the evader is caught.
func (s *sweep) begin(ctx context.Context, blank []uint64) *layer {
	words := s.placings.size()*s.layout.words + lane
	s.layer = &layer{rows: make([]uint64, words)}
	if s.next == nil {
		s.next = make([]uint64, words)
	}
	s.share(ctx, len(s.blocks), func(w *worker, i int) { w.fillBlock(ctx, i, blank) })
	s.shareImages(ctx, func(row int, from image) {
		l, rows := s.layout, s.layer.rows
		s.turns[from.symmetry].apply(l.row(rows, row), l.row(rows, int(from.source)), blank, blank)
	})
	for c := range s.changed {
		s.changed[c] = true
	}
	return s.layer
}
