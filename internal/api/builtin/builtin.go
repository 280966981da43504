// Package builtin reads the embedded examples.
package builtin

import (
	"io/fs"
	"path"
	"path/filepath"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Maps returns the text or Tiled maps of a set, with its legend.
func Maps(set string) ([]*tilemap.Map, error) {
	data, err := examples.FS.ReadFile(set + "/legend.json")
	if err != nil {
		return nil, err
	}
	read := mapfile.Options{Open: func(file string) ([]byte, error) { return examples.FS.ReadFile(path.Join(set, filepath.Base(file))) }}
	if read.Legend, err = tilemap.ParseLegend("legend.json", data); err != nil {
		return nil, err
	}
	files, _ := fs.Glob(examples.FS, set+"/*.t[xm][tx]") // the pattern is sound
	maps := make([]*tilemap.Map, len(files))
	for i, file := range files {
		data, _ = examples.FS.ReadFile(file) // it has just been listed
		if maps[i], err = read.Parse(path.Base(file), data); err != nil {
			return nil, err
		}
	}
	return maps, nil
}
