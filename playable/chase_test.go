package playable_test

import (
	"errors"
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

// plainly returns how the chase of some walkers ends, if they choose their starts and then the evader.
func plainly(t *testing.T, m *tilemap.Map, o playable.ChaseOptions, pursuers int) textbook.Outcome {
	t.Helper()
	b := game.FromMap(m)
	if len(b.Cells) == 0 || o.Exclusive && len(b.Cells) < pursuers {
		return textbook.Outcome{Escape: true}
	}
	rules := game.Rules{Exclusive: o.Exclusive, Lazy: o.Lazy, Radius: o.CaptureRadius}
	for _, exit := range o.Exits {
		rules.Exits = append(rules.Exits, b.At(exit))
	}
	if rules.Classic() {
		turns := captureTime(t, m, pursuers)
		return textbook.Outcome{Capture: turns != textbook.Escapes, Turns: max(0, turns)}
	}
	return textbook.SolvePlainly(testkit.Must(testkit.Game(t, b, pursuers).WithRules(rules))(t)).Best()
}

// fair is the rule as its documentation states it.
func fair(t *testing.T, m *tilemap.Map, o playable.ChaseOptions) bool {
	t.Helper()
	wins := func(end textbook.Outcome) bool { return end.Capture || o.Exits != nil && !end.Escape }
	end := plainly(t, m, o, o.Pursuers)
	inTime := o.Turns == nil || end.Capture && end.Turns >= o.Turns.Min && end.Turns <= o.Turns.Max
	return wins(end) && inTime && (!o.Needed || o.Pursuers == 1 || !wins(plainly(t, m, o, o.Pursuers-1)))
}

func randomChaseOptions(r *rng.Stream, m *tilemap.Map, variants bool) playable.ChaseOptions {
	least := r.Intn(4)
	o := playable.ChaseOptions{Pursuers: 1 + r.Intn(2), Needed: r.Intn(3) == 0, Edits: 99}
	o.Turns = &playable.Range{Min: least, Max: least + r.Intn(3)}
	if !variants {
		return o
	}
	o.Edits = 4
	o.Exclusive = r.Intn(2) == 0
	o.Lazy = r.Intn(3) == 0
	o.CaptureRadius = r.Intn(4) / 3
	cells := game.FromMap(m).Cells
	for range r.Intn(4) {
		o.Exits = append(o.Exits, cells[r.Intn(len(cells))])
	}
	if r.Intn(3) > 0 {
		o.Turns = nil
	}
	return o
}

func TestTheChaseRuleMatchesTheTextbook(t *testing.T) {
	edits := 0
	for seed := range uint64(testkit.Sweep(80, 1000)) {
		r := rng.New(seed, "fair", 0)
		m := testkit.Random(t, r, testkit.Grids[seed%6], 4, 4, "....#")
		o := randomChaseOptions(r, m, seed%4 == 0)
		got := testkit.Must(playable.ExamineChase(t.Context(), m, o))(t)
		want := plainly(t, m, o, o.Pursuers)
		end := textbook.Outcome{Capture: got.Capture, Escape: got.Escape, Turns: got.Figure + got.EscapeTurns}
		quick := testkit.Must(playable.Chase(o)(t.Context(), m))(t)
		if got.Playable != fair(t, m, o) || quick.Playable != got.Playable || end != want || !survivalFits(got) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
		for i := 0; i < len(got.Edits) && len(m.Names()) == 2; i++ {
			e := got.Edits[i]
			tile := &m.Tiles()[e.Cell.Y*4+e.Cell.X]
			*tile ^= 1
			if fair(t, m, o) == got.Playable || e.Close != (m.At(e.Cell) == "#") {
				t.Fatalf("seed %d: the edit %+v changes nothing", seed, e)
			}
			*tile ^= 1
			edits++
		}
	}
	if edits < 50 {
		t.Errorf("only %d edits were checked", edits)
	}
}

// survivalFits reports whether the evader's best cell in the survival map gives the report's outcome.
func survivalFits(r *playable.ChaseReport) bool {
	switch {
	case slices.Contains(r.Survival, chase.GetsOut):
		return r.Escape
	case slices.Contains(r.Survival, playable.Forever):
		return !r.Escape && !r.Capture
	}
	return r.Capture && r.Figure == slices.Max(r.Survival)
}

func TestALargeChaseIsSimulatedAndSaysSo(t *testing.T) {
	m := testkit.Open(t, tilemap.HexOddR, 9, 9)
	got := testkit.Must(playable.ExamineChase(t.Context(), m, playable.ChaseOptions{Memory: 1000, Edits: -1}))(t)
	if !got.Simulated || !got.Capture || len(got.Notes) != 1 {
		t.Errorf("got %+v", got)
	}

	// The evader starts a step from the exit, and out of the guard's reach.
	o := playable.ChaseOptions{Memory: 10, Exits: []tilemap.Cell{{X: 8, Y: 8}}}
	o.Starts = chase.State{Pursuers: []tilemap.Cell{{}}, Evaders: []tilemap.Cell{{X: 7, Y: 8}}}
	got = testkit.Must(playable.ExamineChase(t.Context(), m, o))(t)
	if !got.Simulated || got.Playable || !got.Escape || got.EscapeTurns != 1 {
		t.Errorf("with an exit: got %+v", got)
	}
}

// On a path the evader runs for the nearer exit, so each needs the guard on its side. One in the middle is spare.
func TestEachGuardMustBeNeeded(t *testing.T) {
	const legend = `{"version": 2, "tiles": {"#": ["solid"], "P": ["pursuer"], "E": ["evader"], "X": ["exit"]}}`
	for rows, want := range map[string]bool{"XP..E..PX": true, "XPP.E..PX": false} {
		rule := playable.Chase(playable.ChaseOptions{TaggedExits: true, EachNeeded: true})
		if v := testkit.Must(rule(t.Context(), testkit.Text(t, legend, rows)))(t); v.Playable != want {
			t.Errorf("%s: got %+v", rows, v)
		}
	}
}

func TestAHugeChaseIsRefused(t *testing.T) {
	spec := testkit.Open(t, tilemap.Square4, 1, 1).Spec()
	spec.Width = 2000
	spec.Height = 2000
	spec.Tiles = make([]tilemap.Tile, spec.Width*spec.Height)
	_, err := playable.ExamineChase(t.Context(), testkit.Must(tilemap.New(spec))(t), playable.ChaseOptions{})
	if !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %v, want a limit", err)
	}
}

