package synth

import (
	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
)

// A ledger keeps the states of a draft, be they tiles or blocks, near their
// shares in the examples. A chain alone drifts, since regions open more readily
// than they close. States in excess are made less likely, and the others more.
type ledger struct {
	on      bool
	steer   int64
	shares  []int64
	factors []uint64 // out of steady

	// The excess of each state, in cells times whole: so far, with the core last
	// tried, and with the best core tried.
	excess, tried, best []int64
}

const (
	steady = 1 << 6
	memory = 1536 // cells; a state's excess is capped at its share of so many

	// The logarithm of the factor at that cap. For blocks it is mild, since more
	// would cut shapes short; most of the work is done by choosing among tries.
	tileSteer  = fixed.Bit * 3
	blockSteer = fixed.Bit * 6 / 10
)

func (p *Plan) newLedger(rules *constraint.Rules) *ledger {
	n := rules.States
	l := &ledger{shares: make([]int64, n), factors: make([]uint64, n), excess: make([]int64, n), tried: make([]int64, n), best: make([]int64, n)}
	if l.steer = tileSteer; rules.Span > 1 {
		l.steer = blockSteer
	}
	for state, count := range rules.Counts {
		t := rules.Middle(state)
		l.shares[state] = int64(count) * p.shares[t] << 8 / int64(p.model.Counts[t])
	}
	scale(l.shares, nil, whole)
	return l
}

// open starts afresh.
func (l *ledger) open(on bool) {
	clear(l.best)
	l.on = on
	l.enter()
}

func (l *ledger) limit(state int) int64 {
	return min(l.shares[state], whole-l.shares[state])*memory + 6*whole
}

// steered returns the weight of a choice that makes a state, or none if it is -1.
func (l *ledger) steered(weight uint64, state int) uint64 {
	if state < 0 {
		return weight * steady
	}
	return weight * l.factors[state]
}

// try returns the total excess there would be with a core as w has just drawn it.
func (l *ledger) try(w *constraint.Window, c *canvas.Canvas, core canvas.Rect) (miss int64) {
	copy(l.tried, l.excess)
	var nodes int64
	for x, y := range core.Cells() {
		if state := w.State(x, y, c.At(x, y)); state >= 0 {
			l.tried[state] += whole
			nodes++
		}
	}
	for state, share := range l.shares {
		l.tried[state] -= share * nodes
		miss += max(l.tried[state], -l.tried[state])
	}
	return miss
}

// prefer takes the core last tried for the best.
func (l *ledger) prefer() { l.best, l.tried = l.tried, l.best }

// enter adds the best core. An excess is capped, so that one which cannot be
// worked off does not swamp the rest.
func (l *ledger) enter() {
	for state := 0; state < len(l.excess) && l.on; state++ {
		limit := l.limit(state)
		l.best[state] = min(max(l.best[state], -limit), limit)
		l.excess[state] = l.best[state]
		l.factors[state] = fixed.Scale(steady, int(-l.excess[state]*l.steer/limit))
	}
}
