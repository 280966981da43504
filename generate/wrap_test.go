package generate_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAWrappedMapHasNoSeamBesideItself(t *testing.T) {
	for _, tt := range []struct {
		set           string
		rule          tilemap.Rule
		wraps         []tilemap.Wrap
		width, height int
		window        int
	}{
		{"dungeon", walk, testkit.Wraps, 30, 20, 2},
		{"dungeon", walk, testkit.Wraps[2:], 30, 20, 3},
		{"island", walk, testkit.Wraps, 21, 16, 2},
		{"arena", walk, testkit.Wraps, 5, 4, 2},
		{"keep", walk, testkit.Wraps, 13, 12, 2},
		{"meadow", platformer, testkit.Wraps[:1], 50, 14, 2},
	} {
		examples := testkit.Must(builtin.Maps(tt.set))(t)
		model := learn(t, examples...)
		for _, wrap := range tt.wraps {
			r := generate.Request{Width: tt.width, Height: tt.height, Wrap: wrap, Window: tt.window, Rules: []tilemap.Rule{tt.rule}}
			for _, m := range batch(t, model, r, testkit.Sweep(1, 15)) {
				if piece := seam(testkit.Doubled(t, m), tt.window, examples...); piece != "" || m.Wrap() != wrap {
					t.Fatalf("%s, wrap %s: no example has %q:\n%s", tt.set, m.Wrap(), piece, testkit.Rows(t, m))
				}
				if v := testkit.Must(tt.rule(t.Context(), m))(t); !v.Playable {
					t.Fatalf("%s, wrap %s: %v", tt.set, wrap, v.Problems)
				}
			}
		}
	}
}

// Every example has a wall all round it, which must not come back along the joined edges.
func TestAJoinedEdgeIsAsOpenAsAnywhere(t *testing.T) {
	testkit.Long(t)
	maps := batch(t, dungeon(t), generate.Request{Width: 36, Height: 30, Wrap: tilemap.WrapXY}, 60)
	var solid, cells [2]float64 // inside, and on the edges
	for _, m := range maps {
		for _, c := range testkit.Cells(m) {
			edge := 0
			if c.X == 0 || c.Y == 0 || c.X == m.Width()-1 || c.Y == m.Height()-1 {
				edge = 1
			}
			cells[edge]++
			if m.At(c) == "#" {
				solid[edge]++
			}
		}
	}
	if ratio := solid[1] / cells[1] / (solid[0] / cells[0]); ratio < .8 || ratio > 1.2 {
		t.Errorf("the edges are %.2f times as solid as the rest", ratio)
	}
}

func TestAWrappedMapKeepsToTheRestOfARequest(t *testing.T) {
	examples := testkit.Must(builtin.Maps("dungeon"))(t)
	pins := testkit.Text(t, "", strings.Repeat("************************ ", 8)+".*********************** "+
		strings.Repeat("************************ ", 9))
	r := generate.Request{
		Pins: pins, Wrap: tilemap.WrapXY, Rules: []tilemap.Rule{walk},
		Bounds: []generate.Bound{{Tile: "$", Min: 3, Max: 3}}, Runs: []generate.Run{{Tile: ".", Across: 14, Down: 14}},
	}
	for _, m := range batch(t, learn(t, examples...), r, testkit.Sweep(4, 30)) {
		twice := testkit.Doubled(t, m)
		tooLong := strings.Contains(testkit.Rows(t, twice), strings.Repeat(".", 15))
		if m.At(tilemap.Cell{Y: 8}) != "." || count(t, m, "$") != 3 || tooLong || seam(twice, 2, examples...) != "" {
			t.Fatalf("a pin, a count, a run or a seam is wrong:\n%s", testkit.Rows(t, m))
		}
	}
}

