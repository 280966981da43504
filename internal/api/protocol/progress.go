package protocol

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Progress tells how far a request has got.
type Progress struct {
	Done  int64 `json:"done"`  // turns in solve, maps in levels, and otherwise a count that rises as the work goes on
	Total int64 `json:"total"` // 0 if it is not known
}

// progressEvery is the least time before a line of progress, and between two.
const progressEvery = 100 * time.Millisecond

// A meter measures a job's progress.
type meter struct {
	polls    atomic.Int64
	reported atomic.Pointer[Progress] // nil unless the work counts its own progress

	telling sync.Mutex
	told    time.Time // zero unless lines of progress are now to be sent
}

// report notes how far the work has got, in its own units.
func (m *meter) report(done, total int64) { m.reported.Store(&Progress{done, total}) }

func (m *meter) progress() Progress {
	if p := m.reported.Load(); p != nil {
		return *p
	}
	return Progress{Done: m.polls.Load()}
}

// begin starts the lines of progress, if they were asked for.
func (j *job) begin() {
	if j.Progress && j.tell != nil {
		j.told = time.Now()
	}
}

// end makes sure that no line of progress comes after the answer.
func (j *job) end() {
	j.telling.Lock()
	defer j.telling.Unlock()
	j.told = time.Time{}
}

func (j *job) tellProgress() {
	j.telling.Lock()
	defer j.telling.Unlock()
	if !j.told.IsZero() && time.Since(j.told) >= progressEvery {
		j.told = time.Now()
		j.tell(encode(Answer{ID: j.ID, Progress: new(j.progress())}))
	}
}

// A watched context is a job's. All long work often asks its context for its error, so that is
// where progress is counted and where the work can be paused.
type watched struct {
	context.Context
	job *job
}

func (w watched) Err() error {
	j := w.job
	j.polls.Add(1)
	if j.Progress {
		j.tellProgress()
	}
	if j.pause != nil && w.Context.Err() == nil {
		j.pause()
	}
	return w.Context.Err()
}
