package live

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Load returns the match in a file of any version. The name is for errors.
func Load(name string, data []byte) (*Match, error) {
	var f file
	text, fault := f.read(data)
	if fault != nil {
		return nil, &tilemap.InputError{File: name, Line: fault.Line, Cause: fault.Cause, Mend: fault.Mend}
	}
	var m *Match
	var err error
	if f.Version == 1 {
		m, err = f.playStates(text)
	} else {
		m, err = f.restore()
	}
	var bad *tilemap.InputError
	if errors.As(err, &bad) {
		bad.File = name
		bad.Mend = "undo any edit, or save the replay again"
	}
	return m, err
}

// read fills the file from its bytes, and returns them as text.
func (f *file) read(data []byte) ([]byte, *textio.Fault) {
	text, fault := textio.Decode(data)
	if fault == nil {
		fault = textio.UnmarshalJSON(text, f)
	}
	if fault == nil {
		fault = textio.RepeatedKey(text)
	}
	switch {
	case f.Kind == fileKind && f.Version > fileVersion:
		cause := fmt.Sprintf("the replay has version %d, and this release reads up to %d", f.Version, fileVersion)
		return nil, &textio.Fault{Cause: cause, Mend: "use a later Quarry"}
	case fault != nil:
		return nil, fault
	case f.Kind != fileKind || f.Version < 1 || (f.Version == 1) != (len(f.States) > 0):
		return nil, &textio.Fault{Cause: "this is not a replay", Mend: advice.UseReplay}
	}
	return text, nil
}

func (f *file) restore() (*Match, error) {
	g, err := f.ground()
	if err != nil {
		return nil, err
	}
	m, err := f.match(g, &game.Game{})
	if err != nil {
		return nil, err
	}
	m.noHistory = f.NoHistory
	for s := range game.Side(2) {
		if f.Memory == nil {
			break
		}
		memory, fits := f.Memory[s].Restore(m.now.Game, s)
		if !fits {
			return nil, badInput("", "the memory of the %vs does not fit the match", s)
		}
		m.memory[s] = memory
	}
	if err := f.restoreHistory(m); err != nil {
		return nil, err
	}
	return m, nil
}

func (f *file) restoreHistory(m *Match) (err error) {
	if crc32.ChecksumIEEE(f.History) != f.Checksum || f.Start == nil && len(f.History) > 0 {
		return badInput("", "the history is damaged")
	}
	if f.Start == nil {
		return nil
	}
	g := m.ground
	if g.Map == nil || f.Start.Grid != f.Grid || !slices.Equal(f.Start.Rows, f.Rows) {
		g, err = f.Start.ground()
	}
	if err != nil {
		return err
	}
	start, err := f.Start.match(g, m.now.Game)
	if err != nil {
		return err
	}
	m.origin = start.origin
	m.history = f.History
	return nil
}

// match returns the match in a scene, on that scene's ground. It takes reaches from a game that is
// already made, if they hold there.
func (s *scene) match(g Ground, made *game.Game) (*Match, error) {
	var given [2][]Piece
	for side, saved := range s.pieces() {
		for _, p := range saved {
			p.Start = p.At
			given[side] = append(given[side], p.Piece)
		}
	}
	pieces, at, err := g.read(given, 0)
	if err != nil {
		return nil, err
	}
	like, err := s.rules(g, made)
	if err != nil {
		return nil, err
	}
	f, err := s.features(g)
	if err != nil {
		return nil, err
	}
	saved, err := g.game(like, f, pieces)
	if err != nil {
		return nil, err
	}
	now := &game.Match{Game: saved, At: at}
	if s.OwnVisibility {
		now.Sees = func(game.Side, int, tilemap.Cell, tilemap.Cell) bool { return false } // until the game gives its own again
	}
	if err := s.restoreTurn(now); err != nil {
		return nil, err
	}
	for side := range game.Side(2) {
		for i, p := range s.pieces()[side] {
			if !p.restore(now, side, i) {
				return nil, badInput("", "%s is in a state that no match can be in", who(side, i))
			}
		}
	}
	m := &Match{ground: g, features: f, now: now, edited: s.Edited}
	if err := m.begin(); err != nil {
		return nil, err
	}
	return m, nil
}

// rules returns a game that is already made, with the scene's sight and variants.
func (s *scene) rules(g Ground, made *game.Game) (like *game.Game, err error) {
	like = &game.Game{Board: made.Board, Pieces: made.Pieces, Costs: made.Costs, Sight: game.Unlimited, Occlusion: s.Occlusion}
	if s.Sight != nil {
		if *s.Sight < 0 {
			return nil, badInput("", "the sight cannot be %d", *s.Sight)
		}
		like.Sight = *s.Sight
	}
	like.Rules, err = g.Rules(nil, s.Exclusive, s.Lazy, s.CaptureRadius)
	return like, err
}

