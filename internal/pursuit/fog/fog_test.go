package fog

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func newSolver(t *testing.T, g *game.Game) *Solver {
	t.Helper()
	table := testkit.Must(retrograde.Build(t.Context(), g, retrograde.Options{Values: true}))(t)
	return New(g, table, Options{Budget: 1 << 30, Memory: 1 << 30})
}

func valueOf(o textbook.Outcome) int {
	switch {
	case o.Capture:
		return o.Turns
	case o.Escape:
		return retrograde.EscapeIn(o.Turns)
	}
	return retrograde.Never
}

// randomGame returns a tiny game of limited sight, half the time with variants of the rules.
func randomGame(t *testing.T, seed uint64) (*game.Game, *rng.Stream) {
	t.Helper()
	r := rng.New(seed, "fog", 0)
	k := 1 + int(seed%3/2)
	for {
		g := testkit.RandomGame(t, r, k, 5)
		if seed%2 == 0 {
			g = testkit.Must(g.WithRules(textbook.RandomRules(r, g)))(t)
		}
		g.Sight = r.Intn(3)
		g.Occlusion = r.Intn(3) == 0
		if n := len(g.Cells); n > 4 && n <= []int{15, 8}[k-1] && Check(g) == nil {
			return g, r
		}
	}
}

func TestValuesMatchABruteForce(t *testing.T) {
	kinds := map[[2]bool]int{}
	for seed := range uint64(testkit.Sweep(50, 600)) {
		g, r := randomGame(t, seed)
		plain, s := textbook.NewFog(g), newSolver(t, g)
		everywhere := game.Identity(len(g.Cells))
		placings := textbook.SolvePlainly(g).Placings()

		want := plain.Outcome(placings, everywhere)
		kinds[[2]bool{want.Capture, want.Escape}]++
		got, starts, err := s.Value(t.Context(), nil, nil)
		if err != nil || got != valueOf(want) || starts != nil && plain.Outcome([][]int32{starts}, everywhere) != want {
			t.Fatalf("seed %d: got %d from %v, and %v; want %+v", seed, got, starts, err, want)
		}

		// The same solver goes on to other starts, with all that it has learned.
		for range 3 {
			pursuers := placings[r.Intn(len(placings))]
			maybe := testkit.RandomCells(r, g, 1+r.Intn(3))
			want := valueOf(plain.Outcome([][]int32{pursuers}, maybe))
			if got, _, err := s.Value(t.Context(), pursuers, maybe); err != nil || got != want {
				t.Fatalf("seed %d: %v against %v is worth %d, and %v; want %d", seed, pursuers, maybe, got, err, want)
			}
			if want > 0 && want != retrograde.Never {
				checkLine(t, g, testkit.Must(s.Line(t.Context(), pursuers, maybe, want))(t), want)
			}
		}
	}
	if len(kinds) != 3 {
		t.Errorf("the games should show captures, escapes and neither; got %v", kinds)
	}
}

// checkLine replays a line by the rules, and checks that it ends as its value says.
func checkLine(t *testing.T, g *game.Game, line [][]int32, value int) {
	t.Helper()
	k := len(g.Pieces[game.Pursuers])
	at := game.Position{line[0][:k], {line[0][k]}}
	for i, next := range line[1:] {
		side := game.Side(i % 2)
		to := game.Position{next[:k], {next[k]}}[side]
		if fault, _ := g.CheckMove(side, at, to); fault != game.Legal || game.Gone(at[1][0]) {
			t.Fatalf("move %d of %v is not legal", i, line)
		}
		at[side] = to
		g.Resolve(side, at[0], at[1])
	}
	got := map[int32]int{game.Captured: len(line) / 2, game.Escaped: retrograde.EscapeIn(len(line) / 2)}[at[1][0]]
	if got != value {
		t.Fatalf("the line %v is worth %d, want %d", line, got, value)
	}
}

