package endless

import (
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A bridge draws lines between two given ones. The links of a deck are a Markov chain, and a bridge is
// that chain on condition that it ends at the right line, so a draw never runs into a dead end.
type bridge struct {
	*deck
	from int32
	odds [][]uint32 // for each step and line, in proportion to the chance of getting from there to the end
}

// anyLine stands for a step that may have any line but a place's.
const anyLine = -1

// newBridge returns the bridge whose steps must have some lines, of which the first and the last are
// given. Factors, which may be nil, make some lines likelier. It returns nil if there is no way.
func (k *deck) newBridge(steps []int32, factors []uint64) *bridge {
	weights := make([]uint64, len(k.lines))
	for i, l := range k.lines {
		if !l.placed {
			weights[i] = min(max(factorOf(factors, l.items), 1), 64*markov.Unit)
		}
	}
	b := &bridge{deck: k, from: steps[0], odds: make([][]uint32, len(steps))}
	sums := make([]uint64, len(k.lines))
	sums[steps[len(steps)-1]] = 1
	for step := len(steps) - 1; ; step-- {
		b.odds[step] = scaled(sums)
		if b.odds[step] == nil {
			return nil
		}
		if step == 0 {
			return b
		}
		clear(sums)
		if only := steps[step-1]; only != anyLine {
			sums[only] = b.onwardOdds(step, only)
			continue
		}
		for i := range sums {
			sums[i] = b.onwardOdds(step, int32(i)) * weights[i]
		}
	}
}

// onwardOdds returns the odds of a line that comes just before a step.
func (b *bridge) onwardOdds(step int, from int32) (sum uint64) {
	for _, to := range b.lines[from].links {
		sum += uint64(to.chance) * uint64(b.odds[step][to.to])
	}
	return sum
}

// scaled returns some sums in fewer bits, with none lost to rounding, or nil if all are 0.
func scaled(sums []uint64) []uint32 {
	const kept = 26 // so that the next sums fit in 64
	most := slices.Max(sums)
	if most == 0 {
		return nil
	}
	odds := make([]uint32, len(sums))
	for i, sum := range sums {
		if sum > 0 {
			odds[i] = max(1, uint32(sum<<bits.LeadingZeros64(most)>>(64-kept)))
		}
	}
	return odds
}

// draw returns a line for each step.
func (b *bridge) draw(random *rng.Stream) []int32 {
	path := []int32{b.from}
	var next []int32
	var weights []uint64
	for _, odds := range b.odds[1:] {
		next, weights = next[:0], weights[:0]
		for _, to := range b.lines[path[len(path)-1]].links {
			if odds[to.to] > 0 {
				next = append(next, to.to)
				weights = append(weights, uint64(to.chance)*uint64(odds[to.to]))
			}
		}
		path = append(path, next[random.Pick(weights)])
	}
	return path
}

// choices returns how many lines can lead to the end from the middle step.
func (b *bridge) choices() (n int) {
	for _, odds := range b.odds[len(b.odds)/2] {
		if odds > 0 {
			n++
		}
	}
	return n
}
