package playable_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func mirrored(level string) string {
	rows := strings.Fields(level)
	for i, row := range rows {
		tiles := []byte(row)
		slices.Reverse(tiles)
		rows[i] = string(tiles)
	}
	return strings.Join(rows, " ")
}

func TestTheStartStaysAtItsEdge(t *testing.T) {
	rows := func(row string, n int) string { return strings.Repeat(row+" ", n) }
	for _, tt := range []struct {
		name, level string
		goal        playable.Edge
		start       string // empty if there is none
		want        bool
	}{
		{"a short pit", "............ ...#########", "", "3,0", true},
		{"a long pit", "............ .........###", "", "", false},
		{"ground only at the goal", "..... ....#", "", "", false},
		{"a thick frame", rows("#########...........", 2) + "####################", "", "9,1", true},
		{"a blocked corridor", "######## ..#..... ########", "", "0,1", false},
		{"blocked at once", "######## .#...... ########", "", "0,1", false},
		{"a sealed first room", "############ " + rows("#...#.......", 4) + "############", "", "1,4", false},
		{"a sealed room before a hall", "#####....... #####....... " + rows("#...#.......", 2) + "############", "", "1,3", false},
		{"a nook in the wall", "###..... ###..... #.#..... ########", "", "3,2", true},
		{"a cave under the start", "............ ############ ....######## ....######## ############", "", "0,0", true},
		{"a cave further in", "............ ############ ##..######## ############", "", "0,0", true},
		{"a tunnel", "........ ######## #....... ########", "", "1,2", true},
		{"a blocked tunnel", "........ ######## #..#.... ########", "", "1,2", false},
		{"a tunnel blocked twice", "......... ######### #..#...#. #########", "", "1,2", false},
		{"a tunnel blocked at its end", "........ ######## #......# ########", "", "1,2", false},
		{"a blocked tunnel with a shaft", "........ #..##### " + rows("#....#..", 5) + "########", "", "1,6", false},
		{"a step down", "...... #..... ######", "", "0,0", true},
		{"a well", "........ " + rows("#..#####", 6) + "########", "", "0,0", true},
		{"lower ground past a wall", rows(".#....", 6) + rows("##....", 5) + "######", "", "0,5", false},
		{"a climb from deep ground", "... ... " + rows("###", 9), playable.Top, "0,1", true},
		{"a climb over a buried nook", "..... ..... ##### ##.## #####", playable.Top, "0,1", true},
		{"a climb from a sealed room", "..... ..... ##### ..... #####", playable.Top, "0,3", false},
		{"a climb with no foot", "... ... ##. " + rows("...", 12), playable.Top, "", false},
		{"a descent from a high sky", rows("...", 12) + "##. " + rows("...", 8), playable.Bottom, "0,11", true},
		{"a descent onto spikes", "... ^^^ ... ##. ...", playable.Bottom, "", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			m := testkit.Text(t, legend, tt.level)
			v := prove(t, m, tt.goal)
			if v.Playable != tt.want || (tt.start == "") != (v.Path == nil) || v.Path != nil && v.Path[0].String() != tt.start {
				t.Fatalf("want %t from %q, got %+v", tt.want, tt.start, v)
			}
			if tt.start == "" && !strings.Contains(v.Problems[0].Cause, "no place to stand near the") {
				t.Errorf("the cause is %q", v.Problems[0].Cause)
			}
			if tt.goal != "" {
				return
			}
			back := prove(t, testkit.Text(t, legend, mirrored(tt.level)), playable.Left)
			sameStart := v.Path == nil || back.Path[0] == tilemap.Cell{X: m.Width() - 1 - v.Path[0].X, Y: v.Path[0].Y}
			if back.Playable != v.Playable || !sameStart {
				t.Errorf("mirrored, got %+v", back)
			}
		})
	}
}

func TestTheOriginalsStartOnTheGround(t *testing.T) {
	for _, m := range testkit.Mario(t) {
		if start := prove(t, m, "").Path[0]; start.X > 1 || start.Y != 12 {
			t.Errorf("%s starts at %v", m.Origin().File, start)
		}
	}
}

func TestPinsThatLeaveNoStartAreHopeless(t *testing.T) {
	for level, want := range map[string]bool{"..........** ..........**": true, "..........** ...*......**": false} {
		spec := testkit.Text(t, legend, level).Spec()
		spec.Names = []string{".", tilemap.Undecided, "#"}
		v := testkit.Must(playable.Platformer(playable.PlatformerOptions{})(t.Context(), testkit.Must(tilemap.New(spec))(t)))(t)
		if v.Hopeless != want {
			t.Errorf("%s: got %+v", level, v)
		}
	}
}
