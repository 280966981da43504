package fog

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A start is the placings that the pursuers may choose from, and where the evader may then be.
type start struct {
	placings []*placing
	belief   set
	anywhere bool // the belief is every cell
	looked   bool // otherwise the pursuers look before they move
}

// beliefs visits each belief with which the pursuers may make their first move, as [Solver.look] does.
func (s *Solver) beliefs(from *start, p *placing, visit func(part set) bool) bool {
	if from.looked {
		return visit(from.belief)
	}
	return s.look(p, from.belief, visit)
}

// beliefOf returns the set of some cells, or of all if they are nil.
func (s *Solver) beliefOf(maybe []int32) set {
	if maybe == nil {
		maybe = game.Identity(len(s.game.Cells))
	}
	return s.setOf(maybe)
}

// Value returns the value of a start. If pursuers is nil they choose their cells, and it returns
// the best. If maybe is nil, the evader may be anywhere.
func (s *Solver) Value(ctx context.Context, pursuers, maybe []int32) (value int, starts []int32, err error) {
	s.begin(ctx)
	from := &start{belief: s.beliefOf(maybe), anywhere: maybe == nil}
	if pursuers != nil {
		from.placings = []*placing{s.placingOf(pursuers)}
	} else {
		from.placings = s.allPlacings()
	}
	value, best := s.solve(from)
	if pursuers == nil && best != nil {
		pursuers = slices.Clone(best.cells)
	}
	return value, pursuers, s.err
}

// solve returns the value of a start, and the first placing that achieves it. There is none if
// the evader is never captured and has no exit.
func (s *Solver) solve(from *start) (int, *placing) {
	if turns, best := s.capture(from); best != nil || s.err != nil {
		return turns, best
	}
	if len(s.game.Exits) == 0 {
		return retrograde.Never, nil
	}
	if best := s.firstWithin(from, retrograde.Never); best != nil {
		return retrograde.Never, best
	}
	value, best := retrograde.EscapeIn(1), s.firstWithin(from, retrograde.EscapeIn(1))
	for s.err == nil {
		later := s.firstWithin(from, value-1)
		if later == nil {
			break
		}
		value--
		best = later
	}
	return value, best
}

// capture returns the fewest turns that guarantee a capture, and the first placing that does so.
func (s *Solver) capture(from *start) (int, *placing) {
	never := s.newProof(from)
	defer never.end()
	for turns := 0; ; turns++ {
		before := s.Counts.Scored
		s.pass++
		if best := s.firstWithin(from, turns); best != nil {
			return turns, best
		}
		// Once a capture takes longer than any does in full view, a growing share of the work goes to the proof.
		late := int64(turns - s.table.Rounds)
		if late >= 0 && never.advance((s.Counts.Scored-before)*(late+1)/2) {
			never.keep()
			return retrograde.Never, nil
		}
		if limit, ok := s.err.(*tilemap.LimitError); ok && turns > 0 { //nolint:errorlint // It is never wrapped.
			limit.Cause += fmt.Sprintf(", having shown that no capture is certain within %s", words.Count(turns-1, "turn"))
		}
		if s.err != nil {
			return 0, nil
		}
	}
}

// firstWithin returns the first placing of a start that keeps the value within a limit, or nil.
func (s *Solver) firstWithin(from *start, limit int) *placing {
	for i, p := range from.placings {
		if s.Progress != nil && limit < retrograde.Never {
			s.Progress(limit, float64(i)/float64(len(from.placings)))
		}
		s.spend(1)
		if s.err != nil {
			break
		}
		if s.startsWithin(from, p, limit) {
			return p
		}
	}
	return nil
}

func (s *Solver) startsWithin(from *start, p *placing, limit int) bool {
	// An evader that may start anywhere can start on any cell that it could move to.
	if from.anywhere && len(s.game.Exits) == 0 && s.outlasts(p, from.belief, limit) {
		return false
	}
	assumptions := len(s.assumptions)
	ok := s.beliefs(from, p, func(part set) bool {
		_, ok := s.achieves(p, part, limit)
		return ok
	})
	if !ok {
		s.retract(assumptions)
	}
	return ok
}
