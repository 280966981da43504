package api

import (
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A MatchNow is the present of a match, without its board or its history. It hides nothing.
// Here and below, a vertex of a graph is the cell [v,0].
type MatchNow struct {
	Turns    int           `json:"turns"`
	ToMove   string        `json:"to_move"`
	Over     bool          `json:"over"`
	Captured int           `json:"captured"`
	Escaped  int           `json:"escaped"`
	Pursuers []PieceStatus `json:"pursuers"`
	Evaders  []PieceStatus `json:"evaders"`
}

// A PieceStatus is what a game needs in order to draw a piece.
type PieceStatus struct {
	At         *tilemap.Cell  `json:"at"` // null once it has left the board
	Escaped    bool           `json:"escaped"`
	Facing     int            `json:"facing"`
	Seen       bool           `json:"seen"`
	Wait       int            `json:"wait"`
	Intent     chase.Intent   `json:"intent"`
	Path       []tilemap.Cell `json:"path"`
	Distracted bool           `json:"distracted"`
}

// Now returns the present of the match.
func (m *Match) Now() MatchNow {
	return MatchNow{
		Turns:    m.Turns(),
		ToMove:   m.ToMove().String(),
		Over:     m.Over(),
		Captured: m.Captured(),
		Escaped:  m.Escaped(),
		Pursuers: m.statuses(chase.Pursuers),
		Evaders:  m.statuses(chase.Evaders),
	}
}

func (m *Match) statuses(side chase.Side) []PieceStatus {
	statuses := make([]PieceStatus, m.Count(side))
	for i := range statuses {
		s := m.Status(side, i)
		statuses[i] = PieceStatus{
			Escaped:    s.Escaped,
			Facing:     s.Facing,
			Seen:       s.Seen,
			Wait:       s.Wait,
			Intent:     s.Intent,
			Path:       m.AppendPath([]tilemap.Cell{}, side, i),
			Distracted: s.Distracted,
		}
		if s.At != chase.Gone {
			statuses[i].At = &s.At
		}
	}
	return statuses
}

// A ViewRequest asks what one side knows.
type ViewRequest struct {
	Side string `json:"side,omitempty"` // pursuers or evaders; empty means the side to move

	// These two can be as long as the board is large, so they are sent only if asked for.
	Sees  bool `json:"sees,omitempty"`
	Maybe bool `json:"maybe,omitempty"`
}

// A SideView is what one side of a match now knows.
type SideView struct {
	Side      string         `json:"side"`
	Turns     int            `json:"turns"`
	Own       []OwnPiece     `json:"own"`
	Opponents []Opponent     `json:"opponents"`
	Exits     []tilemap.Cell `json:"exits"`
	Noises    []tilemap.Cell `json:"noises"` // heard since the side last moved
}

// An OwnPiece is a piece in the view of its own side. Its Seen is always false, since the side is not told.
type OwnPiece struct {
	PieceStatus
	Moves []tilemap.Cell `json:"moves"` // where it can go, other pieces aside
	Sees  []tilemap.Cell `json:"sees,omitempty"`
}

// An Opponent is a piece in the view of the other side.
type Opponent struct {
	At    *tilemap.Cell  `json:"at"` // null if it is hidden or has left the board
	Gone  bool           `json:"gone"`
	Maybe []tilemap.Cell `json:"maybe,omitempty"` // the cells where it may be
}

// SideView returns what a side now knows.
func (m *Match) SideView(r ViewRequest) (SideView, error) {
	side, err := m.sideNamed(r.Side)
	if err != nil {
		return SideView{}, err
	}
	v := m.View(side)
	out := SideView{Side: side.String(), Turns: v.Turns(), Own: []OwnPiece{}, Opponents: []Opponent{}, Exits: v.Exits(), Noises: v.Noises()}
	for i, status := range m.statuses(side) {
		piece := OwnPiece{PieceStatus: status, Moves: append([]tilemap.Cell{}, v.Moves(i)...)}
		piece.Seen = false
		if r.Sees {
			piece.Sees = m.AppendSeen(nil, side, i)
		}
		out.Own = append(out.Own, piece)
	}
	for _, cells := range v.Opponents() {
		opponent := Opponent{Gone: len(cells) == 0}
		if len(cells) == 1 {
			opponent.At = &cells[0]
		}
		if r.Maybe {
			opponent.Maybe = cells
		}
		out.Opponents = append(out.Opponents, opponent)
	}
	return out, nil
}

func (m *Match) sideNamed(name string) (chase.Side, error) {
	switch strings.ToLower(name) {
	case "":
		return m.ToMove(), nil
	case chase.Pursuers.String():
		return chase.Pursuers, nil
	case chase.Evaders.String():
		return chase.Evaders, nil
	}
	return 0, badMatch("use pursuers or evaders", "there is no side %q", name)
}
