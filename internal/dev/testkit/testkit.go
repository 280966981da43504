// Package testkit is what the tests and benchmarks of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Data returns a path in the folder of real files that QUARRY_DATA names. It
// skips the test if that is not set, and fails it if the path is not there.
func Data(t testing.TB, path string) string {
	t.Helper()
	root := os.Getenv("QUARRY_DATA")
	if root == "" {
		t.Skip("QUARRY_DATA is not set, so there are no real files to test on")
	}
	if !filepath.IsAbs(root) {
		root = filepath.Join(Root(), root)
	}
	path = filepath.Join(root, path)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("QUARRY_DATA is set, but: %v", err)
	}
	return path
}

// Long skips a test unless QUARRY_LONG is set, as it is in CI.
func Long(t testing.TB) {
	t.Helper()
	if os.Getenv("QUARRY_LONG") == "" {
		t.Skip("a long test, which runs when QUARRY_LONG is set")
	}
}

// Sweep returns how far a test goes: usually a little way, and all the way if QUARRY_LONG is set.
func Sweep[T any](usual, long T) T {
	if os.Getenv("QUARRY_LONG") == "" {
		return usual
	}
	return long
}

// Must takes a call's results, and gives the first or fails the test.
func Must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// Maps reads the maps in a file or folder.
func Maps(t testing.TB, path string, legend *tilemap.Legend) []*tilemap.Map {
	t.Helper()
	files, _, err := mapfile.List(path)
	if err != nil {
		t.Fatal(err)
	}
	var maps []*tilemap.Map
	for _, file := range files {
		maps = append(maps, Must(mapfile.Options{Legend: legend}.Read(file))(t))
	}
	return maps
}

// Mario returns the 15 levels of Super Mario Bros.
func Mario(t testing.TB) []*tilemap.Map {
	t.Helper()
	return Maps(t, Data(t, "vglc/smb"), Must(mapfile.ReadLegend(Data(t, "vglc/smb/smb.json")))(t))
}

// Text returns the map whose rows are the words of text. The legend is JSON, or
// empty for none.
func Text(t testing.TB, legend, text string) *tilemap.Map {
	t.Helper()
	var o mapfile.Options
	if legend != "" {
		o.Legend = Must(tilemap.ParseLegend("legend.json", []byte(legend)))(t)
	}
	return Must(o.Parse("map.txt", []byte(strings.Join(strings.Fields(text), "\n"))))(t)
}

// Rows returns a map as text.
func Rows(t testing.TB, m *tilemap.Map) string {
	t.Helper()
	return string(Must(mapfile.Encode("map.txt", m))(t))
}

// Grids lists the six grids.
var Grids = []tilemap.Grid{tilemap.Square4, tilemap.Square8, tilemap.HexOddR, tilemap.HexEvenR, tilemap.HexOddQ, tilemap.HexEvenQ}

// Random returns a map whose cells are drawn evenly from the characters of tiles.
func Random(t testing.TB, r *rng.Stream, g tilemap.Grid, width, height int, tiles string) *tilemap.Map {
	t.Helper()
	var text []byte
	for range height {
		for range width {
			text = append(text, tiles[r.Intn(len(tiles))])
		}
		text = append(text, '\n')
	}
	return Must(mapfile.Options{Grid: g}.Parse("random.txt", text))(t)
}

// Cells returns the cells of a map, row by row.
func Cells(m *tilemap.Map) []tilemap.Cell {
	cells := make([]tilemap.Cell, len(m.Tiles()))
	for i := range cells {
		cells[i] = tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
	}
	return cells
}
