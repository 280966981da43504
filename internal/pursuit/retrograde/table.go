// Package retrograde solves the chase of one evader exactly, for every position at once.
//
// It keeps a row for each way to place the pursuers, with a bit for each cell in which the
// evader, being to move, can outlast t more turns. One round takes t to t+1. It moves the
// pursuers one at a time, as Petr, Portier and Versteegen do, so that the cost grows with
// their number and not with their joint moves.
//
// With exits, a second pass applies the same rounds to rows that begin empty. After t rounds
// they hold the cells from which the evader gets out within t moves.
package retrograde

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Options say what is wanted of a table. The zero value runs it to the end and keeps only who wins.
type Options struct {
	Values bool // keep the value of every position
	Jobs   int

	// UntilWon stops at the first round in which some placing of the pursuers captures
	// wherever the evader starts.
	UntilWon bool

	// OnlyEscapes makes no round of the first pass, and so looks for no capture but at the start.
	// It needs exits.
	OnlyEscapes bool

	// Until, if set, is asked before each round of the first pass whether to stop.
	Until func(*Table) bool

	// Progress, if set, is told the round that is being made, from 1, and how much of it is
	// done, from 0 to 1. It is called on the goroutine that builds the table.
	Progress func(round int, done float64)

	Memory int64 // bytes that the values may grow the table to; 0 for any

	kernels   *kernels
	imageCost float64 // for tests: if not 0, it replaces the constant
}

// A Table is a solved game. It does not change once built.
type Table struct {
	Rounds int
	Final  bool // another round would change nothing

	// Best is the first placing of the pursuers that captures soonest wherever the evader
	// then starts, and Turns is how soon. It is nil if none was found.
	Best  []int32
	Turns int

	// Guard is set if there are exits and no placing captures.
	Guard Guard

	game     *game.Game
	placings *placings
	layout   *layout
	safe     *layer // the cells in which the evader is not captured
	out      *layer // the cells from which it gets out; nil without the second pass
	longest  int    // the most turns that a capture takes, or Never
}

// A Guard says how well the pursuers keep an evader from the exits, if it chooses its start after them.
type Guard struct {
	Placing []int32 // one of the best
	Value   int     // of that placing
	Holding int     // how many solved placings hold the exits for ever
	Leaks   int     // the fewest cells from which the evader gets out, against any placing
}

// A layer is the rows of one pass.
type layer struct {
	rows   []uint64
	rounds int

	// planes hold the values, a plane to a digit of the Gray code. Each round adds its rows into
	// the one digit that changes with it. A bit that is set from round a to round b thus leaves
	// the sum of the codes of a and b.
	planes [][]uint64
}

// changedIn returns the round at one end of the time for which a bit was set, given the round at
// the other end. The bit's row begins at the given word.
func (l *layer) changedIn(word int, bit int32, otherEnd int) int {
	sum := 0
	for _, plane := range slices.Backward(l.planes) {
		digit := sum & 1
		if has(plane[word:], bit) {
			digit ^= 1
		}
		sum = 2*sum + digit
	}
	return sum ^ otherEnd
}

// Build solves a game of one evader, whose size the caller has checked with [Fit].
func Build(ctx context.Context, g *game.Game, o Options) (*Table, error) {
	plan := newPlan(g, len(g.Pieces[game.Pursuers]), &o)
	need := headroom.Need{Bytes: plan.bytes(o.Jobs)}
	if err := need.Check("the table", "use a smaller board or fewer pursuers"); err != nil {
		return nil, err
	}
	if plan.numbering == nil {
		plan.numbering = newNumbering(g, []game.Symmetry{game.Identity(len(g.Cells))})
	}
	placings, err := newPlacings(ctx, g, plan.numbering)
	if err != nil {
		return nil, err
	}
	t := &Table{game: g, placings: placings, layout: newLayout(g.Board, evaderStep(g)), longest: Never}
	s := newSweep(ctx, t, o, plan)
	done := func() bool { return o.UntilWon && t.Best != nil || o.Until != nil && o.Until(t) }
	if err := s.findCaptures(ctx, func() bool { return o.OnlyEscapes || done() }); err != nil {
		return nil, err
	}
	if len(g.Exits) > 0 && (t.Final || o.OnlyEscapes) && !done() {
		err = s.findEscapes(ctx)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// evaderStep returns the reach that the evader's move is made of. One that can be blocked
// takes its steps one at a time.
func evaderStep(g *game.Game) *game.Reach {
	evader := g.Pieces[game.Evaders][0]
	if g.CanBeBlocked(evader.Gait) {
		return g.Walk
	}
	return evader.Reach
}

// Bytes returns the memory that the table's rows take.
func (t *Table) Bytes() int64 {
	var words int64
	for _, l := range []*layer{t.safe, t.out} {
		if l != nil {
			words += int64(len(l.rows)) + int64(len(l.planes))*int64(t.placings.solved*t.layout.words)
		}
	}
	return 8*words + 4*int64(len(t.placings.rows))
}
