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
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func rough(t *testing.T, r *rng.Stream, grid tilemap.Grid, side, pursuers int) *game.Game {
	b := game.FromMap(testkit.Random(t, r, grid, side, side, "#"+strings.Repeat(".", 2+r.Intn(6))))
	return testkit.Game(t, b.Part(slices.MaxFunc(game.Components(b.Walk), func(a, b []int32) int { return len(a) - len(b) })), pursuers)
}

// The guide's moves are just those after which, in the zone of every main trajectory
// that runs to a cell and waits there, some negation trajectory attaches to its end.
func TestGuideMatchesTheZones(t *testing.T) {
	for seed := range uint64(150) {
		r := rng.New(seed, "guide", 0)
		g := rough(t, r, testkit.Grids[seed%6], 6, 2)
		tree, s, at, turns := search.NewTree(g), NewSystem(g, 0), testkit.RandomCells(r, g, 3), 2+r.Intn(4)
		var want, got []string
		for next := range slices.Chunk(tree.Every(nil, game.Pursuers, at), 3) {
			held := true
			for end := range int32(len(g.Cells)) {
				main := s.Movers[2].Shortest(at[2], end, int32(turns-1)).First()
				for main != nil && len(main) < turns {
					main = append(main, end)
				}
				held = held && (main == nil || slices.ContainsFunc(NewZone(s, next, 2, main, game.Evaders, 1).Links, func(l Link) bool { return l.To == end }))
			}
			if held {
				want = append(want, fmt.Sprint(next))
			}
		}
		for next := range slices.Chunk(testkit.Must(NewGuide(t.Context(), tree, at, 1<<30).Within(nil, game.Pursuers, at, turns))(t), 3) {
			got = append(got, fmt.Sprint(next))
		}
		if turns == 2 && len(got) == 1 && slices.Contains(want, got[0]) {
			continue // each of them wins, so one will do
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Fatalf("seed %d: the guide gives %v, and the zones %v", seed, got, want)
		}
	}
}

func TestSurveyMatchesItsTwinAndTheTerritory(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, "survey", 0)
		k := 1 + r.Intn(4)
		g := rough(t, r, testkit.Grids[seed%6], 4+r.Intn(12), k)
		charts, at, side := newCharts(g.Walk, game.Far, &search.Counts{}), testkit.RandomCells(r, g, k+1), game.Side(r.Intn(2))
		var rows [][]int16
		for _, c := range at[:k] {
			rows = append(rows, charts.from(c).length)
		}
		evader, lead := charts.from(at[k]), int16(game.Evaders-side)
		marks := charts.firstMoves(at[k], evader)
		got := surveyOf(rows, evader.length, marks, lead)
		if want := surveyPlain(rows, evader.length, marks, lead); got != want {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
		if cells, lives := NewSystem(g, 0).Territory(at, k, side); got.size > 0 && (int(got.size) != len(cells) || int32(got.life) != slices.Max(lives)) {
			t.Fatalf("seed %d: %+v, but the territory has %d cells and lives %v", seed, got, len(cells), lives)
		}
	}
}

// flee returns a safe step if there is one: towards the end of the territory that lasts
// longest, or now and then any.
func flee(s *System, r *rng.Stream, at []int32) int32 {
	e := len(at) - 1
	cells, lives := s.Territory(at, e, game.Evaders)
	goal := cells[slices.Index(lives, slices.Max(lives))]
	if r.Intn(4) == 0 {
		goal = cells[r.Intn(len(cells))]
	}
	safe := slices.DeleteFunc(slices.Clone(s.Walk.From(at[e])), func(c int32) bool { return search.NewTree(s.Game).Threatened(at, c) })
	if row := s.Movers[e].Map.From(goal); len(safe) > 0 {
		return slices.MinFunc(safe, func(a, b int32) int { return int(row[a] - row[b]) })
	}
	return at[e]
}

// Three pursuers win on any planar graph, by Aigner and Fromme.
func TestACordonAloneCapturesOnPlanarBoards(t *testing.T) {
	for seed := range uint64(600) {
		r := rng.New(seed, "cordon", 0)
		g := rough(t, r, []tilemap.Grid{tilemap.Square4, tilemap.HexOddR}[seed%2], 4+r.Intn(20), 3)
		s, at := NewSystem(g, 0), testkit.RandomCells(r, g, 4)
		c := newCordon(g.Walk, game.NewDistances(g.Walk))
		for turn := 1; !slices.Contains(at[:3], at[3]); turn++ {
			to := c.move(at[:3], at[3])
			if to == nil || 2*turn > 3*len(g.Cells) {
				t.Fatalf("seed %d: no capture after %d turns on %d cells, with the move %v", seed, turn, len(g.Cells), to)
			}
			for i := range to {
				if !g.Walk.Allows(at[i], to[i]) {
					t.Fatalf("seed %d: an illegal move from %v to %v", seed, at, to)
				}
			}
			if copy(at, to); !slices.Contains(to, at[3]) {
				at[3] = flee(s, r, at)
			}
		}
	}
}

func TestAGuideStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	at := []int32{0, 63}
	guide := NewGuide(ctx, search.NewTree(testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.Square4, 8, 8)), 1)), at, 1<<30)
	stop()
	if _, err := guide.Within(nil, game.Pursuers, at, 5); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
