package playable_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// wrappedSteps returns the cells one step from c, by the definition.
func wrappedSteps(m *tilemap.Map, c tilemap.Cell) (steps []tilemap.Cell) {
	open := func(c tilemap.Cell) bool {
		at, onMap := testkit.Round(m, c)
		return onMap && m.At(at) != "#"
	}
	for i, n := range m.Grid().Neighbors(c) {
		diagonal := m.Grid() == tilemap.Square8 && i >= 4
		if open(n) && (!diagonal || open(tilemap.Cell{X: n.X, Y: c.Y}) && open(tilemap.Cell{X: c.X, Y: n.Y})) {
			at, _ := testkit.Round(m, n)
			steps = append(steps, at)
		}
	}
	return steps
}

func wrappedDistances(m *tilemap.Map, from tilemap.Cell) map[tilemap.Cell]int {
	distances := map[tilemap.Cell]int{from: 0}
	for queue := []tilemap.Cell{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range wrappedSteps(m, queue[0]) {
			if _, seen := distances[next]; !seen {
				distances[next] = distances[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}

const wrapLegend = `{"version": 2, "tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"], "k": ["key"], "D": ["lock"],
	">": ["oneway:right"], "$": ["collectable"], "E": ["exit"]}}`

// randomTorus returns a map of even sides with each of some marks in a cell of its own, and the marks' cells.
func randomTorus(t *testing.T, r *rng.Stream, grid tilemap.Grid, tiles, marks string) (*tilemap.Map, []tilemap.Cell) {
	t.Helper()
	m := testkit.Random(t, r, grid, 4+2*r.Intn(4), 4+2*r.Intn(4), tiles)
	spec := m.Spec()
	cells := testkit.Cells(m)
	rng.Shuffle(r, cells)
	for i, mark := range marks {
		spec.Tiles[cells[i].Y*m.Width()+cells[i].X] = tilemap.Tile(len(spec.Names))
		spec.Names = append(spec.Names, string(mark))
	}
	spec.Legend = testkit.Must(tilemap.ParseLegend("legend.json", []byte(wrapLegend)))(t)
	spec.Wrap = testkit.Wraps[r.Intn(3)]
	return testkit.Must(tilemap.New(spec))(t), cells[:len(marks)]
}

func TestAWrappedWalkMatchesAPlainSearch(t *testing.T) {
	grids := append(slices.Clone(testkit.Grids), tilemap.DiamondOddR, tilemap.DiamondEvenQ)
	for seed := range 600 {
		r := rng.New(1, "wrapped walk", seed)
		m, marks := randomTorus(t, r, grids[seed%len(grids)], "..#", "SG")
		distances := wrappedDistances(m, marks[0])
		steps, joined := distances[marks[1]]
		v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), m))(t)
		if v.Playable != joined || joined && v.Figure != steps {
			t.Fatalf("seed %d: playable %t in %d steps, want %t in %d", seed, v.Playable, v.Figure, joined, steps)
		}
		open := len(m.Tiles()) - len(m.Find(tilemap.Solid))
		v = testkit.Must(playable.Walk(playable.WalkOptions{Whole: true})(t.Context(), m))(t)
		if v.Playable != (len(distances) == open) {
			t.Fatalf("seed %d: whole is %t, but %d of %d cells are joined", seed, v.Playable, len(distances), open)
		}
	}
}

// An edge that wraps is no special place, so a verdict cannot depend on where it runs.
func TestRollingAWrappedMapKeepsItsVerdict(t *testing.T) {
	rules := []struct {
		name, tiles, marks string
		grids              []tilemap.Grid
		rule               tilemap.Rule
	}{
		{"walk", "....#>", "SGkD$", testkit.Grids[:4], playable.Walk(playable.WalkOptions{})},
		{"platformer", "..#", "SG", testkit.Grids[:1], playable.Platformer(playable.PlatformerOptions{Jumps: &playable.Range{Max: 99}})},
		{"errands", "..#", "SGkD$", testkit.Grids[:1], playable.Platformer(playable.PlatformerOptions{Collect: true})},
	}
	for _, tt := range rules {
		passes := 0
		seeds := testkit.Sweep(30, 300)
		for seed := range seeds {
			r := rng.New(2, tt.name, seed)
			m, _ := randomTorus(t, r, tt.grids[seed%len(tt.grids)], tt.tiles, tt.marks)
			if tt.name != "walk" && seed%10 != 0 {
				m = testkit.Must(m.Wrapped(tilemap.WrapX))(t) // both ways at once is slow
			}
			rolled := testkit.Rolled(t, m, tilemap.Cell{X: 2 + 2*r.Intn(2), Y: 2})
			a := testkit.Must(tt.rule(t.Context(), m))(t)
			b := testkit.Must(tt.rule(t.Context(), rolled))(t)
			if a.Playable != b.Playable || a.Playable && (a.Figure != b.Figure || len(a.Traps) != len(b.Traps)) {
				t.Fatalf("%s, seed %d, wrap %s:\n%s%+v\nrolled:\n%s%+v", tt.name, seed, m.Wrap(), testkit.Rows(t, m), a, testkit.Rows(t, rolled), b)
			}
			if a.Playable {
				passes++
			}
		}
		if passes == 0 || passes == seeds {
			t.Errorf("%s: %d of %d maps pass, so the test shows little", tt.name, passes, seeds)
		}
	}
}

// A wall from top to bottom makes a ring a plain level again, wherever the wall lies.
func TestAWalledRingIsAPlainLevel(t *testing.T) {
	rule := playable.Platformer(playable.PlatformerOptions{})
	for seed := range 60 {
		r := rng.New(3, "walled ring", seed)
		m, marks := randomTorus(t, r, tilemap.Square4, "..#", "SG")
		wall := slices.Index(m.Names(), "#")
		if marks[0].X == 0 || marks[1].X == 0 || wall < 0 {
			continue
		}
		for y := range m.Height() {
			m.Tiles()[y*m.Width()] = tilemap.Tile(wall)
		}
		spec := m.Spec()
		spec.Wrap = ""
		want := testkit.Must(rule(t.Context(), testkit.Must(tilemap.New(spec))(t)))(t)
		ring := testkit.Rolled(t, testkit.Must(m.Wrapped(tilemap.WrapX))(t), tilemap.Cell{X: 1 + r.Intn(m.Width()-1)})
		got := testkit.Must(rule(t.Context(), ring))(t)
		if got.Playable != want.Playable || len(got.Traps) != len(want.Traps) {
			t.Fatalf("seed %d:\n%s%+v\nwant %+v", seed, testkit.Rows(t, ring), got, want)
		}
	}
}

// spiral returns a tower whose one ramp winds round it some times, from the start at its foot to the goal.
func spiral(laps int) string {
	const width, rise = 60, 6
	rows := make([][]byte, laps*rise+5)
	for y := range rows {
		rows[y] = []byte(strings.Repeat("#", width))
	}
	floor := func(step int) int { return len(rows) - 2 - step*rise/width }
	for step := 1; step < laps*width-1; step++ {
		for up := range 3 {
			rows[floor(step)-up][step%width] = '.'
		}
	}
	rows[floor(1)][1] = 'S'
	rows[floor(laps*width-2)][width-2] = 'G'
	var text string
	for _, row := range rows {
		text += string(row) + " "
	}
	return text
}

func TestAWrappedPlatformerCrossesTheEdge(t *testing.T) {
	const movement = `{"version": 2, "tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]}, "movement": {"tile": 32,
		"body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300}}`
	for _, tt := range []struct {
		name, legend, rows string
		wrap               tilemap.Wrap
		flat, wrapped      bool
	}{
		{"the goal is behind a wall", wrapLegend, "..#.. S.#.G #####", tilemap.WrapX, false, true},
		{"the same, by frames", movement, "..#.. ..#.. S.#.G #####", tilemap.WrapX, false, true},
		{"a fall comes in at the top", wrapLegend, "G... ###. #### S... ###.", tilemap.WrapY, false, true},
		{"a lap has a wall at its end", wrapLegend, "#.... #.... #####", tilemap.WrapX, true, false},
		{"a lap has a gap across the edge", wrapLegend, "..... .###.", tilemap.WrapX, true, true},
		{"a tower takes seven laps", wrapLegend, spiral(7), tilemap.WrapX, false, true},
	} {
		m := testkit.Text(t, tt.legend, tt.rows)
		flat := testkit.Must(playable.ExaminePlatformer(t.Context(), m, playable.PlatformerOptions{}))(t)
		m = testkit.Must(m.Wrapped(tt.wrap))(t)
		r := testkit.Must(playable.ExaminePlatformer(t.Context(), m, playable.PlatformerOptions{}))(t)
		if flat.Playable != tt.flat || r.Playable != tt.wrapped || r.Unknown {
			t.Errorf("%s: flat %t, wrapped %t, unknown %t: %v", tt.name, flat.Playable, r.Playable, r.Unknown, r.Problems)
		}
		for _, c := range r.Path {
			if c.Y >= 0 && (!m.Contains(c) || m.At(c) == "#") {
				t.Errorf("%s: the path passes %v", tt.name, c)
			}
		}
		for _, run := range r.Runs {
			if run.Track[0] != [2]float64{16, 96} {
				t.Errorf("%s: the run starts at %v, and not on the floor of the start", tt.name, run.Track[0])
			}
		}
	}
}

// A pit that is too deep to jump out of is a trap, on whichever lap of a tower it lies.
func TestAWrappedTowerHasItsTrapsOnEveryLap(t *testing.T) {
	const tiles = `{"version": 2, "tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"], "k": ["key"]}, `
	const jump = tiles + `"jump": {"height": 1, "gap": 3}}`
	const movement = tiles + `"movement": {"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 300, "run_speed": 300}}`
	for _, tt := range []struct {
		name, legend string
		laps, lap    int
		beside       byte // the start
	}{
		{"by tiles, low", jump, 7, 1, '.'},
		{"by tiles, high", jump, 7, 6, '.'},
		{"with a key", jump, 4, 3, 'k'},
		{"by frames", movement, 3, 2, '.'},
	} {
		rows := bytes.Fields([]byte(spiral(tt.laps)))
		rows[len(rows)-2][2] = tt.beside
		pit := tilemap.Cell{X: 25, Y: len(rows) - 2 - 6*tt.lap}
		rows[pit.Y-1][pit.X] = '.'
		rows[pit.Y][pit.X] = '.'
		m := testkit.Must(testkit.Text(t, tt.legend, string(bytes.Join(rows, []byte(" ")))).Wrapped(tilemap.WrapX))(t)
		v := testkit.Must(playable.Platformer(playable.PlatformerOptions{})(t.Context(), m))(t)
		if !v.Playable || !slices.Equal(v.Traps, []tilemap.Cell{pit}) {
			t.Errorf("%s: playable %t with the traps %v, want %v: %v", tt.name, v.Playable, v.Traps, pit, v.Problems)
		}
	}
}

// The player falls round a shaft, and gets the key k on its second lap. Only on the third can it waste that on the lock
// at the top, by a ledge that it has stood on before.
func TestAWrappedPlatformersTrapsDependOnWhatItCarries(t *testing.T) {
	const legend = `{"version": 2, "jump": {"height": 1, "gap": 3},
		"tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"], "k": ["key"], "D": ["lock"], "a": ["key:a"], "A": ["lock:a"]}}`
	var rows []string
	for i, ledge := range []string{".....###", "....S###", ".....Ak#", "....a###", ".....DG#"} {
		roof := "#.....###"
		if i == 0 {
			roof = "#....D###"
		}
		rows = append(rows, "#.....###", "#.....###", "#....####", roof, "#"+ledge, "#...#####")
	}
	m := testkit.Must(testkit.Text(t, legend, strings.Join(rows, " ")).Wrapped(tilemap.WrapY))(t)
	v := testkit.Must(playable.Platformer(playable.PlatformerOptions{})(t.Context(), m))(t)
	if !v.Playable || len(v.Traps) == 0 {
		t.Errorf("playable %t with the traps %v: %v", v.Playable, v.Traps, v.Problems)
	}
}

// The player falls round a shaft, and each fall passes one of seven coins.
func TestAWrappedPlatformerGetsALapForEachCollectable(t *testing.T) {
	const lanes = 7
	wide := strings.Repeat("#", 2*lanes+3)
	hall := "#" + strings.Repeat(".", 2*lanes+1) + "#"
	lane := "##" + strings.Repeat(".#", lanes) + "#"
	coins := strings.ReplaceAll(lane, ".", "$")
	landing := "#" + strings.Repeat(".", 2*lanes) + "G#"
	drain := "#." + wide[2:]
	rows := slices.Concat([]string{hall, "#S" + hall[2:]}, slices.Repeat([]string{lane}, 10), []string{coins},
		slices.Repeat([]string{lane}, 10), []string{hall, landing}, slices.Repeat([]string{drain}, 10))
	m := testkit.Must(testkit.Text(t, wrapLegend, strings.Join(rows, " ")).Wrapped(tilemap.WrapY))(t)
	v := testkit.Must(playable.Platformer(playable.PlatformerOptions{Collect: true})(t.Context(), m))(t)
	if !v.Playable {
		t.Errorf("seven laps take every coin, but: %v", v.Problems)
	}
}

func TestAWrappedBoardHasThePlainNeighbours(t *testing.T) {
	for seed := range 60 {
		m, _ := randomTorus(t, rng.New(4, "board", seed), testkit.Grids[seed%6], "...#", "S")
		board := testkit.Must(chase.NewBoard(m))(t)
		for _, c := range board.Cells() {
			got, want := board.Neighbors(c), wrappedSteps(m, c)
			if len(got) != len(want) || slices.ContainsFunc(want, func(n tilemap.Cell) bool { return !slices.Contains(got, n) }) {
				t.Fatalf("seed %d: the neighbours of %v are %v, want %v", seed, c, got, want)
			}
		}
	}
}

// The product of two cycles needs three cops, and that of a cycle and a path two (Neufeld and Nowakowski, 1998).
func TestAWrappedChaseNeedsTheCopNumber(t *testing.T) {
	for wrap, cops := range map[tilemap.Wrap]int{tilemap.WrapX: 2, tilemap.WrapY: 2, tilemap.WrapXY: 3} {
		m := testkit.Must(testkit.Open(t, tilemap.Square4, 6, 5).Wrapped(wrap))(t)
		v := testkit.Must(playable.Chase(playable.ChaseOptions{Pursuers: cops, Needed: true})(t.Context(), m))(t)
		if !v.Playable {
			t.Errorf("wrap %s: %d pursuers are not just enough: %v", wrap, cops, v.Problems)
		}
	}
}

func TestAnOddStaggerCannotWrap(t *testing.T) {
	for _, tt := range []struct {
		grid tilemap.Grid
		wrap tilemap.Wrap
		bad  bool
	}{
		{tilemap.HexOddR, "y", true}, {tilemap.HexOddR, "x", false}, {tilemap.HexEvenQ, "XY", true}, {tilemap.HexEvenQ, "y", false},
		{tilemap.DiamondOddR, "y", true}, {tilemap.Square8, "xy", false}, {tilemap.Square4, "z", true},
	} {
		_, err := testkit.Open(t, tt.grid, 5, 7).Wrapped(tt.wrap)
		if errors.As(err, new(*tilemap.InputError)) != tt.bad {
			t.Errorf("%s, wrap %s: %v", tt.grid, tt.wrap, err)
		}
	}
}

func TestASavedMatchStillWraps(t *testing.T) {
	board := testkit.Must(chase.NewBoard(testkit.Must(testkit.Open(t, tilemap.Square4, 6, 1).Wrapped(tilemap.WrapX))(t)))(t)
	rules := chase.Rules{Pursuers: []chase.Piece{chase.At(0, 0)}, Evaders: []chase.Piece{chase.At(3, 0)}}
	match := testkit.Must(chase.NewMatch(board, rules))(t)
	again := testkit.Must(chase.ParseReplay("ring.json", match.Save()))(t)
	if near := again.Board().Neighbors(tilemap.Cell{}); !slices.Equal(near, []tilemap.Cell{{X: 1}, {X: 5}}) {
		t.Errorf("the neighbours of 0,0 are %v", near)
	}
}
