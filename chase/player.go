package chase

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Player chooses a side's move: a cell for each of its pieces.
type Player func(ctx context.Context, v *View) ([]tilemap.Cell, error)

// An AI is a way of playing.
type AI string

// The ways of playing. Each plays either side, but for TrailMax.
const (
	Auto      AI = "auto"      // Exact where its table is small enough, and otherwise LG
	LG        AI = "lg"        // Linguistic Geometry: a search along trajectories and zones
	Exact     AI = "exact"     // perfect play against one evader in view, from a table
	AlphaBeta AI = "alphabeta" // a search of every move, with cuts and a transposition table
	Minimax   AI = "minimax"   // a search of every move, with neither
	Greedy    AI = "greedy"    // each pursuer takes its shortest path; an evader steps away
	TrailMax  AI = "trailmax"  // an evader runs to the cell where it would be caught last
	Random    AI = "random"
)

// A Driver is the search that drives [LG].
type Driver string

// The drivers. All but DriverBruteForce try only moves along trajectories.
const (
	DriverBestFirst    Driver = "best-first" // lengthens the best line, and proves the end of the game
	DriverAlphaBeta    Driver = "alphabeta"
	DriverMinimax      Driver = "minimax"
	DriverDepthFirst   Driver = "depth-first"   // seeks a proof, and failing that climbs
	DriverHillClimbing Driver = "hill-climbing" // takes the move with the best score
	DriverBruteForce   Driver = "brute-force"   // tries every move, and scores by zones
)

// PlayerOptions adjust a player.
type PlayerOptions struct {
	_ [0]func() // so that fields of any type can be added

	Seed   uint64
	Budget int64 // positions that a search may score for a move; 0 means 40,000
	Memory int64 // bytes for a table; 0 means 4 GB for Exact, and 256 MB for Auto
	Jobs   int   // cores that build a table; 0 means all

	Driver  Driver // of LG; empty means DriverBestFirst
	Horizon int    // LG's longest trajectory; 0 means any

	// Paper keeps to the rules of the pursuit paper: pieces move at random while no
	// opponent is seen, and pursuers go in fixed pairs. Otherwise the pursuers track
	// and sweep for unseen evaders, and form teams as they are needed.
	Paper bool

	// MoveTime, if set, ends each move's search by the clock. Then there is no
	// budget unless one is given, and the moves depend on the machine.
	MoveTime time.Duration

	// Work, if set, has the player's searches added to it.
	Work *Work
}

// Work measures a search. Every method counts alike.
type Work struct {
	Nodes  int64 // positions entered
	Scored int64 // positions entered, evaluated or tested, once each time
}

const (
	defaultMoveBudget = 40_000
	defaultMemory     = 4 << 30
	defaultAutoMemory = 256 << 20
)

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
	if ai = cmp.Or(ai, Auto); !slices.Contains([]AI{Auto, LG, Exact, AlphaBeta, Minimax, Greedy, TrailMax, Random}, ai) {
		return nil, badInput("use auto, lg, exact, alphabeta, minimax, greedy, trailmax or random", "there is no player %q", ai)
	}
	if o.Driver = cmp.Or(o.Driver, DriverBestFirst); !slices.Contains(lg.Drivers, lg.Driver(o.Driver)) {
		return nil, badInput("use best-first, alphabeta, minimax, depth-first, hill-climbing or brute-force", "there is no driver %q", o.Driver)
	}
	if min(o.Budget, o.Memory, int64(o.Jobs), int64(o.MoveTime), int64(o.Horizon)) < 0 {
		return nil, badInput("give 0 for the default", "a budget, memory, number of jobs, time or horizon cannot be negative")
	}
	if ai == Auto {
		o.Memory = cmp.Or(o.Memory, defaultAutoMemory)
	}
	o.Memory, o.Jobs = cmp.Or(o.Memory, defaultMemory), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	return &seat{ai: ai, PlayerOptions: o}, nil
}

// A seat is a player's place at a match.
type seat struct {
	PlayerOptions
	ai      AI
	game    *game.Game
	players [2]player.Player
	counts  search.Counts
	shares  int // searches that the move in hand may be split into
	explain func(*lg.Account)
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

// clock gives a search its share of the move.
func (s *seat) clock(ctx context.Context) (context.Context, func(), int64) {
	shares := int64(max(1, s.shares))
	if s.MoveTime == 0 {
		return ctx, func() {}, cmp.Or(s.Budget, defaultMoveBudget) / shares
	}
	timed, stop := context.WithTimeout(ctx, s.MoveTime/time.Duration(shares))
	return timed, stop, cmp.Or(s.Budget, 1<<60) / shares
}

// hire returns the player of a side, or nil if the AI does not play that side.
func (s *seat) hire(b *Board, side game.Side) player.Player {
	maker, most := player.Exact(&b.shelf, s.Memory, s.Jobs), player.Everyone
	geometric := player.Geometric(&lg.Maker{Driver: lg.Driver(s.Driver), Horizon: s.Horizon, Counts: &s.counts}, s.clock, s.explain)
	random := rng.New(s.Seed, "random player", int(side))
	switch s.ai {
	case Auto:
		maker, most = player.Either(maker, geometric, s.Memory)
	case LG:
		maker, most = geometric, player.Few
	case Random:
		return player.Random(random)
	case Greedy:
		if maker = player.StepAway; side == game.Pursuers {
			return player.Shortest()
		}
	case TrailMax:
		if maker = player.TrailMax; side == game.Pursuers {
			return nil
		}
	case AlphaBeta, Minimax:
		maker, most = player.Searching(s.ai == AlphaBeta, s.clock, &s.counts), player.Searchable
	}
	if s.Paper {
		return player.Paper(maker, most, random)
	} else if side == game.Pursuers {
		return player.Pursuers(maker, most, random)
	}
	return player.Evaders(maker, most)
}
