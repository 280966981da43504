// Package batch runs many items of work in parallel with their results in
// order, divides them into shards, and writes files whole.
package batch

import (
	"context"
	"iter"
	"sync"

	"github.com/quarry-maps/quarry/internal/headroom"
)

// A Shard is one of Count equal parts of a batch. The zero Shard is all of it.
type Shard struct {
	Index, Count int
	Done         int // how many of its items are passed over, since an earlier run did them
}

// Has reports whether item i, counted from 0, belongs to the shard.
func (s Shard) Has(i int) bool { return i%max(s.Count, 1) == s.Index && i >= s.first() }

// Did reports whether item i is one of the shard's that an earlier run did.
func (s Shard) Did(i int) bool { return i < s.first() && i%max(s.Count, 1) == s.Index }

func (s Shard) first() int { return s.Index + s.Done*max(s.Count, 1) }

// Items returns those of the first n items that belong to the shard.
func (s Shard) Items(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s.first(); i < n && yield(i); i += max(s.Count, 1) {
		}
	}
}

// Size returns how many of the first n items belong to the shard.
func (s Shard) Size(n int) int {
	if n <= s.first() {
		return 0
	}
	return (n-s.first()-1)/max(s.Count, 1) + 1
}

// Run calls work on each item, on up to jobs goroutines, and hands the results
// to emit in the items' order, on the caller's goroutine. It holds only a few
// results at a time. It stops when emit fails or ctx ends, and returns why.
// If the jobs run short of memory, work is called again on their items, one at a time.
func Run[In, Out any](ctx context.Context, jobs int, items iter.Seq[In],
	work func(context.Context, In) Out, emit func(Out) error,
) error {
	jobs = max(jobs, 1)
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	type task struct {
		item   In
		result chan Out
	}
	tasks := make(chan task, 4*jobs)
	pending := make(chan chan Out, 4*jobs)
	go func() { // not waited for, since items may be blocked on a pipe
		defer close(pending)
		defer close(tasks)
		for item := range items {
			t := task{item, make(chan Out, 1)}
			if !send(ctx, pending, t.result) || !send(ctx, tasks, t) {
				return
			}
		}
	}()
	var turn sync.RWMutex
	for range jobs {
		workers.Go(func() {
			for t, ok := receive(ctx, tasks); ok; t, ok = receive(ctx, tasks) {
				t.result <- withRoom(&turn, func() Out { return work(ctx, t.item) })
			}
		})
	}
	for result, ok := receive(ctx, pending); ok; result, ok = receive(ctx, pending) {
		out, ok := receive(ctx, result)
		if !ok {
			break
		}
		if err := emit(out); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// withRoom does some work beside other jobs and, if memory was short, again while they wait.
func withRoom[Out any](turn *sync.RWMutex, work func() Out) Out {
	var out Out
	turn.RLock()
	crowded := headroom.Share(func() { out = work() })
	turn.RUnlock()
	if !crowded {
		return out
	}
	turn.Lock()
	defer turn.Unlock()
	return work()
}

func send[T any](ctx context.Context, to chan<- T, v T) bool {
	select {
	case to <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, from <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-from:
		return v, ok && ctx.Err() == nil
	case <-ctx.Done():
		return v, false
	}
}
