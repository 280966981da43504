package walk_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/tilemap"
)

// winsByHand tries every step that a stroll offers, and reports whether any walk gets to the first thing.
func winsByHand(t *testing.T, f *walk.Field, start tilemap.Cell) bool {
	seen := map[string]bool{}
	for queue := [][]tilemap.Cell{{start}}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		now := testkit.Must(f.Stroll(path))(t)
		if now.Done[0] {
			return true
		}
		state := fmt.Sprint(path[len(path)-1], now)
		if seen[state] {
			continue
		}
		seen[state] = true
		for _, to := range now.Shut {
			if _, err := f.Stroll(append(slices.Clone(path), to)); err == nil {
				t.Fatalf("after %v, the lock at %v is shut and lets the player in", path, to)
			}
		}
		for _, to := range now.Moves {
			queue = append(queue, append(slices.Clone(path), to))
		}
	}
	return false
}

func TestAMapCanBeWalkedByHandJustIfItIsPlayable(t *testing.T) {
	legend := testkit.Must(tilemap.ParseLegend("", []byte(`{"version": 2, "tiles": {"#": ["solid"], ".": [], "S": ["start"], "G": ["goal"],
		"k": ["key"], "D": ["lock"], "r": ["key:red"], "R": ["lock:red"], ">": ["oneway:right"], "T": ["teleport:a"]}}`)))(t)
	wins := map[bool]int{}
	for seed := range uint64(150) {
		names := []string{"S", "G", "T", "k", "D", "r", "R", ">", "#", "."}
		tiles := []tilemap.Tile{0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9}
		rng.Shuffle(rng.New(seed, "tiles", 0), tiles)
		grid := []tilemap.Grid{tilemap.Square4, tilemap.Square8, tilemap.HexOddR, tilemap.HexEvenQ}[seed%4]
		m := testkit.Must(tilemap.New(tilemap.Spec{Grid: grid, Width: 8, Height: 3, Names: names, Tiles: tiles, Legend: legend}))(t)
		f := testkit.Must(walk.NewField(t.Context(), m))(t)
		verdict := testkit.Must(f.Judge(t.Context(), walk.Options{}))(t)
		start, _ := f.Entrance(0)
		won := winsByHand(t, f, start)
		wins[won]++
		if won != verdict.Playable {
			t.Errorf("seed %d: won by hand: %t; the verdict is %+v\n%s", seed, won, verdict.Verdict, testkit.Rows(t, m))
		}
		if won && !testkit.Must(f.Stroll(f.Standing(verdict.Path)))(t).Done[0] {
			t.Errorf("seed %d: the proof does not reach the goal", seed)
		}
	}
	if min(wins[true], wins[false]) < 20 {
		t.Errorf("the maps are too much alike: %v", wins)
	}
}
