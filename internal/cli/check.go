package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/draw/meaning"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

type checkFlags struct {
	rules          ruleFlags
	out            string
	wrap           wrapFlag
	world, meaning bool
}

// drawnMaps is how many maps --out draws.
const drawnMaps = 64

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check MAP... --rule RULE",
		Short: "Prove that maps can be played, or say why not",
		Long: `Prove that maps, given as files or folders, can be played. A yes comes with its
path, which --json prints and --out draws. A no says how far the player gets and
what stops it, and makes the exit status 1.

With --world, the maps of a folder, an LDtk project or a Tiled .world file are
judged as one. With --judge, a program of your own decides.`,
		Example: `  quarry check examples/dungeon --legend examples/dungeon/legend.json --rule walk
  quarry check examples/meadow --legend examples/meadow/legend.json --rule platformer --json
  quarry check examples/keep --legend examples/keep/legend.json --rule walk --world --out keep.png
  quarry check examples/arena/courtyard.txt --grid hex-odd-r --rule chase --pursuers 2 --turns 9 --out heat.png`,
		Args: needs("maps"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args, &f) },
	}
	f.rules.register(cmd, "the `RULE` to judge by")
	flags := cmd.Flags()
	flags.IntVar(&f.rules.chase.edits, "edits", -1, "chase: try `N` single wall edits; -1 is as many as take a few seconds")
	flags.BoolVar(&f.world, "world", false, "judge each folder, project or .world file as one world; loose map files make one more")
	flags.Var(&f.wrap, "wrap", "let the rules cross the edges of each map along these `AXES`: x, y or xy")
	flags.StringVarP(&f.out, "out", "o", "",
		fmt.Sprintf("draw the verdicts of the first %d maps in `FILE`.png or .svg; a chase's as a heat map", drawnMaps))
	flags.BoolVar(&f.meaning, "meaning", true,
		"with --out, tint what was taken as solid, deadly, start, exit and so on; =false shows the bare art")
	a.logged(cmd, 1)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed")
	return cmd
}

// A checked is one map with its verdict.
type checked struct {
	file string
	m    *tilemap.Map
	rulebook.Judgement
	err error
}

func checkOne(ctx context.Context, o mapfile.Options, book *rulebook.Book, file string, wrap tilemap.Wrap) checked {
	c := checked{file: file}
	c.m, c.err = o.ReadContext(ctx, file)
	if c.err == nil {
		c.m, c.err = api.Wrapped(c.m, wrap)
	}
	if c.err == nil {
		c.Judgement, c.err = book.Judge(ctx, c.m)
	}
	return c
}

func (a *app) check(ctx context.Context, args []string, f *checkFlags) error {
	book, err := f.rules.book(api.Checking)
	if err != nil {
		return err
	}
	if len(book.Names()) == 0 {
		return api.ErrNoRule
	}
	a.warnings.OnlyReading = len(f.rules.names) == 0 && a.legendFile == ""
	if f.out != "" {
		if err := a.mayDraw(f.out); err != nil {
			return err
		}
	}
	o, err := a.mapOptions()
	if err != nil {
		return err
	}
	if f.world || isWorldFile(args) && api.JudgesWorlds(book) && !f.rules.set.Changed("world") {
		return a.checkWorlds(ctx, args, o, f)
	}
	files, err := a.listMaps(args)
	if err != nil {
		return err
	}
	if err := a.beginChecks(files, f.out); err != nil {
		return err
	}
	drawn, err := a.checkMaps(ctx, files, o, book, f)
	if err != nil || drawn == nil {
		return err
	}
	panels, err := panelsOf(drawn, book)
	if err != nil {
		return err
	}
	return a.drawVerdicts(panels, f)
}

// beginChecks opens the log, if there is one, and starts the progress bar.
func (a *app) beginChecks(files []string, picture string) error {
	a.protect(files, picture)
	if err := a.openLog(files, picture); err != nil {
		return err
	}
	for i, file := range files {
		if a.shard.Did(i) {
			a.log.passed.add(file)
			a.log.watch(file)
		}
	}
	if err := a.log.sameItems(); err != nil {
		return err
	}
	a.startProgress("checking", a.shardSize(len(files)))
	return nil
}

// checkMaps checks and reports each map, and returns those that are to be drawn.
func (a *app) checkMaps(ctx context.Context, files []string, o mapfile.Options, book *rulebook.Book, f *checkFlags) ([]checked, error) {
	var drawn []checked
	read := 0
	work := func(ctx context.Context, i int) checked { return checkOne(ctx, o, book, files[i], f.wrap.Wrap) }
	err := batch.Run(ctx, a.jobs, a.shard.Items(len(files)), work, func(c checked) error {
		a.bar.add(1)
		if fault := f.rules.judge.program.Err(); c.err != nil && fault != nil {
			return fault // no other map can be judged either
		}
		if c.err != nil {
			return a.failItem(c.file, inFile(c.file, c.err))
		}
		if f.out != "" && len(drawn) < drawnMaps {
			drawn = append(drawn, c)
		}
		result := api.ResultOf(c.Judgement)
		result.Warnings = append(result.Warnings, slices.Concat(c.m.Legend().Warnings(), a.warnings.Of(c.m))...)
		a.warnOfTiles(c.file, c.m)

		// Only after the last map is it known which keys of the legend match nothing.
		read++
		if read == len(files) {
			unused := a.warnings.UnusedKeys()
			a.sayWarnings(unused)
			result.Warnings = append(result.Warnings, unused...)
		}
		return a.reportChecked(c.file, result)
	})
	return drawn, err
}

func (a *app) reportChecked(file string, result *api.CheckResult) error {
	a.raise(result.Status())
	return a.result(struct {
		File string `json:"file"`
		*api.CheckResult
	}{file, result}, file+": "+result.Describe())
}

func (a *app) drawVerdicts(panels []render.Panel, f *checkFlags) error {
	sheet := render.Sheet
	if f.meaning {
		sheet = meaning.Sheet
	}
	picture, err := sheet(panels, 0)
	if err != nil {
		return err
	}
	return a.writePicture(f.out, picture)
}
