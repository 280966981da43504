package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// A tally counts what is on the sheet, and follows each change. Counts of tiles alone do not tell one long ladder from
// five stubs, or a wood from scattered trees. So it also counts the contents of each square of 2×2 cells.
type tally struct {
	have, kinds, squares histogram // of items, of their kinds, and of squares unless the style has no aim for those
}

// unlikeness returns how far the sheet's counts are from the style's.
func (t *tally) unlikeness() int64 {
	return t.have.distance() + t.kinds.distance() + t.squares.distance()
}

func (s *search) addItem(i, n int) {
	s.have.add(i, n)
	s.kinds.add(s.items[i].kind, n)
}

func (s *search) addContent(c graft.Content, n int) {
	s.addItem(int(c.Tile), n)
	if c.Mark != 0 {
		for _, o := range s.Carried[c.Mark] {
			s.addItem(len(s.Names)+o, n)
		}
	}
}

// recountAll counts a new draft.
func (s *search) recountAll() {
	s.have.reset(s.style.items)
	s.kinds.reset(s.style.kinds)
	s.squares.reset(s.style.squares)
	for x, y := range s.sheet.Bounds().Cells() {
		s.addContent(s.sheet.Content(s.sheet.Index(x, y)), 1)
	}
	if s.squares.want != nil {
		for x, y := range s.Squares.Over(s.sheet.Bounds()).Cells() {
			s.squares.add(s.Squares.At(s.sheet.Canvas, s.sheet.Index(x, y)), 1)
		}
	}
	s.recountCopies()
}

// enter counts the changes after the first n of the journal or, with a sign of -1, takes them off.
func (s *search) enter(n, sign int) {
	for _, c := range s.sheet.Journal[n:] {
		s.addContent(c.Was, -sign)
		s.addContent(c.Now, sign)
		s.addCopy(c, sign)
	}
	if s.squares.want == nil {
		return
	}
	c := s.sheet.Canvas
	s.sheet.Retrace(n, func(change graft.Change) {
		at := int(change.Index)
		corners := [4]int{at, at - 1, at - c.Stride, at - c.Stride - 1}
		for _, corner := range corners {
			s.squares.add(s.Squares.At(c, corner), sign)
		}
		c.Cells[at] = change.Was.Tile
		for _, corner := range corners {
			s.squares.add(s.Squares.At(c, corner), -sign)
		}
	})
}

// undo takes back changes that have been counted, until the journal has n.
func (s *search) undo(n int) {
	s.enter(n, -1)
	s.sheet.Undo(n)
}

// aimSquares sets the squares to aim for, unless the request asks for other shares of tiles than the examples have.
func (t *task) aimSquares(st *style) {
	bounded := slices.ContainsFunc(t.tileBounds(), func(b *Bound) bool { return !b.implicit })
	if t.weighted() || bounded || t.Wrap != "" {
		return
	}
	total := int64(t.Width*t.Height) * sixteenths
	want := make([]int64, t.Squares.Len())
	for _, sample := range st.kin {
		for i, n := range t.Squares.Counts[sample] {
			want[i] += int64(n)
		}
	}
	for i, n := range want {
		want[i] = n * total / st.cells / 2
	}
	for i, n := range t.Squares.Counts[st.lead] {
		want[i] += int64(n) * total / int64(t.Samples[st.lead].Bounds().Area()) / 2
	}
	st.squares = aim{want, slices.Repeat([]int64{2}, len(want)), 2 * sixteenths}
	if t.rich() {
		st.squares.weights[t.Squares.Of(t.Backgrounds[0])] = 0
	}
}
