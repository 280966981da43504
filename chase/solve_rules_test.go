package chase_test

import (
	"errors"
	"fmt"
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

func outcomeOf(s chase.Solution) textbook.Outcome {
	return textbook.Outcome{Capture: s.Capture, Escape: s.Escape, Turns: s.Turns + s.EscapeTurns}
}

// plainOutcome solves the options on the whole board, straight from the rules.
func plainOutcome(t *testing.T, b *chase.Board, o chase.SolveOptions) textbook.Outcome {
	t.Helper()
	g, at := innerGame(t, b, o)
	k := len(o.Pursuers)
	plain := textbook.SolvePlainly(g)
	switch {
	case o.Sight != 0 && len(at) == 0:
		return textbook.NewFog(g).Outcome(plain.Placings(), game.Identity(len(g.Cells)))
	case o.Sight != 0 && len(at) == k:
		return textbook.NewFog(g).Outcome([][]int32{at}, game.Identity(len(g.Cells)))
	case o.Sight != 0:
		return textbook.NewFog(g).Outcome([][]int32{at[:k]}, at[k:])
	case len(at) == 0:
		return plain.Best()
	case len(at) == k:
		return plain.Worst(at)
	}
	return plain.Outcome(at[:k], at[k])
}

// randomVariants returns options with any mixture of the rules, and of starts.
func randomVariants(r *rng.Stream, b *chase.Board, k int) chase.SolveOptions {
	cells := b.Cells()
	o := chase.SolveOptions{Play: true, Lazy: r.Intn(3) == 0, CaptureRadius: r.Intn(5) / 4}
	o.Pursuers = randomPieces(r, b, k)
	o.Evaders = randomPieces(r, b, 1)
	o.Exclusive = r.Intn(2) == 0 && (k == 1 || *o.Pursuers[0].Start != *o.Pursuers[1].Start)
	for range r.Intn(4) {
		o.Exits = append(o.Exits, cells[r.Intn(len(cells))])
	}
	if r.Intn(4) == 0 && len(cells) < 9 && !o.Exclusive {
		o.Sight = 1
	}
	dropSomeStarts(r, &o)
	return o
}

// The boards are often in several parts, among which the solver must share out the pursuers.
func TestEveryRuleMatchesThePlainSolver(t *testing.T) {
	for seed := range uint64(testkit.Sweep(200, 1500)) {
		r := rng.New(seed, "variants", 0)
		b, err := chase.NewBoard(testkit.Random(t, r, testkit.Grids[r.Intn(6)], 3+r.Intn(3), 3, "..#"))
		if err != nil {
			continue
		}
		o := randomVariants(r, b, 1+int(seed%2))
		want := plainOutcome(t, b, o)
		s := solve(t, b, o)
		if outcomeOf(s) != want {
			t.Fatalf("seed %d: got %+v, want %+v", seed, s, want)
		}
		if s.Play != nil {
			replay(t, b, o, s)
		}
		if s.Starts != nil {
			o.Pursuers = startingAt(o.Pursuers, s.Starts)
			if got := plainOutcome(t, b, o); got != want {
				t.Fatalf("seed %d: the starts %v give %+v, want %+v", seed, s.Starts, got, want)
			}
		}
		if got := solveFromKeptTable(t, b, o); outcomeOf(got) != want {
			t.Fatalf("seed %d: with a table at hand, got %+v, want %+v", seed, got, want)
		}
		if o.Exits == nil && o.Sight == 0 {
			o.Method = chase.LG
			if got := solve(t, b, o); outcomeOf(got) != want {
				t.Fatalf("seed %d: lg gives %+v, want %+v", seed, got, want)
			}
		}
	}
}

func solveFromKeptTable(t *testing.T, b *chase.Board, o chase.SolveOptions) chase.Solution {
	t.Helper()
	testkit.Must(chase.NewTable(t.Context(), b, o))(t)
	o.Play = false
	return solve(t, b, o)
}

// An evader beside an exit steps onto it unless a guard stands there, so exits that are far apart need one each.
func TestTheFewestGuardsHoldTheExits(t *testing.T) {
	b := text(t, ".......#. .#.#.#.#. .......#.") // The part on the right has no exit, and needs no guard.
	exits := []tilemap.Cell{{X: 0, Y: 0}, {X: 6, Y: 0}, {X: 3, Y: 2}}
	if s := solve(t, b, chase.SolveOptions{Exits: exits}); s.Pursuers != 3 || s.Escape || s.Capture {
		t.Errorf("got %+v, want three guards and no capture", s)
	}
	if s := solve(t, b, chase.SolveOptions{Exits: exits, Pursuers: walkers(2)}); !s.Escape || s.EscapeTurns != 1 {
		t.Errorf("got %+v, want an escape in one turn", s)
	}
}

func TestATableGivesEscapesAndSurvival(t *testing.T) {
	b := text(t, "......#")
	table := testkit.Must(chase.NewTable(t.Context(), b, chase.SolveOptions{Pursuers: walkers(1), Exits: []tilemap.Cell{{X: 5}}}))(t)
	guard := []tilemap.Cell{{X: 1}}
	want := []int{1, 0, 1, chase.GetsOut, chase.GetsOut, chase.GetsOut, 0}
	if got := testkit.Must(table.Survival(guard))(t); !slices.Equal(got, want) {
		t.Errorf("the survival is %v, want %v", got, want)
	}
	if turns, escape, err := table.Escape(guard, tilemap.Cell{X: 3}); turns != 2 || !escape || err != nil {
		t.Errorf("from 3: %d, %t and %v; want an escape in 2 turns", turns, escape, err)
	}
}

// Sullivan, Townsend and Werzanski, arXiv 1606.08485.
func TestOnlyTheRooksGraphNeedsThreeLazyPursuers(t *testing.T) {
	rooks := testkit.Must(chase.NewGraph(9, edgesWhere(9, func(a, b int) bool { return a/3 == b/3 || a%3 == b%3 })))(t)
	if s := solve(t, rooks, chase.SolveOptions{Lazy: true}); s.Pursuers != 3 {
		t.Errorf("K3□K3 needs %d, want 3", s.Pursuers)
	}
	for n := 4; n <= testkit.Sweep(8, 9); n++ {
		needThree := 0
		for line := range strings.Lines(testkit.Output(t, "", "nauty-geng", "-qc", fmt.Sprint(n))) {
			if solve(t, testkit.Must(chase.ParseGraph("", line))(t), chase.SolveOptions{Lazy: true}).Pursuers > 2 {
				needThree++
			}
		}
		if needThree != n/9 {
			t.Errorf("on %d vertices, %d graphs need more than two", n, needThree)
		}
	}
}

func edgesWhere(n int, joined func(a, b int) bool) (edges [][2]int) {
	for b := range n {
		for a := range b {
			if joined(a, b) {
				edges = append(edges, [2]int{a, b})
			}
		}
	}
	return edges
}

// The radii are those of arXiv 2502.10136.
func TestTheLeastRadiusWithWhichOnePursuerWins(t *testing.T) {
	ring := func(n int) [][2]int { return edgesWhere(n, func(a, b int) bool { return b-a == 1 || b-a == n-1 }) }
	cube := func(n int) [][2]int { return edgesWhere(n, func(a, b int) bool { return (a^b)&(a^b-1) == 0 }) }
	for _, tt := range []struct {
		name        string
		n           int
		edges       func(int) [][2]int
		leastRadius int
	}{{"C6", 6, ring, 2}, {"C8", 8, ring, 3}, {"Q3", 8, cube, 2}, {"Q4", 16, cube, 3}} {
		b := testkit.Must(chase.NewGraph(tt.n, tt.edges(tt.n)))(t)
		for radius := range 5 {
			s := solve(t, b, chase.SolveOptions{Pursuers: walkers(1), CaptureRadius: radius})
			if s.Capture != (radius >= tt.leastRadius) {
				t.Errorf("%s with the radius %d: %+v", tt.name, radius, s)
			}
		}
	}
}

// The values come from a separate search of the pursuers' beliefs.
func TestThePapersBoardInFog(t *testing.T) {
	b := papersBoard(t)
	if s := solve(t, b, chase.SolveOptions{Pursuers: walkers(2), Sight: 3}); !s.Capture || s.Turns != 7 {
		t.Errorf("with the sight 3: %+v, want 7 turns", s)
	}
	if testkit.Sweep(0, 1) == 0 {
		return
	}
	if s := solve(t, b, chase.SolveOptions{Pursuers: walkers(2), Sight: 1}); s.Capture {
		t.Errorf("with the sight 1: %+v, want no capture", s)
	}
}

func TestRulesThatCannotBeSolvedAreRefused(t *testing.T) {
	b := text(t, "..#.")
	exits := []tilemap.Cell{{X: 0}}
	both := []chase.Piece{chase.At(0, 0), chase.At(0, 0)}
	for want, o := range map[string]chase.SolveOptions{
		"an exit is at 2,0":        {Exits: []tilemap.Cell{{X: 2}}},
		"two pursuers are at 0,0":  {Pursuers: both, Exclusive: true},
		"do not fit on 3":          {Pursuers: walkers(4), Exclusive: true},
		"radius cannot be -1":      {CaptureRadius: -1},
		"sight cannot be -2":       {Sight: -2},
		"takes neither":            {Exits: exits, Method: chase.LG},
		"2 evaders cannot":         {Pursuers: both, Evaders: both, Sight: 1},
		"which of its moves":       {Pursuers: []chase.Piece{{Speed: 2}}, Sight: 1, Exclusive: true},
		`there is no method "fog"`: {Method: "fog"},
	} {
		_, err := chase.Solve(t.Context(), b, o)
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}

func TestEveryNameOfTheTableIsTaken(t *testing.T) {
	for _, method := range []chase.AI{"", "table", "Table", chase.Exact} {
		if s := solve(t, text(t, "....."), chase.SolveOptions{Method: method}); s.Turns != 2 {
			t.Errorf("%q: got %+v", method, s)
		}
	}
}

func TestAnObjectIsOnePieceHoweverManyCellsItCovers(t *testing.T) {
	spec := testkit.Text(t, "", "..... ..... ..#..").Spec()
	block := func(x, y, width, height int) (cells []tilemap.Cell) {
		for i := range width * height {
			cells = append(cells, tilemap.Cell{X: x + i%width, Y: y + i/width})
		}
		return cells
	}
	spec.Objects = []tilemap.Object{
		{Class: "guard", Tags: []string{tilemap.Pursuer}, Cells: block(0, 0, 3, 2)},
		{Class: "thief", Tags: []string{tilemap.Evader}, Cells: block(4, 0, 1, 1)},
		{Class: "hatch", Tags: []string{tilemap.Exit}, Cells: block(2, 2, 1, 1)},
		{Class: "crate", Tags: []string{tilemap.Solid}, Cells: block(3, 2, 1, 1)},
	}
	m := testkit.Must(tilemap.New(spec))(t)
	var o chase.SolveOptions
	if note := o.TakeStarts(m); note != "" || len(o.Pursuers) != 1 || *o.Pursuers[0].Start != (tilemap.Cell{X: 1, Y: 1}) {
		t.Errorf("the pursuers are %v, and the note %q; want one at 1,1", o.Pursuers, note)
	}
	exits := chase.TaggedExits(m)
	if len(exits) != 2 || !slices.Contains(exits, tilemap.Cell{X: 1, Y: 2}) || !slices.Contains(exits, tilemap.Cell{X: 2, Y: 1}) {
		t.Errorf("the exits are %v, want the two open cells beside the hatch", exits)
	}
}
