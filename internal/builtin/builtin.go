// Package builtin reads the embedded examples.
package builtin

import (
	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// LegendName is the name of each set's legend.
const LegendName = "legend.json"

// A File is one file of a set.
type File struct {
	Name string
	Data []byte
}

// Files returns the files of a set, sorted by name.
func Files(set string) ([]File, error) {
	entries, err := examples.FS.ReadDir(set)
	files := make([]File, len(entries))
	for i := 0; i < len(files) && err == nil; i++ {
		files[i].Name = entries[i].Name()
		files[i].Data, err = examples.FS.ReadFile(set + "/" + files[i].Name)
	}
	return files, err
}

// Maps returns the maps of a set, with its legend.
func Maps(set string) ([]*tilemap.Map, error) {
	data, err := examples.FS.ReadFile(set + "/" + LegendName)
	if err != nil {
		return nil, err
	}
	legend, err := tilemap.ParseLegend(LegendName, data)
	if err != nil {
		return nil, err
	}
	files, err := Files(set)
	var maps []*tilemap.Map
	for _, f := range files {
		if f.Name != LegendName && err == nil {
			var m *tilemap.Map
			m, err = mapfile.Options{Legend: legend}.Parse(f.Name, f.Data)
			maps = append(maps, m)
		}
	}
	return maps, err
}
