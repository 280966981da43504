package live

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// The history is a list of records, each a tag and then some unsigned varints.
const (
	// For each piece of the side that is on the board, the place of its move in the list of its moves.
	// That list has its own cell first, and then the rest row by row.
	moveRecord = iota

	// Likewise, but a piece that stays is followed by the direction that it turns to.
	turningRecord

	// The length of an edit's JSON, and then the JSON.
	editRecord
)

// record adds the move in hand to the history, before it is played.
func (m *Match) record(turning bool) {
	if m.noHistory {
		return
	}
	tag := byte(moveRecord)
	if turning {
		tag = turningRecord
	}
	m.history = append(m.history, tag)
	s := m.now.ToMove
	for i, from := range m.now.At[s] {
		if from < 0 {
			continue
		}
		choice := slices.Index(m.now.Pieces[s][i].Reach.From(from), m.to[i])
		m.history = binary.AppendUvarint(m.history, uint64(choice))
		if turning && choice == 0 {
			m.history = binary.AppendUvarint(m.history, uint64(m.now.Stances[s][i].Facing))
		}
	}
}

func (m *Match) recordEdit(e Edit) {
	if m.noHistory {
		return
	}
	text, _ := json.Marshal(e) // nothing in it can fail
	m.history = append(m.history, editRecord)
	m.history = binary.AppendUvarint(m.history, uint64(len(text)))
	m.history = append(m.history, text...)
}

// Past plays the history again, and gives the match before each move and at the end. It changes the
// match that it gives in place. Unless beliefs are asked for, only the board and the pieces are right.
//
// A record that cannot be played ends the history. That takes a file whose checksum has been forged.
func (m *Match) Past(beliefs bool) iter.Seq[*Match] {
	return func(yield func(*Match) bool) {
		if m.noHistory {
			yield(m.withoutPast())
			return
		}
		past := m.origin.withoutPast()
		past.now.Unwatched = !beliefs
		past.first = m.origin.first
		r := &reader{rest: m.history}
		for len(r.rest) > 0 && !r.failed {
			tag := r.below(editRecord + 1)
			if tag == editRecord {
				past.replayEdit(r)
			} else if !yield(past) {
				return
			} else {
				past.replayMove(r, tag == turningRecord)
			}
			past.first = game.Position{}
		}
		yield(past)
	}
}

// Earlier returns a copy of the match at one of the states that [Match.Past] gives, or else at the last.
// The copy has no history, and its players have no memory.
func (m *Match) Earlier(state int) (then *Match) {
	for then = range m.Past(true) {
		if state == 0 {
			break
		}
		state--
	}
	then.origin = then.withoutPast()
	return then
}

// Shown returns where the pieces are. At the start of a history, that is before any is captured where it stands.
func (m *Match) Shown() game.Position {
	if m.first[game.Evaders] != nil {
		return m.first
	}
	return m.now.At
}

// A reader reads the numbers of a history.
type reader struct {
	rest   []byte
	failed bool
}

// below returns the next number, which must be under a limit. After a failure it returns 0.
func (r *reader) below(limit int) int {
	n, size := binary.Uvarint(r.rest)
	if r.failed || size <= 0 || n >= uint64(limit) {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (m *Match) replayMove(r *reader, turning bool) {
	s := m.now.ToMove
	m.to = append(m.to[:0], m.now.At[s]...)
	for i, from := range m.now.At[s] {
		if from < 0 {
			continue
		}
		moves := m.now.Pieces[s][i].Reach.From(from)
		m.to[i] = moves[r.below(len(moves))]
		if turning && m.to[i] == from {
			m.now.Stances[s][i].Facing = r.below(fullTurn)
		}
	}
	if !r.failed {
		m.now.Play(m.to)
	}
}

func (m *Match) replayEdit(r *reader) {
	size := r.below(len(r.rest))
	var e Edit
	if r.failed || size > len(r.rest) || json.Unmarshal(r.rest[:size], &e) != nil || m.Edit(e) != nil {
		r.failed = true
		return
	}
	r.rest = r.rest[size:]
}
