package generate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file adds what the search has drawn to a map that exists, for both redrawing and growing.

// A tileNamer gives a map's tile for a name, and adds the names that the map lacks.
type tileNamer struct {
	spec    *tilemap.Spec
	numbers map[string]tilemap.Tile
}

// editTiles gives a spec its own copy of its tiles, and returns their namer.
func editTiles(spec *tilemap.Spec) tileNamer {
	spec.Tiles = slices.Clone(spec.Tiles)
	spec.Names = slices.Clip(spec.Names)
	n := tileNamer{spec, make(map[string]tilemap.Tile, len(spec.Names))}
	for t, name := range spec.Names {
		n.numbers[name] = tilemap.Tile(t)
	}
	return n
}

func (n tileNamer) tile(name string) tilemap.Tile {
	if _, known := n.numbers[name]; !known {
		n.numbers[name] = tilemap.Tile(len(n.spec.Names))
		n.spec.Names = append(n.spec.Names, name)
	}
	return n.numbers[name]
}

// newIDs turns the IDs that the search gives its objects, which count from 1, into some that a map lacks.
type newIDs struct {
	prefix  string
	highest int               // of the numbers that the map has after the prefix
	copies  map[string]string // for an object that is only a copy of one of the map's, that one's ID
}

func idsAfter(prefix string, objects []tilemap.Object) newIDs {
	ids := newIDs{prefix: prefix, copies: map[string]string{}}
	for _, o := range objects {
		number, _ := strconv.Atoi(strings.TrimPrefix(o.ID, prefix)) // one that is no number cannot clash with one
		ids.highest = max(ids.highest, number)
	}
	return ids
}

func (ids newIDs) of(drawn string) string {
	if own, isCopy := ids.copies[drawn]; isCopy {
		return own
	}
	number, err := strconv.Atoi(drawn)
	if err != nil {
		return drawn
	}
	return ids.prefix + strconv.Itoa(ids.highest+number)
}

// adopt returns a drawn object with its new ID, and with those of the objects that it refers to.
func (ids newIDs) adopt(o tilemap.Object) tilemap.Object {
	o.ID = ids.of(o.ID)
	o.Properties = slices.Clone(o.Properties)
	for i, p := range o.Properties {
		if p.Type == "object" {
			o.Properties[i].Value = ids.of(p.Value)
		}
	}
	return o
}

// withExamples returns a map's details and then the examples', since new cells may need their layers and tilesets.
func withExamples(own, examples any) []detail.Detail {
	list := slices.Clone(detail.List(own))
	for _, one := range detail.List(examples) {
		if one.Kind == detail.First(own).Kind && !slices.Contains(list, one) {
			list = append(list, one)
		}
	}
	return list
}

func moved(o tilemap.Object, move func(tilemap.Cell) tilemap.Cell) tilemap.Object {
	o.At = move(o.At)
	o.Cells = slices.Clone(o.Cells)
	for i, c := range o.Cells {
		o.Cells[i] = move(c)
	}
	return o
}
