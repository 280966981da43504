package physics

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// closure tries every move from every ledge that start leads to.
func closure(links [][]Link, start int) (ledges []int, finishes bool) {
	ledges = []int{start}
	for i := 0; i < len(ledges); i++ {
		for _, k := range links[ledges[i]] {
			if k.To == Finish {
				finishes = true
			} else if !slices.Contains(ledges, int(k.To)) {
				ledges = append(ledges, int(k.To))
			}
		}
	}
	return ledges, finishes
}

func TestSurveyMatchesTryingEverything(t *testing.T) {
	var s Survey
	trapped, finished := 0, 0
	for seed := range testkit.Sweep[uint64](150, 1500) {
		l := randomLevel(seed, MovesFor(int(seed%3)*2, int(seed%2)*3))
		if len(l.Ledges) == 0 {
			continue
		}
		links := make([][]Link, len(l.Ledges))
		for i := range links {
			links[i] = l.Links(nil, i)
		}
		start := int(seed) % len(links)
		reached, finishes := closure(links, start)
		traps := slices.DeleteFunc(reached, func(i int) bool { _, safe := closure(links, i); return safe })

		s.Reset(t.Context(), l)
		if got := s.Explore(start); got != finishes {
			t.Fatalf("seed %d: finishes = %t, want %t", seed, got, finishes)
		}
		got := s.Traps()
		slices.Sort(got)
		slices.Sort(traps)
		if !slices.Equal(got, traps) {
			t.Fatalf("seed %d: traps = %v, want %v", seed, got, traps)
		}
		if finishes {
			finished++
			trapped += min(1, len(traps))
		}
	}
	if finished < testkit.Sweep(30, 300) || trapped < testkit.Sweep(5, 50) {
		t.Errorf("only %d levels finish and %d of those have traps", finished, trapped)
	}
}
