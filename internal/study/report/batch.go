// Package report measures batches of maps, and sums up logs, as one page.
package report

import (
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
	bins = 40 // on each axis of the plot of expressive range

	// Variety is measured on the first maps, up to this many maps and cells.
	comparedMaps  = 100
	comparedCells = 1 << 24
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
	t.count++
	t.cells += len(m.Tiles())
	t.linearity += linearity
	t.leniency += leniency
	t.grid[min(bins-1, int(linearity*bins))][min(bins-1, int(leniency*bins))]++
	return linearity, leniency
}

// Columns heads the rows that Add returns.
var Columns = []string{
	"file", "width", "height", "playable", "steps", "jumps", "turns", "linearity", "leniency", "busy_windows", "copied_windows",
}

// Add measures a map, and returns its own row.
func (b *Batch) Add(file string, m *tilemap.Map, j rulebook.Judgement) []string {
	linearity, leniency := b.maps.add(m, b.side)
	copied, busy := b.windows.Copied(m)
	b.copied, b.busy = b.copied+copied, b.busy+busy
	if len(b.first) < comparedMaps && (b.maps.cells <= comparedCells || len(b.first) < 2) {
		b.first = append(b.first, m)
	}
	playable := ""
	if b.rules != nil {
		playable = strconv.FormatBool(j.Playable)
		b.playable += countIf(j.Playable)
		b.simulated += countIf(j.Chase != nil && j.Chase.Simulated)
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
	return []string{
		Text(file), strconv.Itoa(m.Width()), strconv.Itoa(m.Height()),
		playable, figure(j.Steps), figure(j.Jumps), figure(turns),
		decimal(linearity), decimal(leniency), strconv.Itoa(busy), strconv.Itoa(copied),
	}
}

// countIf returns 1 if something holds, and otherwise 0.
func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
