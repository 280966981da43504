package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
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

// newWriter merges a map's details: the first's, with the tilesets and layers that only others have.
func newWriter(file string, m *tilemap.Map) (w *writer, err error) {
	details := m.Origin().Details
	if len(details) == 0 || details[0].Kind != Kind {
		return nil, format.Fail(m.Origin().File, 0, "use Tiled maps as the examples, or write another format", "these tiles have no Tiled tileset")
	}
	w = &writer{Map: m, file: file, models: map[stack.Part]model{}, same: m.Origin().File != ""}
	if w.parts, err = format.PartsOf(m, "Tiled"); err != nil {
		return nil, err
	}
	for _, one := range details {
		var d detail
		var root *element
		if err = json.Unmarshal([]byte(one.Data), &d); err == nil {
			root, err = parse("", []byte(d.TMX), "map")
		}
		if err != nil || len(children(root, "tileset")) != len(d.Tilesets) {
			return nil, format.Fail("", 0, "learn the model again", "what was kept of the Tiled examples is damaged")
		}
		rebase(root, one.Dir, file)
		if err := w.merge(root, d); err != nil {
			return nil, err
		}
	}
	if !w.same {
		w.origin = image.Point{}
		if w.geometry.Stagger != "" && m.Grid().Hex() {
			w.geometry.Stagger = m.Grid()
		}
	}
	w.geometry.Rows = m.Height()
	return w, nil
}

// rebase makes the paths that were relative to a folder relative to a file.
func rebase(root *element, dir, file string) {
	walk(root, func(e *element) {
		attr := map[string]string{"tileset": "source", "image": "source", "object": "template"}[e.Name]
		if e.Attr("type") == "file" {
			attr = "value"
		}
		if path := e.Attr(attr); path != "" && !strings.Contains(path, "://") {
			set(e, attr, textio.Relative(file, textio.Resolve(dir, path)))
		}
	})
	root.Children = slices.DeleteFunc(root.Children, func(e *element) bool { return e.Name == "editorsettings" }) // it names the example's export
}

func (w *writer) merge(root *element, d detail) error {
	g, err := geometryOf("", root)
	if err != nil {
		return err
	}
	entries := slices.SortedStableFunc(slices.Values(children(root, "tileset")), func(a, b *element) int { return whole(a, "firstgid") - whole(b, "firstgid") })
	if w.root == nil {
		w.root, w.sets, w.geometry, w.origin = root, d.Tilesets, g, image.Pt(d.Origin[0], d.Origin[1])
	} else if g.Cell != w.geometry.Cell || root.Attr("orientation") != w.root.Attr("orientation") {
		return format.Fail("", 0, "learn from maps that are alike in those", "the examples differ in their orientation or the size of their tiles")
	}
	for i, s := range d.Tilesets {
		if j := w.setIndex(s.Key); j >= 0 && w.sets[j].Image != s.Image {
			return format.Fail("", 0, "rename one", "two examples have different tilesets that are both called %q", s.Key)
		} else if j < 0 {
			if s.First = 1; len(w.sets) > 0 {
				s.First = w.sets[len(w.sets)-1].First + uint32(max(1, w.sets[len(w.sets)-1].Span))
			}
			set(entries[i], "firstgid", s.First)
			w.sets, w.root.Children = append(w.sets, s), append(w.root.Children, entries[i])
		}
	}
	slices.SortStableFunc(w.root.Children, func(a, b *element) int { return rank(a) - rank(b) })
	for _, l := range layersOf(root) {
		w.noteModels(l, d, planeOf(g))
		if !slices.ContainsFunc(layersOf(w.root), func(own layer) bool { return own.key == l.key }) {
			set(l.element, "name", l.key, "id", nil)
			w.root.Children = append(w.root.Children, l.element)
		}
	}
	return nil
}

func (w *writer) setIndex(key string) int {
	return slices.IndexFunc(w.sets, func(s tilesetDetail) bool { return s.Key == key })
}

// noteModels keeps the first object of each role on a layer, with its tile's id as it now is.
func (w *writer) noteModels(l layer, d detail, p plane) {
	for _, object := range children(l.element, "object") {
		key := stack.Part{Layer: l.key, Role: object.Attr(roleAttr)}
		if _, known := w.models[key]; known || key.Role == "" {
			continue
		}
		m := model{object: clone(object)}
		m.x, m.y = p.middle(image.Pt(whole(object, cellXAttr), whole(object, cellYAttr)))
		for _, s := range d.Tilesets {
			if gid := gidOf(object); gid&(1<<flagShift-1) >= s.First && gid > 0 {
				set(m.object, "gid", gid-s.First+w.sets[w.setIndex(s.Key)].First)
			}
		}
		w.models[key] = m
	}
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
