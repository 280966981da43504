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

// weightsOf returns how much some factors, which may be nil, favour each line.
func (k *deck) weightsOf(factors []uint64) []uint64 {
	weights := make([]uint64, len(k.lines))
	for i, l := range k.lines {
		if !l.placed && !l.shunned {
			weights[i] = max(1, min(factorOf(factors, l.items), 64*markov.Unit))
		}
	}
	return weights
}

// newBridge returns the bridge whose steps must have some lines, of which the first and the last are
// given. It asks for the weights of the lines at each other step, from the last back. It returns nil if there is no way.
func (k *deck) newBridge(steps []int32, weightsAt func(step int) []uint64) *bridge {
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
		for i, weight := range weightsAt(step - 1) {
			sums[i] = b.onwardOdds(step, int32(i)) * weight
		}
	}
}

// onwardOdds returns the odds of a line that comes just before a step.
func (b *bridge) onwardOdds(step int, from int32) (sum uint64) {
	for _, to := range b.lines[from].links {
		sum += uint64(to.odds) * uint64(b.odds[step][to.to])
	}
	return sum
}

// scaled returns some sums in fewer bits, with none lost to rounding, or nil if all are 0.
func scaled(sums []uint64) []uint32 {
	const kept = 22 // so that the next sums fit in 64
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

// drawOn appends to the lines of the first steps those of some more.
func (b *bridge) drawOn(path []int32, steps int, random *rng.Stream) []int32 {
	var next []int32
	var weights []uint64
	for _, odds := range b.odds[len(path):][:steps] {
		next, weights = next[:0], weights[:0]
		for _, to := range b.lines[path[len(path)-1]].links {
			if odds[to.to] > 0 {
				next = append(next, to.to)
				weights = append(weights, uint64(to.odds)*uint64(odds[to.to]))
			}
		}
		path = append(path, next[random.Pick(weights)])
	}
	return path
}

// stroll returns some lines that may follow each other, none of them a place's. It returns nil if it runs into an end.
func (k *deck) stroll(steps int, random *rng.Stream) []int32 {
	path := []int32{int32(random.Intn(len(k.lines)))}
	for {
		last := &k.lines[path[len(path)-1]]
		switch {
		case last.placed || last.shunned || len(last.links) == 0:
			return nil
		case len(path) == steps:
			return path
		case last.next >= 0:
			path = append(path, last.next)
		default:
			path = append(path, last.links[0].to)
		}
	}
}

// circuit marks the lines that can be reached from one and lead back to it, and counts them.
func (k *deck) circuit(start int32) (members []bool, n int) {
	onward := make([][]int32, len(k.lines))
	back := make([][]int32, len(k.lines))
	for from, l := range k.lines {
		for _, to := range l.links {
			if !l.placed && !l.shunned {
				onward[from] = append(onward[from], to.to)
				back[to.to] = append(back[to.to], int32(from))
			}
		}
	}
	members = reached(onward, start)
	for i, leadsBack := range reached(back, start) {
		members[i] = members[i] && leadsBack
		if members[i] {
			n++
		}
	}
	return members, n
}

func reached(next [][]int32, start int32) []bool {
	seen := make([]bool, len(next))
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		for _, to := range next[queue[0]] {
			if !seen[to] {
				seen[to] = true
				queue = append(queue, to)
			}
		}
	}
	return seen
}

// balance sets the odds of a circuit's links. By their own chances a strip would stay in whichever small loop is the hardest
// to leave. So a long walk is made that favours the lines which it has not seen for longest, and each link gets its share of that walk.
func (k *deck) balance(circuit []bool, start int32, random *rng.Stream) {
	const stepsPerLine, oldest = 128, leastSpan
	seenAt := make([]int, len(k.lines))
	taken := make([][]uint64, len(k.lines))
	for i, l := range k.lines {
		taken[i] = make([]uint64, len(l.links))
	}
	var weights []uint64
	at := start
	for step := oldest; step < oldest+stepsPerLine*len(k.lines); step++ {
		seenAt[at] = step
		weights = weights[:0]
		for _, l := range k.lines[at].links {
			var age uint64
			if circuit[l.to] {
				age = uint64(min(step+1-seenAt[l.lands], oldest))
			}
			age *= age * age // squared below, so a line that is six times as old outweighs the rarest cut
			weights = append(weights, uint64(l.chance)*age*age)
		}
		chosen := random.Pick(weights)
		taken[at][chosen]++
		at = k.lines[at].links[chosen].to
	}
	for i, l := range k.lines {
		var all uint64
		for _, n := range taken[i] {
			all += n
		}
		for j := range l.links {
			own := &l.links[j]
			own.odds = own.chance
			if all > 0 && circuit[own.to] {
				own.odds = uint32(max(1, (certain*taken[i][j]+uint64(own.chance))/(all+1)))
			}
		}
	}
}
