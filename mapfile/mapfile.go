// Package mapfile reads and writes maps.
//
// [Read] opens a file and [Parse] takes its bytes; [Options] does the same with
// a legend or a grid. [Encode] gives the bytes to write. The extension chooses
// the format, and one that no format claims means text.
//
// A file that cannot be read gives a [*tilemap.InputError] with its line.
package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Options say how to understand a map.
type Options struct {
	Legend *tilemap.Legend // nil: the format's own meanings; in text, # is solid
	Grid   tilemap.Grid    // unset: the legend's, or else square4
}

// Read reads the map in a file.
func Read(path string) (*tilemap.Map, error) { return Options{}.Read(path) }

// Parse reads a map from the bytes of the named file.
func Parse(name string, data []byte) (*tilemap.Map, error) { return Options{}.Parse(name, data) }

// Read reads the map in a file.
func (o Options) Read(path string) (*tilemap.Map, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return o.Parse(path, data)
}

// Parse reads a map from the bytes of the named file. Tiles that the legend
// merges come out merged.
func (o Options) Parse(name string, data []byte) (*tilemap.Map, error) {
	f := formatOf(name)
	spec, err := f.parse(name, data, o.Legend)
	if err != nil {
		return nil, err
	}
	spec.Legend = cmp.Or(o.Legend, f.legend)
	spec.Grid = cmp.Or(o.Grid, spec.Grid)
	spec.Origin = tilemap.Origin{File: name, Format: f.extension}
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

// Encode returns the bytes that the named file should hold for m.
func Encode(name string, m *tilemap.Map) ([]byte, error) { return formatOf(name).encode(m) }

// ReadLegend reads the legend in a file.
func ReadLegend(path string) (*tilemap.Legend, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return tilemap.ParseLegend(path, data)
}
