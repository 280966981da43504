package generate_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestPartOfAStackIsRefusedWithAWholeOne(t *testing.T) {
	const rare, common = "Ground/Land:2 + Top/Plants:3", "Ground/Land:1 + Top/Plants:3"
	names := []string{"Ground/Land:1", rare, common}
	model := learn(t, testkit.Must(tilemap.New(tilemap.Spec{Width: 5, Height: 1, Names: names, Tiles: []tilemap.Tile{0, 1, 2, 2, 0}}))(t))
	whole := "only as part of a stack; name all that a cell has on every layer, such as " + strconv.Quote(common)
	for name, want := range map[string]string{"Top/Plants:3": whole, "Plants:3": whole, "Top/Plants:4": "a tile that no example has"} {
		for _, r := range []generate.Request{
			{Runs: []generate.Run{{Tile: name, Across: 2}}},
			{Bounds: []generate.Bound{{Tile: name, Max: 2}}},
			{Bounds: []generate.Bound{{Tile: name, Min: 1, Max: 2}}},
			{Weights: map[string]float64{name: 2}},
		} {
			if _, err := model.Generator(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	}
}
