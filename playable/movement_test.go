package playable_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

const sideTiles = `"tiles": {
	"#": ["solid"], "=": ["solidtop"], "n": ["solidtop", "nodrop"], "H": ["climbable"], "-": ["rope"], "~": ["water"],
	"^": ["deadly"], "!": ["solid", "deadly"], "*": ["solid", "spring:700"], "b": ["solid", "diggable"],
	"/": ["slope:0,1"], "L": ["slope:1,0"], "_": ["solid", "shape:0,0.5 1,0.5 1,1 0,1"], "|": ["solid", "shape:0,0 0.25,0 0.25,1 0,1"],
	"r": ["key:red"], "R": ["lock:red"], "k": ["key"], "K": ["lock"], "a": ["grant:air_jump"],
	"$": ["collectable"], "?": ["solid", "collectable"], "e": ["moving"],
	"E": ["exit"], "S": ["start"], "G": ["goal"], "F": ["goal", "solid"]}`

// withMovement returns a legend for a body that rises 76.7 pixels and stays in the air for 47 frames,
// at 5 pixels a frame. So it clears a wall of 2 tiles and a gap of 7. More keys may follow a comma.
func withMovement(more string) string {
	return `{"version": 2, ` + sideTiles + `, "movement": {"tile": 32, "gravity": 1000, "jump_speed": 400, "run_speed": 300,
		"acceleration": 600, "air_acceleration": 200, "drag": 1000, "fall_speed": 400` + withBody(more) + `}}`
}

func withBody(keys string) string {
	if strings.Contains(keys, `"body"`) {
		return keys
	}
	return keys + `, "body": [18, 24]`
}

// The three models of movement.
var (
	byMovement = withMovement("")
	byTiles    = `{"version": 2, ` + sideTiles + `, "jump": {"height": 2, "gap": 7}}`
	byRunning  = `{"version": 2, ` + sideTiles + `, "jump": {"height": 0}}`
)

// room returns a level under some rows of air.
func room(air int, rows ...string) string {
	return strings.Repeat(strings.Repeat(".", len(rows[0]))+" ", air) + strings.Join(rows, " ")
}

func pit(width int) string {
	return room(6, "S......"+strings.Repeat(".", width)+"..G", "#######"+strings.Repeat(".", width)+"###")
}

func cliff(height int, floor string) string {
	return room(3, ".........G", strings.Repeat(".......### ", height-1)+floor+"###", "##########")
}

func examine(t *testing.T, legend, level string, o playable.PlatformerOptions) *playable.PlatformerReport {
	t.Helper()
	return testkit.Must(playable.ExaminePlatformer(t.Context(), testkit.Text(t, legend, level), o))(t)
}

func answerOf(r *playable.PlatformerReport) string {
	switch {
	case r.Unknown:
		return "unknown"
	case !r.Playable:
		return "no"
	case len(r.Traps) > 0:
		return "traps"
	}
	return "yes"
}

// Each level is a no for the plain body, by arithmetic, and a yes with one mechanic.
func TestEachMechanicOpensALevel(t *testing.T) {
	for _, tt := range []struct{ name, keys, level string }{
		{"an air jump", `"air_jumps": 1`, cliff(4, "S......")},
		{"a dash", `"dash_speed": 900, "dash_frames": 10`, pit(11)},
		{"grace frames", `"grace_frames": 6`, pit(8)},
		{"wall jumps", `"wall_jump": [300, 400]`, room(3, "....G", strings.Repeat("#..## ", 8)+"#S.##", "#####")},
		{"a cut jump", `"cut_speed": 0`, "^^^^^^^^^^ .......... .......... S........G ####..####"},
		{"dropping through", `"drop_through": true`, "#S# #=# #.# #G# ###"},
		{"swimming", `"swim_speed": 120`, "S..##..G " + strings.Repeat("#~~##~~# ", 5) + "#~~~~~~# ########"},
		{"a smaller body", `"body": [18, 12]`, "######## S..##..G ...__... ########"},
	} {
		without := answerOf(examine(t, byMovement, tt.level, playable.PlatformerOptions{}))
		with := examine(t, withMovement(", "+tt.keys), tt.level, playable.PlatformerOptions{})
		if without != "no" || !with.Playable {
			t.Errorf("%s: without it %s, and with it %s %v", tt.name, without, answerOf(with), with.Problems)
		}
	}
}

