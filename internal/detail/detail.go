// Package detail is what a map's origin holds, out of sight of other programs.
package detail

// A Detail is what a format needs besides the tiles, such as tilesets and layers. Only that
// format looks into Data.
type Detail struct {
	Kind string `json:"kind"`
	Dir  string `json:"dir"` // the folder that the paths in Data start from
	Data string `json:"data"`
	Flat bool   `json:"flat,omitempty"` // its art may be flipped and turned with the map

	// Grown is how many columns and rows the map has gained on its left and top since it was read.
	// What Data places by the file's own coordinates is written so much further on.
	Grown [2]int `json:"grown,omitzero"`
}

// Wrap returns details as an origin holds them, which is nil for none.
func Wrap(list ...Detail) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

// List undoes [Wrap]. They are of the file, or of each example.
func List(wrapped any) []Detail {
	list, _ := wrapped.([]Detail)
	return list
}

// First returns the first of the [List], or the zero Detail.
func First(wrapped any) Detail {
	if list := List(wrapped); len(list) > 0 {
		return list[0]
	}
	return Detail{}
}
