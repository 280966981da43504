package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
)

// Tiled reads files that leave much out, as its older versions and other programs write them. Many
// loaders need all that today's Tiled writes, so this file adds what an example lacked.

// formatVersion is the version of Tiled's formats that Quarry writes.
const formatVersion = "1.10"

// alwaysWritten gives, in pairs, the attributes that Tiled always writes in XML, and their defaults.
var alwaysWritten = map[string][]any{
	"map":         {"version", formatVersion, "renderorder", "right-down"},
	"layer":       {"name", ""},
	"objectgroup": {"name", ""},
	"imagelayer":  {"name", ""},
	"group":       {"name", ""},
	"object":      {"x", 0, "y", 0},
	"tile":        {"id", 0},
	"tileoffset":  {"x", 0, "y", 0},
	"wangset":     {"name", "", "tile", -1},
	"wangcolor":   {"name", "", "color", "#000000", "tile", -1, "probability", 1},

	"transformations": {"hflip", 0, "vflip", 0, "rotate", 0, "preferuntransformed", 0},
}

// setMissing is like set, for only the attributes that an element does not have.
func setMissing(e *element, pairs ...any) {
	for pair := range slices.Chunk(pairs, 2) {
		if e.Attr(pair[0].(string)) == "" {
			set(e, pair...)
		}
	}
}

// complete adds the attributes that Tiled would have written.
func (w *writer) complete(asXML bool) {
	for _, entry := range children(w.root, "tileset") {
		if entry.Attr("source") == "" {
			w.completeTileset(entry)
		}
	}
	walk(w.root, func(e *element) {
		setMissing(e, alwaysWritten[e.Name]...)
		if e.Attr("offsetx") != "" || e.Attr("offsety") != "" {
			setMissing(e, "offsetx", 0, "offsety", 0)
		}
	})
	if !asXML && isBefore(w.root.Attr("version"), 2) {
		set(w.root, "version", formatVersion) // loaders would expect the JSON of that time
	}
	setMissing(w.root, "tiledversion", w.root.Attr("version"))
	if w.root.Attr("orientation") == "hexagonal" {
		setMissing(w.root, "hexsidelength", 0)
	}
}

// isBefore reports whether a version is from before Tiled 1.minor.
func isBefore(version string, minor int) bool {
	var first, second int
	_, _ = fmt.Sscanf(version, "%d.%d", &first, &second) // a missing number counts as 0
	return first < 1 || first == 1 && second < minor
}

func (w *writer) completeTileset(e *element) {
	setMissing(e, "name", "")
	tiles := children(e, "tile")
	widest, tallest := 0, 0
	for _, tile := range tiles {
		if picture := tile.Child("image"); picture != nil {
			w.completeImage(picture)
			widest = max(widest, whole(picture, "width"))
			tallest = max(tallest, whole(picture, "height"))
		}
		numberAll(children(tile.Child("objectgroup"), "object"), 1)
	}
	for _, wangset := range children(e.Child("wangsets"), "wangset") {
		upgradeWangset(wangset)
	}
	sheet := e.Child("image")
	if sheet == nil {
		setMissing(e, "tilewidth", widest, "tileheight", tallest, "tilecount", len(tiles), "columns", 0)
		return
	}
	w.completeImage(sheet)
	fit := func(length, side string) int {
		room := whole(sheet, length) - whole(e, "margin") + whole(e, "spacing")
		return max(0, room) / max(1, whole(e, side)+whole(e, "spacing"))
	}
	columns := fit("width", "tilewidth")
	setMissing(e, "tilecount", columns*fit("height", "tileheight"), "columns", columns)
}

// completeImage gives an image element its size, if it lacks that and the file can be read.
func (w *writer) completeImage(e *element) {
	if e.Attr("width") != "" && e.Attr("height") != "" || e.Attr("source") == "" {
		return
	}
	data, err := w.Open(w.pathOf(e.Attr("source")))
	if err != nil {
		return
	}
	if size, err := art.Size(data); err == nil {
		set(e, "width", size.X, "height", size.Y)
	}
}

// upgradeWangset rewrites a set of terrains from before Tiled 1.5, which numbered the colours of
// corners and of edges apart, and packed a tile's eight colours into one hexadecimal number.
func upgradeWangset(e *element) {
	edges, corners := []int{0}, []int{0} // the new number of each old colour; 0 is none
	for _, child := range e.Children {
		next := len(edges) + len(corners) - 1
		switch child.Name {
		case "wangedgecolor":
			edges = append(edges, next)
		case "wangcornercolor":
			corners = append(corners, next)
		default:
			continue
		}
		child.Name = "wangcolor"
	}
	switch {
	case len(edges) == 1 && len(corners) == 1:
		setMissing(e, "type", "mixed")
		return
	case len(edges) == 1:
		set(e, "type", "corner")
	case len(corners) == 1:
		set(e, "type", "edge")
	default:
		set(e, "type", "mixed")
	}
	for _, tile := range children(e, "wangtile") {
		var colors []string
		for i, old := range wangColors(tile.Attr("wangid")) {
			numbers := [][]int{edges, corners}[i%2]
			colors = append(colors, fmt.Sprint(numbers[min(max(0, old), len(numbers)-1)]))
		}
		set(tile, "wangid", strings.Join(colors, ","), "hflip", nil, "vflip", nil, "dflip", nil)
	}
}

// wangColors returns a tile's colours, clockwise from its top edge.
func wangColors(id string) []int {
	if strings.Contains(id, ",") {
		return numberList(id)
	}
	var packed uint32
	_, _ = fmt.Sscanf(strings.TrimPrefix(cmp.Or(id, "0"), "0x"), "%x", &packed) // as in Tiled, anything else is 0
	colors := make([]int, 8)
	for i := range colors {
		colors[i] = int(packed >> (4 * i) & 15)
	}
	return colors
}
