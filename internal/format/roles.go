package format

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// An object that was read as a role, such as a start, is a part of its cell's tile and not one of the
// map's objects. These functions find the objects that a writer needs for such parts.

// A PlacedRole is a role that a cell's tile has on a layer of objects.
type PlacedRole struct {
	At          tilemap.Cell
	Layer, Name string
}

// IsStillThere reports whether an object of the file that a map was read from is to be written besides
// the map's own objects. Its only tag is its role, if it has one.
//
// One with a role stays while its cell has that role. The others are the map's own objects, unless the
// map was put together again without any, by a program that knows only of tiles.
func IsStillThere(m *tilemap.Map, parts [][]stack.Part, o tilemap.Object) bool {
	if len(o.Tags) == 0 {
		return m.Objects() == nil
	}
	part := stack.Part{Layer: o.Layer, Role: o.Tags[0]}
	if m.Contains(o.At) && slices.Contains(parts[m.Tiles()[o.At.Y*m.Width()+o.At.X]], part) {
		return !slices.ContainsFunc(m.Objects(), func(own tilemap.Object) bool { return own.ID != "" && own.ID == o.ID })
	}
	wasRole := slices.ContainsFunc(parts, func(own []stack.Part) bool { return slices.Contains(own, part) })
	return !wasRole && m.Objects() == nil
}

// RolesWithoutObjects returns, row by row, the roles in a map's tiles that none of some objects stands for.
func RolesWithoutObjects(m *tilemap.Map, parts [][]stack.Part, objects []tilemap.Object) []PlacedRole {
	roles := make([][]stack.Part, len(parts))
	for t := range parts {
		roles[t] = slices.DeleteFunc(slices.Clone(parts[t]), func(p stack.Part) bool { return p.Role == "" || p.Role == tilemap.Solid })
	}
	taken := map[PlacedRole]bool{}
	for _, o := range objects {
		for _, tag := range o.Tags {
			taken[PlacedRole{o.At, o.Layer, tag}] = true
		}
	}
	var left []PlacedRole
	for i, t := range m.Tiles() {
		for _, p := range roles[t] {
			role := PlacedRole{tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}, p.Layer, p.Role}
			if !taken[role] {
				left = append(left, role)
			}
		}
	}
	return left
}
