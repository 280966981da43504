package rulebook

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAFlatFloorPassesButIsCalledDull(t *testing.T) {
	const legend = `{"view": "side", "tiles": {"#": ["solid"], ".": []}}`
	const sky = "................ ................ ................ "
	hurdles := testkit.Text(t, legend, sky+"....#.....#..... ....#.....#..... ################")
	flat := testkit.Text(t, legend, sky+"................ ................ ################")
	rule := playable.Platformer(playable.PlatformerOptions{})
	for _, tt := range []struct {
		name       string
		example, m *tilemap.Map
		dull       bool
	}{
		{"flat after hurdles", hurdles, flat, true},
		{"hurdles after hurdles", hurdles, hurdles, false},
		{"flat after flat", flat, flat, false},
	} {
		v := testkit.Must(withPurpose(rule, []*tilemap.Map{tt.example})(t.Context(), tt.m))(t)
		if !v.Playable || len(v.Problems) > 0 != tt.dull {
			t.Errorf("%s: playable is %t, with the problems %v", tt.name, v.Playable, v.Problems)
		}
	}
}
