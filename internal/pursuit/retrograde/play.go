package retrograde

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Pursue returns a move of the least value: the soonest capture, or else one that holds the
// exits, or else the latest escape. Among equals it takes the one that brings the pursuers
// nearest. The table must hold values.
func (t *Table) Pursue(atlas game.Atlas, pursuers []int32, evader int32) []int32 {
	best := slices.Clone(pursuers)
	leastValue := EscapeIn(0) + 1
	leastGap := 0
	t.game.EachLegalMove(game.Pursuers, game.Position{pursuers, {evader}}, func(to []int32) bool {
		value := t.After(to, evader)
		if value > leastValue {
			return true
		}
		_, gap := t.game.Gaps(atlas, to, evader)
		if value < leastValue || gap < leastGap {
			copy(best, to)
			leastValue = value
			leastGap = gap
		}
		return true
	})
	return best
}

// Evade returns a move of the greatest value. Among equals it takes the one furthest from the pursuers.
func (t *Table) Evade(atlas game.Atlas, pursuers []int32, evader int32) int32 {
	best := evader
	var most [3]int
	t.game.EachLegalMove(game.Evaders, game.Position{pursuers, {evader}}, func(to []int32) bool {
		value := t.Value(pursuers, to[0])
		if value > 0 && t.game.IsExit(to[0]) {
			value = EscapeIn(0)
		}
		nearest, sum := t.game.Gaps(atlas, pursuers, to[0])
		if rank := [3]int{value, nearest, sum}; slices.Compare(rank[:], most[:]) > 0 {
			best = to[0]
			most = rank
		}
		return true
	})
	return best
}

// Refuge returns the evader's first start of the greatest value. Without values, only the
// kind of outcome is the best.
func (t *Table) Refuge(pursuers []int32) (best int32) {
	most := -1
	for c := range int32(len(t.game.Cells)) {
		if t.After(pursuers, c) <= most { // The value is no more than this.
			continue
		}
		if value := t.Value(pursuers, c); value > most {
			best = c
			most = value
		}
	}
	return best
}
