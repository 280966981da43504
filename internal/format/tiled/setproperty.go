package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// isProperty reports whether an element is a property, or an item of one that is a list.
func isProperty(e *element) bool { return e.Name == "property" || e.Name == "item" }

func isReference(e *element) bool {
	return isProperty(e) && e.Attr("type") == format.ReferenceType && e.Attr("value") != ""
}

func setValue(property *element, value string) {
	set(property, "value", value)
	property.Text = ""
}

// clearReferences makes each property within an element that names an object name none.
func clearReferences(root *element) {
	walk(root, func(e *element) {
		if isReference(e) {
			set(e, "value", 0)
		}
	})
}

// eachValue visits the plain values among an element's properties, under names such as "door",
// "stats.speed" for a member of a class, and "targets[0]" for an item of a list.
func eachValue(holder *element, prefix string, visit func(name string, property *element)) {
	var enter func(name string, p *element)
	enter = func(name string, p *element) {
		switch p.Attr("type") {
		case "class":
			eachValue(p, name+".", visit)
		case "list":
			for i, item := range children(p, "item") {
				enter(fmt.Sprintf("%s[%d]", name, i), item)
			}
		default:
			visit(name, p)
		}
	}
	for _, p := range children(holder.Child("properties"), "property") {
		enter(prefix+p.Attr("name"), p)
	}
}

// plainTypes are the types of Tiled's properties, other than string, that hold one value.
var plainTypes = []string{"int", "float", "bool", "color", "file", format.ReferenceType}

// setProperty gives an object a property. It returns the property's type, and whether the value is of it.
func setProperty(object *element, p tilemap.Property) (kind string, fits bool) {
	var found *element
	eachValue(object, "", func(name string, e *element) {
		if name == p.Name {
			found = e
		}
	})
	if found == nil {
		found = newElement("property", "name", p.Name)
		if kind := strings.ToLower(p.Type); slices.Contains(plainTypes, kind) {
			set(found, "type", kind)
		}
		all := within(object, "properties")
		all.Children = append(all.Children, found)
		sortChildren(object)
	}
	kind = found.Attr("type")
	value := p.Value
	fits = true
	switch kind {
	case "int":
		_, err := strconv.Atoi(value)
		fits = err == nil
	case "float":
		fits = jsonNumber.MatchString(value)
	case "bool":
		b, err := strconv.ParseBool(strings.ToLower(value))
		value = strconv.FormatBool(b)
		fits = err == nil
	}
	setValue(found, value)
	return kind, fits
}

// Properties returns the properties that a map takes from its first example, but for references to a start or the like.
func Properties(m *tilemap.Map) []tilemap.Property {
	root, _, err := restore(detail.First(m.Origin().Details))
	if err != nil {
		return nil // writing the map reports this
	}
	var all []tilemap.Property
	roles := rolesByID(root)
	eachValue(root, "", func(name string, p *element) {
		if isReference(p) && roles[p.Attr("value")] != "" {
			return
		}
		all = append(all, tilemap.Property{Name: name, Value: cmp.Or(p.Attr("value"), p.Text), Type: p.Attr("type")})
	})
	return all
}
