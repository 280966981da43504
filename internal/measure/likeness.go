// Package measure puts numbers on how maps compare with their examples.
package measure

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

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

func (p palette) blocks(of []*tilemap.Map) (counts map[[9]uint16]float64, total float64) {
	counts = map[[9]uint16]float64{}
	for _, m := range of {
		tiles, w := p.tilesOf(m), m.Width()
		for y := range m.Height() - 2 {
			for x := range w - 2 {
				var block [9]uint16
				for dy := range 3 {
					copy(block[3*dy:3*dy+3], tiles[(y+dy)*w+x:])
				}
				counts[block]++
				total++
			}
		}
	}
	return counts, total
}

// Likeness returns the Jensen–Shannon divergence, in bits, between the pooled 3×3
// blocks of two sets of maps: 0 if they are alike and 1 if they share none.
func Likeness(a, b []*tilemap.Map) float64 {
	p := palette{}
	ca, na := p.blocks(a)
	cb, nb := p.blocks(b)
	half := func(own, other map[[9]uint16]float64, n, m float64) (bits float64) {
		for _, block := range slices.SortedFunc(maps.Keys(own), func(x, y [9]uint16) int { return slices.Compare(x[:], y[:]) }) {
			share := own[block] / n
			bits += share * math.Log2(2*share/(share+other[block]/cmp.Or(m, 1))) / 2
		}
		return bits
	}
	return half(ca, cb, na, nb) + half(cb, ca, nb, na)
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
