// Package measure puts numbers on how maps compare with their examples.
package measure

import "github.com/quarry-maps/quarry/tilemap"

// A palette numbers tiles by name across maps.
type palette map[string]uint16

func (p palette) tilesOf(m *tilemap.Map) []uint16 {
	into := make([]uint16, len(m.Names()))
	for t, name := range m.Names() {
		if _, known := p[name]; !known {
			p[name] = uint16(len(p))
		}
		into[t] = p[name]
	}
	tiles := make([]uint16, len(m.Tiles()))
	for i, t := range m.Tiles() {
		tiles[i] = into[t]
	}
	return tiles
}

// Shares returns the part of all the maps' cells that each tile has.
func Shares(of []*tilemap.Map) map[string]float64 {
	shares, total := map[string]float64{}, 0.0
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
