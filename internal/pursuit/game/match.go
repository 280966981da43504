package game

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Position is the cell of each piece of each side.
type Position [2][]int32

// Clone returns a copy that shares nothing.
func (p Position) Clone() Position { return Position{slices.Clone(p[0]), slices.Clone(p[1])} }

// A Match is a game in play: where the pieces are, and what each side knows of that.
type Match struct {
	*Game
	At      Position
	Stances [2][]Stance
	ToMove  Side
	Turn    int
	Left    int // evaders that have been neither captured nor let out

	Hiding Set // the hiding places, or nil; a change makes a new set

	// Sees, if set, decides which of the cells within its sight a piece sees.
	Sees func(s Side, piece int, from, to tilemap.Cell) bool

	Beliefs [2][]Belief // Beliefs[s][i] is what the other side believes of piece i of side s
	Noises  [2][]Noise  // that each side has heard since it last moved

	// Unwatched stops the beliefs from being kept up, for a caller that needs only positions.
	Unwatched bool

	fields  [2]field
	flood   *Flood
	scratch Set
}

// A Noise is a sound that a side has heard. It tells nothing for certain.
type Noise struct {
	At      int32 `json:"at"`
	Carries int32 `json:"carries"` // in steps
}

// A field is what the pieces of a side see.
type field struct {
	current bool
	cells   []int32
	set     Set
}

// NewMatch begins a match at a position, with pieces that see by the game's own sight.
func NewMatch(g *Game, start Position) *Match {
	m := &Match{Game: g, At: start.Clone()}
	for s, cells := range start {
		m.Stances[s] = make([]Stance, len(cells))
	}
	m.Begin()
	return m
}

// Begin makes a match ready once its exported fields are set. If it has no beliefs, each side
// knows only what it sees.
func (m *Match) Begin() {
	for s, pieces := range m.Pieces {
		if m.Beliefs[s] == nil {
			m.Beliefs[s] = slices.Repeat([]Belief{unknown()}, len(pieces))
		}
	}
	m.findInner()
	m.Review()
}

// findInner prepares the beliefs for the pieces' present reach.
func (m *Match) findInner() {
	for s, beliefs := range m.Beliefs {
		for i := range beliefs {
			if beliefs[i].At == Hidden && !beliefs[i].lost {
				beliefs[i].findInner(m.Pieces[s][i].Reach)
			}
		}
	}
}

// Clone returns a copy that shares nothing that changes.
func (m *Match) Clone() *Match {
	c := &Match{Game: m.Game, At: m.At.Clone(), ToMove: m.ToMove, Turn: m.Turn, Left: m.Left, Hiding: m.Hiding, Sees: m.Sees}
	for s := range m.At {
		c.Stances[s] = slices.Clone(m.Stances[s])
		c.Beliefs[s] = cloneBeliefs(m.Beliefs[s])
		c.Noises[s] = slices.Clone(m.Noises[s])
	}
	return c
}

// Play makes a move, which must be legal, for the side to move. A piece that moves turns that way.
func (m *Match) Play(to []int32) {
	s := m.ToMove
	for i, from := range m.At[s] {
		stance := &m.Stances[s][i]
		if from < 0 || to[i] == from {
			stance.Wait = max(0, stance.Wait-1)
			continue
		}
		stance.Facing = m.Bearing(from, to[i])
		stance.Wait = int(m.Costs.Delay(m.Pieces[s][i].Gait, to[i]))
		m.At[s][i] = to[i]
	}
	m.ToMove = s.Other()
	if s == Pursuers {
		m.Turn++
	}
	m.Noises[s] = m.Noises[s][:0]

	before := m.Left
	m.Left = m.Resolve(s, m.At[Pursuers], m.At[Evaders])
	m.fields[s].current = false
	if m.Left != before {
		m.fields[Evaders].current = false
	}
	m.watch(s, true)
	m.watch(s.Other(), false)
}

