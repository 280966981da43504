package judge

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/quarry-maps/quarry/tilemap"
)

// maxLine is the longest answer, in bytes.
const maxLine = 64 << 20

// A process is one running copy of the program.
type process struct {
	program *Program
	asked   int

	alive context.Context
	kill  context.CancelFunc

	stdin   io.WriteCloser
	lines   chan []byte // of its output; closed at the end of that
	tooLong bool        // set before lines is closed
	stderr  tail

	exited chan struct{}
	state  *os.ProcessState // set before exited is closed
}

// start starts a process, and the goroutines that read its output and wait for it.
func (p *Program) start() (*process, error) {
	proc := &process{program: p, lines: make(chan []byte, 1), exited: make(chan struct{})}
	proc.alive, proc.kill = context.WithCancel(p.lifetime)
	started := make(chan error)
	p.running.Go(func() {
		// On Linux the process is killed if the thread that started it ends, so keep that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		proc.run(started)
	})
	if err := <-started; err != nil {
		proc.kill()
		return nil, err
	}
	return proc, nil
}

// run runs the process to its end, and then kills whatever it has started.
func (proc *process) run(started chan<- error) {
	command := proc.program.options.Command
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = io.MultiWriter(&proc.stderr, proc.program.stderr)
	cmd.WaitDelay = 100 * time.Millisecond // a child of the program may hold its standard error open
	killAll, err := proc.launch(cmd)
	started <- err
	if err != nil {
		return
	}
	stop := context.AfterFunc(proc.alive, killAll)
	_ = cmd.Wait() // the state says how it ended
	stop()
	killAll()
	proc.state = cmd.ProcessState
	close(proc.exited)
}

// launch connects the process's input and output, and starts it in a group of its own.
func (proc *process) launch(cmd *exec.Cmd) (killAll func(), err error) {
	// The pipe of cmd.StdoutPipe would be closed when the process ends, perhaps before its last line is read.
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = outputEnd.Close() }() // the process has its own copy
	context.AfterFunc(proc.alive, func() { _ = output.Close() })
	cmd.Stdout = outputEnd
	if proc.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if killAll, err = startGroup(cmd); err != nil {
		return nil, err
	}
	go proc.read(output)
	return sync.OnceFunc(killAll), nil
}

// read passes on the lines of the process's output that are not blank.
func (proc *process) read(output io.Reader) {
	defer close(proc.lines)
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		select {
		case proc.lines <- bytes.Clone(line):
		case <-proc.alive.Done():
			return
		}
	}
	proc.tooLong = errors.Is(scanner.Err(), bufio.ErrTooLong)
}

// ask sends a map and waits for the answer.
func (proc *process) ask(ctx context.Context, m *tilemap.Map) (tilemap.Answer, error) {
	if proc.asked > 0 && len(proc.lines) > 0 {
		return tilemap.Answer{}, proc.extraLine(<-proc.lines)
	}
	proc.asked++
	question, err := encodeQuestion(proc.asked, m)
	if err != nil {
		return tilemap.Answer{}, err
	}
	sent := make(chan struct{})
	go func() {
		_, _ = proc.stdin.Write(question) // if this fails, the lack of an answer tells why
		close(sent)
	}()
	return proc.await(ctx, m, sent)
}

// await waits until the question has been sent and answered. A program may answer before it has read it all.
func (proc *process) await(ctx context.Context, m *tilemap.Map, sent <-chan struct{}) (answer tilemap.Answer, err error) {
	timeout := proc.program.options.Timeout
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	lines := proc.lines
	for err == nil && (sent != nil || lines != nil) {
		select {
		case <-sent:
			sent = nil
		case line, ok := <-lines:
			if !ok {
				return answer, proc.ended(m)
			}
			answer, err = proc.decode(line, m)
			lines = nil
		case <-timer.C:
			err = proc.program.fault(
				"have it read each line whole, print one line and flush its output; or raise --judge-timeout",
				"gave no answer%s in %v%s", about(m), timeout, proc.stderr.quote())
		case <-ctx.Done():
			err = ctx.Err()
		case <-proc.alive.Done():
			err = context.Cause(proc.alive)
		}
	}
	return answer, err
}

// about names a map for a message.
func about(m *tilemap.Map) string {
	if m.Origin().File == "" {
		return ""
	}
	return " for " + m.Origin().File
}

func (proc *process) decode(line []byte, m *tilemap.Map) (tilemap.Answer, error) {
	answer, err := decodeAnswer(line, proc.asked)
	if err != nil {
		return answer, proc.program.fault(
			`print one line for each map, such as {"playable": true}, and anything else on standard error`,
			"printed %.100q%s, %v", line, about(m), err)
	}
	return answer, nil
}

// ended returns the error for a process whose output has come to an end.
func (proc *process) ended(m *tilemap.Map) error {
	if proc.tooLong {
		return proc.program.fault("end each answer with a line break", "printed a line of more than %d MB", maxLine>>20)
	}
	how := "closed its output"
	select {
	case <-proc.exited:
		how = fmt.Sprintf("ended (%v)", proc.state)
	case <-proc.alive.Done():
	case <-time.After(closeWithin):
	}
	const mend = "have it answer every line until its input ends"
	return proc.program.fault(mend, "%s without an answer%s%s", how, about(m), proc.stderr.quote())
}

func (proc *process) extraLine(line []byte) error {
	const mend = "print just one line for each map, and anything else on standard error"
	return proc.program.fault(mend, "printed the extra line %.100q", line)
}

// finish closes the process's input, and lets it end by itself while a context lasts. It returns
// an error if an answer is left over. Other last words do no harm.
func (proc *process) finish(grace context.Context) error {
	_ = proc.stdin.Close() // it is killed in any case
	for {
		select {
		case line, ok := <-proc.lines:
			if !ok {
				proc.awaitExit(grace)
				return nil
			}
			if _, err := decodeAnswer(line, proc.asked); err == nil {
				return proc.extraLine(line)
			}
		case <-grace.Done():
			return nil
		}
	}
}

func (proc *process) awaitExit(grace context.Context) {
	select {
	case <-proc.exited:
	case <-grace.Done():
	}
}

// A tail keeps the end of what a process writes to its standard error.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const kept = 1024
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(data), nil
}

// quote returns the last line as the end of a message, or nothing if there is none.
func (t *tail) quote() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(string(t.text))
	if text == "" {
		return ""
	}
	return fmt.Sprintf(", and last said %.200q", text[strings.LastIndex(text, "\n")+1:])
}

// A sharedWriter lets the processes take turns at one writer, and hides its errors from them.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = w.to.Write(data) // a lost message is no reason to stop judging
	return len(data), nil
}
