package playable_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// floorsOf returns a world of levels of 8×4 cells, two in a row, which are named a, b, c and d. An empty text leaves one out.
func floorsOf(t *testing.T, movement string, levels ...string) *tilemap.World {
	t.Helper()
	legend := `{"version": 2, "view": "side", "edges": {"top": "wall"}, "jump": {"height": 2, "gap": 3}` + movement +
		`, "tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"], "k": ["key:red"], "D": ["lock:red"]}}`
	world := new(tilemap.World)
	for i, text := range levels {
		if text != "" {
			at := tilemap.Cell{X: 100 + i%2*8, Y: i/2*4 - 50}
			world.Levels = append(world.Levels, tilemap.Level{Name: string(rune('a' + i)), Map: testkit.Text(t, legend, text), Placed: true, At: at})
		}
	}
	return world
}

func TestAPlatformersWorldIsJudgedAsOne(t *testing.T) {
	const (
		movement = `, "movement": {"tile": 16, "body": [10, 14], "gravity": 900, "jump_speed": 220, "run_speed": 100}`
		start    = "-------- -------- -S-k---- ########"
		keyless  = "-------- -------- -S------ ########"
		plain    = "-------- -------- -------- ########"
		pit      = "-------- -------- -------- #####-##"
		locked   = "---#---- ---#---- ---D--G- ########"
		goal     = "-------- -------- -G------ ########"
		well     = "----#-#- ----#-#- ----#-#- ########"
	)
	for _, tt := range []struct {
		name   string
		levels []string
		want   string // in the first problem, or the last
	}{
		{"a key for the next level", []string{start, locked}, ""},
		{"no key", []string{keyless, locked}, " in b"},
		{"a drop, and back along the floor below", []string{start, pit, goal, plain}, ""},
		{"no way down", []string{start, plain, goal, plain}, `the level "d"`},
		{"a fall into a well", []string{start, "-------- -------- -------G #####-##", "", well}, "5,2 in d can never finish"},
		{"a level that is shut off", []string{start, goal, "", plain}, " in b"},
		{"a fall into no level is death, and no trap", []string{"-------- -------- -S------ ####-###", "-------- -------- -------- #-######", "",
			"-------- -------- ------G- ########"}, ""},
		{"no start or goal: from the first level to the last one's edge", []string{plain, pit, "", plain}, ""},
		{"that edge is closed", []string{plain, "-------# -------# -------# ########"}, `the right edge of "b" is closed`},
	} {
		for _, move := range []string{"", movement} {
			r := testkit.Must(playable.PlatformerWorld(t.Context(), floorsOf(t, move, tt.levels...), playable.PlatformerOptions{NoTraps: true}))(t)
			if r.Playable != (tt.want == "") || !strings.Contains(fmt.Sprint(r.Problems), tt.want) {
				t.Errorf("%s, with %q: %v", tt.name, move, r.Problems)
			}
			if r.Playable && r.Path[0].Level != "a" {
				t.Errorf("%s: the path begins in %s", tt.name, r.Path[0].Level)
			}
		}
	}
	r := testkit.Must(playable.PlatformerWorld(t.Context(), floorsOf(t, movement, start, locked), playable.PlatformerOptions{}))(t)
	if feet := r.Runs[0].Track[0]; feet != [2]float64{101.5 * 16, -47 * 16} {
		t.Errorf("the run begins at %v", feet)
	}
}

func TestAPlatformersWorldNeedsPlaces(t *testing.T) {
	world := floorsOf(t, "", "-S-G ####", "---- ####")
	world.Levels[1].Depth = 1
	r := testkit.Must(playable.PlatformerWorld(t.Context(), world, playable.PlatformerOptions{}))(t)
	if !r.Playable || !strings.Contains(fmt.Sprint(r.Notes), "left out: b") {
		t.Errorf("another depth gives %v and %v", r.Problems, r.Notes)
	}
	world.Levels[1].Placed = false
	if _, err := playable.PlatformerWorld(t.Context(), world, playable.PlatformerOptions{}); !errors.As(err, new(*tilemap.InputError)) {
		t.Errorf("a level with no place gives %v", err)
	}
}
