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
)

// An AI is a way of playing.
type AI string

// The ways of playing. Each plays either side, but for TrailMax.
const (
	Auto      AI = "auto"      // Exact where its table is small enough, and otherwise the stronger of LG and Fitted
	LG        AI = "lg"        // Linguistic Geometry: a search along trajectories and zones
	Fitted    AI = "fitted"    // the same search, with a score that was fitted to exact values
	Exact     AI = "exact"     // perfect play against one evader in view, from a table
	AlphaBeta AI = "alphabeta" // a search of every move, with cuts and a transposition table
	Minimax   AI = "minimax"   // a search of every move, with neither
	Greedy    AI = "greedy"    // each pursuer takes its shortest path; an evader steps away
	TrailMax  AI = "trailmax"  // an evader runs to the cell where it would be caught last
	Random    AI = "random"
)

// A Driver is the search that drives [LG] and [Fitted].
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
	Budget int64 // positions that a search may score for a move; 0 means 4,000 for best-first, and otherwise 40,000
	Memory int64 // bytes for a table or a plan; 0 means 4 GB for Exact, and 256 MB for Auto
	Jobs   int   // cores that build a table; 0 means all

	Driver  Driver // of LG; empty means DriverBestFirst
	Horizon int    // LG's longest trajectory; 0 means any

	// Paper keeps to the rules of the pursuit paper: pieces move at random while no
	// opponent is seen, pursuers go in fixed pairs, and LG searches only along the live
	// trajectories of a few zones. Otherwise the pursuers track and sweep for unseen
	// evaders, and form teams as they are needed.
	Paper bool

	// MoveTime, if set, ends each move's search by the clock. Then there is no
	// budget unless one is given, and the moves depend on the machine.
	MoveTime time.Duration

	// Difficulty is from 1, for pieces that are often careless, to 5, for their best
	// play. 0 means 5.
	Difficulty int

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
	defaultZoneBudget = 4000
	defaultMemory     = 4 << 30
	defaultAutoMemory = 256 << 20
)

// A searcher makes the engines that play a player's duels, and shares the budget among them.
type searcher struct {
	PlayerOptions
	ai      AI
	counts  search.Counts // of the move in hand
	shares  int           // how many searches the move in hand may be split into
	explain func(*lg.Account)
}

// newSearcher checks the options and fills in their defaults.
func newSearcher(ai AI, o PlayerOptions) (*searcher, error) {
	ai = cmp.Or(ai, Auto)
	if !slices.Contains([]AI{Auto, LG, Fitted, Exact, AlphaBeta, Minimax, Greedy, TrailMax, Random}, ai) {
		return nil, badInput("use auto, lg, fitted, exact, alphabeta, minimax, greedy, trailmax or random", "there is no player %q", ai)
	}
	o.Driver = cmp.Or(o.Driver, DriverBestFirst)
	if !slices.Contains(lg.Drivers, lg.Driver(o.Driver)) {
		return nil, badInput("use best-first, alphabeta, minimax, depth-first, hill-climbing or brute-force", "there is no driver %q", o.Driver)
	}
	if min(o.Budget, o.Memory, int64(o.Jobs), int64(o.MoveTime), int64(o.Horizon)) < 0 {
		return nil, badInput("give 0 for the default", "a budget, memory, number of jobs, time or horizon cannot be negative")
	}
	if ai == Auto {
		o.Memory = cmp.Or(o.Memory, defaultAutoMemory)
	}
	o.Memory = cmp.Or(o.Memory, defaultMemory)
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	return &searcher{PlayerOptions: o, ai: ai}, nil
}

// clock gives a search its share of the move.
func (s *searcher) clock(ctx context.Context) (context.Context, func(), int64) {
	shares := int64(max(1, s.shares))
	if s.MoveTime == 0 {
		return ctx, func() {}, cmp.Or(s.Budget, s.usualBudget()) / shares
	}
	timed, stop := context.WithTimeout(ctx, s.MoveTime/time.Duration(shares))
	return timed, stop, cmp.Or(s.Budget, 1<<60) / shares
}

func (s *searcher) usualBudget() int64 {
	if s.ai == AlphaBeta || s.ai == Minimax || s.Paper || s.Driver != DriverBestFirst {
		return defaultMoveBudget
	}
	return defaultZoneBudget
}

// planTime is a safe bound on the time that it takes to work out a byte of a plan.
const planTime = 100 * time.Nanosecond

func (s *searcher) zoneMaker() *lg.Maker {
	m := &lg.Maker{Driver: lg.Driver(s.Driver), Horizon: s.Horizon, Memory: s.Memory, Counts: &s.counts}
	if s.MoveTime > 0 {
		m.Memory = min(m.Memory, int64(s.MoveTime/planTime))
	}
	switch {
	case s.ai == Fitted:
		m.Style = lg.Fitted
	case s.ai == Auto:
		m.Style = lg.Strongest
	case s.Paper:
		m.Style = lg.Paper
	}
	return m
}

// engines returns the maker of the AI's duel engines on a board, and the most pursuers that
// a duel takes. Random, and Greedy as the pursuers, play no duels and do not call it.
func (s *searcher) engines(b *Board) (player.Maker, func(*game.Game) int) {
	exact := player.Exact(&b.shelf, s.Memory, s.Jobs)
	geometric := player.Geometric(s.zoneMaker(), s.clock, s.explain)
	switch s.ai {
	case Auto:
		return player.Either(exact, geometric, s.Memory)
	case LG, Fitted:
		return geometric, player.Few
	case Greedy:
		return player.StepAway, player.Everyone
	case TrailMax:
		return player.TrailMax, player.Everyone
	case AlphaBeta, Minimax:
		return player.Searching(s.ai == AlphaBeta, s.clock, &s.counts), player.Searchable
	default:
		return exact, player.Everyone
	}
}
