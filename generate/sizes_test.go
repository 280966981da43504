package generate_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// openOnBorder returns the open cells along a map's edge.
func openOnBorder(m *tilemap.Map) []tilemap.Cell {
	return slices.DeleteFunc(testkit.Cells(m), func(c tilemap.Cell) bool {
		return min(c.X, c.Y, m.Width()-1-c.X, m.Height()-1-c.Y) > 0 || !m.Legend().Open(m.At(c))
	})
}

// The village's trees are two cells wide and high.
func TestAnOddSizeKeepsTheRingOfTrees(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	for _, m := range batch(t, learn(t, examples...), generate.Request{Width: 41, Height: 31, Seed: 1, Rules: []tilemap.Rule{walk}}, 3) {
		if open := len(openOnBorder(m)); open > 2*len(openOnBorder(examples[0])) || len(marks.Find(m, tilemap.Exit)) < 2 {
			t.Errorf("the border has %d open cells, or too few exits", open)
		}
	}
}

func TestExitsThatAreAskedForReplaceTheOldOpenings(t *testing.T) {
	model := learn(t, testkit.Must(builtin.Maps("village"))(t)...)
	r := generate.Request{Seed: 1, Rules: []tilemap.Rule{walk}, Exits: []generate.Exit{{Side: "top"}, {Side: "bottom"}}}
	for _, m := range batch(t, model, r, 3) {
		open := openOnBorder(m)
		if len(open) == 0 || slices.ContainsFunc(open, func(c tilemap.Cell) bool { return c.Y > 0 && c.Y < m.Height()-1 }) {
			t.Errorf("the border is open at %v", open)
		}
	}
}

// A side view with many pins is drafted by the solver, which once read what the map before had left in the search.
func TestAPinnedSideViewDependsOnNoEarlierMap(t *testing.T) {
	examples := testkit.Must(builtin.Maps("meadow"))(t)
	spec := examples[0].Spec()
	spec.Names = append(slices.Clip(spec.Names), "*")
	spec.Tiles = slices.Clone(spec.Tiles)
	for i := range spec.Tiles {
		if i%spec.Width >= 6 {
			spec.Tiles[i] = tilemap.Tile(len(spec.Names) - 1)
		}
	}
	model := learn(t, examples...)
	r := generate.Request{Seed: 1, Pins: testkit.Must(tilemap.New(spec))(t)}
	for i, inBatch := range batch(t, model, r, 3) {
		alone := testkit.Must(testkit.Must(model.Generator(t.Context(), r))(t).Map(t.Context(), i))(t)
		if !slices.Equal(alone.Tiles(), inBatch.Tiles()) {
			t.Errorf("map %d differs when it is made alone", i)
		}
	}
}

func TestATallerSideViewGetsSky(t *testing.T) {
	testkit.Long(t)
	model := learn(t, testkit.Maps(t, testkit.Data(t, "games/hawkthorne/maps/treeline.tmx"), testkit.GameLegend(t, "hawkthorne"))...)
	m := batch(t, model, generate.Request{Width: 110, Height: 30, Seed: 1, Rules: []tilemap.Rule{platformer}}, 1)[0]
	if m.Origin().Warnings != nil {
		t.Error(m.Origin().Warnings)
	}
}

// This legend makes a button the key of the doors that it names, so the tags depend on the IDs.
func TestKeysThatGoByReferencesStillFitInTheFile(t *testing.T) {
	testkit.Long(t)
	read := mapfile.Options{Legend: testkit.GameLegend(t, "ldtk-entities")}
	model := learn(t, testkit.Maps(t, testkit.Data(t, "ldtk/Entities.ldtk"), read.Legend)...)
	file := filepath.Join(t.TempDir(), "map.ldtk")
	for i, m := range batch(t, model, generate.Request{Seed: 1, Rules: []tilemap.Rule{walk}}, 20) {
		if err := os.WriteFile(file, testkit.Must(mapfile.Encode(file, m))(t), 0o600); err != nil {
			t.Fatal(err)
		}
		if v := testkit.Must(walk(t.Context(), testkit.Must(read.Read(file))(t)))(t); !v.Playable {
			t.Errorf("map %d: %s", i, v.Problems[0].Cause)
		}
	}
}
