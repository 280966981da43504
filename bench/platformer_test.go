package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// bodies are quite different from each other: a heavy one that steers badly in the air, a tall one
// that turns at once, and a small one that floats and slides.
var bodies = []string{
	`{"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300,
	  "acceleration": 600, "air_acceleration": 200, "drag": 1000, "fall_speed": 400}`,
	`{"tile": 24, "body": [18, 44], "gravity": 2187.5, "jump_speed": 670, "run_speed": 300, "fall_speed": 600}`,
	`{"tile": 16, "body": [10, 14], "gravity": 420, "jump_speed": 245, "run_speed": 110,
	  "acceleration": 300, "air_acceleration": 260, "drag": 120, "fall_speed": 200}`,
}

// randomBody returns a movement in round numbers, as a designer would type them.
func randomBody(seed uint64) string {
	r := rng.New(seed, "body", 0)
	pick := func(values ...int) int { return values[r.Intn(len(values))] }
	tile := pick(8, 16, 16, 18, 24, 32, 32, 48, 64)
	gravity := tile * pick(20, 30, 40, 50, 75, 100)
	jump := 10
	for rise := tile * (3 + r.Intn(7)) / 2; jump*jump < 2*gravity*rise; {
		jump += 10
	}
	run := tile * pick(4, 5, 6, 8, 10, 12)
	text := fmt.Sprintf(`{"tile": %d, "fps": %d, "body": [%d, %d], "gravity": %d, "jump_speed": %d, "run_speed": %d, "fall_speed": %d`,
		tile, pick(60, 60, 60, 30, 50, 120), tile*pick(4, 5, 6, 7, 8, 10)/8, tile*pick(5, 7, 8, 12, 15)/8,
		gravity, jump, run, min(jump*pick(3, 4, 6)/4, 900))
	if r.Intn(3) > 0 {
		text += fmt.Sprintf(`, "acceleration": %d, "air_acceleration": %d, "drag": %d`,
			run*pick(1, 2, 4, 10), run*pick(1, 2, 4), run*pick(0, 1, 3, 8))
	}
	return text + "}"
}

func legendWith(movement string) string {
	return `{"version": 2, "movement": ` + movement + `,
		"tiles": {"#": ["solid"], "=": ["solidtop"], "^": ["deadly"], "S": ["start"], "G": ["goal"]}}`
}

// rough returns a random level of hills, pits, spikes, blocks and platforms, with a goal on the right.
// Its walls and pits go up to the given sizes.
func rough(seed uint64, width, height int, most tilemap.Jump) string {
	r := rng.New(seed, "level", 0)
	rows := make([][]byte, height)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", width-1) + "G")
	}
	put := func(letter byte, x, y, length int) {
		for ; length > 0 && x < width-1 && y >= 0; x, length = x+1, length-1 {
			rows[y][x] = letter
		}
	}
	floor := height - 2
	for x := 0; x < width; {
		length := 1 + r.Intn(8)
		for y := floor; y < height; y++ {
			put('#', x, y, length)
		}
		switch feature := r.Intn(8); {
		case x == 0:
			put('S', 0, floor-1, 1)
		case feature < 2:
			put("#="[feature], x+r.Intn(3), floor-3-r.Intn(3), 1+r.Intn(4))
		case feature == 2 && length > 4:
			put('^', x+2, floor-1, 1)
		}
		x += length
		if r.Intn(3) == 0 {
			x += 1 + r.Intn(max(1, most.Gap*2/3))
			floor += r.Intn(3) - 1
		} else {
			floor += r.Intn(2*most.Height+1) - most.Height
		}
		floor = min(max(floor, height/2), height-1)
	}
	return string(bytes.Join(rows, []byte(" ")))
}

func inArcade[T any](t testing.TB, jobs []map[string]any) []T {
	t.Helper()
	var answers []T
	output := testkit.Node(t, string(testkit.Must(json.Marshal(jobs))(t)), "bench", "phaser", "arcade.js")
	if err := json.Unmarshal([]byte(output), &answers); err != nil {
		t.Fatal(err)
	}
	return answers
}