func TestLevelsWithMovement(t *testing.T) {
	for _, tt := range []struct{ name, keys, level, want string }{
		{"the widest gap", "", pit(7), "yes"},
		{"a wider one", "", pit(8), "no"},
		{"the highest wall", "", cliff(2, "S......"), "yes"},
		{"a higher one", "", cliff(3, "S......"), "no"},
		{"from a half block", "", cliff(3, "S.._..."), "yes"}, // 16 + 76.7 is short of 96, but Arcade lifts it on to the corner
		{"from a whole block", "", cliff(3, "S....#."), "yes"},
		{"a spring", "", room(3, ".........G", strings.Repeat(".......### ", 5)+"S......###", "#####*####"), "yes"},
		{"a ladder", "", room(3, ".........G", strings.Repeat("......H### ", 5)+"S.....H###", "##########"), "yes"},
		{"down a ladder through a floor", "", "S.... ##H## ..H.. G.H.. #####", "yes"},
		{"along a rope", "", room(2, "S-------------G", "#.............#"), "yes"},
		{"up through one-way platforms", "", "#G# #=# #.# #=# #S# ###", "yes"},
		{"a platform that cannot be dropped through", `, "drop_through": true`, "#S# #n# #G# ###", "no"},
		{"a hill, with no jump", `, "locked": ["jump"]`, room(2, ".../#L...", "S./###L.G", "#########"), "yes"},
		{"a step, with no jump", `, "locked": ["jump"]`, room(2, "S..._...G", "#########"), "no"},
		{"a thin wall", "", "##### S.|.G #####", "no"},
		{"a tall player in a low tunnel", `, "body": [16, 40]`, "########## ...####... ...####... S........G ##########", "no"},
		{"a short one", "", "########## ...####... ...####... S........G ##########", "yes"},
		{"a start that is too low", `, "body": [16, 40]`, "### S.G ###", "no"},
		{"the ledge before the double jump", `, "air_jumps": 1, "locked": ["air_jump"]`, cliff(4, "S......"), "no"},
		{"and after it", `, "air_jumps": 1`, cliff(4, "a.S...."), "yes"},
		{"the double jump on that ledge", `, "air_jumps": 1`, strings.Replace(cliff(4, "S......"), ".G", "aG", 1), "no"},
		{"a fall into the goal", "", "S. .. G.", "yes"},
		{"a start over a pit", "", "S..G .###", "no"},
	} {
		if r := examine(t, withMovement(tt.keys), tt.level, playable.PlatformerOptions{}); answerOf(r) != tt.want {
			t.Errorf("%s: got %s, want %s: %v %v", tt.name, answerOf(r), tt.want, r.Problems, r.Traps)
		}
	}
}

// None of these needs a jump, so the answer is the same in every model.
func TestErrandsInEveryModel(t *testing.T) {
	const shafts = ".#####. .#####. .#####. .#####. "
	const deep = "H##.## H##.## H##.## H##.## "
	for _, tt := range []struct {
		name, level string
		collect     bool
		want        string
	}{
		{"a key for a lock", "####### r.S.R.G #######", false, "yes"},
		{"a key behind its lock", "####### S.R.r.G #######", false, "no"},
		{"another kind of key", "####### k.S.R.G #######", false, "no"},
		{"a kept key opens two locks", "####### rS.R.RG #######", false, "yes"},
		{"a counted key opens one", "####### kS.K.KG #######", false, "no"},
		{"two open two", "####### kSkK.KG #######", false, "yes"},
		{"a key that can be wasted", "######## .K.Sk.KG ########", false, "traps"},
		{"a door of two tiles", "###### ...K.. kS.K.G ######", false, "yes"},
		{"a key down a well", "###### S...RG ##.### ##.### ##.### ##r### ######", false, "no"},
		{"two exits", "####### E..S..E #######", false, "yes"},
		{"an exit behind a wall", "####### E.#S..E #######", false, "no"},
		{"exits and no start", "###### ..E... ####.# ####.# ####.# E....# ######", false, "yes"},
		{"lava that is solid", "######## S......G ##!!!!##", false, "no"},
		{"a collectable behind the start", "####### $..S..G #######", true, "yes"},
		{"one behind the goal", "####### S..G..$ #######", true, "no"},
		{"one behind a solid goal", "####### #S.F.$# #######", true, "no"},
		{"a solid goal", "####### #S.F.$# #######", false, "yes"},
		{"a solid collectable", "###### ?.S..G ######", true, "yes"},
		{"one in rock", "....###..... ....#$#..... ....###..... ............ S..........G ############", true, "no"},
		{"a ladder back up", "###### ..S... " + deep + "H.$..G ######", true, "yes"},
		{"one down each of two shafts", "####### ...S... " + shafts + "$#####$ " + shafts + "...G... #######", true, "no"},
		{"over the roof", "###.######## ##..######## #S..######## ############", false, "no"},
	} {
		for model, legend := range map[string]string{"movement": byMovement, "tiles": byTiles, "running": byRunning} {
			r := examine(t, legend, tt.level, playable.PlatformerOptions{Collect: tt.collect})
			if answerOf(r) != tt.want {
				t.Errorf("%s, by %s: got %s, want %s: %v %v", tt.name, model, answerOf(r), tt.want, r.Problems, r.Traps)
			}
		}
	}
}

