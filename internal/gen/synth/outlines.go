package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// With few tiles, counts alone do not tell one long ladder from five stubs. So the likeness also counts
// outlines: the pairs of different tiles that share an edge.

// outline returns the number of the pair in which b lies in a direction of a, or -1 if that is no outline.
func (t *task) outline(a, b tilemap.Tile, direction int) int {
	if a == b || max(a, b) >= canvas.Blank {
		return -1
	}
	if half := t.Allowed.Directions / 2; direction >= half {
		a, b = b, a
		direction -= half
	}
	return (direction*len(t.Names)+int(a))*len(t.Names) + int(b)
}

// countOutlines returns how often a canvas has each outline.
func (t *task) countOutlines(c *canvas.Canvas) []int {
	half := t.Allowed.Directions / 2
	counts := make([]int, half*len(t.Names)*len(t.Names))
	order := canvas.OrderOf(t.Model.Grid)
	edges := canvas.Edges(t.Model.Grid)
	for x, y := range c.Bounds().Cells() {
		for d, step := range edges[order.Parity(x, y)][:half] {
			if i := t.outline(c.At(x, y), c.At(x+step.X, y+step.Y), d); i >= 0 {
				counts[i]++
			}
		}
	}
	return counts
}

// aimOutlines sets the outlines to aim for, unless the request asks for other shares of tiles than the examples have.
func (t *task) aimOutlines(st *style) {
	weighted := slices.ContainsFunc(t.Factors, func(f uint64) bool { return f != markov.Unit })
	bounded := slices.ContainsFunc(t.tileBounds(), func(b *Bound) bool { return !b.implicit })
	if t.rich() || weighted || bounded {
		return
	}
	total := int64(t.Width*t.Height) * sixteenths
	lead := t.Samples[st.lead]
	own := t.countOutlines(lead.Canvas)
	st.wantOutline = make([]int64, len(own))
	for _, sample := range st.kin {
		for i, n := range t.countOutlines(t.Samples[sample].Canvas) {
			st.wantOutline[i] += int64(n)
		}
	}
	for i, n := range st.wantOutline {
		st.wantOutline[i] = (n*total/st.cells + int64(own[i])*total/int64(lead.Bounds().Area())) / 2
	}
}

// recountOutlines counts those of a new draft.
func (s *search) recountOutlines() {
	if s.style.wantOutline == nil {
		return
	}
	counts := s.countOutlines(s.sheet.Canvas)
	s.outlines = make([]int, len(counts))
	for i, n := range counts {
		s.addOutline(i, n)
	}
}

func (s *search) addOutline(i, n int) {
	const weight, slack = 2, 2 * sixteenths
	if i >= 0 {
		want := s.style.wantOutline[i]
		before := max(s.outlines[i], 0) // changes are counted out of order, so it may be below 0 for a while
		s.outlines[i] += n
		s.unlike += weight * (distance(max(s.outlines[i], 0), want, slack) - distance(before, want, slack))
	}
}

// enterOutlines counts the changes after the first n of the journal or, with a sign of -1, takes them off.
func (s *search) enterOutlines(n, sign int) {
	if s.style.wantOutline == nil {
		return
	}
	s.sheet.Retrace(n, func(c graft.Change) {
		at := s.sheet.Cell(int(c.Index))
		for d, step := range s.stepsAt(at) {
			other := s.sheet.At(at.X+step.X, at.Y+step.Y)
			s.addOutline(s.outline(c.Now.Tile, other, d), sign)
			s.addOutline(s.outline(c.Was.Tile, other, d), -sign)
		}
	})
}
