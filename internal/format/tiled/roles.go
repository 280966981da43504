package tiled

import (
	"encoding/xml"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Starts, goals and solid shapes are read as parts of tiles. This file writes them as objects again.

// A sample is an example's object, with the middle of its cell.
type sample struct {
	object *element
	x, y   float64
}

// roleCell returns the cell of the file in which an object was read as a role.
func roleCell(object *element) image.Point {
	return image.Pt(whole(object, cellXAttr), whole(object, cellYAttr))
}

// roleID is what references know a map's first object with some role by.
func roleID(role string) string { return "@" + role }

// rolesByID returns the [roleID] for the id of each of an example's starts, goals and the like.
func rolesByID(root *element) map[string]string {
	roles := map[string]string{}
	walk(root, func(e *element) {
		if role := e.Attr(roleAttr); role != "" && role != tilemap.Solid {
			roles[e.Attr("id")] = roleID(role)
		}
	})
	return roles
}

// noteRoles keeps the solid shapes on an example's layer, and the first object of each other role.
func (w *writer) noteRoles(l layer, kept remnant, p plane) {
	for _, object := range children(l.element, "object") {
		key := stack.Part{Layer: l.key, Role: object.Attr(roleAttr)}
		if _, known := w.samples[key]; known || key.Role == "" {
			continue
		}
		if key.Role == tilemap.Solid {
			w.solids[l.key] = append(w.solids[l.key], object)
			continue
		}
		s := sample{object: clone(object)}
		s.x, s.y = p.middle(roleCell(object))
		gid := gidOf(object)
		for _, one := range kept.Tilesets {
			if gid > 0 && gid&(1<<flagShift-1) >= one.First {
				set(s.object, "gid", gid-one.First+w.sets[w.setIndex(one.Key)].First)
			}
		}
		w.samples[key] = s
	}
}

// keepsRole reports whether an object that was read as a role is still in its cell.
func (w *writer) keepsRole(l layer, object *element) (o tilemap.Object, kept bool) {
	role := object.Attr(roleAttr)
	o = tilemap.Object{Layer: l.key, At: tilemap.Cell(roleCell(object).Sub(w.origin)), Tags: []string{role}}
	return o, w.wasRead && (role == tilemap.Solid || format.IsStillThere(w.Map, w.parts, o))
}

// objectForRole returns a copy of the examples' first object with a role, or a plain one if they have none.
func (w *writer) objectForRole(l layer, role format.PlacedRole) *element {
	p := planeOf(w.geometry)
	cell := w.origin.Add(image.Point(role.At))
	s, known := w.samples[stack.Part{Layer: role.Layer, Role: role.Name}]
	if !known {
		return p.cover(l, cell, role.Name)
	}
	object := clone(s.object)
	x, y := p.middle(cell)
	set(object, "id", nil, "x", number(object, "x")+x-s.x, "y", number(object, "y")+y-s.y)
	if !w.wasRead {
		clearReferences(object)
	}
	return object
}

// solidObjects returns shapes for the cells that are solid on a layer. They have the class and the
// properties by which the game knows the examples' shapes.
func (w *writer) solidObjects(l layer) []*element {
	isSolid := make([]bool, len(w.parts))
	for t, parts := range w.parts {
		isSolid[t] = slices.Contains(parts, stack.Part{Layer: l.key, Role: tilemap.Solid})
	}
	if !slices.Contains(isSolid, true) {
		return nil
	}
	left := make([]bool, len(w.Tiles()))
	for i, t := range w.Tiles() {
		left[i] = isSolid[t]
	}
	label := w.solidLabel(l)
	var objects []*element
	for i := range left {
		if !left[i] {
			continue
		}
		cells := w.takeRectangle(left, image.Pt(i%w.Width(), i/w.Width()))
		object := w.shapeOver(l, cells.Add(w.origin))
		object.Attrs = slices.Concat(label.Attrs, object.Attrs)
		object.Children = slices.Concat(label.Children, object.Children)
		objects = append(objects, object)
	}
	return objects
}

// takeRectangle unmarks and returns a rectangle of marked cells that begins at a corner: as wide as it
// can be, and then as tall. Staggered cells do not make rectangles, and are taken one by one.
func (w *writer) takeRectangle(marked []bool, corner image.Point) image.Rectangle {
	r := image.Rect(0, 0, 1, 1).Add(corner)
	row := func(y int) []bool { return marked[y*w.Width():][r.Min.X:r.Max.X] }
	if w.geometry.Stagger == "" {
		for r.Max.X < w.Width() && marked[corner.Y*w.Width()+r.Max.X] {
			r.Max.X++
		}
		for r.Max.Y < w.Height() && !slices.Contains(row(r.Max.Y), false) {
			r.Max.Y++
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(row(y))
	}
	return r
}

// shapeOver returns an object without a class that covers a rectangle of the file's cells.
func (w *writer) shapeOver(l layer, cells image.Rectangle) *element {
	p := planeOf(w.geometry)
	object := p.cover(l, cells.Min, "")
	set(object, "type", nil)
	if cells.Size() == image.Pt(1, 1) {
		return object
	}
	last := cells.Max.Sub(image.Pt(1, 1))
	box := p.Box(tilemap.Cell(cells.Min)).Union(p.Box(tilemap.Cell(last)))
	dx, dy := p.offset(l)
	return newElement("object", "x", float64(box.Min.X)-dx, "y", float64(box.Min.Y)-dy, "width", box.Dx(), "height", box.Dy())
}

// solidLabel returns an object with only the class and the properties that most of the examples' solid
// shapes on a layer have, and with their name if they share one.
func (w *writer) solidLabel(l layer) *element {
	type tally struct {
		label *element
		name  string
		count int
	}
	best := &tally{label: newElement("object", "type", tilemap.Solid)}
	tallies := map[string]*tally{}
	for _, shape := range w.solids[l.key] {
		shape = clone(shape)
		_ = w.inherit(shape) // if its template is gone, the shape's own class and properties will do
		label := &element{Name: "object", Children: children(shape, "properties")}
		label.Attrs = slices.DeleteFunc(slices.Clone(shape.Attrs), func(a xml.Attr) bool {
			return a.Name.Local != "type" && a.Name.Local != "class"
		})
		key := string(toXML(label))
		if tallies[key] == nil {
			tallies[key] = &tally{label: label, name: shape.Attr("name")}
		}
		t := tallies[key]
		t.count++
		if t.name != shape.Attr("name") {
			t.name = ""
		}
		if t.count > best.count {
			best = t
		}
	}
	if best.name != "" {
		set(best.label, "name", best.name)
	}
	clearReferences(best.label)
	return best.label
}
