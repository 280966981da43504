// Package live is a match as a game holds it. It checks each move and edit, keeps the history and
// the players' memory, and saves and loads them. Package chase is its public face.
package live

import (
	"sync"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Match is a chase in play. It is for one goroutine at a time, but for [Match.Propose].
type Match struct {
	ground   Ground
	features features
	now      *game.Match
	memory   [2]player.Memory
	edited   bool // an edit has changed the board, the exits, the costs or the pieces

	moment   Moment
	proposal proposal
	to       []int32 // the move in hand
	known    game.View

	noHistory bool
	origin    *Match        // the match at the start of its history, without memory
	first     game.Position // in an origin, where the pieces were before any was captured
	history   []byte
}

// A Moment counts the changes to a match.
type Moment uint64

// A proposal is a player's choice of a move, with what it will remember if that move is played.
type proposal struct {
	sync.Mutex
	moment Moment
	to     []int32
	memory player.Memory
}

// begin checks the pieces of a match that has been set up or loaded, and starts its history.
func (m *Match) begin() error {
	for s := range game.Side(2) {
		for i, c := range m.now.At[s] {
			if err := m.checkVacant(s, i, c); err != nil {
				return err
			}
		}
		m.memory[s].Fit(m.now.Game, s)
	}
	first := m.now.At.Clone()
	m.now.SetHiding(m.ground.cellsOf(m.features.hiding))
	m.now.Begin()
	m.moment = 1
	m.origin = m.withoutPast()
	m.origin.first = first
	return nil
}

// checkVacant refuses a cell for piece i if a friend is there and may not share it.
func (m *Match) checkVacant(s game.Side, i int, c int32) error {
	if !m.now.Exclusive || c < 0 {
		return nil
	}
	for j, at := range m.now.At[s] {
		if at == c && j != i {
			const cause = "%s and %s are both at %s, and friends may not share a cell"
			return badInput("give each a cell of its own", cause, who(s, min(i, j)), who(s, max(i, j)), m.name(c))
		}
	}
	return nil
}

// withoutPast returns a copy of the present, with no memory and no history.
func (m *Match) withoutPast() *Match {
	c := &Match{ground: m.ground, features: m.features, now: m.now.Clone(), edited: m.edited, noHistory: true, moment: 1}
	for s := range game.Side(2) {
		c.memory[s].Fit(c.now.Game, s)
	}
	return c
}

// Ground returns the board as it now stands.
func (m *Match) Ground() Ground { return m.ground }

// Now returns the present, which the caller must not change.
func (m *Match) Now() *game.Match { return m.now }

// Memory returns what the player of a side remembers, which the caller must not change.
func (m *Match) Memory(s game.Side) *player.Memory { return &m.memory[s] }

// Edited reports whether an edit has made the match another game than the one that it began as.
func (m *Match) Edited() bool { return m.edited }

// Moment returns a number that rises with each change to the match.
func (m *Match) Moment() Moment { return m.moment }

// Piece returns a piece as it now is, without a start.
func (m *Match) Piece(s game.Side, i int) Piece {
	return PieceOf(m.now.Pieces[s][i], m.now.Stances[s][i])
}

// PieceOf returns a piece as a user would give it, without a start.
func PieceOf(p game.Piece, s game.Stance) Piece {
	return Piece{Speed: p.Speed, Fly: p.Fly, Value: p.Value, Sight: s.Sight, Cone: s.Cone, Facing: s.Facing}
}

func (m *Match) name(c int32) string { return m.ground.Name(m.now.Cells[c]) }

// SetSees gives the match the game's own visibility, or with nil takes that away.
func (m *Match) SetSees(sees func(s game.Side, piece int, from, to tilemap.Cell) bool) {
	m.now.Sees = sees
	m.now.Review()
	m.moment++
	m.origin.now.Sees = sees
}

// Propose tells the match what a player chose for the side to move at some moment. If the next move is
// played at that moment, the side keeps the player's memory. Any goroutine may call it.
func (m *Match) Propose(moment Moment, to []int32, memory *player.Memory) {
	p := &m.proposal
	p.Lock()
	defer p.Unlock()
	if moment >= p.moment {
		p.moment = moment
		p.to = append(p.to[:0], to...)
		p.memory.CopyFrom(memory)
	}
}

// CheckNotOver returns an error if no evader is left.
func (m *Match) CheckNotOver() error {
	if m.now.Left == 0 {
		return badInput("begin another", "the match is over")
	}
	return nil
}

// Play makes the move of the side whose turn it is. An illegal move changes nothing.
func (m *Match) Play(move []tilemap.Cell) error {
	if err := m.CheckNotOver(); err != nil {
		return err
	}
	s := m.now.ToMove
	m.to = append(m.to[:0], m.now.At[s]...)
	if len(move) != len(m.to) {
		return badInput("give a cell for each, even one that stays", "the move has %d cells, and there are %d %vs", len(move), len(m.to), s)
	}
	for i, from := range m.now.At[s] {
		if from < 0 {
			continue
		}
		m.to[i] = m.now.Board.At(move[i])
		if m.to[i] < 0 {
			_, err := m.ground.Find(move[i], who(s, i)+" moves to")
			return err
		}
	}
	if err := m.checkMove(); err != nil {
		return err
	}
	turns := m.takeProposal()
	m.record(turns)
	m.now.Play(m.to)
	m.moment++
	return nil
}

// checkMove returns why the move in hand is illegal, as far as its side can know. A piece whose way
// is barred only by an opponent that the side has not seen runs into that opponent.
func (m *Match) checkMove() error {
	s := m.now.ToMove
	for i, stance := range m.now.Stances[s] {
		if stance.Wait > 0 && m.to[i] != m.now.At[s][i] {
			return badInput("let it stay", "%s is held up by slow ground at %s", who(s, i), m.name(m.now.At[s][i]))
		}
	}
	fault, i := m.now.CheckMove(s, m.now.At, m.to)
	if fault == game.Blocked {
		m.now.Lend(&m.known, s)
		fault, i = m.now.CheckMove(s, m.known.At, m.to)
		if fault == game.Legal {
			m.collide()
		}
	}
	if fault == game.Legal {
		return nil
	}
	piece, from, to := who(s, i), m.name(m.now.At[s][i]), m.name(m.to[i])
	switch fault {
	case game.SecondMover:
		return badInput("let all but one stay", "%s moves as well as another, and the pursuers are lazy", piece)
	case game.SharesCell:
		return badInput("give each a cell of its own", "%s moves to %s, where a friend ends its move", piece, to)
	case game.SwapsCells:
		return badInput("let one of them wait or go round", "%s changes places with the friend at %s", piece, to)
	case game.Blocked:
		const mend = "choose a cell to which its way is clear"
		return badInput(mend, "%s cannot go from %s to %s without passing through a piece", piece, from, to)
	default:
		return badInput("choose a cell within its reach", "%s cannot go from %s to %s in one move", piece, from, to)
	}
}

// collide ends the move of each blocked piece on an unseen opponent within its reach. If that cannot
// be made legal, the side stays.
func (m *Match) collide() {
	s := m.now.ToMove
	for {
		fault, i := m.now.CheckMove(s, m.now.At, m.to)
		if fault == game.Legal {
			return
		}
		if !m.runInto(i) {
			copy(m.to, m.now.At[s])
			return
		}
	}
}

// runInto gives a blocked piece the cell of an unseen opponent that stands in its way, and reports whether it could.
func (m *Match) runInto(i int) bool {
	s := m.now.ToMove
	for j, foe := range m.now.At[s.Other()] {
		if foe < 0 || m.known.Foes()[j] != game.Hidden {
			continue
		}
		m.to[i] = foe
		fault, piece := m.now.CheckMove(s, m.now.At, m.to)
		if fault == game.Legal || fault == game.Blocked && piece > i {
			return true
		}
	}
	return false
}

// takeProposal gives the side to move the memory that its player proposed for this moment, and turns
// the pieces that stay as the player asked. A piece that does not go where the player sent it forgets its
// plan. It reports whether any piece was turned.
func (m *Match) takeProposal() (turned bool) {
	s, p := m.now.ToMove, &m.proposal
	p.Lock()
	defer p.Unlock()
	current := p.moment == m.moment
	if current {
		m.memory[s], p.memory = p.memory, m.memory[s]
	}
	for i, to := range m.to {
		if !current || p.to[i] != to {
			m.memory[s].Drop(i)
			continue
		}
		stance := &m.now.Stances[s][i]
		if facing := m.memory[s].Plans[i].Facing; to >= 0 && facing != stance.Facing && to == m.now.At[s][i] {
			stance.Facing = facing
			turned = true
		}
	}
	return turned
}
