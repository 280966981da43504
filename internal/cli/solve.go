package cli

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

type solveFlags struct {
	pieces    pieceFlags
	method    string
	memory    memoryFlag
	budget    int64
	play, all bool
	maps      mapfile.Options
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve MAP|GRAPHS|-...",
		Short: "Find how many pursuers win, from where and how soon",
		Long: `Solve the chase exactly, on maps or graphs. With no starts, the pursuers choose
theirs and then the evader. With no pursuers, find the fewest that win. Where the
evader escapes, show a loop that it can run for ever.

Graphs are graph6 or sparse6, one a line, or a list of edges. "-" reads them from
standard input.`,
		Example: `  quarry solve examples/arena/courtyard.txt --grid hex-odd-r
  quarry solve examples/arena/courtyard.txt --grid hex-odd-r --pursuer 0,0 --pursuer 1,0 --evader 9,8 --method lg --play
  nauty-geng -qc 7 | quarry solve - --json`,
		Args: needs("a map or graphs"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd.Context(), args, &f) },
	}
	f.pieces.register(cmd, "those given, or the fewest that win")
	cmd.Flags().StringVar(&f.method, "method", "table", "`METHOD`: table, or a search by lg, alphabeta or minimax")
	cmd.Flags().BoolVar(&f.play, "play", false, "show perfect play")
	cmd.Flags().BoolVar(&f.all, "all", false, "work out every position's value, and give the worst")
	cmd.Flags().Var(&f.memory, "memory", "refuse what needs more than `SIZE` (default 4GB)")
	cmd.Flags().Int64Var(&f.budget, "budget", 0, "let a search score `N` positions (default 200000000)")
	a.logged(cmd, 1)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed")
	return cmd
}

// A solved is the answer for one board.
type solved struct {
	*source
	board *chase.Board
	chase.Solution
	worst int // with --all; -1 if the evader escapes from some position
	err   error
}

// A run is the text for some boards in a row, and then perhaps one that must be seen to in turn.
type run struct {
	text  []byte
	count int
	then  *source
}

func (a *app) solve(ctx context.Context, args []string, f *solveFlags) (err error) {
	if !slices.Contains([]string{"table", "lg", "alphabeta", "minimax"}, f.method) {
		return usage("use table, lg, alphabeta or minimax", "there is no method %q", f.method)
	}
	if f.budget < 0 {
		return usage("give 1 or more", "--budget cannot be %d", f.budget)
	}
	if f.all && f.method != "table" {
		return usage("leave out --all or --method", "--all needs the table, and %s solves one position", f.method)
	}
	if f.maps, err = a.mapOptions(); err != nil {
		return err
	}
	files, err := a.listBoards(args)
	if err == nil {
		err = a.openLog(files, "")
	}
	if err != nil {
		return err
	}
	a.startProgress("solving", 0)
	err = batch.Run(ctx, a.jobs, a.sharded(files), func(ctx context.Context, some []source) []run {
		return a.solveLightly(ctx, some, f)
	}, func(runs []run) error {
		for _, r := range runs {
			if err := a.finishRun(ctx, r, f); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return a.log.sameItems()
}

// sharded returns the boards of the shard. It gives none if those that it passes over
// are not the log's.
func (a *app) sharded(files []string) iter.Seq[[]source] {
	return func(yield func([]source) bool) {
		index := -1
		for _, file := range files {
			for some := range a.sources(file) {
				some = slices.DeleteFunc(some, func(s source) bool {
					if index++; a.shard.Did(index) {
						if a.log.passed.add(s.name()); s.kind != graph.Six { // a graph's line is its name
							a.log.watch(s.file)
						}
					}
					return !a.shard.Has(index)
				})
				if len(some) > 0 && (a.log.sameItems() != nil || !yield(some)) {
					return
				}
			}
		}
	}
}

// What a board may use while others are solved beside it.
const lightMemory, lightBudget = 8 << 20, 1 << 20

// solveLightly solves the graphs that take little. The rest are left to be solved one
// at a time, with all the memory and all the cores.
func (a *app) solveLightly(ctx context.Context, some []source, f *solveFlags) []run {
	runs := []run{{text: make([]byte, 0, 112*len(some))}}
	o := chase.SolveOptions{Memory: min(cmp.Or(int64(f.memory), lightMemory), lightMemory), Budget: min(cmp.Or(f.budget, lightBudget), lightBudget), Jobs: 1}
	for i := range some {
		last := &runs[len(runs)-1]
		if some[i].kind == graph.Six {
			if s := solveOne(ctx, &some[i], f, o); s.err == nil {
				last.text, last.count = s.append(last.text, f, a.json), last.count+1
				continue
			}
		}
		last.then = &some[i]
		runs = append(runs, run{})
	}
	return runs
}

func (a *app) finishRun(ctx context.Context, r run, f *solveFlags) error {
	if err := a.print(r.text, r.count); err != nil || r.then == nil {
		return err
	}
	s := solveOne(ctx, r.then, f, chase.SolveOptions{Memory: f.memory.or(4 << 30), Budget: f.budget, Jobs: a.jobs})
	if s.board != nil {
		a.warnOfBoard(s.file, s.board)
	}
	if s.err != nil && (s.Cells == 0 || !errors.As(s.err, new(*tilemap.LimitError))) {
		return a.failItem(s.name(), s.err)
	}
	if s.err != nil {
		a.raise(api.StatusUnknown)
		if a.say("%s: %v", s.name(), s.err); !a.json {
			return nil
		}
	}
	return a.print(s.append(nil, f, a.json), 1)
}

// print writes the finished lines of some items.
func (a *app) print(text []byte, items int) error {
	if a.bar.add(items); len(text) == 0 {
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

func solveOne(ctx context.Context, from *source, f *solveFlags, o chase.SolveOptions) (s solved) {
	s.source = from
	if s.board, s.err = from.board(f.maps); s.err != nil {
		return s
	}
	var sides [2][]chase.Piece
	if sides, s.err = f.pieces.on(s.board); s.err != nil {
		return s
	}
	o.Pursuers, o.Evaders, o.Play = sides[chase.Pursuers], sides[chase.Evaders], f.play
	if f.method != "table" {
		o.Method = chase.AI(f.method)
	}
	if s.Solution, s.err = chase.Solve(ctx, s.board, o); s.err != nil || !f.all {
		return s
	}
	if len(o.Pursuers) == 0 {
		o.Pursuers = make([]chase.Piece, s.Pursuers)
	}
	var table *chase.Table
	if table, s.err = chase.NewTable(ctx, s.board, o); s.err == nil {
		if worst, always := table.Worst(); always {
			s.worst = worst
		} else {
			s.worst = -1
		}
	}
	return s
}
