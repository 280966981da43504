package search

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Tree is what any search needs to know of a game. It is for one goroutine.
type Tree struct {
	*game.Game
	K    int // pursuers
	Size int // pieces in all

	alike bool    // the pursuers all move in the same way
	base  uint64  // in which the cells of a position are the digits of its key
	to    []int32 // the move that Every is putting together
}

// NewTree returns the tree of a game.
func NewTree(g *game.Game) *Tree {
	k := len(g.Pieces[game.Pursuers])
	size := k + len(g.Pieces[game.Evaders])
	return &Tree{
		Game:  g,
		K:     k,
		Size:  size,
		alike: g.Alike(game.Pursuers),
		base:  uint64(len(g.Cells)-int(game.Escaped)) | 1,
		to:    make([]int32, size),
	}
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

// Out reports whether an evader has left by an exit.
func (t *Tree) Out(at []int32) bool { return slices.Contains(at[t.K:t.Size], game.Escaped) }

// Add appends to a list the position after a side's pieces move to the given cells.
func (t *Tree) Add(list []int32, s game.Side, at, to []int32) []int32 {
	pursuers, evaders := to, at[t.K:t.Size]
	if s == game.Evaders {
		pursuers, evaders = at[:t.K], to
	}
	for _, c := range pursuers { //nolint:staticcheck // For so few cells, this is faster than a copy.
		list = append(list, c)
	}
	for _, c := range evaders {
		switch {
		case c < 0:
		case slices.Contains(pursuers, c), t.Radius > 0 && t.Caught(pursuers, c):
			c = game.Captured
		case len(t.Exits) > 0 && s == game.Evaders && t.IsExit(c):
			c = game.Escaped
		}
		list = append(list, c)
	}
	return list
}

// Move returns the cells that a side's pieces move to between two positions, in a game of one evader.
// They are valid until the tree is next used. An evader that has left the board has no cell in the
// second position, so this finds a step that has the same outcome.
func (t *Tree) Move(s game.Side, at, next []int32) []int32 {
	if s == game.Pursuers || next[t.K] >= 0 {
		return t.Part(s, next)
	}
	to := t.to[:1]
	for _, to[0] = range t.Pieces[s][0].Reach.From(at[t.K]) {
		caught := t.Caught(at[:t.K], to[0])
		if caught == (next[t.K] == game.Captured) && (caught || t.IsExit(to[0])) && t.Legal(s, at, to) {
			return to
		}
	}
	return at[t.K:t.Size]
}

// Steps returns the cells that pursuer i may move to, given where the earlier ones move.
// Once the joint move is whole, [Tree.Legal] has the last word.
func (t *Tree) Steps(i int, at, to []int32) []int32 {
	cells := t.Pieces[game.Pursuers][i].Reach.From(at[i])
	if t.Lazy && !slices.Equal(at[:i], to[:i]) {
		return cells[:1]
	}
	return cells
}

// Legal reports whether a side may make a joint move in which each piece keeps within its reach.
func (t *Tree) Legal(s game.Side, at, to []int32) bool {
	if !t.Exclusive && !t.Lazy {
		return true
	}
	fault, _ := t.CheckMove(s, game.Position{at[:t.K], at[t.K:t.Size]}, to)
	return fault == game.Legal
}

// Blockable reports whether other pieces can stand in the way of some piece.
func (t *Tree) Blockable() bool {
	blockable := func(p game.Piece) bool { return t.CanBeBlocked(p.Gait) }
	return slices.ContainsFunc(t.Pieces[game.Pursuers], blockable) || slices.ContainsFunc(t.Pieces[game.Evaders], blockable)
}

// Every appends every move of a side, beginning with the one in which all stay.
func (t *Tree) Every(list []int32, s game.Side, at []int32) []int32 {
	return t.everyFrom(0, list, s, at)
}

// everyFrom appends the moves in which the pieces before i go to the cells in t.to.
func (t *Tree) everyFrom(i int, list []int32, s game.Side, at []int32) []int32 {
	from := t.Part(s, at)
	if i == len(from) {
		if !t.Legal(s, at, t.to[:i]) {
			return list
		}
		return t.Add(list, s, at, t.to[:i])
	}
	cells := from[i : i+1]
	if s == game.Pursuers {
		cells = t.Steps(i, at, t.to)
	} else if from[i] >= 0 {
		cells = t.Pieces[s][i].Reach.From(from[i])
	}
	for _, c := range cells {
		t.to[i] = c
		list = t.everyFrom(i+1, list, s, at)
	}
	return list
}

// MaxJointMoves is the most moves that a side may have in a search of them all.
const MaxJointMoves = 1 << 20

// ErrTooWide says that a side has more than [MaxJointMoves].
var ErrTooWide = &tilemap.LimitError{
	Cause: fmt.Sprintf("a search takes up to %d joint moves a side", MaxJointMoves),
	Mend:  "use fewer or slower pieces",
}

// keyBits is how much of a [Key] the cells may fill.
const keyBits = 126

// checkSize returns an error if the game is too large for a proof.
func (t *Tree) checkSize() error {
	if max(t.JointMoves(game.Pursuers), t.JointMoves(game.Evaders)) > MaxJointMoves {
		return ErrTooWide
	}
	if most := keyBits / bits.Len64(t.base); t.Size > most {
		return &tilemap.LimitError{
			Cause: fmt.Sprintf("a proof on a board of this size takes up to %d pieces", most),
			Mend:  "use fewer",
		}
	}
	return nil
}

// A Key stands for a position and the side to move. It is never zero. In a game small
// enough for a proof no two positions share a key; in a larger one it is a hash.
type Key struct{ high, low uint64 }

// Key returns the key of a position. It stays the same when pursuers that move alike change places.
func (t *Tree) Key(s game.Side, at []int32) Key {
	if !t.alike || slices.IsSorted(at[:t.K]) {
		return t.keyInOrder(s, at)
	}
	var room [16]int32
	sorted := append(room[:0], at...)
	if t.K == 2 {
		sorted[0], sorted[1] = sorted[1], sorted[0]
	} else {
		slices.Sort(sorted[:t.K])
	}
	return t.keyInOrder(s, sorted)
}

// keyInOrder returns a key that tells the pursuers apart.
func (t *Tree) keyInOrder(s game.Side, at []int32) Key {
	key := Key{low: uint64(s) + 1}
	for _, c := range at {
		high, low := bits.Mul64(key.low, t.base)
		low, carry := bits.Add64(low, uint64(c-game.Escaped), 0)
		key = Key{key.high*t.base + high + carry, low}
	}
	return key
}
