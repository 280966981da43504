package ldtk

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// readEntities adds the entities of the level's layer at some position. Unless the legend lists it,
// a start, a goal or the like becomes a part of the tile under its middle.
func (r *reader) readEntities(l *layer, position int) error {
	listing := inventory.Layer{Name: l.Name}
	layerTags := r.LayerTags(listing)
	var sources []object
	if layers := objects(r.kept["layerInstances"]); position < len(layers) {
		sources = objects(layers[position]["entityInstances"])
	}
	for i, e := range l.EntityInstances {
		o := r.describe(&e, l)
		switch {
		case r.TagByLegend(&o):
		case e.role() != "" && r.put(image.Point(o.At), stack.Part{Layer: l.Name, Role: e.role()}):
			o.Role = e.role()
		default:
			r.GuessTags(&o, listing, layerTags)
		}
		if err := r.cover(&o, &e); err != nil {
			return err
		}
		if o.Role == "" && i < len(sources) {
			o.Details = recordOf(o.Object, encode(sources[i]), r.grid().GridSize, format.Dir(r.File))
		}
		r.AddObject(o)
	}
	return nil
}

// describe returns an entity's names and properties. Its name is its field "name", if it has one,
// and its tags are the property "tags".
func (r *reader) describe(e *entity, l *layer) inventory.Object {
	var o inventory.Object
	o.ID = e.IID
	for n := len(r.takenIDs) + 1; o.ID == "" || r.takenIDs[o.ID]; n++ {
		o.ID = strconv.Itoa(n)
	}
	r.takenIDs[o.ID] = true
	o.Layer = l.Name
	o.Class = e.Name
	o.At = tilemap.Cell(e.cell(r.grid().GridSize))
	for _, f := range e.Fields {
		o.Properties = r.appendField(o.Properties, f, l)
	}
	for _, p := range o.Properties {
		if strings.EqualFold(p.Name, "name") {
			o.Name = p.Value
		}
	}
	if !slices.ContainsFunc(e.Fields, func(f fieldValue) bool { return f.Name == "tags" }) {
		for i, tag := range e.Tags {
			o.Properties = append(o.Properties, tilemap.Property{Name: fmt.Sprintf("tags[%d]", i), Value: tag, Type: "String"})
		}
	}
	return o
}

// appendField adds a field's value, unless it is null. An array gives "list[0]" and so on, and a
// point gives "X,Y" in the map's cells. A reference gives the ID of its entity, and the name of that
// entity's level as "field.level".
func (r *reader) appendField(list []tilemap.Property, f fieldValue, l *layer) []tilemap.Property {
	if len(f.Value) == 0 || string(f.Value) == "null" {
		return list
	}
	var members []json.RawMessage
	if json.Unmarshal(f.Value, &members) == nil {
		kind := strings.TrimSuffix(strings.TrimPrefix(f.Type, "Array<"), ">")
		for i, member := range members {
			list = r.appendField(list, fieldValue{fmt.Sprintf("%s[%d]", f.Name, i), kind, member}, l)
		}
		return list
	}
	var compound struct {
		CX, CY              int
		EntityIID, LevelIID string
	}
	_ = json.Unmarshal(f.Value, &compound) // a value of another kind leaves it empty
	property := tilemap.Property{Name: f.Name, Type: f.Type}
	switch {
	case f.Type == "Point":
		middle := image.Pt(2*compound.CX+1, 2*compound.CY+1).Mul(l.GridSize)
		property.Value = tilemap.Cell(middle.Div(2 * r.grid().GridSize)).String()
	case f.Type == "EntityRef":
		property.Value = compound.EntityIID
		property.Type = "object"
	case json.Unmarshal(f.Value, &property.Value) != nil:
		property.Value = string(f.Value)
	}
	list = append(list, property)
	if f.Type != "EntityRef" {
		return list
	}
	if level := slices.IndexFunc(r.entries, func(e entry) bool { return e.IID == compound.LevelIID }); level >= 0 {
		list = append(list, tilemap.Property{Name: f.Name + ".level", Value: r.names[level], Type: "level"})
	}
	return list
}

// cover finds the cells that an entity overlaps.
func (r *reader) cover(o *inventory.Object, e *entity) error {
	size := image.Pt(max(1, e.Width), max(1, e.Height))
	corner := image.Pt(
		e.Px[0]-int(math.Round(float64(e.Width)*e.Pivot[0])),
		e.Px[1]-int(math.Round(float64(e.Height)*e.Pivot[1])),
	)
	box := r.cellsUnder(image.Rectangle{corner, corner.Add(size)})
	fits, err := r.MayCover(o, box.Dx()*box.Dy())
	if !fits {
		box = box.Intersect(image.Rect(o.At.X, o.At.Y, o.At.X+1, o.At.Y+1))
	}
	for i := range box.Dx() * box.Dy() {
		o.Cells = append(o.Cells, tilemap.Cell{X: box.Min.X + i%box.Dx(), Y: box.Min.Y + i/box.Dx()})
	}
	return err
}
