package live

import (
	"bytes"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A state is where the pieces are, in version 1 of the replay. That version has a state for the start
// and one after each move, and the classic rules only.
type state struct {
	Pursuers []*tilemap.Cell `json:"pursuers"`
	Evaders  []*tilemap.Cell `json:"evaders"` // null once captured
}

func (s state) sides() [2][]*tilemap.Cell { return [2][]*tilemap.Cell{s.Pursuers, s.Evaders} }

// playStates returns the match in a replay of version 1, whose text is for finding lines. It checks every move.
func (f *file) playStates(text []byte) (*Match, error) {
	m, err := f.firstState()
	if err != nil {
		return nil, err
	}
	for n, s := range f.States[1:] {
		err := m.Play(m.moveTo(s))
		if err == nil && !m.isAt(s) {
			err = badInput("", "state %d does not follow from the one before", n+1)
		}
		var bad *tilemap.InputError
		if errors.As(err, &bad) {
			bad.Line = stateLine(text, n+1)
		}
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (f *file) firstState() (*Match, error) {
	g, err := f.ground()
	if err != nil {
		return nil, err
	}
	setup := Setup{Occlusion: f.Occlusion}
	if f.Sight != nil {
		setup.Sight = *f.Sight
		if setup.Sight == 0 {
			setup.Sight = game.OwnCellOnly
		}
	}
	for s, starts := range f.States[0].sides() {
		pieces := f.pieces()[s]
		if len(pieces) != len(starts) || slices.Contains(starts, nil) {
			return nil, badInput("", "the first state does not give a cell for each piece")
		}
		for i, p := range pieces {
			setup.Pieces[s] = append(setup.Pieces[s], Piece{Start: starts[i], Speed: p.Speed, Fly: p.Fly, Value: p.Value})
		}
	}
	return New(g, setup)
}

// moveTo returns the move that leads to a state. An evader that vanishes in its own turn has
// walked onto a pursuer.
func (m *Match) moveTo(s state) []tilemap.Cell {
	next := s.sides()[m.now.ToMove]
	move := make([]tilemap.Cell, len(next))
	for i, c := range next {
		move[i] = tilemap.Cell{X: -1, Y: -1}
		if c != nil {
			move[i] = *c
			continue
		}
		if m.now.ToMove == game.Pursuers || i >= len(m.now.At[game.Evaders]) || m.now.At[game.Evaders][i] < 0 {
			continue
		}
		for _, to := range m.now.Pieces[game.Evaders][i].Reach.From(m.now.At[game.Evaders][i]) {
			if slices.Contains(m.now.At[game.Pursuers], to) {
				move[i] = m.now.Cells[to]
			}
		}
	}
	return move
}

func (m *Match) isAt(s state) bool {
	same := func(c int32, want *tilemap.Cell) bool {
		return c < 0 && want == nil || c >= 0 && want != nil && m.now.Cells[c] == *want
	}
	return slices.EqualFunc(m.now.At[game.Pursuers], s.Pursuers, same) && slices.EqualFunc(m.now.At[game.Evaders], s.Evaders, same)
}

// stateLine returns the line on which a state begins.
func stateLine(text []byte, state int) int {
	at := max(0, bytes.Index(text, []byte(`"states"`)))
	for range state + 1 {
		at += 1 + bytes.IndexByte(text[at:], '{')
	}
	return textio.LineAt(text, at-1)
}
