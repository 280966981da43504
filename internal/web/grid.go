package web

import (
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/meaning"
	"github.com/quarry-maps/quarry/tilemap"
)

// A grid is a map as the page holds it.
type grid struct {
	Name    string         `json:"name"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Tiles   []tilemap.Tile `json:"tiles"`
	Objects []object       `json:"objects"` // nil in a map that the first release kept
}

// An object is a [tilemap.Object] as the page holds it.
type object struct {
	ID         string         `json:"id"`
	Layer      string         `json:"layer"`
	Class      string         `json:"class"`
	Name       string         `json:"name"`
	At         tilemap.Cell   `json:"at"`
	Cells      []tilemap.Cell `json:"cells"`
	Properties []property     `json:"properties"`
	Tags       []string       `json:"tags"`
	Details    *detail.Object `json:"details"`

	// These follow from the rest, and are not read.
	Kinds meaning.Set `json:"kinds"`
	Key   string      `json:"key"` // under which the legend has its tags, or would have

	// Home is where an example has the object. When it is written, its points move as far as it has from there.
	Home *tilemap.Cell `json:"home"`
}

type property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Type  string `json:"type"`
}

// orEmpty returns a list that JSON does not write as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func (b *bench) mapOf(g grid) (*tilemap.Map, error) {
	spec := b.spec
	spec.Width = g.Width
	spec.Height = g.Height
	spec.Tiles = g.Tiles
	if spec.Origin.Details == nil {
		spec.Origin.File = g.Name
	}
	for _, o := range g.Objects {
		spec.Objects = append(spec.Objects, b.objectOf(o))
	}
	return tilemap.New(spec)
}

func (b *bench) objectOf(o object) tilemap.Object {
	own := tilemap.Object{ID: o.ID, Layer: o.Layer, Class: o.Class, Name: o.Name, At: o.At, Cells: o.Cells, Tags: o.Tags}
	for _, p := range o.Properties {
		own.Properties = append(own.Properties, tilemap.Property(p))
	}
	if o.Details == nil {
		return own
	}
	// The work may have been kept by a workshop that was started in another folder.
	record := *o.Details
	details := detail.List(b.spec.Origin.Details)
	if !slices.ContainsFunc(details, func(d detail.Detail) bool { return d.Dir == record.Dir }) {
		record.Dir = detail.First(b.spec.Origin.Details).Dir
	}
	own.Details = &record
	return own
}

// gridOf returns a map in the project's tiles.
func (b *bench) gridOf(m *tilemap.Map) (g grid, err error) {
	numbers := make(map[string]int, len(b.spec.Names))
	for t, name := range b.spec.Names {
		numbers[name] = t + 1
	}
	into := make([]int, len(m.Names()))
	for t, name := range m.Names() {
		into[t] = numbers[name] - 1
	}
	g = grid{filepath.Base(m.Origin().File), m.Width(), m.Height(), make([]tilemap.Tile, len(m.Tiles())), b.objectsOf(m.Objects())}
	for i, t := range m.Tiles() {
		g.Tiles[i] = tilemap.Tile(into[t])
		if into[t] < 0 {
			return g, bad("try again", "the examples have just changed")
		}
	}
	return g, nil
}

func (b *bench) objectsOf(all []tilemap.Object) []object {
	objects := make([]object, len(all))
	keyOf := api.ObjectKeys(b.reader.Legend)
	for i, o := range all {
		objects[i] = object{
			ID: o.ID, Layer: o.Layer, Class: o.Class, Name: o.Name, At: o.At, Cells: orEmpty(o.Cells),
			Properties: make([]property, len(o.Properties)), Tags: orEmpty(o.Tags), Details: detail.ObjectOf(o.Details),
			Kinds: meaning.OfTags(o.Tags), Key: keyOf(o), Home: b.homeOf(o),
		}
		for j, p := range o.Properties {
			objects[i].Properties[j] = property(p)
		}
	}
	return objects
}

// homeOf returns the cell that an object was in when its points were set. It is nil unless the object has a point.
func (b *bench) homeOf(o tilemap.Object) *tilemap.Cell {
	record := detail.ObjectOf(o.Details)
	if record == nil || !slices.ContainsFunc(o.Properties, func(p tilemap.Property) bool { return p.Type == "Point" }) {
		return nil
	}
	if record.Home != nil {
		return &tilemap.Cell{X: record.Home[0], Y: record.Home[1]}
	}
	for _, m := range b.examples {
		for _, other := range m.Objects() {
			if own := detail.ObjectOf(other.Details); own != nil && own.Data == record.Data {
				return &other.At
			}
		}
	}
	return nil
}

// learnNames adds a map's tiles to the project's.
func (b *bench) learnNames(names []string) {
	known := make(map[string]bool, len(b.spec.Names))
	for _, name := range b.spec.Names {
		known[name] = true
	}
	b.spec.Names = slices.Clip(b.spec.Names)
	for _, name := range names {
		if !known[name] {
			b.spec.Names = append(b.spec.Names, name)
		}
	}
}

// isInExamples returns a function that reports whether an example's file has a tile.
func (b *bench) isInExamples() func(name string) bool {
	current := make(map[string]bool, len(b.common.Names))
	for _, name := range b.common.Names {
		current[name] = true
	}
	return func(name string) bool { return current[name] }
}

// withNames returns a map with only the names that it uses, and those that pass a test. A project keeps every
// name that it has ever had, and a format may have no way to write an old one.
func withNames(m *tilemap.Map, keep func(name string) bool) (*tilemap.Map, error) {
	spec := m.Spec()
	used := make([]bool, len(m.Names()))
	into := make([]tilemap.Tile, len(m.Names()))
	for _, t := range m.Tiles() {
		used[t] = true
	}
	spec.Names = nil
	spec.Tiles = make([]tilemap.Tile, len(m.Tiles()))
	for t, name := range m.Names() {
		if used[t] || keep != nil && keep(name) {
			into[t] = tilemap.Tile(len(spec.Names))
			spec.Names = append(spec.Names, name)
		}
	}
	for i, t := range m.Tiles() {
		spec.Tiles[i] = into[t]
	}
	return tilemap.New(spec)
}
