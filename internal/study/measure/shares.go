// Package measure puts numbers on how maps compare with their examples.
package measure

import "github.com/quarry-maps/quarry/tilemap"

// Shares returns the part of all the maps' cells that each tile has.
func Shares(of []*tilemap.Map) map[string]float64 {
	shares := map[string]float64{}
	total := 0.0
	for _, m := range of {
		counts := make([]float64, len(m.Names()))
		for _, t := range m.Tiles() {
			counts[t]++
		}
		for t, n := range counts {
			if n > 0 {
				shares[m.Names()[t]] += n
				total += n
			}
		}
	}
	for name := range shares {
		shares[name] /= total
	}
	return shares
}
