package player

import (
	"context"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// An Engine plays a duel: a game of one evader, with every piece in view. It returns one
// side's new cells, in a slice that need only last until the next call.
//
// The move depends on nothing but the duel's game, the budget and the [Duel], so that a
// saved match goes on as the original does. An engine calls ctx.Err often, because a move
// that is thought out in slices pauses there.
type Engine func(ctx context.Context, s game.Side, d Duel) ([]int32, error)

// A Duel is a position of some pursuers and one evader. Its lists have the evader last.
type Duel struct {
	At      []int32
	Numbers []int // of the pieces in the match

	// Memory is what the engine keeps from one move to the next. It is empty when the team or
	// the board is new. It is saved with the match, so it may come back holding anything.
	Memory *[]int32

	// Changing says that the board or the pieces have been edited at some time in this match, so a
	// plan that takes long to make may soon be of no use. It is false again in a chase that drags on.
	Changing bool

	// Paths, if not nil, has an empty list for each piece. An engine may append to one the
	// cells that the piece plans to pass, from its next cell on.
	Paths [][]int32
}

func (d Duel) split() (pursuers []int32, evader int32) {
	last := len(d.At) - 1
	return d.At[:last], d.At[last]
}

// A Maker makes the engine for a duel.
type Maker func(duel *game.Game) Engine
