package game

import "slices"

// A Belief is what a side knows of where one opponent is. It follows from what the side has seen
// and been told, and from nothing else. It always allows for the truth.
type Belief struct {
	At    int32 // the opponent's cell, if it can be in only one; else Hidden, Captured or Escaped
	Cells Set   // where it may be, while it is Hidden
	Seen  bool  // it is in sight, and not just worked out

	Last int32 // the cell where it was last known to be; Hidden if there is none, or a tip came since
	Age  int32 // its moves since that, or since the tip; up to [NoClue]

	// inner holds cells of Cells from which every move is known to stay within Cells. Only the
	// others can widen the set, so a move costs as much as it changes, and not as much as the board.
	inner Set
	lost  bool // the game has put the opponent somewhere, so it may be anywhere that is not in sight
}

// NoClue is the age of a belief that has had no sighting and no tip for as long as matters.
const NoClue = 1 << 20

// unknown returns the belief about an opponent that has just come onto the board.
func unknown() Belief { return Belief{At: Hidden, Last: Hidden, Age: NoClue, lost: true} }

// Has reports whether the opponent may be in a cell.
func (b *Belief) Has(c int32) bool { return c == b.At || b.At == Hidden && b.Cells.Has(c) }

// AppendTo appends the cells where the opponent may be, in rising order.
func (b *Belief) AppendTo(cells []int32) []int32 {
	switch {
	case b.At == Hidden:
		return slices.AppendSeq(cells, b.Cells.All())
	case b.At >= 0:
		return append(cells, b.At)
	}
	return cells
}

// clone returns a copy that shares nothing. It keeps no sets that are out of use.
func (b *Belief) clone() Belief {
	c := *b
	c.Cells, c.inner = nil, nil
	if b.At == Hidden {
		c.Cells = slices.Clone(b.Cells)
		c.inner = slices.Clone(b.inner)
	}
	return c
}

// locate notes where the opponent is, or that it has left the board.
func (b *Belief) locate(c int32) {
	b.At = c
	b.Last = c
	if c < 0 {
		b.Last = Hidden
	}
	b.Age = 0
	b.lost = false
}

// hide makes the belief an empty set on a board of n cells.
func (b *Belief) hide(n int) {
	b.At = Hidden
	if len(b.Cells) != (n+63)/64 || len(b.inner) != len(b.Cells) {
		b.Cells = NewSet(n)
		b.inner = NewSet(n)
	}
	clear(b.Cells)
	clear(b.inner)
}

// allowAnywhere lets the opponent be in any of a board's n cells.
func (b *Belief) allowAnywhere(n int) {
	b.hide(n)
	b.Cells.Fill(n)
	b.inner.Fill(n)
	b.Age = max(1, b.Age)
	b.lost = false
}

// spread allows for one move of the opponent. The set edge is scratch space.
func (b *Belief) spread(r *Reach, edge Set) {
	if at := b.At; at >= 0 {
		b.hide(r.Size())
		b.Cells.Add(at)
	}
	for i, word := range b.Cells {
		edge[i] = word &^ b.inner[i]
	}
	copy(b.inner, b.Cells)
	for c := range edge.All() {
		for _, to := range r.From(c)[1:] {
			b.Cells.Add(to)
		}
	}
	b.Age = min(b.Age+1, NoClue)
}

// ruleOut notes that a Hidden opponent is in none of some cells.
func (b *Belief) ruleOut(r *Reach, cells []int32) {
	for _, c := range cells {
		if b.Cells.Has(c) {
			b.Cells.Remove(c)
			b.exposeAround(r, c)
		}
	}
}

// exposeAround notes that the cells next to c, which is outside the set, are on its edge.
func (b *Belief) exposeAround(r *Reach, c int32) {
	for _, near := range r.From(c) {
		b.inner.Remove(near)
	}
}

// deduce locates a Hidden opponent that can be in only one cell.
func (b *Belief) deduce() {
	if b.Cells.Count() == 1 {
		b.locate(b.Cells.First())
	}
}

// findInner works out the inner cells anew, after a change to the set or to the opponent's reach.
// It starts from the set or from the rest of the board, whichever is smaller.
func (b *Belief) findInner(r *Reach) {
	b.inner = NewSet(r.Size())
	if b.At != Hidden || 2*b.Cells.Count() < r.Size() {
		return
	}
	copy(b.inner, b.Cells)
	for i, word := range b.Cells {
		for outside := ^word; outside != 0 && int(lowest(i, outside)) < r.Size(); outside &= outside - 1 {
			b.exposeAround(r, lowest(i, outside))
		}
	}
}
