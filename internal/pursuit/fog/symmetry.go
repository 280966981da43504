package fog

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// keepsSight reports whether a symmetry of the board takes what is seen to what is seen.
func (s *Solver) keepsSight(turn game.Symmetry) bool {
	for c, image := range turn {
		for bit := range s.sightFrom(int32(c)).bits() {
			if !s.sightFrom(image).has(s.stepper.BitOf[turn[s.stepper.CellOf[bit]]]) {
				return false
			}
		}
	}
	return true
}

// turned returns the image of the pursuers' cells, sorted if they are alike.
func (s *Solver) turned(cells []int32, turn game.Symmetry) []int32 {
	image := make([]int32, len(cells))
	for i, c := range cells {
		image[i] = turn[c]
	}
	if s.alike {
		slices.Sort(image)
	}
	return image
}

// allPlacings returns every placing of the pursuers, but only the first of those that are images of each other.
func (s *Solver) allPlacings() (all []*placing) {
	turns := slices.DeleteFunc(s.game.Symmetries()[1:], func(turn game.Symmetry) bool { return !s.keepsSight(turn) })
	cells := make([]int32, len(s.game.Pieces[game.Pursuers]))
	comesEarlier := func(turn game.Symmetry) bool { return slices.Compare(s.turned(cells, turn), cells) < 0 }
	var fill func(i int, least int32)
	fill = func(i int, least int32) {
		if i == len(cells) {
			if !slices.ContainsFunc(turns, comesEarlier) {
				all = append(all, s.placingOf(cells))
			}
			return
		}
		for c := least; int(c) < len(s.game.Cells) && s.err == nil; c++ {
			cells[i] = c
			switch {
			case s.game.Exclusive && slices.Contains(cells[:i], c):
			case s.alike:
				fill(i+1, c)
			default:
				fill(i+1, 0)
			}
		}
	}
	fill(0, 0)
	return all
}
