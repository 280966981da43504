package endless

import (
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// With few tiles, the seams of a quilt are mended by erosion. Wherever a square of cells holds what no
// example has, the fewest cells that make it right become a filler, such as rock. So a corridor
// that a seam has cut shrinks back to its room. That takes a tenth of the solver's time, and leaves
// better shapes, since the solver can only lead such a corridor on.

// A packed is a square of up to 4×4 cells, with four bits for each, and 16 for each row, from the lowest.
type packed uint64

const lowBits packed = 0x1111111111111111 // of each cell

// A squares lists those of one size that the samples have.
type squares struct {
	side  int
	whole packed // the mask of all its cells
	all   []packed
	has   map[packed]bool
	kinds []tilemap.Tile // as the stock's
}

// mostSquares is the most that are worth listing. Examples with more have no shapes to keep to.
const mostSquares = 2500

// listSquares returns nil if there are too many.
func (l *lattice) listSquares(side int) *squares {
	s := &squares{side: side, has: map[packed]bool{}, kinds: l.kinds}
	for row := range side {
		s.whole |= (1<<(4*side) - 1) << (16 * row)
	}
	for _, c := range l.Canvases() {
		for x, y := range (canvas.Rect{X1: c.Width + 1 - side, Y1: c.Height + 1 - side}).Cells() {
			square, seen := s.read(c, c.Index(x, y))
			if seen == s.whole {
				s.add(square)
			}
			if len(s.all) > mostSquares {
				return nil
			}
		}
	}
	return s
}

// add lists a square. Kinds have no art, so a square of them is as good turned or mirrored.
func (s *squares) add(square packed) {
	if s.has[square] {
		return
	}
	s.has[square] = true
	s.all = append(s.all, square)
	if s.kinds == nil {
		return
	}
	var mirrored, transposed packed
	for x, y := range (canvas.Rect{X1: s.side, Y1: s.side}).Cells() {
		cell := square >> (16*y + 4*x) & 15
		mirrored |= cell << (16*y + 4*(s.side-1-x))
		transposed |= cell << (16*x + 4*y)
	}
	s.add(mirrored)
	s.add(transposed)
}

// read returns the square with its corner at an index of a canvas, and a mask of its cells that are not blank.
func (s *squares) read(c *canvas.Canvas, corner int) (square, seen packed) {
	squeeze := func(cells packed) packed { // from 16 bits each to 4
		cells = (cells | cells>>12) & 0xff000000ff
		return (cells | cells>>24) & 0xffff
	}
	const each = 0x0001000100010001
	var kinds [4]tilemap.Tile
	for row := range s.side {
		cells := c.Cells[corner+row*c.Stride:][:4]
		if s.kinds != nil {
			cells = append(kinds[:0], cells...)
			for i, t := range cells {
				if t < canvas.Blank {
					cells[i] = s.kinds[t]
				}
			}
		}
		wide := packed(cells[0]) | packed(cells[1])<<16 | packed(cells[2])<<32 | packed(cells[3])<<48
		square |= squeeze(wide&(15*each)) << (16 * row)
		seen |= squeeze(^wide>>15&each) << (16 * row) // only canvas.Blank and canvas.Outside have that bit
	}
	seen = 15 * seen & s.whole
	return square & seen, seen
}

// nearest returns the fewest cells of a square that make it one of the samples' by becoming some tile, apart
// from those that must be kept. It returns none if it is one already, or cannot be made one.
func (s *squares) nearest(square, seen, kept packed, filler tilemap.Tile) (cells packed) {
	filled := lowBits * packed(filler)
	least := 65
	for _, other := range s.all {
		changed := differing(other, square) & seen
		if n := bits.OnesCount64(uint64(changed)); n < least && changed&(kept|(other^filled)) == 0 {
			cells, least = changed, n
		}
	}
	return cells
}

// differing returns a mask of the cells in which two squares differ.
func differing(a, b packed) packed {
	differs := a ^ b
	return (differs | differs>>1 | differs>>2 | differs>>3) & lowBits * 15
}

// doubt notes that the squares across the edge of a rectangle of the guide may be wrong.
func (d *drafter) doubt(r canvas.Rect) {
	if d.squares == nil {
		return
	}
	last := d.squares.side - 1
	inside := canvas.Rect{X0: r.X0, Y0: r.Y0, X1: r.X1 - last, Y1: r.Y1 - last}
	for x, y := range (canvas.Rect{X0: r.X0 - last, Y0: r.Y0 - last, X1: r.X1, Y1: r.Y1}).Cells() {
		if !inside.Has(x, y) {
			d.enqueue(d.guide.Index(x, y))
		}
	}
}

func (d *drafter) enqueue(corner int) {
	if !d.queued[corner] {
		d.queued[corner] = true
		d.queue = append(d.queue, int32(corner))
	}
}

// erode mends the squares that are in doubt, as far as it can.
func (d *drafter) erode() {
	for len(d.queue) > 0 {
		side := d.squares.side
		corner := int(d.queue[len(d.queue)-1])
		d.queue = d.queue[:len(d.queue)-1]
		d.queued[corner] = false
		for cells := d.toErode(corner) & lowBits; cells != 0; cells &= cells - 1 {
			slot := bits.TrailingZeros64(uint64(cells)) / 4
			i := corner + slot/4*d.guide.Stride + slot%4
			d.guide.Cells[i] = d.filler
			for row := range side {
				for column := range side {
					d.enqueue(i - row*d.guide.Stride - column)
				}
			}
		}
	}
}

// A remedy is an entry in the cache of [squares.nearest].
type remedy struct{ square, seen, cells packed }

const remedyBits = 14

// toErode returns the cells of a square of the guide that should become the filler.
func (d *drafter) toErode(corner int) packed {
	square, seen := d.squares.read(d.guide, corner)
	cached := &d.remedies[(square^seen>>1)*0x9e3779b97f4a7c15>>(64-remedyBits)]
	if cached.square != square || cached.seen != seen {
		*cached = remedy{square, seen, d.squares.nearest(square, seen, 0, d.kindOf(d.filler))}
	}
	if cached.cells == 0 {
		return 0
	}
	_, movable := d.squares.read(d.movable, corner)
	kept := ^movable
	if cached.cells&kept == 0 {
		return cached.cells
	}
	return d.squares.nearest(square, seen, kept, d.kindOf(d.filler))
}

// adoptGuide copies the guide to the sheet, unless that makes a pair that no example has.
func (d *drafter) adoptGuide() bool {
	for x, y := range d.area.Cells() {
		i := d.sheet.Index(x, y)
		if t := d.guide.Cells[i]; t != canvas.Blank && t != d.sheet.Cells[i] {
			d.sheet.Put(i, graft.Content{Tile: t})
		}
	}
	if slices.ContainsFunc(d.sheet.Journal, d.spoils) {
		d.sheet.Undo(0)
		return false
	}
	return true
}

// spoils reports whether a change is forbidden, loses an object, or makes a pair that no example has.
func (d *drafter) spoils(c graft.Change) bool {
	for direction, step := range d.edges[d.parities[c.Index]] {
		if !d.Allowed.Has(c.Now.Tile, d.sheet.Cells[int(c.Index)+step.Y*d.sheet.Stride+step.X], direction) {
			return true
		}
	}
	return c.Was.Mark != 0 || d.forbidden(c)
}

// openWay puts the pattern in the cells of a way, and reports whether it could. If it must be neat, that
// may make no 3×3 block that the examples lack, such as a crossing of corridors.
func (d *drafter) openWay(way []tilemap.Cell, neat bool) bool {
	start := len(d.sheet.Journal)
	for _, at := range way {
		i := d.sheet.Index(at.X, at.Y)
		d.sheet.Put(i, d.plain.Content(i))
	}
	changes := d.sheet.Journal[start:]
	if slices.ContainsFunc(changes, d.spoils) || neat && slices.ContainsFunc(changes, d.isUntidy) {
		d.sheet.Undo(start)
	}
	return len(d.sheet.Journal) > start
}

// isUntidy reports whether a change is in a 3×3 block that no example has, away from the cores of later passes.
func (d *drafter) isUntidy(c graft.Change) bool {
	stride := d.sheet.Stride
	for slot := range 9 {
		corner := int(c.Index) - slot/3*stride - slot%3
		isLater := func(step int) bool { return d.holds[corner+step] == later }
		square, _ := d.junctions.read(d.sheet.Canvas, corner)
		if !d.junctions.has[square] && !slices.ContainsFunc([]int{0, 2, 2 * stride, 2*stride + 2}, isLater) {
			return true
		}
	}
	return false
}
