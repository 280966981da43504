package chase_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

var methods = []chase.AI{chase.Exact, chase.AlphaBeta, chase.LG}

// innerGame returns the game of some options on a map, and the starts that they give.
func innerGame(t *testing.T, b *chase.Board, o chase.SolveOptions) (g *game.Game, at []int32) {
	t.Helper()
	whole := game.FromMap(b.Map())
	var pieces []game.Piece
	for _, p := range slices.Concat(o.Pursuers, o.Evaders) {
		pieces = append(pieces, game.Piece{Gait: game.Gait{Speed: max(1, p.Speed), Fly: p.Fly}})
		if p.Start != nil {
			at = append(at, whole.At(*p.Start))
		}
	}
	rules := game.Rules{Exclusive: o.Exclusive, Lazy: o.Lazy, Radius: o.CaptureRadius}
	for _, exit := range o.Exits {
		rules.Exits = append(rules.Exits, whole.At(exit))
	}
	k := len(o.Pursuers)
	g = testkit.Must(game.New(whole, pieces[:k], pieces[k:]))(t)
	if o.Sight != 0 {
		g.Sight = o.Sight
	}
	return testkit.Must(g.WithRules(rules))(t), at
}

// byTextbook returns the turns that the options are worth, or textbook.Escapes.
func byTextbook(t *testing.T, b *chase.Board, o chase.SolveOptions) int {
	t.Helper()
	g, at := innerGame(t, b, o)
	s := textbook.Solve(g)
	k := len(o.Pursuers)
	if len(at) == 0 {
		return s.CaptureTime()
	}
	if len(at) > k {
		return s.Value(at[:k], at[k])
	}
	worst := 0
	for evader := range int32(len(g.Cells)) {
		if s.Value(at, evader) == textbook.Escapes {
			return textbook.Escapes
		}
		worst = max(worst, s.Value(at, evader))
	}
	return worst
}

// replay checks that a solution's play is legal, and ends as it should.
func replay(t *testing.T, b *chase.Board, o chase.SolveOptions, s chase.Solution) {
	t.Helper()
	m := testkit.Must(chase.NewMatch(b, chase.Rules{
		Pursuers:      startingAt(o.Pursuers, s.Play[0].Pursuers),
		Evaders:       startingAt(o.Evaders, s.Play[0].Evaders),
		Exits:         o.Exits,
		Exclusive:     o.Exclusive,
		Lazy:          o.Lazy,
		CaptureRadius: o.CaptureRadius,
	}))(t)
	for _, state := range s.Play[1:] {
		if err := m.Play(moveTo(m, state)); err != nil {
			t.Fatal(err)
		}
	}
	ends := s.Capture || s.Escape
	if m.Over() != ends || (m.Escaped() > 0) != s.Escape || ends && m.Turns() != s.Turns+s.EscapeTurns || !ends && len(s.Loop) == 0 {
		t.Fatalf("the play ends after %d turns with %d captured, but the solution is %+v", m.Turns(), m.Captured(), s)
	}
}

// moveTo returns the move that leads to a state. An evader that is gone there has stepped onto a pursuer.
func moveTo(m *chase.Match, state chase.State) []tilemap.Cell {
	if m.ToMove() == chase.Pursuers {
		return state.Pursuers
	}
	move := slices.Clone(state.Evaders)
	for i, c := range move {
		for _, to := range m.View(chase.Evaders).Moves(i) {
			if c == chase.Gone && slices.Contains(state.Pursuers, to) {
				move[i] = to
			}
		}
	}
	return move
}

// dropSomeStarts often lets the evader choose its start, and sometimes the pursuers too.
func dropSomeStarts(r *rng.Stream, o *chase.SolveOptions) {
	free := r.Intn(4)
	if free < 2 {
		o.Evaders = startingAt(o.Evaders, nil)
	}
	if free == 0 {
		o.Pursuers = startingAt(o.Pursuers, nil)
	}
}

func TestEveryMethodMatchesTheTextbook(t *testing.T) {
	for seed := range uint64(testkit.Sweep(100, 900)) {
		r := rng.New(seed, "solve", 0)
		k := 1 + int(seed%3)
		b := randomBoard(t, r, []int{8, 5, 4}[k-1])
		o := chase.SolveOptions{Pursuers: randomPieces(r, b, k), Evaders: randomPieces(r, b, 1), Play: seed%5 > 0}
		dropSomeStarts(r, &o)
		want := byTextbook(t, b, o)
		all := methods
		if want >= 0 && want*k <= 3 {
			all = append(slices.Clip(all), chase.Minimax)
		}
		for _, o.Method = range all {
			s := solve(t, b, o)
			if s.Capture != (want != textbook.Escapes) || s.Capture && s.Turns != want {
				t.Fatalf("seed %d, %s: %+v, want %d turns", seed, o.Method, s, want)
			}
			if s.Capture && byTextbook(t, b, chase.SolveOptions{Pursuers: startingAt(o.Pursuers, s.Starts), Evaders: o.Evaders}) != want {
				t.Fatalf("seed %d, %s: the starts %v do not take %d turns", seed, o.Method, s.Starts, want)
			}
			if o.Play {
				replay(t, b, o, s)
			}
		}
	}
}

