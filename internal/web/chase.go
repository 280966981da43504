package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

// A turn asks for a match to begin, to go on, or just to be shown.
type turn struct {
	question
	Replay string // empty to begin

	// These set up a new match.
	Pursuers, Evaders, Sight int
	Speeds                   [2]int // of each side
	Flying                   [2]bool
	Cone                     int // of the pursuers, in degrees
	Occlusion                bool
	Exits                    []tilemap.Cell

	Seed       uint64
	Players    [2]chase.AI // of each side; "you" for the user
	Difficulty int

	Edits  []chase.Edit // to make first
	Edited bool         // an earlier turn has made some
	Move   []tilemap.Cell
	Steps  int // the most moves that the AIs are to make
	Until  int // the turn after which they stop, or 0

	Shown       int // the state to draw, or -1 for the last
	Heat, Zones bool
}

const you chase.AI = "you"

// A table is a match that the server keeps from one request to the next.
type table = api.Match

const (
	mostPieces  = 16   // on a side
	mostSteps   = 2000 // moves that the AIs make for one request
	mostReseeds = 8    // tries for a start that is not cramped
	playerMB    = 256  // for the table of an AI
)

func (s *Server) chase(ctx context.Context, t turn) (*scene, error) {
	b, level, err := s.ask(t.question)
	if err != nil {
		return nil, err
	}
	m, err := s.matchFor(level, &t)
	if err != nil {
		return nil, err
	}
	if err := t.play(ctx, m); err != nil {
		return nil, err
	}
	out, err := show(ctx, m.Match, t)
	if err != nil {
		return nil, err
	}
	out.compare(level)
	out.Command = b.chaseCommand(level, t, out)
	s.tables.put(keyOf(out.Replay, t.players()), m)
	return out, nil
}

// matchFor returns the match that a turn goes on with, or a new one. For that it may change the turn's seed.
func (s *Server) matchFor(level *tilemap.Map, t *turn) (*api.Match, error) {
	if m, kept := s.tables.take(keyOf(t.Replay, t.players())); kept {
		return m, nil
	}
	if t.Replay != "" {
		m, err := api.LoadMatch("the replay", []byte(t.Replay), t.players())
		if err == nil && m.Board().Map() == nil {
			return nil, bad("open a replay of a chase on a map", "the workshop cannot draw a chase on a graph")
		}
		return m, err
	}
	if min(t.Pursuers, t.Evaders) < 1 || max(t.Pursuers, t.Evaders) > mostPieces {
		return nil, bad(fmt.Sprint("give from 1 to ", mostPieces), "a side cannot have so many pieces here")
	}
	board, err := chase.NewBoard(level)
	if err != nil {
		return nil, err
	}
	for try := 0; ; try++ {
		m, err := api.NewMatch(t.request(board))
		if err != nil || try == mostReseeds || !cramped(level.Grid(), m.State()) {
			return m, err
		}
		t.Seed++
	}
}

// user returns the side that the user plays, if any.
func (t turn) user() (side chase.Side, plays bool) {
	i := slices.Index(t.Players[:], you)
	return chase.Side(max(0, i)), i >= 0
}

func (t turn) players() api.Players {
	ais := t.Players
	for side, ai := range ais {
		if ai == you {
			ais[side] = chase.Auto // it is never asked to move
		}
	}
	return api.Players{
		PursuerAI: ais[chase.Pursuers], EvaderAI: ais[chase.Evaders],
		Seed: t.Seed, Difficulty: t.Difficulty, Memory: playerMB << 20,
	}
}

func (t turn) request(b *chase.Board) api.MatchRequest {
	r := api.MatchRequest{
		Board:     b,
		Pursuer:   t.pieces(b.Map(), chase.Pursuers),
		Evader:    t.pieces(b.Map(), chase.Evaders),
		Pursuers:  t.Pursuers,
		Evaders:   t.Evaders,
		Occlusion: t.Occlusion,
		Players:   t.players(),
	}
	r.Exit = t.exitsOn(b.Map())
	if t.Sight != 0 {
		sight := max(0, t.Sight)
		r.Sight = &sight
	}
	return r
}

// exitsOn returns the exits that are open in a map. One may have been set on a wall that a match had opened.
func (t turn) exitsOn(m *tilemap.Map) []tilemap.Cell {
	rows := rowsOf(m)
	return slices.DeleteFunc(slices.Clone(t.Exits), func(c tilemap.Cell) bool { return !m.Contains(c) || rows[c.Y][c.X] == wall })
}

// pieces returns those of a side that a match must be given one by one. That is none, if they are
// plain walkers and the map has no more starts than there are pieces.
func (t turn) pieces(m *tilemap.Map, side chase.Side) []chase.Piece {
	count := [2]int{t.Pursuers, t.Evaders}[side]
	like := chase.Piece{Fly: t.Flying[side]}
	if t.Speeds[side] != 1 {
		like.Speed = t.Speeds[side]
	}
	if side == chase.Pursuers {
		like.Cone = t.Cone
	}
	starts := chase.WithStarts(m, side, nil)
	if len(starts) <= count && like == (chase.Piece{}) {
		return nil
	}
	pieces := slices.Repeat([]chase.Piece{like}, min(max(count, 0), mostPieces))
	for i := range min(len(pieces), len(starts)) {
		pieces[i].Start = starts[i].Start
	}
	return pieces
}

// play makes the turn's edits, the user's move if there is one, and then the moves of the AIs.
func (t turn) play(ctx context.Context, m *api.Match) error {
	if err := m.Apply(api.EditRequest{Edits: t.Edits}); err != nil {
		return err
	}
	if t.Move != nil {
		if err := m.Move(ctx, api.MoveRequest{To: t.Move}); err != nil {
			return err
		}
	}
	for range min(t.Steps, mostSteps) {
		timeIsUp := t.Until > 0 && m.Turns() >= t.Until && m.ToMove() == chase.Pursuers
		if m.Over() || t.Players[m.ToMove()] == you || timeIsUp {
			break
		}
		if err := m.Move(ctx, api.MoveRequest{}); err != nil {
			return err
		}
	}
	return nil
}

// cramped reports whether an evader starts so near a pursuer that there would be no chase.
func cramped(g tilemap.Grid, s chase.State) bool {
	return slices.ContainsFunc(s.Evaders, func(e tilemap.Cell) bool {
		return slices.ContainsFunc(s.Pursuers, func(p tilemap.Cell) bool { return g.Distance(p, e) < 4 })
	})
}
