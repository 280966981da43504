package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func hasExtension(file, extension string) bool {
	return strings.EqualFold(filepath.Ext(file), extension)
}

// isWorldFile reports whether every argument is a .world file of Tiled, which needs no --world.
func isWorldFile(args []string) bool {
	return !slices.ContainsFunc(args, func(arg string) bool { return !hasExtension(arg, ".world") })
}

// worldsIn returns the paths of each world that some arguments name. A folder, a project and a
// .world file are each a world, and all the other files together are one more.
func (a *app) worldsIn(args []string) ([][]string, error) {
	var worlds [][]string
	var loose []string
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err == nil && info.IsDir() || hasExtension(arg, ".world") || hasExtension(arg, ".ldtk") {
			worlds = append(worlds, []string{arg})
		} else {
			loose = append(loose, arg)
		}
	}
	if loose == nil {
		return worlds, nil
	}
	files, err := a.listMaps(loose)
	return append(worlds, files), err
}

// A checkedWorld is one world with its verdict.
type checkedWorld struct {
	name   string
	world  *tilemap.World
	result *api.WorldResult
	err    error
}

func checkWorld(ctx context.Context, o mapfile.Options, rules api.Rules, paths []string) checkedWorld {
	c := checkedWorld{name: paths[0]}
	c.world, c.err = readWorld(ctx, o, paths)
	if c.err != nil {
		return c
	}
	c.result, c.err = api.CheckWorld(ctx, api.WorldRequest{World: c.world, Rules: rules})
	return c
}

func (a *app) checkWorlds(ctx context.Context, args []string, o mapfile.Options, f *checkFlags) error {
	if f.wrap.Wrap != "" {
		return usage("add --world=false to check its maps one by one", "a world cannot wrap")
	}
	rules, err := f.rules.rules()
	if err != nil {
		return err
	}
	if err := api.CheckWorldRules(rules); err != nil {
		return err
	}
	worlds, err := a.worldsIn(args)
	if err != nil {
		return err
	}
	var names []string
	for _, paths := range worlds {
		names = append(names, paths[0])
	}
	if err := a.beginChecks(names, f.out); err != nil {
		return err
	}
	var panels []render.Panel
	work := func(ctx context.Context, i int) checkedWorld { return checkWorld(ctx, o, rules, worlds[i]) }
	err = batch.Run(ctx, a.jobs, a.shard.Items(len(worlds)), work, func(c checkedWorld) error {
		a.bar.add(1)
		if c.err != nil {
			return a.failItem(c.name, inFile(c.name, c.err))
		}
		if err := a.reportWorld(c); err != nil || f.out == "" {
			return err
		}
		own, err := c.panels(len(panels), drawnMaps-len(panels))
		panels = append(panels, own...)
		return err
	})
	if err != nil || panels == nil {
		return err
	}
	return a.drawVerdicts(panels, f)
}

func (a *app) reportWorld(c checkedWorld) error {
	for _, l := range c.world.Levels {
		a.remember(l.Map.Origin().File)
		a.warnOfTiles(l.Map.Origin().File, l.Map)
	}
	a.warnOfUnusedKeys()
	a.raise(c.result.Status())
	return a.result(struct {
		File string `json:"file"`
		*api.WorldResult
	}{c.name, c.result}, c.name+": "+c.result.Describe())
}

// panels returns the first few levels, each with its own part of any proof.
func (c checkedWorld) panels(first, most int) ([]render.Panel, error) {
	panels, err := placedPanels(c.world, first, most)
	if c.result == nil {
		return panels, err
	}
	for i, panel := range panels {
		v := tilemap.Verdict{Playable: true, Traps: slices.Concat(partsIn(i, c.result.Traps)...)}
		for _, p := range c.result.Problems {
			v.Problems = append(v.Problems, tilemap.Problem{Cells: slices.Concat(partsIn(i, p.Places)...)})
		}
		panel = panel.WithProof(v)
		faults := panel.Overlay
		panel.Overlay = func(p *render.Picture, layout render.Layout) {
			for _, stay := range partsIn(i, c.result.Path) {
				p.Path(layout, stay, render.Blue, false)
			}
			faults(p, layout)
		}
		panels[i] = panel
	}
	return panels, err
}

// partsIn returns the cells of those parts that lie in one level.
func partsIn(level int, parts []playable.LevelCells) [][]tilemap.Cell {
	var own [][]tilemap.Cell
	for _, part := range parts {
		if part.Index == level {
			own = append(own, part.Cells)
		}
	}
	return own
}
