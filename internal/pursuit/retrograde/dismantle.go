package retrograde

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Dismantlable reports whether one pursuer wins on a connected board where both sides have the
// given reach. By the theorem of Nowakowski, Winkler and Quilliot, it does just if corners can be
// taken away until one cell is left. A corner is a cell whose moves are all moves of some neighbour too.
// If the context ends, the answer means nothing.
func Dismantlable(ctx context.Context, r *game.Reach) bool {
	gone := make([]bool, r.Size())
	covers := func(by, c int32) bool {
		return !slices.ContainsFunc(r.From(c), func(to int32) bool {
			_, found := slices.BinarySearch(r.From(by)[1:], to)
			return !gone[to] && to != by && !found
		})
	}
	left := r.Size()
	doubtful := game.Identity(r.Size())
	for len(doubtful) > 0 && ctx.Err() == nil {
		c := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		neighbors := r.From(c)[1:]
		if !gone[c] && slices.ContainsFunc(neighbors, func(by int32) bool { return !gone[by] && covers(by, c) }) {
			gone[c] = true
			left--
			doubtful = append(doubtful, neighbors...)
		}
	}
	return left == 1
}
