package format

import (
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/tilemap"
)

// Record returns the Details of an object that was read from a file. Its other fields must be set.
func Record(o tilemap.Object, kind, dir, data string) *detail.Object {
	record := &detail.Object{Kind: kind, Dir: dir, Data: data, Class: o.Class, Name: o.Name}
	if len(o.Properties) > 0 {
		record.Properties = make(map[string]string, len(o.Properties))
	}
	for _, p := range o.Properties {
		record.Properties[p.Name] = p.Value
	}
	return record
}
