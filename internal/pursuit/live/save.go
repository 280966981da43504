package live

import (
	"encoding/json"
	"hash/crc32"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/tilemap"
)

const fileKind, fileVersion = "quarry-replay", 2

// A file is a saved match. It holds the present whole, so that loading need not play the history.
// Its cells are [x,y], and [v,0] on a graph. Its packed lists hold numbers of open cells, or of places.
type file struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	scene
	Memory    *[2]player.SavedMemory `json:"memory,omitempty"`
	NoHistory bool                   `json:"no_history,omitempty"`

	Start    *scene `json:"start,omitempty"` // where the history begins
	History  []byte `json:"history,omitempty"`
	Checksum uint32 `json:"checksum,omitempty"` // the CRC-32 of the history

	States []state `json:"states,omitempty"` // only in version 1
}

// A scene is a match at one moment.
type scene struct {
	Grid     tilemap.Grid `json:"grid,omitempty"`
	Wrap     tilemap.Wrap `json:"wrap,omitempty"`
	Rows     []string     `json:"rows,omitempty"` // of . and #
	Vertices []int        `json:"vertices,omitempty"`
	Edges    [][]int      `json:"edges,omitempty"`
	Closed   []int        `json:"closed,omitempty"` // vertices

	Pursuers  []savedPiece `json:"pursuers"`
	Evaders   []savedPiece `json:"evaders"`
	Sight     *int         `json:"sight"`
	Occlusion bool         `json:"occlusion"`

	OwnVisibility bool `json:"own_visibility,omitempty"` // the game says what is seen

	Exits         []tilemap.Cell `json:"exits,omitempty"`
	Exclusive     bool           `json:"exclusive,omitempty"`
	Lazy          bool           `json:"lazy,omitempty"`
	CaptureRadius int            `json:"capture_radius,omitempty"`
	Hiding        game.Packed    `json:"hiding,omitempty"` // runs of places
	Costs         []byte         `json:"costs,omitempty"`  // of each place

	Turns         int             `json:"turns"`
	EvadersToMove bool            `json:"evaders_to_move,omitempty"`
	Edited        bool            `json:"edited,omitempty"`
	Noises        [2][]game.Noise `json:"noises,omitzero"`
}

type savedPiece struct {
	Piece
	At      *tilemap.Cell `json:"at"` // null once it has left the board
	Escaped bool          `json:"escaped,omitempty"`
	Wait    int           `json:"wait,omitempty"`

	// These are what the other side believes of it.
	Maybe game.Packed   `json:"maybe,omitempty"` // runs of the cells where it may be, if it is hidden
	Last  *tilemap.Cell `json:"last,omitempty"`
	Age   int32         `json:"age,omitempty"`
}

func (s *scene) pieces() [2][]savedPiece { return [2][]savedPiece{s.Pursuers, s.Evaders} }

// Save returns the match as a file, with its history or without.
func (m *Match) Save(withHistory bool) []byte {
	f := file{Kind: fileKind, Version: fileVersion, scene: m.scene(), NoHistory: m.noHistory}
	f.Memory = &[2]player.SavedMemory{m.memory[game.Pursuers].Save(), m.memory[game.Evaders].Save()}
	if withHistory && !m.noHistory {
		start := m.origin.scene()
		f.Start = &start
		f.History = m.history
		f.Checksum = crc32.ChecksumIEEE(m.history)
	}
	text, _ := json.Marshal(f) // nothing in it can fail
	return append(text, '\n')
}

func (m *Match) scene() scene {
	now := m.now
	s := scene{
		Pursuers:      m.savedPieces(game.Pursuers),
		Evaders:       m.savedPieces(game.Evaders),
		Occlusion:     now.Occlusion,
		OwnVisibility: now.Sees != nil,
		Exclusive:     now.Exclusive,
		Lazy:          now.Lazy,
		CaptureRadius: now.Radius,
		Hiding:        m.features.hiding.Runs(),
		Costs:         m.features.costs,
		Turns:         now.Turn,
		EvadersToMove: now.ToMove == game.Evaders,
		Edited:        m.edited,
	}
	s.setGround(m.ground)
	if now.Sight != game.Unlimited {
		s.Sight = &now.Sight
	}
	for place := range m.features.exits.All() {
		s.Exits = append(s.Exits, m.ground.cellAt(place))
	}
	for side, noises := range now.Noises {
		s.Noises[side] = append(s.Noises[side], noises...) // an empty list stays nil, and is left out
	}
	return s
}

func (m *Match) savedPieces(s game.Side) []savedPiece {
	pieces := []savedPiece{}
	for i, c := range m.Shown()[s] {
		p := savedPiece{Piece: m.Piece(s, i), Escaped: c == game.Escaped, Wait: m.now.Stances[s][i].Wait}
		if c >= 0 {
			p.At = &m.now.Cells[c]
		}
		if b := &m.now.Beliefs[s][i]; b.At == game.Hidden {
			p.Maybe = b.Cells.Runs()
			p.Age = b.Age
			if b.Last >= 0 {
				p.Last = &m.now.Cells[b.Last]
			}
		}
		pieces = append(pieces, p)
	}
	return pieces
}

func (s *scene) setGround(g Ground) {
	if g.Map == nil {
		s.setGraph(g)
		return
	}
	b := g.Board
	tiles := slices.Repeat([]byte{plainSolid}, g.places())
	for _, c := range b.Cells {
		tiles[g.place(c)] = plainOpen
	}
	s.Grid = b.Grid
	s.Wrap = b.Wrap
	for row := range slices.Chunk(tiles, b.Width) {
		s.Rows = append(s.Rows, string(row))
	}
}

func (s *scene) setGraph(g Ground) {
	whole := g.graph()
	for c, vertex := range whole.Cells {
		s.Vertices = append(s.Vertices, vertex.X)
		if g.Board.At(vertex) < 0 {
			s.Closed = append(s.Closed, vertex.X)
		}
		for _, to := range whole.Walk.From(int32(c)) {
			if int(to) > c {
				s.Edges = append(s.Edges, []int{vertex.X, whole.Cells[to].X})
			}
		}
	}
}
