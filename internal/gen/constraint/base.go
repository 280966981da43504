package constraint

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Frame is what holds for every map of a request.
type Frame struct {
	Width, Height int
	Pins          *canvas.Canvas // blank where free; may be nil
	Allowed       *Group         // the tiles of free cells; nil for all

	// Borders asks that each side and corner look as it does in some example,
	// wherever that is not plainly impossible.
	Borders bool
}

// A Base holds the states that a frame leaves open to each node. It does not
// change once made, and each goroutine draws through a [Window] of its own.
type Base struct{ Window }

// A Conflict says why a frame cannot be filled.
type Conflict struct {
	At     tilemap.Cell // no tile fits here
	Pin    tilemap.Cell // once this cell is pinned...
	Pinned bool         // ...if a pin is to blame
}

// NewBase propagates a frame, which must be at least as large as a node. If ctx
// ends first, the result is of no use.
func NewBase(ctx context.Context, ru *Rules, f Frame) (*Base, *Conflict) {
	b := &Base{Window{rules: ru, sets: newSets(ru)}}
	all := canvas.Rect{X1: f.Width, Y1: f.Height}
	b.layOut(all, ru.nodes(f.Width, f.Height))
	seenAt := map[places]set{}
	like := func(p places) set {
		if _, known := seenAt[p]; !known {
			seenAt[p] = b.sets.where(func(state int) bool { return ru.seen[state]&p == p })
		}
		return seenAt[p]
	}
	start := [2]set{like(atParity), like(2 * atParity)}
	for x, y := range b.nodes.Cells() {
		b.open[b.node(x, y)] = start[ru.order.Parity(x, y)]
	}
	for x, y := range b.nodes.Cells() {
		node := b.node(x, y)
		b.enqueue(node, empty)
		if b.open[node] == empty {
			b.failed, b.wiped = true, node
		}
		if !b.commit() || x == 0 && ctx.Err() != nil {
			return nil, &Conflict{At: b.wipedCell()}
		}
	}
	if conflict := b.impose(f, all); conflict != nil {
		return nil, conflict
	}
	for x, y := range b.nodes.Cells() {
		if p := ru.placesOf(x, y, b.nodes) & borders; p != 0 && f.Borders {
			b.narrow(b.node(x, y), like(p))
			if !b.propagate() {
				b.undo(0)
			}
			b.commit()
		}
	}
	b.trail, b.latest = nil, nil
	return b, nil
}

func (b *Base) impose(f Frame, all canvas.Rect) *Conflict {
	for x, y := range all.Cells() {
		if f.Allowed != nil && (f.Pins == nil || f.Pins.At(x, y) == canvas.Blank) {
			b.Limit(x, y, f.Allowed)
			if !b.commit() {
				return &Conflict{At: b.wipedCell()}
			}
		}
	}
	rows := max(1, bandCells/f.Width)
	for y := 0; f.Pins != nil && y < f.Height; y += rows {
		if conflict := b.pin(f.Pins, canvas.Rect{Y0: y, X1: f.Width, Y1: y + rows}.Clip(all)); conflict != nil {
			return conflict
		}
	}
	return nil
}

// bandCells is how many cells are pinned before that is propagated.
const bandCells = 1 << 16

// pin fixes the pinned cells of a band. All at once is far quicker, since few sets of states
// arise on the way; one by one finds the pin that is to blame.
func (b *Base) pin(pins *canvas.Canvas, band canvas.Rect) *Conflict {
	for x, y := range band.Cells() {
		if t := pins.At(x, y); t != canvas.Blank && b.rules.Span == 3 {
			b.fixInAll(x, y, t)
		} else if t != canvas.Blank {
			b.Fix(x, y, t)
		}
	}
	if b.propagate() {
		b.commit()
		return nil
	}
	b.undo(0)
	for x, y := range band.Cells() {
		if t := pins.At(x, y); t != canvas.Blank {
			conflict := Conflict{At: tilemap.Cell{X: x, Y: y}, Pin: tilemap.Cell{X: x, Y: y}, Pinned: true}
			b.Fix(x, y, t)
			if b.failed {
				return &conflict
			}
			if !b.commit() {
				conflict.At = b.wipedCell()
				return &conflict
			}
		}
	}
	return nil
}

// commit propagates, and forgets how to undo.
func (b *Base) commit() bool {
	ok := b.propagate()
	b.trail, b.head = b.trail[:0], 0
	return ok
}

func (b *Base) wipedCell() tilemap.Cell {
	i := int(b.wiped) - 1
	middle := b.rules.Span / 2
	return tilemap.Cell{X: i%b.stride + middle, Y: i/b.stride - 1 + middle}
}

// NewWindow returns a window on b.
func (b *Base) NewWindow() *Window { return &Window{base: b, rules: b.rules, sets: b.sets.clone()} }

// Room returns how many cells must, and how many may, have a tile of g.
func (b *Base) Room(g *Group) (must, may int) {
	s := b.sets.clone()
	for x, y := range b.rect.Cells() {
		node, slot := b.slot(x, y)
		switch s.meet(b.open[node], s.within(g, slot)) {
		case b.open[node]:
			must++
			may++
		case empty:
		default:
			may++
		}
	}
	return must, may
}
