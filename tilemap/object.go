package tilemap

import "slices"

// An Object is a thing that is placed on a map apart from its tiles: an object in Tiled, or an
// entity in LDtk.
type Object struct {
	_ [0]func() // so that fields of any type can be added

	ID                 string // as in its file, and different for each of a map's objects
	Layer, Class, Name string

	At    Cell   // the cell that holds its middle
	Cells []Cell // the cells of the map that its shape overlaps, row by row

	// Properties include those that it inherits from a template, a class or its tile.
	Properties []Property

	// Tags say what it means: those that the legend gives it, or else Quarry's guess.
	Tags []string

	// Details is what its format needs to write it again, or nil. It is opaque. A copy of the
	// object whose At and Cells are shifted is written that many cells further on.
	Details any
}

// A Property is a named value of an object.
type Property struct {
	Name, Value string

	// Type is "object" if Value is the ID of another object, and otherwise as the editor has it.
	Type string
}

// Objects returns the map's objects. Do not change them.
func (m *Map) Objects() []Object { return m.spec.Objects }

// objectCells returns the cells of the objects that have a tag.
func (m *Map) objectCells(tag string) []Cell {
	var cells []Cell
	for _, o := range m.spec.Objects {
		if slices.Contains(o.Tags, tag) {
			cells = append(cells, o.Cells...)
		}
	}
	return cells
}
