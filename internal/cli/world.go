package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
)

type worldFlags struct {
	learnFlags
	requestFlags
	levels sizeFlag
	out    string
}

func (a *app) worldCommand() *cobra.Command {
	var w worldFlags
	cmd := &cobra.Command{
		Use:   "world MODEL|EXAMPLE... --levels CxR --out FILE.world|ldtk",
		Short: "Generate a set of levels whose exits match, and prove it as one",
		Long: `Generate a grid of levels whose exits match, as a Tiled .world with its maps beside it,
or from LDtk examples as a project. Warps point at each other, and each lock's key lies in
another level. The whole world is proven by the rule walk or, for a side view, platformer.
A platformer's player goes both ways along each row of levels, and drops into the row below.

"quarry render" draws it as one picture. For a world without end, see generate --chunk.`,
		Example: `  quarry world examples/village --legend examples/village/legend.json --levels 3x2 --out shire/shire.world
  quarry world examples/keep --legend examples/keep/legend.json --levels 3x3 --seed 1 --out castle/castle.world`,
		Args: needs("a model or example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.makeWorld(cmd.Context(), w.takeSymmetry(args), &w)
		},
	}
	cmd.Flags().StringVarP(&w.out, "out", "o", "", "the `FILE` to write, ending in .world or .ldtk; the levels are named after it")
	cmd.Flags().Var(&w.levels, "levels", "how many columns and rows of levels, as `CxR`")
	w.requestFlags.register(cmd)
	w.learnFlags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "shard", "jobs", "pin", "mask", "wildcard", "wrap", "exit-at", "strategy", "raw")
	return cmd
}

func (a *app) makeWorld(ctx context.Context, args []string, w *worldFlags) error {
	if w.out == "" || w.levels.width == 0 {
		return usage("add --levels 3x2 --out FILE.world", "world needs a number of levels and a file to write")
	}
	model, err := a.model(ctx, args, w.learnFlags)
	if err != nil {
		return err
	}
	if err := cmp.Or(api.CheckWorldFile(w.out, model), a.mayWrite(w.out)); err != nil {
		return err
	}
	if len(w.rules.names) == 0 { // so that the default rule's flags are taken
		book, err := rulebook.Default(ctx, model.Examples()...)
		if err != nil {
			return err
		}
		w.rules.names = book.Names()
	}
	request := api.LevelsRequest{Layout: api.Layout{Columns: w.levels.width, Rows: w.levels.height}, Name: api.LevelName(w.out)}
	if request.GenerateRequest, err = a.request(&w.requestFlags, model); err != nil {
		return err
	}
	a.warnOfTiles(args[0], model.Examples()[0])
	if request.Seed, err = a.sharedSeed(); err != nil {
		return err
	}
	a.startProgress("generating", w.levels.width*w.levels.height)
	most := 0
	request.Progress = func(done, _ int) {
		a.bar.add(max(0, done-most))
		most = max(most, done)
	}
	made, err := api.Levels(ctx, request)
	if err != nil {
		return err
	}
	encode := func(o mapfile.EncodeOptions) ([]byte, error) { return o.EncodeWorld(ctx, w.out, made.World) }
	if err := a.writeWithSideFiles(w.out, encode); err != nil {
		return err
	}
	a.sayAll(made.Notes)
	fields := struct {
		File string   `json:"file"`
		Maps []string `json:"maps"`
		*api.LevelsResult
	}{File: w.out, LevelsResult: made}
	for _, l := range made.World.Levels {
		fields.Maps = append(fields.Maps, l.Name)
	}
	return a.result(fields, w.out+": "+made.Proof.Describe())
}
