package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

// classes holds the default properties of a game's classes. Tiled keeps them outside the map: in a
// project file, or before version 1.9 in a file of object types. They are looked for when first needed.
type classes struct {
	reading *format.Reading
	byName  map[string]*element // each with its members as properties; nil until they are looked for
}

// named returns a class, or nil.
func (c *classes) named(name string) *element {
	if name == "" {
		return nil
	}
	if c.byName == nil {
		c.byName = map[string]*element{}
		c.find()
	}
	return c.byName[name]
}

var typeFiles = []string{"objecttypes.xml", "objecttypes.json", "propertytypes.json"}

// definesClasses tells by its name whether a file may hold classes.
func definesClasses(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".tiled-project") ||
		slices.ContainsFunc(typeFiles, func(file string) bool { return strings.EqualFold(file, name) })
}

// find loads the files in the nearest folder that has any, from the map's own upwards.
func (c *classes) find() {
	for dir, last := format.Dir(c.reading.File), ""; dir != last; dir, last = filepath.Dir(dir), dir {
		found := false
		for _, name := range c.reading.List(dir) {
			if definesClasses(name) {
				found = true
				c.load(filepath.Join(dir, name), true)
			}
		}
		if found {
			return
		}
	}
}

// load reads one file. A fault in it is only a warning, since the map can be read without it.
func (c *classes) load(file string, mayRefer bool) {
	data, err := c.reading.Open(file)
	if err == nil && strings.EqualFold(filepath.Ext(file), ".xml") {
		err = c.loadXML(file, data)
	} else if err == nil {
		err = c.loadJSON(file, data, mayRefer)
	}
	if err != nil {
		mend := "mend " + filepath.Base(file) + ", or save it again from Tiled"
		c.reading.Warn(mend, "the default properties of classes are not used: %v", err)
	}
}

func (c *classes) define(name string, members []*element) {
	if c.byName[name] == nil {
		c.byName[name] = &element{Children: []*element{{Name: "properties", Children: members}}}
	}
}

func (c *classes) loadXML(file string, data []byte) error {
	root, err := parse(file, data, "objecttypes")
	if err != nil {
		return err
	}
	for _, class := range children(root, "objecttype") {
		c.define(class.Attr("name"), children(class, "property"))
	}
	return nil
}

// A classJSON is a class of a project, or an object type.
type classJSON struct {
	Name                string
	Members, Properties []memberJSON
}

type memberJSON struct {
	Name, Type, PropertyType string
	Value                    any
}

func (c *classes) loadJSON(file string, data []byte, mayRefer bool) error {
	var project struct {
		PropertyTypes   []classJSON
		ObjectTypesFile string
	}
	text, fault := textio.Decode(data)
	if fault == nil && bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		fault = textio.UnmarshalJSON(text, &project.PropertyTypes)
	} else if fault == nil {
		fault = textio.UnmarshalJSON(text, &project)
	}
	if fault != nil {
		return format.Fault(file, fault)
	}
	for _, class := range project.PropertyTypes {
		var members []*element
		for _, member := range slices.Concat(class.Members, class.Properties) {
			members = append(members, member.element())
		}
		c.define(class.Name, members)
	}
	if project.ObjectTypesFile != "" && mayRefer {
		c.load(textio.Resolve(filepath.Dir(file), project.ObjectTypesFile), false)
	}
	return nil
}

// element returns a member as TMX would hold it.
func (m memberJSON) element() *element {
	e := newElement("property", "name", m.Name, "type", cmp.Or(m.Type, "string"), "propertytype", m.PropertyType)
	switch value := m.Value.(type) {
	case nil:
	case map[string]any:
		set(e, "type", "class")
		group := newElement("properties")
		for _, name := range slices.Sorted(maps.Keys(value)) {
			group.Children = append(group.Children, memberJSON{Name: name, Value: value[name]}.element())
		}
		e.Children = []*element{group}
	case []any:
		text, _ := json.Marshal(value) // it came from JSON
		set(e, "type", "string", "value", string(text))
	case float64:
		set(e, "value", value)
	default:
		set(e, "value", fmt.Sprint(value))
	}
	return e
}
