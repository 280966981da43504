package playable_test

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func captureTime(t *testing.T, m *tilemap.Map, pursuers int) int {
	if b := game.FromMap(m); len(b.Cells) > 0 {
		return textbook.Solve(testkit.Game(t, b, pursuers)).CaptureTime()
	}
	return textbook.Escapes
}

func TestTheChaseRuleMatchesTheTextbook(t *testing.T) {
	edits := 0
	for seed := range uint64(120) {
		r := rng.New(seed, "fair", 0)
		m, least := testkit.Random(t, r, testkit.Grids[seed%6], 4, 4, "....#"), r.Intn(4)
		o := playable.ChaseOptions{Pursuers: 1 + r.Intn(2), Turns: &playable.Range{Min: least, Max: least + r.Intn(3)}, Needed: seed%3 == 0}
		fair := func() bool {
			turns := captureTime(t, m, o.Pursuers)
			return turns != textbook.Escapes && turns >= o.Turns.Min && turns <= o.Turns.Max && (!o.Needed || o.Pursuers == 1 || captureTime(t, m, 1) == textbook.Escapes)
		}
		o.Edits = 99
		got := testkit.Must(playable.ExamineChase(t.Context(), m, o))(t)
		if got.Playable != fair() || got.Capture && (got.Figure != captureTime(t, m, o.Pursuers) || got.Figure != slices.Max(got.Survival)) || !got.Capture && !slices.Contains(got.Survival, playable.Forever) {
			t.Fatalf("seed %d: %+v", seed, got)
		}
		for _, e := range got.Edits {
			if len(m.Names()) == 2 {
				tile := &m.Tiles()[e.Cell.Y*4+e.Cell.X]
				*tile ^= 1
				if edits++; fair() == got.Playable || e.Close != (m.At(e.Cell) == "#") {
					t.Fatalf("seed %d: the edit %+v changes nothing", seed, e)
				}
				*tile ^= 1
			}
		}
	}
	if edits < 50 {
		t.Errorf("only %d edits were checked", edits)
	}
}

func TestALargeChaseIsSimulatedAndSaysSo(t *testing.T) {
	got := testkit.Must(playable.ExamineChase(t.Context(), testkit.Open(t, tilemap.HexOddR, 9, 9), playable.ChaseOptions{Memory: 1000, Edits: -1}))(t)
	if !got.Simulated || !got.Capture || len(got.Notes) != 1 {
		t.Errorf("got %+v", got)
	}
}

// On a path the evader runs to the far end, so the longest chase is from end to end.
func TestStartsArePlacedForEveryTimeOnAPath(t *testing.T) {
	const cells = 70
	m := testkit.Open(t, tilemap.Square4, cells, 1)
	for turns := 1; turns <= cells; turns++ {
		v := testkit.Must(playable.Chase(playable.ChaseOptions{PlaceStarts: true, Turns: &playable.Range{Min: turns, Max: turns}})(t.Context(), m))(t)
		if v.Playable != (turns < cells) || v.Figure != min(turns, cells-1) {
			t.Errorf("asked for %d turns: %+v", turns, v)
		}
	}
}

// Two pursuers win on a grid (Mehrabian, arXiv 1008.4424), and one does not.
func TestASimulatedChaseHeedsEveryOption(t *testing.T) {
	m := testkit.Open(t, tilemap.Square4, 6, 6)
	for _, tt := range []struct {
		name string
		o    playable.ChaseOptions
		want bool
	}{
		{"one is solved", playable.ChaseOptions{Pursuers: 2, Needed: true, Memory: 5000}, true},
		{"two are solved", playable.ChaseOptions{Pursuers: 3, Needed: true, Memory: 50_000}, false},
		{"two are played", playable.ChaseOptions{Pursuers: 3, Needed: true, Memory: 10}, false},
		{"placed", playable.ChaseOptions{PlaceStarts: true, Turns: &playable.Range{Min: 2, Max: 2}, Memory: 10}, true},
	} {
		if got := testkit.Must(playable.ExamineChase(t.Context(), m, tt.o))(t); !got.Simulated || got.Playable != tt.want {
			t.Errorf("%s: got %+v", tt.name, got)
		}
	}
}