func TestSearchesAgreeOnSeveralEvaders(t *testing.T) {
	for seed := range uint64(testkit.Sweep(20, 100)) {
		r := rng.New(seed, "several", 0)
		b := randomBoard(t, r, 4)
		o := chase.SolveOptions{Pursuers: randomPieces(r, b, 1+r.Intn(2)), Evaders: randomPieces(r, b, 2), Play: true}
		alone := byTextbook(t, b, chase.SolveOptions{Pursuers: o.Pursuers, Evaders: o.Evaders[:1]})
		var first chase.Solution
		for i, method := range methods[1:] {
			o.Method = method
			s := solve(t, b, o)
			replay(t, b, o, s)
			if i == 0 {
				first = s
			}
			if s.Capture && (alone == textbook.Escapes || s.Turns < alone) || outcomeOf(s) != outcomeOf(first) {
				t.Fatalf("seed %d, %s: %+v, but the first alone lasts %d and the first method gave %+v", seed, method, s, alone, first)
			}
		}
	}
}

// The pursuers have many positions, and from none can they come near the cell at the top right.
func TestASearchProvesThatAWalledOffEvaderEscapes(t *testing.T) {
	b := board(t, testkit.Text(t, `{"grid": "hex-even-r", "tiles": {"#": ["solid"]}}`, ".##. ...# .... ...#"))
	pursuers := startingAt(walkers(3), []tilemap.Cell{{Y: 1}, {Y: 2}, {Y: 3}})
	pursuers[2].Fly = true
	for _, method := range methods {
		if s := solve(t, b, chase.SolveOptions{Pursuers: pursuers, Evaders: walkers(1), Method: method}); s.Capture {
			t.Errorf("%s: got %+v, want an escape", method, s)
		}
	}
}

func TestPartsNeedTheSumOfTheirPursuers(t *testing.T) {
	b := text(t, "...#.#. .#.#.## ...#.#.") // a ring, a path and two lone cells
	if s := solve(t, b, chase.SolveOptions{}); s.Pursuers != 5 || s.Turns != 2 || len(s.Starts) != 5 {
		t.Errorf("got %+v, want 5 pursuers in 2 turns", s)
	}
	if s := solve(t, b, chase.SolveOptions{Pursuers: walkers(4)}); s.Capture || len(s.Loop) == 0 {
		t.Errorf("got %+v, want an escape", s)
	}
}

func TestSmallGraphsLoopAlongEdges(t *testing.T) {
	for line := range strings.Lines(testkit.Output(t, "", "nauty-geng", "-q", "6")) {
		b := testkit.Must(chase.ParseGraph("", line))(t)
		quick := solve(t, b, chase.SolveOptions{Pursuers: walkers(1)})
		full := solve(t, b, chase.SolveOptions{Pursuers: walkers(1), Play: true})
		if quick.Capture != full.Capture || quick.Turns != full.Turns || quick.Capture == (len(quick.Loop) > 0) {
			t.Fatalf("%s: %+v, but by the table %+v", line, quick, full)
		}
		for i, c := range quick.Loop {
			if next := quick.Loop[(i+1)%len(quick.Loop)]; next != c && !slices.Contains(b.Neighbors(c), next) {
				t.Fatalf("%s: the loop %v jumps", line, quick.Loop)
			}
		}
	}
}

func TestLimitsAreNotAnswers(t *testing.T) {
	b := open(t, tilemap.HexOddR, 18, 18)
	for want, o := range map[string]chase.SolveOptions{
		"2 pursuers would fit": {Pursuers: walkers(3), Memory: 64 << 20},
		"not even 1":           {Memory: 100},
		"more rows":            {Pursuers: walkers(9)},
		"budget of 1000":       {Pursuers: walkers(2), Method: chase.Minimax, Budget: 1000},
		"filled its memory":    {Pursuers: walkers(2), Method: chase.AlphaBeta, Memory: 1 << 16},
		"joint moves":          {Pursuers: walkers(9), Method: chase.AlphaBeta},
	} {
		s, err := chase.Solve(t.Context(), b, o)
		if !errors.As(err, new(*tilemap.LimitError)) || !strings.Contains(err.Error(), want) || s.Cells != 324 {
			t.Errorf("got %v, want a limit that says %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range methods {
		if _, err := chase.Solve(ctx, b, chase.SolveOptions{Pursuers: walkers(2), Method: method}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s goes on after its context ends: %v", method, err)
		}
	}
}

// An evader that starts on a pursuer is captured, so the table's value for the other stands.
func TestAnEvaderCapturedAtTheStartChangesNothing(t *testing.T) {
	for seed := range uint64(testkit.Sweep(60, 300)) {
		r := rng.New(seed, "captured", 0)
		b := randomBoard(t, r, 4)
		o := chase.SolveOptions{Pursuers: randomPieces(r, b, 1), Evaders: randomPieces(r, b, 1)}
		want := solve(t, b, o)
		o.Evaders = slices.Insert(o.Evaders, r.Intn(2), chase.Piece{Start: o.Pursuers[0].Start, Speed: 1 + r.Intn(3)})
		for _, o.Method = range []chase.AI{chase.LG, chase.AlphaBeta} {
			if got := solve(t, b, o); got.Capture != want.Capture || got.Turns != want.Turns {
				t.Fatalf("seed %d: %s gives %+v, and the table %+v", seed, o.Method, got, want)
			}
		}
	}
}

func TestATableRefusesNegativeLimits(t *testing.T) {
	for _, o := range []chase.SolveOptions{{Pursuers: walkers(1), Memory: -1}, {Pursuers: walkers(1), Jobs: -1}} {
		if _, err := chase.NewTable(t.Context(), text(t, "..."), o); !errors.As(err, new(*tilemap.InputError)) {
			t.Errorf("%+v: got %v, want bad input", o, err)
		}
	}
}
