// Package judge runs a game's own program as the judge of maps.
//
// [New] returns a [Program], which is a [tilemap.Judge]. It writes each map to the program's standard
// input as one line of JSON, and reads one line from its standard output:
//
//	{"id":1,"name":"a.txt","width":3,"height":1,"grid":"square4","rows":["@$o"],"names":["@","$","o"],"tiles":[0,1,2],…}
//	{"playable":false,"score":2,"cells":[[1,0]],"cause":"the box is stuck"}
//
// The program may be in any language. It must flush each answer, and end when its input does. It is
// started once for each goroutine that asks at the same time, and lives until [Program.Close].
//
// A program that crashes, hangs or prints anything but an answer gives a [*tilemap.InputError]. It is
// then killed, along with any processes that it has started.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options say which program to run, and how.
type Options struct {
	_ [0]func() // so that fields of any type can be added

	// Command is the program and its arguments. No shell reads it.
	Command []string

	// Timeout is how long the program may take over one map, or to start; 0 means 20 seconds.
	Timeout time.Duration

	// Stderr, if it is not nil, gets what the program writes to its standard error.
	Stderr io.Writer
}

// A Program is a judge that runs in processes of its own. Goroutines may share it.
type Program struct {
	options Options
	stderr  *sharedWriter

	// lifetime ends when the program is closed or has failed, and takes every process with it.
	lifetime context.Context
	end      context.CancelCauseFunc

	mu      sync.Mutex
	idle    []*process
	running sync.WaitGroup
}

var errClosed = errors.New("the judge is closed")

// New returns a judge, whose first process starts with the first map. If the context ends, so do all
// its processes. The caller must call [Program.Close].
func New(ctx context.Context, o Options) (*Program, error) {
	if len(o.Command) == 0 || o.Command[0] == "" {
		return nil, &tilemap.InputError{Cause: "the judge has no program", Mend: "name one"}
	}
	if o.Timeout < 0 {
		return nil, &tilemap.InputError{Cause: fmt.Sprintf("the judge's timeout cannot be %v", o.Timeout), Mend: "give a time such as 30s"}
	}
	o.Timeout = cmp.Or(o.Timeout, 20*time.Second)
	o.Command = slices.Clone(o.Command)
	p := &Program{options: o, stderr: &sharedWriter{to: cmp.Or[io.Writer](o.Stderr, io.Discard)}}
	if _, err := exec.LookPath(o.Command[0]); err != nil {
		return nil, p.cannotStart(err)
	}
	p.lifetime, p.end = context.WithCancelCause(ctx)
	return p, nil
}

// Judge asks the program about a map. After the program has failed once, it returns that error.
func (p *Program) Judge(ctx context.Context, m *tilemap.Map) (tilemap.Answer, error) {
	if p == nil || p.lifetime == nil {
		return tilemap.Answer{}, &tilemap.InputError{Cause: "the judge is not set up", Mend: "make it with judge.New"}
	}
	if err := cmp.Or(valid.Maps(m), ctx.Err()); err != nil {
		return tilemap.Answer{}, err
	}
	proc, err := p.take()
	if err != nil {
		return tilemap.Answer{}, err
	}
	answer, err := proc.ask(ctx, m)
	if err != nil {
		proc.kill()
		return tilemap.Answer{}, p.failed(ctx, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, proc)
	return answer, nil
}

// take returns a process that no other goroutine is using.
func (p *Program) take() (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lifetime.Err() != nil {
		return nil, context.Cause(p.lifetime)
	}
	if last := len(p.idle) - 1; last >= 0 {
		proc := p.idle[last]
		p.idle = p.idle[:last]
		return proc, nil
	}
	proc, err := p.start()
	if err != nil {
		p.end(p.cannotStart(err))
		return nil, context.Cause(p.lifetime)
	}
	return proc, nil
}

// failed returns the error for a question that got no answer. Unless the caller gave up, the
// fault is the program's, and it is not run again.
func (p *Program) failed(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	p.end(err)
	return context.Cause(p.lifetime)
}

// Err returns the error with which the program failed, or nil if it has not.
func (p *Program) Err() error {
	var fault *tilemap.InputError
	if p != nil && p.lifetime != nil && errors.As(context.Cause(p.lifetime), &fault) {
		return fault
	}
	return nil
}

// closeWithin is how long a program has to end by itself after its input is closed.
const closeWithin = time.Second

// Close ends every process, and returns when they are gone. It returns an error if one of them had
// printed more lines than it was sent maps, since its answers may then belong to the wrong maps.
func (p *Program) Close() error {
	if p == nil || p.lifetime == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	grace, cancel := context.WithTimeout(p.lifetime, closeWithin)
	defer cancel()
	var err error
	for _, proc := range p.idle {
		err = cmp.Or(err, proc.finish(grace))
	}
	p.idle = nil
	p.end(errClosed)
	p.running.Wait()
	return err
}

// fault returns an error that names the program.
func (p *Program) fault(mend, format string, args ...any) error {
	cause := fmt.Sprintf("the judge %q ", strings.Join(p.options.Command, " ")) + fmt.Sprintf(format, args...)
	return &tilemap.InputError{Cause: cause, Mend: mend}
}

func (p *Program) cannotStart(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return p.fault(`name a program that can be run, or put its interpreter first, as in "python3 judge.py"`, "cannot be started: %v", err)
}
