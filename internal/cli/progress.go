package cli

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows on a terminal how long work is going. Work that ends at once
// shows nothing. The nil progress does nothing.
type progress struct {
	screen io.Writer
	idle   string // the words between two parts of the work, or "" to show nothing then

	mu          sync.Mutex
	bar         *progressbar.ProgressBar // nil while there is nothing to show
	since       time.Time                // when there was last nothing to show
	done, shown int
	what        string // new words for the bar, which it has yet to show
	visible     bool
	stopped     bool
}

const (
	progressDelay    = 400 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// newProgress returns a progress that is drawn until it is stopped or the context ends.
func newProgress(ctx context.Context, screen io.Writer, idle string) *progress {
	p := &progress{screen: screen, idle: idle}
	p.begin(idle, 1)
	go func() {
		defer p.stop()
		for p.show() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(progressInterval):
			}
		}
	}()
	return p
}

// startProgress begins to show progress through some items. One item, or an
// unknown number given as 0, gets a spinner.
func (a *app) startProgress(what string, items int) { a.bar.begin(what, items) }

// endProgress ends the part of the work that startProgress began.
func (a *app) endProgress() {
	if a.bar != nil {
		a.bar.begin(a.bar.idle, 1)
	}
}

// begin replaces the bar. Without words there is none.
func (p *progress) begin(what string, items int) {
	if p == nil {
		return
	}
	defer p.hide()()
	if p.bar == nil {
		p.since = time.Now()
	}
	p.bar = nil
	p.what = ""
	p.done, p.shown = 0, 0
	if what != "" {
		p.bar = newBar(p.screen, what, items)
	}
}

func newBar(screen io.Writer, what string, items int) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription(what),
		progressbar.OptionSetWidth(24),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionSpinnerType(14),
		progressbar.OptionClearOnFinish(),
	}
	if items != 1 {
		options = append(options, progressbar.OptionShowCount())
	}
	if items <= 1 {
		items = -1
	}
	return progressbar.NewOptions(items, options...)
}

// show draws the bar if it is due. It reports false once the progress has been stopped.
func (p *progress) show() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped || p.bar == nil || time.Since(p.since) < progressDelay {
		return !p.stopped
	}
	if p.bar.IsFinished() { // a full bar draws nothing, though a picture or a page may still be in the making
		p.bar = newBar(p.screen, "finishing", 1)
	}
	if p.what != "" {
		p.bar.Describe(p.what)
		p.what = ""
	}
	_ = p.bar.Add(p.done - p.shown) // a bar that cannot be drawn is no loss
	_ = p.bar.RenderBlank()         // Add draws no spinner that lacks a count
	p.shown = p.done
	p.visible = true
	return true
}

// describe changes the words beside the bar.
func (p *progress) describe(what string) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.what = what
}

// add counts items as done.
func (p *progress) add(n int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
}

// hide takes the bar off the line, so that something else can be printed. The progress is locked
// until the function that it returns is called.
func (p *progress) hide() (release func()) {
	if p == nil {
		return func() {}
	}
	p.mu.Lock()
	if p.visible {
		_ = p.bar.Clear() // as in show
		p.visible = false
	}
	return p.mu.Unlock
}

// clear takes the bar off the line until it is next drawn.
func (p *progress) clear() { p.hide()() }

// stop takes the bar off the line for good.
func (p *progress) stop() {
	if p == nil {
		return
	}
	defer p.hide()()
	p.stopped = true
}
