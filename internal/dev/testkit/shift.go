package testkit

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/tilemap"
)

// Shifted returns a map as a generator might make it from an example: of some size, with the example's
// cells and objects moved by some cells, and repeating its edges. Objects that leave the map are dropped.
// The others get new IDs, and so do the references to them.
func Shifted(t testing.TB, m *tilemap.Map, width, height int, by tilemap.Cell) *tilemap.Map {
	t.Helper()
	spec := m.Spec()
	spec.Origin.File = ""
	spec.Width = width
	spec.Height = height
	spec.Tiles = make([]tilemap.Tile, width*height)
	for i := range spec.Tiles {
		x := min(max(0, i%width-by.X), m.Width()-1)
		y := min(max(0, i/width-by.Y), m.Height()-1)
		spec.Tiles[i] = m.Tiles()[y*m.Width()+x]
	}
	move := func(c tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: c.X + by.X, Y: c.Y + by.Y} }
	isOff := func(c tilemap.Cell) bool { return c.X < 0 || c.Y < 0 || c.X >= width || c.Y >= height }
	renamed := func(id string) string { return fmt.Sprint("copy of ", id) }
	spec.Objects = nil
	for _, o := range m.Objects() {
		o.ID = renamed(o.ID)
		o.At = move(o.At)
		o.Cells = slices.Clone(o.Cells)
		for i, c := range o.Cells {
			o.Cells[i] = move(c)
		}
		o.Cells = slices.DeleteFunc(o.Cells, isOff)
		o.Properties = slices.Clone(o.Properties)
		for i, p := range o.Properties {
			if p.Type == "object" && p.Value != "" {
				o.Properties[i].Value = renamed(p.Value)
			}
		}
		if !isOff(o.At) {
			spec.Objects = append(spec.Objects, o)
		}
	}
	return Must(tilemap.New(spec))(t)
}

// WithObjects returns a map with some objects in place of its own.
func WithObjects(t testing.TB, m *tilemap.Map, objects ...tilemap.Object) *tilemap.Map {
	t.Helper()
	spec := m.Spec()
	spec.Objects = objects
	return Must(tilemap.New(spec))(t)
}
