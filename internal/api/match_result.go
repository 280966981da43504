package api

import (
	"encoding/json"
	"strconv"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A MatchResult is a match so far.
type MatchResult struct {
	Captured int             `json:"captured"`
	Escaped  int             `json:"escaped"`
	Turns    int             `json:"turns"`
	Nodes    int64           `json:"nodes"`
	Scored   int64           `json:"scored"`
	States   json.RawMessage `json:"states"`
	Pursuers []PieceStatus   `json:"pursuers"` // as they are now
	Evaders  []PieceStatus   `json:"evaders"`
}

// A PieceStatus is what a game needs in order to draw a piece. Its cells are as in [AppendCellsJSON].
type PieceStatus struct {
	Intent     chase.Intent    `json:"intent"`
	Path       json.RawMessage `json:"path"`
	Facing     int             `json:"facing"`
	Seen       bool            `json:"seen"`
	Wait       int             `json:"wait"`
	Distracted bool            `json:"distracted"`
	Escaped    bool            `json:"escaped"`
}

// Result returns the match so far. It hides nothing.
func (m *Match) Result() MatchResult {
	return MatchResult{
		Captured: m.Captured(),
		Escaped:  m.Escaped(),
		Turns:    m.Turns(),
		Nodes:    m.Work.Nodes,
		Scored:   m.Work.Scored,
		States:   StatesJSON(m.Board(), m.States()),
		Pursuers: m.statuses(chase.Pursuers),
		Evaders:  m.statuses(chase.Evaders),
	}
}

func (m *Match) statuses(side chase.Side) []PieceStatus {
	statuses := make([]PieceStatus, m.Count(side))
	for i := range statuses {
		s := m.Status(side, i)
		statuses[i] = PieceStatus{
			Intent:     s.Intent,
			Path:       m.cellsJSON(m.AppendPath(nil, side, i)),
			Facing:     s.Facing,
			Seen:       s.Seen,
			Wait:       s.Wait,
			Distracted: s.Distracted,
			Escaped:    s.Escaped,
		}
	}
	return statuses
}

func (m *Match) cellsJSON(cells []tilemap.Cell) json.RawMessage {
	return AppendCellsJSON(nil, m.Board(), cells)
}

// A SideView is what one side of a match now knows. Its cells are as in [AppendCellsJSON].
type SideView struct {
	Turns  int    `json:"turns"`
	ToMove string `json:"to_move"`
	Over   bool   `json:"over"`

	Own       json.RawMessage   `json:"own"`
	Pieces    []PieceStatus     `json:"pieces"`    // its own; they do not know whether they are seen
	Moves     []json.RawMessage `json:"moves"`     // of each piece
	Sees      []json.RawMessage `json:"sees"`      // the cells that each piece sees, if asked for
	Opponents []json.RawMessage `json:"opponents"` // where each may be
	Noises    json.RawMessage   `json:"noises"`
}

// SideView returns what a side now knows, and if asked, the cells that its pieces see.
func (m *Match) SideView(side chase.Side, withSight bool) SideView {
	v := m.View(side)
	out := SideView{
		Turns:     m.Turns(),
		ToMove:    m.ToMove().String(),
		Over:      m.Over(),
		Own:       m.cellsJSON(v.Own()),
		Pieces:    m.statuses(side),
		Moves:     []json.RawMessage{},
		Sees:      []json.RawMessage{},
		Opponents: []json.RawMessage{},
		Noises:    m.cellsJSON(v.Noises()),
	}
	for i := range out.Pieces {
		out.Pieces[i].Seen = false
		out.Moves = append(out.Moves, m.cellsJSON(v.Moves(i)))
		if withSight {
			out.Sees = append(out.Sees, m.cellsJSON(m.AppendSeen(nil, side, i)))
		}
	}
	for _, cells := range v.Opponents() {
		out.Opponents = append(out.Opponents, m.cellsJSON(cells))
	}
	return out
}

// StatesJSON returns the states of a chase as a JSON list. A batch of small graphs spends most
// of its time on output, so it does without reflection.
func StatesJSON(b *chase.Board, states []chase.State) []byte {
	out := []byte{'['}
	for i, s := range states {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, `{"pursuers":`...)
		out = AppendCellsJSON(out, b, s.Pursuers)
		out = append(out, `,"evaders":`...)
		out = AppendCellsJSON(out, b, s.Evaders)
		out = append(out, '}')
	}
	return append(out, ']')
}

// AppendCellsJSON appends a JSON list of cells. A cell is [x,y] on a map, a vertex number on a
// graph, and null for a piece that has left the board.
func AppendCellsJSON(out []byte, b *chase.Board, cells []tilemap.Cell) []byte {
	out = append(out, '[')
	for i, c := range cells {
		if i > 0 {
			out = append(out, ',')
		}
		switch {
		case c == chase.Gone:
			out = append(out, "null"...)
		case b.Map() == nil:
			out = strconv.AppendInt(out, int64(c.X), 10)
		default:
			out = append(out, '[')
			out = append(out, c.String()...)
			out = append(out, ']')
		}
	}
	return append(out, ']')
}
