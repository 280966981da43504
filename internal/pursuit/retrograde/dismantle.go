package retrograde

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Dismantlable reports whether one pursuer wins on a connected board where both
// sides have the given reach. By the theorem of Nowakowski, Winkler and Quilliot,
// it does just if corners can be taken away until one cell is left. A corner is a
// cell whose moves are all moves of some neighbour too.
func Dismantlable(r *game.Reach) bool {
	gone, left := make([]bool, r.Size()), r.Size()
	covers := func(by, c int32) bool {
		return !slices.ContainsFunc(r.From(c), func(to int32) bool {
			_, found := slices.BinarySearch(r.From(by)[1:], to)
			return !gone[to] && to != by && !found
		})
	}
	var doubtful []int32
	for c := range int32(r.Size()) {
		doubtful = append(doubtful, c)
	}
	for len(doubtful) > 0 {
		c := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		if !gone[c] && slices.ContainsFunc(r.From(c)[1:], func(by int32) bool { return !gone[by] && covers(by, c) }) {
			gone[c], left, doubtful = true, left-1, append(doubtful, r.From(c)[1:]...)
		}
	}
	return left == 1
}
