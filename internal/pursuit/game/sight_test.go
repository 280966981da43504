package game

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

var testGrids = []tilemap.Grid{
	tilemap.Square4, tilemap.Square8, tilemap.HexOddR, tilemap.HexEvenR, tilemap.HexOddQ, tilemap.HexEvenQ,
	tilemap.DiamondOddR, tilemap.DiamondEvenQ,
}

func randomBoard(t *testing.T, r *rng.Stream, grid tilemap.Grid) *Board {
	s := tilemap.Spec{Width: 1 + r.Intn(14), Height: 1 + r.Intn(14), Grid: grid, Names: []string{".", "#"}}
	s.Legend = tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}})
	s.Tiles = make([]tilemap.Tile, s.Width*s.Height)
	for range r.Intn(1 + len(s.Tiles)/2) {
		s.Tiles[r.Intn(len(s.Tiles))] = 1
	}
	m, err := tilemap.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return FromMap(m)
}

// seesPlain is sight as it is defined, for one pair of cells.
func (g *Game) seesPlain(from, to int32) bool {
	inRange := g.Sight == Unlimited || g.Grid.Distance(g.Cells[from], g.Cells[to]) <= g.Sight
	return inRange && (g.clear(from, g.Cells[to], 1) || g.clear(from, g.Cells[to], -1))
}

func TestOccludedSightMatchesPlainAndIsMutual(t *testing.T) {
	for seed := range uint64(120) {
		r := rng.New(seed, "sight", 0)
		g := &Game{Board: randomBoard(t, r, testGrids[seed%8]), Sight: []int{Unlimited, r.Intn(8)}[r.Intn(2)], Occlusion: true}
		flood := NewFlood(len(g.Cells))
		for from := range int32(len(g.Cells)) {
			seen := g.Visible(nil, from, flood)
			for to := range int32(len(g.Cells)) {
				if got := slices.Contains(seen, to); got != g.seesPlain(from, to) || got != g.seesPlain(to, from) {
					t.Fatalf("seed %d: that %v sees %v is given as %t", seed, g.Cells[from], g.Cells[to], got)
				}
			}
		}
	}
}
