package web

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// The first to ask is cancelled, so the second makes the value, and all the rest wait for it.
func TestACachedValueIsMadeOnce(t *testing.T) {
	var c cache[int]
	var calls, failures atomic.Int32
	create := func() (int, error) {
		runtime.Gosched()
		if calls.Add(1) == 1 {
			return 0, context.Canceled
		}
		return 7, nil
	}
	var askers sync.WaitGroup
	for range 20 {
		askers.Go(func() {
			value, err := c.get("key", create)
			if err != nil || value != 7 {
				failures.Add(1)
			}
		})
	}
	askers.Wait()
	if calls.Load() != 2 || failures.Load() != 1 {
		t.Errorf("it was made %d times and %d asked in vain, want 2 and 1", calls.Load(), failures.Load())
	}
}