// replayJob returns a proof as arcade.js reads it. A map with no goal tile gets one in its last column.
func replayJob(m *tilemap.Map, run playable.Run) map[string]any {
	hasGoal := m.Find(tilemap.Goal) != nil
	rows := make([]string, m.Height())
	for _, at := range testkit.Cells(m) {
		has := func(tag string) bool { return m.Legend().Has(m.At(at), tag) }
		letter := "."
		switch {
		case has(tilemap.Solid):
			letter = "#"
		case !m.Legend().Open(m.At(at)):
			letter = "^"
		case has(tilemap.Goal) || !hasGoal && at.X == m.Width()-1:
			letter = "G"
		case has(tilemap.SolidTop):
			letter = "="
		}
		rows[at.Y] += letter
	}
	var inputs [][2]any
	for _, in := range run.Inputs {
		inputs = append(inputs, [2]any{in.Frames, in.Buttons})
	}
	return map[string]any{"movement": m.Legend().Movement(), "rows": rows, "start": run.Track[0], "inputs": inputs}
}

// A tally counts the answers for some levels, and keeps the proofs.
type tally struct {
	no, unknown int
	names       []string
	jobs        []map[string]any
}

func (c *tally) add(t testing.TB, name string, m *tilemap.Map) {
	t.Helper()
	r := testkit.Must(playable.ExaminePlatformer(t.Context(), m, playable.PlatformerOptions{}))(t)
	switch {
	case r.Unknown:
		c.unknown++
		t.Logf("%s: %s", name, r.Problems[0].Cause)
	case r.Playable:
		c.names = append(c.names, name)
		c.jobs = append(c.jobs, replayJob(m, r.Runs[0]))
	default:
		c.no++
	}
}

// check fails unless 99% of the proofs win in Phaser, and at most some percent of the answers are unknown.
func (c *tally) check(t *testing.T, percent int) {
	t.Helper()
	lost := 0
	for i, end := range inArcade[map[string]any](t, c.jobs) {
		if end["fate"] != "won" {
			lost++
			t.Logf("%s: the proof ends as %v", c.names[i], end)
		}
	}
	all := len(c.jobs) + c.no + c.unknown
	t.Logf("%d levels: %d yes, of which %d win in Phaser; %d no; %d unknown", all, len(c.jobs), len(c.jobs)-lost, c.no, c.unknown)
	if lost*100 > len(c.jobs) || c.unknown*100 > all*percent || len(c.jobs) == 0 {
		t.Fail()
	}
}

func clearedBy(t testing.TB, movement string) tilemap.Jump {
	m := testkit.Text(t, legendWith(movement), "#")
	return platformer.Clears(t.Context(), platformer.TuningOf(m.Legend().Movement()), motion.CanJump)
}

func TestProofsForRandomBodiesWinInPhaser(t *testing.T) {
	var all tally
	for seed := range testkit.Sweep[uint64](10, 150) {
		body := randomBody(seed)
		most := clearedBy(t, body)
		for level := range uint64(4) {
			m := testkit.Text(t, legendWith(body), rough(4*seed+level, 100, 16, most))
			all.add(t, fmt.Sprintf("body %d, level %d", seed, level), m)
		}
	}
	all.check(t, 3) // Round numbers make many jumps that fail or succeed by a tie.
}

// Phaser's figures come from trying every frame for the jump, with no help from Quarry.
func TestTheWidestGapAndHighestWallArePhasers(t *testing.T) {
	movements := bodies[:testkit.Sweep(1, len(bodies)):len(bodies)]
	for seed := range testkit.Sweep[uint64](0, 40) {
		movements = append(movements, randomBody(seed))
	}
	var jobs []map[string]any
	for _, movement := range movements {
		jobs = append(jobs, map[string]any{"movement": json.RawMessage(movement), "measure": true})
	}
	for i, want := range inArcade[tilemap.Jump](t, jobs) {
		if got := clearedBy(t, movements[i]); got != want {
			t.Errorf("%s: Quarry clears %+v, and Phaser %+v", movements[i], got, want)
		}
	}
}

// generated returns levels of 200x14 in the style of Mario, which a movement can finish.
func generated(t testing.TB, movement string, count int) []*tilemap.Map {
	t.Helper()
	g := marioWith(t, movement)
	levels := make([]*tilemap.Map, count)
	for i := range levels {
		levels[i] = testkit.Must(g.Map(t.Context(), i))(t)
	}
	return levels
}

