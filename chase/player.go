package chase

import (
	"cmp"
	"context"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Player chooses a side's move: a cell for each of its pieces.
type Player func(ctx context.Context, v *View) ([]tilemap.Cell, error)

// NewPlayer returns a player. What it learns in a match is kept by the match, and saved with it, so a new
// player with the same options takes over where another left off. It is for one goroutine, and is quickest
// if it plays one match.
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
	if s.Difficulty < 0 || s.Difficulty > player.BestPlay {
		return nil, badInput("give from 1 to 5", "the difficulty cannot be %d", s.Difficulty)
	}
	s.Difficulty = cmp.Or(s.Difficulty, player.BestPlay)
	s.Memory = min(s.Memory, headroom.Usable())
	return &seat{searcher: s, allowed: s.Memory}, nil
}

// A seat is a player's place at a match. It holds only caches and scratch space.
type seat struct {
	*searcher
	allowed int64 // the memory for a table, as it was given

	tables  *Board // the maker is for this board
	maker   player.Maker
	most    func(*game.Game) int
	game    *game.Game // the players are for this game
	players [2]*player.Player
	draft   player.Memory
}

// changingMemory is the most that Auto spends on a table once the match has been edited, since the
// next edit may make it build another.
const changingMemory = 1 << 20

func (s *seat) move(ctx context.Context, v *View) ([]tilemap.Cell, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	if s.ai == TrailMax && v.Side() == Pursuers {
		return nil, badInput("choose another for the pursuers", "%s plays only evaders", s.ai)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.counts = search.Counts{}
	s.shares = s.mostDuels(v.view)
	s.draft.CopyFrom(v.memory)
	to, err := s.playerFor(v).Move(ctx, v.view, &s.draft)
	if s.Work != nil {
		s.Work.Nodes += s.counts.Nodes
		s.Work.Scored += s.counts.Scored
	}
	if err != nil {
		return nil, err
	}
	if v.match != nil && s.explain == nil {
		v.match.Propose(v.moment, to, &s.draft)
	}
	if v.room == nil {
		return cellsOf(v.view.Board, to), nil
	}
	v.room = appendCells(v.room[:0], v.view.Board, to)
	return v.room, nil
}

// mostDuels returns how many duels a move may be split into.
func (s *seat) mostDuels(v *game.View) (duels int) {
	for _, c := range v.At[game.Evaders] {
		if !game.Gone(c) {
			duels++
		}
	}
	pairs := (len(v.Own()) + 1) / 2
	if v.Side == game.Pursuers && (s.Paper || pairs < duels) {
		return pairs
	}
	return duels
}

// playerFor returns the player of a view's side, which is new if the game has changed.
func (s *seat) playerFor(v *View) *player.Player {
	memory := s.allowed
	if s.ai == Auto && v.edited {
		memory = min(memory, changingMemory)
	}
	if s.tables != v.tables || s.Memory != memory {
		s.tables = v.tables
		s.Memory = memory
		s.maker, s.most = s.engines(v.tables)
		s.game = nil
	}
	if s.game != v.view.Game {
		s.game = v.view.Game
		s.players = [2]*player.Player{}
	}
	side := v.view.Side
	if s.players[side] == nil {
		s.players[side] = player.New(s.game, side, player.Options{
			Style:        s.style(side),
			Maker:        s.maker,
			Most:         s.most,
			Tables:       s.tableSource(),
			IgnoresExits: s.ai == Greedy || s.ai == TrailMax,
			Changing:     v.edited,
			Seed:         s.Seed,
			Difficulty:   s.Difficulty,
		})
	}
	return s.players[side]
}

// tableSource returns the source of tables for solving the game with limited sight, which only Exact does.
func (s *seat) tableSource() player.TableSource {
	if s.ai != Exact {
		return nil
	}
	return func(ctx context.Context, g *game.Game) (*retrograde.Table, error) {
		return s.tables.shelf.Table(ctx, g, s.Memory, s.Jobs)
	}
}

func (s *seat) style(side game.Side) player.Style {
	switch {
	case s.ai == Random:
		return player.Random
	case s.ai == Greedy && side == game.Pursuers:
		return player.Shortest
	case s.Paper:
		return player.Paper
	}
	return player.Together
}
