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
	Turns    int             `json:"turns"`
	Nodes    int64           `json:"nodes"`
	Scored   int64           `json:"scored"`
	States   json.RawMessage `json:"states"`
	Escaped  int             `json:"escaped"`
	Pursuers []PieceStatus   `json:"pursuers"` // as they are now
	Evaders  []PieceStatus   `json:"evaders"`
}

// Result returns the match so far. It hides nothing. It gives up any move that is being thought out,
// since that would add to the work as it is read.
func (m *Match) Result() MatchResult {
	m.StopThinking()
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
