package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// LDtk drops an entity, a field or a layer that the project does not define. These are the definitions
// that an object made in Go gets, with the values of a new one in the editor.
const (
	plainEntityDef = `{"tags":[],"exportToToc":false,"allowOutOfBounds":false,"doc":null,"resizableX":true,"resizableY":true,
		"minWidth":null,"maxWidth":null,"minHeight":null,"maxHeight":null,"keepAspectRatio":false,"tileOpacity":1,
		"fillOpacity":0.5,"lineOpacity":1,"hollow":false,"color":"#94D9B3","renderMode":"Rectangle","showName":true,
		"tilesetId":null,"tileRenderMode":"FitInside","tileRect":null,"uiTileRect":null,"nineSliceBorders":[],"maxCount":0,
		"limitScope":"PerLevel","limitBehavior":"MoveLastOne","pivotX":0,"pivotY":0,"fieldDefs":[]}`

	plainFieldDef = `{"doc":null,"canBeNull":true,"arrayMinLength":null,"arrayMaxLength":null,"editorDisplayMode":"Hidden",
		"editorDisplayScale":1,"editorDisplayPos":"Above","editorLinkStyle":"StraightArrow","editorDisplayColor":null,
		"editorAlwaysShow":false,"editorShowInWorld":true,"editorCutLongValues":true,"editorTextSuffix":null,
		"editorTextPrefix":null,"useForSmartColor":false,"exportToToc":false,"searchable":false,"min":null,"max":null,
		"regex":null,"acceptFileTypes":null,"defaultOverride":null,"textLanguageMode":null,"symmetricalRef":false,
		"autoChainRef":true,"allowOutOfLevelRef":true,"allowedRefs":"Any","allowedRefsEntityUid":null,"allowedRefTags":[],
		"tilesetUid":null}`

	plainLayerDef = `{"__type":"Entities","type":"Entities","doc":null,"uiColor":null,"guideGridWid":0,"guideGridHei":0,
		"displayOpacity":1,"inactiveOpacity":0.6,"hideInList":false,"hideFieldsWhenInactive":true,"canSelectWhenInactive":true,
		"renderInWorldView":true,"pxOffsetX":0,"pxOffsetY":0,"parallaxFactorX":0,"parallaxFactorY":0,"parallaxScaling":true,
		"requiredTags":[],"excludedTags":[],"autoTilesKilledByOtherLayerUid":null,"uiFilterTags":[],"useAsyncRender":false,
		"intGridValues":[],"intGridValuesGroups":[],"autoRuleGroups":[],"autoSourceLayerDefUid":null,"tilesetDefUid":null,
		"tilePivotX":0,"tilePivotY":0,"biomeFieldUid":null}`

	plainLayer = `{"__type":"Entities","__opacity":1,"__pxTotalOffsetX":0,"__pxTotalOffsetY":0,"__tilesetDefUid":null,
		"__tilesetRelPath":null,"pxOffsetX":0,"pxOffsetY":0,"visible":true,"optionalRules":[],"intGridCsv":[],
		"autoLayerTiles":[],"seed":0,"overrideTilesetUid":null,"gridTiles":[],"entityInstances":[]}`
)

// filledIn returns one of the plain definitions with some more fields.
func filledIn(plain string, more object) object {
	o := decodeObject([]byte(plain))
	maps.Copy(o, more)
	return o
}

// define adds a definition to a list of them, and returns it in the form that is read.
func define[T any](holder object, list string, def object) T {
	defs, _ := holder[list].([]any)
	holder[list] = append(defs, def)
	var read T
	_ = json.Unmarshal(encode(def), &read) // it is one of ours
	return read
}

func (w *writer) rawDefs() object {
	defs, is := w.root["defs"].(object)
	if !is {
		defs = object{}
		w.root["defs"] = defs
	}
	return defs
}

// entityLayer returns a level's layer of entities with some name, or else its first. A project without one gets one.
func (w *writer) entityLayer(lv *newLevel, name string) object {
	layers := slices.DeleteFunc(objects(lv.json["layerInstances"]), func(l object) bool { return l["__type"] != "Entities" })
	if named := find(layers, func(l object) bool { return l["__identifier"] == name }); named != nil {
		return *named
	}
	if len(layers) > 0 {
		return layers[0]
	}
	if w.addedLayer == nil {
		taken := map[string]bool{}
		for _, l := range lv.LayerInstances {
			taken[l.Name] = true
		}
		name = unique(taken, w.identifier(cmp.Or(name, "Entities")))
		w.addedLayer = filledIn(plainLayerDef, object{"identifier": name, "uid": w.freshUID(), "gridSize": lv.gridSize})
		defs, _ := w.rawDefs()["layers"].([]any)
		w.rawDefs()["layers"] = slices.Insert(defs, 0, any(w.addedLayer))
	}
	l := filledIn(plainLayer, object{
		"__identifier": w.addedLayer["identifier"], "layerDefUid": w.addedLayer["uid"],
		"__gridSize": lv.gridSize, "__cWid": (lv.PxWid-1)/lv.gridSize + 1, "__cHei": (lv.PxHei-1)/lv.gridSize + 1,
		"iid": w.iid(lv, ""), "levelId": lv.json["uid"],
	})
	lv.json["layerInstances"] = slices.Insert(asList(lv.json["layerInstances"]), 0, any(l))
	return l
}

