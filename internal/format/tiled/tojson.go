package tiled

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
)

var (
	// boolAttrs are 0 or 1 in XML, and false or true in JSON.
	boolAttrs = strings.Fields(`infinite visible locked repeatx repeaty hflip vflip rotate preferuntransformed
		bold italic underline strikeout kerning wrap`)

	// textAttrs are strings even if they look like numbers.
	textAttrs = strings.Fields("name type class version tiledversion source template propertytype fontfamily color")

	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
)

// jsonDefaults returns the fields that Tiled writes in JSON for an element, even where XML leaves them out.
func jsonDefaults(e *element) map[string]any {
	fields := map[string]any{}
	for kind, name := range layerElements {
		if e.Name == name {
			fields = map[string]any{"type": kind, "name": "", "visible": true, "opacity": 1, "x": 0, "y": 0}
		}
	}
	var more map[string]any
	switch {
	case e.Name == "map":
		more = map[string]any{"type": "map", "infinite": false, "compressionlevel": -1, "tilesets": []any{}, "layers": []any{}}
	case e.Name == "tileset" && e.Attr("source") == "" && e.Child("image") == nil:
		more = map[string]any{"margin": 0, "spacing": 0, "tiles": []any{}}
	case e.Name == "tileset" && e.Attr("source") == "":
		more = map[string]any{"margin": 0, "spacing": 0}
	case e.Name == "group":
		more = map[string]any{"layers": []any{}}
	case e.Name == "objectgroup":
		more = map[string]any{"objects": []any{}, "draworder": "topdown"}
	case e.Name == "imagelayer":
		more = map[string]any{"image": ""}
	case e.Name == "object" && e.Attr("template") == "": // an instance takes what it lacks from its template
		more = map[string]any{"name": "", "visible": true, "rotation": 0, "width": 0, "height": 0}
	case e.Name == "text":
		more = map[string]any{"text": e.Text}
	case e.Name == "wangset":
		more = map[string]any{"colors": []any{}, "wangtiles": []any{}}
	}
	maps.Copy(fields, more)
	return fields
}

// toJSON returns an element as the JSON format has it.
func toJSON(e *element) map[string]any {
	fields := jsonDefaults(e)
	for _, a := range e.Attrs {
		fields[a.Name.Local] = jsonAttr(a.Name.Local, a.Value)
	}
	switch e.Name {
	case "property", "item":
		fields["type"] = cmp.Or(e.Attr("type"), "string")
		fields["value"] = jsonValue(e)
		return fields
	case "chunk":
		fields["data"] = cellsOf(e)
	case "object", "tile":
		// Only Tiled 1.9 calls this "class", and loaders such as Phaser's do not know that.
		if classOf(e) != "" || e.Name == "object" && e.Attr("template") == "" {
			fields["type"] = classOf(e)
		}
	}
	for _, child := range e.Children {
		addChild(fields, e, child)
	}
	return fields
}

func jsonAttr(name, value string) any {
	switch {
	case slices.Contains(boolAttrs, name):
		return value != "0" && value != "false"
	case name == "wangid":
		return wangColors(value)
	case name == "terrain":
		return numberList(value)
	case slices.Contains(textAttrs, name):
		return value
	}
	return numberOrText(value)
}

// numberOrText returns a number as one, however it is written, and any other text as it is.
func numberOrText(text string) any {
	if jsonNumber.MatchString(text) {
		return json.Number(text)
	}
	if v, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && !math.IsInf(v, 0) && !math.IsNaN(v) {
		return v
	}
	return text
}

// numberList returns numbers that commas part, with -1 for each that is left out.
func numberList(text string) []int {
	var list []int
	for field := range strings.SplitSeq(text, ",") {
		n, err := strconv.Atoi(field)
		if err != nil {
			n = -1
		}
		list = append(list, n)
	}
	return list
}

// jsonValue returns the value of a property.
func jsonValue(e *element) any {
	text := cmp.Or(e.Attr("value"), e.Text)
	switch e.Attr("type") {
	case "class":
		members := map[string]any{}
		for _, member := range children(e.Child("properties"), "property") {
			members[member.Attr("name")] = jsonValue(member)
		}
		return members
	case "list":
		items := []any{}
		for _, item := range children(e, "item") {
			items = append(items, toJSON(item))
		}
		return items
	case "bool":
		return text != "" && text != "0" && !strings.EqualFold(text, "false")
	case "int", "float", "object":
		return numberOrText(cmp.Or(text, "0"))
	}
	return text
}

// cellsOf returns the CSV in an element, or the gap that is left for it, as an array.
func cellsOf(e *element) format.Cells {
	return func(_ context.Context, out *bytes.Buffer) error {
		out.WriteByte('[')
		out.WriteString(e.Text)
		return out.WriteByte(']')
	}
}

func addChild(fields map[string]any, parent, e *element) {
	isLayer := parent.Name != "tile" && slices.Contains(slices.Collect(maps.Values(layerElements)), e.Name)
	member := slices.IndexFunc(jsonLists, func(l jsonList) bool { return e.Name == l.member || isLayer && l.key == "layers" })
	switch {
	case member >= 0:
		key := jsonLists[member].key
		members, _ := fields[key].([]any)
		fields[key] = append(members, toJSON(e))
	case e.Name == "data" && e.Text != "":
		fields["data"] = cellsOf(e)
	case e.Name == "data":
		addChunks(fields, e)
	case slices.ContainsFunc(jsonLists, func(l jsonList) bool { return e.Name == l.wrapper }):
		for _, child := range e.Children {
			addChild(fields, e, child)
		}
	case e.Name == "image":
		addImage(fields, e)
	case e.Name == "polygon" || e.Name == "polyline":
		points := []any{}
		for _, p := range pointsOf(e) {
			points = append(points, map[string]float64{"x": p[0], "y": p[1]})
		}
		fields[e.Name] = points
	case slices.Contains(plainShapes, e.Name):
		fields[e.Name] = true
	default:
		fields[e.Name] = toJSON(e)
	}
}

// addChunks gives a layer of an infinite map its chunks, and the rectangle round them.
func addChunks(layer map[string]any, data *element) {
	var bounds image.Rectangle
	chunks := []any{}
	for _, chunk := range data.Children {
		corner := image.Pt(whole(chunk, "x"), whole(chunk, "y"))
		bounds = bounds.Union(image.Rect(0, 0, whole(chunk, "width"), whole(chunk, "height")).Add(corner))
		chunks = append(chunks, toJSON(chunk))
	}
	layer["chunks"] = chunks
	layer["startx"] = bounds.Min.X
	layer["starty"] = bounds.Min.Y
	layer["width"] = bounds.Dx()
	layer["height"] = bounds.Dy()
}

func addImage(fields map[string]any, e *element) {
	for key, attr := range imageAttrs {
		switch value := e.Attr(attr); {
		case value == "":
		case attr == "trans":
			fields[key] = "#" + strings.TrimPrefix(value, "#")
		default:
			fields[key] = jsonAttr(attr, value)
		}
	}
}
