package markov

import (
	"path/filepath"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// objectFile is an example's object as a model's file holds it.
type objectFile struct {
	ID         string         `json:"id"`
	Layer      string         `json:"layer"`
	Class      string         `json:"class,omitempty"`
	Name       string         `json:"name,omitempty"`
	At         tilemap.Cell   `json:"at"`
	Cells      []tilemap.Cell `json:"cells,omitempty"`
	Properties []propertyFile `json:"properties,omitempty"`
	Tags       []string       `json:"tags,omitempty"`
	Record     *detail.Object `json:"record,omitempty"` // with its folder relative to the file
}

type propertyFile struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Type  string `json:"type,omitempty"`
}

func storeObjects(file string, objects []tilemap.Object) (stored []objectFile) {
	for _, o := range objects {
		f := objectFile{ID: o.ID, Layer: o.Layer, Class: o.Class, Name: o.Name, At: o.At, Cells: o.Cells, Tags: o.Tags}
		for _, p := range o.Properties {
			f.Properties = append(f.Properties, propertyFile(p))
		}
		if record := detail.ObjectOf(o.Details); record != nil {
			moved := *record
			moved.Dir = textio.Relative(file, record.Dir)
			f.Record = &moved
		}
		stored = append(stored, f)
	}
	return stored
}

func loadObjects(file string, stored []objectFile) (objects []tilemap.Object) {
	for _, f := range stored {
		o := tilemap.Object{ID: f.ID, Layer: f.Layer, Class: f.Class, Name: f.Name, At: f.At, Cells: f.Cells, Tags: f.Tags}
		for _, p := range f.Properties {
			o.Properties = append(o.Properties, tilemap.Property(p))
		}
		if f.Record != nil {
			f.Record.Dir = textio.Resolve(filepath.Dir(file), f.Record.Dir)
			o.Details = f.Record
		}
		objects = append(objects, o)
	}
	return objects
}
