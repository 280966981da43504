package tiled

import (
	"encoding/json"
	"image"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// newWriter merges a map's details: the first's, with the tilesets and layers that only others have.
func newWriter(file string, m *tilemap.Map) (w *writer, err error) {
	details := detail.List(m.Origin().Details)
	if len(details) == 0 || details[0].Kind != Kind {
		return nil, format.Fail(m.Origin().File, 0, "use Tiled maps as the examples, or write another format", "these tiles have no Tiled tileset")
	}
	w = &writer{Map: m, file: file, models: map[stack.Part]model{}, same: m.Origin().File != ""}
	if w.parts, err = format.PartsOf(m, "Tiled"); err != nil {
		return nil, err
	}
	for _, one := range details {
		var d remnant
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

func (w *writer) merge(root *element, d remnant) error {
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
		if j := w.setIndex(s.Key); j >= 0 && w.sets[j].Art != s.Art {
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
	own, under := map[string]layer{}, layer{}
	for _, l := range layersOf(w.root) {
		own[l.key] = l
	}
	for _, l := range layersOf(root) {
		if w.noteModels(l, d, planeOf(g)); own[l.key].element == nil {
			own[l.key] = w.insert(l, under)
		}
		under = own[l.key]
	}
	return nil
}

// insert adds another example's layer just over one of the writer's, or under all for the
// zero layer. It joins the groups that the two share by name, and brings its others along.
func (w *writer) insert(l, under layer) layer {
	shared := 0
	for shared < min(len(l.groups), len(under.groups)) && l.groups[shared].Attr("name") == under.groups[shared].Attr("name") {
		shared++
	}
	groups, top := slices.Concat(under.groups[:shared], l.groups[shared:]), l.element
	set(top, "name", l.key, "id", nil)
	for i := len(groups) - 1; i >= shared; i-- {
		groups[i] = &element{Name: "group", Attrs: slices.Clone(groups[i].Attrs), Children: append(children(groups[i], "properties"), top)}
		top = groups[i]
		set(top, "id", nil)
	}
	parent := append([]*element{w.root}, groups...)[shared]
	at := slices.Index(parent.Children, append(slices.Clip(under.groups), under.element)[shared]) + 1
	for at < len(parent.Children) && rank(parent.Children[at]) < rank(top) {
		at++
	}
	parent.Children = slices.Insert(parent.Children, at, top)
	return layer{l.element, l.key, groups}
}

func (w *writer) setIndex(key string) int {
	return slices.IndexFunc(w.sets, func(s tilesetDetail) bool { return s.Key == key })
}

// noteModels keeps the first object of each role on a layer, with its tile's id as it now is.
func (w *writer) noteModels(l layer, d remnant, p plane) {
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
