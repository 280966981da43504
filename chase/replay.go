package chase

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

const replayKind, replayVersion = "quarry-replay", 1

// A replayFile holds all of a match. Its cells are [x,y], and [v,0] on a graph.
type replayFile struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`

	Grid     tilemap.Grid `json:"grid,omitempty"`
	Rows     []string     `json:"rows,omitempty"` // of . and #
	Vertices []int        `json:"vertices,omitempty"`
	Edges    [][]int      `json:"edges,omitempty"`

	Pursuers  []replayPiece `json:"pursuers"`
	Evaders   []replayPiece `json:"evaders"`
	Sight     *int          `json:"sight"`
	Occlusion bool          `json:"occlusion"`
	States    []replayState `json:"states,omitempty"`
}

type replayPiece struct {
	Speed int  `json:"speed"`
	Fly   bool `json:"fly"`
	Value int  `json:"value"`
}

type replayState struct {
	Pursuers []*tilemap.Cell `json:"pursuers"`
	Evaders  []*tilemap.Cell `json:"evaders"` // null once captured
}

func pointers(cells []tilemap.Cell) []*tilemap.Cell {
	list := make([]*tilemap.Cell, len(cells))
	for i := range cells {
		if cells[i] != Gone {
			list[i] = &cells[i]
		}
	}
	return list
}

func values(list []*tilemap.Cell) []tilemap.Cell {
	cells := slices.Repeat([]tilemap.Cell{Gone}, len(list))
	for i, c := range list {
		if c != nil {
			cells[i] = *c
		}
	}
	return cells
}

// Replay returns the match so far, with its board and rules, as a JSON file that
// [ParseReplay] opens in this and every later release.
func (m *Match) Replay() []byte {
	g := m.match.Game
	f := replayFile{Kind: replayKind, Version: replayVersion, Occlusion: g.Occlusion}
	f.setBoard(g.Board)
	for s, list := range []*[]replayPiece{&f.Pursuers, &f.Evaders} {
		for _, p := range g.Pieces[s] {
			*list = append(*list, replayPiece{p.Speed, p.Fly, p.Value})
		}
	}
	if g.Sight != game.Unlimited {
		f.Sight = &g.Sight
	}
	head, _ := json.Marshal(f) // nothing in it can fail
	out := slices.Concat(head[:len(head)-1], []byte(`,"states":[`))
	for _, s := range m.States() {
		line, _ := json.Marshal(replayState{pointers(s.Pursuers), pointers(s.Evaders)})
		out = append(append(append(out, '\n'), line...), ',')
	}
	return append(out[:len(out)-1], "\n]}\n"...)
}

func (f *replayFile) setBoard(b *game.Board) {
	rows := bytes.Repeat([]byte("#"), b.Width*b.Height)
	for c, at := range b.Cells {
		if !b.IsGraph() {
			rows[at.Y*b.Width+at.X] = '.'
			continue
		}
		f.Vertices = append(f.Vertices, at.X)
		for _, to := range b.Walk.From(int32(c)) {
			if int(to) > c {
				f.Edges = append(f.Edges, []int{at.X, b.Cells[to].X})
			}
		}
	}
	f.Grid = b.Grid
	for y := range b.Height {
		f.Rows = append(f.Rows, string(rows[y*b.Width:][:b.Width]))
	}
}

// ParseReplay returns the match in a replay, which may be played on. It checks
// every move. The name is for errors.
func ParseReplay(name string, data []byte) (*Match, error) {
	var f replayFile
	text, fault := textio.Decode(data)
	if fault == nil {
		fault = textio.UnmarshalJSON(text, &f)
	}
	if fault == nil {
		fault = textio.RepeatedKey(text)
	}
	switch {
	case f.Kind == replayKind && f.Version > replayVersion:
		fault = &textio.Fault{Cause: fmt.Sprintf("the replay has version %d, and this release reads up to %d", f.Version, replayVersion), Mend: "use a later Quarry"}
	case fault == nil && (f.Kind != replayKind || f.Version < 1 || len(f.States) == 0):
		fault = &textio.Fault{Cause: "this is not a replay", Mend: "use a file that quarry chase --replay wrote"}
	}
	if fault != nil {
		return nil, &tilemap.InputError{File: name, Line: fault.Line, Cause: fault.Cause, Mend: fault.Mend}
	}
	m, err := f.play()
	if bad := (*tilemap.InputError)(nil); errors.As(err, &bad) {
		bad.File, bad.Mend = name, "undo any edit, or save the replay again"
		if m != nil {
			bad.Line = stateLine(text, len(m.moves)+1)
		}
		return nil, err
	}
	return m, err
}

// stateLine returns the line on which a state begins.
func stateLine(text []byte, state int) int {
	at := max(0, bytes.Index(text, []byte(`"states"`)))
	for range state + 1 {
		at += 1 + bytes.IndexByte(text[at:], '{')
	}
	return textio.LineAt(text, at-1)
}

// play returns the match, and with an error in a move, the match before that move.
func (f *replayFile) play() (*Match, error) {
	b, err := f.board()
	if err != nil {
		return nil, err
	}
	r := Rules{Occlusion: f.Occlusion}
	if f.Sight != nil {
		if r.Sight = *f.Sight; r.Sight == 0 {
			r.Sight = Blind
		}
	}
	if r.Pursuers, r.Evaders = started(f.Pursuers, f.States[0].Pursuers), started(f.Evaders, f.States[0].Evaders); r.Pursuers == nil || r.Evaders == nil {
		return nil, badInput("", "the first state does not give a cell for each piece")
	}
	m, err := NewMatch(b, r)
	if err != nil {
		return nil, err
	}
	for _, s := range f.States[1:] {
		want := State{values(s.Pursuers), values(s.Evaders)}
		if err := m.Play(m.moveTo(want)); err != nil {
			return m, err
		}
		if got := m.State(); !slices.Equal(got.Pursuers, want.Pursuers) || !slices.Equal(got.Evaders, want.Evaders) {
			m.moves = m.moves[:len(m.moves)-1]
			return m, badInput("", "state %d does not follow from the one before", len(m.moves)+1)
		}
	}
	return m, nil
}

// moveTo returns the move that leads to a state. An evader that vanishes in its own
// turn has walked onto a pursuer.
func (m *Match) moveTo(next State) []tilemap.Cell {
	if m.ToMove() == Pursuers {
		return next.Pursuers
	}
	move, v := slices.Clone(next.Evaders), m.View(Evaders)
	for i := range move {
		for _, to := range v.Moves(i) {
			if move[i] == Gone && slices.Contains(next.Pursuers, to) {
				move[i] = to
			}
		}
	}
	return move
}

func started(pieces []replayPiece, starts []*tilemap.Cell) (list []Piece) {
	if len(pieces) != len(starts) || slices.Contains(starts, nil) {
		return nil
	}
	for i, p := range pieces {
		list = append(list, Piece{starts[i], p.Speed, p.Fly, p.Value})
	}
	return list
}

func (f *replayFile) board() (*Board, error) {
	if len(f.Rows) == 0 {
		return f.graph()
	}
	s := tilemap.Spec{Width: len(f.Rows[0]), Height: len(f.Rows), Names: []string{".", "#"}, Grid: f.Grid}
	s.Legend = tilemap.NewLegend(map[string][]string{".": {"floor"}, "#": {tilemap.Solid}})
	for y, row := range f.Rows {
		for _, c := range []byte(row) {
			tile := bytes.IndexByte([]byte(".#"), c)
			if tile < 0 || len(row) != s.Width {
				return nil, badInput("", "row %d is not %d of . and #", y, s.Width)
			}
			s.Tiles = append(s.Tiles, tilemap.Tile(tile))
		}
	}
	m, err := tilemap.New(s)
	if err != nil {
		return nil, err
	}
	return NewBoard(m)
}

func (f *replayFile) graph() (*Board, error) {
	g := graph.Graph{Vertices: len(f.Vertices), Numbers: f.Vertices}
	if g.Vertices == 0 || f.Vertices[0] < 0 || !slices.IsSorted(f.Vertices) || len(slices.Compact(slices.Clone(f.Vertices))) != g.Vertices {
		return nil, badInput("", "the board has neither rows nor vertices in rising order")
	}
	for _, e := range f.Edges {
		var ends []int32
		for _, number := range e {
			if place, found := slices.BinarySearch(f.Vertices, number); found {
				ends = append(ends, int32(place))
			}
		}
		if len(e) != 2 || len(ends) != 2 {
			return nil, badInput("", "the edge %v does not join two vertices", e)
		}
		g.Edges = append(g.Edges, [2]int32(ends))
	}
	return fromGraph(g), nil
}
