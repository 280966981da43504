package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/tilemap"
)

// matchFlags set up a match, and say how its players search.
type matchFlags struct {
	pieces    pieceFlags
	sight     int
	occlusion bool
	preset    string
	options   chase.PlayerOptions
}

func (f *matchFlags) register(cmd *cobra.Command) {
	f.pieces.register(cmd, "those given, or 2")
	flags := cmd.Flags()
	flags.IntVar(&f.sight, "sight", 0, "each piece sees `R` cells, and tells its side (default: no limit)")
	flags.BoolVar(&f.occlusion, "occlusion", false, "obstacles block sight")
	flags.StringVar(&f.preset, "preset", "", "`paper`: play by just the pursuit paper's rules, and with no map on its 9x9 example")
	flags.Int64Var(&f.options.Budget, "budget", 0, "let a search score `N` positions a move (default 40000)")
	flags.DurationVar(&f.options.MoveTime, "move-time", 0, "search each move for a `TIME` such as 10ms; the seed then no longer fixes the match")
	flags.StringVar((*string)(&f.options.Driver), "driver", "best-first", "the `SEARCH` that drives lg: best-first, alphabeta, minimax, depth-first, hill-climbing or brute-force")
	flags.IntVar(&f.options.Horizon, "horizon", 0, "lg's trajectories are at most `H` moves long (default: any)")
}

// args returns a check that there is one argument, or a preset.
func (f *matchFlags) args(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && f.preset != "" {
			return nil
		}
		return one(what)(cmd, args)
	}
}

// matchSource checks the flags, and returns what the match is played on.
func (a *app) matchSource(cmd *cobra.Command, args []string, f *matchFlags) (source, error) {
	switch f.options.Work, f.options.Paper = new(chase.Work), f.preset != ""; {
	case f.sight < 0:
		return source{}, usage("give a distance from 0, or leave it out", "--sight cannot be %d", f.sight)
	case f.options.MoveTime < 0 || f.options.MoveTime > time.Hour:
		return source{}, usage("give up to an hour", "--move-time cannot be %v", f.options.MoveTime)
	case f.preset != "" && f.preset != "paper":
		return source{}, usage("use paper", "there is no preset %q", f.preset)
	case f.sight == 0 && cmd.Flags().Changed("sight"):
		f.sight = chase.Blind
	case f.sight == 0 && f.options.Paper:
		f.sight = 3
	}
	if len(args) > 0 {
		return a.oneSource(args[0])
	}
	if a.legendFile != "" || a.gridName != "" {
		return source{}, usage("leave them out, or name a map", "the paper's example has its own legend and grid")
	}
	maps, err := builtin.Maps("paper")
	if err != nil {
		return source{}, err
	}
	return source{file: "the paper's example", given: maps[0]}, nil
}

func (a *app) beginMatch(from source, f *matchFlags) (*chase.Match, error) {
	o, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	b, err := from.board(o)
	if err != nil {
		return nil, err
	}
	if b.Map() == nil && (f.occlusion || a.gridName != "" || a.legendFile != "") {
		return nil, usage("leave them out", "%s is a graph, and --occlusion, --grid and --legend are for maps", from.file)
	}
	a.warnOfBoard(from.file, b)
	sides, err := f.pieces.on(b)
	if err != nil {
		return nil, err
	}
	usual := []int{2, 1}
	if f.options.Paper {
		usual = []int{4, 3}
	}
	for side := range sides {
		if len(sides[side]) == 0 {
			sides[side] = make([]chase.Piece, usual[side])
		}
	}
	if slices.ContainsFunc(slices.Concat(sides[:]...), func(p chase.Piece) bool { return p.Start == nil }) || f.sight != 0 || f.occlusion {
		a.theSeed()
	}
	f.options.Seed, f.options.Jobs = a.seed.value, a.jobs
	m, err := chase.NewMatch(b, chase.Rules{Pursuers: sides[chase.Pursuers], Evaders: sides[chase.Evaders], Sight: f.sight, Occlusion: f.occlusion, Seed: a.seed.value})
	return m, inFile(from.file, err)
}

// inFile names the file in an input error that names none.
func inFile(file string, err error) error {
	if bad := (*tilemap.InputError)(nil); errors.As(err, &bad) && bad.File == "" {
		bad.File = file
	}
	return err
}
