package tiled

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// A placer puts the objects on a map's layers.
type placer struct {
	*writer
	layers map[string]layer      // of objects, by key
	own    map[string][]*element // for each layer, the map's own objects
	byID   map[string]*element   // by the ID that references know them by
}

// placeObjects replaces the examples' objects with the map's, numbers them and links their references.
func (w *writer) placeObjects(ctx context.Context) error {
	p := &placer{writer: w, layers: map[string]layer{}, own: map[string][]*element{}, byID: map[string]*element{}}
	for _, l := range layersOf(w.root) {
		if l.Name == "objectgroup" {
			p.layers[l.key] = l
		}
	}
	for _, o := range w.Objects() {
		if err := cmp.Or(ctx.Err(), p.add(o)); err != nil {
			return err
		}
	}
	var roles []tilemap.Object
	for _, l := range layersOf(w.root) {
		if l.Name == "objectgroup" {
			roles = append(roles, p.replaceObjects(l)...)
		}
	}
	for _, role := range format.RolesWithoutObjects(w.Map, w.parts, roles) {
		if err := ctx.Err(); err != nil {
			return err
		}
		l := p.layers[role.Layer]
		object := w.objectForRole(l, role)
		l.Children = append(l.Children, object)
		p.register(roleID(role.Name), object)
	}
	for _, object := range w.outsideTilesets("object") {
		set(object, roleAttr, nil, cellXAttr, nil, cellYAttr, nil, runsAttr, nil)
	}
	w.number("nextlayerid", "layer", "objectgroup", "imagelayer", "group")
	w.number("nextobjectid", "object")
	p.link()
	return ctx.Err()
}

// mostID leaves room, in the 31 bits of Tiled's IDs, for the objects that are added later.
const mostID = 2_000_000_000

// add makes the element for one of the map's objects. An ID that Tiled can have is kept.
func (p *placer) add(o tilemap.Object) error {
	l := p.layerFor(o.Layer)
	object, err := p.elementOf(l, o)
	if err != nil {
		return err
	}
	if id, err := strconv.ParseUint(o.ID, 10, 31); err == nil && id > 0 && id <= mostID {
		object.Attrs = slices.Concat(newElement("", "id", id).Attrs, object.Attrs)
	}
	p.register(o.ID, object)
	p.own[l.key] = append(p.own[l.key], object)
	return nil
}

// register lets references find an object by an ID, unless an earlier one has that.
func (p *placer) register(id string, object *element) {
	if id != "" && id != "0" && p.byID[id] == nil {
		p.byID[id] = object
	}
}

// layerFor returns the layer of objects with a key. If there is none, it adds one over the others.
func (p *placer) layerFor(key string) layer {
	key = cmp.Or(key, "Objects")
	if l, known := p.layers[key]; known {
		return l
	}
	p.root.Children = append(p.root.Children, newElement("objectgroup", "name", key))
	all := layersOf(p.root)
	p.layers[key] = all[len(all)-1]
	return p.layers[key]
}

// elementOf returns an object as it was read, in its present cell and with any changes to its words.
func (w *writer) elementOf(l layer, o tilemap.Object) (*element, error) {
	record := detail.ObjectOf(o.Details)
	if record == nil || record.Kind != Kind {
		object := w.plainShape(l, o)
		return object, w.setWords(object, o, &detail.Object{})
	}
	object, err := parse("", []byte(record.Data), "object")
	if err != nil {
		return nil, format.Fail("", 0, "learn the model again", "what was kept of a Tiled object is damaged")
	}
	x, y := planeOf(w.geometry).middle(w.origin.Add(image.Point(o.At)))
	set(object, "x", rounded(number(object, "x")+x), "y", rounded(number(object, "y")+y))
	if key := object.Attr(tilesetAttr); key != "" {
		i := w.setIndex(key)
		if i < 0 {
			const mend = "use objects from the maps that the tiles come from"
			return nil, format.Fail(w.File, 0, mend, "an object shows a tile of the tileset %q, which the map does not have", key)
		}
		set(object, tilesetAttr, nil, "gid", gidOf(object)-1+w.sets[i].First)
	}
	err = w.setWords(object, o, record)
	rebase(object, record.Dir, w.File)
	return object, err
}

// rounded removes the error that a coordinate picks up by being moved.
func rounded(v float64) float64 { return math.Round(v*1e9) / 1e9 }

// plainShape returns a rectangle over an object's cells, or a point in the middle of its cell if it covers none.
func (w *writer) plainShape(l layer, o tilemap.Object) *element {
	if len(o.Cells) > 0 {
		var cells image.Rectangle
		for _, c := range o.Cells {
			cells = cells.Union(image.Rect(0, 0, 1, 1).Add(image.Point(c)))
		}
		return w.shapeOver(l, cells.Add(w.origin))
	}
	p := planeOf(w.geometry)
	x, y := p.middle(w.origin.Add(image.Point(o.At)))
	dx, dy := p.offset(l)
	object := newElement("object", "x", x-dx, "y", y-dy)
	object.Children = []*element{newElement("point")}
	return object
}

// setWords writes an object's class, name and properties where they are not as they were read.
func (w *writer) setWords(object *element, o tilemap.Object, record *detail.Object) error {
	if o.Name != record.Name {
		set(object, "name", o.Name)
	}
	if o.Class != record.Class {
		attr := "type"
		if object.Attr("class") != "" {
			attr = "class" // as Tiled 1.9 calls it
		}
		set(object, attr, o.Class)
	}
	for _, p := range format.Changed(o, record) {
		if kind, fits := setProperty(object, p); !fits {
			const cause = "the property %q of an object is %q, which is no %s"
			return format.Fail(w.File, 0, "give it a value of that type", cause, p.Name, p.Value, kind)
		}
	}
	return nil
}

// replaceObjects puts the map's objects on a layer, and returns the roles that stay there from the file.
// In a map that was read, the objects keep their order.
func (p *placer) replaceObjects(l layer) (roles []tilemap.Object) {
	own := p.own[l.key]
	var kept, shapes []*element
	for _, e := range l.Children {
		stays := e.Name != "object"
		switch {
		case stays:
		case e.Attr(roleAttr) == tilemap.Solid:
			stays = p.wasRead && p.isStillSolid(l, e)
			if stays {
				shapes = append(shapes, e)
			}
		case e.Attr(roleAttr) != "":
			var role tilemap.Object
			role, stays = p.keepsRole(l, e)
			if stays {
				roles = append(roles, role)
			}
		case p.wasRead && p.Objects() == nil:
			stays = true
		case len(own) > 0:
			kept = append(kept, own[0])
			own = own[1:]
		}
		if !stays {
			continue
		}
		kept = append(kept, e)
		if e.Name == "object" {
			p.register(e.Attr("id"), e)
		}
	}
	l.Children = slices.Concat(kept, own, p.solidObjects(l, shapes))
	return roles
}

// link gives each reference the id that its object now has, or 0 if that is not on the map.
func (p *placer) link() {
	for _, e := range p.outsideTilesets("property", "item") {
		if e.Attr("type") != format.ReferenceType {
			continue
		}
		id := "0"
		if target := p.byID[e.Attr("value")]; target != nil {
			id = target.Attr("id")
		}
		set(e, "value", id)
	}
}
