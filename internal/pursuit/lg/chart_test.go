package lg

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A piece walks at random, so that many of its charts are shifted from the last.
func TestChartsMatchTheDistances(t *testing.T) {
	shifted := 0
	for seed := range uint64(600) {
		r := rng.New(seed, "charts", 0)
		g := testkit.RandomGame(t, r, 1, 9)
		reach, horizon := g.Pieces[game.Pursuers][0].Reach, []int32{game.Far - 1, int32(1 + r.Intn(14))}[r.Intn(2)]
		charts, plain, cell := newCharts(reach, horizon, &search.Counts{}), game.NewDistances(reach), testkit.RandomCells(r, g, 1)[0]
		for range 20 {
			moves, got := reach.From(cell), charts.from(cell)
			if got.first == nil {
				shifted++
			}
			first := charts.firstMoves(cell, got)
			for end, want := range plain.From(cell) {
				var begins uint16
				for i, to := range moves[1:] {
					if want <= horizon && plain.From(to)[end] == want-1 {
						begins |= 1 << (i % 16)
					}
				}
				if int32(got.length[end]) != min(want, int32(charts.beyond)) || first[end] != begins {
					t.Fatalf("seed %d: from %d to %d has length %d and first moves %b, want %d and %b", seed, cell, end, got.length[end], first[end], want, begins)
				}
			}
			cell = moves[r.Intn(len(moves))]
		}
	}
	if shifted < 100 {
		t.Errorf("only %d charts were shifted", shifted)
	}
}
