package chase

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/pursuit/solve"
	"github.com/quarry-maps/quarry/tilemap"
)

// SolveOptions say what to solve. The zero value asks for the fewest pursuers that
// win, by a table: the cop number, with its capture time.
type SolveOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Pursuers all have starts, or none has and they choose their own. If there are none, the
	// fewest walkers that win are found. With exits, to hold them for ever is to win.
	Pursuers []Piece

	// Evaders are by default one that walks. One with no start chooses it after the
	// pursuers. Several need starts, and a search.
	Evaders []Piece

	// Method is [Exact], the default, for a table; "table" means the same. [LG], [AlphaBetaCut],
	// [AlphaBeta] and [Minimax] are searches. They give the same values, but take neither exits
	// nor limited sight.
	Method AI

	Play   bool  // give a line of perfect play
	Memory int64 // bytes; 0 means 4 GB
	Budget int64 // positions that a search may score; 0 means 200 million
	Jobs   int   // cores that build a table; 0 means all

	// These are the variants of the rules, as in [Rules].
	Exits         []tilemap.Cell
	Exclusive     bool
	Lazy          bool
	CaptureRadius int

	// Sight and Occlusion limit what the pursuers see, as in [Rules]. The evader still sees
	// everything, so the value is what the pursuers can guarantee. They know an evader's start
	// if it is given. An [Exact] player plays their strategy.
	Sight     int
	Occlusion bool

	// Progress, if set, is called often during a long solve, on the caller's goroutine. It is
	// told how many pursuers and turns are being tried, and how much of that is done, from 0 to 1.
	Progress func(pursuers, turns int, done float64)
}

// A Solution is the value of a chase. The pursuers prefer the soonest capture, then to guard the
// exits for ever, and then the latest escape.
type Solution struct {
	Cells    int  // open cells
	Pursuers int  // as given, or else the fewest that win
	Capture  bool // they force the capture of every evader...
	Turns    int  // ...in this many turns

	// Starts are the pursuers' cells, as given or as they best choose them. There are
	// none if no choice wins and there are no exits.
	Starts []tilemap.Cell

	// Loop, where the chase never ends, is the evader's cell on each turn of a round that it
	// repeats for ever. The pursuers take shortest paths, as far as they can while they hold
	// the exits. With limited sight there is none.
	Loop []tilemap.Cell

	// Play, if asked for, is the start and the state after each side's move: up to the
	// capture, to the evader on its exit, or to the end of the first round of the loop.
	Play []State

	Work // of a search

	Escape      bool // the evader forces its way out by an exit...
	EscapeTurns int  // ...in this many turns
}

const defaultProofBudget = 200_000_000

// A solver is a call of [Solve], with its defaults filled in.
type solver struct {
	SolveOptions
	counts search.Counts
}

// Solve solves a chase exactly. A table's memory is worked out first, and one that
// would not fit is refused at once. With a [*tilemap.LimitError], the Solution still
// gives the cells, the pursuers that were being tried, and the work.
func Solve(ctx context.Context, b *Board, o SolveOptions) (Solution, error) {
	if solution, done := b.solveSmall(&o); done {
		return solution, nil
	}
	s := &solver{SolveOptions: o}
	request, err := s.request(b)
	if err != nil {
		return Solution{}, err
	}
	result, err := solve.Solve(ctx, request)
	solution := Solution{Cells: b.size, Pursuers: result.Pursuers}
	solution.Nodes = s.counts.Nodes + result.Counts.Nodes
	solution.Scored = s.counts.Scored + result.Counts.Scored
	if err == nil {
		solution.fill(request.Game.Board, result)
	}
	return solution, err
}

func (s *Solution) fill(b *game.Board, r solve.Result) {
	s.Capture = r.Value < retrograde.Never
	s.Escape = r.Value > retrograde.Never
	if s.Capture {
		s.Turns = r.Value
	}
	if s.Escape {
		s.EscapeTurns = retrograde.EscapeTurns(r.Value)
	}
	if r.Starts != nil {
		s.Starts = cellsOf(b, r.Starts)
	}
	if r.Loop != nil {
		s.Loop = cellsOf(b, r.Loop)
	}
	for _, at := range r.Line {
		s.Play = append(s.Play, stateOf(b, at))
	}
}

