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

	Pursuers, Evaders, Sight int
	Seed                     uint64
	Players                  [2]chase.AI // of each side; "you" for the user
	Move                     []tilemap.Cell
	Steps                    int // the most moves that the AIs are to make

	Shown       int // the state to draw, or -1 for the last
	Heat, Zones bool
}

const you chase.AI = "you"

// A table is a match that the server keeps from one request to the next.
type table = api.Match

const (
	mostPieces  = 16 // on a side
	mostSteps   = 2  // moves that the AIs make for one request
	mostReseeds = 8  // tries for a start that is not cramped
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
	out.Command = b.chaseCommand(level, t)
	s.tables.put(keyOf(out.Replay, t.Players, t.Seed), m)
	return out, nil
}

// matchFor returns the match that a turn goes on with, or a new one. For that it may change the turn's seed.
func (s *Server) matchFor(level *tilemap.Map, t *turn) (*api.Match, error) {
	if m, kept := s.tables.take(keyOf(t.Replay, t.Players, t.Seed)); kept {
		return m, nil
	}
	if t.Replay != "" {
		m, err := api.LoadMatch("the replay", []byte(t.Replay), t.players())
		if err == nil && m.Board().Map() == nil {
			return nil, bad("use quarry chase --gif", "the workshop cannot draw a chase on a graph")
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

func (t turn) players() api.Players {
	ais := t.Players
	for side, ai := range ais {
		if ai == you {
			ais[side] = chase.Auto // it is never asked to move
		}
	}
	return api.Players{PursuerAI: ais[chase.Pursuers], EvaderAI: ais[chase.Evaders], Seed: t.Seed, Memory: 256 << 20}
}

func (t turn) request(b *chase.Board) api.MatchRequest {
	r := api.MatchRequest{
		Board:    b,
		Pursuer:  firstStarts(b.Map(), chase.Pursuers, t.Pursuers),
		Evader:   firstStarts(b.Map(), chase.Evaders, t.Evaders),
		Pursuers: t.Pursuers,
		Evaders:  t.Evaders,
		Players:  t.players(),
	}
	if t.Sight != 0 {
		sight := max(0, t.Sight)
		r.Sight = &sight
	}
	return r
}

// firstStarts returns pieces on the first of a map's starts, if it has more starts than there are pieces.
// Otherwise it returns nil, and the match finds the starts itself.
func firstStarts(m *tilemap.Map, side chase.Side, count int) []chase.Piece {
	pieces := chase.WithStarts(m, side, nil)
	if len(pieces) <= count {
		return nil
	}
	return pieces[:max(0, count)]
}

// play makes the user's move, if there is one, and then those of the AIs.
func (t turn) play(ctx context.Context, m *api.Match) error {
	if t.Move != nil {
		if err := m.Move(ctx, api.MoveRequest{To: t.Move}); err != nil {
			return err
		}
	}
	for range min(t.Steps, mostSteps) {
		if m.Over() || t.Players[m.ToMove()] == you {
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

// chaseCommand returns the command that plays the same match or, if the user plays in it, shows its replay.
func (b *bench) chaseCommand(level *tilemap.Map, t turn) string {
	if slices.Contains(t.Players[:], you) || t.Seed == 0 {
		return command("chase", "replay.json")
	}
	words := append([]string{"chase"}, b.onMap(t.Map.Name)...)
	words = append(words, "--pursuers", fmt.Sprint(t.Pursuers), "--evaders", fmt.Sprint(t.Evaders))
	for _, p := range firstStarts(level, chase.Pursuers, t.Pursuers) {
		words = append(words, "--pursuer", p.Start.String())
	}
	for _, p := range firstStarts(level, chase.Evaders, t.Evaders) {
		words = append(words, "--evader", p.Start.String())
	}
	words = append(words, "--pursuer-ai", string(t.Players[chase.Pursuers]), "--evader-ai", string(t.Players[chase.Evaders]))
	words = append(words, "--seed", fmt.Sprint(t.Seed))
	if t.Sight != 0 {
		words = append(words, "--sight", fmt.Sprint(max(0, t.Sight)))
	}
	return command(words...)
}