// One pursuer who sees 2 cells wins on an open hex board of side 6, in 11 turns, but not on one of side 7.
func TestTheChaseRuleTakesLimitedSight(t *testing.T) {
	for side, want := range map[int]int{6: 11, 7: 0} {
		m := testkit.Open(t, tilemap.HexEvenR, side, side)
		got := testkit.Must(playable.ExamineChase(t.Context(), m, playable.ChaseOptions{Pursuers: 1, Sight: 2}))(t)
		if got.Playable != (want > 0) || got.Figure != want || got.Simulated {
			t.Errorf("on a side of %d: got %+v", side, got)
		}
	}
}

func TestALevelIsMadeForThreeGuardsAndNotTwo(t *testing.T) {
	model := testkit.Must(generate.Learn(t.Context(), testkit.Must(builtin.Maps("arena"))(t), generate.LearnOptions{}))(t)
	o := playable.ChaseOptions{Pursuers: 3, Needed: true, Exclusive: true}
	o.Exits = []tilemap.Cell{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 0, Y: 3}, {X: 3, Y: 3}}
	request := generate.Request{Width: 4, Height: 4, Seed: 1, Rules: []tilemap.Rule{playable.Chase(o)}}
	m := testkit.Must(model.Generate(t.Context(), request))(t)
	if !fair(t, m, o) {
		t.Errorf("the plain solver does not pass\n%s", testkit.Rows(t, m))
	}
}

// On a path the evader runs to the far end, so the longest chase is from end to end.
func TestStartsArePlacedForEveryTimeOnAPath(t *testing.T) {
	const cells = 70
	m := testkit.Open(t, tilemap.Square4, cells, 1)
	for turns := 1; turns <= cells; turns++ {
		rule := playable.Chase(playable.ChaseOptions{PlaceStarts: true, Turns: &playable.Range{Min: turns, Max: turns}})
		v := testkit.Must(rule(t.Context(), m))(t)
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
	for seed := range uint64(testkit.Sweep(4, 20)) {
		m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 7, Height: 7, Seed: seed, Rules: []tilemap.Rule{rule}}))(t)
		o := chase.SolveOptions{Pursuers: []chase.Piece{chase.At(1, 1), chase.At(5, 5)}, Method: chase.AlphaBeta}
		o.Evaders = []chase.Piece{chase.At(3, 3)}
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
		b := game.FromMap(m)
		flood := game.NewFlood(len(m.Tiles()))
		flood.Run(b.Walk, game.Far, b.At(m.Find(tilemap.Start)[0]))
		if int(flood.Dist[b.At(m.Find(tilemap.Goal)[0])]) != steps {
			t.Errorf("the path is not %d steps on\n%s", steps, testkit.Rows(t, m))
		}
	}
}
