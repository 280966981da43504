package tiled

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// The attributes that a map's details add to an object that stands for a role. They are not written.
const (
	roleAttr  = "quarryrole"
	cellXAttr = "quarryx"
	cellYAttr = "quarryy"
	runsAttr  = "quarryruns" // of a solid shape: its cells, as x,y,length for each run along a row
)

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

// tileElement returns what the object's tileset says of its tile, or nil.
func (o instance) tileElement() *element {
	if o.set == nil {
		return nil
	}
	return o.set.tiles[o.tile]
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
		const mend = advice.PutForMap + ", or mend the path"
		return instance{}, format.Fail(r.File, object.Line, mend, "the template %q cannot be opened: %v", source, err)
	}
	root, err := parse(path, data, "template")
	if err != nil {
		return instance{}, err
	}
	sets, err := r.loadTilesets(path, root)
	r.templates[path] = instanceOf(cmp.Or(root.Child("object"), newElement("object")), sets)
	return r.templates[path], err
}

// resolve returns an object in full, and the role that its words suggest: its class or name, its
// template's, or its tile's class.
func (r *reader) resolve(object *element) (o instance, role string, err error) {
	o = instanceOf(object, r.sets)
	words := []string{classOf(object), object.Attr("name")}
	if object.Attr("template") != "" {
		base, err := r.template(object)
		if err != nil {
			return o, "", err
		}
		// Of two attributes or children with one name, the first counts.
		o.element = &element{Attrs: slices.Concat(object.Attrs, base.Attrs), Children: slices.Concat(object.Children, base.Children)}
		words = append(words, classOf(base.element), base.Attr("name"))
		if object.Attr("gid") == "" {
			o.set = base.set
			o.tile = base.tile
		}
	}
	return o, format.Role(append(words, classOf(o.tileElement()))...), nil
}

// describe returns an object's names and properties. Its own properties come first, and then those
// of its template, its tile, its class and its layer.
func (r *reader) describe(object *element, full instance, l inventory.Layer) inventory.Object {
	var o inventory.Object
	o.ID = r.uniqueID(object)
	o.Layer = l.Name
	o.Class = cmp.Or(classOf(object), classOf(full.element), classOf(full.tileElement()))
	o.Name = full.Attr("name")
	properties := propertyList{classes: &r.classes}
	properties.addOwn(full.element, "")
	properties.addOwn(full.tileElement(), "")
	properties.addDefaults(o.Class, "")
	properties.inherit(l.Properties)
	o.Properties = properties.list
	if full.set != nil {
		o.Tile = stack.Part{Tileset: full.set.key, ID: full.tile}.Key()
	}
	return o
}

// uniqueID returns an object's id. Old maps have none, so one that lacks an id of its own gets a new number.
func (r *reader) uniqueID(object *element) string {
	id := whole(object, "id")
	if id < 1 || r.takenIDs[id] {
		r.lastID++
		id = r.lastID
	}
	r.takenIDs[id] = true
	return strconv.Itoa(id)
}

// An objectReader reads the objects of one layer.
type objectReader struct {
	*reader
	layer     layer
	listing   inventory.Layer
	layerTags []string
	plane     plane
}

func (r *reader) readObjects(l layer, listing inventory.Layer) error {
	objects := objectReader{r, l, listing, r.LayerTags(listing), planeOf(r.geometry)}
	for _, object := range children(l.element, "object") {
		if err := objects.read(object); err != nil {
			return err
		}
	}
	return nil
}

// read adds an object to the map. Unless the legend lists it, a start, a goal or the like becomes
// a part of the tile under its middle, and an area on a solid layer a part of the tiles that it fills.
func (r objectReader) read(object *element) error {
	full, role, err := r.resolve(object)
	if err != nil {
		return err
	}
	dx, dy := r.plane.offset(r.layer)
	outline := r.plane.placed(full, dx, dy)
	at := r.plane.cellAt(outline.centre())
	o := r.describe(object, full, r.listing)
	o.At = tilemap.Cell(at.Sub(r.bounds.Min))
	switch {
	case r.TagByLegend(&o):
	case role != "" && !at.In(r.bounds):
		mend := "move it onto the map, or " + inventory.AddLine("objects", o.Key(), nil, r.Legend)
		return format.Fail(r.File, max(object.Line, r.layer.Line), mend, "the %s object is off the map, at cell %d,%d", role, at.X, at.Y)
	case role != "":
		o.Role = role
		r.put(at, stack.Part{Layer: r.layer.key, Role: role})
		set(object, roleAttr, role, cellXAttr, at.X, cellYAttr, at.Y)
	default:
		r.GuessTags(&o, r.listing, r.layerTags)
		if outline.isPoint() && slices.Contains(r.layerTags, tilemap.Solid) {
			o.Tags = nil // a point among walls marks a place
		}
	}
	if err := r.cover(object, &o, outline); err != nil {
		return err
	}
	if o.Role == "" {
		o.Details = recordOf(o.Object, object, at, r.plane, r.sets, r.dir)
	}
	r.AddObject(o)
	return nil
}

// cover finds an object's cells. The work counts towards the limit on the cells of layers, and
// more than once if the shape has many corners.
func (r objectReader) cover(object *element, o *inventory.Object, outline shape) error {
	box := r.plane.box(outline, r.bounds)
	isWall := o.Role == "" && !o.Listed && !outline.open && !outline.isFlat() && slices.Contains(r.layerTags, tilemap.Solid)
	const cornersPerCost = 16
	cost := int64(box.Dx()*box.Dy()) * int64(1+len(outline.corners)/cornersPerCost)
	if r.shaded+cost > maxLayerCells {
		if isWall || len(o.Tags) > 0 {
			return tooManyCells(r.File)
		}
		box = r.boxOf(o.At)
		cost = 0
	}
	r.shaded += cost
	if isWall && r.fillWall(object, outline, box) {
		o.Role = tilemap.Solid
		return r.Context.Err()
	}
	if isWall && !slices.Contains(o.Tags, tilemap.Solid) {
		o.Tags = append(o.Tags, tilemap.Solid)
	}
	fits, err := r.MayCover(o, box.Dx()*box.Dy())
	if err != nil {
		return err
	}
	if !fits {
		box = r.boxOf(o.At)
	}
	for _, at := range r.plane.overlapped(outline, box).cells() {
		o.Cells = append(o.Cells, tilemap.Cell(at.Sub(r.bounds.Min)))
	}
	return nil
}

// boxOf returns a cell of the map as a rectangle of the file's cells, which is empty if it is off the map.
func (r objectReader) boxOf(c tilemap.Cell) image.Rectangle {
	return image.Rect(c.X, c.Y, c.X+1, c.Y+1).Add(r.bounds.Min).Intersect(r.bounds)
}

// fillWall makes solid the cells whose middles are inside an outline, and enough others that no
// step passes through it. It returns false if that is no cell at all.
func (r objectReader) fillWall(object *element, outline shape, box image.Rectangle) bool {
	filled := r.plane.filled(outline, box)
	r.plane.closeGaps(outline, filled, r.bounds)
	runs := filled.runs()
	for at := range cellsIn(runs) {
		r.put(at, stack.Part{Layer: r.layer.key, Role: tilemap.Solid})
	}
	if len(runs) > 0 {
		set(object, roleAttr, tilemap.Solid, runsAttr, formatRuns(runs))
	}
	return len(runs) > 0
}
