package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"
)

func TestProgressShowsItsLatestWords(t *testing.T) {
	var screen strings.Builder
	p := &progress{bar: progressbar.NewOptions(10, progressbar.OptionSetWriter(&screen))}
	p.describe("solving turn 7")
	p.add(5)
	if screen.Len() > 0 {
		t.Errorf("before its time, the bar shows %q", screen.String())
	}
	p.show()
	if got := screen.String(); !strings.Contains(got, "solving turn 7") || !strings.Contains(got, "50%") {
		t.Errorf("the bar shows %q", got)
	}
}

func TestProgressGoesOnBetweenThePartsOfTheWork(t *testing.T) {
	var screen strings.Builder
	a := &app{bar: &progress{screen: &screen, idle: "working"}}
	shows := func(want string) {
		t.Helper()
		screen.Reset()
		a.bar.since = time.Time{}
		a.bar.show()
		if got := screen.String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("the bar shows %q, want %q", got, want)
		}
	}
	a.startProgress("measuring", 2)
	shows("measuring")
	a.bar.add(2)
	a.bar.show()
	shows("finishing")
	a.endProgress()
	shows("working")
	a.bar.stop()
	shows("")
}
