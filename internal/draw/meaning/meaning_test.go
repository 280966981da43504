package meaning_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/draw/meaning"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestCellsAreShownAsTheRulesTakeThem(t *testing.T) {
	const legend = `{"version": 2, "tiles": {".": [], "#": ["solid"], "^": ["hazard"], "e": ["hazard", "moving"],
		"L": ["solid", "deadly"], "v": ["oneway:down"], "x": ["enter:"], "R": ["lock:red"]}}`
	s := testkit.Text(t, legend, ".#^eLvxR..").Spec()
	s.Objects = []tilemap.Object{{At: tilemap.Cell{X: 8}, Cells: []tilemap.Cell{{X: 8}, {X: 9}}, Tags: []string{"exit", "key"}}}
	want := []string{"", "solid", "deadly", "", "solid deadly", "one-way", "solid", "lock", "exit key", "exit"}
	for x, set := range meaning.Of(testkit.Must(tilemap.New(s))(t)) {
		var names []string
		for i, kind := range meaning.Kinds {
			if set>>i&1 != 0 {
				names = append(names, kind.Name)
			}
		}
		if got := strings.Join(names, " "); got != want[x] {
			t.Errorf("column %d is %q, want %q", x, got, want[x])
		}
	}
}
