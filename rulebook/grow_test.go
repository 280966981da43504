package rulebook_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// The example has walls that cannot be jumped, behind its goal and its start. With the goal moved to either end of
// the new ground, the level must pass.
func TestAPlatformersNewGroundIsProven(t *testing.T) {
	const legend = `{"view": "side", "jump": {"height": 2, "gap": 3}, "tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]}}`
	old := testkit.Text(t, legend, "------------ ------------ ------------ ------------ --S--#---G-- ############")
	walls := testkit.Text(t, legend, "------------ --#---#---#- --#---#---#- --#---#---#- --#-#-#---#- ############")
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{old, walls}, generate.LearnOptions{}))(t)
	book := testkit.Must(rulebook.Named("platformer"))(t)
	for seed := range uint64(testkit.Sweep(3, 20)) {
		r := generate.Request{Seed: seed, Mix: true, Grow: &generate.Growth{Map: old, Left: 20, Right: 20}}
		m := testkit.Must(model.Generate(t.Context(), book.Order(t.Context(), model, r, rulebook.OrderOptions{DeadEnds: true})))(t)
		rows := strings.Fields(strings.ReplaceAll(testkit.Rows(t, m), "G", "-"))
		for _, x := range []int{2, m.Width() - 3} {
			var moved []string
			for _, row := range rows {
				moved = append(moved, row[:x]+"G"+row[x+1:])
			}
			level := testkit.Text(t, legend, strings.Join(moved, " "))
			if v := testkit.Must(playable.Platformer(playable.PlatformerOptions{})(t.Context(), level))(t); !v.Playable {
				t.Errorf("seed %d: %s\n%s", seed, v.Problems[0].Cause, testkit.Rows(t, level))
			}
		}
	}
}
