package protocol

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A Queue does requests in their order, as [Server.Serve] does, but only in the slices of time that
// it is given. It is for a caller with one thread, as in WebAssembly, which can then take in a
// "cancel" between two slices. One goroutine may use it.
type Queue struct {
	server  *Server
	tell    func(line []byte)
	waiting []*job
	busy    bool // a goroutine is doing the jobs, and has paused

	pausing sync.Mutex // is held by the goroutine that has paused
	until   time.Time
	slices  chan time.Time // the end of the next slice
	paused  chan bool      // false once all the jobs are done
}

// NewQueue returns an empty queue, which gives each answer and line of progress to tell.
func (s *Server) NewQueue(tell func(line []byte)) *Queue {
	return &Queue{server: s, tell: tell, slices: make(chan time.Time), paused: make(chan bool)}
}

// Add puts a request at the end of the queue, or answers it if it is one that does not wait.
func (q *Queue) Add(request []byte) {
	j := q.server.accept(context.Background(), request, q.tell)
	if !j.atOnce() {
		q.waiting = append(q.waiting, j)
		return
	}
	q.tell(j.run())
	q.waiting = slices.DeleteFunc(q.waiting, func(j *job) bool {
		cancelled := j.cancelled()
		if cancelled {
			q.tell(j.run())
		}
		return cancelled
	})
}

// Work does requests for about the given time, and reports whether any is left.
func (q *Queue) Work(slice time.Duration) (more bool) {
	until := time.Now().Add(slice)
	if q.busy {
		q.slices <- until
	} else {
		q.until = until
		go q.doAll()
	}
	q.busy = <-q.paused
	return q.busy
}

func (q *Queue) doAll() {
	for len(q.waiting) > 0 {
		j := q.waiting[0]
		q.waiting = slices.Delete(q.waiting, 0, 1)
		j.pause = q.pause
		q.tell(j.run())
	}
	q.paused <- false
}

// pause waits for the next slice if the present one is over.
func (q *Queue) pause() {
	q.pausing.Lock()
	defer q.pausing.Unlock()
	if time.Until(q.until) <= 0 {
		q.paused <- true
		q.until = <-q.slices
	}
}
