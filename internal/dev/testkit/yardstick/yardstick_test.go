package yardstick

import (
	"math"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func one(t *testing.T, text string) []*tilemap.Map { return []*tilemap.Map{testkit.Text(t, "", text)} }

func TestLikenessIsTheJensenShannonDivergence(t *testing.T) {
	plain := one(t, "... ... ...")
	for text, want := range map[string]float64{
		".... .... ....": 0,
		"### ### ###":    1,
		"...# ...# ...#": 1.5 - .75*math.Log2(3), // of (1, 0) and (1/2, 1/2)
	} {
		if got := Likeness(plain, one(t, text)); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestCopyingAllowsTwoCells(t *testing.T) {
	floor := " " + strings.Repeat("#", 16)
	example := one(t, "############...."+floor)
	for row, want := range map[string]float64{"##############..": 1, "###############.": 0} {
		if got, _ := Copying(one(t, row+floor), example, "."); got != want {
			t.Errorf("%s: got %v, want %v", row, got, want)
		}
	}
	if got := Gaps(one(t, "...... .#..#.")[0]); got != 3 {
		t.Errorf("got %d gaps, want 3", got)
	}
}
