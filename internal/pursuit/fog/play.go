package fog

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
)

// Move returns a best move of the pursuers against an evader that may be in any of some cells, and
// the value that it guarantees. The move is nil if there are no exits and no capture can be guaranteed.
func (s *Solver) Move(ctx context.Context, pursuers, maybe []int32) (move []int32, value int, err error) {
	s.begin(ctx)
	p := s.placingOf(pursuers)
	belief := s.setOf(maybe)
	if !belief.both(belief, p.lasting(0)) {
		return slices.Clone(pursuers), 0, nil
	}
	value, best := s.solve(&start{placings: []*placing{p}, belief: belief, looked: true})
	if best != nil {
		move = s.bestMove(pursuers, belief, value)
	}
	if s.err != nil {
		return nil, 0, s.err
	}
	return move, value, nil
}

// bestMove returns a move that achieves a belief's value. It orders the moves by the game in full
// view and by how much they show, so that the choice does not depend on what has been learned.
func (s *Solver) bestMove(pursuers []int32, belief set, value int) []int32 {
	type option struct {
		cells          []int32
		inView, hidden int
	}
	var options []option
	s.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		o := option{cells: slices.Clone(to)}
		s.table.AfterAll(s.values, to)
		for bit := range belief.bits() {
			o.inView = max(o.inView, s.values[s.stepper.CellOf[bit]])
		}
		hidden := s.placingOf(to).hidden
		s.scratch.both(belief, hidden)
		o.hidden = s.scratch.count()
		options = append(options, o)
		return s.err == nil
	})
	slices.SortStableFunc(options, func(a, b option) int {
		return cmp.Or(cmp.Compare(a.inView, b.inView), cmp.Compare(a.hidden, b.hidden))
	})
	for _, o := range options {
		if _, ok := s.answers(s.placingOf(o.cells), belief, afterPursuers(value)); ok {
			return o.cells
		}
	}
	return nil
}

// A playedTurn is a turn of a line of play, before the evader's own cells are chosen.
type playedTurn struct {
	pursuers []int32 // after their move
	belief   set     // where the evader then may be
}

// Line returns perfect play from a start that [Solver.Value] has found to end in a capture or an
// escape. It gives the pursuers' cells and the evader's, at the start and after each side's move.
func (s *Solver) Line(ctx context.Context, pursuers, maybe []int32, value int) ([][]int32, error) {
	s.begin(ctx)
	at := pursuers
	p := s.placingOf(at)
	var belief set
	s.look(p, s.beliefOf(maybe), func(part set) bool {
		belief = slices.Clone(part)
		return s.below(p, part, value)
	})

	var turns []playedTurn
	for s.err == nil {
		at = s.bestMove(at, belief, value)
		if at == nil {
			break
		}
		if value == 1 || value == retrograde.EscapeIn(1) {
			return s.trace(pursuers, append(turns, playedTurn{at, belief}), value), nil
		}
		p = s.placingOf(at)
		value = afterEvader(afterPursuers(value))
		s.replies(p, belief, func(before, after set) bool {
			if s.below(p, after, value) {
				return true
			}
			turns = append(turns, playedTurn{at, slices.Clone(before)})
			belief = slices.Clone(after)
			return false
		})
	}
	return nil, s.err
}

// below reports whether a belief is worth less than a value.
func (s *Solver) below(p *placing, belief set, value int) bool {
	_, ok := s.achieves(p, belief, value-1)
	return ok
}

// trace chooses the evader's cells, from the last turn back to the first. The value is that of the last turn.
func (s *Solver) trace(start []int32, turns []playedTurn, value int) [][]int32 {
	last := turns[len(turns)-1]
	evader := s.stepper.CellOf[last.belief.first()]
	var line [][]int32
	add := func(pursuers []int32, evader int32) { line = append(line, append(slices.Clone(pursuers), evader)) }
	if value == 1 {
		add(last.pursuers, game.Captured)
	} else {
		exit := s.exitFrom(last)
		evader = s.sourceOf(exit, last)
		add(last.pursuers, exit)
		add(last.pursuers, evader)
	}
	for _, turn := range slices.Backward(turns[:len(turns)-1]) {
		add(turn.pursuers, evader)
		evader = s.sourceOf(evader, turn)
		add(turn.pursuers, evader)
	}
	add(start, evader)
	slices.Reverse(line)
	return line
}

// sourceOf returns a cell of a turn's belief from which the evader, uncaught, can move to a given cell.
func (s *Solver) sourceOf(target int32, turn playedTurn) int32 {
	return s.freeNeighbor(s.setOf([]int32{target}), turn.belief, turn.pursuers)
}

// exitFrom returns an exit that the evader can move to in a turn, and not be caught.
func (s *Solver) exitFrom(turn playedTurn) int32 {
	return s.freeNeighbor(slices.Clone(turn.belief), s.setOf(s.game.Exits), turn.pursuers)
}

// freeNeighbor returns a cell of among that is one move from a cell of from, where the evader is
// caught in neither. It overwrites from.
func (s *Solver) freeNeighbor(from, among set, pursuers []int32) int32 {
	free := s.placingOf(pursuers).lasting(0)
	from.both(from, free)
	s.stepper.Step(from, from, pursuers)
	from.both(from, among)
	from.both(from, free)
	return s.stepper.CellOf[from.first()]
}
