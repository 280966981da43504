package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// heist returns twelve guards who look for one evader on a large map.
func heist(b *testing.B, seed uint64) (*chase.Match, [2]chase.Player) {
	board := testkit.Must(chase.NewBoard(testkit.Random(b, rng.New(1, "heist", 0), tilemap.Square4, 256, 256, "......#")))(b)
	rules := chase.Rules{Pursuers: make([]chase.Piece, 12), Evaders: make([]chase.Piece, 1), Sight: 8, Occlusion: true, Seed: seed}
	return testkit.Must(chase.NewMatch(board, rules))(b), newPlayers(b, chase.TrailMax, chase.PlayerOptions{Seed: seed})
}

// newPlayers returns lg pursuers with some options, and their evaders.
func newPlayers(b *testing.B, evaders chase.AI, o chase.PlayerOptions) [2]chase.Player {
	pursuers := testkit.Must(chase.NewPlayer(chase.LG, o))(b)
	return [2]chase.Player{pursuers, testkit.Must(chase.NewPlayer(evaders, chase.PlayerOptions{}))(b)}
}

func BenchmarkMatchTwelveGuards(b *testing.B) {
	for b.Loop() {
		var times []time.Duration
		var before, after runtime.MemStats
		allocating := 0
		for seed := range uint64(5) {
			m, players := heist(b, seed)
			advance := func() { testkit.Must(0, m.Advance(b.Context(), players[m.ToMove()]))(b) }
			for !m.Over() && m.Turns() < 500 {
				if m.ToMove() == chase.Evaders {
					advance()
					continue
				}
				runtime.ReadMemStats(&before)
				took := timed(advance)
				runtime.ReadMemStats(&after)
				times = append(times, took)
				if after.Mallocs > before.Mallocs {
					allocating++
				}
			}
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(100*float64(allocating)/float64(len(times)), "%-moves-allocating")
	}
}

// BenchmarkMatchLoad loads the heist after 10,000 turns in which the evader is walled in, and edits it.
func BenchmarkMatchLoad(b *testing.B) {
	m, players := heist(b, 1)
	walls := m.Board().Neighbors(m.Status(chase.Evaders, 0).At)
	testkit.Must(0, m.Edit(chase.CloseCells(walls...)))(b)
	stay := func(_ context.Context, v *chase.View) ([]tilemap.Cell, error) { return v.Own(), nil }
	testkit.Must(0, m.Run(b.Context(), players[chase.Pursuers], stay, 200))(b)
	wander := testkit.Must(chase.NewPlayer(chase.Random, chase.PlayerOptions{}))(b)
	for m.Turns() < 10_000 {
		testkit.Must(0, m.Advance(b.Context(), wander))(b)
	}
	replay, save := m.Replay(), m.Save()
	var took [3]time.Duration
	for b.Loop() {
		took[0] += timed(func() { m = testkit.Must(chase.ParseReplay("", replay))(b) })
		took[1] += timed(func() { m = testkit.Must(chase.ParseReplay("", save))(b) })
		took[2] += timed(func() { testkit.Must(0, m.Edit(chase.OpenCells(walls...)))(b) })
	}
	for i, name := range []string{"replay-ms", "save-ms", "edit-ms"} {
		b.ReportMetric(took[i].Seconds()*1000/float64(b.N), name)
	}
	b.ReportMetric(float64(len(replay))/1000, "replay-kB")
	b.ReportMetric(float64(len(save))/1000, "save-kB")
}

func roomsInFog(b *testing.B) (*chase.Board, chase.Rules) {
	board := testkit.Must(chase.NewBoard(testkit.Must(mapfile.Read(testkit.Data(b, "movingai/room-32-32-4.map")))(b)))(b)
	return board, chase.Rules{Pursuers: make([]chase.Piece, 4), Evaders: make([]chase.Piece, 1), Sight: 5, Occlusion: true}
}

// BenchmarkMatchChangingWorld closes a random cell every few turns, and opens the one before.
func BenchmarkMatchChangingWorld(b *testing.B) {
	const limit = 400
	board, rules := roomsInFog(b)
	open := board.Cells()
	for b.Loop() {
		for _, every := range []int{limit, 5, 1} {
			caught, turns := 0, 0
			for rules.Seed = range 20 {
				m := testkit.Must(chase.NewMatch(board, rules))(b)
				players := newPlayers(b, chase.TrailMax, chase.PlayerOptions{Seed: rules.Seed})
				r, closed := rng.New(rules.Seed, "doors", 0), open[0]
				for !m.Over() && m.Turns() < limit {
					testkit.Must(0, m.Run(b.Context(), players[0], players[1], m.Turns()+every))(b)
					testkit.Must(0, m.Edit(chase.OpenCells(closed)))(b)
					closed = open[r.Intn(len(open))]
					_ = m.Edit(chase.CloseCells(closed)) // a piece may be standing there
				}
				caught += m.Captured()
				turns += m.Turns()
			}
			b.ReportMetric(float64(caught), fmt.Sprintf("caught-every-%d", every))
			b.ReportMetric(float64(turns)/20, fmt.Sprintf("turns-every-%d", every))
		}
	}
}

// BenchmarkMatchDifficulty gives the mean turns to a capture over 40 starts, at each difficulty.
func BenchmarkMatchDifficulty(b *testing.B) {
	const starts = 40
	measure := func(b *testing.B, board *chase.Board, rules chase.Rules, evaders chase.AI) {
		for b.Loop() {
			for difficulty := 1; difficulty <= 5; difficulty++ {
				turns := 0
				for rules.Seed = range starts {
					m := testkit.Must(chase.NewMatch(board, rules))(b)
					players := newPlayers(b, evaders, chase.PlayerOptions{Seed: rules.Seed, Difficulty: difficulty})
					testkit.Must(0, m.Run(b.Context(), players[0], players[1], 1000))(b)
					turns += m.Turns()
				}
				b.ReportMetric(float64(turns)/starts, fmt.Sprintf("turns-at-%d", difficulty))
			}
		}
	}
	b.Run("hex", func(b *testing.B) {
		level := testkit.Random(b, rng.New(1, "dial", 0), tilemap.HexOddR, 12, 12, "...........#")
		rules := chase.Rules{Pursuers: make([]chase.Piece, 2), Evaders: make([]chase.Piece, 1)}
		measure(b, testkit.Must(chase.NewBoard(level))(b), rules, chase.Exact)
	})
	b.Run("rooms", func(b *testing.B) {
		board, rules := roomsInFog(b)
		measure(b, board, rules, chase.TrailMax)
	})
}
