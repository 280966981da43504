package cli

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// drawsWorld reports whether render is to put the levels in their places. Unless --world says, it does so for a .world
// file with no rule but walk or platformer, and for a whole LDtk project with no rule.
func (r *renderFlags) drawsWorld(args []string, book *rulebook.Book) bool {
	if r.rules.set.Changed("world") {
		return r.world
	}
	if len(args) > 1 || isFilm(r.out) || r.wrap.Wrap != "" {
		return false
	}
	if len(book.Names()) == 0 {
		return hasExtension(args[0], ".world") || hasExtension(args[0], ".ldtk")
	}
	return hasExtension(args[0], ".world") && api.JudgesWorlds(book)
}

// renderWorlds draws each world as one picture, with the proof of the whole if there is a rule.
func (a *app) renderWorlds(ctx context.Context, args []string, r *renderFlags) (picture *render.Picture, maps int, err error) {
	if r.wrap.Wrap != "" {
		return nil, 0, usage("leave out --world or --wrap", "a world cannot wrap")
	}
	o, err := a.mapOptions()
	if err != nil {
		return nil, 0, err
	}
	rules, err := r.rules.rules()
	if err != nil {
		return nil, 0, err
	}
	worlds, err := a.worldsIn(args)
	if err != nil {
		return nil, 0, err
	}
	a.protect(args, r.out)
	if err := a.mayDraw(r.out); err != nil {
		return nil, 0, err
	}
	var panels []render.Panel
	for _, paths := range worlds {
		c := checkedWorld{name: paths[0]}
		if len(rules) > 0 {
			c = checkWorld(ctx, o, rules, paths)
		} else {
			c.world, c.err = readWorld(ctx, o, paths)
		}
		if c.err != nil {
			return nil, 0, c.err
		}
		own, err := c.panels(len(panels), len(c.world.Levels))
		if err != nil {
			return nil, 0, err
		}
		panels = append(panels, own...)
	}
	picture, err = render.Sheet(panels, r.cell)
	if err != nil {
		return nil, 0, err
	}
	return picture, len(panels), a.writePicture(r.out, picture)
}

// readWorld reads the maps of some paths as one world.
func readWorld(ctx context.Context, o mapfile.Options, paths []string) (*tilemap.World, error) {
	world := new(tilemap.World)
	for _, path := range paths {
		part, err := o.ReadWorld(ctx, path)
		if err != nil {
			return nil, err
		}
		world.Levels = append(world.Levels, part.Levels...)
	}
	return world, nil
}

// placedPanels returns the first few levels of a world. Those of one depth that have places are drawn together.
// The panels before them on the sheet are counted in first.
func placedPanels(world *tilemap.World, first, most int) ([]render.Panel, error) {
	var maps []*tilemap.Map
	for _, l := range world.Levels {
		maps = append(maps, l.Map)
	}
	side := markov.SeenFromSide(maps)
	depths := map[int]int{}
	var panels []render.Panel
	for i, l := range world.Levels[:min(most, len(world.Levels))] {
		panel, err := film.Panel(l.Map, printable(filepath.Base(l.Name)), side, nil)
		if err != nil {
			return nil, err
		}
		if slices.Equal(inventory.Of(l.Map).Tilesets, []string{inventory.PlainTileset}) {
			panel.Scene = nil // the look of its tags says more than those colours
		}
		if _, known := depths[l.Depth]; l.Placed && !known {
			depths[l.Depth] = first + i
		}
		if l.Placed {
			panel.Place = &render.Place{World: depths[l.Depth], At: l.At}
		}
		panels = append(panels, panel)
	}
	return panels, nil
}
