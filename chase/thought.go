package chase

import (
	"context"
	"sync"
	"time"

	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Thought is a move that is being thought out in slices, such as one in each frame. The move is the
// one that [Match.Step] would make, however it is sliced. Only [Match.Think] makes one.
type Thought struct {
	ctx    context.Context
	match  *Match
	player Player
	turn   int
	side   Side

	work *work // nil before the first slice, and once the thought has ended
	done bool
	err  error
}

// Think begins the move of the side whose turn it is. The player must not be used for anything else until
// the thought is done or stopped. The match may be read and edited meanwhile; an edit makes the thought begin again.
func (m *Match) Think(ctx context.Context, p Player) *Thought {
	t := &Thought{ctx: ctx, match: m, player: p, err: m.checkStep(p)}
	t.done = t.err != nil
	if !t.done {
		t.turn, t.side = m.Turns(), m.ToMove()
	}
	return t
}

// Continue thinks for about the given time. When the move is found, it plays it, and reports that the
// thought is done. A thought that fails is done too.
func (t *Thought) Continue(slice time.Duration) (done bool, err error) {
	if t.done {
		return true, t.err
	}
	m := t.match
	if m.Turns() != t.turn || m.ToMove() != t.side {
		t.Stop()
		t.err = badInput("begin another thought", "the move that was being thought out has been played")
		return true, t.err
	}
	if t.work != nil && t.work.moment != m.live.Moment() {
		t.work.stop()
		t.work = nil
	}
	if t.work == nil {
		t.work = startWork(t.ctx, t.player, m.View(t.side))
	}
	if !t.work.runFor(slice) {
		return false, nil
	}
	if cause := t.work.panicked; cause != nil {
		t.Stop()
		panic(cause) // on the caller's goroutine, as it would be in Step
	}
	t.err = t.work.err
	if t.err == nil {
		t.err = m.Play(t.work.move)
	}
	t.work.stop()
	t.work = nil
	t.done = true
	return true, t.err
}

// Stop gives the thought up, and returns when the player is free again. The match is as it was.
func (t *Thought) Stop() {
	if t.work != nil {
		t.work.stop()
		t.work = nil
	}
	if !t.done {
		t.done = true
		t.err = context.Canceled
	}
}

// A work is a player at work in a goroutine of its own. It is also that player's context. Players ask their
// context for its error often, and when the slice is over, that call waits for the next slice.
type work struct {
	context.Context
	cancel context.CancelFunc
	moment live.Moment

	mu       sync.Mutex // is held by the goroutine that waits
	until    time.Time
	unpaused bool
	slices   chan time.Time // the end of the next slice
	paused   chan struct{}

	finished chan struct{}
	move     []tilemap.Cell
	err      error
	panicked any
}

const (
	// lateness is how long Continue waits past its time for a player to pause. After that, the
	// player thinks on beside the game.
	lateness = 500 * time.Microsecond

	// longestPause is how long a player waits for a slice, before it finishes by itself. So a thought that is
	// dropped leaves no goroutine behind, and a table that it is building does not hold up other matches for ever.
	longestPause = time.Second
)

func startWork(ctx context.Context, p Player, v *View) *work {
	w := &work{moment: v.moment, slices: make(chan time.Time, 1), paused: make(chan struct{}, 1), finished: make(chan struct{})}
	w.Context, w.cancel = context.WithCancel(ctx)
	go func() {
		defer close(w.finished)
		defer func() { w.panicked = recover() }()
		w.mu.Lock()
		w.await()
		w.mu.Unlock()
		w.move, w.err = p(w, v)
	}()
	return w
}

// Err waits for the next slice if the present one is over.
func (w *work) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.unpaused && w.Context.Err() == nil && !time.Now().Before(w.until) {
		select {
		case w.paused <- struct{}{}:
		default:
		}
		w.await()
	}
	return w.Context.Err()
}

func (w *work) await() {
	select {
	case w.until = <-w.slices:
	case <-w.Done():
	case <-time.After(longestPause):
		w.unpaused = true
	}
}

// runFor lets the player think for a time, and reports whether it has finished.
func (w *work) runFor(slice time.Duration) bool {
	select {
	case <-w.paused: // it paused after the last slice had given up waiting
	default:
	}
	select {
	case <-w.slices: // it never took the last slice
	default:
	}
	w.slices <- time.Now().Add(slice)
	select {
	case <-w.finished:
		return true
	case <-w.paused:
	case <-time.After(max(0, slice) + lateness):
	}
	return false
}

func (w *work) stop() {
	w.cancel()
	<-w.finished
}
