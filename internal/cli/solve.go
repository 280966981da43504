package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
)

type solveFlags struct {
	request api.SolveRequest // for any board
	pieces  pieceFlags
	rules   ruleSwitches
	sight   int
	memory  memoryFlag
	maps    mapfile.Options
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve MAP|GRAPHS|-...",
		Short: "Find how many pursuers win, from where and how soon",
		Long: `Solve the chase exactly, on maps or graphs. With no starts, the pursuers choose
theirs and then the evader. With no pursuers, find the fewest that win. Where the
evader is never captured, show a loop that it can run for ever.

With exits, the pursuers win if they keep the evader from getting out. They prefer
a capture, then to guard for ever, and then the latest escape.

Graphs are graph6 or sparse6, one a line; or one graph as DIMACS or a list of
edges. "-" reads them from standard input.`,
		Example: `  quarry solve examples/arena/courtyard.txt --grid hex-odd-r
  quarry solve examples/arena/courtyard.txt --grid hex-odd-r --pursuer 0,0 --pursuer 1,0 --evader 9,8 --method lg --play
  quarry solve examples/arena/courtyard.txt --grid hex-odd-r --exit 0,0 --exit 1,0 --exit 9,8
  nauty-geng -qc 7 | quarry solve - --lazy --json`,
		Args: needs("a map or graphs"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("sight") {
				f.request.Sight = &f.sight
			}
			return a.solve(cmd.Context(), args, &f)
		},
	}
	f.register(cmd)
	a.logged(cmd, 1)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed")
	return cmd
}

func (f *solveFlags) register(cmd *cobra.Command) {
	flags, r := cmd.Flags(), &f.request
	f.pieces.register(cmd, "those given, or the fewest that win")
	f.rules.register(cmd)
	flags.IntVar(&f.sight, "sight", 0, "the pursuers see only `R` cells, and must be sure of the result (default: no limit)")
	flags.BoolVar(&r.Occlusion, "occlusion", false, "obstacles block the pursuers' sight")
	flags.StringVar(&r.Method, "method", "table", "`METHOD`: table, or a search by lg, alphabeta-cut, alphabeta or minimax")
	flags.BoolVar(&r.Play, "play", false, "show perfect play")
	flags.BoolVar(&r.All, "all", false, "work out every position's value, and give the worst")
	flags.Var(&f.memory, "memory", "refuse what needs more than `SIZE` (default 4GB)")
	flags.Int64Var(&r.Budget, "budget", 0, "let a search score `N` positions (default 200000000)")
}

// fillRequest completes the request from the other flags, and checks it.
func (f *solveFlags) fillRequest() error {
	r := &f.request
	r.Pursuer = f.pieces[chase.Pursuers].pieces
	r.Evader = f.pieces[chase.Evaders].pieces
	r.Pursuers = int(f.pieces[chase.Pursuers].count)
	r.Evaders = int(f.pieces[chase.Evaders].count)
	r.Variants = f.rules.Variants
	return r.Check()
}

// A run is the text for some boards in a row, and then perhaps a board that must be solved in turn.
type run struct {
	text  []byte
	count int
	then  *source
}

func (a *app) solve(ctx context.Context, args []string, f *solveFlags) (err error) {
	if err := f.fillRequest(); err != nil {
		return err
	}
	f.maps, err = a.mapOptions()
	if err != nil {
		return err
	}
	files, err := a.listBoards(args)
	if err != nil {
		return err
	}
	if err := a.openLog(files, ""); err != nil {
		return err
	}

	a.startProgress("solving", 0)
	solveSome := func(ctx context.Context, some []source) []run { return a.solveLightly(ctx, some, f) }
	finish := func(runs []run) error {
		for _, r := range runs {
			if err := a.finishRun(ctx, r, f); err != nil {
				return err
			}
		}
		return nil
	}
	if err := batch.Run(ctx, a.jobs, a.sharded(files), solveSome, finish); err != nil {
		return err
	}
	return a.log.sameItems()
}

// sharded returns the boards of the shard. It gives none if those that it passes over are not the log's.
func (a *app) sharded(files []string) iter.Seq[[]source] {
	return func(yield func([]source) bool) {
		index := -1
		notOurs := func(s source) bool {
			index++
			if a.shard.Did(index) {
				a.passOver(&s)
			}
			return !a.shard.Has(index)
		}
		for _, file := range files {
			for some := range a.sources(file) {
				some = slices.DeleteFunc(some, notOurs)
				if len(some) > 0 && (a.log.sameItems() != nil || !yield(some)) {
					return
				}
			}
		}
	}
}

// passOver notes a board that an earlier run has solved.
func (a *app) passOver(s *source) {
	a.log.passed.add(s.name())
	if s.kind != graph.Six { // A graph's line is its name, so the name shows any change.
		a.log.watch(s.file)
	}
}

func (a *app) finishRun(ctx context.Context, r run, f *solveFlags) error {
	err := a.print(r.text, r.count)
	spareTexts.put(r.text)
	if err != nil || r.then == nil {
		return err
	}
	request := f.request
	request.Memory = f.memory.or(4 << 30)
	request.Jobs = a.jobs
	request.Progress = a.solveProgress()
	s, err := solveOne(ctx, r.then, f, &request)
	a.bar.describe("solving")
	if request.Board != nil {
		a.warnOfBoard(r.then.file, request.Board)
	}
	if err != nil && s.Limit == nil {
		return a.failItem(r.then.name(), err)
	}
	if err != nil {
		a.raise(api.StatusUnknown)
		a.say("%s: %v", s.Name, err)
		if !a.json {
			return nil
		}
	}
	return a.print(a.appendSolution(nil, &request, &s), 1)
}

// solveProgress returns a function that shows how far a solve has come, or nil if nobody watches.
func (a *app) solveProgress() func(pursuers, turns int, done float64) {
	if a.bar == nil {
		return nil
	}
	var shown [3]int
	return func(pursuers, turns int, done float64) {
		if now := [3]int{pursuers, turns, int(100 * done)}; now != shown {
			shown = now
			a.bar.describe(fmt.Sprintf("solving for %s: turn %d, %d%%", words.Count(pursuers, "pursuer"), turns, now[2]))
		}
	}
}

// print writes the finished lines of some items.
func (a *app) print(text []byte, items int) error {
	a.bar.add(items)
	if len(text) == 0 {
		return nil
	}
	a.bar.clear()
	_, err := a.stdout.Write(text)
	return err
}

func (a *app) warnOfBoard(file string, b *chase.Board) {
	if m := b.Map(); m != nil {
		a.warnOfTiles(file, m)
	}
}

// solveOne reads a board into the request, and solves it.
func solveOne(ctx context.Context, from *source, f *solveFlags, r *api.SolveRequest) (s api.SolveResult, err error) {
	r.Board, err = from.readBoard(ctx, &f.maps)
	if err == nil {
		err = f.pieces.checkCells(r.Board)
	}
	if err == nil {
		s, err = api.Solve(ctx, r)
	}
	s.Name = from.name()
	return s, err
}