// On a path, the capture takes as many turns as the pursuer is from the end behind the evader.
func TestEachSideTakesItsOwnStarts(t *testing.T) {
	m := testkit.Text(t, `{"tiles": {"#": ["solid"], "P": ["pursuer"], "E": ["evader"]}}`, "..P...E.")
	for want, starts := range map[int]chase.State{5: {}, 2: {Evaders: []tilemap.Cell{{X: 0}}}, 3: {Pursuers: []tilemap.Cell{{X: 4}}}} {
		if v := testkit.Must(playable.Chase(playable.ChaseOptions{Starts: starts})(t.Context(), m))(t); v.Figure != want {
			t.Errorf("from %v: %+v, want %d turns", starts, v, want)
		}
	}
}

func TestAGeneratorKeepsGivenStartsOpen(t *testing.T) {
	model := testkit.Must(generate.Learn(t.Context(), testkit.Must(builtin.Maps("arena"))(t), generate.LearnOptions{}))(t)
	starts := chase.State{Pursuers: []tilemap.Cell{{X: 1, Y: 1}, {X: 5, Y: 5}}, Evaders: []tilemap.Cell{{X: 3, Y: 3}}}
	rule := playable.Chase(playable.ChaseOptions{Starts: starts, Turns: &playable.Range{Min: 6, Max: 6}})
	for seed := range uint64(20) {
		m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 7, Height: 7, Seed: seed, Rules: []tilemap.Rule{rule}}))(t)
		o := chase.SolveOptions{Pursuers: []chase.Piece{chase.At(1, 1), chase.At(5, 5)}, Evaders: []chase.Piece{chase.At(3, 3)}, Method: chase.AlphaBeta}
		if s := testkit.Must(chase.Solve(t.Context(), testkit.Must(chase.NewBoard(m))(t), o))(t); s.Turns != 6 {
			t.Errorf("seed %d: alpha-beta takes %d turns on\n%s", seed, s.Turns, testkit.Rows(t, m))
		}
	}
}

func TestFewestJumps(t *testing.T) {
	for level, want := range map[string]int{
		"...... ######": 0, "...... ##.... ######": 0, "........ ###..###": 1, "...... ...### ######": 1,
		"...................... ##.......##.......####": 2,
	} {
		rule := playable.Platformer(playable.PlatformerOptions{Jumps: &playable.Range{Min: 1, Max: 1}})
		if v := testkit.Must(rule(t.Context(), testkit.Text(t, legend, level)))(t); v.Figure != want || v.Playable != (want == 1) {
			t.Errorf("%s: %+v, want %d jumps", level, v, want)
		}
	}
}

func TestMapsAreMadeToOrder(t *testing.T) {
	order := func(set string, width, height int, rules ...tilemap.Rule) *tilemap.Map {
		model := testkit.Must(generate.Learn(t.Context(), testkit.Must(builtin.Maps(set))(t), generate.LearnOptions{}))(t)
		return testkit.Must(model.Generate(t.Context(), generate.Request{Width: width, Height: height, Seed: 1, Rules: rules}))(t)
	}
	walk := playable.Walk(playable.WalkOptions{})
	m := order("arena", 8, 8, walk, playable.Chase(playable.ChaseOptions{Turns: &playable.Range{Min: 8, Max: 8}, Needed: true}))
	if captureTime(t, m, 2) != 8 || captureTime(t, m, 1) != textbook.Escapes {
		t.Errorf("two pursuers take %d turns on\n%s", captureTime(t, m, 2), testkit.Rows(t, m))
	}
	for _, steps := range []int{10, 120} {
		m = order("dungeon", 40, 30, playable.Walk(playable.WalkOptions{Steps: &playable.Range{Min: steps, Max: steps}}))
		b, flood := game.FromMap(m), game.NewFlood(len(m.Tiles()))
		if flood.Run(b.Walk, game.Far, b.At(m.Find(tilemap.Start)[0])); int(flood.Dist[b.At(m.Find(tilemap.Goal)[0])]) != steps {
			t.Errorf("the path is not %d steps on\n%s", steps, testkit.Rows(t, m))
		}
	}
}
