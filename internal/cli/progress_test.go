package cli

import (
	"strings"
	"testing"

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