func TestCollectablesThatNeedJumps(t *testing.T) {
	for level, want := range map[string]bool{
		room(3, "..?.....$...", "............", "S...$......G", "#######...##"):                                 true,
		room(3, "......$.....", "............", "............", "............", "S..........G", "############"): false,
	} {
		for model, legend := range map[string]string{"movement": byMovement, "tiles": byTiles} {
			r := examine(t, legend, level, playable.PlatformerOptions{Collect: true})
			if r.Playable != want || r.Unknown {
				t.Errorf("by %s, %s: got %s: %v", model, level, answerOf(r), r.Problems)
			}
		}
	}
}

func TestEdges(t *testing.T) {
	const shaft = "###.######## ##..######## #S..######## ############"
	const lowWall = "........ S..##..G ########"
	for _, tt := range []struct {
		edges, level string
		want         bool
	}{
		{`"top": "open"`, "..#.. S.#.G #####", true},
		{`"top": "wall"`, "...#... S..#..G #######", false},
		{`"top": "wall"`, lowWall, true},
		{`"top": "open"`, shaft, false}, // A goal counts only inside the map.
		{`"bottom": "wall"`, "S..........G", true},
		{`"left": "exit", "right": "exit"`, "##### ..... #####", true},
		{`"left": "exit", "right": "exit"`, "##### ..#.. #####", false},
	} {
		for _, legend := range []string{byMovement, byTiles} {
			legend = strings.Replace(legend, `"tiles"`, `"edges": {`+tt.edges+`}, "tiles"`, 1)
			if r := examine(t, legend, tt.level, playable.PlatformerOptions{}); r.Playable != tt.want || r.Unknown {
				t.Errorf("%s, %s: got %s: %v", tt.edges, tt.level, answerOf(r), r.Problems)
			}
		}
	}
}

func TestAPlayerWhoCannotJump(t *testing.T) {
	for _, tt := range []struct {
		name, level, want string
		digs              int
	}{
		{"a step", "..... S.#.G #####", "no", 0},
		{"a ladder and a rope", ".H---. SH...G ##...#", "yes", 0},
		{"through a floor", ".S... bbbbb ....G #####", "yes", 1},
		{"through two, by a hole of two", "S.... bbbbb bbbbb ....G #####", "yes", 3},
		{"but not by a shaft of one", "S.... ##b## ##b## ....G #####", "no", 0},
		{"nor under a ladder", "S.H.. ##b## ....G #####", "no", 0},
	} {
		r := examine(t, byRunning, tt.level, playable.PlatformerOptions{})
		if r.Unknown || r.Playable != (tt.want == "yes") || r.Playable && len(r.Digs) != tt.digs {
			t.Errorf("%s: got %s with digs %v: %v", tt.name, answerOf(r), r.Digs, r.Problems)
		}
	}
}

// The body must go from where its back leaves one bank to where its front is over the other, which is
// the gap less its width of 18 pixels. A jump carries it 47 or 48 frames at 5 pixels a frame.
func TestSlackIsTheFramesToSpare(t *testing.T) {
	for gap := 4; gap <= 7; gap++ {
		level := room(6, "S"+strings.Repeat(".", 24+gap)+"G", strings.Repeat("#", 13)+strings.Repeat(".", gap)+strings.Repeat("#", 13))
		r := examine(t, byMovement, level, playable.PlatformerOptions{Slack: &playable.Range{Min: 10, Max: 30}})
		want := (48*5 - (gap*32 - 18)) / 5
		if r.Slack < want-1 || r.Slack > want+1 || r.Playable != (r.Slack >= 10) || !r.Finishes {
			t.Errorf("a gap of %d has a slack of %d, want about %d: %v", gap, r.Slack, want, r.Problems)
		}
	}
}

func TestSlackTakesTheEasierWay(t *testing.T) {
	const stones = "#######...##..###"
	hard := examine(t, byMovement, pit(7), playable.PlatformerOptions{Slack: &playable.Range{Max: 30}})
	easy := examine(t, byMovement, room(6, "S...............G", stones), playable.PlatformerOptions{Slack: &playable.Range{Max: 30}})
	if easy.Slack < hard.Slack+10 {
		t.Errorf("the slack is %d with a stepping stone, and %d without", easy.Slack, hard.Slack)
	}
}

