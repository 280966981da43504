package playable_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

const legend = `{"tiles": {".": [], "#": ["solid"], "=": ["solidtop"], "H": ["climbable"], "^": ["hazard"], "B": ["solid", "hazard"],
"e": ["hazard", "moving"], "o": ["collectable"], "S": ["start"], "G": ["goal"]}}`

func open(m *tilemap.Map, c tilemap.Cell) bool { return m.Contains(c) && m.Legend().Open(m.At(c)) }

// steps is breadth-first search as the rule states it.
func steps(m *tilemap.Map, from tilemap.Cell) map[tilemap.Cell]int {
	found := map[tilemap.Cell]int{from: 0}
	for queue := []tilemap.Cell{from}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for _, n := range m.Grid().Neighbors(c) {
			cuts := m.Grid() == tilemap.Square8 && (!open(m, tilemap.Cell{X: n.X, Y: c.Y}) || !open(m, tilemap.Cell{X: c.X, Y: n.Y}))
			if _, seen := found[n]; !seen && open(m, n) && !cuts {
				found[n], queue = found[c]+1, append(queue, n)
			}
		}
	}
	return found
}

func TestWalkMatchesAPlainFlood(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(1200) {
		r := rng.New(seed, "walk", 0)
		m := testkit.Random(t, r, testkit.Grids[seed%6], 1+r.Intn(9), 1+r.Intn(9), "..#")
		cells := slices.DeleteFunc(testkit.Cells(m), func(c tilemap.Cell) bool { return !open(m, c) })
		if len(cells) == 0 {
			continue
		}
		v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), m))(t)
		found := steps(m, cells[0])
		outcomes[v.Playable]++
		if v.Playable != (len(found) == len(cells)) {
			t.Fatalf("seed %d: playable = %t on %s:\n%s", seed, v.Playable, m.Grid(), testkit.Rows(t, m))
		}
		for i, c := range v.Path {
			if n, ok := found[c]; !ok || n != i || i > 0 && m.Grid().Distance(c, v.Path[i-1]) != 1 {
				t.Fatalf("seed %d: %v is not a shortest path", seed, v.Path)
			}
		}
		if !v.Playable && !slices.ContainsFunc(v.Problems, func(p tilemap.Problem) bool { return len(p.Edits) > 0 }) {
			t.Fatalf("seed %d: no edit is suggested", seed)
		}
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("the outcomes were lopsided: %v", outcomes)
	}
}

func TestWalkRunsErrands(t *testing.T) {
	for text, want := range map[string]string{
		"S.G#.": "",
		"SeG":   "",
		"S.^G": `the goal at 3,0 cannot be reached from the start at 0,0: ` +
			`the player gets no nearer than 1,0, where "^" at 2,0 is in the way`,
		"S.G#o":       "the collectable at 4,0 cannot be reached",
		"S# #G":       "the goal at 1,1",
		"S.#.":        "the region of 1 cell at 3,0 is cut off",
		"### ### ###": "no open cell",
	} {
		v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), testkit.Text(t, legend, text)))(t)
		if v.Playable != (want == "") || !v.Playable && !strings.Contains(v.Problems[0].Cause, want) {
			t.Errorf("%s: got %+v, want %q", text, v.Problems, want)
		}
	}
}
