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
// of its objects that name another map or a script, or are lines of one, which still hold an example's values,
// and the references whose object is not on the map, which are written empty.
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
	own := ownProperties(m)
	isScripted := scripted(own)
	for _, p := range own {
		if isScripted(p) && !format.IsOwnName(p.Name) || isReference(p.Type, p.Value) {
			add(p, "the map")
		}
	}
	for _, o := range m.Objects() {
		isScripted := scripted(o.Properties)
		for _, p := range o.Properties {
			asRead := p.Value
			if record := detail.ObjectOf(o.Details); record != nil {
				asRead = cmp.Or(record.Properties[p.Name], asRead)
			}
			if isScripted(p) || isReference(p.Type, asRead) && !onMap[p.Value] {
				add(p, cmp.Or(o.Class, o.Name, "an object"))
			}
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// scripted returns a test of whether one of some properties names a map or a script, or is a line of a script.
// If one item of a numbered list is such a line, all are.
func scripted(properties []tilemap.Property) func(tilemap.Property) bool {
	scripts := map[string]bool{}
	for _, p := range properties {
		if format.IsCommand(p) {
			scripts[format.ListName(p.Name)] = true
		}
	}
	return func(p tilemap.Property) bool {
		return format.NamesMapOrScript(p) || p.Value != "" && scripts[format.ListName(p.Name)]
	}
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
