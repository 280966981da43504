// Package retrograde solves the chase of one evader exactly, for every position at once.
//
// It keeps a row for each way to place the pursuers, with a bit for each cell in
// which the evader, being to move, can outlast t more turns. One round takes t to
// t+1. It moves the pursuers one at a time, as Petr, Portier and Versteegen do,
// so that the cost grows with their number and not with their joint moves.
package retrograde

import (
	"context"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Options say what is wanted of a table. The zero value runs it to the end and
// keeps only who wins.
type Options struct {
	Values bool // keep the value of every position
	Jobs   int

	// UntilWon stops at the first round in which some placing of the pursuers wins
	// wherever the evader starts.
	UntilWon bool

	// Until, if set, is asked before each round whether to stop.
	Until func(*Table) bool

	Memory  int64 // bytes that the values may grow the table to; 0 for any
	kernels *kernels
}

// A Table is a solved game. It does not change once built.
type Table struct {
	Rounds int
	Final  bool // another round would change nothing

	// Best is the first placing of the pursuers that wins soonest wherever the evader
	// then starts, and Turns is how soon. It is nil if none was found.
	Best  []int32
	Turns int

	game   *game.Game
	tuples *tuples
	layout *layout
	safe   []uint64

	// planes holds the Gray code of how many rounds each bit stayed safe, a plane to
	// a digit, since then a round need only add its rows into one plane.
	planes [][]uint64
}

// MaxRows is the most placings of the pursuers that a table can have.
const MaxRows = 1<<31 - 1

// Size returns the rows of a table, and the bytes that building it takes. With
// values, it allows for captures that take as many turns as there are cells.
func Size(b *game.Board, pursuers int, alike, values bool, jobs int) (rows, bytes float64) {
	n := len(b.Cells)
	_, words := placeBits(b)
	rows = countTuples(n, pursuers, alike)
	copies := 2
	if values {
		copies += bits.Len(uint(n))
	}
	scratch := 0.0
	for j := 1; j < pursuers; j++ {
		scratch += countTuples(n, j, alike) * float64(8*words+4*(b.Walk.Moves()/n+2))
	}
	if pursuers > 1 {
		scratch += 4 * float64(n) * float64(n)
	}
	return rows, rows*float64(8*words*copies) + scratch*float64(max(jobs, 1))
}

// Build solves a game of one evader, whose size the caller has checked.
func Build(ctx context.Context, g *game.Game, o Options) (*Table, error) {
	n, k := len(g.Cells), len(g.Pieces[game.Pursuers])
	t := &Table{game: g, tuples: newTuples(n, k, g.Alike(game.Pursuers)), layout: newLayout(g.Board, g.Pieces[game.Evaders][0].Reach)}
	t.start()
	s := newSweep(t, o)
	for !t.Final && (t.Best == nil || !o.UntilWon) && (o.Until == nil || !o.Until(t)) {
		if err := s.round(ctx); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// start makes every cell safe that holds no pursuer.
func (t *Table) start() {
	n, k, words := t.tuples.n, len(t.tuples.below)-1, t.layout.words
	t.safe = make([]uint64, t.tuples.below[k][n]*words+lane)
	rows := t.safe
	var fill func(row []uint64, j, bound int)
	scratch := make([]uint64, (k+1)*words)
	fill = func(row []uint64, j, bound int) {
		for c := range bound {
			own := scratch[j*words:][:words]
			if j == 1 {
				own, rows = rows[:words], rows[words:]
			}
			copy(own, row)
			if unset(own, t.layout.bitOf[c]); j > 1 {
				fill(own, j-1, t.tuples.bound(c))
			}
		}
	}
	for _, bit := range t.layout.bitOf {
		set(scratch, bit)
	}
	if fill(scratch[:words], k, n); k >= n {
		for i := range k {
			t.Best = append(t.Best, int32(min(i, n-1)))
		}
	}
}

// Escapes is the value of a position in which the evader is never captured.
const Escapes = 1 << 30

// After returns how many more turns the pursuers need, with the evader to move.
// Without values, a position that they have been shown to win counts as 0.
func (t *Table) After(pursuers []int32, evader int32) int {
	at, bit := t.tuples.rank(pursuers)*t.layout.words, t.layout.bitOf[evader]
	if has(t.safe[at:], bit) {
		return Escapes
	}
	value, digit := 0, false
	for _, plane := range slices.Backward(t.planes) {
		if digit, value = digit != has(plane[at:], bit), 2*value; digit {
			value++
		}
	}
	return value
}

// Value returns how many turns the pursuers need when they are to move.
func (t *Table) Value(pursuers []int32, evader int32) int {
	if slices.Contains(pursuers, evader) {
		return 0
	}
	least := Escapes
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		least = min(least, t.After(to, evader)+1)
		return least > 1
	})
	return least
}

// Lasting returns a position in which the pursuers, being to move, need just so many
// turns, from 1; or nil if there is none. The table must have values.
func (t *Table) Lasting(turns int) (pursuers []int32, evader int32) {
	words, k := t.layout.words, len(t.tuples.below)-1
	code, row := (turns-1)^(turns-1)>>1, make([]uint64, words)
	if code>>len(t.planes) != 0 {
		return nil, 0
	}
	// Such a position is one move from one that needs a turn fewer, and a move can be undone.
	for rank := range t.tuples.below[k][t.tuples.n] {
		var found uint64
		for i := range row {
			row[i] = ^t.safe[rank*words+i]
			for digit, plane := range t.planes {
				row[i] &= plane[rank*words+i] ^ (uint64(code>>digit&1) - 1)
			}
			found |= row[i]
		}
		for c := int32(0); found != 0 && int(c) < t.tuples.n; c++ {
			if !has(row, t.layout.bitOf[c]) {
				continue
			}
			t.game.EachMove(game.Pursuers, t.tuples.unrank(rank, k), func(from []int32) bool {
				if from = slices.Clone(from); t.Value(from, c) == turns {
					pursuers = from
				}
				return pursuers == nil
			})
			if pursuers != nil {
				return pursuers, c
			}
		}
	}
	return nil, 0
}

// Havens returns the cells in which the evader outlasts the next round, with the
// pursuers to move. If the table is final, it escapes from them.
func (t *Table) Havens(pursuers []int32) []int32 {
	row := slices.Repeat([]uint64{^uint64(0)}, t.layout.words)
	t.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
		for i, word := range t.safe[t.tuples.rank(to)*len(row):][:len(row)] {
			row[i] &= word
		}
		return true
	})
	var cells []int32
	for c, bit := range t.layout.bitOf {
		if has(row, bit) {
			cells = append(cells, int32(c))
		}
	}
	return cells
}

// Tally says how near the pursuers' best start is to winning within the rounds so far:
// how many placings do, and the fewest cells that any leaves the evader.
func (t *Table) Tally() (won, least int) {
	least = len(t.layout.bitOf)
	for row := range slices.Chunk(t.safe[:len(t.safe)-lane], t.layout.words) {
		cells := 0
		for _, word := range row {
			cells += bits.OnesCount64(word)
		}
		if least = min(least, cells); cells == 0 {
			won++
		}
	}
	return won, least
}