// request checks the options, fills in their defaults, and returns them as the engine takes them.
func (s *solver) request(b *Board) (r solve.Request, err error) {
	s.Method = cmp.Or(AI(strings.ToLower(string(s.Method))), Exact)
	if s.Method == "table" {
		s.Method = Exact
	}
	if err := cmp.Or(s.checkMethod(), s.checkStarts(), s.checkLimits()); err != nil {
		return r, err
	}
	s.fillLimits()
	r = solve.Request{Fewest: len(s.Pursuers) == 0, Play: s.Play, Memory: s.Memory, Budget: s.Budget, Jobs: s.Jobs, Progress: s.Progress}
	if r.Fewest {
		s.Pursuers = []Piece{{}}
	}
	if s.Method != Exact {
		r.Prover = s.prover
	}
	r.Game, r.Start, err = s.game(b)
	if err != nil {
		return r, err
	}
	if !s.Play { // Among equally good moves, a finished table may choose others than a new one would.
		r.Table = b.shelf.Find(r.Game)
	}
	r.Game.Occlusion = s.Occlusion
	if s.Sight != 0 {
		r.Game.Sight = max(0, s.Sight)
	}
	return r, b.checkApart(r.Game, r.Start)
}

// game returns the game of the options in full view, and its start.
func (o *SolveOptions) game(b *Board) (*game.Game, game.Position, error) {
	evaders := o.Evaders
	if len(evaders) == 0 {
		evaders = []Piece{{}}
	}
	g, start, err := b.newGame(o.Pursuers, evaders)
	if err != nil {
		return nil, start, err
	}
	g, err = b.withRules(g, o.Exits, o.Exclusive, o.Lazy, o.CaptureRadius)
	if err == nil && o.Exclusive && len(o.Pursuers) > b.size {
		err = badInput("use fewer", "%d pursuers that never share a cell do not fit on %d", len(o.Pursuers), b.size)
	}
	return g, start, err
}

// checkApart returns an error if two friends share a cell against the rules.
func (b *Board) checkApart(g *game.Game, at game.Position) error {
	for side := range game.Side(2) {
		if fault, i := g.CheckMove(side, at, at[side]); fault == game.SharesCell {
			cell := live.Ground{Board: g.Board, Map: b.source}.Name(g.Cells[at[side][i]])
			return badInput("give each its own, since cells are exclusive", "two %vs are at %s", side, cell)
		}
	}
	return nil
}

func countPlaced(pieces []Piece) (n int) {
	for _, p := range pieces {
		if p.Start != nil {
			n++
		}
	}
	return n
}

func (o *SolveOptions) limitsSight() bool { return o.Sight != 0 || o.Occlusion }

func (o *SolveOptions) checkMethod() error {
	switch {
	case !slices.Contains([]AI{Exact, LG, AlphaBetaCut, AlphaBeta, Minimax}, o.Method):
		return badInput("use table, lg, alphabeta-cut, alphabeta or minimax", "there is no method %q", o.Method)
	case o.Sight < Blind:
		return badInput("give a distance, or 0 for no limit", "the sight cannot be %d", o.Sight)
	case len(o.Evaders) > 1 && (o.limitsSight() || len(o.Exits) > 0):
		return badInput("give one evader", "%d evaders cannot be solved with exits or limited sight", len(o.Evaders))
	case o.Method != Exact && (o.limitsSight() || len(o.Exits) > 0):
		return badInput(advice.MethodTable, "the method %s takes neither exits nor limited sight", o.Method)
	}
	return nil
}

func (o *SolveOptions) checkStarts() error {
	pursuers, evaders := countPlaced(o.Pursuers), countPlaced(o.Evaders)
	switch {
	case pursuers > 0 && pursuers < len(o.Pursuers):
		return badInput("give all their starts, or none", "only %d of the %d pursuers have a start", pursuers, len(o.Pursuers))
	case evaders > 0 && pursuers == 0:
		return badInput("give their starts too, or none at all", "an evader has a start but the pursuers, who choose first, have none")
	case len(o.Evaders) > 1 && (o.Method == Exact || evaders < len(o.Evaders)):
		return badInput("give one evader, or give every start and the method lg",
			"%d evaders can be solved only by a search from given starts", len(o.Evaders))
	}
	return nil
}

func (o *SolveOptions) checkLimits() error {
	if min(o.Memory, o.Budget, int64(o.Jobs)) < 0 {
		return badInput("give 0 for the default", "a budget, memory or number of jobs cannot be negative")
	}
	return nil
}

func (o *SolveOptions) fillLimits() {
	o.Memory = cmp.Or(o.Memory, defaultMemory)
	o.Budget = cmp.Or(o.Budget, defaultProofBudget)
	if o.Jobs == 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
}