// The pursuers here get only what a match shows them.
func TestTheStrategyKeepsItsPromiseInAMatch(t *testing.T) {
	for seed := range uint64(testkit.Sweep(150, 1000)) {
		g, r := randomGame(t, seed)
		s := newSolver(t, g)
		value, pursuers, _ := s.Value(t.Context(), nil, nil)
		if pursuers == nil || value > retrograde.Never {
			continue
		}
		at := game.Position{pursuers, testkit.RandomCells(r, g, 1)}
		if turns := playRandomEvader(t, s, r, at); turns > value {
			t.Fatalf("seed %d: play came to %d, and %d was promised", seed, turns, value)
		}
	}
}

// playRandomEvader returns the value that the strategy comes to. It checks that a new solver makes the same moves.
func playRandomEvader(t *testing.T, s *Solver, r *rng.Stream, at game.Position) int {
	t.Helper()
	g := s.game
	belief := s.beliefOf(nil)
	observe := func() (maybe []int32) {
		s.look(s.placingOf(at[0]), belief, func(part set) bool {
			if part.has(s.stepper.BitOf[at[1][0]]) {
				belief = slices.Clone(part)
			}
			return true
		})
		for bit := range belief.bits() {
			maybe = append(maybe, s.stepper.CellOf[bit])
		}
		return maybe
	}
	for turns := range 30 {
		if g.Caught(at[0], at[1][0]) {
			return turns
		}
		maybe := observe()
		move, _, err := s.Move(t.Context(), at[0], maybe)
		fresh, _, _ := New(g, s.table, s.Options).Move(t.Context(), at[0], maybe)
		if err != nil || move == nil || !slices.Equal(move, fresh) {
			t.Fatalf("the move from %v is %v, and %v; a new solver's is %v", at, move, err, fresh)
		}
		at[0] = move
		if g.Caught(at[0], at[1][0]) {
			return turns + 1
		}
		observe()
		s.stepper.Step(belief, belief, at[0])
		var moves []int32
		g.EachLegalMove(game.Evaders, at, func(to []int32) bool {
			if !g.Caught(at[0], to[0]) {
				moves = append(moves, to[0])
			}
			return true
		})
		at[1][0] = moves[r.Intn(len(moves))]
		if g.IsExit(at[1][0]) {
			return retrograde.EscapeIn(turns + 1)
		}
	}
	return retrograde.Never
}

// These values come from a separate program, which searched the beliefs with dominance by supersets.
func TestOpenBoardsHaveTheirKnownValues(t *testing.T) {
	const never = retrograde.Never
	for _, tt := range []struct {
		pursuers, sight int
		quick           int   // how many of the boards are solved in every run
		turns           []int // from 3×3 up
	}{
		{2, 3, 7, []int{1, 2, 2, 3, 4, 5, 7, 9, 10, 12, 14, 15}},
		{2, 1, 4, []int{1, 2, 4, 5, 11, 18, never}},
		{1, 2, 6, []int{2, 3, 5, 11, never, never}},
	} {
		for i, want := range tt.turns[:testkit.Sweep(tt.quick, len(tt.turns))] {
			g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.HexEvenR, i+3, i+3)), tt.pursuers)
			g.Sight = tt.sight
			if got, _, err := newSolver(t, g).Value(t.Context(), nil, nil); err != nil || got != want {
				t.Errorf("%d pursuers who see %d on a side of %d: got %d, and %v; want %d", tt.pursuers, tt.sight, i+3, got, err, want)
			}
		}
	}
}

func TestALimitStopsTheSearchAndSpoilsNothing(t *testing.T) {
	g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.HexEvenR, 6, 6)), 2)
	g.Sight = 1
	s := newSolver(t, g)
	ample := s.Options
	for _, tight := range []Options{{Budget: 3000, Memory: ample.Memory}, {Budget: ample.Budget, Memory: 1000}} {
		s.Options = tight
		if _, _, err := s.Value(t.Context(), nil, nil); !errors.As(err, new(*tilemap.LimitError)) {
			t.Errorf("with %+v: got %v, want a limit", tight, err)
		}
	}
	s.Options = ample
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := s.Value(cancelled, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if got, _, err := s.Value(t.Context(), nil, nil); err != nil || got != 5 {
		t.Errorf("afterwards: got %d, and %v; want 5", got, err)
	}
}
