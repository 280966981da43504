package testkit

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Chunker is an endless world.
type Chunker interface {
	Chunk(ctx context.Context, x, y int32) (*tilemap.Map, error)
}

// Stitch lays some chunks of a world side by side, as a game would, from the one at the top left.
// The objects keep their IDs.
func Stitch(t testing.TB, w Chunker, left, top int32, columns, rows int) *tilemap.Map {
	t.Helper()
	var all tilemap.Spec
	tiles := map[string]tilemap.Tile{}
	for i := range columns * rows {
		chunk := Must(w.Chunk(t.Context(), left+int32(i%columns), top+int32(i/columns)))(t)
		if i == 0 {
			all = tilemap.Spec{Grid: chunk.Grid(), Legend: chunk.Legend(), Origin: chunk.Origin()}
			all.Width, all.Height = columns*chunk.Width(), rows*chunk.Height()
			all.Tiles = make([]tilemap.Tile, all.Width*all.Height)
		}
		moved := func(c tilemap.Cell) tilemap.Cell {
			return tilemap.Cell{X: c.X + i%columns*chunk.Width(), Y: c.Y + i/columns*chunk.Height()}
		}
		for _, c := range Cells(chunk) {
			name := chunk.At(c)
			if _, known := tiles[name]; !known {
				tiles[name] = tilemap.Tile(len(all.Names))
				all.Names = append(all.Names, name)
			}
			all.Tiles[moved(c).Y*all.Width+moved(c).X] = tiles[name]
		}
		for _, o := range chunk.Objects() {
			o.At = moved(o.At)
			o.Cells = slices.Clone(o.Cells)
			for j, c := range o.Cells {
				o.Cells[j] = moved(c)
			}
			all.Objects = append(all.Objects, o)
		}
	}
	return Must(tilemap.New(all))(t)
}

// Tower returns a shaft of ledges, two rows apart. The movement is JSON, or empty for a jump in tiles.
func Tower(t testing.TB, movement string) *tilemap.Map {
	t.Helper()
	const width, floors = 18, 24
	legend := `{"version": 2, "view": "side", "tiles": {"#": ["solid"], "=": ["solidtop"], ".": []}`
	if movement != "" {
		legend += `, "movement": ` + movement
	}
	random := rng.New(1, "tower", 0)
	var rows []string
	left := 4
	for range floors {
		ledge := []byte("#" + strings.Repeat(".", width-2) + "#")
		rows = append(rows, string(ledge))
		left = min(max(left+random.Intn(9)-4, 1), width-7)
		copy(ledge[left:], strings.Repeat("=", 3+random.Intn(4)))
		rows = append(rows, string(ledge))
	}
	return Text(t, legend+"}", strings.Join(rows, " "))
}
