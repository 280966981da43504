// Package inventory lists what a reader found in a map's file: its layers, tiles and objects, with
// their classes and properties. From that list it finds what looks important and was given no meaning.
package inventory

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Inventory is what one map's file holds. It does not change once the map is read.
type Inventory struct {
	Legend *tilemap.Legend // as the user gave it, or nil
	Keys   selector.Index  // of that legend's tiles, if it has version 2

	CellSize image.Point // in pixels

	// These say where the map's cells lie in a world of maps.
	Origin    image.Point // the cell of the file that is the map's 0,0
	Pitch     image.Point // the pixels from a cell to the one two columns and two rows further on
	Isometric bool
	Rows      int // of the file, on which the left edge of an isometric map depends

	Layers   []Layer
	Tilesets []string
	Kinds    map[string]Kind // what the file says of its tiles, used or not, by their [stack.Part.Key]
	Tiles    []Tile          // those that are used, once for each layer
	Objects  []Object
}

// New returns an empty inventory for a map that is read with a legend.
func New(legend *tilemap.Legend) *Inventory {
	v := &Inventory{Legend: legend, Kinds: map[string]Kind{}}
	if legend.Version() >= 2 {
		v.Keys = selector.NewIndex(legend.Names())
	}
	return v
}

// Of returns a map's inventory, which is empty unless the map was read from a file.
func Of(m *tilemap.Map) *Inventory {
	if v, ok := m.Origin().Inventory.(*Inventory); ok {
		return v
	}
	return &Inventory{}
}

// A Layer holds tiles or objects.
type Layer struct {
	Name, Class  string
	Groups       []string // the names of the groups that it is in, the outermost first
	Properties   []tilemap.Property
	HoldsObjects bool
}

// A Kind is what a file says of a tile or an IntGrid value, wherever it is placed.
type Kind struct {
	Part       stack.Part
	Class      string
	Properties []tilemap.Property
	Shapes     []Polygon // its collision shapes
}

// A Polygon lists corners in fractions of a cell, with y down.
type Polygon = [][2]float64

// A Tile is a kind of tile on one layer. Its part has no flags.
type Tile struct {
	Kind
	Count int // of cells
}

// Thing returns the tile as selectors see it. Its class is also a property, named "class".
func (k Kind) Thing() selector.Thing {
	t := selector.NewThing("", k.Part.Layer, k.Class, "", k.Properties)
	if k.Class != "" {
		t.Properties = append(t.Properties, selector.Property{Name: "class", Value: k.Class})
	}
	return t
}

// An Object is any of the file's objects, even one that the map holds as a part of its tiles.
type Object struct {
	tilemap.Object
	Role   string // of the part that stands for it in the map's tiles, if it is not one of the map's objects
	Listed bool   // whether the legend gave it its tags
	Tile   string // the key of its tile, if it has one
}

// Thing returns the object as selectors see it.
func (o Object) Thing() selector.Thing {
	return selector.NewThing(o.ID, o.Layer, o.Class, o.Name, o.Properties)
}

// Key returns a key of a legend's "objects" that matches the object and others of its kind.
func (o Object) Key() string {
	switch {
	case o.Class != "":
		return selector.Escape(o.Class)
	case o.Name != "":
		return series(o.Name)
	}
	return selector.Escape(o.Layer) + "/*"
}

// series returns a pattern for a name. It takes "wall12" to be one of a series, "wall*".
func series(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	if stem == name || strings.TrimSpace(stem) == "" {
		return selector.Escape(name)
	}
	return selector.Escape(stem) + "*"
}

// Lists reports whether the user's legend says what a tile is, so that Quarry's guess is not wanted.
// A key for a whole layer never does. Nor does a key for many tiles that only describes them further.
func (v *Inventory) Lists(k Kind) bool {
	if _, listed := v.PlainTags(k); listed {
		return true
	}
	if v.Legend.Version() < 2 {
		_, byKey := v.Legend.Tags(k.Part.Key())
		_, byName := v.Legend.Tags(k.Part.String())
		_, byLayer := v.Legend.Tags(stack.LayerKey(k.Part.Layer))
		return byKey && k.Part.Tileset != "" || byName && !byLayer
	}
	return slices.ContainsFunc(v.Keys.ForPart(k.Part), func(e selector.Entry) bool {
		if e.IsLayer() || e.Match(k.Part, k.Thing()) == nil {
			return false
		}
		entry, _ := v.Legend.Tags(e.Key)
		return e.IsSingle() || len(entry) == 0 || slices.ContainsFunc(entry, saysWhatItIs)
	})
}

// saysWhatItIs reports whether a tag stands in place of "solid", and not beside it.
func saysWhatItIs(tag string) bool {
	additions := []string{tilemap.Deadly, "shape", "slope", "spring", "nodrop", "diggable"}
	return strings.EqualFold(tag, "passable") || tags.IsRead(tag, 2) && !slices.Contains(additions, tags.Name(tag))
}

// LayerTags returns the tags that the user's legend gives a layer or the groups round it.
func (v *Inventory) LayerTags(l Layer) (list []string, listed bool) {
	list, listed = v.Legend.Tags(stack.LayerKey(l.Name))
	for _, group := range slices.Backward(l.Groups) {
		if listed {
			break
		}
		if !slices.ContainsFunc(v.Layers, func(other Layer) bool { return other.Name == group }) {
			list, listed = v.Legend.Tags(stack.LayerKey(group))
		}
	}
	return list, listed
}

// CountTiles fills Tiles from a map's cells.
func (v *Inventory) CountTiles(names []string, cells []tilemap.Tile) {
	counts := make([]int, len(names))
	for _, t := range cells {
		counts[t]++
	}
	index := map[stack.Part]int{}
	for t, name := range names {
		parts, _ := stack.Parse(name)
		for _, p := range parts {
			if p.Role != "" {
				continue
			}
			p.Flags = 0
			if _, known := index[p]; !known {
				kind := v.Kinds[p.Key()]
				kind.Part = p
				index[p] = len(v.Tiles)
				v.Tiles = append(v.Tiles, Tile{Kind: kind})
			}
			v.Tiles[index[p]].Count += counts[t]
		}
	}
	slices.SortFunc(v.Tiles, func(a, b Tile) int {
		return cmp.Or(cmp.Compare(a.Part.Tileset, b.Part.Tileset), a.Part.ID-b.Part.ID, cmp.Compare(a.Part.Layer, b.Part.Layer))
	})
}