func (s *scene) features(g Ground) (f features, err error) {
	hiding, ok := game.SetOfRuns(s.Hiding, g.places())
	if len(s.Hiding) > 0 {
		f.hiding = hiding
	}
	if len(s.Costs) > 0 {
		f.costs = s.Costs
		ok = ok && len(s.Costs) == g.places() && slices.Min(s.Costs) >= 1 && slices.Max(s.Costs) <= game.MaxCost
	}
	if !ok {
		return f, badInput("", "the hiding places or the costs do not fit the board")
	}
	f.exits, err = g.marked(nil, s.Exits, true, "an exit is at")
	return f, err
}

func (s *scene) restoreTurn(now *game.Match) error {
	const mostTurns = 1 << 29
	if s.Turns < 0 || s.Turns > mostTurns || s.Turns == 0 && s.EvadersToMove {
		return badInput("", "the match cannot be at turn %d", s.Turns)
	}
	now.Turn = s.Turns
	if s.EvadersToMove {
		now.ToMove = game.Evaders
	}
	for _, noise := range slices.Concat(s.Noises[:]...) {
		if noise.At < 0 || int(noise.At) >= len(now.Cells) || noise.Carries < 0 {
			return badInput("", "a noise does not fit the board")
		}
	}
	now.Noises = s.Noises
	return nil
}

// restore appends a piece's stance, and the belief about it, to a match. It reports whether they can be true.
func (p savedPiece) restore(now *game.Match, s game.Side, i int) bool {
	stance := p.stance()
	stance.Wait = p.Wait
	now.Stances[s] = append(now.Stances[s], stance)
	ok := p.Wait >= 0 && p.Wait < game.MaxCost && p.Age >= 0 && p.Age <= game.NoClue

	at := &now.At[s][i]
	if p.At == nil {
		*at = game.Captured
		if p.Escaped {
			*at = game.Escaped
		}
		ok = ok && s == game.Evaders
	}
	b := game.Belief{At: *at, Last: max(*at, game.Hidden)}
	if len(p.Maybe) > 0 {
		cells, inOrder := game.SetOfRuns(p.Maybe, len(now.Cells))
		b = game.Belief{At: game.Hidden, Cells: cells, Last: game.Hidden, Age: p.Age}
		ok = ok && inOrder && *at >= 0 && cells.Has(*at)
	}
	if p.Last != nil {
		b.Last = now.Board.At(*p.Last)
		ok = ok && b.Last >= 0
	}
	now.Beliefs[s] = append(now.Beliefs[s], b)
	return ok
}

func (s *scene) ground() (Ground, error) {
	if len(s.Rows) == 0 {
		return s.graph()
	}
	width := len(s.Rows[0])
	for y, row := range s.Rows {
		if len(row) != width {
			return Ground{}, badInput("", "row %d is not %d of . and #", y, width)
		}
	}
	open := game.NewSet(width * len(s.Rows))
	for y, row := range s.Rows {
		for x, tile := range []byte(row) {
			if tile == plainOpen {
				open.Add(int32(y*width + x))
			} else if tile != plainSolid {
				return Ground{}, badInput("", "row %d is not %d of . and #", y, width)
			}
		}
	}
	if open.First() < 0 {
		return Ground{}, badInput("", "the board has no open cell")
	}
	return plainGround(s.Grid, s.Wrap, width, len(s.Rows), open)
}

func (s *scene) graph() (Ground, error) {
	vertices := s.Vertices
	rising := slices.IsSorted(vertices) && len(slices.Compact(slices.Clone(vertices))) == len(vertices)
	if len(vertices) == 0 || vertices[0] < 0 || !rising {
		return Ground{}, badInput("", "the board has neither rows nor vertices in rising order")
	}
	var edges [][2]int32
	for _, e := range s.Edges {
		var ends []int32
		for _, number := range e {
			if place, found := slices.BinarySearch(vertices, number); found {
				ends = append(ends, int32(place))
			}
		}
		if len(e) != 2 || len(ends) != 2 {
			return Ground{}, badInput("", "the edge %v does not join two vertices", e)
		}
		edges = append(edges, [2]int32(ends))
	}
	g := Ground{Board: game.FromGraph(len(vertices), vertices, edges)}
	if len(s.Closed) == 0 {
		return g, nil
	}
	closed := make([]tilemap.Cell, len(s.Closed))
	for i, vertex := range s.Closed {
		closed[i].X = vertex
	}
	open, err := g.marked(g.open(), closed, false, "the replay closes")
	if err != nil {
		return g, err
	}
	return g.withOpen(open)
}
