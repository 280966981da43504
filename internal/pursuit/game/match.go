package game

import "slices"

// A Position is the cell of each piece of each side.
type Position [2][]int32

// Clone returns a copy that shares nothing.
func (p Position) Clone() Position { return Position{slices.Clone(p[0]), slices.Clone(p[1])} }

// A View is all that a side may know when it is to move. It shares nothing that changes.
type View struct {
	*Game
	Side Side
	Turn int      // how many moves the pursuers have made
	At   Position // an opponent that is not seen is Hidden

	// Maybe holds, for each opponent, the cells in which it may be, in rising order.
	// They follow from what the side has seen, and from nothing else.
	Maybe [][]int32
}

// Own returns the cells of the side's pieces.
func (v *View) Own() []int32 { return v.At[v.Side] }

// Foes returns the cells of the opponents.
func (v *View) Foes() []int32 { return v.At[v.Side.Other()] }

// A Match is a game in play.
type Match struct {
	*Game
	At     Position
	ToMove Side
	Turn   int
	Left   int // evaders not yet captured

	maybe [2][][]int32 // where each piece of a side may be, to the other side's mind
	flood *Flood
	sight [2]field
}

// A field is what a side's pieces see from some cells.
type field struct {
	from, cells []int32
	sees        []bool
}

// NewMatch begins a match at a position.
func NewMatch(g *Game, start Position) *Match {
	m := &Match{Game: g, At: start.Clone()}
	m.Left = Capture(m.At[Pursuers], m.At[Evaders])
	for s, pieces := range g.Pieces {
		m.maybe[s] = make([][]int32, len(pieces))
	}
	if !g.SeesAll() {
		m.flood = NewFlood(len(g.Cells))
		anywhere := make([]int32, len(g.Cells))
		for c := range anywhere {
			anywhere[c] = int32(c)
		}
		for s := range m.maybe {
			m.sight[s].sees = make([]bool, len(g.Cells))
			for i := range m.maybe[s] {
				m.maybe[s][i] = anywhere
			}
		}
	}
	m.look()
	return m
}

// Play makes a move, which must be legal, for the side to move.
func (m *Match) Play(to []int32) {
	s := m.ToMove
	copy(m.At[s], to)
	for i, cells := range m.maybe[s] {
		if !m.SeesAll() {
			m.maybe[s][i] = slices.Sorted(slices.Values(m.flood.Run(m.Pieces[s][i].Reach, 1, cells...)))
		}
	}
	if m.ToMove = s.Other(); s == Pursuers {
		m.Turn++
	}
	m.Left = Capture(m.At[Pursuers], m.At[Evaders])
	m.look()
}

// look updates what each side believes by what it now sees.
func (m *Match) look() {
	for s := range Side(2) {
		seen := m.seenBy(s.Other())
		for i, c := range m.At[s] {
			switch {
			case c == Captured:
				m.maybe[s][i] = nil
			case m.SeesAll() || seen[c]:
				m.maybe[s][i] = []int32{c}
			default:
				m.maybe[s][i] = slices.DeleteFunc(slices.Clone(m.maybe[s][i]), func(c int32) bool { return seen[c] })
			}
		}
	}
}

// seenBy returns which cells a side sees, or nil if nothing is hidden. It looks again
// only if the side has moved or lost a piece.
func (m *Match) seenBy(s Side) []bool {
	f := &m.sight[s]
	if m.SeesAll() || slices.Equal(f.from, m.At[s]) {
		return f.sees
	}
	clear(f.sees)
	f.from = append(f.from[:0], m.At[s]...)
	for _, from := range f.from {
		if from == Captured {
			continue
		}
		f.cells = m.Visible(f.cells[:0], from, m.flood)
		for _, c := range f.cells {
			f.sees[c] = true
		}
	}
	return f.sees
}

// View returns what a side knows. An opponent that can be in only one cell is
// shown there, since the side could work that out.
func (m *Match) View(s Side) *View {
	v := &View{Game: m.Game, Side: s, Turn: m.Turn, Maybe: slices.Clone(m.maybe[s.Other()])}
	v.At[s] = slices.Clone(m.At[s])
	for _, cells := range v.Maybe {
		at := Hidden
		if len(cells) == 0 {
			at = Captured
		} else if len(cells) == 1 {
			at = cells[0]
		}
		v.At[s.Other()] = append(v.At[s.Other()], at)
	}
	return v
}
