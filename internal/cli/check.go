package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

type checkFlags struct {
	rules ruleFlags
	out   string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check MAP... --rule RULE",
		Short: "Prove that maps can be played, or say why not",
		Long: `Prove that maps, given as files or folders, can be played. A yes comes with its
path, which --json prints and --out draws. A no says how far the player gets and
what stops it, and makes the exit status 1.`,
		Example: `  quarry check examples/dungeon --legend examples/dungeon/legend.json --rule walk
  quarry check examples/meadow --legend examples/meadow/legend.json --rule platformer --json
  quarry check examples/arena/courtyard.txt --grid hex-odd-r --rule chase --pursuers 2 --turns 9 --out heat.png`,
		Args: needs("maps"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args, &f) },
	}
	f.rules.register(cmd, "the `RULE` to judge by")
	cmd.Flags().IntVar(&f.rules.chase.edits, "edits", -1, "chase: try `N` single wall edits; -1 is as many as take a few seconds")
	cmd.Flags().StringVarP(&f.out, "out", "o", "", fmt.Sprintf("draw the verdicts of the first %d maps in `FILE`.png or .svg; a chase's as a heat map", drawnMaps))
	a.logged(cmd, 1)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed")
	return cmd
}

const drawnMaps = 64

type checked struct {
	file string
	m    *tilemap.Map
	rulebook.Judgement
	err error
}

func checkOne(ctx context.Context, o mapfile.Options, book *rulebook.Book, file string) checked {
	c := checked{file: file}
	if c.m, c.err = o.Read(file); c.err == nil {
		c.Judgement, c.err = book.Judge(ctx, c.m)
	}
	return c
}

func (a *app) check(ctx context.Context, args []string, f *checkFlags) error {
	book, err := f.rules.book(api.Checking)
	if err == nil && len(book.Names()) == 0 {
		err = api.ErrNoRule
	} else if err == nil && f.out != "" {
		err = a.mayDraw(f.out)
	}
	if err != nil {
		return err
	}
	o, err := a.mapOptions()
	if err != nil {
		return err
	}
	files, err := a.listMaps(args)
	if err != nil {
		return err
	}
	a.protect(files, f.out)
	if err := a.openLog(files, f.out); err != nil {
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
	var drawn []checked
	a.startProgress("checking", a.shardSize(len(files)))
	err = batch.Run(ctx, a.jobs, a.shard.Items(len(files)), func(ctx context.Context, i int) checked {
		return checkOne(ctx, o, book, files[i])
	}, func(c checked) error {
		if f.out != "" && c.err == nil && len(drawn) < drawnMaps {
			drawn = append(drawn, c)
		}
		return a.reportChecked(c)
	})
	if err != nil || drawn == nil {
		return err
	}
	_, err = a.drawChecked(f.out, drawn, book, 0)
	return err
}

func (a *app) reportChecked(c checked) error {
	if a.bar.add(1); c.err != nil {
		return a.failItem(c.file, inFile(c.file, c.err))
	}
	a.warnOfTiles(c.file, c.m)
	result := api.ResultOf(c.Judgement).WithWarnings(c.m)
	a.raise(result.Status())
	return a.result(struct {
		File string `json:"file"`
		*api.CheckResult
	}{c.file, result}, c.file+": "+result.Describe())
}
