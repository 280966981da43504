package headroom

import "testing"

func TestJobsDoNotCountOnTheSameMemory(t *testing.T) {
	garbage := 70.0
	l := &ledger{free: func() float64 { return 100 - garbage }, collect: func() { garbage = 0 }}
	ask := func(bytes float64, want bool) {
		t.Helper()
		if _, ok := l.grant(bytes); ok != want {
			t.Errorf("asking for %v of 100 bytes gives %v", bytes, ok)
		}
	}
	var second bool
	first := l.share(func() {
		ask(60, true) // once the garbage is collected
		second = l.share(func() {
			ask(30, true)
			ask(60, false)
		})
	})
	if !first || !second {
		t.Errorf("the jobs are crowded: %v and %v, want both", first, second)
	}
	l.share(func() {
		l.share(func() {
			for range 50 { // small grants do not add up
				ask(10, true)
			}
		})
	})
	alone := l.share(func() {
		ask(60, true)
		ask(101, false)
	})
	if alone {
		t.Error("a job that ran alone is crowded")
	}
}
