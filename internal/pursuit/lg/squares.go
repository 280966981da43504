package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A square is a ring of four cells of which no cell threatens all. An evader that has reached
// one dodges a lone pursuer on it for ever, so it lasts until a second negation trajectory
// attaches. Boards of the grid square4 are full of them, and hex boards have none.

// squares finds the cells that lie on a square, and remembers them.
type squares struct {
	walk  *game.Reach
	known []int8 // for each cell: 1 if it does, -1 if not, and 0 if that is not yet known
}

// mark fills a set with the field's cells that lie on a square, and reports whether there are any.
func (s *squares) mark(set []uint64, f *field) (found bool) {
	clear(set)
	for place, c := range f.cells {
		if s.known[c] == 0 {
			s.known[c] = -1
			if s.onSquare(c) {
				s.known[c] = 1
			}
		}
		if s.known[c] > 0 {
			put(set, int32(place))
			found = true
		}
	}
	return found
}

func (s *squares) onSquare(c int32) bool {
	near := s.walk.From(c)[1:]
	if len(near) > mostSteps {
		return false
	}
	for i, a := range near {
		for _, b := range near[:i] {
			if !s.walk.Allows(a, b) && s.closes(c, a, b) {
				return true
			}
		}
	}
	return false
}

// closes reports whether some cell makes a square with c and two of its neighbours.
func (s *squares) closes(c, a, b int32) bool {
	for _, opposite := range s.walk.From(a) {
		if !s.walk.Allows(b, opposite) || s.walk.Allows(c, opposite) {
			continue
		}
		threatensAll := func(x int32) bool { return s.walk.Allows(x, a) && s.walk.Allows(x, b) && s.walk.Allows(x, opposite) }
		if !slices.ContainsFunc(s.walk.From(c), threatensAll) {
			return true
		}
	}
	return false
}

// dodging returns for how many more turns than the zones' life the evader can dodge on the squares
// of the territory that was last surveyed, before both of two pursuers reach them all.
func (l *lines) dodging(a, b *post, life int32) int32 {
	if !l.hasSquares || !intersect(l.spare, l.territory, l.squares) {
		return 0
	}
	length := int(life)
	for _, p := range [...]*post{a, b} {
		for (length+1)*l.words <= len(p.ends) && !covers(p.ends[length*l.words:], l.spare) {
			length++
		}
	}
	l.surveyed += (length - int(life)) * l.words
	return max(0, int32(length)-life-1) // The last step is saved, since the evader is driven towards it.
}
