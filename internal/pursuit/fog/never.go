package fog

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
)

// No search of limited depth can show that the evader is never captured. That takes a family of
// claims, each that it is never captured from some belief, such that every move of the pursuers
// from a claim may lead to a belief that includes another. The family is grown from the start.
// A claim that some move defeats is dropped, and those that rested on it are examined again.

// sometime is the upper bound of a belief from which the evader is captured, however late.
const sometime = retrograde.Never - 1

// A claim says that the evader is never captured, with the pursuers to move.
type claim struct {
	at      *placing // nil for the claim about the start
	belief  set
	size    int
	dropped bool
	queued  bool
	resting []*claim // the claims that rest on this one
}

// claimBytes is about the memory of a claim apart from its set.
const claimBytes = 120

// A proof is an attempt to show that the evader is never captured from a start.
type proof struct {
	*Solver
	start *start
	root  *claim

	// queue holds the claims that are still to be examined, by size. Small ones go first, since
	// they make the larger ones needless.
	queue    [][]*claim
	smallest int
	claimed  []*placing
}

func (s *Solver) newProof(from *start) *proof {
	n := len(s.game.Cells)
	p := &proof{Solver: s, start: from, root: &claim{size: n}, queue: make([][]*claim, n+1)}
	p.enqueue(p.root)
	return p
}

// end forgets the claims, which hold only within their proof.
func (p *proof) end() {
	for _, at := range p.claimed {
		at.claims = nil
	}
}

// keep records the claims of a complete proof as lower bounds.
func (p *proof) keep() {
	for _, at := range p.claimed {
		for _, c := range at.claims {
			if at.claimWithin(c.belief, c.size-1) == nil {
				p.learnLower(at, c.belief, retrograde.Never)
			}
		}
	}
}

// advance examines claims for about so many steps. It reports whether the proof is complete.
func (p *proof) advance(steps int64) bool {
	for end := p.Counts.Scored + steps; p.Counts.Scored <= end && p.err == nil && !p.root.dropped; {
		for p.smallest < len(p.queue) && len(p.queue[p.smallest]) == 0 {
			p.smallest++
		}
		if p.smallest == len(p.queue) {
			return true
		}
		waiting := p.queue[p.smallest]
		c := waiting[len(waiting)-1]
		p.queue[p.smallest] = waiting[:len(waiting)-1]
		c.queued = false
		if !p.stands(c) && p.err == nil {
			p.drop(c)
		}
	}
	return false
}

func (p *proof) enqueue(c *claim) {
	if !c.queued && !c.dropped {
		c.queued = true
		p.queue[c.size] = append(p.queue[c.size], c)
		p.smallest = min(p.smallest, c.size)
	}
}

// stands reports whether a claim can rest on others, which it makes if need be.
func (p *proof) stands(c *claim) bool {
	if c == p.root {
		return !slices.ContainsFunc(p.start.placings, func(at *placing) bool {
			p.spend(1)
			return p.err != nil || p.beliefs(p.start, at, func(part set) bool { return !p.restOn(c, at, part) })
		})
	}
	if smaller := c.at.claimWithin(c.belief, c.size-1); smaller != nil {
		p.rest(c, smaller)
		return true
	}

	// Look first for a move that defeats the claim, so that no others are made for its sake.
	moves := p.movesFrom(c.at)
	p.Counts.Nodes++
	p.spend(2 * len(moves))
	escapes := func(to *placing) bool { return c.belief.meets(to.lasting(retrograde.Never)) }
	for _, to := range moves {
		if !escapes(to) && p.replies(to, c.belief, func(_, after set) bool { return to.captures(after) }) {
			return false
		}
	}
	for _, to := range moves {
		if !escapes(to) {
			p.replies(to, c.belief, func(_, after set) bool { return !p.restOn(c, to, after) })
		}
	}
	return true
}

func (p *placing) captures(belief set) bool {
	_, known := p.upperBound(belief, sometime)
	return known
}

// restOn makes a claim rest on a belief, unless the pursuers are known to capture from that.
func (p *proof) restOn(c *claim, at *placing, belief set) bool {
	if at.captures(belief) {
		return false
	}
	if at.hasSubsetAbove(belief, sometime) {
		return true
	}
	size := belief.count()
	other := at.claimWithin(belief, size)
	if other == nil {
		other = &claim{at: at, belief: slices.Clone(belief), size: size}
		if at.claims == nil {
			p.claimed = append(p.claimed, at)
		}
		at.claims = append(at.claims, other)
		p.bytes += claimBytes + 8*int64(len(belief))
		p.enqueue(other)
	}
	p.rest(c, other)
	return true
}

func (p *proof) rest(c, on *claim) {
	if len(on.resting) == 0 || on.resting[len(on.resting)-1] != c {
		on.resting = append(on.resting, c)
		p.bytes += 12
	}
}

// claimWithin returns a claim of at most the given size about a subset of a belief, or nil.
func (p *placing) claimWithin(belief set, size int) *claim {
	for _, c := range slices.Backward(p.claims) {
		if c.size <= size && c.belief.within(belief) {
			return c
		}
	}
	return nil
}

func (p *proof) drop(c *claim) {
	c.dropped = true
	if c == p.root {
		return
	}
	if !c.at.captures(c.belief) {
		p.learnUpper(c.at, c.belief, sometime)
	}
	c.at.claims = slices.DeleteFunc(c.at.claims, func(other *claim) bool { return other == c })
	for _, other := range c.resting {
		p.enqueue(other)
	}
	p.bytes -= 12 * int64(len(c.resting))
	c.resting = nil
}
