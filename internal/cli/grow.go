package cli

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

type growFlags struct {
	learnFlags
	requestFlags
	api.Sides
	out string
}

func (a *app) growCommand() *cobra.Command {
	var g growFlags
	cmd := &cobra.Command{
		Use:   "grow MAP [MODEL|EXAMPLE...] --right N --out FILE",
		Short: "Extend a map on any side, and keep all that it has",
		Long: `Extend a map on any side. Every cell and object of it stays, with its id, properties
and layer. What is new is learned from the map itself, and from any further examples.
With --rule walk or platformer, the player can get to it. A closed border needs --overlap.

For a level of an LDtk project, written as FILE.ldtk#LEVEL, the whole project is written.`,
		Example: `  quarry grow examples/village/millbrook.tmx --legend examples/village/legend.json --right 24 --rule walk --out wider.tmx
  quarry grow examples/dungeon/crypt.txt examples/dungeon --legend examples/dungeon/legend.json --bottom 20 --overlap 2 --out deeper.txt`,
		Args: needs("a map"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.grow(cmd.Context(), g.takeSymmetry(args), &g) },
	}
	f := cmd.Flags()
	f.StringVarP(&g.out, "out", "o", "", "the `FILE` to write")
	f.IntVar(&g.Left, "left", 0, "add `N` columns on the left")
	f.IntVar(&g.Top, "top", 0, "add `N` rows on top")
	f.IntVar(&g.Right, "right", 0, "add `N` columns on the right")
	f.IntVar(&g.Bottom, "bottom", 0, "add `N` rows at the bottom")
	f.IntVar(&g.Overlap, "overlap", 0, "let `N` of the map's own columns or rows be drawn again on those sides, to open its border")
	g.requestFlags.register(cmd)
	g.learnFlags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "shard", "jobs", "size", "pin", "mask", "wildcard", "wrap", "strategy", "raw")
	return cmd
}

func (a *app) grow(ctx context.Context, args []string, g *growFlags) error {
	if g.out == "" {
		return usage("add --out FILE", "grow needs a file to write")
	}
	files, err := a.listMaps(args[:1])
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return usage("name one, or a level as FILE.ldtk#LEVEL", "grow extends one map, and %s has %d", args[0], len(files))
	}
	model, err := a.model(ctx, args[min(1, len(args)-1):], g.learnFlags)
	if err != nil {
		return err
	}
	request := api.GrowRequest{Sides: g.Sides}
	if request.Map, err = a.readOldMap(files[0], model); err != nil {
		return err
	}
	if err := a.mayWrite(g.out); err != nil {
		return err
	}
	if request.GenerateRequest, err = a.request(&g.requestFlags, model); err != nil {
		return err
	}
	if len(request.Rules) > 0 || a.legendFile != "" {
		warnOf := request.Map
		if len(args) == 1 {
			warnOf = model.Examples()[0] // the same map, read without the model's guesses for a legend
		}
		a.warnOfTiles(args[0], warnOf)
	}
	if request.Seed, err = a.sharedSeed(); err != nil {
		return err
	}
	a.startProgress("growing", 1)
	grown, err := api.Grow(ctx, request)
	if err != nil {
		return err
	}
	encode := func(o mapfile.EncodeOptions) ([]byte, error) { return a.encodeGrown(ctx, o, g.out, grown) }
	if err := a.writeWithSideFiles(g.out, encode); err != nil {
		return err
	}
	a.sayAll(grown.Notes)
	return a.result(struct {
		File   string `json:"file"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
		*api.Grown
	}{g.out, grown.Map.Width(), grown.Map.Height(), grown}, g.out)
}

// readOldMap reads the map that a model is to grow or redraw.
func (a *app) readOldMap(file string, model *generate.Model) (*tilemap.Map, error) {
	o, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	a.remember(file)
	return api.OldMapOptions(o, model).ReadContext(a.ctx, file)
}

// encodeGrown returns the file of a grown map. That of an LDtk level has the project's other levels too.
func (a *app) encodeGrown(ctx context.Context, o mapfile.EncodeOptions, out string, grown *api.Grown) ([]byte, error) {
	file := grown.Map.Origin().File
	if grown.Map.Origin().Format != "ldtk" || !hasExtension(out, ".ldtk") {
		return o.Encode(ctx, out, grown.Map)
	}
	reading, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	project := file
	if i := strings.LastIndex(file, "#"); i >= 0 && !regularFile(file) {
		project = file[:i]
	}
	world, err := reading.ReadWorld(ctx, project)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(world.Levels, func(l tilemap.Level) bool { return strings.EqualFold(l.Map.Origin().File, file) })
	if i < 0 {
		return o.Encode(ctx, out, grown.Map)
	}
	level := &world.Levels[i]
	level.Map = grown.Map
	level.At = tilemap.Cell{X: level.At.X - grown.At.X, Y: level.At.Y - grown.At.Y}
	grown.Notes = append(grown.Notes, overlaps(world, i)...)
	return o.EncodeWorld(ctx, out, world)
}

// overlaps warns of each level of a world that one of them lies over.
func overlaps(world *tilemap.World, index int) (warnings []string) {
	box := func(l tilemap.Level) image.Rectangle {
		return image.Rect(0, 0, l.Map.Width(), l.Map.Height()).Add(image.Point(l.At))
	}
	own := world.Levels[index]
	for i, other := range world.Levels {
		if i != index && own.Placed && other.Placed && own.Depth == other.Depth && box(own).Overlaps(box(other)) {
			warnings = append(warnings, fmt.Sprintf("warning: %s now lies over %s; move one of them in the editor", own.Name, other.Name))
		}
	}
	return warnings
}
