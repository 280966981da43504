package synth

import (
	"math/bits"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
)

// sights remembers the examples' squares of one size, as a bit for each hash.
// The squares are larger than what the constraints hold to, so they tell a
// drawing that looks like the examples from one that is merely allowed.
type sights struct {
	side  int
	shift int
	seen  []uint64
}

func (p *Plan) newSights(side int) *sights {
	cells := 0
	for _, e := range p.model.Samples {
		cells += e.Bounds().Area()
	}
	size := min(bits.Len(uint(cells))+6, 26)
	s := &sights{side: side, shift: 64 - size, seen: make([]uint64, 1<<size/64)}
	for _, e := range p.model.Samples {
		s.each(e.Canvas, e.Bounds(), func(bit uint64) { s.seen[bit/64] |= 1 << (bit % 64) })
	}
	return s
}

// each visits the squares on the map whose top right cell is in r.
func (s *sights) each(c *canvas.Canvas, r canvas.Rect, visit func(bit uint64)) {
	r = r.Clip(canvas.Rect{X0: s.side - 1, X1: c.Width, Y1: c.Height + 1 - s.side})
	var rows [8]uint64 // the hashes of a square's rows, by y modulo 8
	for x := r.X0; x < r.X1; x++ {
		for y := r.Y1 + s.side - 2; y >= r.Y0; y-- {
			var hash uint64
			for _, t := range c.Cells[c.Index(x+1-s.side, y):][:s.side] {
				hash = hash*16411 + uint64(t)
			}
			if rows[y&7] = hash; y >= r.Y1 {
				continue
			}
			for dy := 1; dy < s.side; dy++ {
				hash = hash*0x9e3779b97f4a7c15 + rows[(y+dy)&7]
			}
			visit((hash ^ hash>>31) * 0xbf58476d1ce4e5b9 >> s.shift)
		}
	}
}

// strange counts the squares that end in r and that no example has.
func (s *sights) strange(c *canvas.Canvas, r canvas.Rect) (n int64) {
	s.each(c, r, func(bit uint64) { n += int64(^s.seen[bit/64] >> (bit % 64) & 1) })
	return n
}
