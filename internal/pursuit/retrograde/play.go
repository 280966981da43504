package retrograde

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Pursue returns a move that captures soonest. Among equals, as they all are where
// the evader escapes, it takes the one that brings the pursuers nearest. The
// table must hold values.
func (t *Table) Pursue(atlas game.Atlas, pursuers []int32, evader int32) []int32 {
	var best []int32
	var least [2]int
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		rank := [2]int{t.After(to, evader), 0}
		if best == nil || rank[0] <= least[0] {
			_, rank[1] = t.game.Gaps(atlas, to, evader)
			if best == nil || slices.Compare(rank[:], least[:]) < 0 {
				best, least = append(best[:0], to...), rank
			}
		}
		return true
	})
	return best
}

// Evade returns a move that lasts longest; among equals, the one furthest from the pursuers.
func (t *Table) Evade(atlas game.Atlas, pursuers []int32, evader int32) int32 {
	best, most := evader, [3]int{}
	for _, to := range t.game.Pieces[game.Evaders][0].Reach.From(evader) {
		rank := [3]int{t.Value(pursuers, to)}
		if rank[1], rank[2] = t.game.Gaps(atlas, pursuers, to); slices.Compare(rank[:], most[:]) > 0 {
			best, most = to, rank
		}
	}
	return best
}

// Refuge returns the first start from which the evader lasts longest. Without values,
// it is a safe one if there is any.
func (t *Table) Refuge(pursuers []int32) (best int32) {
	most := -1
	for c := range int32(len(t.game.Cells)) {
		if t.After(pursuers, c) > most { // it is no less than the value
			if value := t.Value(pursuers, c); value > most {
				best, most = c, value
			}
		}
	}
	return best
}

// Longest returns the most turns that any position takes, if the pursuers win
// them all. The table must be final.
func (t *Table) Longest() (turns int, always bool) {
	if slices.Max(t.safe) != 0 {
		return 0, false
	}
	return t.Rounds - 1, true
}
