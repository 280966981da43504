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

// newWriter merges what was kept of a map's examples: all of the first, and the tilesets and layers that only others have.
func newWriter(to format.Target, m *tilemap.Map) (*writer, error) {
	w := &writer{Map: m, Target: to, wasRead: m.Origin().File != ""}
	w.samples = map[stack.Part]sample{}
	w.solids = map[string][]*element{}
	w.templates = map[string]*template{}
	details := detail.List(m.Origin().Details)
	if len(details) == 0 {
		return w, w.startPlain()
	}
	if details[0].Kind != Kind {
		const mend = "use Tiled maps as the examples, or write another format"
		return nil, format.Fail(m.Origin().File, 0, mend, "these tiles have no Tiled tileset")
	}
	var err error
	if w.parts, err = format.PartsOf(m, "Tiled"); err != nil {
		return nil, err
	}
	for _, one := range details {
		root, kept, err := restore(one)
		if err != nil {
			return nil, err
		}
		rebase(root, one.Dir, w.File)
		makeRoom(root, &kept, one.Grown)
		if err := w.merge(root, kept); err != nil {
			return nil, err
		}
	}
	if !w.wasRead {
		w.origin = image.Point{}
		if w.geometry.Stagger != "" && m.Grid().Layout().Hex() {
			w.geometry.Stagger = m.Grid().Layout()
		}
	}
	w.geometry.Rows = m.Height()
	return w, nil
}

// restore returns what was kept of an example.
func restore(d detail.Detail) (root *element, kept remnant, err error) {
	err = json.Unmarshal([]byte(d.Data), &kept)
	if err == nil {
		root, err = parse("", []byte(kept.TMX), "map")
	}
	if err != nil || len(children(root, "tileset")) != len(kept.Tilesets) {
		return nil, kept, format.Fail("", 0, "learn the model again", "what was kept of the Tiled examples is damaged")
	}
	return root, kept, nil
}

// pathAttrs gives the attribute in which each kind of element holds a path.
var pathAttrs = map[string]string{"tileset": "source", "image": "source", "object": "template"}

// rebase makes the paths that were relative to a folder relative to a file.
func rebase(root *element, dir, file string) {
	walk(root, func(e *element) {
		attr := pathAttrs[e.Name]
		if isProperty(e) && e.Attr("type") == "file" {
			attr = "value"
		}
		if path := e.Attr(attr); path != "" && !strings.Contains(path, "://") {
			set(e, attr, textio.Relative(file, textio.Resolve(dir, path)))
		}
	})
	// These settings name the file that the example is exported to.
	root.Children = slices.DeleteFunc(root.Children, func(e *element) bool { return e.Name == "editorsettings" })
}

func (w *writer) merge(root *element, kept remnant) error {
	g, err := geometryOf("", root)
	if err != nil {
		return err
	}
	if w.root == nil {
		w.root = root
		w.sets = kept.Tilesets
		w.geometry = g
		w.origin = image.Pt(kept.Origin[0], kept.Origin[1])
	}
	if g.Cell != w.geometry.Cell || root.Attr("orientation") != w.root.Attr("orientation") {
		const cause = "the examples differ in their orientation or the size of their tiles"
		return format.Fail("", 0, "learn from maps that are alike in those", cause)
	}
	if err := w.mergeTilesets(root, kept); err != nil {
		return err
	}
	own := map[string]layer{}
	for _, l := range layersOf(w.root) {
		own[l.key] = l
	}
	var under layer
	for _, l := range layersOf(root) {
		w.noteRoles(l, kept, planeOf(g))
		if own[l.key].element == nil {
			own[l.key] = w.insert(l, under)
		}
		under = own[l.key]
	}
	return nil
}

// tilesetEntries returns a map's tileset elements in order of their first ids.
func tilesetEntries(root *element) []*element {
	entries := children(root, "tileset")
	slices.SortStableFunc(entries, func(a, b *element) int { return whole(a, "firstgid") - whole(b, "firstgid") })
	return entries
}

func (w *writer) mergeTilesets(root *element, kept remnant) error {
	entries := tilesetEntries(root)
	for i, s := range kept.Tilesets {
		known := w.setIndex(s.Key)
		if known < 0 {
			w.addTileset(entries[i], s)
		} else if w.sets[known].Art != s.Art {
			return format.Fail("", 0, "rename one", "two examples have different tilesets that are both called %q", s.Key)
		}
	}
	sortChildren(w.root)
	return nil
}

// addTileset gives a tileset the ids after all the others', and returns the first of them.
func (w *writer) addTileset(entry *element, s tilesetDetail) uint32 {
	s.First = 1
	if len(w.sets) > 0 {
		last := w.sets[len(w.sets)-1]
		s.First = last.First + uint32(max(1, last.Span))
	}
	set(entry, "firstgid", s.First)
	w.sets = append(w.sets, s)
	w.root.Children = append(w.root.Children, entry)
	return s.First
}

func (w *writer) setIndex(key string) int {
	return slices.IndexFunc(w.sets, func(s tilesetDetail) bool { return s.Key == key })
}

// insert adds another example's layer just over one of the writer's, or under all for the
// zero layer. It joins the groups that the two share by name, and brings its others along.
func (w *writer) insert(l, under layer) layer {
	shared := 0
	for shared < min(len(l.groups), len(under.groups)) && l.groups[shared].Attr("name") == under.groups[shared].Attr("name") {
		shared++
	}
	groups := slices.Concat(under.groups[:shared], l.groups[shared:])
	top := l.element
	set(top, "name", l.key, "id", nil)
	for i := len(groups) - 1; i >= shared; i-- {
		members := append(children(groups[i], "properties"), top)
		top = &element{Name: "group", Attrs: slices.Clone(groups[i].Attrs), Children: members}
		set(top, "id", nil)
		groups[i] = top
	}
	parent := w.parentOf(layer{groups: groups[:shared]})
	below := under.element
	if shared < len(under.groups) {
		below = under.groups[shared]
	}
	at := slices.Index(parent.Children, below) + 1
	for at < len(parent.Children) && rank(parent.Children[at]) < rank(top) {
		at++
	}
	parent.Children = slices.Insert(parent.Children, at, top)
	return layer{element: l.element, key: l.key, groups: groups}
}
