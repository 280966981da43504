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

// Two types of property.
const (
	ReferenceType = "object" // the ID of another object
	LevelType     = "level"  // the level that a reference leads to; it follows from the reference, and is never written
)

// Changed returns the properties of an object that are not as they were read. Without a record that is all of them.
func Changed(o tilemap.Object, record *detail.Object) []tilemap.Property {
	var asRead map[string]string
	if record != nil {
		asRead = record.Properties
	}
	var changed []tilemap.Property
	for _, p := range o.Properties {
		before, had := asRead[p.Name]
		if p.Type != LevelType && (!had || before != p.Value) {
			changed = append(changed, p)
		}
	}
	return changed
}
