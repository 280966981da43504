package anatomy

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestRoomsAreJoinedByDoorsThatFaceEachOther(t *testing.T) {
	walls := Walls{Thickness: 1, period: tilemap.Cell{X: 3, Y: 3}}
	for middle, want := range map[string][2]int{
		"#.DD.DD.#": {1, 0},
		"#.DD.##.#": {2, 0},
		"D.DD.D#.#": {2, 2},
		"#.D###D.#": {2, 2}, // the middle is no room
	} {
		var tiles []tilemap.Tile
		for _, c := range "#########" + middle + "#########" {
			tiles = append(tiles, tilemap.Tile(strings.IndexRune("#.D", c)))
		}
		c := canvas.From(9, 3, tiles)
		if groups, loose := walls.Survey(c, c.Bounds()); [2]int{groups, loose} != want {
			t.Errorf("%s: %d groups and %d loose doors, want %v", middle, groups, loose, want)
		}
	}
}
