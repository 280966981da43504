// Package solve finds the value of a chase from a start: by a table, by a search, or in fog.
//
// It solves a board part by part, since nobody can leave the part that they are in, and shares
// out among the parts the pursuers that choose their starts.
package solve

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A Request says what to solve.
type Request struct {
	Game *game.Game

	// Start is [game.Hidden] for the pieces that choose their cells. The pursuers all do, or none does.
	Start game.Position

	// Fewest asks for the fewest copies of the game's one pursuer that win. With exits, to hold them is to win.
	Fewest bool

	Play   bool // give a line of perfect play
	Memory int64
	Budget int64 // of the search in fog
	Jobs   int

	// Table, if set, is the final table of the game, with values. It saves building another.
	Table *retrograde.Table

	// Prover makes the search that solves a part. If it is nil, a table does.
	Prover func(ctx context.Context, tree *search.Tree, start []int32) *search.Prover

	// Progress, if set, is told how many pursuers and turns are being tried, and how much of that is done.
	Progress func(pursuers, turns int, done float64)
}

// A Result is the solution of a request.
type Result struct {
	Pursuers int
	Value    int     // on the scale of package retrograde
	Starts   []int32 // nil if the pursuers choose them, and all are equally bad
	Loop     []int32 // the evader's round, if the chase never ends
	Line     []game.Position
	Counts   search.Counts // of the search in fog
}

type solver struct {
	Request
	parts  []*part
	used   int // pursuers that have been given to a part
	counts search.Counts
}

// Solve solves a request. With an error, the result still gives the pursuers that were being tried, and the counts.
func Solve(ctx context.Context, r Request) (Result, error) {
	s := &solver{Request: r}
	decisive, err := s.solveParts(ctx)
	result := Result{Pursuers: len(s.Start[game.Pursuers]), Counts: s.counts}
	if s.Fewest {
		result.Pursuers = s.used
	}
	if err == nil {
		s.join(&result, decisive)
	}
	return result, err
}

// choosing reports whether the pursuers choose their starts.
func (s *solver) choosing() bool { return s.Start[game.Pursuers][0] == game.Hidden }

// join fills in the solution of the whole board, given the part that decides it.
func (s *solver) join(r *Result, decisive *part) {
	starts := slices.Clone(s.Start[game.Pursuers])
	if s.choosing() {
		starts = s.chosenStarts(r.Pursuers)
	}
	r.Value = decisive.value
	if decisive.captures() || !s.choosing() || len(s.Game.Exits) > 0 {
		r.Starts = slices.Clone(starts)
	}
	r.Loop = decisive.global(decisive.loop)
	if !s.Play {
		return
	}
	team := len(decisive.team)
	for _, at := range decisive.line {
		decisive.place(starts, at[:team])
		r.Line = append(r.Line, game.Position{slices.Clone(starts), decisive.global(at[team:])})
	}
}

// chosenStarts returns the cells that k pursuers have chosen in their parts.
func (s *solver) chosenStarts(k int) []int32 {
	starts := slices.Repeat([]int32{game.Hidden}, k)
	for _, p := range s.parts {
		p.place(starts, p.starts)
	}
	spare := s.parts[0].cells[0] // Those that are not needed stand here.
	for i, c := range starts {
		if c != game.Hidden {
			continue
		}
		for s.Game.Exclusive && slices.Contains(starts, spare) {
			spare = (spare + 1) % int32(len(s.Game.Cells))
		}
		starts[i] = spare
	}
	return starts
}
