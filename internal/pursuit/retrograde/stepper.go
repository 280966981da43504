package retrograde

import "github.com/quarry-maps/quarry/internal/pursuit/game"

// A Stepper moves a set of the evader's cells by one move, as a table does. A set is a row of
// bits. A Stepper is for one goroutine.
type Stepper struct {
	Words  int     // in a set
	BitOf  []int32 // by cell
	CellOf []int32 // by bit

	layout            *layout
	kernels           *kernels
	steps             int // in one move
	src, dst, allowed []uint64
}

// NewStepper returns the stepper of a table's evader.
func (t *Table) NewStepper() *Stepper {
	l := t.layout
	s := &Stepper{Words: l.words, BitOf: l.bitOf, CellOf: l.cellOf, layout: l, kernels: fastest(), steps: 1}
	s.src = make([]uint64, l.words+2*l.guard())
	s.dst = make([]uint64, l.words+lane)
	s.allowed = make([]uint64, l.words+lane)
	if evader := t.game.Pieces[game.Evaders][0]; t.game.CanBeBlocked(evader.Gait) {
		s.steps = min(evader.Speed, len(l.bitOf))
	}
	return s
}

// Step sets dst to the cells that are one move from a cell of src, while the pursuers stand on
// the given cells. It leaves out those cells.
func (s *Stepper) Step(dst, src []uint64, pursuers []int32) {
	copy(s.allowed, s.layout.all)
	for _, c := range pursuers {
		unset(s.allowed, s.BitOf[c])
	}
	for range s.steps {
		copy(s.src[s.layout.guard():], src)
		s.layout.step(s.kernels, s.dst, s.src, s.allowed, 1)
		src = s.dst[:s.Words]
	}
	copy(dst, src)
}

// StepWithin returns the cells of a region that are one move from a cell of both the region and src.
// The result is valid until the stepper is next used.
func (s *Stepper) StepWithin(src, region []uint64, pursuers []int32) []uint64 {
	from := s.src[s.layout.guard():][:s.Words]
	for i, word := range region[:len(from)] {
		from[i] = src[i] & word
		s.allowed[i] = word
	}
	to := s.dst[:s.Words]
	if s.steps == 1 {
		s.layout.step(s.kernels, s.dst, s.src, s.allowed, 1)
		return to
	}
	s.Step(to, from, pursuers)
	for i, word := range region {
		to[i] &= word
	}
	return to
}
