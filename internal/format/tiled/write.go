package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A writer puts a map's tiles into the elements of the maps that it came from.
type writer struct {
	*tilemap.Map
	file     string
	root     *element
	parts    [][]stack.Part
	sets     []tilesetDetail
	models   map[stack.Part]model // for each layer and role
	origin   image.Point
	geometry art.Geometry
	same     bool // it is the map that was read, so nothing of that is dropped
}

// A model is an example's object, with the middle of its cell.
type model struct {
	object *element
	x, y   float64
}

// fill gives the elements the map's size, tiles and objects.
func (w *writer) fill() error {
	layers := layersOf(w.root)
	for _, p := range slices.Concat(w.parts...) {
		if !slices.ContainsFunc(layers, func(l layer) bool { return l.key == p.Layer && (l.Name == "layer") == (p.Role == "") }) || p.Role == "" && w.setIndex(p.Tileset) < 0 {
			return format.Fail(w.Origin().File, 0, "use examples whose layers of one name are of one kind", "%q is not on a layer and in a tileset of the examples", p)
		}
	}
	if !w.same || !isInfinite(w.root) {
		set(w.root, "width", w.Width(), "height", w.Height(), "infinite", 0)
		if err := checkLayers(w.file, w.root, len(w.Tiles())); err != nil {
			return err
		}
	}
	for name, grid := range staggers {
		if axis, index, _ := strings.Cut(name, " "); grid == w.geometry.Stagger {
			set(w.root, "staggeraxis", axis, "staggerindex", index)
		}
	}
	for _, l := range layers {
		switch parent := append([]*element{w.root}, l.groups...)[len(l.groups)]; {
		case l.Name == "layer":
			w.fillTiles(l)
		case l.Name == "objectgroup":
			w.fillObjects(l)
		case !w.same && !repeats(l):
			parent.Children = slices.DeleteFunc(parent.Children, func(e *element) bool { return e == l.element })
		}
	}
	walk(w.root, func(e *element) {
		if !w.same && e.Attr("type") == "object" && e.Attr("value") != "" {
			set(e, "value", 0) // a property that names an object of the example's
		}
	})
	w.number("nextlayerid", "layer", "objectgroup", "imagelayer", "group")
	w.number("nextobjectid", "object")
	return nil
}

const chunkSide = 16

func (w *writer) fillTiles(l layer) {
	gids := make([]uint32, len(w.parts))
	for t, parts := range w.parts {
		if i := slices.IndexFunc(parts, func(p stack.Part) bool { return p.Layer == l.key }); i >= 0 {
			gids[t] = w.sets[w.setIndex(parts[i].Tileset)].First + uint32(parts[i].ID) | uint32(parts[i].Flags)<<flagShift
		}
	}
	bounds, data := image.Rect(0, 0, w.Width(), w.Height()).Add(w.origin), newElement("data", "encoding", "csv")
	gid := func(x, y int) uint32 {
		if !image.Pt(x, y).In(bounds) {
			return 0
		}
		return gids[w.Tiles()[(y-bounds.Min.Y)*w.Width()+x-bounds.Min.X]]
	}
	if l.Children = append(l.Children, data); !isInfinite(w.root) {
		set(l.element, "width", w.Width(), "height", w.Height())
		data.Text, _ = csv(bounds, gid)
		return
	}
	for y := bounds.Min.Y &^ (chunkSide - 1); y < bounds.Max.Y; y += chunkSide {
		for x := bounds.Min.X &^ (chunkSide - 1); x < bounds.Max.X; x += chunkSide {
			if text, used := csv(image.Rect(x, y, x+chunkSide, y+chunkSide), gid); used {
				chunk := newElement("chunk", "x", x, "y", y, "width", chunkSide, "height", chunkSide)
				chunk.Text, data.Children = text, append(data.Children, chunk)
			}
		}
	}
}

type placedPart struct {
	at   image.Point
	part stack.Part
}

// fillObjects writes an object for each role in a cell: the one that was there, or a copy of the examples'.
func (w *writer) fillObjects(l layer) {
	wanted, p := map[placedPart]bool{}, planeOf(w.geometry)
	var order []placedPart
	for i, t := range w.Tiles() {
		for _, part := range w.parts[t] {
			if one := (placedPart{w.origin.Add(image.Pt(i%w.Width(), i/w.Width())), part}); part.Layer == l.key && (part.Role != tilemap.Solid || !w.same) {
				wanted[one], order = true, append(order, one)
			}
		}
	}
	kept := map[placedPart]bool{}
	l.Children = slices.DeleteFunc(l.Children, func(e *element) bool {
		one := placedPart{image.Pt(whole(e, cellXAttr), whole(e, cellYAttr)), stack.Part{Layer: l.key, Role: e.Attr(roleAttr)}}
		kept[one] = w.same
		return e.Name == "object" && (!w.same || e.Attr(cellXAttr) != "" && !wanted[one])
	})
	for _, one := range order {
		x, y := p.middle(one.at)
		m, known := w.models[one.part]
		if !known || one.part.Role == tilemap.Solid {
			m = model{p.cover(l, one.at, one.part.Role), x, y}
		}
		if object := clone(m.object); !kept[one] {
			set(object, "id", nil, "x", number(object, "x")+x-m.x, "y", number(object, "y")+y-m.y)
			l.Children = append(l.Children, object)
		}
	}
	for _, e := range l.Children {
		set(e, roleAttr, nil, cellXAttr, nil, cellYAttr, nil)
	}
}

// number gives ids to the elements of some kinds that have none, outside the tilesets.
func (w *writer) number(counter string, kinds ...string) {
	var all []*element
	next := max(1, whole(w.root, counter))
	for _, child := range w.root.Children {
		walk(child, func(e *element) {
			if child.Name != "tileset" && slices.Contains(kinds, e.Name) {
				all, next = append(all, e), max(next, whole(e, "id")+1)
			}
		})
	}
	for _, e := range all {
		if whole(e, "id") == 0 {
			set(e, "id", next)
			next++
		}
	}
	set(w.root, counter, next)
}

// Encode returns the TMX, or by its extension the JSON, that the named file should hold.
func Encode(file string, m *tilemap.Map) ([]byte, error) {
	w, err := newWriter(file, m)
	if err == nil {
		err = w.fill()
	}
	if err != nil {
		return nil, err
	} else if strings.EqualFold(filepath.Ext(file), ".tmx") {
		return toXML(w.root), nil
	}
	walk(w.root, func(e *element) {
		if e.Name == "image" && e.Attr("source") == "" && e.Child("data") != nil {
			err = format.Fail(file, 0, "write .tmx, or keep the image in a file", "Tiled's JSON cannot hold an embedded image")
		}
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err = cmp.Or(err, encoder.Encode(toJSON(w.root)))
	return out.Bytes(), err
}
