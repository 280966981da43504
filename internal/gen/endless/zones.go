package endless

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Zone is a rectangle of a world with factors and wishes of its own.
type Zone struct {
	Min, Max Point // its first and last cells
	Fade     Point // how many cells beyond those, across and down, its factors reach

	Factors map[int]uint64 // by item
	Wishes  []tilemap.Rule // if not nil, they replace the world's
}

// whole is the strength of a zone within its rectangle.
const whole = 1 << 10

// strength returns how much of a zone's say is left at a cell, from 0 to whole.
func (z *Zone) strength(at Point) uint64 {
	along := func(at, first, last, fade int64) int64 {
		beyond := max(first-at, at-last, 0)
		return max(0, fade+1-beyond) * whole / (fade + 1)
	}
	return uint64(min(along(at.X, z.Min.X, z.Max.X, z.Fade.X), along(at.Y, z.Min.Y, z.Max.Y, z.Fade.Y)))
}

// factorsAt returns the factor of each item at a cell, or nil if none was asked for there.
func (w *World) factorsAt(at Point) []uint64 {
	factors := slices.Clone(w.Factors)
	for _, z := range w.Zones {
		strength := z.strength(at)
		if strength == 0 || len(z.Factors) == 0 {
			continue
		}
		if factors == nil {
			factors = slices.Repeat([]uint64{markov.Unit}, len(w.stock.banned))
		}
		for item, factor := range z.Factors {
			factors[item] = (factor*strength + factors[item]*(whole-strength)) / whole
		}
	}
	return factors
}

// wishesAt returns the wishes of the last zone that holds a cell and has some, or else the world's.
func (w *World) wishesAt(at Point) []tilemap.Rule {
	for _, z := range slices.Backward(w.Zones) {
		if z.Wishes != nil && z.strength(at) == whole {
			return z.Wishes
		}
	}
	return w.Wishes
}

// factorOf returns the factor of something that has several items: the greatest of theirs that is
// over 1, times the least that is under.
func factorOf(factors []uint64, items []int) uint64 {
	var least, most uint64 = markov.Unit, markov.Unit
	if factors == nil {
		return markov.Unit
	}
	for _, item := range items {
		least = min(least, factors[item])
		most = max(most, factors[item])
	}
	return least * most / markov.Unit
}
