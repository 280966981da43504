package chase

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// Survival is [Table.Survival] for one evader of a match against all its pursuers, in full view. It goes by
// the match's own pieces, exits and rules. The view must know where the pursuers are.
//
// The table may take so many bytes; 0 means 4 GB. The match's board keeps it for the next call. If there
// can be no table, as on slow ground, the error is a [*tilemap.LimitError].
func (v *View) Survival(ctx context.Context, evader int, memory int64) ([]int, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	at := v.view.At[game.Pursuers]
	switch {
	case evader < 0 || evader >= len(v.view.At[game.Evaders]):
		return nil, badInput("count them from 0", "there is no evader %d", evader)
	case memory < 0:
		return nil, badInput("give 0 for the default", "a memory cannot be negative")
	case len(at) == 0 || slices.Contains(at, game.Hidden):
		return nil, badInput("ask the pursuers' view of a match that has some", "the view does not know where the pursuers are")
	case slices.ContainsFunc(v.view.Costs, func(cost uint8) bool { return cost > 1 }):
		return nil, &tilemap.LimitError{Cause: "a table knows nothing of waiting on slow ground"}
	}
	pursuers := make([]int, len(at))
	for i := range pursuers {
		pursuers[i] = i
	}
	duel := v.view.With(pursuers, evader)
	table, err := v.tables.shelf.Table(ctx, duel, cmp.Or(memory, defaultMemory), runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, err
	}
	return (&Table{v.board, duel, table}).Survival(cellsOf(v.view.Board, at))
}
