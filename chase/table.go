package chase

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Table holds the value of every position of some pursuers and one evader. Only
// [NewTable] makes one. Goroutines may share it.
type Table struct {
	board *Board
	k     int
	table *retrograde.Table
}

// NewTable solves every position of the pieces in o, whose starts it ignores. Of the
// other options it reads Memory and Jobs. [Exact] players on the same board use it too.
func NewTable(ctx context.Context, b *Board, o SolveOptions) (*Table, error) {
	if err := o.checkLimits(); err != nil {
		return nil, err
	}
	if len(o.Evaders) == 0 {
		o.Evaders = []Piece{{}}
	}
	g, _, err := b.newGame(o.Pursuers, o.Evaders)
	if err != nil {
		return nil, err
	}
	if len(o.Evaders) > 1 {
		return nil, badInput("give one", "a table cannot hold %d evaders", len(o.Evaders))
	}
	table, err := b.shelf.Table(ctx, g, cmp.Or(o.Memory, defaultMemory), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)))
	if err != nil {
		return nil, err
	}
	return &Table{b, len(o.Pursuers), table}, nil
}

// Value returns whether the pursuers, who are to move, force a capture, and in how many turns.
func (t *Table) Value(pursuers []tilemap.Cell, evader tilemap.Cell) (turns int, capture bool, err error) {
	if t == nil || t.table == nil {
		return 0, false, valid.Unmade("table", "NewTable")
	}
	if len(pursuers) != t.k {
		return 0, false, badInput("give a cell for each", "the table is for %d pursuers, not %d", t.k, len(pursuers))
	}
	at := make([]int32, t.k+1)
	for i, c := range append(slices.Clip(pursuers), evader) {
		if at[i], err = t.board.find(c, "a piece is at"); err != nil {
			return 0, false, err
		}
	}
	if turns = t.table.Value(at[:t.k], at[t.k]); turns == retrograde.Escapes {
		return 0, false, nil
	}
	return turns, true, nil
}

// Worst returns whether the pursuers win from every position and, if so, the most turns that any takes.
func (t *Table) Worst() (turns int, always bool) { return t.table.Longest() }
