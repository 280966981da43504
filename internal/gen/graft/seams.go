package graft

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Seams say where a patch may end. They do not change once made.
type Seams struct {
	Grid tilemap.Grid

	// Cuts are the pairs of tiles between which the edge of a patch may run.
	Cuts *canvas.Pairs

	// Looks gives, for each tile, a number for what it shows on each layer. Variants of one fill,
	// such as two kinds of grass, have the same.
	Looks [][]uint16

	// Borders has, for each tile, a bit for each direction in which it may lie beside the edge
	// of the map. If it is nil, any tile may.
	Borders []uint8

	// Shapes are windows, each of which must everywhere hold what it does somewhere in the samples.
	Shapes []*Shape

	// Joins gives, for each mark and direction, the mark that must lie there because an object
	// goes on in it, or 0.
	Joins [][6]Mark
}

// Span returns the longest side of what is checked at once: a pair or a shape.
func (s *Seams) Span() int {
	span := 2
	for _, shape := range s.Shapes {
		span = max(span, shape.width, shape.height)
	}
	return span
}

// A Shape is a rectangle, with all the contents that it has in some samples.
type Shape struct {
	width, height int
	order         canvas.Order
	factors       []uint64 // of the hash, for each cell

	// seen is a hash table of hashes, in which 0 is a free slot.
	seen  []uint64
	count int
}

// NewShape lists the contents of a rectangle in some samples, also where it lies partly off them.
// Neither side may be over [canvas.Margin].
func NewShape(samples []*canvas.Canvas, g tilemap.Grid, width, height int) *Shape {
	s := &Shape{width: width, height: height, order: canvas.OrderOf(g), seen: make([]uint64, 64)}
	random := rng.New(0, "shape", 0)
	for range width * height {
		s.factors = append(s.factors, random.Uint64()|1)
	}
	for _, c := range samples {
		for x, y := range s.placesOver(c.Bounds()).Cells() {
			hash, _ := s.hash(c, x, y)
			s.add(hash)
		}
	}
	return s
}

// placesOver returns the top left cells of all the rectangles that overlap r.
func (s *Shape) placesOver(r canvas.Rect) canvas.Rect {
	return canvas.Rect{X0: r.X0 + 1 - s.width, Y0: r.Y0 + 1 - s.height, X1: r.X1, Y1: r.Y1}
}

func (s *Shape) at(x, y int) canvas.Rect {
	return canvas.Rect{X0: x, Y0: y, X1: x + s.width, Y1: y + s.height}
}

// hash returns the hash of the rectangle at x,y, which is never 0, unless a cell of it is blank.
func (s *Shape) hash(c *canvas.Canvas, x, y int) (hash uint64, drawn bool) {
	hash = uint64(s.order.Parity(x, y))
	factors := s.factors
	at := c.Index(x, y)
	for range s.height {
		for i, t := range c.Cells[at:][:s.width] {
			if t == canvas.Blank {
				return 0, false
			}
			hash += uint64(t) * factors[i]
		}
		factors = factors[s.width:]
		at += c.Stride
	}
	return hash<<1 | 1, true
}

func (s *Shape) slot(hash uint64) *uint64 {
	mask := uint64(len(s.seen) - 1)
	i := hash >> 36 & mask
	for s.seen[i] != 0 && s.seen[i] != hash {
		i = (i + 1) & mask
	}
	return &s.seen[i]
}

func (s *Shape) add(hash uint64) {
	slot := s.slot(hash)
	if *slot != 0 {
		return
	}
	*slot = hash
	s.count++
	if 4*s.count < len(s.seen) {
		return
	}
	old := s.seen
	s.seen = make([]uint64, 2*len(old))
	for _, hash := range old {
		if hash != 0 {
			*s.slot(hash) = hash
		}
	}
}

// allows reports whether the rectangle at x,y has a blank cell, or holds what a sample does.
func (s *Shape) allows(c *canvas.Canvas, x, y int) bool {
	hash, drawn := s.hash(c, x, y)
	return !drawn || *s.slot(hash) != 0
}
