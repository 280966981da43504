package chase

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// SolveOptions say what to solve. The zero value asks for the fewest pursuers that
// win, by a table: the cop number, with its capture time.
type SolveOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Pursuers all have starts, or none has and they choose their own. If there
	// are none, the fewest walkers that win are found.
	Pursuers []Piece

	// Evaders are by default one that walks. One with no start chooses it after the
	// pursuers. Several need starts, and a search.
	Evaders []Piece

	// Method is [Exact], the default, for a table; or [LG], [AlphaBeta] or [Minimax]
	// for a search. They give the same values.
	Method AI

	Play   bool  // give a line of perfect play
	Memory int64 // bytes; 0 means 4 GB
	Budget int64 // positions that a search may score; 0 means 200 million
	Jobs   int   // cores that build a table; 0 means all
}

// A Solution is the value of a chase in which both sides see everything.
type Solution struct {
	Cells    int  // open cells
	Pursuers int  // as given, or else the fewest that win
	Capture  bool // they force the capture of every evader...
	Turns    int  // ...in this many turns

	// Starts are the pursuers' cells, as given or as they best choose them. There are
	// none if no choice wins.
	Starts []tilemap.Cell

	// Loop, where an evader escapes, is its cell on each turn of a round that it
	// repeats for ever, against pursuers who take shortest paths.
	Loop []tilemap.Cell

	// Play, if asked for, is the start and the state after each side's move: up to the
	// capture, or to the end of the first round of the loop.
	Play []State

	Work // of a search
}

const defaultProofBudget = 200_000_000

// Solve solves a chase exactly. A table's memory is worked out first, and one that
// would not fit is refused at once. With a [*tilemap.LimitError], the Solution still
// gives the cells, the pursuers that were being tried, and the work.
func Solve(ctx context.Context, b *Board, o SolveOptions) (Solution, error) {
	if err := o.check(); err != nil {
		return Solution{}, err
	}
	if s, done := b.solveSmall(&o); done {
		return s, nil
	}
	s := &solver{SolveOptions: o, fewest: len(o.Pursuers) == 0}
	s.Memory, s.Budget, s.Jobs = cmp.Or(o.Memory, defaultMemory), cmp.Or(o.Budget, defaultProofBudget), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	if s.fewest {
		o.Pursuers = []Piece{{}}
	}
	if len(o.Evaders) == 0 {
		o.Evaders = []Piece{{}}
	}
	var err error
	if s.game, s.start, err = b.newGame(o.Pursuers, o.Evaders); err != nil {
		return Solution{}, err
	}
	solution, err := s.solve(ctx)
	solution.Cells, solution.Work = b.size, Work{s.counts.Nodes, s.counts.Scored}
	return solution, err
}

func placed(pieces []Piece) (n int) {
	for _, p := range pieces {
		if p.Start != nil {
			n++
		}
	}
	return n
}

func (o *SolveOptions) check() error {
	switch o.Method = cmp.Or(o.Method, Exact); {
	case !slices.Contains([]AI{Exact, LG, AlphaBetaCut, AlphaBeta, Minimax}, o.Method):
		return badInput("use table, lg, alphabeta-cut, alphabeta or minimax", "there is no method %q", o.Method)
	case placed(o.Pursuers) > 0 && placed(o.Pursuers) < len(o.Pursuers):
		return badInput("give all their starts, or none", "only %d of the %d pursuers have a start", placed(o.Pursuers), len(o.Pursuers))
	case placed(o.Evaders) > 0 && placed(o.Pursuers) == 0:
		return badInput("give their starts too, or none at all", "an evader has a start but the pursuers, who choose first, have none")
	case len(o.Evaders) > 1 && (o.Method == Exact || placed(o.Evaders) < len(o.Evaders)):
		return badInput("give one evader, or give every start and the method lg", "%d evaders can be solved only by a search from given starts", len(o.Evaders))
	}
	return o.checkLimits()
}

func (o *SolveOptions) checkLimits() error {
	if min(o.Memory, o.Budget, int64(o.Jobs)) < 0 {
		return badInput("give 0 for the default", "a budget, memory or number of jobs cannot be negative")
	}
	return nil
}

// solveSmall answers the usual questions of a small connected graph without building anything.
func (b *Board) solveSmall(o *SolveOptions) (s Solution, done bool) {
	if b == nil || b.small[0] == 0 || o.Method != Exact || o.Play || len(o.Evaders) > 0 || len(o.Pursuers) > 2 ||
		slices.ContainsFunc(o.Pursuers, func(p Piece) bool { return p != Piece{} }) || !retrograde.Connected(b.small[:b.size]) {
		return s, false
	}
	near := b.small[:b.size]
	vertices := func(list []int32) []tilemap.Cell {
		cells := make([]tilemap.Cell, len(list))
		for i, v := range list {
			cells[i].X = int(v)
		}
		return cells
	}
	for k := max(1, len(o.Pursuers)); k <= cmp.Or(len(o.Pursuers), 2); k++ {
		if best, turns, won := retrograde.Small(near, k); won {
			return Solution{Cells: b.size, Pursuers: k, Capture: true, Turns: turns, Starts: vertices(best[:k])}, true
		}
	}
	if len(o.Pursuers) == 1 {
		return Solution{Cells: b.size, Pursuers: 1, Loop: vertices(retrograde.SmallLoop(near))}, true
	}
	return s, false
}
