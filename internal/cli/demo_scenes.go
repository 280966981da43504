package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the parts of the demo that are not a sheet of maps.

// showRun proves a level with a game's own movement, and films the proof's buttons.
func (a *app) showRun(ctx context.Context, out string) error {
	dir := filepath.Join(out, "run")
	legend, err := mapfile.ReadLegend(filepath.Join(out, "examples", "legends", "meadow-movement.json"))
	if err != nil {
		return err
	}
	like, err := builtin.Maps("meadow")
	if err != nil {
		return err
	}
	spec := like[0].Spec() // a model takes its legend from the first example
	spec.Legend = legend
	if like[0], err = tilemap.New(spec); err != nil {
		return err
	}
	model, err := generate.Learn(ctx, like, generate.LearnOptions{})
	if err != nil {
		return err
	}
	req := jumping.Order(ctx, model, generate.Request{Width: 70, Height: 14, Seed: a.theSeed()}, rulebook.OrderOptions{})
	maps, err := a.saveMaps(ctx, model, req, 1, dir)
	if err != nil {
		return err
	}
	list, err := judgeAll(ctx, maps, &jumping)
	if err != nil {
		return err
	}
	if _, err := a.filmChecked(ctx, dir+".gif", list[0], &jumping, 16); err != nil {
		return err
	}
	return a.demoResult(dir+".gif", dir, "a level for a game's own gravity and speeds, played by the buttons of its proof")
}

// showEndless draws the chunks round 0,0 of an endless countryside as one map.
func (a *app) showEndless(ctx context.Context, out string) error {
	const across, down = 3, 2
	dir := filepath.Join(out, "endless")
	like, err := demoExamples("village", out)
	if err != nil {
		return err
	}
	model, err := generate.Learn(ctx, like, generate.LearnOptions{})
	if err != nil {
		return err
	}
	e, err := api.NewEndless(ctx, api.EndlessRequest{Model: model, Seed: a.theSeed(), Rules: api.Rules{{Rule: "walk"}}})
	if err != nil {
		return err
	}
	m, err := e.World.Area(ctx, 0, 0, across*e.Width, down*e.Height)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, "area.tmx")
	data, err := mapfile.Encode(path, m)
	if err != nil {
		return err
	}
	if err := a.write(path, data); err != nil {
		return err
	}
	if _, err := a.drawChecked(dir+".png", []checked{{file: path, m: m}}, new(rulebook.Book), 16); err != nil {
		return err
	}
	what := fmt.Sprintf("%d by %d chunks of an endless world, which can be asked for in any order", across, down)
	return a.demoResult(dir+".png", dir, what)
}

// showChase plays a chase in fog, and saves its film and its replay.
func (a *app) showChase(ctx context.Context, out string) error {
	dir := filepath.Join(out, "chase")
	maps, err := builtin.Maps("arena")
	if err != nil {
		return err
	}
	b, err := chase.NewBoard(maps[len(maps)-1])
	if err != nil {
		return err
	}
	m, err := chase.NewMatch(b, chase.Rules{Pursuers: make([]chase.Piece, 4), Evaders: make([]chase.Piece, 3), Sight: 3, Seed: a.theSeed()})
	pursuers, errPursuers := chase.NewPlayer(chase.LG, chase.PlayerOptions{Seed: a.theSeed()})
	evaders, errEvaders := chase.NewPlayer(chase.LG, chase.PlayerOptions{})
	if err = cmp.Or(err, errPursuers, errEvaders); err != nil {
		return err
	}
	if err := m.Run(ctx, pursuers, evaders, 1000); err != nil {
		return err
	}
	if err := cmp.Or(a.write(filepath.Join(dir, "replay.json"), m.Replay()), a.writeFilm(ctx, dir+".gif", m)); err != nil {
		return err
	}
	return a.demoResult(dir+".gif", dir, "4 pursuers who see 3 cells hunt by Linguistic Geometry; "+describeEnd(m))
}
