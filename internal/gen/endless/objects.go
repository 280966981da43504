package endless

import (
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns sheets into maps.

// spec returns a sheet of the first plane that begins at some corner, with the places laid over it.
func (w *World) spec(corner Point, sheet *graft.Sheet) tilemap.Spec {
	model := w.stock.Model
	spec := tilemap.Spec{
		Width:   sheet.Width,
		Height:  sheet.Height,
		Names:   w.names,
		Tiles:   sheet.Read(nil, sheet.Bounds()),
		Grid:    model.Grid,
		Legend:  w.legend,
		Origin:  model.Origin,
		Objects: w.objects(corner, sheet),
	}
	for _, p := range w.Places {
		at := p.At.from(corner)
		for x, y := range p.own.Bounds().Shift(at).Clip(sheet.Bounds()).Cells() {
			if t := p.own.At(x-at.X, y-at.Y); t != canvas.Blank {
				spec.Tiles[y*sheet.Width+x] = t
			}
		}
	}
	return spec
}

// A copied is an object of a world, with the map that it is a copy from. That is an example's
// number, or -1 less a place's.
type copied struct {
	tilemap.Object
	source int
}

// objects returns the leading example's settings, and the objects whose middles are on a sheet.
func (w *World) objects(corner Point, sheet *graft.Sheet) []tilemap.Object {
	s := w.stock
	var all []copied
	for _, o := range s.Settings[s.lead] {
		if !hasAny(o.Tags, finiteTags) {
			all = append(all, copied{shifted(o, tilemap.Cell{}, sheet.Bounds()), s.lead})
		}
	}
	for i, mark := range sheet.Marks {
		for _, number := range s.Carried[mark] {
			o := &s.Objects[number]
			if !s.banned[len(s.Names)+number] {
				all = append(all, copied{shifted(o.Object, canvas.Minus(sheet.Cell(i), o.Site.Cell()), sheet.Bounds()), int(o.Site.Sample)})
			}
		}
	}
	for i, p := range w.Places {
		at := p.At.from(corner)
		for _, o := range p.Map.Objects() {
			middle := canvas.Plus(at, tilemap.Cell{X: min(max(o.At.X, 0), p.Map.Width()-1), Y: min(max(o.At.Y, 0), p.Map.Height()-1)})
			if sheet.Bounds().Has(middle.X, middle.Y) {
				all = append(all, copied{shifted(o, at, sheet.Bounds()), -1 - i})
			}
		}
	}
	objects := make([]tilemap.Object, len(all))
	for i := range all {
		objects[i] = w.withReferences(all[i], all)
		objects[i].ID = strconv.Itoa(i + 1)
	}
	return objects
}

// shifted returns a copy of an object some cells further on, which lists only its cells in a rectangle.
func shifted(o tilemap.Object, by tilemap.Cell, within canvas.Rect) tilemap.Object {
	moved := o
	moved.At = canvas.Plus(o.At, by)
	moved.Cells = nil
	for _, at := range o.Cells {
		if at = canvas.Plus(at, by); within.Has(at.X, at.Y) {
			moved.Cells = append(moved.Cells, at)
		}
	}
	return moved
}

// withReferences points each reference of an object at the nearest copy of what it named, by its
// number in a list. If the list has none, it names nothing.
func (w *World) withReferences(o copied, all []copied) tilemap.Object {
	for i, p := range o.Properties {
		if p.Type != "object" || p.Value == "" {
			continue
		}
		o.Properties = slices.Clone(o.Properties)
		o.Properties[i].Value = ""
		least := 0
		for number, other := range all {
			steps := w.stock.Model.Grid.Distance(o.At, other.At)
			if other.source == o.source && other.ID == p.Value && (o.Properties[i].Value == "" || steps < least) {
				o.Properties[i].Value = strconv.Itoa(number + 1)
				least = steps
			}
		}
	}
	return o.Object
}

// addBackdrops lays the sheets of all the planes on top of each other.
func (w *World) addBackdrops(spec *tilemap.Spec, sheets []*graft.Sheet) {
	numbers := map[string]tilemap.Tile{}
	spec.Names = nil
	var key []byte
	for x, y := range sheets[0].Bounds().Cells() {
		key = key[:0]
		for _, sheet := range sheets {
			key = append(key, byte(sheet.At(x, y)), byte(sheet.At(x, y)>>8))
		}
		tile, known := numbers[string(key)]
		if !known {
			var parts []stack.Part
			for i, sheet := range sheets {
				parts = append(parts, w.planes[i].Parts(sheet.At(x, y))...)
			}
			tile = tilemap.Tile(len(spec.Names))
			numbers[string(key)] = tile
			spec.Names = append(spec.Names, stack.Name(parts))
		}
		spec.Tiles[y*spec.Width+x] = tile
	}
}
