package mapfile_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func writeWorld(t *testing.T, name string, world *tilemap.World) string {
	t.Helper()
	o := mapfile.EncodeOptions{Save: func(path string, data []byte) error {
		save(t, path, data)
		return nil
	}}
	path := filepath.Join(t.TempDir(), name)
	return save(t, path, testkit.Must(o.EncodeWorld(t.Context(), path, world))(t))
}

func layoutOf(world *tilemap.World) (all []string) {
	for _, level := range world.Levels {
		all = append(all, fmt.Sprint(level.Name, level.Placed, level.At, level.Depth, cellsOf(level.Map), len(level.Map.Objects())))
	}
	return all
}

func worldIn(t *testing.T, path string) *tilemap.World {
	t.Helper()
	return testkit.Must(mapfile.Options{}.ReadWorld(t.Context(), path))(t)
}

func TestATiledWorldIsWrittenAsItWasRead(t *testing.T) {
	const text = `{"type":"world","maps":[{"fileName":"sample.tmx","x":0,"y":0},{"fileName":"b.tmx","x":32,"y":-16}]}`
	for _, layout := range []string{`"orthogonal"`, `"isometric"`, `"hexagonal" hexsidelength="0" staggeraxis="y" staggerindex="odd"`} {
		first := sampleFile(t, `"orthogonal"`, layout, `"exit"`, `"x"`, `backgroundcolor="#102030"`, "")
		save(t, filepath.Join(filepath.Dir(first), "b.tmx"), []byte(strings.Replace(textOf(t, first), "2,1,1,1,", "4,4,4,4,", 1)))
		file := save(t, filepath.Join(filepath.Dir(first), "a.world"), []byte(text))
		world := worldIn(t, file)
		out := writeWorld(t, "out.world", world)
		if got := layoutOf(worldIn(t, out)); !slices.Equal(got, layoutOf(world)) {
			t.Errorf("%s: got %q, want %q", layout, got, layoutOf(world))
		}
		if n := differing(rasterize(t, out), rasterize(t, file)); n > 0 {
			t.Errorf("%s: Tiled draws %d pixels otherwise", layout, n)
		}
	}
}

func TestAnLDtkWorldIsWrittenAsItWasRead(t *testing.T) {
	for _, file := range []string{
		testkit.Data(t, "ldtk/Typical_2D_platformer_example.ldtk"),
		testkit.Data(t, "ldtk/SeparateLevelFiles.ldtk"),
		strings.TrimSuffix(secondLevel(t), "#A_2"),
	} {
		world := worldIn(t, file)
		if got := layoutOf(worldIn(t, writeWorld(t, "out.ldtk", world))); !slices.Equal(got, layoutOf(world)) {
			t.Errorf("%s is read back as another world", file)
		}
	}
}

func TestPlacedLevelsGetTheirNeighbours(t *testing.T) {
	m := testkit.Shifted(t, testkit.Maps(t, testkit.Data(t, "ldtk/SeparateLevelFiles.ldtk"), nil)[0], 4, 3, tilemap.Cell{})
	world := &tilemap.World{Levels: []tilemap.Level{
		{Name: "hall", Map: m, Placed: true},
		{Name: "east wing", Map: m, Placed: true, At: tilemap.Cell{X: 4, Y: 1}},
		{Name: "tower", Map: m, Placed: true, At: tilemap.Cell{X: -4, Y: -3}},
		{Name: "cellar", Map: m, Placed: true, Depth: -1},
		{Name: "island", Map: m},
	}}
	got := decodeJSON[struct {
		WorldLayout string
		Levels      []struct {
			Identifier     string
			WorldX, WorldY int
			Neighbours     []struct{ Dir string } `json:"__neighbours"`
		}
	}](t, textOf(t, writeWorld(t, "out.ldtk", world)))
	const want = "{Free [{Hall 0 0 [{<} {e} {nw}]} {East_wing 64 16 [{w}]} {Tower -64 -48 [{se}]} {Cellar 0 0 [{>}]} {Island 240 0 []}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestWorldsThatCannotBeWritten(t *testing.T) {
	m := testkit.Text(t, "", "#.")
	saving := mapfile.EncodeOptions{Save: func(string, []byte) error { return errors.New("nothing should be saved") }}
	for want, levels := range map[string][]tilemap.Level{
		"is empty":       nil,
		`after "../a"`:   {{Name: "../a", Map: m}},
		`after "A"`:      {{Name: "a", Map: m}, {Name: "A", Map: m}},
		"has a depth":    {{Map: m, Placed: true, Depth: 1}},
		"past the limit": {{Map: m, Placed: true, At: tilemap.Cell{X: 1 << 30}}},
	} {
		_, err := saving.EncodeWorld(t.Context(), "a.world", &tilemap.World{Levels: levels})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
