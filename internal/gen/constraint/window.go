package constraint

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxSetBytes is how much a window remembers before it starts afresh.
const maxSetBytes = 48 << 20

// A Window is a part of a map that is being drawn. It is for one goroutine.
type Window struct {
	base  *Base
	sets  *sets
	rules *Rules

	rect, nodes canvas.Rect
	stride      int
	open        []set // for each node, within a border of unknown
	parity      []uint8
	steps       [2][]int32

	trail   []change // doubles as the queue of nodes to propagate from
	latest  []int32  // for each node, its last place in the trail
	head    int
	eager   int // the most states that a node may have for its loss of one to be passed on
	failed  bool
	opened  int   // the length of the trail when the first search began, or -1
	wiped   int32 // the node that ran empty
	choices []choice
}

type change struct {
	node int32
	was  set
}

// layOut makes the window cover the nodes that touch r, with their sets unset.
func (w *Window) layOut(r canvas.Rect, all canvas.Rect) {
	w.rect = r
	w.trail = w.trail[:0]
	w.head = 0
	w.failed = false
	w.eager, w.opened = w.rules.States, -1
	w.nodes = r.Grow(1).Clip(all)
	if w.rules.Span == 3 {
		w.nodes = canvas.Rect{X0: r.X0 - 2, Y0: r.Y0 - 2, X1: r.X1, Y1: r.Y1}.Clip(all)
	}
	w.stride = w.nodes.X1 - w.nodes.X0 + 1
	size := w.stride*(w.nodes.Y1-w.nodes.Y0+2) + 2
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
	w.parity = w.parity[:0]
	if len(w.steps[0]) == 6 {
		w.parity = slices.Grow(w.parity, size)[:size]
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

// Open begins to draw r afresh, to fit the cells of c round it that are not blank.
func (w *Window) Open(c *canvas.Canvas, r canvas.Rect) {
	if w.sets.bytes() > w.base.sets.bytes()+maxSetBytes {
		w.sets = w.base.sets.clone()
	}
	w.layOut(r, w.base.nodes)
	for y := w.nodes.Y0; y < w.nodes.Y1; y++ {
		copy(w.open[w.node(w.nodes.X0, y):][:w.stride-1], w.base.open[w.base.node(w.nodes.X0, y):])
	}
	ring := r.Grow((w.rules.Span + 1) / 2).Clip(c.Bounds())
	for y := ring.Y0; y < ring.Y1; y++ {
		for x := ring.X0; x < ring.X1; x++ {
			if r.Has(x, y) {
				x = r.X1 - 1
			} else if t := c.At(x, y); t != canvas.Blank {
				w.Fix(x, y, t)
			}
		}
	}
}

// Fix asks that a cell of the window have tile t.
func (w *Window) Fix(x, y int, t tilemap.Tile) {
	node, slot := w.slot(x, y)
	w.narrow(node, w.sets.with(t, slot))
}

// Try is Fix, unless that is soon seen to be impossible. Then it changes nothing.
func (w *Window) Try(x, y int, t tilemap.Tile) bool {
	if !w.propagate() {
		return false
	}
	mark := len(w.trail)
	w.Fix(x, y, t)
	if w.propagate() {
		return true
	}
	w.undo(mark)
	return false
}

// Limit asks that a cell of the window have a tile of g.
func (w *Window) Limit(x, y int, g *Group) {
	node, slot := w.slot(x, y)
	w.narrow(node, w.sets.within(g, slot))
}

func (w *Window) narrow(node int32, to set) {
	was := w.open[node]
	if now := w.sets.meet(was, to); now == empty {
		w.failed, w.wiped = true, node
	} else if now != was {
		w.open[node] = now
		w.enqueue(node, was)
		if w.sets.size(now) > w.eager {
			w.latest[node] = -1
		}
	}
}

func (w *Window) enqueue(node int32, was set) {
	w.latest[node] = int32(len(w.trail))
	w.trail = append(w.trail, change{node, was})
}

// propagate rules out each state that has no support, and reports whether every
// node still has one.
func (w *Window) propagate() bool {
	s := w.sets
	open := w.open
	latest := w.latest
	trail := w.trail
	steps := w.steps[0]
	var support [6]set
	for head := w.head; head < len(trail) && !w.failed; head++ {
		node := trail[head].node
		if int(latest[node]) != head { // it has changed again and comes up later, or is not worth it
			continue
		}
		if len(w.parity) > 0 {
			steps = w.steps[w.parity[node]]
		}
		s.supportOf(open[node], &support)
		for d, step := range steps {
			next := node + step
			was := open[next]
			now := was & support[d]
			if was == unknown || s.small && now == was {
				continue
			}
			if !s.small {
				now = s.meetLarge(was, support[d])
				if now == was {
					continue
				}
			}
			if now == empty {
				w.failed, w.wiped = true, next
				break
			}
			latest[next] = int32(len(trail))
			if s.size(now) > w.eager {
				latest[next] = -1
			}
			open[next] = now
			trail = append(trail, change{next, was})
		}
	}
	w.trail = trail
	w.head = len(trail)
	return !w.failed
}

// undo goes back to when the trail had the given length and all was propagated.
func (w *Window) undo(mark int) {
	for _, c := range slices.Backward(w.trail[mark:]) {
		w.open[c.node] = c.was
	}
	w.trail = w.trail[:mark]
	w.head = mark
	w.failed = false
}
