package chase

import (
	"context"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Table holds the value of every position of some pursuers and one evader. Only
// [NewTable] makes one. Goroutines may share it.
type Table struct {
	board *Board
	game  *game.Game
	table *retrograde.Table
}

// NewTable solves every position of the pieces in o, in full view. It ignores their starts. Of the
// other options it reads the variants of the rules, Memory, Jobs and Progress. [Exact] players on
// the same board use the table too.
func NewTable(ctx context.Context, b *Board, o SolveOptions) (*Table, error) {
	if err := o.checkLimits(); err != nil {
		return nil, err
	}
	o.fillLimits()
	g, _, err := o.game(b)
	if err != nil {
		return nil, err
	}
	if len(o.Evaders) > 1 {
		return nil, badInput("give one", "a table cannot hold %d evaders", len(o.Evaders))
	}
	options := retrograde.Options{Memory: o.Memory, Jobs: o.Jobs}
	if o.Progress != nil {
		options.Progress = func(round int, done float64) { o.Progress(len(o.Pursuers), round, done) }
	}
	table, err := b.shelf.TableWith(ctx, g, options)
	if err != nil {
		return nil, err
	}
	return &Table{b, g, table}, nil
}

// Value returns whether the pursuers, who are to move, force a capture, and in how many turns.
func (t *Table) Value(pursuers []tilemap.Cell, evader tilemap.Cell) (turns int, capture bool, err error) {
	value, err := t.value(pursuers, evader)
	if err != nil || value >= retrograde.Never {
		return 0, false, err
	}
	return value, true, nil
}

// Escape returns whether the evader forces its way out by an exit, and in how many turns. The pursuers are to move.
func (t *Table) Escape(pursuers []tilemap.Cell, evader tilemap.Cell) (turns int, escape bool, err error) {
	value, err := t.value(pursuers, evader)
	if err != nil || value <= retrograde.Never {
		return 0, false, err
	}
	return retrograde.EscapeTurns(value), true, nil
}

func (t *Table) value(pursuers []tilemap.Cell, evader tilemap.Cell) (int, error) {
	at, err := t.find(pursuers)
	if err != nil {
		return 0, err
	}
	c, err := t.board.find(evader, "a piece is at")
	if err != nil {
		return 0, err
	}
	return t.table.Value(at, c), nil
}

// find returns the pursuers' cells as the table takes them.
func (t *Table) find(pursuers []tilemap.Cell) ([]int32, error) {
	if t == nil || t.table == nil {
		return nil, valid.Unmade("table", "NewTable")
	}
	if k := len(t.game.Pieces[game.Pursuers]); len(pursuers) != k {
		return nil, badInput("give a cell for each", "the table is for %d pursuers, not %d", k, len(pursuers))
	}
	at := make([]int32, len(pursuers))
	for i, c := range pursuers {
		var err error
		at[i], err = t.board.find(c, "a piece is at")
		if err != nil {
			return nil, err
		}
	}
	return at, t.board.checkApart(t.game, game.Position{at, nil})
}

// These stand in a survival map for an evader that is not captured.
const (
	Forever = -1 // it is never captured, and does not get out
	GetsOut = -2 // it forces its way out by an exit
)

// Survival returns how many turns an evader lasts from each cell, if the pursuers are to move from
// the given ones; or else [Forever] or [GetsOut]. A map's cells are given row by row, with 0 for an
// obstacle. A graph's are in the order of [Board.Cells].
func (t *Table) Survival(pursuers []tilemap.Cell) ([]int, error) {
	at, err := t.find(pursuers)
	if err != nil {
		return nil, err
	}
	values := t.table.ValueAll(at)
	for c, value := range values {
		switch {
		case value == retrograde.Never:
			values[c] = Forever
		case value > retrograde.Never:
			values[c] = GetsOut
		}
	}
	if t.game.IsGraph() {
		return values, nil
	}
	survival := make([]int, t.game.Width*t.game.Height)
	for c, cell := range t.game.Cells {
		survival[cell.Y*t.game.Width+cell.X] = values[c]
	}
	return survival, nil
}

// Worst returns whether the pursuers capture from every position and, if so, the most turns that any takes.
func (t *Table) Worst() (turns int, always bool) { return t.table.Longest() }
