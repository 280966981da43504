package chase_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// lcf returns a ring with a chord from each vertex, as in Frucht's notation.
func lcf(t *testing.T, n int, chords ...int) *chase.Board {
	var edges [][2]int
	for v := range n {
		edges = append(edges, [2]int{v, (v + 1) % n}, [2]int{v, (v + n + chords[v%len(chords)]) % n})
	}
	return testkit.Must(chase.NewGraph(n, edges))(t)
}

func TestPublishedCopNumbersAndCaptureTimes(t *testing.T) {
	for _, tt := range []struct {
		name                   string
		board                  *chase.Board
		given, pursuers, turns int
	}{
		{"Petersen", testkit.Must(chase.ParseGraph("", "IheA@GUAo"))(t), 0, 3, 1},
		{"dodecahedron", lcf(t, 20, 10, 7, 4, -4, -7, 10, -4, 7, -7, 4), 0, 3, 3},
		{"Heawood", lcf(t, 14, 5, -5), 0, 3, 2},
		{"Robertson", lcf(t, 19, 8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4), 0, 4, 2},
		{"hex 9", open(t, tilemap.HexEvenR, 9, 9), 0, 1, 9},
		{"hex 9, two", open(t, tilemap.HexOddQ, 9, 9), 2, 2, 5},
		{"hex 18", open(t, tilemap.HexOddR, 18, 18), 0, 1, 20},
		{"hex 18, two", open(t, tilemap.HexEvenQ, 18, 18), 2, 2, 11},
	} {
		s := solve(t, tt.board, chase.SolveOptions{Pursuers: walkers(tt.given)})
		if !s.Capture || s.Pursuers != tt.pursuers || s.Turns != tt.turns {
			t.Errorf("%s: %d pursuers in %d turns, want %d in %d", tt.name, s.Pursuers, s.Turns, tt.pursuers, tt.turns)
		}
	}
	lak := board(t, testkit.Must(mapfile.Read(testkit.Data(t, "movingai/lak110d.map")))(t))
	if s := solve(t, lak, chase.SolveOptions{Pursuers: walkers(2)}); s.Turns != 14 {
		t.Errorf("lak110d takes %d turns, want 14", s.Turns)
	}
}

// The formula is Mehrabian's, arXiv 1008.4424.
func TestSquareGrids(t *testing.T) {
	for m := 2; m <= 10; m++ {
		for n := m; n <= 10; n++ {
			if s := solve(t, open(t, tilemap.Square4, m, n), chase.SolveOptions{}); s.Pursuers != 2 || s.Turns != (m+n)/2-1 {
				t.Errorf("%d×%d: %d pursuers in %d turns, want 2 in %d", m, n, s.Pursuers, s.Turns, (m+n)/2-1)
			}
		}
	}
}

// The counts are the published ones.
func TestCountsOfSmallGraphs(t *testing.T) {
	counts := map[int]map[int]int{7: {1: 403, 2: 450}, 8: {1: 3791, 2: 7326}, 9: {1: 65561, 2: 195519}}
	for n := 7; n <= testkit.Sweep(8, 9); n++ {
		want := counts[n]
		got := map[int]int{}
		for line := range strings.Lines(testkit.Output(t, "", "nauty-geng", "-qc", fmt.Sprint(n))) {
			got[solve(t, testkit.Must(chase.ParseGraph("", line))(t), chase.SolveOptions{}).Pursuers]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("on %d vertices, graphs by pursuers needed: %v, want %v", n, got, want)
		}
	}
}

func papersBoard(t *testing.T) *chase.Board {
	t.Helper()
	return board(t, testkit.Text(t, `{"grid":"hex-even-r","tiles":{"#":["solid"]}}`,
		"......... ......... ...##.... ....##... ......... .#....... .#....... ......... ........."))
}

func TestThePapersBoard(t *testing.T) {
	b := papersBoard(t)
	table := testkit.Must(chase.NewTable(t.Context(), b, chase.SolveOptions{Pursuers: walkers(2)}))(t)
	if worst, always := table.Worst(); !always || worst != 13 || solve(t, b, chase.SolveOptions{}).Turns != 6 {
		t.Errorf("the worst position takes %d turns, want 13, and the best start 6", worst)
	}
}
