package rulebook_test

import (
	"math"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func stripOf(t *testing.T, examples []*tilemap.Map, o playable.PlatformerOptions, r generate.WorldRequest) (*generate.World, error) {
	t.Helper()
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	return model.World(t.Context(), testkit.Must((&rulebook.Book{Platformer: &o}).OrderWorld(r))(t))
}

func judged(t *testing.T, m *tilemap.Map, goal playable.Edge) rulebook.Judgement {
	t.Helper()
	return testkit.Must((&rulebook.Book{Platformer: &playable.PlatformerOptions{Goal: goal}}).Judge(t.Context(), m))(t)
}

func TestAStripCanBePlayedTowardsEachEdge(t *testing.T) {
	meadow := testkit.Must(builtin.Maps("meadow"))(t)
	for _, tt := range []struct {
		goal          playable.Edge
		examples      []*tilemap.Map
		columns, rows int
	}{
		{playable.Right, meadow, 20, 1},
		{playable.Left, meadow, 20, 1},
		{playable.Top, []*tilemap.Map{testkit.Tower(t, "")}, 1, 12},
		{playable.Bottom, []*tilemap.Map{testkit.Tower(t, "")}, 1, 12},
	} {
		w := testkit.Must(stripOf(t, tt.examples, playable.PlatformerOptions{Goal: tt.goal}, generate.WorldRequest{Seed: 1}))(t)
		m := testkit.Stitch(t, w, -int32(tt.columns/2), -int32(tt.rows/2), tt.columns, tt.rows)
		if j := judged(t, m, tt.goal); !j.Playable {
			t.Errorf("%s: %s\n%s", tt.goal, j.Problems[0].Cause, testkit.Rows(t, m))
		}
		// The pattern that a strip begins as comes again after six chunks.
		later := testkit.Stitch(t, w, int32(6*min(1, tt.columns-1)), int32(6*min(1, tt.rows-1)), 1, 1)
		if testkit.Rows(t, later) == testkit.Rows(t, testkit.Stitch(t, w, 0, 0, 1, 1)) {
			t.Errorf("%s: the strip repeats", tt.goal)
		}
	}
}

// This body rises two and a half rows. Under a platform that is three rows up, its head is in the cell where it would stand.
func TestATowerHasNoPlatformThatCanOnlyBeTouched(t *testing.T) {
	const legend = `{"version": 2, "view": "side", "tiles": {"#": ["solid"], "=": ["solidtop"]},
		"movement": {"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300}}`
	const empty, ledge = "#.....# ", "#=====# "
	example := testkit.Text(t, legend, strings.Repeat(strings.Repeat(empty+ledge, 6)+empty, 3))
	o := playable.PlatformerOptions{Goal: playable.Top}
	w := testkit.Must(stripOf(t, []*tilemap.Map{example}, o, generate.WorldRequest{Height: 12, Seed: 1}))(t)
	if rows := strings.Join(strings.Fields(testkit.Rows(t, testkit.Stitch(t, w, 0, -30, 1, 30))), " "); strings.Contains(rows, empty+empty) {
		t.Errorf("two platforms are three rows apart: %s", rows)
	}
}

func TestTheJumpsOfAStripVaryWithPosition(t *testing.T) {
	wishes := func(least, most int) []tilemap.Rule {
		book := &rulebook.Book{Platformer: &playable.PlatformerOptions{Jumps: &playable.Range{Min: least, Max: most}}}
		return testkit.Must(book.OrderWorld(generate.WorldRequest{}))(t).Wishes
	}
	r := generate.WorldRequest{Seed: 1, Zones: []generate.Zone{{MinX: 10, MaxX: math.MaxInt32, Wishes: wishes(4, 9)}}}
	o := playable.PlatformerOptions{Jumps: &playable.Range{Max: 1}}
	w := testkit.Must(stripOf(t, testkit.Must(builtin.Maps("meadow"))(t), o, r))(t)
	easy, hard := *judged(t, testkit.Stitch(t, w, 0, 0, 10, 1), "").Jumps, *judged(t, testkit.Stitch(t, w, 10, 0, 10, 1), "").Jumps
	if easy > 15 || hard < 2*easy {
		t.Errorf("ten easy chunks take %d jumps, and ten hard ones %d", easy, hard)
	}
}

func TestAStripLeadsThroughItsPlaces(t *testing.T) {
	meadow := testkit.Must(builtin.Maps("meadow"))(t)
	place := func(rows string) generate.WorldRequest {
		spec := testkit.Text(t, "", rows).Spec()
		spec.Legend = meadow[0].Legend()
		p := generate.Place{Map: testkit.Must(tilemap.New(spec))(t), X: 28, Y: 14 - int64(spec.Height)}
		return generate.WorldRequest{Seed: 1, Places: []generate.Place{p}}
	}
	w := testkit.Must(stripOf(t, meadow, playable.PlatformerOptions{}, place("---K-----H-- --S------H-- ############ ############")))(t)
	m := testkit.Stitch(t, w, -2, 0, 8, 1)
	if !strings.Contains(testkit.Rows(t, m), "--S------H--") || m.At(tilemap.Cell{X: 64 + 31, Y: 10}) != "K" || !judged(t, m, "").Playable {
		t.Errorf("the strip lacks the place, or cannot be played:\n%s", testkit.Rows(t, m))
	}
	wall := strings.Repeat("--#-- ", 12) + "##### #####"
	_, err := stripOf(t, meadow, playable.PlatformerOptions{}, place(wall))
	if err == nil || !strings.Contains(err.Error(), "through the place") {
		t.Errorf("a wall gives %v", err)
	}
}

func TestRulesThatNeedAnEndAreRefused(t *testing.T) {
	for _, book := range []rulebook.Book{
		{Chase: new(playable.ChaseOptions)},
		{Walk: &playable.WalkOptions{Steps: &playable.Range{Max: 9}}},
		{Platformer: &playable.PlatformerOptions{Collect: true}},
	} {
		if _, err := book.OrderWorld(generate.WorldRequest{}); err == nil {
			t.Errorf("%v is taken", book.Names())
		}
	}
}
