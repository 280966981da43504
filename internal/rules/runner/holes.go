package runner

import "github.com/quarry-maps/quarry/tilemap"

// Holes returns the holes that are open.
func (s State) Holes() (holes []tilemap.Cell) {
	for down, row := range []run{s.here, s.below} {
		for x := row.first; x < row.end; x++ {
			holes = append(holes, tilemap.Cell{X: int(x), Y: s.At.Y + down})
		}
	}
	return holes
}