// Review brings captures and beliefs up to date, after a change that was not a move.
func (m *Match) Review() {
	m.Left = m.Resolve(Pursuers, m.At[Pursuers], m.At[Evaders])
	for s := range Side(2) {
		m.fields[s.Other()].current = false
		m.watch(s, false)
	}
}

// watch updates what is believed of a side's pieces, by what the other side now sees.
func (m *Match) watch(s Side, moved bool) {
	if m.Unwatched {
		return
	}
	seesAll := m.nothingHiddenFrom(s.Other())
	if !seesAll {
		m.look(s.Other())
	}
	for i, c := range m.At[s] {
		b := &m.Beliefs[s][i]
		b.Seen = c >= 0 && (seesAll || m.fields[s.Other()].set.Has(c))
		if b.Seen || c < 0 {
			b.locate(c)
		} else {
			m.miss(s, i, moved)
		}
	}
}

// miss updates the belief about a piece that is out of sight.
func (m *Match) miss(s Side, i int, moved bool) {
	b, piece := &m.Beliefs[s][i], &m.Pieces[s][i]
	switch {
	case b.lost:
		b.allowAnywhere(len(m.Cells))
	case moved:
		b.spread(piece.Reach, m.scratch)
	case b.At != Hidden:
		return
	}
	b.ruleOut(piece.Reach, m.fields[s.Other()].cells)

	// Both sides hear of a capture or an escape, so the piece is in no cell that would have caused one.
	if moved && s == Evaders {
		b.ruleOut(piece.Reach, m.Exits)
	}
	for j, watcher := range m.At[s.Other()] {
		catch := piece.Catch
		if s == Evaders {
			catch = m.Pieces[Pursuers][j].Catch
		}
		if catch != nil && watcher >= 0 {
			b.ruleOut(piece.Reach, catch.From(watcher))
		}
	}
	b.deduce()
}

func (m *Match) nothingHiddenFrom(s Side) bool {
	if m.Hiding != nil || m.Sees != nil {
		return false
	}
	for i, c := range m.At[s] {
		if c >= 0 && m.seesAll(m.Stances[s][i]) {
			return true
		}
	}
	return m.SeesAll() && !slices.ContainsFunc(m.At[s], func(c int32) bool { return c >= 0 })
}

// look works out what a side sees, unless nothing has changed that since it last looked.
func (m *Match) look(s Side) {
	f := &m.fields[s]
	if f.current && m.Sees == nil {
		return
	}
	m.makeRoom()
	f.cells = f.cells[:0]
	for i := range m.At[s] {
		f.cells = m.SeenBy(f.cells, s, i)
	}
	clear(f.set)
	for _, c := range f.cells {
		f.set.Add(c)
	}
	f.current = true
}

// makeRoom makes the scratch space fit the board.
func (m *Match) makeRoom() {
	n := len(m.Cells)
	if m.flood != nil && len(m.flood.Dist) == n {
		return
	}
	m.flood = NewFlood(n)
	m.scratch = NewSet(n)
	const usualSight = 4096 // cells, for a whole side
	for s := range m.fields {
		m.fields[s] = field{cells: make([]int32, 0, min(n, usualSight)), set: NewSet(n)}
	}
}

// SeenBy appends the cells that a piece sees.
func (m *Match) SeenBy(cells []int32, s Side, i int) []int32 {
	from, stance := m.At[s][i], m.Stances[s][i]
	if from < 0 {
		return cells
	}
	m.makeRoom()
	if m.Sees == nil {
		return m.Look(cells, from, stance, m.Hiding, m.flood)
	}
	first := len(cells)
	cells = m.Around(cells, from, m.radius(stance), m.flood)
	seen := cells[:first]
	for _, to := range cells[first:] {
		if to == from || m.Sees(s, i, m.Cells[from], m.Cells[to]) {
			seen = append(seen, to)
		}
	}
	return seen
}
