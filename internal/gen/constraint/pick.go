package constraint

import (
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Pick returns one of a [Chooser]'s options at random, with odds in proportion to its weight. Some weight must be over 0.
func Pick(random *rng.Stream, options []uint64, weight func(tilemap.Tile) uint64) (chosen tilemap.Tile) {
	var total uint64
	for t := range members(options) {
		total += weight(tilemap.Tile(t))
	}
	left := random.Below(total)
	for t := range members(options) {
		chosen = tilemap.Tile(t)
		own := weight(chosen)
		if left < own {
			break
		}
		left -= own
	}
	return chosen
}
