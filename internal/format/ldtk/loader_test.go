package ldtk_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A loadedLayer is what bench/load_ldtk.js prints.
type loadedLayer struct {
	Width, GridSize int
	Values          []int
	Tiles           []struct {
		Px   [2]int
		T, F int
	}
	Entities []struct {
		Class string
		X, Y  int
	}
}

// contents lists the values, tiles and entities of a level, each with its cell.
func contents(layers []loadedLayer) (cells, classes []string) {
	for _, l := range layers {
		for i, value := range l.Values {
			if value > 0 {
				cells = append(cells, fmt.Sprint(i%l.Width, i/l.Width, " value ", value))
			}
		}
		for _, tile := range l.Tiles {
			cells = append(cells, fmt.Sprint(tile.Px[0]/l.GridSize, tile.Px[1]/l.GridSize, " tile ", tile.T, tile.F))
		}
		for _, e := range l.Entities {
			classes = append(classes, e.Class)
		}
	}
	slices.Sort(cells)
	return cells, classes
}

// contentsOf lists the same for a map, and counts the entities that are roles of its tiles.
func contentsOf(m *tilemap.Map) (cells []string, roles int) {
	for _, c := range testkit.Cells(m) {
		parts, _ := stack.Parse(m.At(c))
		for _, p := range parts {
			switch {
			case p.Role != "":
				roles++
			case p.Tileset == "":
				cells = append(cells, fmt.Sprint(c.X, c.Y, " value ", p.ID))
			default:
				cells = append(cells, fmt.Sprint(c.X, c.Y, " tile ", p.ID, p.Flags/stack.Horizontal&1+p.Flags/stack.Vertical&1*2))
			}
		}
	}
	slices.Sort(cells)
	return cells, roles
}

func TestNpmsLoaderFindsTheCellsAndEntities(t *testing.T) {
	var maps []*tilemap.Map
	var paths []string
	for _, file := range samples(t) {
		original := testkit.Must(os.ReadFile(file))(t)
		withFlag := bytes.Replace(original, []byte(`"flags": [`), []byte(`"flags": ["ExportPreCsvIntGridFormat",`), 1)
		withFlag = bytes.Replace(withFlag, []byte(`Format",]`), []byte(`Format"]`), 1)
		first := testkit.Must(mapfile.Parse(testkit.Maps(t, file, nil)[0].Origin().File, withFlag))(t)
		made := []*tilemap.Map{testkit.Shifted(t, first, first.Width()+2, first.Height(), tilemap.Cell{X: 2})}
		if testkit.Sweep(false, true) {
			made = append(made, generated(t, first, first.Width(), first.Height()))
		}
		for _, m := range made {
			path := filepath.Join(t.TempDir(), filepath.Base(file))
			if err := os.WriteFile(path, testkit.Must(mapfile.Encode(path, m))(t), 0o600); err != nil {
				t.Fatal(err)
			}
			maps = append(maps, m)
			paths = append(paths, path)
		}
	}
	lines := strings.Split(testkit.Node(t, strings.Join(paths, "\n"), "bench", "ldtk", "load_ldtk.js"), "\n")
	for i, m := range maps {
		got, classes := contents(decode[[]loadedLayer](t, []byte(lines[i])))
		want, roles := contentsOf(m)
		if !slices.Equal(got, want) {
			t.Errorf("%s: the loader finds other cells: %d of them, for %d", paths[i], len(got), len(want))
		}
		for _, o := range m.Objects() {
			j := slices.Index(classes, o.Class)
			if j < 0 {
				t.Fatalf("%s: the loader misses a %s", paths[i], o.Class)
			}
			classes = slices.Delete(classes, j, j+1)
		}
		if len(classes) != roles {
			t.Errorf("%s: the loader also finds %q, for %d roles", paths[i], classes, roles)
		}
	}
}
