package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A SolveRequest asks for the exact value of a chase.
type SolveRequest struct {
	Board *chase.Board `json:"-"`

	// Pursuer and Evader are the pieces that are given one by one, and Pursuers and Evaders how
	// many there are in all. With no pursuers, the fewest that win are found.
	Pursuer  []chase.Piece `json:"pursuer,omitempty"`
	Evader   []chase.Piece `json:"evader,omitempty"`
	Pursuers int           `json:"pursuers,omitempty"`
	Evaders  int           `json:"evaders,omitempty"`

	Variants
	Sight     *int `json:"sight,omitempty"` // the pursuers'; nil for no limit
	Occlusion bool `json:"occlusion,omitempty"`

	Method string `json:"method,omitempty"` // by default "table"
	Play   bool   `json:"play,omitempty"`
	All    bool   `json:"all,omitempty"`    // also find the worst position
	Memory int64  `json:"memory,omitempty"` // bytes
	Budget int64  `json:"budget,omitempty"`
	Jobs   int    `json:"jobs,omitempty"`

	Progress func(pursuers, turns int, done float64) `json:"-"`
}

// SolveMethods are the names of the ways to solve a chase.
var SolveMethods = []string{"table", "lg", "alphabeta-cut", "alphabeta", "minimax"}

func badSolve(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

func (r *SolveRequest) byTable() bool  { return r.Method == "" || strings.EqualFold(r.Method, "table") }
func (r *SolveRequest) inFog() bool    { return r.Sight != nil || r.Occlusion }
func (r *SolveRequest) hasExits() bool { return r.Exits || len(r.Exit) > 0 }

// Check returns an error if the request is wrong whatever its board.
func (r *SolveRequest) Check() error {
	switch {
	case !r.byTable() && !slices.Contains(SolveMethods, strings.ToLower(r.Method)):
		return badSolve("use table, lg, alphabeta-cut, alphabeta or minimax", "there is no method %q", r.Method)
	case r.Budget < 0:
		return badSolve("give 1 or more", "--budget cannot be %d", r.Budget)
	case min(r.Pursuers, r.Evaders) < 0 || max(r.Pursuers, r.Evaders) > mostSolvedPieces:
		return badSolve(fmt.Sprintf("give from 1 to %d", mostSolvedPieces), "a side cannot have so many pieces")
	case r.CaptureRadius < 0:
		return badSolve("give a number of moves from 0", "--capture-radius cannot be %d", r.CaptureRadius)
	case r.Sight != nil && *r.Sight < 0:
		return badSolve("give a distance from 0, or leave it out", "--sight cannot be %d", *r.Sight)
	case slices.ContainsFunc(r.Pursuer, hasOwnSight) || slices.ContainsFunc(r.Evader, hasOwnSight):
		return badSolve("leave it out, and give all the pursuers one --sight", "a piece with a sight or a cone of its own cannot be solved")
	case r.All && !r.byTable():
		return badSolve("leave out --all or --method", "--all needs the table, and %s solves one position", r.Method)
	case r.All && r.inFog():
		return badSolve("leave out --all, or --sight and --occlusion", "--all needs the pursuers to see everything")
	case !r.byTable() && (r.inFog() || r.hasExits()):
		return badSolve("leave out --method", "the method %s takes neither exits nor limited sight", r.Method)
	}
	return nil
}

const mostSolvedPieces = 1024

func hasOwnSight(p chase.Piece) bool { return p.Sight != 0 || p.Cone != 0 }

// A SolveResult is the answer to a [SolveRequest].
type SolveResult struct {
	chase.Solution
	Name  string // of the board; the caller sets it
	Notes []string

	// Worst is the most turns that any position takes, if all were asked for. It is -1 if the
	// evader is not captured from some.
	Worst int

	// Limit is what stopped the solver, if anything did. Then only the cells, the pursuers and the work are known.
	Limit error

	board                         *chase.Board
	searched, hasExits, all, play bool
}

// Solve solves a chase. If a limit stops it after the board has been looked at, the result says so
// too, and its JSON is worth giving.
func Solve(ctx context.Context, r *SolveRequest) (SolveResult, error) {
	result := SolveResult{
		board:    r.Board,
		searched: !r.byTable() || r.inFog(),
		hasExits: r.hasExits(),
		all:      r.All,
		play:     r.Play,
	}
	var o chase.SolveOptions
	err := r.fill(&o, &result)
	if err == nil && r.All && len(o.Pursuers) > 0 {
		_, _ = chase.NewTable(ctx, r.Board, o) // The board keeps it for both steps below, which report any error.
	}
	if err == nil {
		result.Solution, err = chase.Solve(ctx, r.Board, o)
	}
	if err == nil && r.All {
		err = result.findWorst(ctx, o)
	}
	if err != nil && result.Cells > 0 && errors.As(err, new(*tilemap.LimitError)) {
		result.Limit = err
	}
	return result, err
}

// fill checks the request and sets the options for it. It adds to the result's notes.
func (r *SolveRequest) fill(o *chase.SolveOptions, result *SolveResult) (err error) {
	if err := r.Check(); err != nil {
		return err
	}
	if r.Board == nil {
		return badSolve("give a map or a graph", "there is no board")
	}
	*o = chase.SolveOptions{
		Pursuers:      r.Pursuer,
		Evaders:       r.Evader,
		Method:        chase.AI(r.Method),
		Play:          r.Play,
		Memory:        r.Memory,
		Budget:        r.Budget,
		Jobs:          r.Jobs,
		Exclusive:     r.Exclusive,
		Lazy:          r.Lazy,
		CaptureRadius: r.CaptureRadius,
		Occlusion:     r.Occlusion,
		Progress:      r.Progress,
	}
	if r.Sight != nil {
		o.Sight = cmp.Or(*r.Sight, chase.Blind)
	}
	m := r.Board.Map()
	if r.hasExits() {
		o.Exits, err = r.ExitsOn(m)
		if err != nil {
			return err
		}
	}
	if m != nil {
		if note := o.TakeStarts(m); note != "" {
			result.Notes = append(result.Notes, note)
		}
	}
	if r.Pursuers > 0 {
		o.Pursuers, err = SidePieces(nil, chase.Pursuers, o.Pursuers, r.Pursuers)
	}
	if r.Evaders > 0 && err == nil {
		o.Evaders, err = SidePieces(nil, chase.Evaders, o.Evaders, r.Evaders)
	}
	return err
}

func (s *SolveResult) findWorst(ctx context.Context, o chase.SolveOptions) error {
	if len(o.Pursuers) == 0 {
		o.Pursuers = make([]chase.Piece, s.Pursuers)
	}
	table, err := chase.NewTable(ctx, s.board, o)
	if err != nil {
		return err
	}
	worst, always := table.Worst()
	s.Worst = worst
	if !always {
		s.Worst = -1
	}
	return nil
}
