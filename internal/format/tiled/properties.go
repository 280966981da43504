package tiled

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// maxProperties bounds the properties of one thing, since classes may hold each other.
const maxProperties = 1 << 12

// A propertyList gathers a thing's properties, its own first. Of those with one name, the first counts.
// The members of a class are named "outer.inner", and the items of a list "list[0]".
type propertyList struct {
	classes *classes
	list    []tilemap.Property
	visited int
}

func (p *propertyList) put(property tilemap.Property) {
	if !slices.ContainsFunc(p.list, func(other tilemap.Property) bool { return other.Name == property.Name }) {
		p.list = append(p.list, property)
	}
}

// addOwn adds the properties that an element lists.
func (p *propertyList) addOwn(e *element, prefix string) {
	for _, group := range children(e, "properties") {
		for _, property := range children(group, "property") {
			p.addValue(property, prefix+property.Attr("name"))
		}
	}
}

// addDefaults adds the members of a class.
func (p *propertyList) addDefaults(class, prefix string) {
	p.addOwn(p.classes.named(class), prefix)
}

func (p *propertyList) addValue(e *element, name string) {
	p.visited++
	if p.visited > maxProperties {
		return
	}
	switch kind := cmp.Or(e.Attr("type"), "string"); kind {
	case "class":
		p.addOwn(e, name+".")
		p.addDefaults(e.Attr("propertytype"), name+".")
	case "list":
		for i, item := range children(e, "item") {
			p.addValue(item, fmt.Sprintf("%s[%d]", name, i))
		}
	default:
		value := cmp.Or(e.Attr("value"), e.Attr("default"), e.Text)
		if kind != "object" || value != "0" && value != "" { // 0 refers to no object
			p.put(tilemap.Property{Name: name, Value: value, Type: kind})
		}
	}
}

// inherit adds the properties of what holds the thing, except references, which are the holder's own.
func (p *propertyList) inherit(properties []tilemap.Property) {
	for _, property := range properties {
		if property.Type != "object" {
			p.put(property)
		}
	}
}

// propertiesOf returns the properties of a tile or a layer, followed by those of the elements that hold it.
func (c *classes) propertiesOf(elements ...*element) []tilemap.Property {
	p := propertyList{classes: c}
	for _, e := range elements {
		p.addOwn(e, "")
		p.addDefaults(classOf(e), "")
	}
	return p.list
}
