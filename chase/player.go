package chase

import (
	"context"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Player chooses a side's move: a cell for each of its pieces.
type Player func(ctx context.Context, v *View) ([]tilemap.Cell, error)

// NewPlayer returns a player. It remembers a match as it goes, and starts afresh when
// shown another, so give each match that is in play its own. It is for one goroutine.
func NewPlayer(ai AI, o PlayerOptions) (Player, error) {
	s, err := newSeat(ai, o)
	if err != nil {
		return nil, err
	}
	return s.move, nil
}

func newSeat(ai AI, o PlayerOptions) (*seat, error) {
	s, err := newSearcher(ai, o)
	if err != nil {
		return nil, err
	}
	s.Memory = min(s.Memory, headroom.Usable())
	return &seat{searcher: s}, nil
}

// A seat is a player's place at a match.
type seat struct {
	*searcher
	game    *game.Game
	players [2]player.Player
}

func (s *seat) move(ctx context.Context, v *View) ([]tilemap.Cell, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	if s.game != v.view.Game {
		s.game, s.players = v.view.Game, [2]player.Player{}
	}
	side := v.view.Side
	if s.players[side] == nil {
		if s.players[side] = s.hire(v.board, side); s.players[side] == nil {
			return nil, badInput("choose another for the pursuers", "%s plays only evaders", s.ai)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.counts, s.shares = search.Counts{}, 0
	for _, c := range v.view.At[game.Evaders] {
		if c != game.Captured {
			s.shares++
		}
	}
	if pairs := (len(v.view.Own()) + 1) / 2; side == game.Pursuers && (s.Paper || pairs < s.shares) {
		s.shares = pairs
	}
	to, err := s.players[side](ctx, v.view)
	if s.Work != nil {
		s.Work.Nodes, s.Work.Scored = s.Work.Nodes+s.counts.Nodes, s.Work.Scored+s.counts.Scored
	}
	if err != nil {
		return nil, err
	}
	return cellsOf(s.game.Board, to), nil
}

// hire returns the player of a side, or nil if the AI does not play that side.
func (s *seat) hire(b *Board, side game.Side) player.Player {
	random := rng.New(s.Seed, "random player", int(side))
	switch {
	case s.ai == Random:
		return player.Random(random)
	case s.ai == Greedy && side == game.Pursuers:
		return player.Shortest()
	case s.ai == TrailMax && side == game.Pursuers:
		return nil
	}
	maker, most := s.engines(b)
	switch {
	case s.Paper:
		return player.Paper(maker, most, random)
	case side == game.Pursuers:
		return player.Pursuers(maker, most, random)
	}
	return player.Evaders(maker, most)
}
