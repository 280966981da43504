package bench

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/cli"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// againstTextbook times a table of every value, or just the capture time.
func againstTextbook(b *testing.B, m *tilemap.Map, k int, values bool) {
	o := chase.SolveOptions{Pursuers: make([]chase.Piece, k)}
	work := func() {
		board := testkit.Must(chase.NewBoard(m))(b)
		if values {
			testkit.Must(chase.NewTable(b.Context(), board, o))(b)
		} else {
			testkit.Must(chase.Solve(b.Context(), board, o))(b)
		}
	}
	memory := peakMemory(work)
	var peer time.Duration
	g := testkit.Game(b, game.FromMap(m), k)
	if k == 2 || len(g.Cells) < 200 { // It cannot number more positions.
		peer = timed(func() { textbook.Solve(g) })
	}
	for b.Loop() {
		work()
	}
	b.ReportMetric(memory/(1<<20), "MB")
	if peer > 0 {
		reportRatio(b, peer, "textbook")
	}
}

func BenchmarkTableHex18(b *testing.B) {
	againstTextbook(b, testkit.Open(b, tilemap.HexOddR, 18, 18), 2, true)
}

func BenchmarkTableSquare9(b *testing.B) {
	againstTextbook(b, testkit.Open(b, tilemap.Square4, 9, 9), 3, true)
}

func BenchmarkTableHex18Three(b *testing.B) {
	againstTextbook(b, testkit.Open(b, tilemap.HexOddR, 18, 18), 3, false)
}

func BenchmarkTableRandom32(b *testing.B) {
	againstTextbook(b, testkit.Must(mapfile.Read(testkit.Data(b, "movingai/random-32-32-20.map")))(b), 2, false)
}

// BenchmarkSolveSight14 solves open 14×14 for two pursuers who see 3 cells.
func BenchmarkSolveSight14(b *testing.B) {
	board := testkit.Must(chase.NewBoard(testkit.Open(b, tilemap.HexEvenR, 14, 14)))(b)
	for b.Loop() {
		s := testkit.Must(chase.Solve(b.Context(), board, chase.SolveOptions{Pursuers: make([]chase.Piece, 2), Sight: 3, Jobs: 1}))(b)
		b.ReportMetric(float64(s.Turns), "turns")
		b.ReportMetric(float64(s.Nodes), "nodes")
	}
}

// BenchmarkTableGraphs times the whole command, with its reading and printing.
func BenchmarkTableGraphs(b *testing.B) {
	lines := testkit.Output(b, "", "nauty-geng", "-qc", "9")
	peer := timed(func() {
		for line := range strings.Lines(lines) {
			g := testkit.Must(graph.ParseSix(line, nil))(b)
			board := game.FromGraph(g.Vertices, nil, g.Edges)
			k := 1
			for textbook.Solve(testkit.Game(b, board, k)).CaptureTime() == textbook.Escapes {
				k++
			}
		}
	})
	for b.Loop() {
		status := cli.Run(b.Context(), []string{"solve", "-", "--json"}, strings.NewReader(lines), io.Discard, io.Discard)
		if status != 0 {
			b.Fatalf("exit status %d", status)
		}
	}
	reportRatio(b, peer, "textbook")
}
