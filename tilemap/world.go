package tilemap

// A World is the maps of one game, which a player passes between: across the edges of maps that
// touch, and by teleports that name another map.
type World struct {
	_ [0]func() // so that fields of any type can be added

	File   string // the project, world file or folder that it came from, if any
	Levels []Level
}

// A Level is one map of a [World].
type Level struct {
	_ [0]func() // so that fields of any type can be added

	Name string // by which teleports refer to it
	Map  *Map

	// Placed says that the map has a position in the world. Placed maps of the same Depth are
	// joined wherever their cells touch.
	Placed bool
	At     Cell // the position of its top left cell, in cells
	Depth  int
}
