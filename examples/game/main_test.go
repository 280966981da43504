package main

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

func begin(t *testing.T, seed uint64, goal tilemap.Cell) *heist {
	t.Helper()
	world, err := newWorld(t.Context(), seed, goal)
	if err != nil {
		t.Fatal(err)
	}
	h, err := newHeist(t.Context(), world, goal, chase.PlayerOptions{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestAThiefWhoPacesIsCaught(t *testing.T) {
	for seed := range uint64(3) {
		var out strings.Builder
		keys := "kadbbWl" + strings.Repeat("adws.\n", 1000)
		err := play(t.Context(), begin(t, seed, tilemap.Cell{X: 100}), strings.NewReader(keys), &out)
		if err != nil || !strings.HasSuffix(out.String(), "Caught!\n") {
			t.Errorf("seed %d: the thief was not caught; error: %v", seed, err)
		}
	}
}

// wayTo returns the keys of a shortest way from the start to a goal, which it finds in one large map.
func wayTo(t *testing.T, h *heist) string {
	t.Helper()
	const margin = 100
	all, err := h.world.Area(t.Context(), -margin, -margin, h.goal.X+2*margin, h.goal.Y+2*margin)
	if err != nil {
		t.Fatal(err)
	}
	ways := map[tilemap.Cell]string{start: ""}
	for queue := []tilemap.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for _, key := range []string{"w", "a", "s", "d"} {
			next := tilemap.Cell{X: queue[0].X + steps[key].X, Y: queue[0].Y + steps[key].Y}
			if _, seen := ways[next]; !seen && all.At(tilemap.Cell{X: next.X + margin, Y: next.Y + margin}) == "." {
				ways[next] = ways[queue[0]] + key
				queue = append(queue, next)
			}
		}
	}
	return ways[h.goal]
}

// The guards are sent away as they come, so that only the streaming is tested.
func TestAThiefWhoWalksThroughManyChunksGetsAway(t *testing.T) {
	h := begin(t, 1, tilemap.Cell{X: 150, Y: 40})
	windows := map[window]bool{}
	for _, key := range wayTo(t, h) {
		for h.match.Count(chase.Pursuers) > 1 {
			if err := h.match.Edit(chase.RemovePiece(chase.Pursuers, 0)); err != nil {
				t.Fatal(err)
			}
		}
		cells := farCells(h.match.Board(), h.thief())
		away := cells[len(cells)-1]
		if err := h.match.Edit(chase.MovePiece(chase.Pursuers, 0, away)); err != nil {
			t.Fatal(err)
		}
		if err := h.match.Play([]tilemap.Cell{away}); err != nil {
			t.Fatal(err)
		}
		if err := h.press(t.Context(), string(key)); err != nil {
			t.Fatal(err)
		}
		windows[h.window] = true
	}
	if h.match.Escaped() != 1 || len(windows) < 8 {
		t.Errorf("after %d windows the thief has not got away:\n%s", len(windows), h.picture())
	}
}
