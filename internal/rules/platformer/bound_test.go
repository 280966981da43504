package platformer

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/tilemap"
)

// randomLegend returns a legend with a random body, and some of the mechanics.
func randomLegend(r *rng.Stream) string {
	pick := func(choices ...string) string { return choices[r.Intn(len(choices))] }
	return `{"version": 2, "edges": {"top": "` + pick("wall", "open") + `"}, "tiles": {
		"#": ["solid"], "=": ["solidtop"], "H": ["climbable"], "^": ["deadly"], "~": ["water"], "*": ["solid", "spring:330"],
		"/": ["slope:0,1"], "L": ["slope:1,0"], "_": ["solid", "shape:0,0.5 1,0.5 1,1 0,1"], "r": ["solidtop", "slope:0,0.5"],
		"k": ["key:a"], "D": ["lock:a"], "S": ["start"], "G": ["goal"]},
		"movement": {"tile": 16, "gravity": 900, "swim_speed": 60, "fall_speed": ` + pick("200", "500") +
		`, "body": ` + pick("[10, 14]", "[14, 28]", "[16, 16]", "[5, 6]") +
		`, "jump_speed": ` + pick("190", "240", "300") + `, "run_speed": ` + pick("60", "120", "200") +
		pick("", `, "acceleration": 500, "drag": 700`) + pick("", `, "cut_speed": 50`) + pick("", `, "grace_frames": 6`) +
		pick("", `, "drop_through": true`) +
		pick("", "", `, "air_jumps": 1, "air_jump_speed": 150`, `, "wall_jump": [100, 200]`, `, "dash_speed": 300, "dash_frames": 6`) + "}}"
}

// randomLevel returns a level with a start near its left, and as yet no goal.
func randomLevel(r *rng.Stream, width, height int) []byte {
	cells := []byte(strings.Repeat(strings.Repeat(".", width)+" ", height))
	for range width * height / (6 + r.Intn(8)) {
		letter := "#######===H^^~*/L_rkD"[r.Intn(21)]
		step := []int{1, 1, width + 1}[r.Intn(3)]
		for i, n := r.Intn(len(cells)), 1+r.Intn(4); n > 0 && i < len(cells) && cells[i] != ' '; n-- {
			cells[i] = letter
			i += step
		}
	}
	start := (2+r.Intn(height-3))*(width+1) + r.Intn(4)
	cells[start-width-1] = '.'
	cells[start] = 'S'
	cells[start+width+1] = '#'
	return cells
}

// wander plays at random, each time from a state that it has been in, and returns the open cells
// that the body's middle gets to, in the order found.
func wander(t *testing.T, r *rng.Stream, m *tilemap.Map) []tilemap.Cell {
	c := newCourse(t.Context(), m, Options{Goal: Right}, false)
	defer courses.Put(c)
	c.endsWithLastItem = true // so that no edge is a goal
	if err := c.findErrands(nil); err != nil {
		t.Fatal(err)
	}
	w := testkit.Must(c.world())(t)
	start, problem := (&moving{course: c, w: w}).startBody(entry{c.starts[0], -1})
	if problem != nil {
		return nil
	}
	states := []motion.Body{start}
	seen := map[[3]int64]bool{}
	var cells []tilemap.Cell
	for range 600 {
		b := states[r.Intn(len(states))]
		var in motion.Buttons
		for frame := range 60 {
			if frame == 0 || r.Intn(10) == 0 {
				in = motion.Buttons(r.Intn(64))
			}
			if w.Step(&b, in)&(motion.Died|motion.Stuck) != 0 {
				break
			}
			at := tilemap.Cell{X: motion.CellOf(b.X + w.Width/2), Y: motion.CellOf(b.Y - w.Height/2)}
			if key := [3]int64{int64(at.X), int64(at.Y), int64(b.Stance) + int64(b.Has)}; !seen[key] {
				seen[key] = true
				states = append(states, b)
			}
			if m.At(at) == "." && !slices.Contains(cells, at) {
				cells = append(cells, at)
			}
		}
	}
	return cells
}

// Random play is the second opinion: a goal that it touches must never get a no.
func TestWhatRandomPlayReachesIsNeverRuledOut(t *testing.T) {
	const width, height = 22, 12
	goals, unknown := 0, 0
	for seed := range testkit.Sweep[uint64](4, 60) {
		r := rng.New(seed, "level", 0)
		legend, level := randomLegend(r), randomLevel(r, width, height)
		cells := wander(t, r, testkit.Text(t, legend, string(level)))
		if len(cells) == 0 {
			continue
		}
		goal := cells[len(cells)-1]
		level[goal.Y*(width+1)+goal.X] = 'G'
		report := testkit.Must(Judge(t.Context(), testkit.Text(t, legend, string(level)), Options{}))(t)
		goals++
		if report.Unknown {
			unknown++
			t.Logf("seed %d: %s", seed, report.Problems[0].Cause)
		} else if len(report.Problems) > 0 {
			t.Errorf("seed %d: %s\n%s\n%s", seed, report.Problems[0].Cause, legend, strings.ReplaceAll(string(level), " ", "\n"))
		}
	}
	if unknown*20 > goals { // These goals are the hardest that play finds, so more are unknown than in real levels.
		t.Errorf("%d of %d goals are unknown", unknown, goals)
	}
}

// The same, for every cell: with a goal that is walled in, the report lists all that the bound reaches.
func TestTheBoundCoversRandomPlay(t *testing.T) {
	const width, height = 22, 12
	covered := 0
	for seed := range testkit.Sweep[uint64](4, 60) {
		r := rng.New(seed, "covered", 0)
		legend, level := randomLegend(r), randomLevel(r, width, height)
		for y, row := range []string{"###", "#G#", "###"} {
			copy(level[(height-3+y)*(width+1)+width-3:], row)
		}
		m := testkit.Text(t, legend, string(level))
		report := testkit.Must(Judge(t.Context(), m, Options{}))(t)
		if slices.Contains(report.Notes, noBound) {
			continue
		}
		for _, at := range wander(t, r, m) {
			covered++
			if !slices.Contains(report.Reach, at) {
				t.Errorf("seed %d: the bound misses %v\n%s\n%s", seed, at, legend, testkit.Rows(t, m))
				break
			}
		}
	}
	if covered < 100 {
		t.Errorf("random play got to only %d cells", covered)
	}
}

func TestACacheChangesNoReport(t *testing.T) {
	const width, height = 60, 10
	for seed := range testkit.Sweep[uint64](1, 5) {
		r := rng.New(seed, "edits", 0)
		legend, level := randomLegend(r), randomLevel(r, width, height)
		cache := new(prover.Cache)
		for range 8 {
			if i := r.Intn(len(level)); level[i] != ' ' && level[i] != 'S' {
				level[i] = "..##=H^"[r.Intn(7)]
			}
			m := testkit.Text(t, legend, string(level))
			want := testkit.Must(Judge(t.Context(), m, Options{Quick: true, NoTraps: true}))(t)
			got := testkit.Must(Judge(t.Context(), m, Options{Quick: true, NoTraps: true, Cache: cache}))(t)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: with a cache the report is %+v, and without %+v", seed, got.Verdict, want.Verdict)
			}
		}
	}
}
