package fog

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
)

// afterPursuers returns what a limit on a position's value asks once the pursuers have moved.
func afterPursuers(limit int) int {
	if limit < retrograde.Never {
		return limit - 1
	}
	return limit
}

// afterEvader returns what a limit on a position's value asks once the evader has moved.
func afterEvader(limit int) int {
	if limit > retrograde.Never {
		return limit + 1
	}
	return limit
}

// achieves reports whether the pursuers, being to move, can keep the value within a limit. If so,
// it returns a bound that may be lower. Once s.err is set, it fails and learns nothing.
func (s *Solver) achieves(p *placing, belief set, limit int) (value int, ok bool) {
	if limit >= retrograde.EscapeIn(1) {
		return limit, true
	}
	if value, known := p.upperBound(belief, limit); known {
		return value, true
	}
	if limit == 0 || p.hasSubsetAbove(belief, limit) || s.partDefeats(p, belief, limit) {
		return 0, false
	}

	// To hold the exits for ever, it is enough to come back to a belief that is no larger.
	assumptions := len(s.assumptions)
	if limit == retrograde.Never {
		s.assume(p, belief)
	}
	value, ok = s.tryMoves(p, belief, afterPursuers(limit))
	if !ok {
		s.retract(assumptions)
		if s.err == nil {
			s.learnDefeat(p, belief, limit)
		}
		return 0, false
	}
	if limit < retrograde.Never {
		limit = value + 1
	}
	if limit != retrograde.Never {
		s.learnUpper(p, belief, limit)
	}
	return limit, true
}

// partDefeats searches first a part of the belief that defeated the pursuers in the last pass. It
// will have to be searched again in any case, and if it still defeats them it refutes more than the whole would.
func (s *Solver) partDefeats(p *placing, belief set, limit int) bool {
	known := p.partWorth(belief, limit, s.pass-1)
	if known == nil {
		return false
	}
	defer s.stack.release(s.stack.top)
	part := s.stack.take()
	copy(part, known)
	_, ok := s.achieves(p, part, limit)
	return !ok
}

// A candidate is a move that the bounds on single cells do not refute.
type candidate struct {
	to     *placing
	turns  int // a lower bound
	hidden int // how many cells of the belief it leaves unseen
}

// tryMoves looks for a move that keeps the value within a limit, and tries the likeliest first.
func (s *Solver) tryMoves(p *placing, belief set, limit int) (value int, ok bool) {
	first := len(s.candidates)
	moves := s.movesFrom(p)
	s.Counts.Nodes++
	s.spend(len(moves))
	for _, to := range moves {
		if !s.outlasts(to, belief, limit) && !s.knownToHide(to, belief, limit) {
			s.candidates = append(s.candidates, s.rate(to, belief, limit))
		}
	}
	slices.SortStableFunc(s.candidates[first:], func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.turns, b.turns), cmp.Compare(a.hidden, b.hidden))
	})
	for i := first; i < len(s.candidates) && !ok && s.err == nil; i++ {
		value, ok = s.answers(s.candidates[i].to, belief, limit)
	}
	s.candidates = s.candidates[:first]
	return value, ok
}

func (s *Solver) rate(to *placing, belief set, limit int) candidate {
	c := candidate{to: to, turns: min(limit, len(to.lasts)/len(belief))}
	for c.turns > 0 && !belief.meets(to.lasting(c.turns-1)) {
		c.turns--
	}
	if limit >= retrograde.Never && belief.meets(to.lasting(limit)) {
		c.turns = limit
	}
	s.scratch.both(belief, to.hidden)
	c.hidden = s.scratch.count()
	return c
}

// answers reports whether the pursuers, having moved to p, keep the value within a limit whatever
// they see and the evader does.
func (s *Solver) answers(p *placing, belief set, limit int) (worst int, ok bool) {
	if s.outlasts(p, belief, limit) {
		return 0, false
	}
	assumptions := len(s.assumptions)
	ok = s.replies(p, belief, func(_, after set) bool {
		value, ok := s.achieves(p, after, afterEvader(limit))
		worst = max(worst, value)
		return ok
	})
	if !ok {
		s.retract(assumptions)
	}
	return worst, ok
}

// outlasts reports whether one cell of the belief is known to be worth more than a limit, with the evader to move.
func (s *Solver) outlasts(p *placing, belief set, limit int) bool {
	if limit < retrograde.Never {
		return belief.meets(p.lasting(limit))
	}
	s.scratch.both(belief, p.lasting(limit))
	for bit := range s.scratch.bits() {
		if s.table.After(p.cells, s.stepper.CellOf[bit]) > limit {
			return true
		}
	}
	return false
}

// knownToHide reports whether an evader that stays hidden is known to be worth more than a limit.
func (s *Solver) knownToHide(p *placing, belief set, limit int) bool {
	if p.lower.greatest <= afterEvader(limit) {
		return false
	}
	hidden := s.stepper.StepWithin(belief, p.hidden, p.cells)
	return p.hasSubsetAbove(hidden, afterEvader(limit))
}
