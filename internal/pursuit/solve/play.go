package solve

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A player returns a side's move from a position, after some turns have been begun.
type player func(side game.Side, at []int32, turns int) ([]int32, error)

// play sets the outcome's line, from a start to the last capture or the escape. If the chase never
// ends, the line goes on until a position comes round again, and it sets the loop too.
func (o *outcome) play(ctx context.Context, t *search.Tree, start []int32, move player) error {
	o.line = [][]int32{slices.Clone(start)}
	at := t.Add(nil, game.Pursuers, start, start[:t.K])
	var visits search.Memo[int] // This holds the length of the line at each position.
	for side := game.Pursuers; !t.Over(at) && !t.Out(at); side = side.Other() {
		if side == game.Pursuers && o.value == retrograde.Never {
			key := t.Key(side, at)
			if first := visits.Get(key); first > 0 {
				o.setLoop(t, first-1)
				return nil
			}
			*visits.At(key) = len(o.line)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		to, err := move(side, at, len(o.line)/2)
		if err != nil {
			return err
		}
		at = t.Add(nil, side, at, to)
		if t.Out(at) { // The line shows which exit was taken.
			o.line = append(o.line, slices.Concat(at[:t.K], to))
		} else {
			o.line = append(o.line, at)
		}
	}
	return nil
}

// setLoop takes the evader's cell on each turn of the line, from a position on.
func (o *outcome) setLoop(t *search.Tree, first int) {
	for i := first; i < len(o.line)-1; i += 2 {
		o.loop = append(o.loop, firstFree(o.line[i][t.K:]))
	}
}

// firstFree returns the cell of the first evader that is still on the board.
func firstFree(evaders []int32) int32 {
	return evaders[slices.IndexFunc(evaders, func(c int32) bool { return !game.Gone(c) })]
}

// approach returns the move in which the pursuers take shortest paths to the first free evader, as
// far as the rules let them.
func approach(g *game.Game, atlas game.Atlas, at []int32) []int32 {
	k := len(g.Pieces[game.Pursuers])
	target := firstFree(at[k:])
	best := slices.Clone(at[:k])
	if !g.Lazy && !g.Exclusive {
		for i, p := range g.Pieces[game.Pursuers] {
			best[i] = game.Nearer(p.Reach, at[i], atlas.Of(p.Reach).From(target))
		}
		return best
	}
	_, least := g.Gaps(atlas, best, target)
	g.EachLegalMove(game.Pursuers, game.Position{at[:k], at[k:]}, func(to []int32) bool {
		if _, gap := g.Gaps(atlas, to, target); gap < least {
			least = gap
			copy(best, to)
		}
		return true
	})
	return best
}
