package playable_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// prove judges a level, and checks that the path crosses only edges between open
// cells and, for a yes, ends at the goal.
func prove(t *testing.T, m *tilemap.Map, goal playable.Edge) tilemap.Verdict {
	t.Helper()
	v := testkit.Must(playable.Platformer(playable.PlatformerOptions{Goal: goal})(t.Context(), m))(t)
	for i, c := range v.Path {
		if c.Y >= 0 && !open(m, c) || i > 0 && tilemap.Square4.Distance(c, v.Path[i-1]) != 1 {
			t.Fatalf("the path breaks at %v: %v\n%s", c, v.Path, testkit.Rows(t, m))
		}
	}
	if v.Playable {
		end := v.Path[len(v.Path)-1]
		arrived := map[playable.Edge]bool{
			"": end.X == m.Width()-1, "left": end.X == 0, "top": end.Y == 0, "bottom": end.Y == m.Height()-1,
		}[goal]
		if goals := m.Find(tilemap.Goal); goals != nil {
			arrived = slices.Contains(goals, end)
		}
		if !arrived {
			t.Fatalf("the path ends short of the goal: %v\n%s", v.Path, testkit.Rows(t, m))
		}
	}
	return v
}

func TestPlatformerCases(t *testing.T) {
	for _, tt := range []struct {
		name, level string
		goal        playable.Edge
		want        bool
	}{
		{"a ladder up a cliff", "..... .H### .H### .H### .H### .H### .H### #####", "", true},
		{"the cliff alone", "..... ..### ..### ..### ..### ..### ..### #####", "", false},
		{"up through one-way platforms", "#G# #=# #.# #.# #=# #.# #S# ###", "", true},
		{"but not down", "#S# #=# #G# ###", "", false},
		{"down a ladder through a floor", "S.. #H# #H# GH. ###", "", true},
		{"over spikes", "...... ...... ..^^.. ######", "", true},
		{"spikes under a roof", "###### ..^... ######", "", false},
		{"a solid hazard is a floor", "###### ...... ##BB##", "", true},
		{"enemies are not simulated", "##### ..e.. #####", "", true},
		{"over the top of the map", "..^.. ..#.. #####", "", true},
		{"but not over a wall that reaches it", "..#.. ..#.. #####", "", false},
		{"a wall across a closed level", "############ ......#..... ......#..... ......#..... ############", "", false},
		{"a pocket is not the start", "..... ##### .#### #####", "", true},
		{"a start over a pit", "S..G .###", "", false},
		{"leftwards, off a cliff", "..... ...## ...## ...## ...## ...## ...## #####", "left", true},
		{"a climb", "..... ..... ##... ..... ..... ...## ..... ..... #####", "top", true},
		{"a climb with a step missing", "..... ..... ##... ..... ..... ..... ..... ..... #####", "top", false},
		{"round an overhang", "...G... ...#... ....... ....... ...S... ...#... ....... .......", "", true},
		{"a descent", "..... ####. ..... .#### .....", "bottom", true},
		{"a closed floor", "..... ####. ..... ##### .....", "bottom", false},
		{"a fall into the goal", "S. .. G.", "", true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if v := prove(t, testkit.Text(t, legend, tt.level), tt.goal); v.Playable != tt.want {
				t.Errorf("playable = %t: %+v", v.Playable, v)
			}
		})
	}
}

