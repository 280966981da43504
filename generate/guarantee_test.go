package generate_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

var (
	walk       = playable.Walk(playable.WalkOptions{})
	platformer = playable.Platformer(playable.PlatformerOptions{NoTraps: true})
)

func learn(t testing.TB, examples ...*tilemap.Map) *generate.Model {
	t.Helper()
	return testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
}

// pieces lists a map's pairs of neighbours by direction or, for a window of 3, its 3×3 blocks.
func pieces(m *tilemap.Map, window int) map[string]bool {
	found := map[string]bool{}
	grid := m.Grid()
	if grid == tilemap.Square8 {
		grid = tilemap.Square4
	}
	for _, c := range testkit.Cells(m) {
		for d, n := range grid.Neighbors(c) {
			if m.Contains(n) {
				found[m.At(c)+string(rune('0'+d))+m.At(n)] = true
			}
		}
		if window == 3 && m.Contains(tilemap.Cell{X: c.X + 2, Y: c.Y + 2}) {
			block := ""
			for i := range 9 {
				block += m.At(tilemap.Cell{X: c.X + i%3, Y: c.Y + i/3})
			}
			found[block] = true
		}
	}
	return found
}

// seam returns a piece of m that no example has, or "".
func seam(m *tilemap.Map, window int, examples ...*tilemap.Map) string {
	own := pieces(m, window)
	for _, e := range examples {
		known := pieces(e, window)
		maps.DeleteFunc(own, func(piece string, _ bool) bool { return known[piece] })
	}
	for piece := range own {
		return piece
	}
	return ""
}

func impossibleFor(err error, cause string) bool {
	return errors.As(err, new(*tilemap.ImpossibleError)) && strings.Contains(err.Error(), cause)
}

func count(t *testing.T, m *tilemap.Map, tile string) int {
	return strings.Count(testkit.Rows(t, m), tile)
}

func TestBuiltInExamplesKeepEveryGuarantee(t *testing.T) {
	for set, tt := range map[string]struct {
		rule     tilemap.Rule
		bound    generate.Bound
		min, max int
	}{
		"meadow":  {platformer, generate.Bound{Tile: "o", Min: 20, Max: 21}, 20, 21},
		"dungeon": {walk, generate.Bound{Tile: "$", Min: 7, Max: 7}, 7, 7},
		"island":  {walk, generate.Bound{Tile: "T", Min: 20, Max: 25, Percent: true}, 124, 154},
	} {
		examples := testkit.Must(builtin.Maps(set))(t)
		model := learn(t, examples...)
		for _, window := range []int{2, 3} {
			r := generate.Request{Seed: 3, Rules: []tilemap.Rule{tt.rule}, Window: window}
			if window == 2 {
				r.Bounds = []generate.Bound{tt.bound}
			}
			g := testkit.Must(model.Generator(t.Context(), r))(t)
			for i := range testkit.Sweep(3, 24) {
				m := testkit.Must(g.Map(t.Context(), i))(t)
				n := count(t, m, tt.bound.Tile)
				markers := count(t, examples[0], "S")
				if piece := seam(m, window, examples...); piece != "" || !testkit.Must(tt.rule(t.Context(), m))(t).Playable ||
					window == 2 && (n < tt.min || n > tt.max) || count(t, m, "S") != markers || count(t, m, "G") != markers {
					t.Fatalf("%s, window %d, map %d: seam %q, count %d\n%s", set, window, i, piece, n, testkit.Rows(t, m))
				}
			}
		}
	}
}

// Part of an example can always be completed, to the example itself.
func TestPinsFromAnExampleAreKeptOnEveryGrid(t *testing.T) {
	for seed := range uint64(testkit.Sweep(60, 600)) {
		r := rng.New(seed, "pins", 0)
		window := 2 + int(seed/6%2)
		alphabets := []string{"ab", "aaaabc", "aaaaaaaabcdefg"}
		example := testkit.Random(t, r, testkit.Grids[seed%6], 3+r.Intn(10), 3+r.Intn(10), alphabets[r.Intn(3)])
		rows := []byte(testkit.Rows(t, example))
		for i, c := range rows {
			if c != '\n' && r.Intn(8) > 0 {
				rows[i] = '*'
			}
		}
		pins := testkit.Text(t, "", string(rows))
		m, err := learn(t, example).Generate(t.Context(), generate.Request{Seed: seed, Pins: pins, Window: window})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, c := range testkit.Cells(m) {
			if pins.At(c) != "*" && pins.At(c) != m.At(c) {
				t.Fatalf("seed %d: the pin at %v is lost", seed, c)
			}
		}
		if piece := seam(m, window, example); piece != "" {
			t.Fatalf("seed %d: seam %q", seed, piece)
		}
	}
}

func TestImpossibleMeansThatBruteForceFindsNothing(t *testing.T) {
	impossible := 0
	for seed := range uint64(testkit.Sweep(60, 600)) {
		r := rng.New(seed, "brute", 0)
		example := testkit.Random(t, r, testkit.Grids[seed%6], 2+r.Intn(2), 2, "abc")
		spec := tilemap.Spec{Width: 2, Height: 3, Names: example.Names(), Tiles: make([]tilemap.Tile, 6), Grid: example.Grid()}
		trial := testkit.Must(tilemap.New(spec))(t)
		exists := false
		for code := 0; code < 729 && !exists; code++ {
			for i, rest := 0, code; i < 6; i, rest = i+1, rest/3 {
				trial.Tiles()[i] = tilemap.Tile(rest % 3 % len(example.Names()))
			}
			exists = seam(trial, 2, example) == ""
		}
		_, err := learn(t, example).Generate(t.Context(), generate.Request{Width: 2, Height: 3})
		if exists && err != nil || !exists && !errors.As(err, new(*tilemap.ImpossibleError)) {
			t.Fatalf("seed %d: a map exists: %t, but got %v", seed, exists, err)
		}
		if !exists {
			impossible++
		}
	}
	if impossible < 8 {
		t.Errorf("only %d requests were impossible", impossible)
	}
}

