package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
)

type generateFlags struct {
	learnFlags
	requestFlags
	out, format   string
	count         int
	embedTilesets bool
	endless       chunkFlags
}

func (a *app) generateCommand() *cobra.Command {
	var g generateFlags
	cmd := &cobra.Command{
		Use:   "generate MODEL|EXAMPLE... --out DIR",
		Short: "Generate maps from a model or from examples",
		Long: `Generate maps from a model, or from examples given as files or folders, as
DIR/map-0001.EXT and on. Every map is seamless and passes each --rule. It has the
examples' props and objects, and a start, a goal and exits where they do. A map depends
on the seed and its number alone.

With --chunk, the maps are parts of one endless world instead, and can be made in any order.`,
		Example: `  quarry generate examples/village --legend examples/village/legend.json --rule walk --objects slime=5 --out villages
  quarry generate examples/meadow --legend examples/meadow/legend.json --rule platformer --count 20 --out levels
  quarry generate dungeon.model --size 80x50 --rule walk --tiles '$=4..6' --seed 7 --out dungeons
  quarry generate dungeon.model --rule walk --chunk 0,0 --chunk -1,0 --seed 7 --out world
  quarry generate dungeon.model --pin examples/pins/entrance.txt --weight '~=3' --out flooded
  quarry generate examples/arena --legend examples/arena/legend.json --size 12x12 --rule chase --pursuers 2 --turns 12..14 --out boards`,
		Args: needs("a model or example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := a.generate(cmd.Context(), g.takeSymmetry(args), &g)
			status := api.StatusOf(err)
			if a.json && (status == api.StatusNo || status == api.StatusUnknown) {
				return a.failItem(g.out, err) // a script expects a line of JSON for these too
			}
			return err
		},
	}
	f := cmd.Flags()
	f.StringVarP(&g.out, "out", "o", "", "the folder `DIR` to write in, or one FILE.ldtk for all the levels")
	f.IntVar(&g.count, "count", 1, "make `N` maps")
	f.StringVar(&g.format, "format", "", "write maps as `EXT`: "+strings.Join(mapfile.Formats(), ", ")+" (default: as the examples are)")
	f.BoolVar(&g.embedTilesets, "embed-tilesets", false, "put the tilesets in each Tiled map's own file, as Phaser needs them")
	f.BoolVar(&a.resume, "resume", false, "make only the maps that DIR lacks")
	g.requestFlags.register(cmd)
	g.endless.register(cmd)
	g.learnFlags.register(cmd)
	a.commonFlags(cmd)
	return cmd
}

const maxCount = 100_000_000

func (g *generateFlags) check() error {
	g.format = strings.ToLower(strings.TrimPrefix(g.format, "."))
	switch {
	case g.out == "":
		return usage("add --out DIR", "generate needs a folder to write in")
	case regularFile(g.out) && !g.inProject():
		return usage("name a folder", "--out %s is a file", g.out)
	case g.count < 1 || g.count > maxCount:
		return usage(fmt.Sprintf("give from 1 to %d", maxCount), "--count cannot be %d", g.count)
	case g.format != "" && !slices.Contains(mapfile.Formats(), g.format):
		return usage("use "+strings.Join(mapfile.Formats(), ", "), "there is no format %q", g.format)
	}
	err := g.endless.check()
	g.count = cmp.Or(len(g.endless.list), g.count)
	return err
}

// inProject reports whether the maps are all to be levels of one LDtk project.
func (g *generateFlags) inProject() bool { return strings.EqualFold(filepath.Ext(g.out), ".ldtk") }

func (g *generateFlags) path(index int) string {
	if g.inProject() {
		return g.out
	}
	if g.endless.list != nil {
		return filepath.Join(g.out, g.endless.list[index].name()+"."+g.format)
	}
	return filepath.Join(g.out, fmt.Sprintf("map-%04d.%s", index+1, g.format))
}

func (a *app) generate(ctx context.Context, args []string, g *generateFlags) error {
	if err := g.check(); err != nil {
		return err
	}
	model, err := a.model(ctx, args, g.learnFlags)
	if err != nil {
		return err
	}
	req, err := a.request(&g.requestFlags, model)
	if err != nil {
		return err
	}
	warnings, err := req.Warnings(ctx)
	if err != nil {
		return err
	}
	if len(req.Rules) > 0 || a.legendFile != "" {
		a.warnOfTiles(args[0], model.Examples()[0])
	}
	a.sayAll(warnings)
	g.format = cmp.Or(g.format, model.Format())
	if !slices.Contains(mapfile.Formats(), g.format) {
		g.format = mapfile.Formats()[0]
	}
	if err := a.checkOutputs(ctx, g); err != nil {
		return err
	}
	if req.Seed, err = a.sharedSeed(); err != nil {
		return err
	}
	a.startProgress("generating", a.shardSize(g.count))
	if g.endless.list != nil {
		return a.writeChunks(ctx, g, req)
	}
	maps, err := api.Generate(ctx, req)
	if err != nil {
		return err
	}
	if g.inProject() {
		return a.writeProject(ctx, maps, g)
	}
	return a.writeMaps(ctx, maps, g)
}

// checkOutputs makes sure, before any work is done, that every map may be written.
func (a *app) checkOutputs(ctx context.Context, g *generateFlags) error {
	for i := range a.shard.Items(g.count) {
		err := cmp.Or(a.mayWrite(g.path(i)), ctx.Err())
		if err != nil && !a.alreadyWritten(g, i) {
			return err
		}
	}
	return nil
}

func (a *app) sayAll(notes []string) {
	for _, note := range notes {
		a.say("%s", note)
	}
}
