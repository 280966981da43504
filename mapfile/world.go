package mapfile

import (
	"cmp"
	"context"
	"image"
	"math"
	"os"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/tilemap"
)

// ReadWorld reads all the maps of an LDtk project, a Tiled .world file or a folder. Those of a
// folder, and of a project with a linear layout, have no places. Any other file is a world of one map.
// If the options have an Open, the files are first sought through that.
func (o Options) ReadWorld(ctx context.Context, path string) (*tilemap.World, error) {
	places, err := o.placesOf(ctx, path)
	if err != nil {
		return nil, err
	}
	world := &tilemap.World{File: path}
	var cellSize image.Point // of the first placed map
	for _, place := range places {
		data, err := o.readPart(place.Path)
		if err != nil {
			return nil, err
		}
		m, err := o.ParseContext(ctx, place.Path, data)
		if err != nil {
			return nil, err
		}
		level := tilemap.Level{Name: place.Name, Map: m, Placed: place.Placed, Depth: place.Depth}
		if place.Placed {
			if cellSize == (image.Point{}) {
				cellSize = inventory.Of(m).CellSize
			}
			level.At, err = cornerOf(m, place.Pixels, cellSize)
			if err != nil {
				return nil, err
			}
		}
		world.Levels = append(world.Levels, level)
	}
	return world, nil
}

// readPart returns the content of a world's file or of one of its maps, from Open if that has it.
func (o Options) readPart(path string) ([]byte, error) {
	file, _ := cutLevel(path)
	if o.Open == nil {
		return readFile(file)
	}
	data, err := o.Open(file)
	if err != nil {
		return readFile(file) // which says best what is wrong
	}
	return data, nil
}

func (o Options) placesOf(ctx context.Context, path string) ([]format.Place, error) {
	file, level := cutLevel(path)
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		files, _, err := List(path)
		return unplaced(files...), err
	}
	if extensionOf(file) == "world" {
		return o.tiledPlaces(ctx, file)
	}
	data, err := o.source(ctx, file, nil).Open(file)
	if err == nil && level == "" && kindOf(file, data).extension == "ldtk" {
		return ldtk.Places(file, data)
	}
	return unplaced(path), nil
}

func (o Options) tiledPlaces(ctx context.Context, file string) ([]format.Place, error) {
	data, err := o.readPart(file)
	if err != nil {
		return nil, err
	}
	return tiled.Places(file, data, o.source(ctx, file, data).List)
}

func unplaced(files ...string) []format.Place {
	places := make([]format.Place, len(files))
	for i, name := range files {
		_, level := cutLevel(name)
		places[i] = format.Place{Name: cmp.Or(level, format.Stem(name)), Path: name}
	}
	return places
}

// cornerOf returns the cell of a world that is nearest to a map's top left cell, given the map's place in pixels.
func cornerOf(m *tilemap.Map, pixels, cellSize image.Point) (tilemap.Cell, error) {
	v := inventory.Of(m)
	if v.CellSize != cellSize || cellSize.X < 1 {
		return tilemap.Cell{}, format.Fail(m.Origin().File, 0, "judge the maps one by one",
			"its cells are %dx%d pixels, unlike the world's first map, so their edges cannot be joined", v.CellSize.X, v.CellSize.Y)
	}
	x := 2 * float64(pixels.X) / float64(max(1, v.Pitch.X))
	y := 2 * float64(pixels.Y) / float64(max(1, v.Pitch.Y))
	if v.Isometric {
		x += float64(v.Rows) / 2 // the first cell is at the top of the diamond
		x, y = y+x, y-x
	}
	return tilemap.Cell{X: v.Origin.X + int(math.Floor(x+.5)), Y: v.Origin.Y + int(math.Floor(y+.5))}, nil
}
