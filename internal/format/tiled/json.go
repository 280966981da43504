package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

// A jsonList is an array of the JSON format, and how XML holds its members.
type jsonList struct {
	key     string
	member  string
	wrapper string // the element round them all, if there is one
}

var jsonLists = []jsonList{
	{"tilesets", "tileset", ""},
	{"layers", "layer", ""},
	{"objects", "object", ""},
	{"tiles", "tile", ""},
	{"chunks", "chunk", "data"},
	{"colors", "wangcolor", ""},
	{"cornercolors", "wangcornercolor", ""},
	{"edgecolors", "wangedgecolor", ""},
	{"wangtiles", "wangtile", ""},
	{"wangsets", "wangset", "wangsets"},
	{"terrains", "terrain", "terraintypes"},
	{"animation", "frame", "animation"},
	{"properties", "property", "properties"},
}

var (
	// layerElements gives the element for each type of layer.
	layerElements = map[string]string{"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

	// imageAttrs gives, for each key that describes an image, the attribute of the image element.
	imageAttrs = map[string]string{"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}

	// plainShapes are empty elements in XML, and keys that are true in JSON.
	plainShapes = []string{"ellipse", "capsule", "point"}
)

// jsonFields are the fields of a JSON object, not yet decoded.
type jsonFields = map[string]json.RawMessage

// A jsonReader turns JSON into elements.
type jsonReader struct {
	text  []byte
	fault *textio.Fault // the first
}

const maxJSONDepth = textio.MaxDepth / 2

func fromJSON(text []byte, kind string) (*element, *textio.Fault) {
	var head struct{ Type string }
	if fault := textio.UnmarshalJSON(text, &head); fault != nil {
		return nil, fault
	}
	r := &jsonReader{text: text}
	root := r.element(cmp.Or(folded(head.Type), kind), text, 0)
	return root, r.fault
}

func (r *jsonReader) fail(raw []byte, cause, mend string) {
	if r.fault == nil {
		r.fault = &textio.Fault{Line: r.line(raw), Cause: cause, Mend: mend}
	}
}

func (r *jsonReader) decode(raw []byte, v any, key string) {
	if json.Unmarshal(raw, v) != nil {
		r.fail(raw, fmt.Sprintf("%q does not hold what Tiled writes there", key), "save the file again from Tiled")
	}
}

func (r *jsonReader) line(raw []byte) int {
	return textio.LineAt(r.text, max(0, bytes.Index(r.text, raw)))
}

func (r *jsonReader) isTooDeep(raw []byte, depth int) bool {
	if depth > maxJSONDepth {
		r.fail(raw, fmt.Sprintf("objects nest past the limit of %d deep", maxJSONDepth), "use fewer levels")
	}
	return depth > maxJSONDepth
}

func (r *jsonReader) element(name string, raw []byte, depth int) *element {
	e := &element{Name: name}
	if r.isTooDeep(raw, depth) {
		return e
	}
	fields := r.fields(raw, name)
	if name == "map" || name == "layer" || name == "tileset" {
		e.Line = r.line(raw)
	}
	switch name {
	case "layer":
		e.Name = r.layerElement(raw, fields)
	case "property", "item":
		if fields["type"] != nil {
			fields["type"] = marshal(folded(scalar(fields["type"])))
		}
	}
	if name == "layer" || name == "objectgroup" || depth == 0 {
		delete(fields, "type")
	}
	r.upgrade(fields)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		r.field(e, key, fields[key], depth)
	}
	sortChildren(e)
	return e
}

func folded(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// fields decodes one of Tiled's objects, whose keys may be in any letter case.
func (r *jsonReader) fields(raw []byte, name string) jsonFields {
	var asWritten jsonFields
	r.decode(raw, &asWritten, name)
	fields := jsonFields{}
	for _, key := range slices.Sorted(maps.Keys(asWritten)) {
		fields[folded(key)] = asWritten[key]
	}
	return fields
}

// layerElement returns the element for a layer. One that does not give its type may only hold tiles.
func (r *jsonReader) layerElement(raw []byte, fields jsonFields) string {
	kind := scalar(fields["type"])
	if kind == "" && fields["objects"] == nil && fields["layers"] == nil && fields["image"] == nil {
		return "layer"
	}
	name := layerElements[folded(kind)]
	if name == "" {
		cause := fmt.Sprintf("the layer %.40q has the type %.20q", scalar(fields["name"]), kind)
		r.fail(raw, cause, "use tilelayer, objectgroup, imagelayer or group")
	}
	return cmp.Or(name, "layer")
}

// firstChildren are the elements that others depend on, in the order in which Tiled writes them.
var firstChildren = []string{"properties", "tileoffset", "grid", "image", "tileset"}

// rank returns an element's place among its siblings. All that are not [firstChildren] share the last.
func rank(e *element) int {
	if i := slices.Index(firstChildren, e.Name); i >= 0 {
		return i
	}
	return len(firstChildren)
}

func sortChildren(e *element) {
	slices.SortStableFunc(e.Children, func(a, b *element) int { return rank(a) - rank(b) })
}

// scalar returns a string's text, or any other value as it is written.
func scalar(raw []byte) string {
	var text string
	if bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &text) == nil {
		return text
	}
	return string(raw)
}

// within returns the child of a name, which it adds if need be. For "" it returns the element.
func within(e *element, name string) *element {
	if name == "" {
		return e
	}
	if e.Child(name) == nil {
		e.Children = append(e.Children, &element{Name: name, Line: e.Line})
	}
	return e.Child(name)
}

func (r *jsonReader) field(e *element, key string, raw []byte, depth int) {
	if e.Name == "layer" && (key == "data" || key == "encoding" || key == "compression") {
		e = within(e, "data")
	}
	list := slices.IndexFunc(jsonLists, func(l jsonList) bool { return l.key == key })
	switch {
	case string(raw) == "null" || key == "startx" || key == "starty" || !isName(key):
	case key == "data":
		e.Text = strings.Trim(scalar(raw), "[]")
	case key == "value":
		r.value(e, raw, depth)
	case imageAttrs[key] != "":
		set(within(e, "image"), imageAttrs[key], scalar(raw))
	case list >= 0:
		r.members(e, jsonLists[list], raw, depth)
	case key == "polygon" || key == "polyline":
		set(within(e, key), "points", r.points(raw, key))
	case raw[0] == '[':
		numbers := strings.Join(strings.Fields(strings.Trim(string(raw), "[]")), "")
		set(e, key, strings.ReplaceAll(numbers, "-1", "")) // XML leaves out a corner that has no terrain
	case raw[0] == '{':
		e.Children = append(e.Children, r.element(key, raw, depth+1))
	case e.Name == "text" && key == "text":
		e.Text = scalar(raw)
	case slices.Contains(plainShapes, key):
		if string(raw) == "true" {
			within(e, key)
		}
	case string(raw) == "true":
		set(e, key, 1)
	case string(raw) == "false":
		set(e, key, 0)
	default:
		set(e, key, scalar(raw))
	}
}

// isName reports whether a key can be one of Tiled's.
func isName(key string) bool {
	return key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (r *jsonReader) members(e *element, list jsonList, raw []byte, depth int) {
	var members []json.RawMessage
	r.decode(raw, &members, list.key)
	for _, member := range members {
		holder := within(e, list.wrapper)
		holder.Children = append(holder.Children, r.element(list.member, member, depth+1))
	}
}

func (r *jsonReader) points(raw []byte, key string) string {
	var points []struct{ X, Y json.Number }
	r.decode(raw, &points, key)
	var pairs []string
	for _, p := range points {
		pairs = append(pairs, fmt.Sprintf("%s,%s", cmp.Or(p.X, "0"), cmp.Or(p.Y, "0")))
	}
	return strings.Join(pairs, " ")
}

// value reads a property's value, which may be the members of a class or the items of a list.
func (r *jsonReader) value(e *element, raw []byte, depth int) {
	switch {
	case r.isTooDeep(raw, depth):
	case raw[0] == '{':
		var members jsonFields
		r.decode(raw, &members, "value")
		for _, name := range slices.Sorted(maps.Keys(members)) {
			member := newElement("property", "name", name, "type", typeOf(members[name]))
			r.value(member, members[name], depth+1)
			all := within(e, "properties")
			all.Children = append(all.Children, member)
		}
	case raw[0] == '[':
		var items []json.RawMessage
		r.decode(raw, &items, "value")
		for _, item := range items {
			e.Children = append(e.Children, r.element("item", item, depth+1))
		}
	case string(raw) == "null":
		set(e, "value", "")
	default:
		set(e, "value", scalar(raw))
	}
}

// typeOf returns the type of a property whose file gives only its value.
func typeOf(raw []byte) string {
	switch raw[0] {
	case '{':
		return "class"
	case '[':
		return "list"
	case '"', 'n':
		return "string"
	case 't', 'f':
		return "bool"
	}
	if json.Unmarshal(raw, new(int32)) == nil {
		return "int"
	}
	return "float"
}
