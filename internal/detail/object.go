package detail

import "fmt"

// An Object is what a tilemap.Object holds in its Details: all that a format needs to write the
// object again, in any cell of any map of the same game. It does not change once made, so copies of
// an object share it. It can be stored as JSON, and only its format looks into Data.
type Object struct {
	Kind string `json:"kind"`
	Dir  string `json:"dir"` // the folder that the paths in Data start from

	// Data is the object as its file has it. Its position is counted from the cell that held its middle.
	Data string `json:"data"`

	// Class, Name and Properties are those of the tilemap.Object when it was read. A writer compares
	// them with the present ones to find what was changed, such as a reference that now names a copy.
	Class      string            `json:"class,omitempty"`
	Name       string            `json:"name,omitempty"`
	Properties map[string]string `json:"properties,omitempty"`

	// Home is set if the points among Properties are no longer those in Data. It is the X and Y of the
	// cell that the object was in when they were set, and they move with the object from there.
	Home *[2]int `json:"home,omitempty"`
}

// ObjectOf returns the record in an object's Details, or nil if it has none.
func ObjectOf(details any) *Object {
	record, _ := details.(*Object)
	return record
}

// PointOf returns the X and Y of the cell that a property of some type and value names, if it is a point.
func PointOf(kind, value string) (at [2]int, is bool) {
	if kind != "Point" {
		return at, false
	}
	_, err := fmt.Sscanf(value, "%d,%d", &at[0], &at[1])
	return at, err == nil
}

// NewID begins the ID of an object that is added to a map that was read. A writer gives it an ID of the format's own.
const NewID = "new-"
