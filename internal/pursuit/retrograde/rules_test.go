package retrograde

import (
	"reflect"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// These costs of an image make a table use symmetry always, or never.
const (
	alwaysSymmetric = 1e-9
	neverSymmetric  = 1e18
)

func valueOf(o textbook.Outcome) int {
	switch {
	case o.Capture:
		return o.Turns
	case o.Escape:
		return EscapeIn(o.Turns)
	}
	return Never
}

func TestEveryRuleMatchesThePlainSolver(t *testing.T) {
	kinds := map[[2]bool]int{}
	for seed := range uint64(testkit.Sweep(150, 1500)) {
		r := rng.New(seed, "rules", 0)
		k := 1 + int(seed%3)
		g := testkit.RandomGame(t, r, k, []int{9, 4, 3}[k-1])
		g = testkit.Must(g.WithRules(textbook.RandomRules(r, g)))(t)
		want := textbook.SolvePlainly(g)
		o := Options{Values: true, Memory: int64(seed%2) << 30, imageCost: alwaysSymmetric, kernels: &available()[r.Intn(len(available()))]}
		table := testkit.Must(Build(t.Context(), g, o))(t)

		longest := 0
		for _, pursuers := range want.Placings() {
			for evader := range int32(len(g.Cells)) {
				outcome := want.Outcome(pursuers, evader)
				kinds[[2]bool{outcome.Capture, outcome.Escape}]++
				longest = max(longest, valueOf(outcome))
				if got := table.Value(pursuers, evader); got != valueOf(outcome) {
					t.Fatalf("seed %d, %+v: %v against %d is worth %d, want %+v", seed, g.Rules, pursuers, evader, got, outcome)
				}
			}
		}
		if turns, always := table.Longest(); always != (longest < Never) || always && turns != longest {
			t.Fatalf("seed %d: the longest is %d, %t; want %d", seed, turns, always, longest)
		}
		checkBestStart(t, seed, table, want)
	}
	if len(kinds) != 3 {
		t.Errorf("the games should show captures, escapes and neither; got %v", kinds)
	}
}

func checkBestStart(t *testing.T, seed uint64, table *Table, want *textbook.Plain) {
	t.Helper()
	placing, value := table.Best, table.Turns
	if placing == nil {
		placing, value = table.Guard.Placing, max(Never, table.Guard.Value)
	}
	if value != valueOf(want.Best()) || placing != nil && value != valueOf(want.Worst(placing)) {
		t.Fatalf("seed %d: the best start %v is worth %d, want %+v", seed, placing, value, want.Best())
	}
}

func TestPerfectPlayEndsAsTheValueSays(t *testing.T) {
	for seed := range uint64(300) {
		r := rng.New(seed, "play", 0)
		g := testkit.RandomGame(t, r, 2, 7)
		g = testkit.Must(g.WithRules(textbook.RandomRules(r, g)))(t)
		at := game.Position{testkit.RandomCells(r, g, 2), testkit.RandomCells(r, g, 1)}
		if g.Exclusive && at[0][0] == at[0][1] {
			continue
		}
		table := testkit.Must(Build(t.Context(), g, Options{Values: true}))(t)
		want := table.Value(at[0], at[1][0])
		if got := playOut(t, table, at); got != want {
			t.Fatalf("seed %d: play came to %d, and the table says %d", seed, got, want)
		}
	}
}

// playOut plays both sides from the table, checks every move, and returns the value of the result.
func playOut(t *testing.T, table *Table, at game.Position) int {
	t.Helper()
	g, atlas := table.game, game.Atlas{}
	g.Resolve(game.Pursuers, at[0], at[1])
	for ply := range 200 {
		switch at[1][0] {
		case game.Captured:
			return (ply + 1) / 2
		case game.Escaped:
			return EscapeIn(ply / 2)
		}
		side := game.Side(ply % 2)
		to := []int32{table.Evade(atlas, at[0], at[1][0])}
		if side == game.Pursuers {
			to = table.Pursue(atlas, at[0], at[1][0])
		}
		if fault, _ := g.CheckMove(side, at, to); fault != game.Legal {
			t.Fatalf("the move %v from %v has the fault %d", to, at, fault)
		}
		at[side] = to
		g.Resolve(side, at[0], at[1])
	}
	return Never
}

// symmetricGame returns a game on a board that one of its own symmetries has put walls and exits on.
func symmetricGame(t *testing.T, r *rng.Stream, k, side int) *game.Game {
	t.Helper()
	width := 2 + r.Intn(side)
	height := []int{width, 2 + r.Intn(side)}[r.Intn(2)]
	open := testkit.Game(t, game.FromMap(testkit.Open(t, testkit.Grids[r.Intn(6)], width, height)), k)
	wall := r.Intn(len(open.Cells))
	cells := slices.DeleteFunc(game.Identity(len(open.Cells)), func(c int32) bool {
		return len(open.Cells) > 9 && slices.ContainsFunc(open.Symmetries(), func(s game.Symmetry) bool { return s[wall] == c })
	})

	pieces := slices.Clone(open.Pieces[game.Pursuers])
	if len(cells) < 20 {
		pieces[0].Speed = 1 + r.Intn(2)
	}
	g := testkit.Must(game.New(open.Part(cells), pieces, open.Pieces[game.Evaders]))(t)
	rules := textbook.RandomRules(r, g)
	for _, exit := range rules.Exits {
		for _, s := range g.Symmetries() {
			rules.Exits = append(rules.Exits, s[exit])
		}
	}
	return testkit.Must(g.WithRules(rules))(t)
}

func TestSymmetryChangesNoAnswer(t *testing.T) {
	used := 0
	for seed := range uint64(testkit.Sweep(70, 500)) {
		r := rng.New(seed, "symmetry", 0)
		k := 1 + int(seed%3)
		g := symmetricGame(t, r, k, []int{14, 6, 3}[k-1])
		got := testkit.Must(Build(t.Context(), g, Options{Values: true, Jobs: 2, imageCost: alwaysSymmetric}))(t)
		if !got.placings.symmetric() {
			continue
		}
		used++
		solved, images := got.placings.countRows(k, got.placings.sorted)
		if int(solved) != got.placings.solved || int(images) != len(got.placings.images) {
			t.Fatalf("seed %d: %v and %v rows were planned, and there are %d in all", seed, solved, images, got.placings.size())
		}
		want := testkit.Must(Build(t.Context(), g, Options{Values: true, imageCost: neverSymmetric}))(t)
		if a, b := answers(t, got, seed), answers(t, want, seed); !reflect.DeepEqual(a, b) {
			t.Fatalf("seed %d: with symmetry\n%v\nand without\n%v", seed, a, b)
		}
	}
	if used < 20 {
		t.Errorf("only %d tables used symmetry", used)
	}
}

// answers asks a table all kinds of question.
func answers(t *testing.T, table *Table, seed uint64) []any {
	t.Helper()
	won, least := table.Tally()
	lasting, evader := table.Lasting(t.Context(), 3)
	all := []any{table.Rounds, table.Best, table.Turns, table.longest, table.Guard.Value, table.Guard.Leaks, won, least, lasting, evader}
	r := rng.New(seed, "questions", 0)
	for range 40 {
		at := testkit.RandomCells(r, table.game, table.placings.k+1)
		if len(slices.Compact(slices.Sorted(slices.Values(at)))) == len(at) {
			all = append(all, table.Value(at[1:], at[0]), table.Havens(at[1:]))
		}
	}
	return all
}

func TestOpenBoardsHaveTheirSymmetries(t *testing.T) {
	for _, tt := range []struct {
		grid                tilemap.Grid
		width, height, want int
	}{
		{tilemap.Square4, 5, 5, 8},
		{tilemap.Square8, 5, 4, 4},
		{tilemap.HexOddR, 18, 18, 2}, // a half turn
		{tilemap.HexEvenQ, 5, 5, 2},  // a reflection
		{tilemap.HexOddR, 2, 2, 4},   // a rhombus
	} {
		g := testkit.Game(t, game.FromMap(testkit.Open(t, tt.grid, tt.width, tt.height)), 1)
		if got := len(g.Symmetries()); got != tt.want {
			t.Errorf("%s %d×%d has %d symmetries, want %d", tt.grid, tt.width, tt.height, got, tt.want)
		}
	}
}