func TestAWellIsATrap(t *testing.T) {
	level := room(3, "S.........G", strings.Repeat("####..##### ", 3)+"###########")
	r := examine(t, byMovement, level, playable.PlatformerOptions{})
	if want := []tilemap.Cell{{X: 4, Y: 6}, {X: 5, Y: 6}}; !r.Playable || !slices.Equal(r.Traps, want) {
		t.Errorf("got %s, with traps %v", answerOf(r), r.Traps)
	}
	if examine(t, byMovement, level, playable.PlatformerOptions{NoTraps: true}).Playable {
		t.Error("it passes with no traps allowed")
	}
}

func TestAMissIsNotMeasuredThroughAWall(t *testing.T) {
	for level, want := range map[string]string{
		room(4, ".....#...", ".....#...", "S....#..G", "#########"): "the nearest miss is by 19.3 pixels", // 96 - 76.7
		"####### ..S.RrG #######":                                   "the red lock at 4,1 stays shut",
		"...#... S..#..G #######":                                   `only with "edges": {"top": "open"}`,
	} {
		r := examine(t, byMovement, level, playable.PlatformerOptions{})
		if r.Playable || !strings.HasSuffix(r.Problems[0].Cause, want) {
			t.Errorf("%s: got %v, want %q", level, r.Problems, want)
		}
	}
}

func TestANoShowsItsReachAndItsNearestMiss(t *testing.T) {
	r := examine(t, byMovement, cliff(3, "S......"), playable.PlatformerOptions{})
	const want = "6,6: a wall 3 tiles high is in the way, and a jump rises 2; the nearest miss is by 19.3 pixels" // 96 - 76.7
	if !strings.HasSuffix(r.Problems[0].Cause, want) || len(r.Miss) == 0 {
		t.Errorf("got %q", r.Problems[0].Cause)
	}
	if !slices.Contains(r.Reach, tilemap.Cell{X: 3, Y: 4}) || slices.Contains(r.Reach, tilemap.Cell{X: 8, Y: 3}) {
		t.Errorf("the reach is %v", r.Reach)
	}
}

// The bound lets a body turn at once. This one needs a run-up that it does not have.
func TestWhatIsNeitherFoundNorRuledOutIsUnknown(t *testing.T) {
	slow := strings.Replace(withMovement(""), `"acceleration": 600, "air_acceleration": 200`, `"acceleration": 60`, 1)
	m := testkit.Text(t, slow, room(4, "S......G", "#......#"))
	v, err := playable.Platformer(playable.PlatformerOptions{})(t.Context(), m)
	if v.Playable || len(v.Problems) == 0 || !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %+v, %v", v, err)
	}
	if v, err := playable.Platformer(playable.PlatformerOptions{Quick: true})(t.Context(), m); v.Playable || err != nil {
		t.Errorf("for a generator, got %+v, %v", v, err)
	}
}

func TestAGeneratorIsToldOfEveryObstacle(t *testing.T) {
	level := room(4, "....#................", "....#................", "S...#...............G", "########.........####")
	r := examine(t, byMovement, level, playable.PlatformerOptions{Quick: true})
	if len(r.Problems) != 2 || r.Problems[0].Edits[0].Close || !r.Problems[1].Edits[0].Close {
		t.Errorf("got %+v", r.Problems)
	}
}

// laterCancelled is a context that is cancelled once it has been asked some times.
type laterCancelled struct {
	context.Context
	left int
}

func (c *laterCancelled) Err() error {
	c.left--
	if c.left > 0 {
		return nil
	}
	return context.Canceled
}

func TestEveryModelStopsWhenCancelled(t *testing.T) {
	level := "S" + strings.Repeat(strings.Repeat("..$.H...", 12)+" "+strings.Repeat("bb..H#==", 12)+" ", 20)[1:]
	for model, legend := range map[string]string{"movement": byMovement, "tiles": byTiles, "running": byRunning} {
		ctx := &laterCancelled{Context: t.Context(), left: 100}
		_, err := playable.ExaminePlatformer(ctx, testkit.Text(t, legend, level), playable.PlatformerOptions{Collect: true})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("by %s: got %v", model, err)
		}
	}
}

func ExampleExaminePlatformer() {
	legend, err := tilemap.ParseLegend("legend.json", []byte(`{
		"tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]},
		"movement": {"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300}}`))
	if err != nil {
		log.Fatal(err)
	}
	level, err := mapfile.Options{Legend: legend}.Parse("level.txt", []byte("S.......G\n###...###\n"))
	if err != nil {
		log.Fatal(err)
	}
	report, err := playable.ExaminePlatformer(context.Background(), level, playable.PlatformerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(playable.DescribeMovement(context.Background(), legend))
	fmt.Println(report.Playable, report.Runs[0].To)
	// Output:
	// the player is 0.562 by 0.75 tiles, and clears a gap of 7 and a wall of 2
	// true the goal at 8,0
}
