package constraint

import (
	"context"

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
	x, y  int32
	trail int32 // its length before the choice
	tile  tilemap.Tile
}

// An Effort says how hard to search.
type Effort struct {
	Backtracks int // the most choices to take back

	// Lazy propagates only from nodes that have few states left. That is several times faster, and
	// never gives a wrong result, but runs into more dead ends.
	Lazy bool
}

// Solve draws the window on c, cell by cell in the grid's order. Unless it succeeds, it leaves the
// window's cells in any state. Called again, it starts over. It gives up if ctx ends.
func (w *Window) Solve(ctx context.Context, c *canvas.Canvas, choose Chooser, e Effort) Outcome {
	outcome := Unsolvable
	if w.begin(ctx, e) {
		outcome = w.search(ctx, c, choose, e.Backtracks)
	}
	if ctx.Err() != nil {
		return GaveUp
	}
	return outcome
}

func (w *Window) begin(ctx context.Context, e Effort) bool {
	w.eager = w.rules.thorough()
	if w.steady >= 0 {
		w.undo(w.steady)
	} else if !w.propagate(ctx) {
		return false
	}
	w.steady = len(w.trail)
	w.choices = w.choices[:0]
	switch {
	case !e.Lazy:
	case w.rules.Span == 3:
		w.eager = max(2, w.rules.States/24)
	case w.sets.small:
		w.eager = max(1, w.rules.States/3)
	default:
		w.eager = min(w.eager, w.rules.States/16)
	}
	return true
}

func (w *Window) search(ctx context.Context, c *canvas.Canvas, choose Chooser, backtracks int) Outcome {
	order, r := w.rules.order, w.rect
	for x, y := order.First(r); r.Has(x, y); {
		node, slot := w.slot(x, y)
		options := w.sets.tiles(w.open[node], slot)
		t, forced := firstTile(options)
		if !forced {
			t = choose(x, y, options)
			w.choices = append(w.choices, choice{int32(x), int32(y), int32(len(w.trail)), t})
		}
		w.Fix(x, y, t)
		if w.propagate(ctx) {
			c.Set(x, y, t)
			x, y = order.Next(r, x, y)
			continue
		}
		for ; !w.propagate(ctx); backtracks-- {
			if len(w.choices) == 0 {
				return Unsolvable
			}
			if backtracks == 0 || ctx.Err() != nil {
				return GaveUp
			}
			x, y = w.takeBack()
		}
	}
	return Solved
}

// takeBack undoes the last choice, rules its tile out, and returns its cell.
func (w *Window) takeBack() (x, y int) {
	last := w.choices[len(w.choices)-1]
	w.choices = w.choices[:len(w.choices)-1]
	w.undo(int(last.trail))
	x = int(last.x)
	y = int(last.y)
	node, slot := w.slot(x, y)
	w.narrow(node, w.sets.minus(w.open[node], w.sets.with(last.tile, slot)))
	return x, y
}

// firstTile returns the first tile of options, and whether it is the only one.
func firstTile(options []uint64) (t tilemap.Tile, only bool) {
	for member := range members(options) {
		if only {
			return t, false
		}
		t = tilemap.Tile(member)
		only = true
	}
	return t, only
}

// Offers reports whether t is among options.
func Offers(options []uint64, t tilemap.Tile) bool {
	return int(t/64) < len(options) && options[t/64]>>(t%64)&1 != 0
}

// AppendTiles appends the tiles of options to a list.
func AppendTiles(tiles []tilemap.Tile, options []uint64) []tilemap.Tile {
	for t := range members(options) {
		tiles = append(tiles, tilemap.Tile(t))
	}
	return tiles
}
