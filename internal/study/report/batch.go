// Package report measures batches of maps, and sums up logs, as one page.
package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Batch measures maps one by one, in memory that does not grow with their number.
type Batch struct {
	LeftOut int // maps that could not be read or judged

	side     bool
	rules    []string // that the maps are judged by, if any
	examples tally
	maps     tally
	windows  *measure.Windows
	first    []*tilemap.Map

	playable, simulated, copied, busy int
}

// A tally is what is measured of the examples too.
type tally struct {
	count, cells        int
	tiles               map[string]int
	patterns            measure.Patterns
	linearity, leniency float64
	grid                [bins][bins]int // by linearity and leniency
}

const (
	bins = 40

	comparedMaps, comparedCells = 100, 1 << 24
)

// NewBatch begins a batch, to be compared with some examples, of which there may be none.
func NewBatch(examples []*tilemap.Map, side bool, rules []string) *Batch {
	b := &Batch{side: side, rules: rules, windows: measure.NewWindows(examples)}
	for _, m := range examples {
		b.examples.add(m, side)
	}
	return b
}

func (t *tally) add(m *tilemap.Map, side bool) (linearity, leniency float64) {
	if t.tiles == nil {
		t.tiles = map[string]int{}
	}
	counts := make([]int, len(m.Names()))
	for _, tile := range m.Tiles() {
		counts[tile]++
	}
	for tile, n := range counts {
		if n > 0 {
			t.tiles[m.Names()[tile]] += n
		}
	}
	t.patterns.Add(m)
	linearity, leniency = measure.Expressive(m, side)
	t.count, t.cells, t.linearity, t.leniency = t.count+1, t.cells+len(m.Tiles()), t.linearity+linearity, t.leniency+leniency
	t.grid[min(bins-1, int(linearity*bins))][min(bins-1, int(leniency*bins))]++
	return linearity, leniency
}

// Columns heads the rows that Add returns.
var Columns = []string{"file", "width", "height", "playable", "steps", "jumps", "turns", "linearity", "leniency", "busy_windows", "copied_windows"}

// Add measures a map, and returns its own row.
func (b *Batch) Add(file string, m *tilemap.Map, j rulebook.Judgement) []string {
	linearity, leniency := b.maps.add(m, b.side)
	copied, busy := b.windows.Copied(m)
	if b.copied, b.busy = b.copied+copied, b.busy+busy; len(b.first) < comparedMaps && (b.maps.cells <= comparedCells || len(b.first) < 2) {
		b.first = append(b.first, m)
	}
	playable := ""
	if b.rules != nil {
		playable = strconv.FormatBool(j.Playable)
		b.playable += one(j.Playable)
		b.simulated += one(j.Chase != nil && j.Chase.Simulated)
	}
	var turns *int
	if j.Chase != nil && j.Chase.Capture {
		turns = &j.Chase.Figure
	}
	figure := func(n *int) string {
		if n == nil {
			return ""
		}
		return strconv.Itoa(*n)
	}
	decimal := func(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }
	return []string{Text(file), strconv.Itoa(m.Width()), strconv.Itoa(m.Height()), playable, figure(j.Steps), figure(j.Jumps), figure(turns),
		decimal(linearity), decimal(leniency), strconv.Itoa(busy), strconv.Itoa(copied)}
}

func one(is bool) int { return map[bool]int{true: 1}[is] }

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

// Summary returns the measures so far, of which there must be one map.
func (b *Batch) Summary() Summary {
	n := b.maps.count
	s := Summary{Maps: n, Examples: b.examples.count, Simulated: b.simulated, Linearity: rounded(b.maps.linearity / float64(n)), Leniency: rounded(b.maps.leniency / float64(n))}
	if b.rules != nil {
		s.Playable = RateOf(b.playable, n)
	}
	if own, theirs := &b.maps.patterns, &b.examples.patterns; !own.Empty() && !theirs.Empty() {
		s.KL, s.ReverseKL, s.Likeness = rounded(theirs.KL(own)), rounded(own.KL(theirs)), rounded(own.JS(theirs))
	}
	if s.Examples > 0 && b.busy > 0 {
		s.Copying = rounded(float64(b.copied) / float64(b.busy))
	}
	sum, least, pairs := 0.0, 1.0, len(b.first)*(len(b.first)-1)/2
	for i, m := range b.first {
		for _, other := range b.first[:i] {
			d := measure.Difference(m, other)
			sum, least = sum+d, min(least, d)
		}
	}
	if pairs > 0 {
		s.Variety, s.Nearest = rounded(sum/float64(pairs)), rounded(least)
	}
	for _, tile := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(b.maps.tiles)), maps.Keys(b.examples.tiles))))) {
		s.Shares = append(s.Shares, Share{tile, *rounded(float64(b.maps.tiles[tile]) / float64(b.maps.cells)), *rounded(float64(b.examples.tiles[tile]) / float64(max(1, b.examples.cells)))})
	}
	slices.SortStableFunc(s.Shares, func(a, b Share) int { return cmp.Compare(b.Maps+b.Examples, a.Maps+a.Examples) })
	return s
}
