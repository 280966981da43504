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
	marks []bool
}

// NewMatch begins a match at a position.
func NewMatch(g *Game, start Position) *Match {
	m := &Match{Game: g, At: start.Clone()}
	m.Left = Capture(m.At[Pursuers], m.At[Evaders])
	for s, pieces := range g.Pieces {
		m.maybe[s] = make([][]int32, len(pieces))
	}
	if !g.SeesAll() {
		m.flood, m.marks = NewFlood(len(g.Cells)), make([]bool, len(g.Cells))
		anywhere := make([]int32, len(g.Cells))
		for c := range anywhere {
			anywhere[c] = int32(c)
		}
		for s := range m.maybe {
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
		var seen []int32
		for _, c := range m.At[s.Other()] {
			if c != Captured && !m.SeesAll() {
				seen = m.Visible(seen, c, m.flood)
			}
		}
		for _, c := range seen {
			m.marks[c] = true
		}
		for i, c := range m.At[s] {
			switch {
			case c == Captured:
				m.maybe[s][i] = nil
			case m.SeesAll() || m.marks[c]:
				m.maybe[s][i] = []int32{c}
			default:
				m.maybe[s][i] = slices.DeleteFunc(slices.Clone(m.maybe[s][i]), func(c int32) bool { return m.marks[c] })
			}
		}
		for _, c := range seen {
			m.marks[c] = false
		}
	}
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