func TestPropsCrossAJoinedEdgeWhole(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	crossing := 0
	r := generate.Request{Wrap: tilemap.WrapXY, Rules: []tilemap.Rule{walk}}
	for _, m := range batch(t, learn(t, examples...), r, testkit.Sweep(4, 10)) {
		if pair := layerSeam(testkit.Doubled(t, m), examples...); pair != "" {
			t.Fatalf("no example has %s", pair)
		}
		for _, c := range testkit.Cells(m) {
			for _, next := range []tilemap.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}} {
				far, _ := testkit.Round(m, next)
				if far != next && !m.Legend().Open(m.At(c)) && !m.Legend().Open(m.At(far)) {
					crossing++
				}
			}
		}
		for _, o := range m.Objects() {
			like := objectsOf(examples[0], o.Class)[0]
			if len(o.Cells) != len(like.Cells) || m.Grid().Distance(o.Cells[0], o.Cells[len(o.Cells)-1]) >= len(o.Cells) {
				t.Errorf("a %s covers %v", o.Class, o.Cells)
			}
		}
		if len(objectsOf(m, "slime")) == 0 || len(m.Find(tilemap.Start)) != 1 {
			t.Error("the slimes or the start are missing")
		}
	}
	if crossing == 0 {
		t.Error("no prop lies across the edge")
	}
}

func TestASizeThatCannotWrapIsRefused(t *testing.T) {
	island := learn(t, testkit.Must(builtin.Maps("island"))(t)...)
	rooms := learn(t, testkit.Text(t, "", strings.Repeat(strings.Repeat("#.#.~.", 6)+" "+strings.Repeat("#..$..", 6)+" ", 4)))
	for _, tt := range []struct {
		model *generate.Model
		r     generate.Request
		want  string
	}{
		{island, generate.Request{Width: 12, Height: 11, Wrap: "y"}, "use an even number, such as 12"},
		{rooms, generate.Request{Width: 20, Height: 8, Wrap: "x"}, "use a multiple of 6, such as 24"},
		{island, generate.Request{Width: 3, Height: 12, Wrap: "x"}, "too little to wrap"},
		{island, generate.Request{Wrap: "round"}, "use x, y or xy"},
		{island, generate.Request{Wrap: "x", Exits: []generate.Exit{{Side: "left"}}}, "the left wraps"},
		{island, generate.Request{Wrap: "x", Strategy: generate.StrategyRaw}, "the chain alone"},
	} {
		_, err := tt.model.Generate(t.Context(), tt.r)
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
	clash := testkit.Text(t, "", "~**A **** **** ****")
	if _, err := island.Generate(t.Context(), generate.Request{Pins: clash, Wrap: "x"}); !impossibleFor(err, "cells 3,0 and 0,0 are pinned") {
		t.Errorf("pins that clash across the edge: %v", err)
	}
}

func TestRealGamesWrap(t *testing.T) {
	testkit.Long(t)
	for _, tt := range []struct {
		path, legend string
		wrap         tilemap.Wrap
	}{
		{"games/phaser/post-1/assets/tilemaps/tuxemon-town.json", "phaser-town", "xy"},
		{"games/tuxemon/maps", "tuxemon", "x"},
		{"games/hawkthorne/maps/forest-2.tmx", "hawkthorne", "x"},
		{"ldtk/Typical_2D_platformer_example.ldtk", "ldtk-platformer", "x"},
		{"vglc/loderunner", "loderunner", "x"},
	} {
		examples := testkit.Maps(t, testkit.Data(t, tt.path), testkit.GameLegend(t, tt.legend))
		model, book := learn(t, examples...), testkit.Must(rulebook.Default(t.Context(), examples...))(t)
		r := book.Order(t.Context(), model, generate.Request{Wrap: tt.wrap}, rulebook.OrderOptions{})
		m := testkit.Must(model.Generate(t.Context(), r))(t)
		if pair := layerSeam(testkit.Doubled(t, m), examples...); pair != "" {
			t.Errorf("%s: no example has %s", tt.path, pair)
		}
		j := testkit.Must(book.Judge(t.Context(), m))(t)
		if !j.Playable || len(slices.Compact(slices.Sorted(slices.Values(m.Tiles())))) < 4 {
			t.Errorf("%s: the map is bare, or fails: %v", tt.path, j.Problems)
		}
	}
}
