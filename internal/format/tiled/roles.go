package tiled

import (
	"image"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Starts, goals and the like are read as parts of tiles. This file writes them as objects again.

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
	return o, w.wasRead && format.IsStillThere(w.Map, w.parts, o)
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
