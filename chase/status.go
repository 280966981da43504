package chase

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Intent is what a piece is trying to do. It is empty for a piece that a player of [NewPlayer] did not move.
type Intent string

// The intents.
const (
	IntentChase  Intent = "chase"   // it follows an evader whose cell is known
	IntentCutOff Intent = "cut-off" // it heads that evader off
	IntentGuard  Intent = "guard"   // it holds an exit
	IntentSearch Intent = "search"  // it looks for an evader, or into a noise
	IntentFlee   Intent = "flee"    // an evader keeps away from the pursuers
	IntentEscape Intent = "escape"  // an evader makes for an exit
)

// A Status is all that a game needs in order to draw a piece.
type Status struct {
	Piece // as it now is, without a start

	At      tilemap.Cell // or [Gone]
	Escaped bool         // it has left by an exit
	Seen    bool         // the other side sees it
	Wait    int          // the turns for which slow ground keeps it where it is

	Intent     Intent
	Distracted bool // it is not paying attention; see [PlayerOptions.Difficulty]
}

// Count returns how many pieces a side has, with the evaders that have left the board.
func (m *Match) Count(s Side) int { return len(m.live.Now().At[s.inner()]) }

func (m *Match) has(s Side, piece int) bool { return piece >= 0 && piece < m.Count(s) }

// Status returns the status of a piece, without allocating. A piece that the side does not have is at [Gone].
func (m *Match) Status(s Side, piece int) Status {
	if !m.has(s, piece) {
		return Status{At: Gone}
	}
	now, side := m.live.Now(), s.inner()
	at := now.At[side][piece]
	status := Status{Piece: Piece(m.live.Piece(side, piece)), At: cellOf(now.Board, at), Escaped: at == game.Escaped}
	if at >= 0 {
		plan := &m.live.Memory(side).Plans[piece]
		status.Seen = now.Beliefs[side][piece].Seen
		status.Wait = now.Stances[side][piece].Wait
		status.Intent = Intent(plan.Intent)
		status.Distracted = plan.Lapse > 0
	}
	return status
}

// AppendPath appends the cells that a piece means to go to, one for each move, beginning with its next.
// The plan may change with any move.
func (m *Match) AppendPath(cells []tilemap.Cell, s Side, piece int) []tilemap.Cell {
	if m.Status(s, piece).At == Gone {
		return cells
	}
	return appendCells(cells, m.live.Now().Board, m.live.Memory(s.inner()).Plans[piece].Path)
}

// AppendSeen appends the open cells that a piece sees, for drawing its cone.
func (m *Match) AppendSeen(cells []tilemap.Cell, s Side, piece int) []tilemap.Cell {
	if !m.has(s, piece) {
		return cells
	}
	m.seen = m.live.Now().SeenBy(m.seen[:0], s.inner(), piece)
	return appendCells(cells, m.live.Now().Board, m.seen)
}
