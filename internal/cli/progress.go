package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows on a terminal how long work is going. Work that ends at once
// shows nothing. The nil progress does nothing.
type progress struct {
	mu          sync.Mutex
	bar         *progressbar.ProgressBar
	done, shown int
	what        string // new words for the bar, which it has yet to show
	visible     bool
	stop        chan struct{}
}

// startProgress begins to show progress through some items. One item, or an
// unknown number given as 0, gets a spinner.
func (a *app) startProgress(what string, items int) {
	a.endProgress()
	if f, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return
	}
	options := []progressbar.Option{
		progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(what), progressbar.OptionSetWidth(24),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSpinnerType(14), progressbar.OptionClearOnFinish(),
	}
	if items != 1 {
		options = append(options, progressbar.OptionShowCount())
	}
	if items <= 1 {
		items = -1
	}
	p := &progress{bar: progressbar.NewOptions(items, options...), stop: make(chan struct{})}
	a.bar = p
	go func() {
		for wait := 400 * time.Millisecond; ; wait = 100 * time.Millisecond {
			select {
			case <-p.stop:
				return
			case <-time.After(wait):
				p.show()
			}
		}
	}()
}

func (p *progress) show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && p.what != "" {
		p.bar.Describe(p.what)
		p.what = ""
	}
	if p.bar != nil {
		_ = p.bar.Add(p.done - p.shown) // a bar that cannot be drawn is no loss
		p.shown, p.visible = p.done, true
	}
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
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.done += n
	}
}

// clear takes the bar off the line, so that something else can be printed.
func (p *progress) clear() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visible {
		_ = p.bar.Clear() // as in show
		p.visible = false
	}
}

func (a *app) endProgress() {
	if p := a.bar; p != nil {
		close(p.stop)
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.visible {
			_ = p.bar.Clear() // as in show
		}
		p.bar = nil
		p.visible = false
		a.bar = nil
	}
}
