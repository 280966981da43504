package ldtk

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// A field is a field of an entity or a level. It holds its value twice: for games, and for the editor.
type field object

func fieldsOf(holder object) []field {
	var fields []field
	for _, f := range objects(holder["fieldInstances"]) {
		fields = append(fields, f)
	}
	return fields
}

func (f field) name() string  { return text(f["__identifier"]) }
func (f field) isArray() bool { return strings.HasPrefix(text(f["__type"]), "Array<") }

// kind returns the type of the field's value, or of its items.
func (f field) kind() string {
	return strings.TrimSuffix(strings.TrimPrefix(text(f["__type"]), "Array<"), ">")
}

// def returns the field's definition among some, or nil.
func (f field) def(defs []fieldDef) *fieldDef {
	return find(defs, func(d fieldDef) bool { return d.Identifier == f.name() })
}

// set gives a field its items, or else its one value, or none.
func (f field) set(values []any) {
	forEditor := []any{}
	for _, v := range values {
		forEditor = append(forEditor, f.editorValue(v))
	}
	f["realEditorValues"] = forEditor
	switch {
	case f.isArray():
		f["__value"] = append([]any{}, values...)
	case len(values) == 0:
		f["__value"] = nil
	default:
		f["__value"] = values[0]
	}
}

// editorValue returns a value as the editor keeps it.
func (f field) editorValue(v any) any {
	if v == nil {
		return nil
	}
	id := "V_String"
	switch f.kind() {
	case "Int", "Float", "Bool":
		id = "V_" + f.kind()
	case "Color":
		id = "V_Int"
		v, _ = strconv.ParseInt(strings.TrimPrefix(text(v), "#"), 16, 32) // parse has checked it
	case "Point":
		v = fmt.Sprint(member(v, "cx"), ",", member(v, "cy"))
	case "EntityRef":
		v = member(v, "entityIid")
	}
	return object{"id": id, "params": []any{v}}
}

// parse returns a property's text as a value of the field, and whether it is one. A point is an [image.Point].
func (f field) parse(value string) (any, bool) {
	if value == "" && f.kind() != "EntityRef" {
		return nil, true
	}
	switch f.kind() {
	case "Int":
		n, err := strconv.ParseInt(value, 10, 32)
		return n, err == nil
	case "Float":
		n, err := strconv.ParseFloat(value, 64)
		return n, err == nil && !math.IsInf(n, 0) && !math.IsNaN(n)
	case "Bool":
		b, err := strconv.ParseBool(strings.ToLower(value))
		return b, err == nil
	case "Color":
		_, err := strconv.ParseUint(value[1:], 16, 24)
		return value, err == nil && len(value) == len("#rrggbb") && value[0] == '#'
	case "Point":
		var x, y int
		_, err := fmt.Sscanf(value, "%d,%d", &x, &y)
		return image.Pt(x, y), err == nil
	case "EntityRef":
		return object{"entityIid": value}, true
	}
	return value, f.kind() != "Tile"
}

func pointValue(at image.Point) object { return object{"cx": at.X, "cy": at.Y} }

// setItem sets one of a field's values, and reports whether it can have one there. The index may be one past the last item.
func (f field) setItem(index int, v any) bool {
	values := []any{nil}
	if f.isArray() {
		values, _ = f["__value"].([]any)
	}
	if index > len(values) || index > 0 && !f.isArray() {
		return false
	}
	if index == len(values) {
		values = append(values, nil)
	}
	values[index] = v
	f.set(values)
	return true
}

// update replaces each of a field's values, and drops those for which it gets nil. Nulls stay as they are.
func (f field) update(replace func(value any) any) {
	var values []any
	changed := false
	for _, before := range asList(f["__value"]) {
		if before == nil {
			values = append(values, nil)
			continue
		}
		after := replace(before)
		changed = changed || string(encode(after)) != string(encode(before))
		if after != nil {
			values = append(values, after)
		}
	}
	if changed {
		f.set(values)
	}
}

// movePoints moves the cells that a holder's fields name. One that leaves the bounds is dropped or,
// if its field must have a value, stops at the edge.
func movePoints(holder object, defs []fieldDef, by image.Point, bounds image.Rectangle) {
	for _, f := range fieldsOf(holder) {
		if f.kind() != "Point" {
			continue
		}
		def := f.def(defs)
		mayDrop := f.isArray() || def == nil || def.CanBeNull
		f.update(func(value any) any {
			at := image.Pt(integer(member(value, "cx")), integer(member(value, "cy"))).Add(by)
			if mayDrop && !at.In(bounds) {
				return nil
			}
			return pointValue(image.Pt(max(0, min(at.X, bounds.Max.X-1)), max(0, min(at.Y, bounds.Max.Y-1))))
		})
	}
}

// Properties returns the fields of a map's level that hold text or numbers.
func Properties(m *tilemap.Map) []tilemap.Property {
	d, err := newDraft(m)
	if err != nil {
		return nil // writing the level reports this
	}
	var properties []tilemap.Property
	for _, f := range fieldsOf(decodeObject([]byte(d.examples[0].Data))) {
		for _, value := range asList(f["__value"]) {
			switch value.(type) {
			case string, json.Number:
				properties = append(properties, tilemap.Property{Name: f.name(), Value: fmt.Sprint(value), Type: f.kind()})
			}
			if f.kind() == "EntityRef" && value != nil {
				id := text(member(value, "entityIid"))
				properties = append(properties, tilemap.Property{Name: f.name(), Value: id, Type: format.ReferenceType})
			}
		}
	}
	return properties
}
