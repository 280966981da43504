package web

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// walkWorld is [bench.walkMap] for the examples as one world. The verdict's cells are the field's.
func (b *bench) walkWorld(ctx context.Context) (*walk.Field, *judged, error) {
	world, err := b.world(ctx)
	if err != nil {
		return nil, nil, err
	}
	field, err := walk.NewWorldField(ctx, world)
	if err != nil {
		return nil, nil, err
	}
	r, err := api.CheckWorld(ctx, api.WorldRequest{World: world, Rules: rulesOf("walk")})
	if err != nil {
		return field, nil, err
	}
	joined := func(parts []playable.LevelCells) (cells []tilemap.Cell) {
		for _, part := range parts {
			for _, c := range part.Cells {
				cells = append(cells, tilemap.Cell{X: c.X, Y: c.Y + field.Tops()[part.Index]})
			}
		}
		return cells
	}
	result := &api.CheckResult{Playable: r.Playable, Path: orEmpty(joined(r.Path)), Traps: orEmpty(joined(r.Traps))}
	result.Tour = joined(r.Tour)
	verdict := &judged{CheckResult: result, Words: plain(r.Describe())}
	if b.onDisk() && len(b.paths) == 1 && len(b.chosen) == len(b.files) {
		verdict.Command = command(slices.Concat([]string{"check"}, b.source(), []string{"--rule", "walk", "--world"})...)
	}
	return field, verdict, nil
}

// world returns the examples as a world. They have places in it if the workshop was started on a file that gives them some.
func (b *bench) world(ctx context.Context) (*tilemap.World, error) {
	placed := map[string]tilemap.Level{}
	if len(b.paths) == 1 && slices.Contains([]string{".ldtk", ".world"}, strings.ToLower(filepath.Ext(b.paths[0]))) {
		own, err := b.reader.ReadWorld(ctx, b.paths[0])
		if err != nil {
			return nil, err
		}
		for _, level := range own.Levels {
			placed[level.Name] = level
		}
	}
	world := &tilemap.World{}
	for i, m := range b.maps {
		name := b.levelName(i)
		level := placed[name]
		level.Name = name
		level.Map = m
		world.Levels = append(world.Levels, level)
	}
	return world, nil
}

// levelName returns the name by which teleports know an example: that of its LDtk level, or else of its file.
func (b *bench) levelName(example int) string {
	var name string
	if b.Examples != nil {
		name = b.Examples[example].Name
	} else {
		name = b.chosen[example].name
	}
	if _, level, found := strings.Cut(name, ".ldtk#"); found {
		return level
	}
	return format.Stem(name)
}
