// Package marks finds the places on a map that have a tag, whether by a tile or by an object.
//
// A tag may carry a value after a colon, as in "key:red". Asking for "key" finds both "key" and
// "key:red".
package marks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Mark is one cell whose tile has a tag, or one object that has it.
type Mark struct {
	Tag    string
	Value  string // what follows the colon, if anything
	Cells  []tilemap.Cell
	Object *tilemap.Object // nil for a tile
}

// String names the mark for a message, as in `exit "north gate" at 4,0`.
func (k Mark) String() string {
	what := strings.TrimSpace(k.Value + " " + k.Tag)
	if k.Object == nil {
		return fmt.Sprintf("%s at %v", what, k.Cells[0])
	}
	return fmt.Sprintf("%s %q at %v", what, cmp.Or(k.Object.Name, k.Object.Class), k.Cells[0])
}

// Values returns the value of each use of a tag in a list, which is "" where it stands alone.
func Values(list []string, tag string) []string {
	var values []string
	for _, text := range list {
		name, value, _ := strings.Cut(text, ":")
		if name == tag {
			values = append(values, value)
		}
	}
	return values
}

// TileTags returns a tile's tags as rules must see them. In a legend of version 1, words such as
// "exit" and "key" are the user's own, and are left out.
func TileTags(legend *tilemap.Legend, name string) []string {
	list, _ := legend.Tags(name)
	if legend.Version() < 2 {
		return slices.DeleteFunc(list, tags.IsNew)
	}
	return list
}

// tileValues returns the [Values] of a tag for each of a map's tiles, or nil if none has it.
func tileValues(m *tilemap.Map, tag string) [][]string {
	var byTile [][]string
	for t, name := range m.Names() {
		values := Values(TileTags(m.Legend(), name), tag)
		if values == nil {
			continue
		}
		if byTile == nil {
			byTile = make([][]string, len(m.Names()))
		}
		byTile[t] = values
	}
	return byTile
}

// Find returns the marks of a tag: those of tiles row by row, and then those of objects. It
// leaves out an object that covers no cell of the map.
func Find(m *tilemap.Map, tag string) []Mark {
	var found []Mark
	if byTile := tileValues(m, tag); byTile != nil {
		for i, t := range m.Tiles() {
			for _, value := range byTile[t] {
				at := tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
				found = append(found, Mark{Tag: tag, Value: value, Cells: []tilemap.Cell{at}})
			}
		}
	}
	for i := range m.Objects() {
		o := &m.Objects()[i]
		if len(o.Cells) == 0 {
			continue
		}
		for _, value := range Values(o.Tags, tag) {
			found = append(found, Mark{Tag: tag, Value: value, Cells: o.Cells, Object: o})
		}
	}
	return found
}

// Mask tells for each cell, row by row, whether its tile or an object on it has a tag.
func Mask(m *tilemap.Map, tag string) []bool {
	mask := make([]bool, len(m.Tiles()))
	if byTile := tileValues(m, tag); byTile != nil {
		for i, t := range m.Tiles() {
			mask[i] = byTile[t] != nil
		}
	}
	for _, o := range m.Objects() {
		if Values(o.Tags, tag) == nil {
			continue
		}
		for _, c := range o.Cells {
			mask[c.Y*m.Width()+c.X] = true
		}
	}
	return mask
}
