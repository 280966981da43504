package chase

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// solveSmall answers the usual questions about a small connected graph without building anything.
func (b *Board) solveSmall(o *SolveOptions) (s Solution, done bool) {
	if b == nil || b.small[0] == 0 || !o.usual() {
		return s, false
	}
	near := b.small[:b.size]
	if !retrograde.Connected(near) {
		return s, false
	}
	if best, k, turns := retrograde.Small(near, len(o.Pursuers), o.Lazy); k > 0 {
		return Solution{Cells: b.size, Pursuers: k, Capture: true, Turns: turns, Starts: vertices(best[:k])}, true
	}
	if len(o.Pursuers) == 1 {
		return Solution{Cells: b.size, Pursuers: 1, Loop: vertices(retrograde.SmallLoop(near))}, true
	}
	return s, false
}

// usual reports whether the options ask only for the table's value with up to two walkers, who choose their starts.
func (o *SolveOptions) usual() bool {
	byTable := o.Method == "" || o.Method == Exact || o.Method == "table"
	classic := len(o.Exits) == 0 && !o.Exclusive && o.CaptureRadius == 0 && !o.limitsSight()
	walkers := len(o.Evaders) == 0 && len(o.Pursuers) <= 2 && !slices.ContainsFunc(o.Pursuers, func(p Piece) bool { return p != Piece{} })
	return byTable && classic && walkers && !o.Play && o.checkLimits() == nil
}

func vertices(list []int32) []tilemap.Cell {
	cells := make([]tilemap.Cell, len(list))
	for i, v := range list {
		cells[i].X = int(v)
	}
	return cells
}
