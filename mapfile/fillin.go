package mapfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// FieldsToFill lists what a designer has to fill in by hand in a generated map: the fields of the map and
// of its objects that name another map or a script, which still hold an example's values, and the references
// whose object is not on the map, which are written empty.
//
// Each entry names a field and what has it, as in `"dest_map" of warp`. The list is sorted and has no repeats.
// Games have no standard for such fields, so they are known by their names and values, and some may be missed.
func FieldsToFill(m *tilemap.Map) []string {
	if valid.Maps(m) != nil {
		return nil
	}
	onMap := map[string]bool{}
	for _, o := range m.Objects() {
		onMap[o.ID] = o.ID != ""
	}
	var fields []string
	add := func(p tilemap.Property, owner string) {
		name, _, _ := strings.Cut(p.Name, "[")
		fields = append(fields, fmt.Sprintf("%q of %s", name, owner))
	}
	for _, p := range ownProperties(m) {
		if format.NamesMapOrScript(p) && !format.IsOwnName(p.Name) || isReference(p.Type, p.Value) {
			add(p, "the map")
		}
	}
	for _, o := range m.Objects() {
		for _, p := range o.Properties {
			asRead := p.Value
			if record := detail.ObjectOf(o.Details); record != nil {
				asRead = cmp.Or(record.Properties[p.Name], asRead)
			}
			if format.NamesMapOrScript(p) || isReference(p.Type, asRead) && !onMap[p.Value] {
				add(p, cmp.Or(o.Class, o.Name, "an object"))
			}
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

func isReference(kind, value string) bool {
	return kind == format.ReferenceType && value != "" && value != "0"
}

// ownProperties returns the properties that a map itself takes from its first example.
func ownProperties(m *tilemap.Map) []tilemap.Property {
	switch detail.First(m.Origin().Details).Kind {
	case tiled.Kind:
		return tiled.Properties(m)
	case ldtk.Kind:
		return ldtk.Properties(m)
	}
	return nil
}

// EditorWarnings returns what is amiss with a map in the editor that it is written for, though the file will open:
// an LDtk level whose size does not fit its world's grid, or which has more detail than a coarse layer can hold.
func EditorWarnings(m *tilemap.Map) []tilemap.Warning {
	if valid.Maps(m) != nil || detail.First(m.Origin().Details).Kind != ldtk.Kind {
		return nil
	}
	return ldtk.Warnings(m)
}
