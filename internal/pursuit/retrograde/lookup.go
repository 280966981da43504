package retrograde

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// After returns the value of a position with the evader to move. Without values, a capture
// or an escape that has been found counts as taking 0 turns.
func (t *Table) After(pursuers []int32, evader int32) int {
	row, symmetry := t.placings.find(pursuers)
	return t.valueIn(row, symmetry, evader)
}

// AfterAll sets values to [Table.After] for each cell of the evader.
func (t *Table) AfterAll(values []int, pursuers []int32) {
	row, symmetry := t.placings.find(pursuers)
	for c := range values {
		values[c] = t.valueIn(row, symmetry, int32(c))
	}
}

func (t *Table) valueIn(row, symmetry int, evader int32) int {
	word := row * t.layout.words
	bit := t.layout.bitOf[t.placings.group[symmetry][evader]]
	switch {
	case !has(t.safe.rows[word:], bit):
		return t.safe.changedIn(word, bit, 0)
	case t.out == nil || !has(t.out.rows[word:], bit):
		return Never
	case t.out.planes == nil:
		return EscapeIn(0)
	}
	return EscapeIn(t.out.changedIn(word, bit, t.out.rounds))
}

// Value returns the value of a position with the pursuers to move.
func (t *Table) Value(pursuers []int32, evader int32) int {
	if t.game.Caught(pursuers, evader) {
		return 0
	}
	least := EscapeIn(0)
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		least = min(least, t.After(to, evader))
		return least > 0
	})
	if least < Never {
		return least + 1
	}
	return least
}

// ValueAll returns [Table.Value] for each cell of the evader.
func (t *Table) ValueAll(pursuers []int32) []int {
	least := slices.Repeat([]int{EscapeIn(0)}, len(t.game.Cells))
	after := make([]int, len(least))
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		t.AfterAll(after, to)
		for c, value := range after {
			least[c] = min(least[c], value)
		}
		return true
	})
	for c, value := range least {
		if value < Never && !t.game.Caught(pursuers, int32(c)) {
			least[c]++
		}
	}
	return least
}

// Havens returns the cells in which the evader outlasts the next round, with the pursuers
// to move. If the table is final, it is never captured from them.
func (t *Table) Havens(pursuers []int32) []int32 {
	symmetry := t.placings.turning(pursuers)
	row := slices.Clone(t.layout.all)
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		for i, word := range t.layout.row(t.safe.rows, t.placings.turnedRow(to, symmetry)) {
			row[i] &= word
		}
		return true
	})
	var cells []int32
	for c, image := range t.placings.group[symmetry] {
		if has(row, t.layout.bitOf[image]) {
			cells = append(cells, int32(c))
		}
	}
	return cells
}

// Lasting returns a position in which the pursuers, being to move, need just so many turns
// to capture, from 1. It returns nil if there is none. The table must have values.
func (t *Table) Lasting(ctx context.Context, turns int) (pursuers []int32, evader int32) {
	// Such a position is one move from one that needs a turn fewer, and a move can be undone.
	after := make([]int32, t.placings.k)
	lost := make([]uint64, t.layout.words)
	for rank := 0; rank < t.placings.count() && ctx.Err() == nil; rank++ {
		t.placings.unrank(after, rank)
		row, symmetry := t.placings.find(after)
		t.lostIn(lost, row, turns-1)
		if empty(lost) {
			continue
		}
		for c, image := range t.placings.group[symmetry] {
			if !has(lost, t.layout.bitOf[image]) {
				continue
			}
			if from := t.neighborWorth(after, int32(c), turns); from != nil {
				return from, int32(c)
			}
		}
	}
	return nil, 0
}

// lostIn sets dst to the cells of a solved row in which the evader, being to move, lasts just so many turns.
func (t *Table) lostIn(dst []uint64, row, turns int) {
	gray := turns ^ turns>>1
	if gray>>len(t.safe.planes) != 0 {
		clear(dst)
		return
	}
	for i := range dst {
		word := row*t.layout.words + i
		dst[i] = t.layout.all[i] &^ t.safe.rows[word]
		for digit, plane := range t.safe.planes {
			if gray>>digit&1 == 1 {
				dst[i] &= plane[word]
			} else {
				dst[i] &^= plane[word]
			}
		}
	}
}

// neighborWorth returns the first placing one move from another that has the given value, or nil.
func (t *Table) neighborWorth(pursuers []int32, evader int32, value int) (found []int32) {
	t.game.EachMove(game.Pursuers, pursuers, func(from []int32) bool {
		if t.Value(from, evader) == value {
			found = slices.Clone(from)
		}
		return found == nil
	})
	return found
}

// Tally says how near the pursuers' best start is to capturing within the rounds so far:
// how many placings do, and the fewest cells that any leaves the evader.
func (t *Table) Tally() (won, least int) {
	least = len(t.game.Cells)
	for row := range t.placings.solved {
		cells := countBits(t.layout.row(t.safe.rows, row))
		least = min(least, cells)
		if cells == 0 {
			won += len(t.placings.alike(row))
		}
	}
	return won, least
}

// Longest returns the most turns that any position takes, if the pursuers capture from
// them all. The table must be final.
func (t *Table) Longest() (turns int, always bool) {
	if t.longest == Never {
		return 0, false
	}
	return t.longest, true
}
