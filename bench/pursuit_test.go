package bench

import (
	"fmt"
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

// BenchmarkLGProofs proves the same 200 starts by each method, for each of five seeds.
func BenchmarkLGProofs(b *testing.B) {
	for seed := uint64(1); seed <= 5; seed++ {
		b.Run(fmt.Sprint("seed", seed), func(b *testing.B) {
			setting := hexTrials(9, 8, 2, 1)
			setting.Seed = seed
			var trials []experiment.Trial
			for i := range 200 {
				trials = append(trials, testkit.Must(setting.Winnable(b.Context(), i))(b))
			}
			compareProofs(b, trials)
		})
	}
}

func compareProofs(b *testing.B, trials []experiment.Trial) {
	methods := []chase.AI{chase.LG, chase.AlphaBetaCut, chase.AlphaBeta}
	var scored, seconds [3]float64
	for b.Loop() {
		for some := range slices.Chunk(trials, 20) { // The methods take turns, so that noise falls on all.
			for i, method := range methods {
				runtime.GC()
				seconds[i] += timed(func() { scored[i] += prove(b, some, method) }).Seconds()
			}
		}
	}
	for i, method := range methods {
		b.ReportMetric(scored[i]/float64(b.N*len(trials)), string(method)+"-scored")
		if i > 0 {
			b.ReportMetric(seconds[i]/seconds[0], "x-"+string(method))
		}
	}
}

func prove(b *testing.B, trials []experiment.Trial, method chase.AI) (scored float64) {
	for _, t := range trials {
		s := testkit.Must(t.Solve(b.Context(), method, 0))(b)
		if s.Turns != t.Turns {
			b.Fatalf("%s gives %d turns and the table %d", method, s.Turns, t.Turns)
		}
		scored += float64(s.Scored)
	}
	return scored
}

// A bout is a match that has been played, with the time of each move of each side.
type bout struct {
	*chase.Match
	times [2][]time.Duration
}

func fight(b *testing.B, t experiment.Trial, pursuers, evaders chase.AI, o chase.PlayerOptions, turns int) bout {
	m := bout{Match: testkit.Must(chase.NewMatch(t.Board, t.Rules))(b)}
	players := []chase.Player{
		testkit.Must(chase.NewPlayer(pursuers, o))(b),
		testkit.Must(chase.NewPlayer(evaders, chase.PlayerOptions{Jobs: 1}))(b),
	}
	for !m.Over() && m.Turns() < turns {
		side := m.ToMove()
		m.times[side] = append(m.times[side], timed(func() {
			if err := m.Advance(b.Context(), players[side]); err != nil {
				b.Fatal(err)
			}
		}))
	}
	return m
}

// milliseconds returns the time that some percent of the times do not exceed.
func milliseconds(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return times[(len(times)-1)*percent/100].Seconds() * 1000
}

// againstExact plays an AI on each side of trials whose best time is known.
func againstExact(b *testing.B, ai chase.AI, trials func(yield func(experiment.Trial) bool)) {
	for b.Loop() {
		var starts, caught, slower, lasted float64
		var times []time.Duration
		for t := range trials {
			m := fight(b, t, ai, chase.Exact, chase.PlayerOptions{}, 1000)
			times = append(times, m.times[chase.Pursuers]...)
			starts++
			caught += float64(m.Captured())
			slower += float64(m.Turns()) / float64(t.Turns)
			lasted += float64(fight(b, t, chase.Exact, ai, chase.PlayerOptions{Jobs: 1}, 1000).Turns()) / float64(t.Turns)
		}
		b.ReportMetric(100*caught/starts, "%-caught")
		b.ReportMetric(slower/starts, "x-best-time")
		b.ReportMetric(milliseconds(times, 50), "median-ms")
		b.ReportMetric(milliseconds(times, 100), "longest-ms")
		b.ReportMetric(100*lasted/starts, "%-survived")
	}
}

// BenchmarkLGAgainstExact plays on 18×18 boards, as many with each of 0%, 5% and on to 25% obstacles.
func BenchmarkLGAgainstExact(b *testing.B) {
	for _, ai := range []chase.AI{chase.LG, chase.Fitted} {
		for _, grid := range []tilemap.Grid{tilemap.HexOddR, tilemap.Square4} {
			b.Run(fmt.Sprint(ai, "/", grid), func(b *testing.B) {
				againstExact(b, ai, func(yield func(experiment.Trial) bool) {
					for i := range 60 {
						setting := hexTrials(18, i%6*5, 2, 1)
						setting.Grid = grid
						if !yield(testkit.Must(setting.Winnable(b.Context(), i))(b)) {
							return
						}
					}
				})
			})
		}
	}
}

// winnableStarts returns those of some random starts on a map that two pursuers can win.
func winnableStarts(b *testing.B, m *tilemap.Map, starts uint64) (trials []experiment.Trial) {
	board := testkit.Must(chase.NewBoard(m))(b)
	for seed := range starts {
		rules := chase.Rules{Pursuers: make([]chase.Piece, 2), Evaders: make([]chase.Piece, 1), Seed: seed}
		t := experiment.Trial{Board: board, Rules: rules}
		if perfect := fight(b, t, chase.Exact, chase.Exact, chase.PlayerOptions{Jobs: 1}, 300); perfect.Over() {
			t.Turns = perfect.Turns()
			trials = append(trials, t)
		}
	}
	return trials
}

// BenchmarkLGRooms plays on maps of rooms. The made-up ones have rooms of 3 to 7 cells a side.
func BenchmarkLGRooms(b *testing.B) {
	for _, name := range []string{"movingai/room-32-32-4.map", "movingai/lak110d.map", "rooms.txt"} {
		b.Run(name, func(b *testing.B) {
			m := testkit.Must(mapfile.Read(testkit.Data(b, name)))(b)
			againstExact(b, chase.LG, slices.Values(winnableStarts(b, m, 10)))
		})
	}
	b.Run("made-up", func(b *testing.B) {
		var trials []experiment.Trial
		for pitch := 4; pitch <= 8; pitch++ {
			trials = append(trials, winnableStarts(b, testkit.Rooms(b, uint64(100+pitch), 30, pitch), 4)...)
		}
		againstExact(b, chase.LG, slices.Values(trials))
	})
}

// BenchmarkLGMoves times the moves of whole chases on 18×18. It needs no table, so it can be run in WebAssembly.
func BenchmarkLGMoves(b *testing.B) {
	for b.Loop() {
		var times, first []time.Duration
		for i := range 12 {
			t := testkit.Must(hexTrials(18, i%6*5, 2, 1).Trial(i))(b)
			m := fight(b, t, chase.LG, chase.LG, chase.PlayerOptions{}, 100)
			times = append(times, m.times[chase.Pursuers]...)
			first = append(first, m.times[chase.Pursuers][0])
		}
		b.ReportMetric(milliseconds(times, 50), "median-ms")
		b.ReportMetric(milliseconds(first, 50), "first-ms")
	}
}

// BenchmarkLGThree plays three pursuers on rough boards, at the default budget and at none.
func BenchmarkLGThree(b *testing.B) {
	for _, ai := range []chase.AI{chase.LG, chase.Fitted} {
		b.Run(string(ai), func(b *testing.B) {
			for b.Loop() {
				worst, turns := 0.0, 0
				for i := range 240 {
					s := hexTrials(8+i%5*6, 10+i/2%6*5, 3, 1)
					s.Grid = []tilemap.Grid{tilemap.HexOddR, tilemap.Square4}[i%2]
					t := testkit.Must(s.Trial(i))(b)
					cells := len(t.Board.Cells())
					m := fight(b, t, ai, chase.TrailMax, chase.PlayerOptions{Budget: int64(i / 120)}, 2*cells)
					if !m.Over() {
						b.Fatalf("trial %d: no capture", i)
					}
					worst = max(worst, float64(m.Turns())/float64(cells))
					turns += m.Turns()
				}
				b.ReportMetric(worst, "worst-turns/cell")
				b.ReportMetric(float64(turns)/240, "mean-turns")
			}
		})
	}
}

func BenchmarkLGInFog(b *testing.B) {
	for b.Loop() {
		for _, rules := range []string{"tracking", "paper"} {
			var turns []int
			for i := range 100 {
				t := testkit.Must(hexTrials(18, 8, 4, 3).Trial(i))(b)
				t.Rules.Sight = 3
				o := chase.PlayerOptions{Paper: rules == "paper", Seed: uint64(i)}
				turns = append(turns, fight(b, t, chase.LG, chase.TrailMax, o, 1000).Turns())
			}
			slices.Sort(turns)
			b.ReportMetric(float64(turns[49]+turns[50])/2, rules+"-median-turns")
			b.ReportMetric(float64(turns[99]), rules+"-worst-turns")
		}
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
			m := fight(b, t, chase.LG, chase.TrailMax, chase.PlayerOptions{}, 1500)
			times = append(times, m.times[chase.Pursuers]...)
			caught += m.Captured()
			worst = max(worst, m.Turns())
		}
		b.ReportMetric(milliseconds(times, 50), "median-ms")
		b.ReportMetric(milliseconds(times, 99), "p99-ms")
		b.ReportMetric(float64(caught), "caught-of-10")
		b.ReportMetric(float64(worst), "worst-turns")
	}
}

func BenchmarkLGMaze512(b *testing.B) {
	t := onMovingAI(b, "maze512-8-0.map")
	for b.Loop() {
		peak := peakMemory(func() { fight(b, t, chase.LG, chase.TrailMax, chase.PlayerOptions{}, 300) })
		b.ReportMetric(peak/float64(len(t.Board.Cells())), "bytes/cell")
	}
}