func marioLegend(t testing.TB, movement string) *tilemap.Legend {
	t.Helper()
	var legend map[string]any
	if err := json.Unmarshal(testkit.Must(os.ReadFile(testkit.Data(t, "vglc/smb/smb.json")))(t), &legend); err != nil {
		t.Fatal(err)
	}
	legend["version"] = 2
	legend["movement"] = json.RawMessage(movement)
	return testkit.Must(tilemap.ParseLegend("smb.json", testkit.Must(json.Marshal(legend))(t)))(t)
}

// marioWith returns the generator that quarry generate makes from the Mario levels, under a movement.
func marioWith(t testing.TB, movement string) *generate.Generator {
	t.Helper()
	examples := testkit.Maps(t, testkit.Data(t, "vglc/smb"), marioLegend(t, movement))
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	book := testkit.Must(rulebook.Named("platformer"))(t)
	request := book.Order(t.Context(), model, generate.Request{Width: 200, Height: 14, Seed: 1}, rulebook.OrderOptions{})
	return testkit.Must(model.Generator(t.Context(), request))(t)
}

func TestGeneratedLevelsWinInPhaser(t *testing.T) {
	for i, body := range bodies {
		var all tally
		for n, m := range generated(t, body, testkit.Sweep(3, 200)) {
			all.add(t, fmt.Sprintf("body %d, level %d", i, n), m)
		}
		all.check(t, 0)
		if all.no > 0 {
			t.Errorf("body %d: check does not pass all that generate makes", i)
		}
	}
}

// Levels that were generated with no rule are often impossible, which tests the bound.
func TestFewUnprovenLevelsAreUnknown(t *testing.T) {
	model := testkit.Must(generate.Learn(t.Context(), testkit.Mario(t), generate.LearnOptions{}))(t)
	g := testkit.Must(model.Generator(t.Context(), generate.Request{Width: 200, Height: 14, Seed: 2}))(t)
	var all tally
	for n := range testkit.Sweep(2, 100) {
		spec := testkit.Must(g.Map(t.Context(), n))(t).Spec()
		for i, body := range bodies {
			spec.Legend = marioLegend(t, body)
			all.add(t, fmt.Sprintf("body %d, level %d", i, n), testkit.Must(tilemap.New(spec))(t))
		}
	}
	all.check(t, 2)
}

// cavern returns a large level of ledges in rows, with a goal at the top right that a wall may close off.
func cavern(seed uint64, width, height int, sealed bool) string {
	r := rng.New(seed, "cavern", 0)
	rows := make([][]byte, height)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", width))
		for x := r.Intn(12); y%2 == 1 && y > 3 && x < width; x += 4 + r.Intn(16) {
			for length := 1 + r.Intn(6); length > 0 && x < width; length-- {
				rows[y][x] = '#'
				x++
			}
		}
	}
	rows[height-1] = []byte(strings.Repeat("#", width))
	rows[height-2][0] = 'S'
	copy(rows[5][width-8:], "########")
	rows[4][width-1] = 'G'
	for y := 0; y < 5 && sealed; y++ {
		rows[y][width-2] = '#'
	}
	return string(bytes.Join(rows, []byte(" ")))
}

// BenchmarkPlatformer times proofs with a game's own movement.
func BenchmarkPlatformer(b *testing.B) {
	oneCore(b)
	everything := playable.PlatformerOptions{Slack: &playable.Range{Max: 30}}
	examine := func(name string, o playable.PlatformerOptions, levels ...*tilemap.Map) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				testkit.Must(playable.ExaminePlatformer(b.Context(), levels[i%len(levels)], o))(b)
			}
		})
	}
	for i, body := range bodies {
		levels := generated(b, body, 20)
		examine(fmt.Sprintf("body=%d/yes", i), playable.PlatformerOptions{}, levels...)
		examine(fmt.Sprintf("body=%d/yes-and-slack", i), everything, levels...)
		examine(fmt.Sprintf("body=%d/300x100-open", i), everything, testkit.Text(b, legendWith(body), cavern(1, 300, 100, false)))
		examine(fmt.Sprintf("body=%d/300x100-sealed", i), everything, testkit.Text(b, legendWith(body), cavern(1, 300, 100, true)))
		g := marioWith(b, body)
		b.Run(fmt.Sprintf("body=%d/generate", i), func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				testkit.Must(g.Map(b.Context(), n))(b)
			}
		})
	}
}
