package fog

import "github.com/quarry-maps/quarry/internal/pursuit/retrograde"

// learnDefeat records that the value of a belief is above a limit.
func (s *Solver) learnDefeat(p *placing, belief set, limit int) {
	if belief.count() > 1 || limit >= retrograde.Never {
		s.learnLower(p, belief, limit+1)
		return
	}
	// The evader lasts as long from any cell from which it can move to this one.
	s.stepper.Step(s.scratch, belief, p.cells)
	s.scratch.both(s.scratch, p.lasting(0))
	s.learnLasting(p, s.scratch, limit)
}

// learnLower records a lower bound on the value of a belief.
func (s *Solver) learnLower(p *placing, belief set, value int) {
	added := bound{gaps: p.gapsOf(belief), value: int32(value), pass: s.pass}
	p.lower.drop(len(belief), func(old bound, other set) bool {
		return old.value <= added.value && old.gaps&^added.gaps == 0 && belief.within(other)
	})
	s.bytes += p.lower.push(belief, added)
}

// learnUpper records an upper bound on the value of a belief.
func (s *Solver) learnUpper(p *placing, belief set, value int) {
	if belief.count() > 1 {
		p.upper.drop(len(belief), func(old bound, other set) bool { return int(old.value) >= value && other.within(belief) })
		s.bytes += p.upper.push(belief, bound{value: int32(value)})
		return
	}
	const mapBytes, entryBytes = 200, 32
	if p.upperOfCell == nil {
		p.upperOfCell = map[int32]int{}
		s.bytes += mapBytes
	}
	p.upperOfCell[belief.first()] = value
	s.bytes += entryBytes
}

// upperBound returns a known bound on the value of a belief, if there is one of at most limit.
func (p *placing) upperBound(belief set, limit int) (value int, known bool) {
	if p.upperOfCell != nil && belief.count() == 1 {
		value, known = p.upperOfCell[belief.first()]
		if known && value <= limit {
			return value, true
		}
	}
	value, known = p.assumed.supersetWithin(belief, limit)
	if known {
		return value, true
	}
	return p.upper.supersetWithin(belief, limit)
}

// assume takes it that the exits can be held against a belief, until that is retracted.
func (s *Solver) assume(p *placing, belief set) {
	s.bytes += p.assumed.push(belief, bound{value: retrograde.Never})
	s.assumptions = append(s.assumptions, p)
}

// retract takes back all but the first few assumptions.
func (s *Solver) retract(keep int) {
	for _, p := range s.assumptions[keep:] {
		p.assumed.truncate(len(p.assumed.list)-1, s.stepper.Words)
	}
	s.assumptions = s.assumptions[:keep]
}
