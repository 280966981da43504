package live

import (
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Edit is a change to a match between moves. Its JSON is the same in a request and in a history.
// Package chase documents the kinds.
type Edit struct {
	Kind     string         `json:"edit"`
	Side     string         `json:"side,omitempty"`
	Piece    int            `json:"piece,omitempty"` // from 0
	At       *tilemap.Cell  `json:"at,omitempty"`
	Cells    []tilemap.Cell `json:"cells,omitempty"`
	As       Piece          `json:"as,omitzero"`
	Off      bool           `json:"off,omitempty"` // the cells stop being exits or hiding places
	Cost     int            `json:"cost,omitempty"`
	Facing   int            `json:"facing,omitempty"`
	Distance int            `json:"distance,omitempty"`
}

// The kinds of edit.
const (
	Open   = "open"
	Close  = "close"
	Cost   = "cost"
	Hiding = "hiding"
	Exit   = "exit"
	Add    = "add"
	Remove = "remove"
	Move   = "move"
	Turn   = "turn"
	Change = "change"
	Noise  = "noise"
	Tip    = "tip"
	Reveal = "reveal"
)

// Edit changes the match. An edit that fails changes nothing.
func (m *Match) Edit(e Edit) error {
	e.Kind = strings.ToLower(e.Kind)
	if err := m.apply(e); err != nil {
		return err
	}
	m.now.Review()
	m.moment++
	m.recordEdit(e)
	return nil
}

func (m *Match) apply(e Edit) error {
	switch e.Kind {
	case Open, Close, Cost, Hiding, Exit:
		return m.editCells(e)
	case Add, Noise, Reveal:
		return m.editSide(e)
	case Remove, Move, Turn, Change, Tip:
		return m.editPiece(e)
	}
	const mend = "use open, close, cost, hiding, exit, add, remove, move, turn, change, noise, tip or reveal"
	return badInput(mend, "there is no edit %q", e.Kind)
}

// cells returns the cells that an edit names, in either of its two ways.
func (e Edit) cells() []tilemap.Cell {
	if e.At == nil {
		return e.Cells
	}
	return append(slices.Clip(e.Cells), *e.At)
}

func (m *Match) editCells(e Edit) (err error) {
	g, f := m.ground, m.features
	switch e.Kind {
	case Hiding:
		return m.editHiding(e)
	case Cost:
		f.costs, err = g.costed(f.costs, e.cells(), func(tilemap.Cell) int { return e.Cost })
	case Exit:
		f.exits, err = g.marked(f.exits, e.cells(), !e.Off, "an exit is at")
	default:
		g, err = m.opened(e.cells(), e.Kind == Open)
	}
	if err != nil {
		return err
	}
	if g == m.ground && slices.Equal(f.costs, m.features.costs) && slices.Equal(f.exits, m.features.exits) {
		return nil
	}
	edited, err := g.game(m.now.Game, f, m.now.Pieces)
	if err != nil {
		return err
	}
	if g == m.ground {
		m.now.SetGame(edited)
	} else {
		r := game.Renumber(m.ground.Board, g.Board)
		m.now.SetBoard(edited, r)
		m.now.SetHiding(g.cellsOf(f.hiding))
		m.memory[game.Pursuers].Renumber(r)
		m.memory[game.Evaders].Renumber(r)
	}
	m.ground = g
	m.features = f
	m.gameChanged()
	return nil
}

func (m *Match) editHiding(e Edit) error {
	hiding, err := m.ground.marked(m.features.hiding, e.cells(), !e.Off, "a hiding place is at")
	if err != nil {
		return err
	}
	m.features.hiding = hiding
	m.now.SetHiding(m.ground.cellsOf(hiding))
	return nil
}

// opened returns the ground with some cells opened or closed. That is the same ground if they already are.
func (m *Match) opened(cells []tilemap.Cell, open bool) (Ground, error) {
	g := m.ground
	before := g.open()
	after, err := g.marked(before, cells, open, "the edit is of")
	if err != nil || slices.Equal(before, after) {
		return g, err
	}
	for s := range game.Side(2) {
		for i, c := range m.now.At[s] {
			if c >= 0 && !after.Has(g.place(m.now.Cells[c])) {
				return g, badInput("move the piece first", "%s cannot be closed, since %s is there", m.name(c), who(s, i))
			}
		}
	}
	return g.withOpen(after)
}

// gameChanged fits the players' memory to a new game.
func (m *Match) gameChanged() {
	m.edited = true
	for s := range game.Side(2) {
		m.memory[s].Fit(m.now.Game, s)
		m.memory[s].DropNotes()
	}
}

func (e Edit) side() (game.Side, error) {
	switch strings.TrimSuffix(strings.ToLower(e.Side), "s") {
	case game.Pursuers.String():
		return game.Pursuers, nil
	case game.Evaders.String():
		return game.Evaders, nil
	}
	return 0, badInput("give pursuers or evaders", "the edit %q has the side %q", e.Kind, e.Side)
}

// cellOf returns the open cell that an edit is at. Its errors begin with what.
func (m *Match) cellOf(at *tilemap.Cell, what string) (int32, error) {
	if at == nil {
		return 0, badInput("give one", "%s no cell", what)
	}
	return m.ground.Find(*at, what)
}

func (m *Match) editSide(e Edit) error {
	s, err := e.side()
	if err != nil {
		return err
	}
	switch e.Kind {
	case Add:
		return m.add(s, e)
	case Noise:
		return m.noise(s, e)
	}
	var cells []int32
	for _, cell := range e.cells() {
		if _, err := m.ground.placeOf(cell, "the edit reveals"); err != nil {
			return err
		}
		if c := m.now.Board.At(cell); c >= 0 {
			cells = append(cells, c)
		}
	}
	m.now.Reveal(s, cells)
	return nil
}

func (m *Match) noise(hearers game.Side, e Edit) error {
	c, err := m.cellOf(e.At, "a noise is at")
	if err != nil {
		return err
	}
	if e.Distance < 0 {
		return badInput("give a number of steps from 0", "a noise cannot carry %d steps", e.Distance)
	}
	m.now.MakeNoise(hearers, game.Noise{At: c, Carries: int32(min(e.Distance, len(m.now.Cells)))})
	return nil
}

func (m *Match) add(s game.Side, e Edit) error {
	i := len(m.now.At[s])
	if i == maxPieces {
		return badInput("remove one first", "there are already %d %vs", i, s)
	}
	if err := m.ground.checkPiece(e.As, who(s, i)); err != nil {
		return err
	}
	start := e.As.Start
	if start == nil {
		start = e.At
	}
	c, err := m.cellOf(start, who(s, i)+" starts at")
	if err != nil {
		return err
	}
	if err := m.checkVacant(s, i, c); err != nil {
		return err
	}
	edited, err := m.withSide(s, append(slices.Clip(m.now.Pieces[s]), e.As.inGame()))
	if err != nil {
		return err
	}
	m.now.Add(edited, s, c, e.As.stance())
	m.gameChanged()
	return nil
}

// withSide returns the game in which a side has other pieces.
func (m *Match) withSide(s game.Side, side []game.Piece) (*game.Game, error) {
	pieces := m.now.Pieces
	pieces[s] = side
	return m.ground.game(m.now.Game, m.features, pieces)
}

func (m *Match) editPiece(e Edit) error {
	s, err := e.side()
	if err != nil {
		return err
	}
	i, count := e.Piece, len(m.now.At[s])
	if i < 0 || i >= count {
		return badInput("count the pieces from 0", "the edit is of piece %d, and the %vs have %d", i, s, count)
	}
	switch e.Kind {
	case Remove:
		return m.remove(s, i)
	case Move:
		return m.put(s, i, e.At)
	case Change:
		return m.change(s, i, e.As)
	case Tip:
		return m.tip(s, i, e)
	}
	m.now.Stances[s][i].Facing = degrees(e.Facing)
	return nil
}

func (m *Match) remove(s game.Side, i int) error {
	edited, err := m.withSide(s, slices.Delete(slices.Clone(m.now.Pieces[s]), i, i+1))
	if err != nil {
		return err
	}
	m.now.Remove(edited, s, i)
	for owner := range game.Side(2) {
		m.memory[owner].Remove(owner, s, i)
	}
	m.gameChanged()
	return nil
}

func (m *Match) put(s game.Side, i int, at *tilemap.Cell) error {
	c, err := m.cellOf(at, who(s, i)+" is put at")
	if err != nil || c == m.now.At[s][i] {
		return err
	}
	if err := m.checkVacant(s, i, c); err != nil {
		return err
	}
	m.now.Put(s, i, c)
	m.memory[s].Drop(i)
	return nil
}

func (m *Match) change(s game.Side, i int, as Piece) error {
	if err := m.ground.checkPiece(as, who(s, i)); err != nil {
		return err
	}
	if old, piece := m.now.Pieces[s][i], as.inGame(); piece.Gait != old.Gait || piece.Value != old.Value {
		side := slices.Clone(m.now.Pieces[s])
		side[i] = piece
		edited, err := m.withSide(s, side)
		if err != nil {
			return err
		}
		m.now.SetGame(edited)
		m.gameChanged()
	}
	stance := &m.now.Stances[s][i]
	stance.Sight = as.stance().Sight
	stance.Cone = as.stance().Cone
	return nil
}

func (m *Match) tip(s game.Side, i int, e Edit) error {
	c, err := m.cellOf(e.At, "a tip points to")
	switch {
	case err != nil:
		return err
	case e.Distance < 0:
		return badInput("give a distance from 0", "a tip cannot be good to within %d", e.Distance)
	case m.now.At[s][i] < 0:
		return badInput("give a tip about another", "%s has left the board", who(s, i))
	case !m.now.Tip(s, i, c, e.Distance):
		const mend = "a tip must be true, so use a noise for a false lead"
		return badInput(mend, "%s is not within %d of %s", who(s, i), e.Distance, m.name(c))
	}
	return nil
}