// plainEntity makes an entity for an object that has no record. It covers the object's cells, or else has
// its kind's own size in the middle of the object's cell.
func (w *writer) plainEntity(e *newEntity) {
	def := w.defFor(e)
	size := e.level.gridSize
	cell := image.Rect(0, 0, size, size)
	box := image.Rect(0, 0, def.Width, def.Height)
	box = box.Add(image.Point(e.At).Mul(size)).Add(cell.Size().Sub(box.Size()).Div(2))
	if len(e.Cells) > 1 {
		box = image.Rectangle{}
		for _, c := range e.Cells {
			box = box.Union(cell.Add(image.Point(c).Mul(size)))
		}
	}
	e.px = box.Min.Add(image.Pt(int(def.PivotX*float64(box.Dx())), int(def.PivotY*float64(box.Dy()))))
	e.json = decodeObject(encode(object{
		"__identifier": def.Identifier, "__pivot": []float64{def.PivotX, def.PivotY}, "__tags": append([]string{}, def.Tags...),
		"__tile": def.TileRect, "__smartColor": def.Color, "defUid": def.UID, "width": box.Dx(), "height": box.Dy(),
		"fieldInstances": []any{},
	}))
	for _, one := range def.FieldDefs {
		addField(e.json, one)
	}
}

// defFor returns the kind of entity that an object's class names, and defines it if the project does not.
func (w *writer) defFor(e *newEntity) entityDef {
	name := w.identifier(cmp.Or(e.Class, e.Name, "Object"))
	if def := find(w.defs.Entities, func(d entityDef) bool { return strings.EqualFold(d.Identifier, name) }); def != nil {
		return *def
	}
	size := e.level.gridSize
	raw := filledIn(plainEntityDef, object{"identifier": name, "uid": w.freshUID(), "width": size, "height": size})
	def := define[entityDef](w.rawDefs(), "entities", raw)
	w.defs.Entities = append(w.defs.Entities, def)
	return def
}

// addField gives an entity a field that has its default value.
func addField(instance object, def fieldDef) field {
	f := field{"__identifier": def.Identifier, "__type": def.Type, "__tile": nil, "defUid": def.UID}
	f.set(nil)
	switch {
	case f.isArray():
	case def.DefaultOverride != nil && len(def.DefaultOverride.Params) == 1:
		value := def.DefaultOverride.Params[0]
		if number, is := value.(float64); is && f.kind() == "Color" {
			value = fmt.Sprintf("#%06X", int(number))
		}
		if f.kind() != "Tile" {
			f["__value"] = value
		}
	case !def.CanBeNull:
		f["__value"] = object{"Int": 0, "Float": 0, "Bool": false, "Color": "#000000", "String": "", "Multilines": ""}[f.kind()]
	}
	fields, _ := instance["fieldInstances"].([]any)
	instance["fieldInstances"] = append(fields, object(f))
	return f
}

// fieldKinds gives LDtk's type for that of a property. Any other property is a string.
var fieldKinds = map[string]string{
	"int": "Int", "float": "Float", "bool": "Bool", "color": "Color", "point": "Point", format.ReferenceType: "EntityRef",
}

// fieldFor returns an entity's field for a property, and defines it if the entity's kind has none.
func (w *writer) fieldFor(e *newEntity, name string, p tilemap.Property) field {
	name = validName(name)
	if f := find(fieldsOf(e.json), func(f field) bool { return strings.EqualFold(f.name(), name) }); f != nil {
		return *f
	}
	if def := find(w.fieldDefs(e.json), func(d fieldDef) bool { return strings.EqualFold(d.Identifier, name) }); def != nil {
		return addField(e.json, *def)
	}
	kind := cmp.Or(fieldKinds[strings.ToLower(p.Type)], "String")
	_, _, isArray := cutIndex(p.Name)
	raw := filledIn(plainFieldDef, object{"identifier": name, "uid": w.freshUID(), "__type": kind, "type": "F_" + kind, "isArray": isArray})
	if isArray {
		raw["__type"] = "Array<" + kind + ">"
	}
	holder := object{}
	isOwner := func(d object) bool { return integer(d["uid"]) == integer(e.json["defUid"]) }
	if found := find(objects(w.rawDefs()["entities"]), isOwner); found != nil {
		holder = *found
	}
	def := define[fieldDef](holder, "fieldDefs", raw)
	if owner := w.entityDef(e.json); owner != nil {
		owner.FieldDefs = append(owner.FieldDefs, def)
	}
	return addField(e.json, def)
}

// completeLevel gives a level the layer and the fields that were defined for the objects of later levels.
func (w *writer) completeLevel(lv *newLevel) {
	if w.addedLayer != nil {
		w.entityLayer(lv, "")
	}
	for _, e := range lv.entities {
		for _, def := range w.fieldDefs(e.json) {
			if !slices.ContainsFunc(fieldsOf(e.json), func(f field) bool { return f.name() == def.Identifier }) {
				addField(e.json, def)
			}
		}
	}
}
