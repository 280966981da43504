// Package fog solves the chase exactly when the pursuers have limited sight and the evader sees all.
//
// The pursuers look at the start and after each side's move. What they know is a belief: the set
// of cells in which the evader may be. The value of a belief is the best that they can guarantee,
// on the scale of package retrograde.
//
// The solver deepens a search over beliefs one turn at a time. It starts from the values of the
// game in full view, which are lower bounds, and remembers bounds that carry over to the
// subsets or supersets of a belief. Between depths it works on a proof that no depth is enough.
package fog

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options limit a solver.
type Options struct {
	Budget int64 // moves that one call may look at
	Memory int64 // bytes, beside the table

	// Progress, if set, is told the number of turns that is being tried, and how much of it is
	// done, from 0 to 1.
	Progress func(turns int, done float64)
}

// Counts say how much work a solver has done.
type Counts struct {
	Nodes  int64 // beliefs whose moves were listed
	Scored int64 // moves looked at
}

// A Solver solves one game, and keeps what it learns. That makes later calls quicker, and never
// changes a value or a move. It is for one goroutine.
type Solver struct {
	Options
	Counts Counts

	game     *game.Game
	alike    bool
	table    *retrograde.Table
	stepper  *retrograde.Stepper
	placings map[string]*placing
	sights   []set // by cell

	// These belong to the present call.
	ctx       context.Context
	err       error
	lastStep  int64
	nextCheck int64

	pass        int32 // counts the depths that have been tried
	bytes       int64
	bytesAsked  int64 // what the system has been found to have room for
	candidates  []candidate
	assumptions []*placing

	// These are scratch space.
	stack   stack
	scratch set
	flood   *game.Flood
	values  []int
	sorted  []int32
	key     []byte
}

// Check returns an error if the solver does not take a game.
func Check(g *game.Game) error {
	for _, p := range g.Pieces[game.Pursuers] {
		if g.CanBeBlocked(p.Gait) {
			return &tilemap.InputError{
				Cause: "with limited sight and exclusive cells, a fast pursuer cannot know which of its moves are allowed",
				Mend:  "give the pursuers the speed 1, or leave out one of the two rules",
			}
		}
	}
	return nil
}

// New returns the solver of a game with one evader, which has passed [Check]. The table must be
// that of the same game in full view, and be final and hold values.
func New(g *game.Game, table *retrograde.Table, o Options) *Solver {
	stepper := table.NewStepper()
	return &Solver{
		Options:  o,
		game:     g,
		alike:    g.Alike(game.Pursuers),
		table:    table,
		stepper:  stepper,
		placings: map[string]*placing{},
		sights:   make([]set, len(g.Cells)),
		stack:    stack{words: stepper.Words},
		scratch:  make(set, stepper.Words),
		flood:    game.NewFlood(len(g.Cells)),
		values:   make([]int, len(g.Cells)),
	}
}

// begin starts a call.
func (s *Solver) begin(ctx context.Context) {
	s.ctx = ctx
	s.err = nil
	s.lastStep = s.Counts.Scored + min(s.Budget, 1<<62)
	s.nextCheck = 0
}

// spend counts some work, and now and then sets s.err if the call must stop.
func (s *Solver) spend(steps int) {
	s.Counts.Scored += int64(steps)
	if s.Counts.Scored < s.nextCheck || s.err != nil {
		return
	}
	s.nextCheck = s.Counts.Scored + 256
	bytes := s.bytes + int64(len(s.stack.sets))*frameBytes
	switch {
	case s.Counts.Scored > s.lastStep:
		s.err = &tilemap.LimitError{Cause: fmt.Sprintf("the search used its budget of %d positions", s.Budget), Mend: advice.RaiseBudget}
	case bytes > s.Memory:
		s.err = &tilemap.LimitError{Cause: fmt.Sprintf("the search filled its %d MB", s.Memory>>20), Mend: advice.MoreMemory}
	case len(s.stack.sets) > maxFrames:
		s.err = &tilemap.LimitError{Cause: "the search went too deep", Mend: "use a smaller board"}
	case bytes > s.bytesAsked+askEvery:
		s.bytesAsked = bytes
		s.err = headroom.Need{Bytes: 2 * askEvery}.Check("the rest of the search", "use a smaller board")
	default:
		s.err = s.ctx.Err()
	}
}

const (
	askEvery   = 32 << 20 // bytes
	frameBytes = 512      // of the goroutine's stack, for each set that is lent
	maxFrames  = 1 << 18
)
