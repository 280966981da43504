package ldtk

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// A newEntity is an entity that is being written.
type newEntity struct {
	tilemap.Object
	record *detail.Object // nil if it is written plainly
	json   object
	px     image.Point
	moved  image.Point // from where it was read, in the cells of its layer
	level  *newLevel
	layer  object
}

// objects returns what a level holds besides its cells: the map's objects, and an entity for each
// role that only its tiles show. In a level that was read they keep their order.
func (d *draft) objects() []tilemap.Object {
	list := slices.Clone(d.Objects())
	var kept []tilemap.Object
	if d.wasRead() {
		place := map[string]int{} // before 0, so that new objects come last
		before := d.entitiesOf(d.examples[0])
		for i, o := range before {
			place[o.ID] = i - len(before)
			if format.IsStillThere(d.Map, d.parts, o) {
				kept = append(kept, o)
			}
		}
		list = append(list, kept...)
		slices.SortStableFunc(list, func(a, b tilemap.Object) int { return place[a.ID] - place[b.ID] })
	}
	roles := format.RolesWithoutObjects(d.Map, d.parts, kept)
	if len(roles) == 0 {
		return list
	}
	var known []tilemap.Object
	for _, example := range d.examples {
		known = append(known, d.entitiesOf(example)...)
	}
	for _, role := range roles {
		o := tilemap.Object{Layer: role.Layer, Class: role.Name}
		hasRole := func(o tilemap.Object) bool { return o.Layer == role.Layer && slices.Contains(o.Tags, role.Name) }
		if first := find(known, hasRole); first != nil {
			o = *first
		}
		o.At = role.At
		list = append(list, o)
	}
	return list
}

// entitiesOf returns the entities in what was kept of a level. An entity's only tag is its role, if it has one.
func (d *draft) entitiesOf(example detail.Detail) []tilemap.Object {
	var list []tilemap.Object
	for _, l := range objects(decodeObject([]byte(example.Data))["layerInstances"]) {
		for _, instance := range objects(l["entityInstances"]) {
			raw := encode(instance)
			var e entity
			_ = json.Unmarshal(raw, &e) // it was read as one
			o := tilemap.Object{ID: text(instance["iid"]), Layer: text(l["__identifier"]), Class: e.Name}
			o.At = tilemap.Cell(e.cell(d.gridSize))
			if role := e.role(); role != "" {
				o.Tags = []string{role}
			}
			o.Details = recordOf(o, raw, d.gridSize, example.Dir)
			o.At = tilemap.Cell{X: o.At.X + example.Grown[0], Y: o.At.Y + example.Grown[1]}
			list = append(list, o)
		}
	}
	return list
}

// addEntities puts a level's objects on its layers. Their references are linked once all levels are there.
func (w *writer) addEntities(ctx context.Context, lv *newLevel) error {
	for _, o := range lv.objects() {
		if err := ctx.Err(); err != nil {
			return err
		}
		e := &newEntity{Object: o, level: lv, layer: w.entityLayer(lv, o.Layer)}
		if record := detail.ObjectOf(o.Details); record != nil && record.Kind == Kind && record.Class == o.Class {
			w.copyEntity(e, record)
		}
		if e.record == nil {
			w.plainEntity(e)
		}
		if err := w.setFields(e); err != nil {
			return err
		}
		if !lv.wasRead() || lv.resized || e.moved != (image.Point{}) {
			cells := image.Rect(0, 0, integer(e.layer["__cWid"]), integer(e.layer["__cHei"]))
			movePoints(e.json, w.fieldDefs(e.json), e.moved, cells)
		}
		e.json["iid"] = w.iid(lv, o.ID)
		e.json["px"] = []int{e.px.X, e.px.Y}
		e.json["__grid"] = e.gridCell()
		instances, _ := e.layer["entityInstances"].([]any)
		e.layer["entityInstances"] = append(instances, e.json)
		lv.entities = append(lv.entities, e)
		if o.ID != "" && lv.byID[o.ID] == nil {
			lv.byID[o.ID] = e
		}
	}
	return nil
}

// copyEntity makes an entity from its record, unless that is of a project whose kinds of entity are other than this one's.
func (w *writer) copyEntity(e *newEntity, record *detail.Object) {
	instance := w.open(record.Dir, record.Data)
	def := w.entityDef(instance)
	if len(w.defs.Entities) > 0 && (def == nil || def.Identifier != instance["__identifier"]) {
		return
	}
	moved := image.Point(e.At).Mul(e.level.gridSize).Sub(pointOf(instance[cornerKey]))
	delete(instance, cornerKey)
	e.record = record
	e.json = instance
	e.px = pointOf(instance["px"]).Add(moved)
	e.moved = moved.Div(e.gridSize())
}

func pointOf(v any) image.Point {
	if pair := asList(v); len(pair) == 2 {
		return image.Pt(integer(pair[0]), integer(pair[1]))
	}
	return image.Point{}
}

func (w *writer) entityDef(instance object) *entityDef {
	uid := integer(instance["defUid"])
	return find(w.defs.Entities, func(d entityDef) bool { return d.UID == uid })
}

