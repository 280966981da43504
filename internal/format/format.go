// Package format is what the readers and writers of map files share. Each format is a
// package below it.
package format

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Source is a file to read, and how to understand it.
type Source struct {
	Context context.Context //nolint:containedctx // a source lasts for one call

	File  string
	Data  []byte
	Level string // of a project; "" if it is to have just one

	Legend      *tilemap.Legend
	SolidLayers []string
	CoarseGrid  bool
	Open        Opener
	List        Lister
}

// An Opener reads a file that another refers to.
type Opener func(path string) ([]byte, error)

// A Lister returns the names of the files in a folder, or none if it cannot be read.
type Lister func(dir string) []string

// OpenFile is the usual Opener. It refuses a device or a pipe, which might never end.
func OpenFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	if err := CheckRoomFor(path); err != nil {
		return nil, err
	}
	data, fault := textio.ReadFile(path)
	if fault != nil {
		return nil, errors.New(fault.Cause)
	}
	return data, nil
}

// CheckRoomFor returns an error if a file's bytes would not fit in memory.
func CheckRoomFor(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Size() > textio.MaxFileSize {
		return nil //nolint:nilerr // reading it says what is wrong
	}
	return headroom.Need{Bytes: float64(info.Size())}.Check("reading the file", "use a smaller one")
}

// Fail returns an input error.
func Fail(file string, line int, mend, cause string, args ...any) error {
	return &tilemap.InputError{File: file, Line: line, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// Fault returns a fault of text as an input error, or nil.
func Fault(file string, f *textio.Fault) error {
	if f == nil {
		return nil
	}
	return &tilemap.InputError{File: file, Line: f.Line, Cause: f.Cause, Mend: f.Mend}
}

// CheckSize is [tilemap.CheckSize], with the place in its error.
func CheckSize(file string, line, width, height int) error {
	err := tilemap.CheckSize(width, height)
	var bad *tilemap.InputError
	switch {
	case errors.As(err, &bad):
		bad.File = file
		bad.Line = line
	case err != nil:
		return fmt.Errorf("%s: %w", file, err)
	}
	return err
}

// A Palette gives tiles their numbers, in the order in which they come up.
type Palette struct {
	Names []string
	index map[string]tilemap.Tile
}

// Tile returns the number of a name, or an error if there are too many.
func (p *Palette) Tile(file, name string) (tilemap.Tile, error) {
	t, known := p.index[name]
	if known {
		return t, nil
	}
	if len(p.Names) == tilemap.MaxTiles {
		return 0, TooManyTiles(file)
	}
	if p.index == nil {
		p.index = map[string]tilemap.Tile{}
	}
	t = tilemap.Tile(len(p.Names))
	p.Names = append(p.Names, strings.Clone(name))
	p.index[p.Names[t]] = t
	return t, nil
}

// TooManyTiles returns the error for a map with more distinct tiles than the limit.
func TooManyTiles(file string) error {
	cause := fmt.Sprintf("%s: the map has more than the limit of %d distinct tiles", file, tilemap.MaxTiles)
	return &tilemap.LimitError{Cause: cause, Mend: "use fewer"}
}

// Some joins the first few of some names, each once, and says how many more there are.
func Some(names []string) string {
	const most = 5
	return words.Some(slices.Compact(slices.Sorted(slices.Values(names))), most, ", ")
}

// Dir returns the folder of a file, in a form that does not depend on the working one.
func Dir(file string) string { return textio.Resolve("", filepath.Dir(file)) }

// A Place says where one map of a world lies.
type Place struct {
	Name, Path string
	Placed     bool
	Pixels     image.Point // of its top left corner
	Depth      int
}

// Stem returns the name of a file without its folder and its extension.
func Stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }
