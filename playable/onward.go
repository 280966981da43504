package playable

import (
	"cmp"
	"context"

	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// Onward returns the rule that a side-scroller has no dead ends: from the far end
// of every ledge, a comfortable jump leads further on, so a player who cannot see
// what is coming never has to turn back. It proves nothing that [Platformer] does
// not, and is meant as a generator's wish.
//
// It passes every level whose goal is a tile, the top or the bottom.
func Onward(goal Edge) tilemap.Rule {
	goal = cmp.Or(goal, Right)
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		if err := cmp.Or(valid.Maps(m), goal.check()); err != nil {
			return tilemap.Verdict{}, err
		}
		if goal == Top || goal == Bottom || m.Grid().Layout().Hex() {
			return tilemap.Verdict{Playable: true}, nil
		}
		problems := platformer.DeadEnds(ctx, m, string(goal), 0)
		return tilemap.Verdict{Playable: len(problems) == 0, Problems: problems, Shortfall: len(problems)}, ctx.Err()
	}
}
