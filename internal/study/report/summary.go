package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Summary is a batch's measures. One that could not be taken is nil.
type Summary struct {
	Maps      int      `json:"maps"`
	Examples  int      `json:"examples"`
	Playable  *Rate    `json:"playable"`
	Simulated int      `json:"simulated"`
	KL        *float64 `json:"kl"`
	ReverseKL *float64 `json:"reverse_kl"`
	Likeness  *float64 `json:"likeness"`
	Copying   *float64 `json:"copying"`
	Variety   *float64 `json:"variety"`
	Nearest   *float64 `json:"nearest"`
	Linearity *float64 `json:"linearity"`
	Leniency  *float64 `json:"leniency"`
	Shares    []Share  `json:"shares"`
}

// A Rate is a part of some trials, with its 95% interval.
type Rate struct {
	Rate     float64    `json:"rate"`
	Interval [2]float64 `json:"interval"`
}

// RateOf returns the rate of some successes.
func RateOf(successes, trials int) *Rate {
	low, high := measure.Interval(successes, trials)
	return &Rate{float64(successes) / float64(trials), [2]float64{low, high}}
}

// A Share is the part of the cells that a tile has.
type Share struct {
	Tile     string  `json:"tile"`
	Maps     float64 `json:"maps"`
	Examples float64 `json:"examples"`
}

// rounded keeps six places, which hides the last bits in which CPUs differ.
func rounded(v float64) *float64 {
	v = math.Round(v*1e6) / 1e6
	return &v
}

// Summary returns the measures so far. At least one map must have been added.
func (b *Batch) Summary() Summary {
	n := b.maps.count
	s := Summary{
		Maps:      n,
		Examples:  b.examples.count,
		Simulated: b.simulated,
		Linearity: rounded(b.maps.linearity / float64(n)),
		Leniency:  rounded(b.maps.leniency / float64(n)),
		Shares:    b.shares(),
	}
	if b.rules != nil {
		s.Playable = RateOf(b.playable, n)
	}
	if own, theirs := &b.maps.patterns, &b.examples.patterns; !own.Empty() && !theirs.Empty() {
		s.KL = rounded(theirs.KL(own))
		s.ReverseKL = rounded(own.KL(theirs))
		s.Likeness = rounded(own.JS(theirs))
	}
	if s.Examples > 0 && b.busy > 0 {
		s.Copying = rounded(float64(b.copied) / float64(b.busy))
	}
	s.Variety, s.Nearest = differences(b.first)
	return s
}

// differences returns the mean and the least difference between two maps, or nil without a pair.
func differences(list []*tilemap.Map) (mean, least *float64) {
	pairs := len(list) * (len(list) - 1) / 2
	if pairs == 0 {
		return nil, nil
	}
	sum, smallest := 0.0, 1.0
	for i, m := range list {
		for _, other := range list[:i] {
			d := measure.Difference(m, other)
			sum += d
			smallest = min(smallest, d)
		}
	}
	return rounded(sum / float64(pairs)), rounded(smallest)
}

// shares lists the tiles of the maps and the examples, the commonest first.
func (b *Batch) shares() (list []Share) {
	tiles := maps.Clone(b.maps.tiles)
	maps.Copy(tiles, b.examples.tiles)
	for _, tile := range slices.Sorted(maps.Keys(tiles)) {
		list = append(list, Share{tile, b.maps.share(tile), b.examples.share(tile)})
	}
	slices.SortStableFunc(list, func(a, b Share) int { return cmp.Compare(b.Maps+b.Examples, a.Maps+a.Examples) })
	return list
}

func (t *tally) share(tile string) float64 {
	return *rounded(float64(t.tiles[tile]) / float64(max(1, t.cells)))
}
