// Package mapfile reads and writes maps.
//
// [Read] opens a file and [Parse] takes its bytes; [Options] does the same with
// a legend or a grid. [Encode] gives the bytes to write. The extension chooses
// the format: text, Moving AI, Tiled, LDtk, CSV or PNG. A file with any other is
// known by its content, or else is text. One level of an LDtk project that has
// several is named as "world.ldtk#Level_1".
//
// [Options.ReadWorld] reads all the maps of a game together, and [Warnings] says where the reading
// of a map rests on a guess.
//
// A file that cannot be read gives a [*tilemap.InputError] with its line.
package mapfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options say how to understand a map.
type Options struct {
	_ [0]func() // so that fields of any type can be added

	Legend *tilemap.Legend // its entries come before the file's own meanings; in text without one, # is solid
	Grid   tilemap.Grid    // unset: the file's or the legend's, or else square4

	// SolidLayers names layers, or groups of layers, of a Tiled or LDtk map on which everything is solid.
	SolidLayers []string

	// CoarseGrid is for an LDtk level whose walls are on layers with cells of several sizes. The map
	// then has the largest of those cells, and not the smallest. Set it for examples to learn from,
	// since only then can any map of their tiles be written back exactly.
	CoarseGrid bool

	// Open reads the files that a map refers to, such as tilesets; nil means from the disk.
	Open func(path string) ([]byte, error)

	// ListFolder returns the names of the files in a folder. It is used to find the Tiled project
	// that a map belongs to. If it is nil, folders are listed from the disk, unless Open is set.
	ListFolder func(path string) []string
}

// Read reads the map in a file.
func Read(path string) (*tilemap.Map, error) { return Options{}.Read(path) }

// Parse reads a map from the bytes of the named file.
func Parse(name string, data []byte) (*tilemap.Map, error) { return Options{}.Parse(name, data) }

// Read reads the map in a file.
func (o Options) Read(path string) (*tilemap.Map, error) {
	return o.ReadContext(context.Background(), path)
}

// Parse reads a map from the bytes of the named file. Tiles that the legend
// merges come out merged.
func (o Options) Parse(name string, data []byte) (*tilemap.Map, error) {
	return o.ParseContext(context.Background(), name, data)
}

// ReadContext is [Options.Read], but returns the context's error soon after it is done.
func (o Options) ReadContext(ctx context.Context, path string) (*tilemap.Map, error) {
	file, _ := cutLevel(path)
	data, err := readFile(file)
	if err != nil {
		return nil, err
	}
	return o.ParseContext(ctx, path, data)
}

// largeFile is the size from which one step of decoding a file may keep a caller waiting.
const largeFile = 1 << 16

// ParseContext is [Options.Parse], but returns the context's error soon after it is done. The data
// may then still be read for a while, so do not change it.
func (o Options) ParseContext(ctx context.Context, name string, data []byte) (*tilemap.Map, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(data) < largeFile || ctx.Done() == nil {
		return o.parse(ctx, name, data)
	}
	// The standard decoders take no context, so one that is under way is left to finish alone.
	var m *tilemap.Map
	var err error
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		m, err = o.parse(ctx, name, data)
	}()
	select {
	case cause := <-done:
		if cause != nil {
			panic(cause) // on the caller's goroutine, where it can be recovered
		}
		return m, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// source returns what a format's reader needs. It opens no more files once the context is done.
func (o Options) source(ctx context.Context, name string, data []byte) format.Source {
	from := format.Source{Context: ctx, Data: data, Legend: o.Legend, SolidLayers: o.SolidLayers, CoarseGrid: o.CoarseGrid}
	from.File, from.Level = cutLevel(name)
	from.Open = func(path string) ([]byte, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if o.Open == nil {
			return format.OpenFile(path)
		}
		return o.Open(path)
	}
	from.List = func(dir string) []string {
		switch {
		case ctx.Err() != nil || o.ListFolder == nil && o.Open != nil:
			return nil
		case o.ListFolder == nil:
			return format.ListFolder(dir)
		}
		return o.ListFolder(dir)
	}
	return from
}

func (o Options) parse(ctx context.Context, name string, data []byte) (*tilemap.Map, error) {
	if err := checkRoom(name, data); err != nil {
		return nil, err
	}
	from := o.source(ctx, name, data)
	k := kindOf(from.File, data)
	spec, err := k.parse(from)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if len(o.SolidLayers) > 0 && spec.Origin.Details == nil {
		return nil, format.Fail(name, 0, "give a legend instead", "this map has no layers, so none can be solid")
	}
	spec.Grid, err = o.gridOf(name, spec)
	if err != nil {
		return nil, err
	}
	spec.Legend = cmp.Or(spec.Legend, o.Legend, k.legend)
	spec.Origin.File = name
	spec.Origin.Format = k.extension
	if spec.Origin.Inventory == nil {
		spec.Origin.Inventory = &inventory.Inventory{Legend: o.Legend}
	}
	if len(spec.Names) <= tilemap.MaxTiles {
		merge(&spec)
	}
	return withWarnings(spec)
}

// checkRoom refuses a file whose decoded form would not fit in memory. That is several copies of its
// text, and a record for each element of XML or object of JSON.
func checkRoom(name string, data []byte) error {
	const copies, bytesPerRecord = 5, 250
	need := headroom.Need{Bytes: copies * float64(len(data))}
	if extension := extensionOf(name); extension != "txt" && extension != "png" {
		records := bytes.Count(data, []byte("/>")) + bytes.Count(data, []byte("}"))
		need.Bytes += bytesPerRecord * float64(records)
	}
	if err := need.Check("reading the file", "use a smaller one"); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// gridOf returns the grid of a map that was read. An editor's map has its own, though a square one may have diagonals.
func (o Options) gridOf(name string, spec tilemap.Spec) (tilemap.Grid, error) {
	wanted := cmp.Or(o.Grid, spec.Grid)
	fits := true
	switch {
	case spec.Grid != "":
		fits = wanted == spec.Grid || wanted == spec.Grid.Layout() // older models take a staggered map as hex
	case spec.Origin.Details != nil:
		fits = !cmp.Or(wanted, o.Legend.Grid()).Layout().Hex()
	}
	if !fits {
		return "", format.Fail(name, 0, "leave the grid out", "the file's own grid is %s", cmp.Or(spec.Grid, "square"))
	}
	return wanted, nil
}

// withWarnings makes a map, with the warnings that only the whole map shows.
func withWarnings(spec tilemap.Spec) (*tilemap.Map, error) {
	m, err := tilemap.New(spec)
	var limit *tilemap.LimitError
	if errors.As(err, &limit) {
		return nil, fmt.Errorf("%s: %w", spec.Origin.File, err)
	}
	if err != nil {
		return nil, err
	}
	spec.Origin.Warnings = append(spec.Origin.Warnings, inventory.Warnings(m)...)
	if len(spec.Origin.Warnings) == 0 {
		return m, nil
	}
	for i := range spec.Origin.Warnings {
		spec.Origin.Warnings[i].File = spec.Origin.File
	}
	return tilemap.New(spec)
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
