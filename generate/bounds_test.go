package generate_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestASinglePercentageIsRounded(t *testing.T) {
	model := learn(t, testkit.Text(t, "", "aabb aabb bbaa"))
	share := func(tile string, percent float64) generate.Bound {
		return generate.Bound{Tile: tile, Min: percent, Max: percent, Percent: true}
	}
	for _, tt := range []struct {
		bounds   []generate.Bound
		min, max int // of 49 cells
	}{
		{[]generate.Bound{share("a", 10)}, 5, 5},
		{[]generate.Bound{share("a", 25)}, 12, 12},
		{[]generate.Bound{share("a", 50), share("b", 50)}, 24, 25},
	} {
		m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 7, Height: 7, Bounds: tt.bounds}))(t)
		if n := count(t, m, "a"); n < tt.min || n > tt.max {
			t.Errorf("%v: got %d", tt.bounds, n)
		}
	}
}

func dungeon(t *testing.T) *generate.Model {
	t.Helper()
	return learn(t, testkit.Must(builtin.Maps("dungeon"))(t)...)
}

func TestSettlingIsChargedToTheBudget(t *testing.T) {
	model := dungeon(t)
	r := generate.Request{Bounds: []generate.Bound{{Tile: "$", Min: 100, Max: 100}}}
	if n := count(t, testkit.Must(model.Generate(t.Context(), r))(t), "$"); n != 100 {
		t.Errorf("got %d", n)
	}
	r = generate.Request{Bounds: []generate.Bound{{Tile: "$", Min: 659, Max: 659}}, Budget: 50}
	if _, err := model.Generate(t.Context(), r); !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %v for all but a perfect chequerboard", err)
	}
}

func TestBoundsThatCannotBeMetSayWhoseTheyAre(t *testing.T) {
	model := dungeon(t)
	dense := []generate.Bound{{Tile: "$", Min: 60, Max: 60, Percent: true}}
	for want, r := range map[string]generate.Request{
		`every map gets one start and one goal, like the examples, but that cannot add up to 1x1 cells`: {Width: 1, Height: 1},
		`every such way to fill 2x1 cells needs neighbours that no example has`:                         {Width: 2, Height: 1},
		`no example has it to the right of itself, so at most 660 fit`:                                  {Bounds: dense},
	} {
		if _, err := model.Generate(t.Context(), r); !impossibleFor(err, want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 3, Height: 1}))(t); count(t, m, "S")+count(t, m, "G") != 2 {
		t.Errorf("3x1 gave %s", testkit.Rows(t, m))
	}
	m := testkit.Must(model.Generate(t.Context(), generate.Request{Weights: map[string]float64{"S": 0}}))(t)
	if count(t, m, "S") != 0 || count(t, m, "G") != 1 {
		t.Errorf("a weight of 0 left %d starts and %d goals", count(t, m, "S"), count(t, m, "G"))
	}
}

// A chequerboard meets the proof's limit exactly.
func TestEveryOtherCellIsNotTooDense(t *testing.T) {
	r := generate.Request{Width: 5, Height: 1, Bounds: []generate.Bound{{Tile: "a", Min: 3, Max: 3}}}
	if m := testkit.Must(learn(t, testkit.Text(t, "", "abab baba")).Generate(t.Context(), r))(t); testkit.Rows(t, m) != "ababa\n" {
		t.Errorf("got %s", testkit.Rows(t, m))
	}
}

func TestRepairKeepsTheGoalAwayFromTheStart(t *testing.T) {
	example := testkit.Text(t, `{"tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]}, "view": "top"}`,
		"....#....... .S..#..##... .......##... ..##......G. ..##....#...")
	for seed := range uint64(testkit.Sweep(4, 40)) {
		rounds := 0
		fussy := func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
			rounds++
			return tilemap.Verdict{Playable: rounds > 60, Shortfall: 1, Problems: []tilemap.Problem{{Cells: m.Find(tilemap.Goal)}}}, nil
		}
		// Only the cells round the start, and one far corner, can hold the goal.
		pins := testkit.Text(t, "", strings.Repeat("******.................***** ", 3)+strings.Repeat("............................ ", 9))
		m := batch(t, learn(t, example), generate.Request{Seed: seed, Pins: pins, Rules: []tilemap.Rule{fussy}}, 1)[0]
		if start, goal := m.Find(tilemap.Start)[0], m.Find(tilemap.Goal)[0]; m.Grid().Distance(start, goal) < 12 {
			t.Errorf("seed %d: the start is at %v and the goal at %v", seed, start, goal)
		}
	}
}

func TestJoiningRoomsDoesNotFillThemIn(t *testing.T) {
	legend := testkit.Must(tilemap.ParseLegend("l", []byte(`{"solid": ["W", "B", "-", "P", "I"]}`)))(t)
	examples := testkit.Maps(t, testkit.Data(t, "vglc/zelda"), legend)
	m := batch(t, learn(t, examples...), generate.Request{Width: 44, Height: 48, Seed: 1, Rules: []tilemap.Rule{walk}}, 1)[0]
	if floor := 100 * count(t, m, "F") / len(m.Tiles()); floor < 12 {
		t.Errorf("%d%% is floor, and 20%% of the examples", floor)
	}
}

func TestTheGoalComesCloseIfNothingElsePasses(t *testing.T) {
	example := testkit.Text(t, `{"tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]}, "view": "top"}`,
		"....#....... .S..#..##... .......##... ..##......G. ..##....#...")
	pins := testkit.Text(t, "", "******#************* *S****#************* "+strings.Repeat("******#************* ", 3))
	m := testkit.Must(learn(t, example).Generate(t.Context(), generate.Request{Pins: pins, Rules: []tilemap.Rule{walk}}))(t)
	if goal := m.Find(tilemap.Goal)[0]; goal.X > 5 {
		t.Errorf("the goal is at %v, behind the wall", goal)
	}
}
