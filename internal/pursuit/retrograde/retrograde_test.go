package retrograde

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// scaled returns a value of the textbook on the table's scale.
func scaled(turns int) int {
	if turns == textbook.Escapes {
		return Never
	}
	return turns
}

func checkAgainstTextbook(t *testing.T, r *rng.Stream, table *Table, want *textbook.Solution) {
	t.Helper()
	best := Never
	if table.Best != nil {
		best = table.Turns
	}
	if best != scaled(want.CaptureTime()) {
		t.Fatalf("the best start %v takes %d turns, want %d", table.Best, best, want.CaptureTime())
	}
	k := table.placings.k
	for i := range 150 {
		at := testkit.RandomCells(r, table.game, k+1)
		if i < 30 {
			copy(at, table.Best)
		}
		got := table.Value(at[:k], at[k])
		if got != scaled(want.Value(at[:k], at[k])) || slices.Equal(at[:k], table.Best) && got > best {
			t.Fatalf("%v is worth %d, want %d", at, got, want.Value(at[:k], at[k]))
		}
	}
}

func TestEveryKernelMatchesTheTextbook(t *testing.T) {
	for seed := range uint64(testkit.Sweep(60, 600)) {
		r := rng.New(seed, "table", 0)
		k := 1 + int(seed%4)
		g := testkit.RandomGame(t, r, k, []int{26, 11, 5, 3}[k-1])
		want := textbook.Solve(g)
		for _, kernels := range available() {
			t.Logf("seed %d, %s", seed, kernels.name)
			table := testkit.Must(Build(t.Context(), g, Options{Values: true, Jobs: 1 + r.Intn(3), kernels: &kernels}))(t)
			checkAgainstTextbook(t, r, table, want)
		}
	}
}

func TestDiamondGridsMatchTheTextbook(t *testing.T) {
	grids := []tilemap.Grid{tilemap.DiamondOddR, tilemap.DiamondEvenR, tilemap.DiamondOddQ, tilemap.DiamondEvenQ}
	for seed := range uint64(24) {
		r := rng.New(seed, "diamonds", 0)
		m := testkit.Random(t, r, grids[seed%4], 3+r.Intn(4), 3+r.Intn(4), []string{".", ".....#"}[seed/4%2])
		g := testkit.Game(t, game.FromMap(m), 2)
		table := testkit.Must(Build(t.Context(), g, Options{Values: true, imageCost: alwaysSymmetric}))(t)
		checkAgainstTextbook(t, r, table, textbook.Solve(g))
	}
}

func TestLastingFindsEveryValueOfTheTextbook(t *testing.T) {
	for seed := range uint64(testkit.Sweep(40, 400)) {
		g := testkit.RandomGame(t, rng.New(seed, "lasting", 0), 2, 6)
		want := textbook.Solve(g)
		table := testkit.Must(Build(t.Context(), g, Options{Values: true}))(t)
		n := int32(len(g.Cells))
		occurs := map[int]bool{}
		for i := range n * n * n {
			value := want.Value([]int32{i % n, i / n % n}, i/n/n)
			occurs[value] = true
			if value > table.Rounds+1 {
				t.Fatalf("seed %d: a position needs %d turns, after only %d rounds", seed, value, table.Rounds)
			}
		}
		for turns := 1; turns < 40; turns++ {
			pursuers, evader := table.Lasting(t.Context(), turns)
			if (pursuers != nil) != occurs[turns] || pursuers != nil && want.Value(pursuers, evader) != turns {
				t.Fatalf("seed %d: for %d turns, got %v and %d", seed, turns, pursuers, evader)
			}
		}
	}
}

func randomSmallGraph(r *rng.Stream) ([]uint16, *game.Board) {
	n := 1 + r.Intn(MaxSmall)
	near := make([]uint16, n)
	var edges [][2]int32
	for i := range n + r.Intn(2*n) {
		a, b := i%n, r.Intn(n)
		edges = append(edges, [2]int32{int32(a), int32(b)})
		near[a] |= 1<<a | 1<<b
		near[b] |= 1<<a | 1<<b
	}
	return near, game.FromGraph(n, nil, edges)
}

func TestShortcutsMatchTheTable(t *testing.T) {
	for seed := range uint64(testkit.Sweep(1500, 20000)) {
		near, b := randomSmallGraph(rng.New(seed, "small", 0))
		if Connected(near) != (len(game.Components(b.Walk)) == 1) {
			t.Fatalf("seed %d: Connected is wrong", seed)
		}
		for k := 1; k <= 2 && Connected(near); k++ {
			lazy := seed%3 == 0
			g := testkit.Must(testkit.Game(t, b, k).WithRules(game.Rules{Lazy: lazy}))(t)
			table := testkit.Must(Build(t.Context(), g, Options{UntilWon: true}))(t)
			best, count, turns := Small(near, k, lazy)
			if turns != table.Turns || !slices.Equal(best[:count], table.Best) {
				t.Fatalf("seed %d, %d pursuers: got %v in %d, want %v in %d", seed, k, best[:count], turns, table.Best, table.Turns)
			}
			if k == 1 && Dismantlable(t.Context(), b.Walk) != (count == 1) {
				t.Fatalf("seed %d: Dismantlable is wrong", seed)
			}
		}
	}
}

func TestProgressRisesAndCanStopATable(t *testing.T) {
	g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.Square4, 7, 7)), 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reports []float64
	_, err := Build(ctx, g, Options{Progress: func(round int, done float64) {
		reports = append(reports, float64(round)+done)
		if round == 3 {
			cancel()
		}
	}})
	last := reports[len(reports)-1]
	if !errors.Is(err, context.Canceled) || !slices.IsSorted(reports) || last < 3 || last > 3.5 {
		t.Errorf("got %v after the reports %v; want them to rise, and to end early in round 3", err, reports)
	}
}
