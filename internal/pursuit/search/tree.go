// Package search proves and plays the chase by looking ahead from one position.
//
// It is the level that drives a search. Which moves are tried, and how a position
// is scored, come from a [Guide] or from [Lines]; [Plain] is the usual choice of
// every move, and package lg gives Linguistic Geometry's.
//
// A position here is one slice: the pursuers' cells and then the evaders'. A list
// of moves is the positions that they lead to, end to end.
package search

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// Counts measure a search's work, alike for every method.
type Counts struct {
	Nodes  int64 // positions entered
	Scored int64 // positions entered, evaluated or tested, once each time

	// Toil is other work that a budget in play must cover, in the time that a position
	// takes to score on a small board.
	Toil  int64
	until int64
}

// Spent returns all that counts against a budget in play.
func (c *Counts) Spent() int64 { return c.Scored + c.Toil }

func (c *Counts) allow(budget int64) { c.until = c.Spent() + min(budget, 1<<60) }

func (c *Counts) spent() bool { return c.Spent() >= c.until }

func (c *Counts) enter() { c.Nodes, c.Scored = c.Nodes+1, c.Scored+1 }

// A Tree is what any search needs to know of a game.
type Tree struct {
	*game.Game
	K, Size int // pursuers, and pieces in all

	alike bool
	base  uint64
}

// NewTree returns the tree of a game.
func NewTree(g *game.Game) *Tree {
	k := len(g.Pieces[game.Pursuers])
	return &Tree{Game: g, K: k, Size: k + len(g.Pieces[game.Evaders]), alike: g.Alike(game.Pursuers), base: uint64(len(g.Cells)+2) | 1}
}

// Part returns one side's cells of a position.
func (t *Tree) Part(s game.Side, at []int32) []int32 {
	if s == game.Pursuers {
		return at[:t.K]
	}
	return at[t.K:t.Size]
}

// Over reports whether every evader is captured.
func (t *Tree) Over(at []int32) bool {
	for _, e := range at[t.K:t.Size] {
		if e != game.Captured {
			return false
		}
	}
	return true
}

// Add appends to a list the position after a side's pieces move to the given cells.
func (t *Tree) Add(list []int32, s game.Side, at, to []int32) []int32 {
	pursuers, evaders := to, at[t.K:t.Size]
	if s == game.Evaders {
		pursuers, evaders = at[:t.K], to
	}
	for _, c := range pursuers { //nolint:staticcheck // for so few, this is faster than a copy
		list = append(list, c)
	}
	for _, c := range evaders {
		if slices.Contains(pursuers, c) {
			c = game.Captured
		}
		list = append(list, c)
	}
	return list
}

// Threatened reports whether some pursuer can move to a cell.
func (t *Tree) Threatened(at []int32, cell int32) bool {
	for i, c := range at[:t.K] {
		if t.Pieces[game.Pursuers][i].Reach.Allows(c, cell) {
			return true
		}
	}
	return false
}

// Every appends every move of a side.
func (t *Tree) Every(list []int32, s game.Side, at []int32) []int32 {
	t.EachMove(s, t.Part(s, at), func(to []int32) bool {
		list = t.Add(list, s, at, to)
		return true
	})
	return list
}

// MaxJointMoves is the most moves that a side may have in a search of them all.
const MaxJointMoves = 1 << 20

// ErrTooWide says that a side has more than [MaxJointMoves].
var ErrTooWide = &tilemap.LimitError{Cause: fmt.Sprintf("a search takes up to %d joint moves a side", MaxJointMoves), Mend: "use fewer or slower pieces"}

// keyBits is how much of a [Key] the cells may fill.
const keyBits = 126

func (t *Tree) checkSize() error {
	if max(t.JointMoves(game.Pursuers), t.JointMoves(game.Evaders)) > MaxJointMoves {
		return ErrTooWide
	}
	if most := keyBits / bits.Len64(t.base); t.Size > most {
		return &tilemap.LimitError{Cause: fmt.Sprintf("a proof on a board of this size takes up to %d pieces", most), Mend: "use fewer"}
	}
	return nil
}

// A Key stands for a position and the side to move. It is never zero. Pursuers
// that move alike may change places. In a game small enough for a proof no two
// positions share a key; in a larger one it is a hash.
type Key struct{ high, low uint64 }

// Key returns the key of a position.
func (t *Tree) Key(s game.Side, at []int32) Key {
	var room [16]int32
	if t.alike && !slices.IsSorted(at[:t.K]) {
		if at = append(room[:0], at...); t.K == 2 {
			at[0], at[1] = at[1], at[0]
		} else {
			slices.Sort(at[:t.K])
		}
	}
	return t.keyInOrder(s, at)
}

// keyInOrder is Key with no changing of places.
func (t *Tree) keyInOrder(s game.Side, at []int32) Key {
	key := Key{low: uint64(s) + 1}
	for _, c := range at {
		high, low := bits.Mul64(key.low, t.base)
		low, carry := bits.Add64(low, uint64(c+2), 0)
		key = Key{key.high*t.base + high + carry, low}
	}
	return key
}

// An Order sorts lists of moves. Its zero value is ready, and it keeps scratch space.
type Order struct {
	keys  []int64
	moves []int32
}

// Note gives the next move of the list its rank. The least comes first.
func (o *Order) Note(rank int32) { o.keys = append(o.keys, int64(rank)<<32|int64(len(o.keys))) }

// Sort puts the noted moves in order, keeping ties as they were, and forgets them.
func (o *Order) Sort(list []int32, size int) []int32 {
	if len(o.keys) > 1 {
		slices.Sort(o.keys)
		o.moves, list = append(o.moves[:0], list...), list[:0]
		for _, key := range o.keys {
			for _, c := range o.moves[int(int32(key))*size:][:size] { //nolint:staticcheck // as in Add
				list = append(list, c)
			}
		}
	}
	o.keys = o.keys[:0]
	return list
}
