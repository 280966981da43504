package headroom

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// A ledger keeps jobs that run side by side from all counting on the same free memory. It cannot
// tell which job asks, so it notes each grant against every job that is running.
type ledger struct {
	free    func() float64 // garbage counts as in use
	collect func()

	mu   sync.Mutex
	jobs map[*job]bool
}

// A job holds what has been asked for, by any job, since it began.
type job struct {
	granted, largest float64 // bytes in all, and in one grant
	crowded          bool    // something was refused while other jobs ran
}

var process = ledger{free: freeMemory, collect: runtime.GC}

// Share runs one of several jobs that share the process's memory. It reports whether some
// [Need] was refused meanwhile that might have fitted had there been no other job.
func Share(work func()) (crowded bool) { return process.share(work) }

func (l *ledger) share(work func()) (crowded bool) {
	l.mu.Lock()
	j := new(job)
	if l.jobs == nil {
		l.jobs = map[*job]bool{}
	}
	l.jobs[j] = true
	l.mu.Unlock()

	work()

	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.jobs, j)
	return j.crowded
}

// grant reports whether some bytes can be had and, if not, how many can.
func (l *ledger) grant(bytes float64) (free float64, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	taken := l.promised()
	if bytes > l.free()-taken {
		l.collect()
	}
	free = max(0, l.free()-taken)
	ok = bytes <= free
	for j := range l.jobs {
		if ok {
			j.granted += bytes
			j.largest = max(j.largest, bytes)
		} else if len(l.jobs) > 1 {
			j.crowded = true
		}
	}
	return free, ok
}

// promised returns how much the other jobs may have been granted and not yet have allocated.
// A job allocates what it was granted before it asks again, so each counts for one grant at most.
func (l *ledger) promised() (bytes float64) {
	others := float64(len(l.jobs) - 1)
	for j := range l.jobs {
		bytes = max(bytes, min(j.granted, others*j.largest))
	}
	return bytes
}

func freeMemory() float64 {
	inUse := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(inUse)
	return float64(Usable()) - float64(inUse[0].Value.Uint64())
}
