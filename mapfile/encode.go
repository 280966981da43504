package mapfile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// EncodeOptions say how to write a map.
type EncodeOptions struct {
	_ [0]func() // so that fields of any type can be added

	// EmbedTilesets puts a Tiled map's tilesets and templates in the map's own file, as Phaser needs them.
	// Images stay where they are.
	EmbedTilesets bool

	// Open reads the files that a map refers to, such as tilesets; nil means from the disk.
	Open func(path string) ([]byte, error)

	// Save is given each file that must lie beside the one that is written: the maps of a .world, and the
	// image of the plain tileset that a text, CSV or PNG map gets in Tiled's formats. That image is named by its
	// content, so maps share it. If Save is nil it is put within a .tmx file, where Tiled reads it but few others do.
	Save func(path string, data []byte) error
}

// Encode returns the bytes that the named file should hold for a map, with the paths of
// its art made relative to that. An LDtk project may be given several, as its levels.
func Encode(name string, m *tilemap.Map, more ...*tilemap.Map) ([]byte, error) {
	return EncodeOptions{}.Encode(context.Background(), name, m, more...)
}

// notMaps are the extensions of the other files that Quarry writes, and of pictures.
var notMaps = []string{"svg", "gif", "jpg", "jpeg", "html", "pnml", "model"}

// Encode is like the function [Encode], and stops with the context's error if that is cancelled.
//
// Tiled's formats and LDtk's hold the map's objects too. Each is written as it was read, in its present cell
// and with its present class, name and properties. One without Details is a plain shape over its cells.
func (o EncodeOptions) Encode(ctx context.Context, name string, m *tilemap.Map, more ...*tilemap.Map) ([]byte, error) {
	all := append([]*tilemap.Map{m}, more...)
	if err := valid.Maps(all...); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	to := o.target(name)
	switch extension := extensionOf(name); {
	case slices.Contains(notMaps, extension):
		mend := "end its name in ." + strings.Join(Formats(), ", .")
		return nil, format.Fail(name, 0, mend, "a map cannot be written as .%s", extension)
	case extension == "ldtk":
		return ldtk.Encode(ctx, to, all...)
	case len(more) > 0:
		return nil, format.Fail(name, 0, "write each to its own", "only an LDtk project holds several maps")
	case extension == "json" && m.Origin().Details != nil:
		return tiled.Encode(ctx, to, m)
	}
	return kindOf(name, nil).encode(ctx, to, m)
}

// EncodeWorld returns the bytes that the named file should hold for a world, which [Options.ReadWorld] reads again.
//
// An LDtk project holds all the levels, with their places and neighbours. A Tiled .world file only lists
// them, and Save is given each level's own file, which is named after the level. A level that has no
// place is put to the right of the others, apart from them, unless LDtk lines them all up by itself.
func (o EncodeOptions) EncodeWorld(ctx context.Context, name string, world *tilemap.World) ([]byte, error) {
	if world == nil || len(world.Levels) == 0 {
		return nil, format.Fail(name, 0, "give it a level", "the world is empty")
	}
	const farthest = 1 << 16 // so that a place in pixels fits in 32 bits
	for _, level := range world.Levels {
		if err := valid.Maps(level.Map); err != nil {
			return nil, err
		}
		if at := level.At; max(at.X, at.Y) > farthest || min(at.X, at.Y) < -farthest {
			cause := fmt.Sprintf("the level %q is at %v, past the limit of %d cells from 0,0", level.Name, at, farthest)
			return nil, &tilemap.LimitError{Cause: cause, Mend: "move it nearer"}
		}
	}
	switch extensionOf(name) {
	case "ldtk":
		return ldtk.EncodeLevels(ctx, o.target(name), world.Levels)
	case "world":
		return tiled.EncodeWorld(ctx, o.target(name), world.Levels)
	}
	return nil, format.Fail(name, 0, "end its name in .ldtk or .world", "a world cannot be written as .%s", extensionOf(name))
}

func (o EncodeOptions) target(name string) format.Target {
	to := format.Target{File: name, Open: o.Open, Save: o.Save, EmbedTilesets: o.EmbedTilesets}
	if to.Open == nil {
		to.Open = format.OpenFile
	}
	return to
}
