package markov

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// The rooms have a roof, so that no sky gives their view away.
func TestAStartInTheAirMakesASideView(t *testing.T) {
	names := []string{stack.Empty}
	for id := range 2 {
		names = append(names, stack.Name([]stack.Part{{Layer: "Ground", Tileset: "art", ID: id}}))
	}
	const tiles = " #." // as in names
	cave := []string{"########", "#      #", "#      #", "#      #", "#      #", "#      #", "########"}
	island := []string{"       ", " ####  ", " #..#  ", " ####  ", "       ", "       ", "       "}
	for _, tt := range []struct {
		name, format string
		rows         []string
		start        tilemap.Cell
		side         bool
	}{
		{"standing on the floor of a cave", "tmx", cave, tilemap.Cell{X: 2, Y: 5}, true},
		{"far from anything drawn", "tmx", cave, tilemap.Cell{X: 2, Y: 2}, false},
		{"on a floor that rules may draw", "ldtk", cave, tilemap.Cell{X: 2, Y: 5}, false},
		{"on the drawn floor of a room in a void", "tmx", island, tilemap.Cell{X: 2, Y: 2}, false},
	} {
		spec := tilemap.Spec{Width: len(tt.rows[0]), Height: len(tt.rows), Names: names, Origin: tilemap.Origin{Format: tt.format}}
		for _, c := range strings.Join(tt.rows, "") {
			spec.Tiles = append(spec.Tiles, tilemap.Tile(strings.IndexRune(tiles, c)))
		}
		spec.Objects = []tilemap.Object{{At: tt.start, Cells: []tilemap.Cell{tt.start}, Tags: []string{tilemap.Start}}}
		m, err := tilemap.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		model, err := Learn(t.Context(), []*tilemap.Map{m}, AsDrawn, false)
		if err != nil {
			t.Fatal(err)
		}
		if got := SeenFromSide([]*tilemap.Map{m}); got != tt.side || model.Side != tt.side {
			t.Errorf("%s: SeenFromSide = %t and the model's Side = %t, want %t", tt.name, got, model.Side, tt.side)
		}
	}
}
