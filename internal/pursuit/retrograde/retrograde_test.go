package retrograde

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
)

func TestEveryKernelMatchesTheTextbook(t *testing.T) {
	for seed := range uint64(testkit.Sweep(80, 400)) {
		r := rng.New(seed, "table", 0)
		k := 1 + int(seed%4)
		g := testkit.RandomGame(t, r, k, []int{26, 11, 5, 3}[k-1])
		want := textbook.Solve(g)
		for _, kernels := range available() {
			table := testkit.Must(Build(t.Context(), g, Options{Values: true, Jobs: 1 + r.Intn(3), kernels: &kernels}))(t)
			if turns := want.CaptureTime(); (table.Best == nil) != (turns == textbook.Escapes) || table.Best != nil && table.Turns != turns {
				t.Fatalf("seed %d, %s: best %v in %d turns, want %d", seed, kernels.name, table.Best, table.Turns, turns)
			}
			for i := range 150 {
				at := testkit.RandomCells(r, g, k+1)
				if i < 30 && table.Best != nil {
					copy(at, table.Best)
				}
				got, value := table.Value(at[:k], at[k]), want.Value(at[:k], at[k])
				if got != value && (got != Escapes || value != textbook.Escapes) || slices.Equal(at[:k], table.Best) && got > table.Turns {
					t.Fatalf("seed %d, %s: %v is worth %d, want %d", seed, kernels.name, at, got, value)
				}
			}
		}
	}
}

func TestLastingFindsEveryValueOfTheTextbook(t *testing.T) {
	for seed := range uint64(testkit.Sweep(80, 400)) {
		g := testkit.RandomGame(t, rng.New(seed, "lasting", 0), 2, 6)
		want, table, n := textbook.Solve(g), testkit.Must(Build(t.Context(), g, Options{Values: true}))(t), int32(len(g.Cells))
		occurs := map[int]bool{}
		for i := range n * n * n {
			value := want.Value([]int32{i % n, i / n % n}, i/n/n)
			if occurs[value] = true; value != textbook.Escapes && value > table.Rounds+1 {
				t.Fatalf("seed %d: a position needs %d turns, after only %d rounds", seed, value, table.Rounds)
			}
		}
		for turns := 1; turns < 40; turns++ {
			if pursuers, evader := table.Lasting(t.Context(), turns); (pursuers != nil) != occurs[turns] || pursuers != nil && want.Value(pursuers, evader) != turns {
				t.Fatalf("seed %d: for %d turns, got %v and %d", seed, turns, pursuers, evader)
			}
		}
	}
}

func TestShortcutsMatchTheTable(t *testing.T) {
	for seed := range uint64(3000) {
		r := rng.New(seed, "small", 0)
		n := 1 + r.Intn(MaxSmall)
		near := make([]uint16, n)
		var edges [][2]int32
		for i := range n + r.Intn(2*n) {
			a, b := i%n, r.Intn(n)
			edges = append(edges, [2]int32{int32(a), int32(b)})
			near[a], near[b] = near[a]|1<<a|1<<b, near[b]|1<<a|1<<b
		}
		b := game.FromGraph(n, nil, edges)
		if Connected(near) != (len(game.Components(b.Walk)) == 1) {
			t.Fatalf("seed %d: Connected is wrong", seed)
		}
		for k := 1; k <= 2 && Connected(near); k++ {
			lazy := seed%3 == 0
			g := testkit.Must(testkit.Game(t, b, k).WithRules(game.Rules{Lazy: lazy}))(t)
			table := testkit.Must(Build(t.Context(), g, Options{UntilWon: true}))(t)
			best, count, turns := Small(near, k, lazy)
			won := count == k
			if won != (table.Best != nil) || won && (turns != table.Turns || !slices.Equal(best[:k], table.Best)) || k == 1 && Dismantlable(b.Walk) != won {
				t.Fatalf("seed %d, %d pursuers: got %v in %d, want %v in %d", seed, k, best, turns, table.Best, table.Turns)
			}
		}
	}
}
