package constraint

import (
	"math/bits"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Outcome is how a search ended.
type Outcome int

// The outcomes.
const (
	Solved     Outcome = iota
	Unsolvable         // every way was tried
	GaveUp
)

// A Chooser picks a cell's tile from two or more, each of which is a bit of options.
type Chooser func(x, y int, options []uint64) tilemap.Tile

type choice struct {
	x, y, mark int32
	tile       tilemap.Tile
}

// An Effort says how hard to search.
type Effort struct {
	Backtracks int // the most choices to take back

	// Lazy propagates only from nodes that have few states left. That is several
	// times faster, and as sound, but runs into more dead ends.
	Lazy bool
}

// Solve draws the window on c, cell by cell in the grid's order. Unless it
// succeeds, it leaves the window's cells in any state. Called again, it starts over.
func (w *Window) Solve(c *canvas.Canvas, choose Chooser, e Effort) Outcome {
	w.eager = w.rules.States
	if w.opened >= 0 {
		w.undo(w.opened)
	} else if !w.propagate() {
		return Unsolvable
	}
	w.opened = len(w.trail)
	backtracks := e.Backtracks
	w.choices = w.choices[:0]
	if e.Lazy && w.rules.Span == 3 {
		w.eager = max(2, w.rules.States/24)
	} else if e.Lazy && w.sets.small {
		w.eager = max(1, w.rules.States/3)
	} else if e.Lazy {
		w.eager = w.rules.States / 16
	}
	order, r := w.rules.order, w.rect
	for x, y := order.First(r); r.Has(x, y); {
		node, slot := w.slot(x, y)
		options := w.sets.tiles(w.open[node], slot)
		t, forced := sole(options)
		if !forced {
			t = choose(x, y, options)
			w.choices = append(w.choices, choice{int32(x), int32(y), int32(len(w.trail)), t})
		}
		if w.rules.Span == 3 {
			w.fixInAll(x, y, t)
		} else if !forced {
			w.narrow(node, w.sets.with(t, slot))
		}
		if w.head == len(w.trail) && !w.failed || w.propagate() {
			c.Set(x, y, t)
			x, y = order.Next(r, x, y)
			continue
		}
		for ; !w.propagate(); backtracks-- {
			if len(w.choices) == 0 {
				return Unsolvable
			}
			if backtracks == 0 {
				return GaveUp
			}
			x, y = w.takeBack()
		}
	}
	return Solved
}

// fixInAll fixes a cell in every block that holds it, so that each block is checked
// in full by the time it is drawn, however little is propagated.
func (w *Window) fixInAll(x, y int, t tilemap.Tile) {
	for ny := max(y-2, w.nodes.Y0); ny < min(y+1, w.nodes.Y1); ny++ {
		for nx := max(x-2, w.nodes.X0); nx < min(x+1, w.nodes.X1); nx++ {
			w.narrow(w.node(nx, ny), w.sets.with(t, 3*(y-ny)+x-nx))
		}
	}
}

// takeBack undoes the last choice, rules its tile out, and returns its cell.
func (w *Window) takeBack() (x, y int) {
	last := w.choices[len(w.choices)-1]
	w.choices = w.choices[:len(w.choices)-1]
	w.undo(int(last.mark))
	x = int(last.x)
	y = int(last.y)
	node, slot := w.slot(x, y)
	w.narrow(node, w.sets.minus(w.open[node], w.sets.with(last.tile, slot)))
	return x, y
}

// sole returns the first tile of options, and whether it is the only one.
func sole(options []uint64) (t tilemap.Tile, only bool) {
	found := false
	for i, word := range options {
		if word == 0 {
			continue
		}
		if found {
			return t, false
		}
		t = tilemap.Tile(i*64 + bits.TrailingZeros64(word))
		found = true
		if word&(word-1) != 0 {
			return t, false
		}
	}
	return t, true
}

// Offers reports whether t is among options.
func Offers(options []uint64, t tilemap.Tile) bool {
	return int(t/64) < len(options) && options[t/64]>>(t%64)&1 != 0
}

// First returns the first tile of options.
func First(options []uint64) tilemap.Tile {
	t, _ := sole(options)
	return t
}

// State returns the state of the node whose last cell to be drawn is x,y, if that
// cell gets t, or -1 if there is no such node. The cells before it must be drawn.
func (w *Window) State(x, y int, t tilemap.Tile) int {
	if w.rules.Span == 1 {
		return int(t)
	}
	if !w.nodes.Has(x-2, y) {
		return -1
	}
	return w.sets.firstOf(w.sets.meet(w.open[w.node(x-2, y)], w.sets.with(t, 2)))
}
