package cli

import (
	"cmp"
	"context"
	"reflect"
	"sync"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// These are what a board may use while others are solved beside it.
const (
	lightMemory = 8 << 20
	lightBudget = 1 << 20
)

// A lightSolver solves a line of graph6 or sparse6 at a time, with little memory and one core.
type lightSolver struct {
	flags   *solveFlags
	request api.SolveRequest
	result  api.SolveResult // of the last graph

	// usual says that the request is one that [retrograde.Small] answers. A batch of small graphs
	// calls that directly, since to make a board of each would double its time.
	usual bool
}

func newLightSolver(f *solveFlags) *lightSolver {
	s := &lightSolver{flags: f, request: f.request}
	r := &s.request
	r.Memory = min(cmp.Or(int64(f.memory), lightMemory), lightMemory)
	r.Budget = min(cmp.Or(r.Budget, lightBudget), lightBudget)
	r.Jobs = 1
	usual := api.SolveRequest{Method: "table", Pursuers: min(r.Pursuers, 2), Memory: r.Memory, Budget: r.Budget, Jobs: 1}
	usual.Lazy = r.Lazy
	s.usual = reflect.DeepEqual(*r, usual)
	return s
}

// solve sets the result to that of a graph, and reports whether it could.
func (s *lightSolver) solve(ctx context.Context, from *source) bool {
	if from.kind != graph.Six {
		return false
	}
	if s.usual && s.result.Capture && s.solveSmall(from.text) {
		return true
	}
	var err error
	s.result, err = solveOne(ctx, from, s.flags, &s.request)
	return err == nil
}

// solveSmall changes the last result, which is a capture, into that of a small graph on which
// the pursuers capture too. It reports whether the line is such a graph.
func (s *lightSolver) solveSmall(line string) bool {
	var near [graph.MaxSmall]uint16
	n := graph.ParseSmall(line, &near)
	if n == 0 || !retrograde.Connected(near[:n]) {
		return false
	}
	best, pursuers, turns := retrograde.Small(near[:n], s.request.Pursuers, s.request.Lazy)
	r := &s.result
	r.Name = line
	r.Cells = n
	r.Pursuers = pursuers
	r.Turns = turns
	r.Starts = r.Starts[:0]
	for _, v := range best[:pursuers] {
		r.Starts = append(r.Starts, tilemap.Cell{X: int(v)})
	}
	return pursuers > 0
}

// solveLightly solves the graphs that take little. The rest are left to be solved one
// at a time, with all the memory and all the cores.
func (a *app) solveLightly(ctx context.Context, some []source, f *solveFlags) []run {
	defer spareSources.put(some)
	solver := newLightSolver(f)
	var runs []run
	last := run{text: spareTexts.get()}
	for i := range some {
		if solver.solve(ctx, &some[i]) {
			last.text = a.appendSolution(last.text, &solver.request, &solver.result)
			last.count++
			continue
		}
		heavy := some[i]
		last.then = &heavy
		runs = append(runs, last)
		last = run{}
	}
	return append(runs, last)
}

// A spares keeps slices for reuse, so that a batch of small graphs makes little garbage.
type spares[T any] struct{ pool sync.Pool }

var (
	spareSources spares[source]
	spareTexts   spares[byte]
)

// get returns an empty slice.
func (s *spares[T]) get() []T {
	if kept, ok := s.pool.Get().(*[]T); ok {
		return (*kept)[:0]
	}
	return nil
}

func (s *spares[T]) put(used []T) {
	if cap(used) > 1 {
		s.pool.Put(&used)
	}
}
