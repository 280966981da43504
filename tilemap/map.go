package tilemap

import (
	"cmp"
	"fmt"
	"slices"
)

// A Tile stands for all that is in a cell, on every layer. It is an index into
// the map's [Map.Names]; equal names mean the same tile in any two maps.
type Tile uint16

// The limits of a map.
const (
	MaxCells = 1 << 24 // as in 4096×4096
	MaxSide  = 1 << 20
	MaxTiles = 1 << 14 // distinct ones
)

// An Origin says where a map came from, so that it, and maps learned from it,
// can be written in the same form.
type Origin struct {
	File   string // empty for a map that was generated
	Format string // a file extension without the dot

	// Details is what the format needs besides the tiles, such as tilesets and layers, or nil.
	// It is opaque: copy it along with the rest.
	Details any

	Lost    []string // what the file holds that maps learned from it will not
	Assumed []string // what its tiles were taken to mean, where no legend said

	// Warnings name what the reader guessed or left unused. The mapfile package's Warnings adds the legend's.
	Warnings []Warning

	// Inventory lists the layers, classes and properties that the file holds, or is nil. It is opaque.
	Inventory any
}

// A Spec lists the parts of a map.
type Spec struct {
	Width, Height int
	Names         []string // of the tiles, all different; in text, their characters
	Tiles         []Tile   // row by row from the top
	Grid          Grid     // unset: the legend's
	Legend        *Legend  // nil: no tile has tags
	Origin        Origin
	Objects       []Object
	Wrap          Wrap
}

// A Map is a rectangle of tiles. Goroutines may share one that nobody changes.
type Map struct{ spec Spec }

// New makes a map, which keeps the slices of s.
func New(s Spec) (*Map, error) {
	if err := CheckSize(s.Width, s.Height); err != nil {
		return nil, err
	}
	if len(s.Names) > MaxTiles {
		return nil, &LimitError{
			Cause: fmt.Sprintf("the map has %d distinct tiles and the limit is %d", len(s.Names), MaxTiles),
			Mend:  "use fewer tiles",
		}
	}
	if cause := s.fault(); cause != "" {
		return nil, &InputError{File: s.Origin.File, Cause: cause, Mend: "give one tile for each cell and one name for each tile"}
	}
	grid, err := ParseGrid(string(cmp.Or(s.Grid, s.Legend.Grid(), Square4)))
	if err != nil {
		return nil, err
	}
	s.Grid = grid
	if err := s.Wrap.Check(grid, s.Width, s.Height); err != nil {
		return nil, err
	}
	return &Map{s}, nil
}

func (s Spec) fault() string {
	if len(s.Tiles) != s.Width*s.Height {
		return fmt.Sprintf("%d tiles do not fill %dx%d cells", len(s.Tiles), s.Width, s.Height)
	}
	if t := slices.Max(s.Tiles); int(t) >= len(s.Names) {
		return fmt.Sprintf("tile %d has no name", t)
	}
	if sorted := slices.Sorted(slices.Values(s.Names)); len(slices.Compact(sorted)) < len(s.Names) {
		return "two tiles have the same name"
	}
	for _, o := range s.Objects {
		for _, c := range o.Cells {
			if c.X < 0 || c.Y < 0 || c.X >= s.Width || c.Y >= s.Height {
				return fmt.Sprintf("the object %q covers %v, which is off the map", o.ID, c)
			}
		}
	}
	return ""
}

// CheckSize returns an error unless a map may have the given size.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 {
		return &InputError{Cause: fmt.Sprintf("a map cannot be %dx%d", width, height), Mend: "make both sides 1 or more"}
	}
	if width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxCells {
		return &LimitError{
			Cause: fmt.Sprintf("%dx%d is past the limit of %d cells, and %d on a side", width, height, MaxCells, MaxSide),
			Mend:  "use a smaller map",
		}
	}
	return nil
}

// Spec returns the map's parts. The slices are the map's own.
func (m *Map) Spec() Spec { return m.spec }

// Width returns the number of columns.
func (m *Map) Width() int { return m.spec.Width }

// Height returns the number of rows.
func (m *Map) Height() int { return m.spec.Height }

// Grid returns the map's grid, which is never unset.
func (m *Map) Grid() Grid { return m.spec.Grid }

// Legend returns what the tiles mean. It may be nil, which is a valid legend.
func (m *Map) Legend() *Legend { return m.spec.Legend }

// Origin returns where the map came from.
func (m *Map) Origin() Origin { return m.spec.Origin }

// Names returns each tile's name. Do not change them.
func (m *Map) Names() []string { return m.spec.Names }

// Tiles returns the map's own cells, row by row from the top. To edit the map,
// store in them any tile that has a name.
func (m *Map) Tiles() []Tile { return m.spec.Tiles }

// Contains reports whether c is on the map.
func (m *Map) Contains(c Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < m.spec.Width && c.Y < m.spec.Height
}

// At returns the name of the tile at c, or "" off the map.
func (m *Map) At(c Cell) string {
	if !m.Contains(c) {
		return ""
	}
	return m.spec.Names[m.spec.Tiles[c.Y*m.spec.Width+c.X]]
}

// Find returns the cells whose tile has the tag, or that an object with the tag covers, row by row.
func (m *Map) Find(tag string) []Cell {
	cells := m.tileCells(tag)
	covered := m.objectCells(tag)
	if covered == nil {
		return cells
	}
	cells = append(cells, covered...)
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

func (m *Map) tileCells(tag string) []Cell {
	tagged := make([]bool, len(m.spec.Names))
	for t, name := range m.spec.Names {
		tagged[t] = m.spec.Legend.Has(name, tag)
	}
	if !slices.Contains(tagged, true) {
		return nil
	}
	var cells []Cell
	for i, t := range m.spec.Tiles {
		if tagged[t] {
			cells = append(cells, Cell{i % m.spec.Width, i / m.spec.Width})
		}
	}
	return cells
}
