package tiled

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// The attributes that a map's details add to an object that stands for a role. They are not written.
const roleAttr, cellXAttr, cellYAttr = "quarryrole", "quarryx", "quarryy"

func gidOf(object *element) uint32 {
	gid, _ := strconv.ParseUint(object.Attr("gid"), 10, 32) // 0 is no tile
	return uint32(gid)
}

// An instance is an object, with all that it takes from its template.
type instance struct {
	*element
	set  *tileset // of its tile, if it has one
	tile int
}

func instanceOf(object *element, sets []*tileset) instance {
	set, part := find(sets, gidOf(object))
	return instance{object, set, part.ID}
}

// template returns the object in the template that another names. Each file is read once.
func (r *reader) template(object *element) (instance, error) {
	source := object.Attr("template")
	path := textio.Resolve(filepath.Dir(r.File), source)
	if known, found := r.templates[path]; found {
		return known, nil
	}
	data, err := r.Open(path)
	if err != nil {
		return instance{}, format.Fail(r.File, object.Line, "put it where the map says, or mend the path", "the template %q cannot be opened: %v", source, err)
	}
	root, err := parse(path, data, "template")
	if err != nil {
		return instance{}, err
	}
	sets, err := loadTilesets(path, root, r.Open)
	r.templates[path] = instanceOf(cmp.Or(root.Child("object"), newElement("object")), sets)
	return r.templates[path], err
}

// resolve returns an object in full, and what it stands for: by its class or name, its
// template's, or its tile's class.
func (r *reader) resolve(object *element) (o instance, role string, err error) {
	o, words := instanceOf(object, r.sets), []string{classOf(object), object.Attr("name")}
	if object.Attr("template") != "" {
		base, err := r.template(object)
		if err != nil {
			return o, "", err
		}
		o.element = &element{Attrs: slices.Concat(object.Attrs, base.Attrs), Children: slices.Concat(object.Children, base.Children)} // the first of a name counts
		if words = append(words, classOf(base.element), base.Attr("name")); object.Attr("gid") == "" {
			o.set, o.tile = base.set, base.tile
		}
	}
	if o.set != nil {
		words = append(words, classOf(o.set.tiles[o.tile]))
	}
	return o, format.Role(words...), nil
}

// isSolid reports whether a layer is said to be solid: by name, by the legend, or else by its properties.
func (r *reader) isSolid(l layer) bool {
	key := stack.LayerKey(l.key)
	if tags, listed := r.Legend.Tags(key); listed {
		return slices.Contains(tags, tilemap.Solid)
	}
	var own format.Meanings
	explainProperties(&own, key, l.element, "")
	return own.Has(key, tilemap.Solid) || slices.Contains(r.SolidLayers, l.key)
}

// readObjects puts a layer's starts, goals and solid shapes in their cells, and notes the rest as lost.
func (r *reader) readObjects(l layer) error {
	var lost []string
	solid, p := r.isSolid(l), planeOf(r.geometry)
	for _, object := range children(l.element, "object") {
		o, role, err := r.resolve(object)
		if err != nil {
			return err
		}
		corners := p.placed(l, o)
		switch at := image.Point(p.At(centre(corners))); {
		case role == "" && solid && slices.ContainsFunc(corners, func(c [2]float64) bool { return c != corners[0] }):
			if err := r.fillSolid(l, corners); err != nil {
				return err
			}
			set(object, roleAttr, tilemap.Solid)
		case role == "":
			lost = append(lost, strconv.Quote(cmp.Or(classOf(o.element), o.Attr("name"), "unnamed")))
		case !at.In(r.bounds):
			return format.Fail(r.File, max(object.Line, l.Line), "move it onto the map", "the %s object is off the map, at cell %d,%d", role, at.X, at.Y)
		default:
			r.put(at, stack.Part{Layer: l.key, Role: role})
			set(object, roleAttr, role, cellXAttr, at.X, cellYAttr, at.Y)
		}
	}
	if lost != nil {
		r.spec.Origin.Lost = append(r.spec.Origin.Lost, fmt.Sprintf("%d of the objects on %q (%s)", len(lost), l.key, format.Some(lost)))
	}
	return nil
}

// fillSolid marks the cells whose middles are inside an outline. The cells round it count
// as a layer's do, and more than once if it has many corners.
func (r *reader) fillSolid(l layer, corners [][2]float64) error {
	var box image.Rectangle
	p := planeOf(r.geometry)
	for _, c := range corners {
		at := image.Point(p.At(c[0], c[1]))
		box = box.Union(image.Rectangle{at, at}.Inset(-2))
	}
	box = box.Intersect(r.bounds)
	if r.shaded += int64(box.Dx()*box.Dy()) * int64(1+len(corners)/16); r.shaded > maxLayerCells {
		return tooManyCells(r.File)
	}
	for i := range box.Dx() * box.Dy() {
		at := box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx()))
		if x, y := p.middle(at); encloses(corners, x, y) {
			r.put(at, stack.Part{Layer: l.key, Role: tilemap.Solid})
		}
	}
	return nil
}
