package generate_test

import (
	"math"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

// holdsPlace reports whether a map has each cell of a place that is not the wildcard, from some cell on.
func holdsPlace(m, place *tilemap.Map, left, top int) bool {
	for _, c := range testkit.Cells(place) {
		if place.At(c) != "*" && place.At(c) != m.At(tilemap.Cell{X: left + c.X, Y: top + c.Y}) {
			return false
		}
	}
	return true
}

func placeOf(t *testing.T, model *generate.Model, rows string) *tilemap.Map {
	t.Helper()
	spec := testkit.Text(t, "", rows).Spec()
	spec.Legend, spec.Grid = model.Legend(), model.Grid()
	return testkit.Must(tilemap.New(spec))(t)
}

func TestTheWorldGrowsRoundItsPlaces(t *testing.T) {
	model, examples := builtIn(t, "dungeon")
	town := placeOf(t, model, "**#######** ###.....### #...S.K...# #.........# #..~~~..... ###########")
	pond := placeOf(t, model, "~~~ ~*~ ~~~") // whose middle can only be water
	for seed := range testkit.Sweep[uint64](2, 12) {
		places := []generate.Place{{Map: town, X: -5, Y: -3}, {Map: pond, X: 12, Y: -2}, {Map: town, X: 1 << 35, Y: 7}}
		w := worldOf(t, model, generate.WorldRequest{Seed: seed, Joined: true, Places: places})
		m := testkit.Stitch(t, w, -3, -3, 6, 6)
		far := testkit.Must(w.Chunk(t.Context(), 1<<30, 0))(t)
		if !holdsPlace(m, town, 96-5, 96-3) || !holdsPlace(m, pond, 96+12, 96-2) || !holdsPlace(far, town, 0, 7) {
			t.Errorf("seed %d: a place is missing", seed)
		}
		if piece := seam(m, 2, append(examples, town)...); piece != "" || cutOff(m, 64) > 0 || len(m.Find(tilemap.Start)) != 1 {
			t.Errorf("seed %d: the world has the seam %q, is not joined, or has not one start", seed, piece)
		}
	}
}

func TestAPlaceKeepsItsObjects(t *testing.T) {
	model, examples := builtIn(t, "village")
	town := examples[0]
	w := worldOf(t, model, generate.WorldRequest{Seed: 1, Joined: true, Places: []generate.Place{{Map: town, X: -20, Y: -14}}})
	m := testkit.Stitch(t, w, -3, -3, 6, 6)
	if piece := layerSeam(m, examples...); piece != "" || !holdsPlace(m, town, 96-20, 96-14) || cutOff(m, 64) > cutOff(town, 0) {
		t.Errorf("the world has the seam %q, lacks the town, or is not joined", piece)
	}
	got, want := objectsOf(m, "player"), objectsOf(town, "player")[0].At
	if len(got) != 1 || got[0].At != (tilemap.Cell{X: want.X + 96 - 20, Y: want.Y + 96 - 14}) {
		t.Errorf("the players are %v", got)
	}
}

func TestAPlaceThatCannotFitSaysWhy(t *testing.T) {
	model, _ := builtIn(t, "dungeon")
	room := placeOf(t, model, "#.# #.# ###")
	for want, places := range map[string][]generate.Place{
		"has no way out":           {{Map: placeOf(t, model, "### #.# ###")}},
		"no example has that tile": {{Map: placeOf(t, model, "#K# #.# ###")}},
		"overlaps the one at 0,0":  {{Map: room}, {Map: room, X: 2, Y: -2}},
		"beyond every chunk":       {{Map: room, X: math.MinInt64}},
	} {
		_, err := model.World(t.Context(), generate.WorldRequest{Joined: true, Places: places})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWeightsVaryWithPosition(t *testing.T) {
	cases := []struct{ set, name string }{{"village", "slime"}, {"meadow", "e"}, {"dungeon", "~"}, {"island", "T"}}
	for _, tt := range cases[:testkit.Sweep(2, 4)] {
		model, _ := builtIn(t, tt.set)
		east := generate.Zone{MinX: 100, MaxX: math.MaxInt32, MinY: math.MinInt32, MaxY: math.MaxInt32, Fade: 100}
		east.Weights = map[string]float64{tt.name: 5}
		r := generate.WorldRequest{Seed: 1, Joined: tt.set != "meadow", Zones: []generate.Zone{east}}
		r.Weights = map[string]float64{tt.name: .2}
		w := worldOf(t, model, r)
		var counts []int
		for _, left := range []int32{-20, 12, 120} {
			columns, rows := 3, 4
			if w.Strip() != "" {
				columns, rows = 16, 1
			}
			m := testkit.Stitch(t, w, left, 0, columns, rows)
			n := len(objectsOf(m, tt.name))
			for _, c := range testkit.Cells(m) {
				if m.At(c) == tt.name {
					n++
				}
			}
			counts = append(counts, n)
		}
		t.Logf("%s: %v of %q", tt.set, counts, tt.name)
		if counts[0] >= counts[1] || counts[1] >= counts[2] || 4*counts[0] > counts[2] {
			t.Fail()
		}
	}
}

func TestAWeightOfZeroRulesOut(t *testing.T) {
	model, _ := builtIn(t, "dungeon")
	m := testkit.Stitch(t, worldOf(t, model, generate.WorldRequest{Weights: map[string]float64{"$": 0}}), 0, 0, 3, 3)
	if count(t, m, "$") > 0 || count(t, m, ".") < len(m.Tiles())/6 {
		t.Errorf("the world has treasure, or little floor:\n%s", testkit.Rows(t, m))
	}
}
