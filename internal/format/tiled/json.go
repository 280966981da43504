package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

// How the JSON format differs from TMX.
var (
	// lists gives, for each array, the element of its members, after any that wraps them all.
	lists = map[string][2]string{
		"tilesets": {"", "tileset"}, "layers": {"", "layer"}, "objects": {"", "object"}, "tiles": {"", "tile"}, "chunks": {"data", "chunk"},
		"colors": {"", "wangcolor"}, "wangtiles": {"", "wangtile"}, "wangsets": {"wangsets", "wangset"}, "terrains": {"terraintypes", "terrain"},
		"animation": {"animation", "frame"}, "properties": {"properties", "property"},
	}
	layerTypes = map[string]string{"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
	imageKeys  = map[string]string{"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}

	shapes     = strings.Fields("ellipse capsule point")
	switches   = strings.Fields("infinite visible locked repeatx repeaty hflip vflip rotate preferuntransformed bold italic underline strikeout kerning wrap")
	wordValues = strings.Fields("name type class version tiledversion source template propertytype fontfamily color")
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
)

// A jsonReader turns JSON into elements.
type jsonReader struct {
	text  []byte
	fault *textio.Fault
}

func fromJSON(text []byte, kind string) (*element, *textio.Fault) {
	var head struct{ Type string }
	if fault := textio.UnmarshalJSON(text, &head); fault != nil {
		return nil, fault
	}
	r := &jsonReader{text: text}
	return r.element(cmp.Or(head.Type, kind), text, 0), r.fault
}

func (r *jsonReader) decode(raw []byte, v any, what string) {
	if err := json.Unmarshal(raw, v); err != nil && r.fault == nil {
		r.fault = &textio.Fault{Line: r.line(raw), Cause: fmt.Sprintf("%q does not hold what Tiled writes there", what), Mend: "save the file again from Tiled"}
	}
}

func (r *jsonReader) line(raw []byte) int {
	return textio.LineAt(r.text, max(0, bytes.Index(r.text, raw)))
}

func (r *jsonReader) element(name string, raw []byte, depth int) *element {
	var fields map[string]json.RawMessage
	e := &element{Name: name}
	if depth > textio.MaxDepth/2 {
		r.fault = &textio.Fault{Line: r.line(raw), Cause: fmt.Sprintf("objects nest past the limit of %d deep", textio.MaxDepth/2), Mend: "use fewer levels"}
		return e
	}
	if r.decode(raw, &fields, name); slices.Contains([]string{"map", "layer", "tileset"}, name) {
		e.Line = r.line(raw)
	}
	if kind := scalar(fields["type"]); name == "layer" || name == "objectgroup" || depth == 0 {
		e.Name = cmp.Or(layerTypes[kind], name)
		delete(fields, "type")
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		r.field(e, key, fields[key], depth)
	}
	slices.SortStableFunc(e.Children, func(a, b *element) int { return rank(a) - rank(b) })
	return e
}

// rank puts what others depend on first.
func rank(e *element) int {
	return -slices.Index([]string{"tileset", "image", "grid", "tileoffset", "properties"}, e.Name)
}

func scalar(raw []byte) string {
	text := string(raw)
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

// within returns the child of a name, which it adds if need be. For "" it returns the element.
func within(e *element, name string) *element {
	if name != "" && e.Child(name) == nil {
		e.Children = append(e.Children, &element{Name: name, Line: e.Line})
	}
	return cmp.Or(e.Child(name), e)
}

func (r *jsonReader) field(e *element, key string, raw []byte, depth int) {
	holder, list := e, lists[key]
	if e.Name == "layer" && (key == "data" || key == "encoding" || key == "compression") {
		holder = within(e, "data")
	}
	switch {
	case string(raw) == "null" || key == "startx" || key == "starty":
	case key == "data":
		holder.Text = strings.Trim(scalar(raw), "[]")
	case key == "value":
		r.value(e, raw, depth)
	case imageKeys[key] != "":
		set(within(e, "image"), imageKeys[key], scalar(raw))
	case list[1] != "" && raw[0] == '[':
		var members []json.RawMessage
		r.decode(raw, &members, key)
		for _, member := range members {
			holder = within(e, list[0])
			holder.Children = append(holder.Children, r.element(list[1], member, depth+1))
		}
	case list[1] != "":
		r.decode(raw, new([]any), key)
	case key == "polygon" || key == "polyline":
		var points []struct{ X, Y json.Number }
		r.decode(raw, &points, key)
		set(within(e, key), "points", strings.NewReplacer("} {", " ", " ", ",", "[{", "", "}]", "").Replace(fmt.Sprint(points)))
	case raw[0] == '[':
		set(e, key, strings.ReplaceAll(strings.Join(strings.Fields(strings.Trim(string(raw), "[]")), ""), "-1", ""))
	case raw[0] == '{' && isName(key):
		e.Children = append(e.Children, r.element(key, raw, depth+1))
	case e.Name == "text" && key == "text":
		e.Text = scalar(raw)
	case slices.Contains(shapes, key):
		if string(raw) == "true" {
			within(e, key)
		}
	case isName(key):
		set(holder, key, cmp.Or(map[string]string{"true": "1", "false": "0"}[string(raw)], scalar(raw)))
	}
}

func isName(key string) bool {
	return key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz") == ""
}

// value reads a property's value, which may be a class's members or a list.
func (r *jsonReader) value(e *element, raw []byte, depth int) {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case raw[0] == '{' && depth < textio.MaxDepth/2:
		r.decode(raw, &members, "value")
		for _, name := range slices.Sorted(maps.Keys(members)) {
			kind := map[byte]string{'{': "class", '[': "list", '"': "string", 't': "bool", 'f': "bool"}[members[name][0]]
			member, all := newElement("property", "name", name, "type", cmp.Or(kind, "float")), within(e, "properties")
			r.value(member, members[name], depth+1)
			all.Children = append(all.Children, member)
		}
	case raw[0] == '[':
		r.decode(raw, &items, "value")
		for _, item := range items {
			e.Children = append(e.Children, r.element("item", item, depth+1))
		}
	default:
		set(e, "value", scalar(raw))
	}
}

func typed(key, value string) any {
	switch {
	case slices.Contains(switches, key):
		return value != "0" && value != "false"
	case key == "wangid" || key == "terrain":
		var ids []int
		for id := range strings.SplitSeq(value, ",") {
			n, err := strconv.Atoi(id)
			ids = append(ids, map[bool]int{true: n, false: -1}[err == nil])
		}
		return ids
	case jsonNumber.MatchString(value) && !slices.Contains(wordValues, key):
		return json.Number(value)
	}
	return value
}

// toJSON returns an element as the JSON format has it.
func toJSON(e *element) map[string]any {
	fields := map[string]any{}
	for kind, name := range layerTypes {
		if e.Name == name {
			fields = map[string]any{"type": kind, "name": "", "visible": true, "opacity": 1, "x": 0, "y": 0}
		}
	}
	maps.Copy(fields, map[string]map[string]any{
		"map": {"type": "map", "infinite": false, "tilesets": []any{}, "layers": []any{}}, "group": {"layers": []any{}}, "objectgroup": {"objects": []any{}, "draworder": "topdown"},
		"object": {"name": "", "type": "", "visible": true, "rotation": 0, "width": 0, "height": 0}, "text": {"text": e.Text},
	}[e.Name])
	if e.Attr("template") != "" {
		clear(fields) // what it lacks comes from the template
	}
	for _, a := range e.Attrs {
		fields[a.Name.Local] = typed(a.Name.Local, a.Value)
	}
	if e.Name == "property" || e.Name == "item" {
		fields["type"], fields["value"] = cmp.Or(e.Attr("type"), "string"), valueOf(e)
		return fields
	}
	for _, child := range e.Children {
		addChild(fields, e, child)
	}
	if e.Name == "chunk" {
		fields["data"] = json.RawMessage("[" + e.Text + "]")
	}
	return fields
}

func valueOf(e *element) any {
	text := cmp.Or(e.Attr("value"), e.Text)
	switch e.Attr("type") {
	case "class":
		members := map[string]any{}
		for _, member := range children(e.Child("properties"), "property") {
			members[member.Attr("name")] = valueOf(member)
		}
		return members
	case "list":
		items := []any{}
		for _, item := range children(e, "item") {
			items = append(items, toJSON(item))
		}
		return items
	case "bool":
		return text == "true"
	case "int", "float", "object":
		return typed("", text)
	}
	return text
}

func addChild(fields map[string]any, parent, e *element) {
	for key, list := range lists {
		isLayer := key == "layers" && parent.Name != "tile" && slices.Contains(slices.Collect(maps.Values(layerTypes)), e.Name)
		if members, _ := fields[key].([]any); e.Name == list[1] || isLayer {
			fields[key] = append(members, toJSON(e))
			return
		} else if e.Name == list[0] && (e.Name != "data" || e.Text == "") {
			for _, child := range e.Children {
				addChild(fields, e, child)
			}
			return
		}
	}
	switch {
	case e.Name == "data":
		fields["data"] = json.RawMessage("[" + e.Text + "]")
	case e.Name == "image":
		for key, attr := range imageKeys {
			if value := e.Attr(attr); attr == "trans" && value != "" {
				fields[key] = "#" + strings.TrimPrefix(value, "#")
			} else if value != "" {
				fields[key] = typed(attr, value)
			}
		}
	case e.Name == "polygon" || e.Name == "polyline":
		points := []any{}
		for _, p := range pointsOf(e) {
			points = append(points, map[string]float64{"x": p[0], "y": p[1]})
		}
		fields[e.Name] = points
	case slices.Contains(shapes, e.Name):
		fields[e.Name] = true
	default:
		fields[e.Name] = toJSON(e)
	}
}