func TestANoNamesWhatStopsThePlayer(t *testing.T) {
	for _, tt := range []struct {
		level string
		goal  playable.Edge
		want  string
	}{
		{"###### ..^... ######", "", "1,1: a hazard 1 tile wide"},
		{"...... ###### S.^..G ###### ...... ######", "", "1,2: a hazard 1 tile wide"},
		{"####### #..#... #..#... #..#... #S.#..G #######", "", "2,4: a wall from floor to ceiling is in the way; the player is walled in"},
		{"..... ..### ..### ..### ..### ..### #####", "", "1,5: a wall 5 tiles high"},
		{"..... #H### #H### #^### #H### .H### #####", "", "a hazard at 1,3 cuts the ladder"},
		{"#G# #H# #^# #H# #H# #S# ###", "", "1,3: the goal at 1,0 is out of reach; a hazard at 1,2 cuts the ladder"},
		{"#H# #H# #^# #H# #H# ###", "top", "a hazard at 1,2 cuts the ladder"},
		{"#S# #H# #^# #H# #G# ###", "", "a hazard at 1,2 cuts the ladder"},
		{"............ ##.........#", "", "1,0: a gap 9 tiles wide"},
	} {
		if v := prove(t, testkit.Text(t, legend, tt.level), tt.goal); v.Playable || !strings.Contains(v.Problems[0].Cause, tt.want) {
			t.Errorf("%s: got %+v, want %q", tt.level, v.Problems, tt.want)
		}
	}
}

func TestTheLegendSetsTheJump(t *testing.T) {
	const level = "......... ......... ......... ##.....##"
	for gap, want := range map[string]bool{"4": false, "5": true} {
		if v := prove(t, testkit.Text(t, `{"tiles": {"#": ["solid"]}, "jump": {"gap": `+gap+`}}`, level), ""); v.Playable != want {
			t.Errorf("gap %s: playable = %t", gap, v.Playable)
		}
	}
}

func TestPathsAreSoundOnRandomLevels(t *testing.T) {
	playables := 0
	for seed := range testkit.Sweep[uint64](1000, 4000) {
		r := rng.New(seed, "level", 0)
		tiles := []string{"......#", "..........####=H^", strings.Repeat(".......###=H^", 8) + "G"}[seed%3]
		text := testkit.Rows(t, testkit.Random(t, r, "", 1+r.Intn(30), 1+r.Intn(16), tiles))
		if prove(t, testkit.Text(t, legend, text), []playable.Edge{"", "left", "top", "bottom"}[seed%4]).Playable {
			playables++
		}
	}
	if playables < testkit.Sweep(250, 1000) {
		t.Errorf("only %d levels were playable", playables)
	}
}

// The files' names say what the Mario AI Framework's agent found.
func TestTraps(t *testing.T) {
	for _, m := range testkit.Maps(t, testkit.Data(t, "traps"), testkit.Mario(t)[0].Legend()) {
		name := filepath.Base(m.Origin().File)
		v := prove(t, m, "")
		trapped := strings.HasPrefix(name, "trap-")
		if v.Playable == strings.HasPrefix(name, "no-") || trapped != (len(v.Traps) > 0) {
			t.Errorf("%s: playable = %t, traps = %v", name, v.Playable, v.Traps)
		}
		strict := testkit.Must(playable.Platformer(playable.PlatformerOptions{NoTraps: true})(t.Context(), m))(t)
		if strict.Playable != strings.HasPrefix(name, "yes-") {
			t.Errorf("%s: with no traps allowed, playable = %t", name, strict.Playable)
		}
	}
}

func TestNearlyAllOriginalsPass(t *testing.T) {
	levels := testkit.Mario(t)
	if failed := slices.DeleteFunc(levels, func(m *tilemap.Map) bool { return prove(t, m, "").Playable }); len(failed) > 2 {
		t.Errorf("%d of the originals fail", len(failed))
	}
}

func TestOnwardFindsADeadEnd(t *testing.T) {
	const sky = "........................ "
	for level, want := range map[string]bool{
		sky + "..#############......... " + sky + sky + "#########..........#####": false, // the low road ends at a pit
		sky + "..#############......... " + sky + sky + "################...#####": true,
	} {
		m := testkit.Text(t, legend, level)
		if v := testkit.Must(playable.Onward("")(t.Context(), m))(t); v.Playable != want || !prove(t, m, "").Playable {
			t.Errorf("%s: got %+v", level, v)
		}
	}
}
