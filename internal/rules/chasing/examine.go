package chasing

import (
	"context"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Report is what playable.ChaseReport gives.
type Report struct {
	tilemap.Verdict
	Simulated   bool
	Pursuers    int
	Capture     bool
	Starts      chase.State
	Survival    []int
	Edits       []WallEdit
	Tried       int
	Exits       []tilemap.Cell
	Escape      bool
	EscapeTurns int
}

// Examine judges a map as [Judge] does, and says more. It plays matches on a map that is too large to solve.
func Examine(ctx context.Context, m *tilemap.Map, o Options) (*Report, error) {
	a, err := newArena(m, o)
	if err != nil {
		return nil, err
	}
	if a.TaggedExits && !a.hasExits() {
		return nil, a.noExitError()
	}
	if blocked := a.blocked("exit", a.Rules.Exits); blocked != nil {
		return nil, a.badInput("give an open cell", "%s", blocked[0].Cause)
	}
	asked := a.Options // Judging fills in the best starts.

	r := &Report{Pursuers: a.Pursuers, Exits: a.Rules.Exits}
	r.Verdict, err = a.judge(ctx)
	var limit *tilemap.LimitError
	if errors.As(err, &limit) {
		return r, a.simulate(ctx, r, limit)
	}
	if err != nil {
		return nil, err
	}
	r.Capture = a.capture
	r.Escape = a.escape
	r.EscapeTurns = a.escapeTurns
	r.Starts = a.Starts
	if a.unfit() != "" || a.PlaceStarts && !a.capture {
		return r, nil
	}
	if err := a.illustrate(ctx, r); err != nil && !isLimit(err) {
		return nil, err
	}
	return r, a.tryEdits(ctx, r, asked)
}

func isLimit(err error) bool { return errors.As(err, new(*tilemap.LimitError)) }

// illustrate adds the path and the survival times.
func (a *arena) illustrate(ctx context.Context, r *Report) error {
	b, err := chase.NewBoard(a.m)
	if err != nil {
		return err
	}
	o := a.solveOptions(a.Pursuers, a.Starts)
	o.Play = true
	s, err := chase.Solve(ctx, b, o)
	if err != nil || s.Play == nil {
		return err
	}
	r.Starts = s.Play[0]
	r.Path = pathOf(s)
	if len(r.Problems) > 0 && s.Loop != nil {
		r.Problems[0].Cells = s.Loop
	}
	if a.inFog() {
		return nil
	}

	o.Evaders = nil
	table, err := chase.NewTable(ctx, b, o)
	if err != nil {
		return err
	}
	r.Survival, err = table.Survival(r.Starts.Pursuers)
	return err
}

// pathOf returns the cells that the first evader passes through, or its loop with the first cell repeated at the end.
func pathOf(s chase.Solution) (path []tilemap.Cell) {
	if s.Loop != nil {
		return slices.Concat(s.Loop, s.Loop[:1])
	}
	for _, state := range s.Play {
		if c := state.Evaders[0]; c != chase.Gone {
			path = append(path, c)
		}
	}
	return slices.Compact(path)
}
