package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/quarry-maps/quarry/internal/textio"
)

// mostWaiting is how many requests are read ahead of the one that is being answered.
const mostWaiting = 1024

// Serve answers each line of in with a line on out, until in or ctx ends. Requests are done one
// at a time, in their order. Only "cancel" and "progress" are answered at once, out of turn.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var writing sync.Mutex
	write := func(line []byte) {
		writing.Lock()
		defer writing.Unlock()
		if ctx.Err() != nil {
			return
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			stop(err)
		}
	}
	waiting := make(chan *job, mostWaiting)
	var readErr error
	go func() { // it is not waited for, since it may be blocked in a read
		defer close(waiting)
		readErr = s.acceptLines(ctx, bufio.NewReader(textio.NewReader(in)), waiting, write)
	}()
	for {
		select {
		case j, more := <-waiting:
			if !more {
				return cmp.Or(context.Cause(ctx), readErr)
			}
			write(j.run())
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (s *Server) acceptLines(ctx context.Context, in *bufio.Reader, waiting chan<- *job, write func([]byte)) error {
	for {
		line, err := readLine(in)
		if len(bytes.TrimSpace(line)) > 0 {
			j := s.accept(ctx, line, write)
			if j.atOnce() {
				write(j.run())
			} else {
				select {
				case waiting <- j:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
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
