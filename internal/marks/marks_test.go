package marks

import (
	"fmt"
	"testing"

	"github.com/quarry-maps/quarry/tilemap"
)

func TestTilesAndObjectsAreBothFound(t *testing.T) {
	m, err := tilemap.New(tilemap.Spec{
		Width: 4, Height: 1,
		Names:   []string{".", "k", "b"},
		Tiles:   []tilemap.Tile{2, 1, 0, 0},
		Legend:  tilemap.NewLegend(map[string][]string{"k": {"key:red"}, "b": {"keyboard"}}),
		Objects: []tilemap.Object{{Name: "brass", Cells: []tilemap.Cell{{X: 3}}, Tags: []string{"key"}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		got  any
		want string
	}{
		{Find(m, "key"), `[red key at 1,0 key "brass" at 3,0]`},
		{Mask(m, "key"), "[false true false true]"},
		{m.Find("key"), "[3,0]"},
	} {
		if fmt.Sprint(tt.got) != tt.want {
			t.Errorf("got %v, want %s", tt.got, tt.want)
		}
	}
}
