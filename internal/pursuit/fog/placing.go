package fog

import (
	"encoding/binary"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
)

// A placing is the pursuers' cells, with all that is known of the positions in which they stand there.
// The fields that every move to it looks at come first, to share a line of the cache.
type placing struct {
	// lasts holds a set for each number of turns: the cells from which the evader, being to
	// move, is known to outlast them. The last set stands for all greater numbers too.
	lasts []uint64

	hidden set    // the cells in which the evader is neither caught nor seen
	lower  bounds // these and all the other bounds are for the pursuers to move

	cells []int32
	next  []*placing // those one move away; nil until they are needed
	seen  set        // the cells in which the evader is seen, and not caught

	upper       bounds
	upperOfCell map[int32]int // by bit, for beliefs of one cell
	assumed     bounds        // beliefs against which the exits are assumed to be held
	claims      []*claim
}

// placingOf returns the placing of some cells.
func (s *Solver) placingOf(cells []int32) *placing {
	s.sorted = append(s.sorted[:0], cells...)
	if s.alike {
		slices.Sort(s.sorted)
	}
	s.key = s.key[:0]
	for _, c := range s.sorted {
		s.key = binary.AppendUvarint(s.key, uint64(c))
	}
	p := s.placings[string(s.key)]
	if p == nil {
		p = s.newPlacing(slices.Clone(s.sorted))
		s.placings[string(s.key)] = p
	}
	return p
}

func (s *Solver) newPlacing(cells []int32) *placing {
	words := s.stepper.Words
	s.table.AfterAll(s.values, cells)
	longest := 0
	for _, value := range s.values {
		if value < retrograde.Never {
			longest = max(longest, value)
		}
	}
	room := make([]uint64, (longest+3)*words)
	p := &placing{cells: cells, seen: room[:words], hidden: room[words : 2*words], lasts: room[2*words:]}
	for c, value := range s.values {
		if value > 0 {
			p.lasting(value - 1).add(s.stepper.BitOf[c])
		}
	}
	for turns := longest; turns > 0; turns-- {
		p.lasting(turns - 1).addAll(p.lasting(turns))
	}

	for _, c := range cells {
		p.seen.addAll(s.sightFrom(c))
	}
	for i, free := range p.lasting(0) {
		p.hidden[i] = free &^ p.seen[i]
		p.seen[i] &= free
	}
	s.bytes += placingBytes + 8*int64(len(room))
	s.spend(len(s.values) / 16)
	return p
}

// placingBytes is about the memory of a placing apart from its sets.
const placingBytes = 400

// lasting returns the cells from which the evader, being to move, is known to outlast some turns.
func (p *placing) lasting(turns int) set {
	words := len(p.hidden)
	if turns >= len(p.lasts) || turns*words >= len(p.lasts) {
		return p.lasts[len(p.lasts)-words:]
	}
	return p.lasts[turns*words:][:words]
}

// learnLasting records that the evader outlasts some turns from each of some cells.
func (s *Solver) learnLasting(p *placing, cells set, turns int) {
	words := len(cells)
	for len(p.lasts) < (turns+2)*words {
		p.lasts = append(p.lasts, p.lasting(turns+1)...)
		s.bytes += 16 * int64(words)
	}
	for t := range turns + 1 {
		p.lasting(t).addAll(cells)
	}
}

// sightFrom returns the cells that a pursuer sees.
func (s *Solver) sightFrom(c int32) set {
	if s.sights[c] == nil {
		s.sights[c] = s.setOf(s.game.Visible(nil, c, s.flood))
	}
	return s.sights[c]
}

func (s *Solver) setOf(cells []int32) set {
	cellSet := make(set, s.stepper.Words)
	for _, c := range cells {
		cellSet.add(s.stepper.BitOf[c])
	}
	return cellSet
}

// movesFrom returns the placings that are one move from p, first p itself.
func (s *Solver) movesFrom(p *placing) []*placing {
	if p.next != nil {
		return p.next
	}
	var next []*placing
	s.game.EachMove(game.Pursuers, p.cells, func(to []int32) bool {
		next = append(next, s.placingOf(to))
		return s.err == nil
	})
	if s.err == nil {
		p.next = slices.Clone(next)
		s.bytes += 8 * int64(len(next))
	}
	return next
}

// look visits each belief that the pursuers may be left with when they look for an evader that
// is in the given set: the hidden cells together, and then each seen cell alone. It stops when
// visit returns false, and reports whether it went to the end.
func (s *Solver) look(p *placing, belief set, visit func(part set) bool) bool {
	defer s.stack.release(s.stack.top)
	part := s.stack.take()
	if part.both(belief, p.hidden) && !visit(part) {
		return false
	}
	seen := s.stack.take()
	seen.both(belief, p.seen)
	for bit := range seen.bits() {
		part.only(bit)
		if !visit(part) {
			return false
		}
	}
	return true
}

// replies visits each belief that the pursuers may have at their next turn, if they have just moved
// to p. It also gives the belief before the evader's move. It stops as [Solver.look] does.
func (s *Solver) replies(p *placing, belief set, visit func(before, after set) bool) bool {
	defer s.stack.release(s.stack.top)
	moved := s.stack.take()
	return s.look(p, belief, func(before set) bool {
		s.stepper.Step(moved, before, p.cells)
		return s.look(p, moved, func(after set) bool { return visit(before, after) })
	})
}
