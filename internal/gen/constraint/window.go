package constraint

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxSetBytes is how large a window's cache of sets may grow before it is emptied.
const maxSetBytes = 32 << 20

// A Window is a part of a map that is being drawn. It is for one goroutine.
type Window struct {
	base  *Base
	sets  *sets
	rules *Rules

	rect, nodes canvas.Rect
	stride      int
	open        []set // for each node; a border of unknown lies round them
	parity      []uint8
	steps       [2][]int32

	trail  []change // for undoing; it is also the queue of nodes to propagate from
	head   int      // of that queue
	latest []int32  // for each node, its last place in the trail, or -1 if it is not to be propagated
	eager  int      // a node with more states than this is not propagated from

	failed bool
	wiped  int32 // the node that ran empty
	steady int   // the length of the trail when the first search began, or -1

	choices []choice
}

type change struct {
	node int32
	was  set
}

// manyTiles is the number of tiles past which full arc consistency costs more than it finds.
const manyTiles = 128

// thorough returns the value of eager outside a lazy search.
func (ru *Rules) thorough() int {
	if ru.Span == 1 && ru.States > manyTiles {
		return manyTiles / 2
	}
	return ru.States
}

// layOut makes the window cover the nodes that touch r, with their sets unknown.
func (w *Window) layOut(r, all canvas.Rect) {
	w.rect = r
	w.trail = w.trail[:0]
	w.head = 0
	w.failed = false
	w.eager = w.rules.thorough()
	w.steady = -1
	w.nodes = r.Grow(1).Clip(all)
	if w.rules.Span == 3 {
		w.nodes = canvas.Rect{X0: r.X0 - 2, Y0: r.Y0 - 2, X1: r.X1, Y1: r.Y1}.Clip(all)
	}
	w.stride = w.nodes.Width() + 1
	size := w.stride*(w.nodes.Height()+2) + 2
	w.open = slices.Grow(w.open[:0], size)[:size]
	w.latest = slices.Grow(w.latest[:0], size)[:size]
	for i := range w.open {
		w.open[i] = unknown
	}
	for p, steps := range w.rules.steps {
		w.steps[p] = w.steps[p][:0]
		for _, step := range steps {
			w.steps[p] = append(w.steps[p], int32(step.Y*w.stride+step.X))
		}
	}
	if len(w.steps[0]) == 6 {
		w.parity = slices.Grow(w.parity[:0], size)[:size]
		for x, y := range w.nodes.Cells() {
			w.parity[w.node(x, y)] = uint8(w.rules.order.Parity(x, y))
		}
	}
}

func (w *Window) node(x, y int) int32 { return int32((y-w.nodes.Y0+1)*w.stride + x - w.nodes.X0 + 1) }

// slot returns a node that holds a cell, and where it holds it.
func (w *Window) slot(x, y int) (node int32, slot int) {
	if w.rules.Span == 1 {
		return w.node(x, y), 0
	}
	nx := min(max(x-1, w.nodes.X0), w.nodes.X1-1)
	ny := min(max(y-1, w.nodes.Y0), w.nodes.Y1-1)
	return w.node(nx, ny), 3*(y-ny) + x - nx
}

// Open begins to draw r afresh, to fit the pins in it and the cells of c round it that are not blank.
func (w *Window) Open(c *canvas.Canvas, r canvas.Rect) {
	w.reset(r)
	ring := r.Grow((w.rules.Span + 1) / 2).Clip(c.Extent())
	for x, y := range ring.Cells() {
		from := c
		if r.Has(x, y) {
			from = w.base.pins
		}
		if from != nil && from.At(x, y) != canvas.Blank {
			w.Fix(x, y, from.At(x, y))
		}
	}
}

// reset gives the nodes that touch r the sets of the base.
func (w *Window) reset(r canvas.Rect) {
	if w.cacheBytes() > maxSetBytes {
		w.sets = w.base.sets.clone()
	}
	w.layOut(r, w.base.nodes)
	for y := w.nodes.Y0; y < w.nodes.Y1; y++ {
		copy(w.open[w.node(w.nodes.X0, y):][:w.nodes.Width()], w.base.open[w.base.node(w.nodes.X0, y):])
	}
}

func (w *Window) cacheBytes() int { return w.sets.bytes() - w.base.sets.bytes() }

// Fix asks that a cell of the window have tile t. It is fixed in every block that holds it, so
// that a block is checked in full by the time it is drawn, however little is propagated.
func (w *Window) Fix(x, y int, t tilemap.Tile) {
	if w.rules.Span == 1 {
		w.narrow(w.node(x, y), w.sets.with(t, 0))
		return
	}
	for ny := max(y-2, w.nodes.Y0); ny < min(y+1, w.nodes.Y1); ny++ {
		for nx := max(x-2, w.nodes.X0); nx < min(x+1, w.nodes.X1); nx++ {
			w.narrow(w.node(nx, ny), w.sets.with(t, 3*(y-ny)+x-nx))
		}
	}
}

// Limit asks that a cell of the window have a tile of g.
func (w *Window) Limit(x, y int, g *Group) {
	node, slot := w.slot(x, y)
	w.narrow(node, w.sets.within(g, slot))
}

// narrow rules out each state of a node that is not in a set.
func (w *Window) narrow(node int32, to set) {
	was := w.open[node]
	if now := w.sets.intersect(was, to); now != was {
		w.change(node, was, now)
	}
}

func (w *Window) change(node int32, was, now set) {
	if now == empty {
		w.failed = true
		w.wiped = node
		return
	}
	w.open[node] = now
	w.latest[node] = int32(len(w.trail))
	if w.sets.size(now) > w.eager {
		w.latest[node] = -1
	}
	w.trail = append(w.trail, change{node, was})
}

// propagate rules out each state that has no support, and reports whether every node still has
// one. If ctx ends, it reports false.
func (w *Window) propagate(ctx context.Context) bool {
	var support [6]set
	for steps := w.steps[0]; w.head < len(w.trail) && !w.failed; w.head++ {
		if w.head%512 == 511 && ctx.Err() != nil {
			w.failed = true
		}
		node := w.trail[w.head].node
		if int(w.latest[node]) != w.head { // it has changed again and comes up later, or has too many states
			continue
		}
		if len(w.parity) > 0 {
			steps = w.steps[w.parity[node]]
		}
		w.sets.supportOf(w.open[node], &support)
		for d, step := range steps {
			was := w.open[node+step]
			if was == unknown {
				continue
			}
			if now := w.sets.intersect(was, support[d]); now != was && !w.failed {
				w.change(node+step, was, now)
			}
		}
	}
	w.head = len(w.trail)
	return !w.failed
}

// undo goes back to when the trail had the given length and all was propagated.
func (w *Window) undo(length int) {
	for _, c := range slices.Backward(w.trail[length:]) {
		w.open[c.node] = c.was
	}
	w.trail = w.trail[:length]
	w.head = length
	w.failed = false
}

// commit propagates, and forgets how to undo.
func (w *Window) commit(ctx context.Context) bool {
	ok := w.propagate(ctx)
	w.trail = w.trail[:0]
	w.head = 0
	return ok
}

// wipedCell returns the middle cell of the node that ran empty.
func (w *Window) wipedCell() tilemap.Cell {
	i := int(w.wiped) - 1
	middle := w.rules.Span / 2
	return tilemap.Cell{X: w.nodes.X0 + i%w.stride + middle, Y: w.nodes.Y0 + i/w.stride - 1 + middle}
}