func (w *writer) fieldDefs(instance object) []fieldDef {
	if def := w.entityDef(instance); def != nil {
		return def.FieldDefs
	}
	return nil
}

func (e *newEntity) gridSize() int { return max(1, integer(e.layer["__gridSize"])) }

// gridCell returns the cell of its layer that an entity is in. A pivot on the right or bottom edge is still inside.
func (e *newEntity) gridCell() []int {
	cell := []int{e.px.X, e.px.Y}
	pivot := asList(e.json["__pivot"])
	for axis := range cell {
		if axis < len(pivot) && fraction(pivot[axis]) == 1 {
			cell[axis]--
		}
		cell[axis] /= e.gridSize()
	}
	return cell
}

var itemName = regexp.MustCompile(`^(.*)\[(\d{1,6})\]$`)

// cutIndex splits the name of a property, such as "targets[2]", into its field's name and an index.
func cutIndex(property string) (name string, index int, isItem bool) {
	match := itemName.FindStringSubmatch(property)
	if match == nil {
		return property, 0, false
	}
	index, _ = strconv.Atoi(match[2]) // the pattern has checked it
	return match[1], index, true
}

// refittedPoints returns the points that a generator gave the entity, moved as far as it has moved since.
func (e *newEntity) refittedPoints() (points []tilemap.Property) {
	if e.record == nil || e.record.Home == nil {
		return nil
	}
	for _, p := range e.Properties {
		if at, is := detail.PointOf(p.Type, p.Value); is {
			p.Value = tilemap.Cell{X: at[0] + e.At.X - e.record.Home[0], Y: at[1] + e.At.Y - e.record.Home[1]}.String()
			points = append(points, p)
		}
	}
	return points
}

// setFields writes the name and the properties that are not as they were read, and adds the fields that they need.
func (w *writer) setFields(e *newEntity) error {
	changed := slices.Concat(e.refittedPoints(), format.Changed(e.Object, e.record))
	if e.record == nil && e.Name != "" || e.record != nil && e.Name != e.record.Name {
		changed = slices.Concat([]tilemap.Property{{Name: "name", Value: e.Name}}, changed)
	}
	for _, p := range changed {
		name, index, _ := cutIndex(p.Name)
		f := w.fieldFor(e, name, p)
		value, fits := f.parse(p.Value)
		if at, is := value.(image.Point); is { // it is one of the map's cells, and is about to be moved with its entity
			value = pointValue(at.Mul(e.level.gridSize).Div(e.gridSize()).Sub(e.moved))
		}
		if !fits || !f.setItem(index, value) {
			const cause = "the property %q of a %s is %q, which its field of type %s cannot hold"
			return format.Fail(w.File, 0, "give it a value of that type", cause, p.Name, e.Class, p.Value, f["__type"])
		}
	}
	return nil
}

// link completes a level's entities and its own fields, now that every entity has its id and every level its place.
func (w *writer) link(lv *newLevel) {
	for _, e := range lv.entities {
		w.linkFields(lv, e.json)
		if !lv.world.isLinear() {
			at := e.px.Add(lv.corner)
			e.json["__worldX"] = at.X
			e.json["__worldY"] = at.Y
		}
	}
	w.linkFields(lv, lv.json)
	if lv.resized {
		pitch := max(1, integer(w.root["defaultGridSize"]))
		movePoints(lv.json, w.defs.LevelFields, lv.grown().Div(pitch), image.Rect(0, 0, lv.PxWid/pitch, lv.PxHei/pitch))
	}
}

// linkFields makes each reference name its entity's new ids. One whose entity is not in the project is dropped.
func (w *writer) linkFields(lv *newLevel, holder object) {
	for _, f := range fieldsOf(holder) {
		if f.kind() != "EntityRef" {
			continue
		}
		f.update(func(value any) any {
			if target := w.entityWithID(lv, text(member(value, "entityIid"))); target != nil {
				return target.reference()
			}
			return nil
		})
	}
}

// entityWithID returns the entity that a level's objects know by some ID, or nil. Levels that were read may refer to each other,
// and any level to an ID that begins with another's name and an @.
func (w *writer) entityWithID(lv *newLevel, id string) *newEntity {
	if e := lv.byID[id]; e != nil {
		return e
	}
	for _, other := range w.levels {
		if e := other.byID[id]; e != nil && (lv.wasRead() && other.wasRead() || strings.HasPrefix(id, other.given.Name+"@")) {
			return e
		}
	}
	return nil
}

// reference returns the ids that lead to an entity.
func (e *newEntity) reference() object {
	return object{
		"entityIid": e.json["iid"],
		"layerIid":  text(e.layer["iid"]),
		"levelIid":  e.level.json["iid"],
		"worldIid":  e.level.world.iid,
	}
}

// entitiesInOrder returns a level's entities layer by layer, as its file lists them.
func (lv *newLevel) entitiesInOrder() []*newEntity {
	place := map[string]int{}
	for i, l := range objects(lv.json["layerInstances"]) {
		place[fmt.Sprint(l["iid"])] = i
	}
	return slices.SortedStableFunc(slices.Values(lv.entities), func(a, b *newEntity) int {
		return place[text(a.layer["iid"])] - place[text(b.layer["iid"])]
	})
}
