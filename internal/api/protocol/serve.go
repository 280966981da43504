package protocol

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/quarry-maps/quarry/internal/textio"
)

// mostWaiting is how many requests are read ahead of the one that is being answered.
const mostWaiting = 1024

// shortAnswer is the most bytes that are written without anyone reading on meanwhile.
const shortAnswer = 4096

// Serve answers each line of in with a line on out, until in or ctx ends. Requests are done one
// at a time, in their order. Only "cancel" and "progress" are answered at once, out of turn.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	c := &conversation{server: s, in: bufio.NewReader(textio.NewReader(in)), out: out, waiting: make(chan *job, mostWaiting)}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	go c.read() // it is not waited for, since it may be blocked in a read
	<-c.ctx.Done()
	if err := context.Cause(c.ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// A conversation is one run of [Server.Serve].
//
// Waking another goroutine costs more than a short request does. So the goroutine that reads a request also
// does it, if no other is working. It leaves the reading to a new one when the work turns out to be long.
type conversation struct {
	server *Server
	ctx    context.Context
	stop   context.CancelCauseFunc

	in      *bufio.Reader // is for the goroutine that reads
	readErr error
	waiting chan *job    // nil stands for the end of the input
	pending atomic.Int32 // the job under way, and those that are waiting

	writing sync.Mutex
	out     io.Writer
}

func (c *conversation) write(line []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.ctx.Err() != nil {
		return
	}
	if _, err := c.out.Write(append(line, '\n')); err != nil {
		c.stop(err)
	}
}

// next returns the next request's job, or nil at the end of the input.
func (c *conversation) next() *job {
	for c.readErr == nil && c.ctx.Err() == nil {
		var line []byte
		line, c.readErr = readLine(c.in)
		if len(bytes.TrimSpace(line)) > 0 {
			return c.server.accept(c.ctx, line, c.write)
		}
	}
	return nil
}

// read takes in requests until the input ends, or another goroutine has taken over.
func (c *conversation) read() {
	for reading := true; reading; {
		j := c.next()
		switch {
		case j != nil && j.atOnce():
			c.write(j.run())
		case c.pending.Add(1) == 1:
			reading = c.work(j)
		default:
			c.waiting <- j
			reading = j != nil
		}
	}
}

// work does a job and any that arrive meanwhile. It reports whether this goroutine is still the one that reads.
func (c *conversation) work(j *job) (reading bool) {
	var handedOver atomic.Bool
	handOver := func() {
		if !handedOver.Load() && !handedOver.Swap(true) {
			go c.read()
		}
	}
	if j != nil && c.in.Buffered() > 0 {
		handOver() // the caller does not wait for answers, and may not read any until it has written all
	}
	for ; j != nil; j = <-c.waiting {
		j.pause = handOver
		answer := j.run()
		if len(answer) > shortAnswer {
			handOver()
		}
		c.write(answer)
		if c.pending.Add(-1) == 0 {
			return !handedOver.Swap(true)
		}
	}
	c.stop(c.readErr)
	return false
}

// readLine reads a whole line, and keeps only enough of it to show that it is too long.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= MaxRequest {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
