package lg

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func largestPart(m *tilemap.Map) *game.Board {
	b := game.FromMap(m)
	return b.Part(slices.MaxFunc(game.Components(b.Walk), func(a, b []int32) int { return len(a) - len(b) }))
}

// rough returns a game of walkers on a connected board with many obstacles.
func rough(t *testing.T, r *rng.Stream, grid tilemap.Grid, side, pursuers int) *game.Game {
	return testkit.Game(t, largestPart(testkit.Random(t, r, grid, side, side, "#"+strings.Repeat(".", 2+r.Intn(6)))), pursuers)
}

func tableOf(t *testing.T, g *game.Game) *retrograde.Table {
	return testkit.Must(retrograde.Build(t.Context(), g, retrograde.Options{Values: true, Jobs: 1}))(t)
}

func proverOf(t *testing.T, g *game.Game, at []int32) *search.Prover {
	tree := search.NewTree(g)
	guide := NewGuide(t.Context(), tree, at, 1<<30)
	p := &search.Prover{Tree: tree, Counts: &search.Counts{}, Guide: guide, Budget: 1 << 40, Memory: 1 << 30}
	p.Begin(t.Context())
	return p
}

// endsAreHeld reports whether, in the zone of every main trajectory that runs to a cell and waits
// there, some negation trajectory attaches to its end.
func endsAreHeld(s *System, at []int32, turns int32) bool {
	for end, length := range s.Movers[2].Map.From(at[2]) {
		if length >= turns {
			continue
		}
		z := NewZone(s, at, 2, waiting(s.Movers[2].First(at[2], int32(end)), turns-1), game.Evaders, 1)
		if !slices.ContainsFunc(z.Links, func(l Link) bool { return int(l.To) == end }) {
			return false
		}
	}
	return true
}

func TestGuideMatchesTheZones(t *testing.T) {
	for seed := range uint64(100) {
		r := rng.New(seed, "guide", 0)
		g := rough(t, r, testkit.Grids[seed%6], 6, 2)
		at := testkit.RandomCells(r, g, 3)
		turns := 3 + r.Intn(3)
		p := proverOf(t, g, at)
		system := NewSystem(g, 0)
		var want, got []string
		for next := range slices.Chunk(p.Every(nil, game.Pursuers, at), 3) {
			if endsAreHeld(system, []int32{next[0], next[1], at[2]}, int32(turns)) {
				want = append(want, fmt.Sprint(next))
			}
		}
		for next := range slices.Chunk(testkit.Must(p.Guide.Within(nil, game.Pursuers, at, turns))(t), 3) {
			got = append(got, fmt.Sprint(next))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: the guide gives %v, and the zones %v", seed, got, want)
		}
	}
}

func TestProofsMatchTheDefinitionUnderEveryRule(t *testing.T) {
	for seed := range testkit.Sweep[uint64](200, 5000) {
		g, at := testkit.RandomDuel(t, rng.New(seed, "proofs", 0), 5)
		truth := testkit.NewOracle(g)
		p := proverOf(t, g, at)
		for turns := range 6 {
			if got, want := p.Forces(game.Pursuers, at, turns), truth.Captures(at, turns); got != want {
				t.Fatalf("seed %d: a capture in %d turns is %t, want %t", seed, turns, got, want)
			}
		}
	}
}

// These proofs are long enough for local zones and bundles to decide much of them.
func TestLongProofsMatchTheTable(t *testing.T) {
	for seed := range testkit.Sweep[uint64](24, 600) {
		r := rng.New(seed, "long proofs", 0)
		rules := game.Rules{Lazy: seed%5 == 0, Exclusive: seed%4 == 0, Radius: r.Intn(6) / 5}
		g := testkit.Must(rough(t, r, testkit.Grids[seed%6], 8, 2).WithRules(rules))(t)
		table := tableOf(t, g)
		for range 4 {
			at := testkit.RandomCells(r, g, 3)
			want := table.Value(at[:2], at[2])
			if at[0] == at[1] || want > 20 {
				continue
			}
			if got := testkit.Must(proverOf(t, g, at).Prove(t.Context(), at))(t); !got.Capture || got.Turns != want {
				t.Fatalf("seed %d: from %v the proof is %+v, and the table has %d turns", seed, at, got, want)
			}
		}
	}
}

func TestAGuideStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	at := []int32{0, 63}
	g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.Square4, 8, 8)), 1)
	guide := NewGuide(ctx, search.NewTree(g), at, 1<<30)
	testkit.Must(guide.Within(nil, game.Pursuers, at, 5))(t)
	stop()
	if _, err := guide.Within(nil, game.Pursuers, at, 5); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestChartsMatchTheDistances(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, "charts", 0)
		g := testkit.RandomGame(t, r, 1, 10)
		reach := g.Pieces[game.Pursuers][0].Reach
		cells := testkit.RandomCells(r, g, 2)
		f := newField(len(g.Cells), false)
		f.surround(g.Walk, cells[:1], r.Intn(12), len(g.Cells))
		f.erase(8)
		for c, distance := range game.NewDistances(reach).From(cells[1]) {
			for moves := 0; moves < f.depth && f.place[c] >= 0; moves++ {
				if got := has(f.atlasOf(reach).within(cells[1], moves), f.place[c]); got != (int(distance) <= moves) {
					t.Fatalf("seed %d: cell %d is %d moves away, but its bit for %d moves is %t", seed, c, distance, moves, got)
				}
			}
		}
	}
}

func TestSurveyMatchesTheTerritory(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, "survey", 0)
		k := 1 + r.Intn(4)
		g := rough(t, r, testkit.Grids[seed%6], 4+r.Intn(9), k)
		at := testkit.RandomCells(r, g, k+1)
		side := game.Side(r.Intn(2))
		cells, lives := NewSystem(g, 0).Territory(at, k, side)
		if lives[0] < 2 {
			continue
		}
		f := newPlayer(g, Zones).Features(side, at)
		if f[featureSize] != root(len(cells)) || f[featureLife] != FeatureUnit*slices.Max(lives) {
			t.Fatalf("seed %d: the features are %v, but the territory has %d cells and lives %v", seed, f, len(cells), lives)
		}
	}
}