func TestImpossibleRequestsSayWhy(t *testing.T) {
	model := learn(t, testkit.Must(builtin.Maps("meadow"))(t)...)
	pin := func(text string) generate.Request { return generate.Request{Pins: testkit.Text(t, "", text)} }
	for want, r := range map[string]generate.Request{
		`cells 1,0 and 2,0 are pinned, but no example has "#" to the right of "("`:                             pin("*(#* ****"),
		`cell 1,0 is pinned to "Z", a tile that no example has`:                                                pin("*Z"),
		`nothing fits at cell 1,1: no tile of the examples may lie above "-" at 1,2 and also below "t" at 1,0`: pin("*t* *** *-* ***"),
		`cells 1,0 and 5,0 are both pinned to a start`:                                                         pin("*S***S* *******"),
		`a count of 5000 for "o"`: {Bounds: []generate.Bound{{Tile: "o", Min: 5000, Max: 5000}}},
		`leave room for only`:     {Bounds: []generate.Bound{{Tile: "(", Min: 30, Max: 40}, {Tile: ")"}}},
	} {
		if _, err := model.Generate(t.Context(), r); !impossibleFor(err, want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	walled := generate.Request{Pins: testkit.Text(t, "", "*****#***** **S**#**G** *****#***** *****#*****"), Rules: []tilemap.Rule{walk}}
	dungeon := learn(t, testkit.Must(builtin.Maps("dungeon"))(t)...)
	if _, err := dungeon.Generate(t.Context(), walled); !impossibleFor(err, "walled off") {
		t.Errorf("got %v, want a start that is walled off", err)
	}
}

func TestARuleThatNeverPassesEndsInALimitAndAWishDoesNot(t *testing.T) {
	model := learn(t, testkit.Text(t, "", "..#. .... #..."))
	never := []tilemap.Rule{func(context.Context, *tilemap.Map) (tilemap.Verdict, error) {
		return tilemap.Verdict{Shortfall: 1}, nil
	}}
	for _, strategy := range []generate.Strategy{generate.StrategyRepair, generate.StrategyRestart, generate.StrategyRaw} {
		_, err := model.Generate(t.Context(), generate.Request{Rules: never, Strategy: strategy})
		if !errors.As(err, new(*tilemap.LimitError)) {
			t.Errorf("%s: got %v", strategy, err)
		}
	}
	if _, err := model.Generate(t.Context(), generate.Request{Wishes: never}); err != nil {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := model.Generate(ctx, generate.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestWeightsMoveShares(t *testing.T) {
	for set, tile := range map[string]string{"island": "T", "dungeon": "$", "meadow": "e"} {
		model := learn(t, testkit.Must(builtin.Maps(set))(t)...)
		last := -1
		for _, weight := range []float64{0, .3, 1, 4} {
			r := generate.Request{Width: 300, Weights: map[string]float64{tile: weight}}
			m := testkit.Must(model.Generate(t.Context(), r))(t)
			if n := count(t, m, tile); n <= last || weight == 0 && n > 0 {
				t.Errorf("%s: weight %v gives %d of %q, after %d", set, weight, n, tile, last)
			} else {
				last = n
			}
		}
	}
}

func TestAMapDependsOnlyOnItsSeedAndIndex(t *testing.T) {
	for set, rule := range map[string]tilemap.Rule{"dungeon": walk, "meadow": platformer, "island": walk} {
		model := learn(t, testkit.Must(builtin.Maps(set))(t)...)
		reread := testkit.Must(generate.ParseModel("m", testkit.Must(model.Encode(""))(t)))(t)
		r := generate.Request{Seed: 9, Rules: []tilemap.Rule{rule}}
		shared := testkit.Must(model.Generator(t.Context(), r))(t)
		together := make([]*tilemap.Map, 8)
		var wg sync.WaitGroup
		for i := range together {
			wg.Go(func() { together[i], _ = shared.Map(t.Context(), i) })
		}
		wg.Wait()
		distinct := map[string]bool{}
		for i, m := range together {
			alone := testkit.Must(testkit.Must(reread.Generator(t.Context(), r))(t).Map(t.Context(), i))(t)
			distinct[fmt.Sprint(m.Tiles())] = true
			if testkit.Rows(t, alone) != testkit.Rows(t, m) || len(distinct) != i+1 {
				t.Errorf("%s: map %d differs when made alone from a saved model, or repeats another", set, i)
			}
		}
	}
}

func TestSymmetryAddsTurnedPairs(t *testing.T) {
	example := []*tilemap.Map{testkit.Text(t, "", "ab ab")}
	for symmetry, possible := range map[generate.Symmetry][2]bool{"none": {false, false}, "mirror": {true, false}, "all": {true, true}} {
		model := testkit.Must(generate.Learn(t.Context(), example, generate.LearnOptions{Symmetry: symmetry}))(t)
		for i, pins := range []string{"ba", "a b"} {
			if _, err := model.Generate(t.Context(), generate.Request{Pins: testkit.Text(t, "", pins)}); (err == nil) != possible[i] {
				t.Errorf("%s, pins %q: %v", symmetry, pins, err)
			}
		}
	}
}
