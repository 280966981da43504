package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/tilemap"
)

// matchFlags set up a match, and say how its players search.
type matchFlags struct {
	pieces   pieceFlags
	variants ruleSwitches
	sight    int
	request  api.MatchRequest

	// options are those of the pursuers' player. They are set when the match has begun.
	options chase.PlayerOptions
}

func (f *matchFlags) register(cmd *cobra.Command) {
	f.pieces.register(cmd, "those given, or 2")
	f.variants.register(cmd)
	flags, r := cmd.Flags(), &f.request
	flags.IntVar(&f.sight, "sight", 0, "each piece sees `R` cells, and tells its side (default: no limit)")
	flags.BoolVar(&r.Occlusion, "occlusion", false, "obstacles block sight")
	flags.Var((*hidingFlag)(&r.Hiding), "hiding", "a piece at `X,Y|TAG` is seen only from the next cell; may be repeated")
	flags.Var((*costFlag)(&r.Costs), "cost", "with `X,Y=N|TAG=N`, crossing those cells takes N steps; may be repeated")
	flags.StringVar(&r.Preset, "preset", "", "`paper`: play by the pursuit paper's rules; with no map, play its 9x9 example")
	flags.Int64Var(&r.Budget, "budget", 0, "let a search score `N` positions a move (default: 4000 for lg, 40000 for alphabeta)")
	flags.DurationVar(&r.MoveTime, "move-time", 0, "search each move for a `TIME` such as 10ms; the seed then no longer fixes the match")
	flags.StringVar((*string)(&r.Driver), "driver", "best-first",
		"the `SEARCH` that drives lg: best-first, alphabeta, minimax, depth-first, hill-climbing or brute-force")
	flags.IntVar(&r.Horizon, "horizon", 0, "lg's trajectories are at most `H` moves long (default: any)")
}

// args returns a check that there is one argument, or a preset.
func (f *matchFlags) args(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && f.request.Preset != "" {
			return nil
		}
		return one(what)(cmd, args)
	}
}

// matchSource notes which flags were given, and returns what the match is played on.
func (a *app) matchSource(cmd *cobra.Command, args []string, f *matchFlags) (source, error) {
	if cmd.Flags().Changed("sight") {
		f.request.Sight = &f.sight
	}
	if !cmd.Flags().Changed("driver") {
		f.request.Driver = ""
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
	m, err := a.newMatch(from, f)
	if err != nil {
		return nil, err
	}
	return m.Match, nil
}

// newMatch begins the match that the flags describe.
func (a *app) newMatch(from source, f *matchFlags) (*api.Match, error) {
	r := f.request
	b, err := a.matchBoard(from, r.Occlusion)
	if err != nil {
		return nil, err
	}
	if err := f.pieces.checkCells(b); err != nil {
		return nil, err
	}
	r.Board = b
	r.Variants = f.variants.Variants
	r.Pursuer = f.pieces[chase.Pursuers].pieces
	r.Evader = f.pieces[chase.Evaders].pieces
	r.Pursuers = int(f.pieces[chase.Pursuers].count)
	r.Evaders = int(f.pieces[chase.Evaders].count)
	r.Jobs = a.jobs
	if r.UsesSeed() {
		a.theSeed()
	}
	r.Seed = a.seed.value
	m, err := api.NewMatch(r)
	if err != nil {
		return nil, inFile(from.file, err)
	}
	f.options = r.Options(chase.Pursuers)
	f.options.Work = &m.Work
	return m, nil
}

// matchBoard reads the board of a match.
func (a *app) matchBoard(from source, occlusion bool) (*chase.Board, error) {
	o, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	b, err := from.board(o)
	if err != nil {
		return nil, err
	}
	if b.Map() == nil && (occlusion || a.gridName != "" || a.legendFile != "") {
		return nil, usage("leave them out", "%s is a graph, and --occlusion, --grid and --legend are for maps", from.file)
	}
	a.warnOfBoard(from.file, b)
	return b, nil
}

// inFile names the file in an input error that names none.
func inFile(file string, err error) error {
	var bad *tilemap.InputError
	if errors.As(err, &bad) && bad.File == "" {
		bad.File = file
	}
	return err
}
