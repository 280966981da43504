package tilemap

import (
	"fmt"
	"strings"
)

// A Wrap says which edges of a map are joined to the opposite ones. Every rule crosses such an edge as
// it does any other between two cells. The zero Wrap joins none.
type Wrap string

// The wraps.
const (
	WrapX  Wrap = "x" // the left edge and the right
	WrapY  Wrap = "y" // the top and the bottom
	WrapXY Wrap = "xy"
)

// X reports whether the left edge is joined to the right.
func (w Wrap) X() bool { return w == WrapX || w == WrapXY }

// Y reports whether the top is joined to the bottom.
func (w Wrap) Y() bool { return w == WrapY || w == WrapXY }

// Fold returns the cell that c stands for on a map of some size. Along an axis that does not wrap, it is left as it is.
func (w Wrap) Fold(c Cell, width, height int) Cell {
	if w.X() {
		c.X = (c.X%width + width) % width
	}
	if w.Y() {
		c.Y = (c.Y%height + height) % height
	}
	return c
}

// Check returns an error unless a map of some grid and size can wrap so. Staggered rows or columns must be even in number.
func (w Wrap) Check(g Grid, width, height int) error {
	odd := func(lines string, count int) error {
		return &InputError{
			Cause: fmt.Sprintf("%d %s of %s cannot wrap, since the first and the last are not staggered against each other", count, lines, g),
			Mend:  fmt.Sprintf("use an even number, such as %d", count+1),
		}
	}
	switch layout := g.Layout(); {
	case w != "" && !w.X() && !w.Y():
		return &InputError{Cause: fmt.Sprintf("a map cannot wrap in %q", w), Mend: "use x, y or xy"}
	case w.Y() && height%2 != 0 && (layout == HexOddR || layout == HexEvenR):
		return odd("rows", height)
	case w.X() && width%2 != 0 && (layout == HexOddQ || layout == HexEvenQ):
		return odd("columns", width)
	}
	return nil
}

// Wrap returns which of the map's edges are joined.
func (m *Map) Wrap() Wrap { return m.spec.Wrap }

// Wrapped returns a map that has the same cells and objects, and wraps as w says, in any letter case.
// No file records a wrap, so this is how a map that was read gets one.
func (m *Map) Wrapped(w Wrap) (*Map, error) {
	s := m.spec
	s.Wrap = Wrap(strings.ToLower(string(w)))
	return New(s)
}
