package game

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A piece on a board that wraps sees what it would from the middle of nine copies that do not.
func TestSightOnAWrappedBoardIsThatAmongItsCopies(t *testing.T) {
	const width, height = 8, 6
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}})
	for seed := range 40 {
		r := rng.New(1, "wrapped sight", seed)
		spec := tilemap.Spec{Width: width, Height: height, Names: []string{".", "#"}, Legend: legend, Wrap: tilemap.WrapXY}
		spec.Grid = []tilemap.Grid{tilemap.Square4, tilemap.Square8, tilemap.HexOddR, tilemap.HexEvenQ}[seed%4]
		for range width * height {
			spec.Tiles = append(spec.Tiles, tilemap.Tile(r.Intn(4)/3))
		}
		nine := tilemap.Spec{Width: 3 * width, Height: 3 * height, Names: spec.Names, Legend: legend, Grid: spec.Grid}
		for i := range 9 * width * height {
			nine.Tiles = append(nine.Tiles, spec.Tiles[i/nine.Width%height*width+i%width])
		}
		var games [2]*Game
		for i, s := range []tilemap.Spec{spec, nine} {
			m, err := tilemap.New(s)
			if err != nil {
				t.Fatal(err)
			}
			games[i] = &Game{Board: FromMap(m), Sight: 1 + seed%5, Occlusion: seed%3 > 0}
		}
		small, large := games[0], games[1]
		flood := NewFlood(len(large.Cells))
		for c, at := range small.Cells {
			var want []int32
			for _, seen := range large.Visible(nil, large.At(tilemap.Cell{X: at.X + width, Y: at.Y + height}), flood) {
				want = append(want, small.At(tilemap.Cell{X: large.Cells[seen].X % width, Y: large.Cells[seen].Y % height}))
			}
			slices.Sort(want)
			if got := small.Visible(nil, int32(c), flood); !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("seed %d: from %v, got %v, want %v", seed, at, got, want)
			}
		}
	}
}
