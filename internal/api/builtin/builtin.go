// Package builtin reads the embedded examples.
package builtin

import (
	"io/fs"
	"path"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Maps returns the text maps of a set, with its legend.
func Maps(set string) (maps []*tilemap.Map, err error) {
	data, err := examples.FS.ReadFile(set + "/legend.json")
	if err != nil {
		return nil, err
	}
	var read mapfile.Options
	read.Legend, err = tilemap.ParseLegend("legend.json", data)
	files, _ := fs.Glob(examples.FS, set+"/*.txt") // the pattern is sound
	maps = make([]*tilemap.Map, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		data, _ = examples.FS.ReadFile(files[i]) // it has just been listed
		maps[i], err = read.Parse(path.Base(files[i]), data)
	}
	return maps, err
}
