package protocol

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
)

// A job is a request from when it is accepted until it is answered. It can be cancelled all that time.
type job struct {
	*Server
	Envelope
	request []byte
	plain   *plainRequest // nil unless the request was written plainly
	call    *Call
	fault   error // in the envelope

	ctx    watched
	cancel context.CancelFunc
	tell   func(line []byte)

	pause func() // if set, it is called whenever the work asks whether it is cancelled

	meter
}

// accept reads a request's envelope, and lists the request as under way.
func (s *Server) accept(ctx context.Context, request []byte, tell func(line []byte)) *job {
	j := &job{Server: s, request: request, tell: tell}
	j.fault = j.readEnvelope()
	j.ctx = watched{ctx, j}
	if j.ID == nil {
		return j // no other request can name it
	}
	j.ctx.Context, j.cancel = context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jobs == nil {
		s.jobs = map[string][]*job{}
	}
	s.jobs[string(j.ID)] = append(s.jobs[string(j.ID)], j)
	return j
}

// atOnce reports whether the job is to be done ahead of any that are waiting.
func (j *job) atOnce() bool { return j.call != nil && j.call.AtOnce }

func (j *job) cancelled() bool { return j.ctx.Context.Err() != nil }

// run does the work, and returns the answer.
func (j *job) run() (answer []byte) {
	defer j.forget()
	j.begin()
	defer func() {
		if cause := recover(); cause != nil {
			message := fmt.Sprintf("Quarry has a bug: %v; please report it with this request", cause)
			answer = encode(Answer{ID: j.ID, Error: &Error{Status: api.StatusUnknown, Message: message}})
		}
	}()
	result, err := j.work()
	if err != nil {
		return encode(Answer{ID: j.ID, Error: errorOf(err)})
	}
	if j.plain != nil {
		answer = encodeQuickly(j.ID, result)
	}
	if answer == nil {
		answer = encode(Answer{ID: j.ID, Result: result})
	}
	return answer
}

func (j *job) work() (any, error) {
	if j.fault != nil {
		return nil, j.fault
	}
	if j.cancelled() {
		return nil, j.ctx.Err()
	}
	return j.call.run(j)
}

func (j *job) forget() {
	j.end()
	if j.ID == nil {
		return
	}
	j.cancel()
	s := j.Server
	s.mu.Lock()
	defer s.mu.Unlock()
	id := string(j.ID)
	s.jobs[id] = slices.DeleteFunc(s.jobs[id], func(other *job) bool { return other == j })
	if len(s.jobs[id]) == 0 {
		delete(s.jobs, id)
	}
}

// A TargetRequest is about another request, which may be under way.
type TargetRequest struct {
	Envelope
	Target json.RawMessage `json:"target"` // the id of that request
}

// A TargetResult tells of the request that a [TargetRequest] names.
type TargetResult struct {
	Running bool `json:"running"` // it had been received, and not yet answered
	Progress
}

// targets returns the other jobs that have some id.
func (j *job) targets(r *TargetRequest) ([]*job, error) {
	if r.Target == nil {
		return nil, bad(`add "target", with its id`, "%s does not say which request it is for", j.call.Name)
	}
	s := j.Server
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.jobs[string(r.Target)]), func(other *job) bool { return other == j }), nil
}

func (j *job) progressOf(r *TargetRequest) (*TargetResult, error) {
	targets, err := j.targets(r)
	if len(targets) == 0 {
		return &TargetResult{}, err
	}
	return &TargetResult{Running: true, Progress: targets[0].progress()}, nil
}

func (j *job) cancelTarget(r *TargetRequest) (*TargetResult, error) {
	result, err := j.progressOf(r)
	targets, _ := j.targets(r) // its error is the same
	for _, target := range targets {
		target.cancel()
	}
	return result, err
}
