package player

import (
	"context"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A table is a match whose pursuers are played, and whose evaders stand still.
type table struct {
	*game.Match
	player *Player
	memory Memory
	duels  [][]int // the pieces of each duel in the last move
}

// newTable returns a match of walkers. Its engine sends each pursuer by its shortest path.
func newTable(t *testing.T, m *tilemap.Map, sight int, rules game.Rules, start game.Position) *table {
	walkers := func(s game.Side) []game.Piece { return slices.Repeat([]game.Piece{{Gait: game.Walker}}, len(start[s])) }
	g := testkit.Must(game.New(game.FromMap(m), walkers(game.Pursuers), walkers(game.Evaders)))(t)
	g = testkit.Must(g.WithRules(rules))(t)
	g.Sight = sight
	tb := &table{Match: game.NewMatch(g, start)}
	distances := game.NewDistances(g.Walk)
	engine := func(ctx context.Context, _ game.Side, d Duel) (to []int32, err error) {
		tb.duels = append(tb.duels, slices.Clone(d.Numbers))
		pursuers, evader := d.split()
		for _, c := range pursuers {
			to = append(to, game.Nearer(g.Walk, c, distances.From(evader)))
		}
		return to, ctx.Err()
	}
	tb.player = New(g, game.Pursuers, Options{Maker: func(*game.Game) Engine { return engine }, Most: func(*game.Game) int { return 4 }})
	tb.memory.Fit(g, game.Pursuers)
	return tb
}

func (tb *table) turn(t *testing.T) {
	t.Helper()
	tb.duels = nil
	to := testkit.Must(tb.player.Move(t.Context(), tb.View(game.Pursuers), &tb.memory))(t)
	if fault, i := tb.CheckMove(game.Pursuers, tb.At, to); fault != game.Legal {
		t.Fatalf("from %v, pursuer %d of the move %v has the fault %d", tb.At, i, to, fault)
	}
	tb.Play(to)
	tb.Play(slices.Clone(tb.At[game.Evaders]))
}

func TestEachEvaderGetsTheNearestPair(t *testing.T) {
	tb := newTable(t, testkit.Open(t, tilemap.Square4, 30, 1), game.Unlimited, game.Rules{}, game.Position{{20, 5, 21, 6}, {0, 29}})
	tb.turn(t)
	if want := [][]int{{1, 3, 0}, {0, 2, 1}}; !slices.EqualFunc(tb.duels, want, slices.Equal) {
		t.Errorf("the duels are %v, want %v", tb.duels, want)
	}
}

func TestWhileAnEvaderIsHiddenEachExitGetsItsNearestGuard(t *testing.T) {
	tb := newTable(t, testkit.Open(t, tilemap.Square4, 40, 1), 1, game.Rules{Exits: []int32{0, 39}}, game.Position{{35, 8, 4}, {25}})
	for range 6 {
		tb.turn(t)
	}
	var intents []Intent
	for _, plan := range tb.memory.Plans {
		intents = append(intents, plan.Intent)
	}
	if at := tb.At[game.Pursuers]; at[0] != 39 || at[2] != 0 || !slices.Equal(intents, []Intent{Guard, Search, Guard}) {
		t.Errorf("the pursuers are at %v, with the intents %v", at, intents)
	}
}

func TestACrowdKeepsToCellsOfItsOwnAndStillFindsEveryEvader(t *testing.T) {
	level := testkit.Text(t, "", "...#####... ........... ...##.##... #####.#####")
	for seed := range uint64(40) {
		r := rng.New(seed, "crowd", 0)
		cells := game.Identity(len(game.FromMap(level).Cells))
		rng.Shuffle(r, cells)
		rules := game.Rules{Exclusive: true, Lazy: seed%4 == 0}
		tb := newTable(t, level, r.Intn(3)-1, rules, game.Position{cells[3:][:2+r.Intn(12)], cells[:3]})
		for tb.Left > 0 && tb.Turn < 400 {
			tb.turn(t)
		}
		if tb.Left > 0 {
			t.Errorf("seed %d: the crowd is stuck at %v", seed, tb.At)
		}
	}
}

// A sweep must hold against every way that the evader can move. So it is played against the belief
// itself, wherever the evader really is.
func TestASweepLeavesTheEvaderNowhereToBe(t *testing.T) {
	tb := newTable(t, testkit.Open(t, tilemap.HexEvenR, 10, 10), 3, game.Rules{}, game.Position{{0, 1}, {99}})
	maybe := tb.Beliefs[game.Evaders][0].AppendTo(nil)
	tb.turn(t)
	plans := tb.memory.Plans
	if !plans[0].Sweeping || !plans[1].Sweeping {
		t.Fatalf("there is no sweep: %+v", plans)
	}
	flood := game.NewFlood(100)
	for step := -1; step < len(plans[0].Path); step++ {
		at := tb.At[game.Pursuers]
		if step >= 0 {
			at = []int32{plans[0].Path[step], plans[1].Path[step]}
		}
		seen := tb.Visible(tb.Visible(nil, at[0], flood), at[1], flood)
		isSeen := func(c int32) bool { return slices.Contains(seen, c) }
		maybe = slices.DeleteFunc(slices.Clone(flood.Run(tb.Walk, 1, slices.DeleteFunc(maybe, isSeen)...)), isSeen)
	}
	if len(maybe) > 0 {
		t.Errorf("after the sweep an evader could be unseen at %v", maybe)
	}
}

func TestSavedMemoryMustFitTheGame(t *testing.T) {
	tb := newTable(t, testkit.Open(t, tilemap.Square4, 9, 1), 1, game.Rules{}, game.Position{{0}, {8}})
	tb.turn(t)
	for name, spoil := range map[string]func(m *SavedMemory){
		"":       func(*SavedMemory) {},
		"path":   func(m *SavedMemory) { m.Plans[0].Path = game.Packed{9} },
		"target": func(m *SavedMemory) { m.Plans[0].Target = 2 },
		"intent": func(m *SavedMemory) { m.Plans[0].Intent = "dance" },
		"plans":  func(m *SavedMemory) { m.Plans = append(m.Plans, Plan{}) },
		"guess":  func(m *SavedMemory) { m.Trails[0].Guesses[0] = -1 },
		"runs":   func(m *SavedMemory) { m.Runs = game.Packed{3, 2} },
	} {
		var memory Memory
		memory.CopyFrom(&tb.memory)
		saved := memory.Save()
		spoil(&saved)
		if _, fits := saved.Restore(tb.Game, game.Pursuers); fits != (name == "") {
			t.Errorf("with a wrong %q, fits is %t", name, fits)
		}
	}
}
