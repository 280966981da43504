// Package mapfile reads and writes maps.
//
// [Read] opens a file and [Parse] takes its bytes; [Options] does the same with
// a legend or a grid. [Encode] gives the bytes to write. The extension chooses
// the format: text, Moving AI, Tiled, LDtk, CSV or PNG. A file with any other is
// known by its content, or else is text. One level of an LDtk project that has
// several is named as "world.ldtk#Level_1".
//
// A file that cannot be read gives a [*tilemap.InputError] with its line.
package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options say how to understand a map.
type Options struct {
	_ [0]func() // so that fields of any type can be added

	Legend *tilemap.Legend // its entries come before the file's own meanings; in text without one, # is solid
	Grid   tilemap.Grid    // unset: the file's or the legend's, or else square4

	// SolidLayers names layers of a Tiled or LDtk map on which everything is solid.
	SolidLayers []string

	// Open reads the files that a map refers to, such as tilesets; nil means from the disk.
	Open func(path string) ([]byte, error)
}

// Read reads the map in a file.
func Read(path string) (*tilemap.Map, error) { return Options{}.Read(path) }

// Parse reads a map from the bytes of the named file.
func Parse(name string, data []byte) (*tilemap.Map, error) { return Options{}.Parse(name, data) }

// Read reads the map in a file.
func (o Options) Read(path string) (*tilemap.Map, error) {
	file, _ := cutLevel(path)
	data, err := readFile(file)
	if err != nil {
		return nil, err
	}
	return o.Parse(path, data)
}

// Parse reads a map from the bytes of the named file. Tiles that the legend
// merges come out merged.
func (o Options) Parse(name string, data []byte) (*tilemap.Map, error) {
	from := format.Source{Data: data, Legend: o.Legend, SolidLayers: o.SolidLayers, Open: o.Open}
	if from.File, from.Level = cutLevel(name); o.Open == nil {
		from.Open = format.OpenFile
	}
	k := kindOf(from.File, data)
	spec, err := k.parse(from)
	switch {
	case err != nil:
		return nil, err
	case len(o.SolidLayers) > 0 && spec.Origin.Details == nil:
		return nil, format.Fail(name, 0, "give a legend instead", "this map has no layers, so none can be solid")
	case spec.Origin.Details != nil && cmp.Or(o.Grid, spec.Grid, o.Legend.Grid()).Hex() != spec.Grid.Hex(), spec.Grid != "" && cmp.Or(o.Grid, spec.Grid) != spec.Grid:
		return nil, format.Fail(name, 0, "leave the grid out", "the file's own grid is %s", cmp.Or(spec.Grid, "square"))
	}
	spec.Legend, spec.Grid = cmp.Or(spec.Legend, o.Legend, k.legend), cmp.Or(o.Grid, spec.Grid)
	spec.Origin.File, spec.Origin.Format = name, k.extension
	if len(spec.Names) <= tilemap.MaxTiles {
		merge(&spec)
	}
	m, err := tilemap.New(spec)
	if limit := (*tilemap.LimitError)(nil); errors.As(err, &limit) {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return m, err
}

func merge(s *tilemap.Spec) {
	var names []string
	index := map[string]tilemap.Tile{}
	into := make([]tilemap.Tile, len(s.Names))
	for t, name := range s.Names {
		name = s.Legend.Merged(name)
		if _, known := index[name]; !known {
			index[name] = tilemap.Tile(len(names))
			names = append(names, name)
		}
		into[t] = index[name]
	}
	if slices.Equal(names, s.Names) {
		return
	}
	for i, t := range s.Tiles {
		s.Tiles[i] = into[t]
	}
	s.Names = names
}

// ReadLegend reads the legend in a file.
func ReadLegend(path string) (*tilemap.Legend, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return tilemap.ParseLegend(path, data)
}
