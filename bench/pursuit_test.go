package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/study/experiment"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func hexTrials(side, obstacles, pursuers, evaders int) experiment.Setting {
	return experiment.Setting{Grid: tilemap.HexOddR, Side: side, Obstacles: obstacles, Pursuers: pursuers, Evaders: evaders, Seed: 1}
}

func BenchmarkLGProofs(b *testing.B) {
	var trials []experiment.Trial
	for i := range 200 {
		trials = append(trials, testkit.Must(hexTrials(9, 8, 2, 1).Winnable(b.Context(), i))(b))
	}
	var scored, seconds [2]float64
	for b.Loop() {
		for some := range slices.Chunk(trials, 20) { // by turns, so that noise falls on both
			for i, method := range []chase.AI{chase.LG, chase.AlphaBeta} {
				runtime.GC()
				seconds[i] += timed(func() {
					for _, t := range some {
						s := testkit.Must(chase.Solve(b.Context(), t.Board, chase.SolveOptions{Pursuers: t.Rules.Pursuers, Evaders: t.Rules.Evaders, Method: method}))(b)
						if scored[i] += float64(s.Scored); s.Turns != t.Turns {
							b.Fatalf("%s gives %d turns and the table %d", method, s.Turns, t.Turns)
						}
					}
				}).Seconds()
			}
		}
	}
	b.ReportMetric(seconds[1]/seconds[0], "x-alphabeta")
	b.ReportMetric(100-100*scored[0]/scored[1], "%-fewer-scored")
	b.ReportMetric(scored[0]/float64(b.N*len(trials)), "scored")
	b.ReportMetric(scored[1]/float64(b.N*len(trials)), "alphabeta-scored")
}

// A bout is a match that has been played, with the time of each move of each side.
type bout struct {
	*chase.Match
	times [2][]time.Duration
}

func fight(b *testing.B, t experiment.Trial, pursuers, evaders chase.AI, o chase.PlayerOptions, turns int) bout {
	m := bout{Match: testkit.Must(chase.NewMatch(t.Board, t.Rules))(b)}
	players := []chase.Player{testkit.Must(chase.NewPlayer(pursuers, o))(b), testkit.Must(chase.NewPlayer(evaders, chase.PlayerOptions{}))(b)}
	for !m.Over() && m.Turns() < turns {
		side := m.ToMove()
		m.times[side] = append(m.times[side], timed(func() {
			if err := m.Step(b.Context(), players[side]); err != nil {
				b.Fatal(err)
			}
		}))
	}
	return m
}

func milliseconds(times []time.Duration) (mean, p99 float64) {
	slices.Sort(times)
	for _, t := range times {
		mean += t.Seconds() * 1000 / float64(len(times))
	}
	return mean, times[len(times)*99/100].Seconds() * 1000
}

// BenchmarkLGAgainstExact plays each side from 40 starts at each of 0%, 5% and on to 25% obstacles.
func BenchmarkLGAgainstExact(b *testing.B) {
	const starts = 240
	for b.Loop() {
		var caught, slower, lasted float64
		var times []time.Duration
		for i := range starts {
			t := testkit.Must(hexTrials(18, i%6*5, 2, 1).Winnable(b.Context(), i))(b)
			m := fight(b, t, chase.LG, chase.Exact, chase.PlayerOptions{}, 1000)
			if times = append(times, m.times[chase.Pursuers]...); m.Over() {
				caught, slower = caught+1, slower+float64(m.Turns())/float64(t.Turns)
			}
			lasted += float64(fight(b, t, chase.Exact, chase.LG, chase.PlayerOptions{}, 1000).Turns()) / float64(t.Turns)
		}
		mean, _ := milliseconds(times)
		b.ReportMetric(100*caught/starts, "%-caught")
		b.ReportMetric(slower/caught, "x-best-time")
		b.ReportMetric(mean, "ms/move")
		b.ReportMetric(100*lasted/starts, "%-survived")
	}
}

// BenchmarkLGThree plays three pursuers on rough boards, at the default budget and at none.
func BenchmarkLGThree(b *testing.B) {
	for b.Loop() {
		worst := 0.0
		for i := range 240 {
			s := hexTrials(8+i%5*6, 10+i/2%6*5, 3, 1)
			s.Grid = []tilemap.Grid{tilemap.HexOddR, tilemap.Square4}[i%2]
			t := testkit.Must(s.Trial(i))(b)
			cells := len(t.Board.Cells())
			m := fight(b, t, chase.LG, chase.LG, chase.PlayerOptions{Budget: int64(i / 120)}, 2*cells)
			if worst = max(worst, float64(m.Turns())/float64(cells)); !m.Over() {
				b.Fatalf("trial %d: no capture", i)
			}
		}
		b.ReportMetric(worst, "worst-turns/cell")
	}
}

func BenchmarkLGInFog(b *testing.B) {
	for b.Loop() {
		var medians [2]float64
		for paper := range 2 {
			var turns []int
			for i := range 100 {
				t := testkit.Must(hexTrials(18, 8, 4, 3).Trial(i))(b)
				t.Rules.Sight = 3
				turns = append(turns, fight(b, t, chase.LG, chase.TrailMax, chase.PlayerOptions{Paper: paper == 1, Seed: uint64(i)}, 1000).Turns())
			}
			slices.Sort(turns)
			if medians[paper] = float64(turns[49]+turns[50]) / 2; paper == 0 {
				b.ReportMetric(float64(turns[99]), "worst-turns")
			}
		}
		b.ReportMetric(medians[0], "median-turns")
		b.ReportMetric(medians[1], "paper-median-turns")
	}
}

func onMovingAI(b *testing.B, name string) experiment.Trial {
	board := testkit.Must(chase.NewBoard(testkit.Must(mapfile.Read(testkit.Data(b, "movingai/"+name)))(b)))(b)
	return experiment.Trial{Board: board, Rules: chase.Rules{Pursuers: make([]chase.Piece, 4), Evaders: make([]chase.Piece, 1)}}
}

func BenchmarkLGDen520(b *testing.B) {
	t := onMovingAI(b, "den520d.map")
	for b.Loop() {
		var times []time.Duration
		caught, worst := 0, 0
		for t.Rules.Seed = range 10 {
			m := fight(b, t, chase.LG, chase.TrailMax, chase.PlayerOptions{}, 1000)
			times, caught, worst = append(times, m.times[chase.Pursuers]...), caught+m.Captured(), max(worst, m.Turns())
		}
		_, p99 := milliseconds(times)
		b.ReportMetric(p99, "p99-ms")
		b.ReportMetric(float64(caught), "caught-of-10")
		b.ReportMetric(float64(worst), "worst-turns")
	}
}

func BenchmarkLGMaze512(b *testing.B) {
	t := onMovingAI(b, "maze512-8-0.map")
	for b.Loop() {
		b.ReportMetric(peakMemory(func() { fight(b, t, chase.LG, chase.TrailMax, chase.PlayerOptions{}, 300) })/float64(len(t.Board.Cells())), "bytes/cell")
	}
}
