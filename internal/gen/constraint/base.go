package constraint

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Frame is what holds for every map of a request.
type Frame struct {
	Width, Height int
	Wrap          tilemap.Wrap   // the frame then takes in the ghost cells, and the pins must have them too
	Pins          *canvas.Canvas // blank where free; may be nil
	Allowed       *Group         // the tiles of free cells; nil for all

	// Borders asks that each side and corner look as it does in some example, wherever that is not
	// plainly impossible and no pin is near.
	Borders bool
}

// A Base holds the states that a frame leaves open to each node. It does not change once made, and
// each goroutine draws through a [Window] of its own.
//
// The pins are not propagated here, but in each window. They would give every node a set of its
// own, and so take memory for the whole map that is needed for only a part at a time.
type Base struct {
	Window
	pins   *canvas.Canvas
	bounds canvas.Rect // without the ghost cells
}

// A Conflict says why a frame cannot be filled.
type Conflict struct {
	At     tilemap.Cell // no tile fits here
	Pinned bool         // a pin is to blame
	Pin    tilemap.Cell // and this is it
}

// NewBase propagates a frame, which must be at least as large as a node. If ctx ends first, the
// result is of no use.
func NewBase(ctx context.Context, ru *Rules, f Frame) (*Base, *Conflict) {
	b := &Base{Window: Window{rules: ru, sets: newSets(ru)}, pins: f.Pins}
	b.bounds = canvas.Rect{X1: f.Width, Y1: f.Height}
	extent := canvas.ExtentOf(f.Width, f.Height, f.Wrap)
	b.layOut(extent, ru.nodes(extent.Width(), extent.Height()).Shift(tilemap.Cell{X: extent.X0, Y: extent.Y0}))
	if !b.start(ctx) || f.Allowed != nil && !b.allow(ctx, f.Allowed) {
		return nil, &Conflict{At: b.wipedCell()}
	}
	if f.Borders {
		b.keepBorders(ctx, f.Wrap)
	}
	b.trail = nil
	b.latest = nil
	return b, nil
}

func (b *Base) seenAt(p places) set {
	return b.sets.where(func(state int) bool { return b.rules.seen[state]&p == p })
}

// start gives each node all the states of its parity, and propagates from each in turn.
func (b *Base) start(ctx context.Context) bool {
	all := [2]set{b.seenAt(atParity), b.seenAt(2 * atParity)}
	for x, y := range b.nodes.Cells() {
		b.open[b.node(x, y)] = all[b.rules.order.Parity(x, y)]
	}
	for x, y := range b.nodes.CellsUntil(ctx) {
		node := b.node(x, y)
		b.change(node, empty, b.open[node])
		if !b.commit(ctx) {
			return false
		}
	}
	return true
}

// allow limits each cell to a group, unless it is pinned to a tile that the group lacks.
func (b *Base) allow(ctx context.Context, g *Group) bool {
	for x, y := range b.rect.CellsUntil(ctx) {
		if b.pins != nil && b.pins.At(x, y) != canvas.Blank && !g.Has[b.pins.At(x, y)] {
			continue
		}
		b.Limit(x, y, g)
		if !b.commit(ctx) {
			return false
		}
	}
	return true
}

func (b *Base) keepBorders(ctx context.Context, wrap tilemap.Wrap) {
	kept := map[tilemap.Wrap]places{"": borders, tilemap.WrapX: atTop | atBottom, tilemap.WrapY: atLeft | atRight}[wrap]
	seen := map[places]set{}
	for x, y := range b.nodes.Rim() {
		place := b.rules.placesOf(x, y, b.nodes) & kept
		if _, known := seen[place]; !known {
			seen[place] = b.seenAt(place)
		}
		if ctx.Err() != nil {
			return
		}
		if b.pinnedUnlike(x, y, seen[place]) {
			continue
		}
		b.narrow(b.node(x, y), seen[place])
		if !b.propagate(ctx) {
			b.undo(0)
		}
		b.commit(ctx)
	}
}

// pinnedUnlike reports whether a node, or one beside it along the border, has a pin that no state
// of a set has.
func (b *Base) pinnedUnlike(x, y int, states set) bool {
	if b.pins == nil {
		return false
	}
	span := b.rules.Span
	near := canvas.Rect{X0: x, Y0: y, X1: x + 1, Y1: y + 1}.Grow(span).Clip(b.nodes)
	for nx, ny := range near.Cells() {
		if nx != x && ny != y || b.nodes.Grow(-1).Has(nx, ny) {
			continue
		}
		left := states
		for slot := range span * span {
			if t := b.pins.At(nx+slot%span, ny+slot/span); t != canvas.Blank {
				left = b.sets.intersect(left, b.sets.with(t, slot))
			}
		}
		if left == empty {
			return true
		}
	}
	return false
}

// NewWindow returns a window on b.
func (b *Base) NewWindow() *Window { return &Window{base: b, rules: b.rules, sets: b.sets.clone()} }

// A Room says how many cells must, and how many may, have a tile of some group.
type Room struct{ Must, May int }

// Pins are checked in square sectors, each together with a margin of those round it.
const sectorSide, sectorMargin = 96, 8

// Survey propagates the pins, a sector at a time. It returns the room that they leave for each of
// some groups, or the first conflict. If ctx ends first, the result is of no use.
func (b *Base) Survey(ctx context.Context, groups []*Group) ([]Room, *Conflict) {
	w := b.NewWindow()
	rooms := make([]Room, len(groups))
	for sector := range b.bounds.Sectors(sectorSide, sectorSide) {
		if conflict := w.pinAll(ctx, sector.Grow(sectorMargin).Clip(b.rect)); conflict != nil || ctx.Err() != nil {
			return nil, conflict
		}
		for i, g := range groups {
			w.addRoom(&rooms[i], sector, g)
		}
	}
	return rooms, nil
}

// pinAll opens the window on r with nothing but its pins. Fixing them all at once is far quicker,
// but only fixing them one by one finds the pin that is to blame.
func (w *Window) pinAll(ctx context.Context, r canvas.Rect) *Conflict {
	pins := w.base.pins
	w.reset(r)
	if pins == nil {
		return nil
	}
	for x, y := range r.Cells() {
		if t := pins.At(x, y); t != canvas.Blank {
			w.Fix(x, y, t)
		}
	}
	if w.propagate(ctx) {
		return nil
	}
	w.undo(0)
	for x, y := range r.Cells() {
		pin := tilemap.Cell{X: x, Y: y}
		if pins.At(x, y) == canvas.Blank {
			continue
		}
		node, slot := w.slot(x, y)
		w.narrow(node, w.sets.with(pins.At(x, y), slot))
		if w.failed {
			return &Conflict{At: pin, Pinned: true, Pin: pin}
		}
		if !w.commit(ctx) {
			return &Conflict{At: w.wipedCell(), Pinned: true, Pin: pin}
		}
	}
	return nil
}

func (w *Window) addRoom(room *Room, r canvas.Rect, g *Group) {
	for x, y := range r.Cells() {
		node, slot := w.slot(x, y)
		states := w.sets.intersect(w.open[node], w.sets.within(g, slot))
		if states != empty {
			room.May++
		}
		if states == w.open[node] {
			room.Must++
		}
	}
}
