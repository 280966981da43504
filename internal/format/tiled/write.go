package tiled

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A writer puts a map's tiles and objects into the elements of the maps that it came from.
type writer struct {
	*tilemap.Map
	format.Target
	root     *element
	parts    [][]stack.Part // of each tile
	sets     []tilesetDetail
	origin   image.Point // the cell of the file that is the map's 0,0
	geometry art.Geometry
	wasRead  bool // it is the map that was read, so nothing of that is dropped

	samples   map[stack.Part]sample // for each layer and role, the examples' first object
	solids    map[string][]*element // for each layer, the examples' solid shapes
	templates map[string]*template  // by path
}

// Encode returns the TMX, or by its extension the JSON, that a file should hold.
func Encode(ctx context.Context, to format.Target, m *tilemap.Map) ([]byte, error) {
	asXML := strings.EqualFold(filepath.Ext(to.File), ".tmx")
	w, err := newWriter(to, m)
	if err != nil {
		return nil, err
	}
	if err := w.arrange(ctx); err != nil {
		return nil, err
	}
	if to.EmbedTilesets {
		if err := w.embed(); err != nil {
			return nil, err
		}
	}
	layers, err := w.addData(ctx, asXML)
	if err != nil {
		return nil, err
	}
	w.complete(asXML)
	if asXML {
		return fillIn(ctx, toXML(w.root), layers)
	}
	if hasEmbeddedImage(w.root) {
		return nil, format.Fail(to.File, 0, "write .tmx, or keep the image in a file", "Tiled's JSON cannot hold an embedded image")
	}
	var outline bytes.Buffer
	if err := format.WriteJSON(ctx, &outline, toJSON(w.root)); err != nil {
		return nil, err
	}
	return fillIn(ctx, outline.Bytes(), layers)
}

func hasEmbeddedImage(root *element) bool {
	found := false
	walk(root, func(e *element) {
		found = found || e.Name == "image" && e.Attr("source") == "" && e.Child("data") != nil
	})
	return found
}

// arrange gives the elements all of the map but its tiles: its size, its name, its layers and its objects.
func (w *writer) arrange(ctx context.Context) error {
	if err := w.checkParts(); err != nil {
		return err
	}
	if !w.wasRead || !isInfinite(w.root) {
		set(w.root, "width", w.Width(), "height", w.Height(), "infinite", 0)
	}
	for name, grid := range staggers {
		if grid == w.geometry.Stagger {
			axis, index, _ := strings.Cut(name, " ")
			set(w.root, "staggeraxis", axis, "staggerindex", index)
		}
	}
	if !w.wasRead {
		w.forgetExample()
	}
	return w.placeObjects(ctx)
}

// checkParts makes sure that each part of each tile has its layer and its tileset.
func (w *writer) checkParts() error {
	kinds := map[string]string{}
	for _, l := range layersOf(w.root) {
		kinds[l.key] = l.Name
	}
	for _, p := range slices.Concat(w.parts...) {
		fits := kinds[p.Layer] == "objectgroup"
		if p.Role == "" {
			fits = kinds[p.Layer] == "layer" && w.setIndex(p.Tileset) >= 0
		}
		if !fits {
			const mend = "use examples whose layers of one name are of one kind"
			return format.Fail(w.Origin().File, 0, mend, "%q is not on a layer and in a tileset of the examples", p)
		}
	}
	return nil
}

// forgetExample takes from a generated map what is true only of its example: the name, the pictures
// that do not repeat, and the references to objects. One to a start or the like will name the map's own.
func (w *writer) forgetExample() {
	for _, p := range children(w.root.Child("properties"), "property") {
		if kind := p.Attr("type"); (kind == "" || kind == "string") && format.IsOwnName(p.Attr("name")) {
			setValue(p, format.Stem(w.File))
		}
	}
	for _, l := range layersOf(w.root) {
		if l.Name == "imagelayer" && !repeats(l) {
			parent := w.parentOf(l)
			parent.Children = slices.DeleteFunc(parent.Children, func(e *element) bool { return e == l.element })
		}
	}
	roles := rolesByID(w.root)
	walk(w.root, func(e *element) {
		if isReference(e) {
			set(e, "value", cmp.Or(roles[e.Attr("value")], "0"))
		}
	})
}

func (w *writer) parentOf(l layer) *element {
	if len(l.groups) == 0 {
		return w.root
	}
	return l.groups[len(l.groups)-1]
}

// outsideTilesets returns the map's elements of some kinds, but for those in its tilesets.
func (w *writer) outsideTilesets(kinds ...string) []*element {
	var found []*element
	for _, child := range w.root.Children {
		if child.Name == "tileset" {
			continue
		}
		walk(child, func(e *element) {
			if slices.Contains(kinds, e.Name) {
				found = append(found, e)
			}
		})
	}
	return found
}

// number gives ids to the elements of some kinds that have none, and sets the map's counter for them.
func (w *writer) number(counter string, kinds ...string) {
	set(w.root, counter, numberAll(w.outsideTilesets(kinds...), whole(w.root, counter)))
}

// numberAll gives ids, from the least that is to be used, to the elements that have none or an
// earlier one's. It returns the next id.
func numberAll(all []*element, least int) int {
	next := max(1, least)
	for _, e := range all {
		next = max(next, whole(e, "id")+1)
	}
	taken := map[int]bool{}
	for _, e := range all {
		if id := whole(e, "id"); id > 0 && !taken[id] {
			taken[id] = true
			continue
		}
		set(e, "id", next)
		next++
	}
	return next
}
