package playable

import (
	"cmp"
	"context"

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
	way := map[Edge]int{"": 1, Right: 1, Left: -1}[goal]
	return func(_ context.Context, m *tilemap.Map) (v tilemap.Verdict, _ error) {
		if err := cmp.Or(valid.Maps(m), goal.check()); err != nil {
			return v, err
		}
		if way == 0 || m.Grid().Hex() {
			return tilemap.Verdict{Playable: true}, nil
		}
		c := courses.Get().(*course)
		defer courses.Put(c)
		c.reset(m, PlatformerOptions{Goal: map[int]Edge{1: Right, -1: Left}[way]})
		for i, l := range c.level.Ledges {
			if len(c.goals) > 0 || l.Y < 0 || c.level.GoesOn(i, way) {
				continue
			}
			_, last := c.ends(i)
			if c.space(last, closed).joined {
				_, cells := c.ahead(last, way)
				v.Problems = append(v.Problems, tilemap.Problem{Cause: "there is a dead end at " + last.String(), Cells: append(cells[:min(len(cells), 6)], last)})
			}
		}
		v.Playable, v.Shortfall = len(v.Problems) == 0, len(v.Problems)
		return v, nil
	}
}
