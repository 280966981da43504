package ldtk

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A writer adds levels to a copy of a project, side by side.
type writer struct {
	file        string
	root, world object
	seed        []byte // of the next instance id
	x           int
	names       map[string]bool // of the levels
}

// Encode returns a copy of the project that some maps came from, with them as its levels.
func Encode(file string, maps ...*tilemap.Map) ([]byte, error) {
	w, levels := &writer{file: file, names: map[string]bool{}}, []any{}
	for i, m := range maps {
		d, err := newDraft(m)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			w.start(detail.First(m.Origin().Details), whole(decodeObject([]byte(d.examples[0].Data))[worldKey]))
		}
		levels = append(levels, w.level(d, i))
	}
	w.world["levels"], w.root["externalLevels"], w.root["toc"], w.root["iid"] = levels, false, []any{}, w.id()
	return encode(w.root), nil
}

// start opens a project. Of several worlds it keeps one, since the others would have no level.
func (w *writer) start(project detail.Detail, world int) {
	w.root = w.open(project)
	w.world = w.root
	if worlds := objects(w.root["worlds"]); len(worlds) > 0 {
		w.world = worlds[min(max(0, world), len(worlds)-1)]
		w.root["worlds"] = []any{w.world}
	}
}

// open returns a detail, with its paths made relative to the file.
func (w *writer) open(d detail.Detail) object {
	var rebase func(v any, isPath bool) any
	rebase = func(v any, isPath bool) any {
		switch v := v.(type) {
		case string:
			if isPath && v != "" {
				return textio.Relative(w.file, textio.Resolve(d.Dir, v))
			}
		case []any:
			for i := range v {
				v[i] = rebase(v[i], isPath)
			}
		case object:
			kind, _ := v["__type"].(string)
			for key := range v {
				isValue := key == "__value" || key == "realEditorValues"
				v[key] = rebase(v[key], strings.HasSuffix(strings.ToLower(key), "relpath") || isValue && strings.Contains(kind, "FilePath") || isPath && key == "params")
				if isValue && strings.Contains(kind, "EntityRef") { // its entity is not in the copy
					v[key] = map[bool]any{true: []any{}}[key != "__value" || strings.HasPrefix(kind, "Array")]
				}
			}
		}
		return v
	}
	return rebase(decodeObject([]byte(d.Data)), false).(object)
}

// id returns an instance id, which follows from all that has been written.
func (w *writer) id() string {
	sum := sha256.Sum256(w.seed)
	w.seed = sum[:]
	return fmt.Sprintf("%x-%x-4%03x-8%03x-%x", sum[:4], sum[4:6], sum[6], sum[7], sum[8:14])
}

func whole(v any) int {
	n, _ := strconv.Atoi(fmt.Sprint(v)) // anything else counts as 0
	return n
}

func (w *writer) level(d *draft, index int) object {
	lv, uid := w.open(d.examples[0]), whole(w.root["nextUid"])
	w.root["nextUid"], w.seed = uid+1, fmt.Append(w.seed, d.Tiles())
	width, height, free := d.Width()*d.gridSize, d.Height()*d.gridSize, !strings.HasPrefix(fmt.Sprint(w.world["worldLayout"]), "Linear")
	if lv["worldX"], lv["worldY"] = -1, -1; free {
		pitch := max(1, whole(w.world["worldGridWidth"]))
		lv["worldX"], lv["worldY"], w.x = w.x, 0, w.x+(width/pitch+1)*pitch
	}
	if d.Origin().File == "" {
		d.Identifier = fmt.Sprintf("Map_%04d", index+1)
	}
	lv["identifier"] = unique(w.names, d.Identifier)
	delete(lv, "__header__")
	delete(lv, worldKey)
	lv["iid"], lv["uid"], lv["pxWid"], lv["pxHei"], lv["useAutoIdentifier"] = w.id(), uid, width, height, false
	lv["__neighbours"], lv["externalRelPath"] = []any{}, nil
	for i, l := range objects(lv["layerInstances"])[:min(len(d.LayerInstances), len(objects(lv["layerInstances"])))] {
		own := &d.LayerInstances[i]
		l["iid"], l["levelId"], l["__cWid"], l["__cHei"] = w.id(), uid, own.Width, own.Height
		l["intGridCsv"], l["gridTiles"], l["autoLayerTiles"] = own.IntGridCsv, own.GridTiles, own.AutoLayerTiles
		entities := w.entities(d, own, objects(l["entityInstances"]))
		for _, e := range entities {
			if px := entityOf(e).Px; free {
				e["__worldX"], e["__worldY"] = whole(lv["worldX"])+px[0], px[1]
			}
			e["iid"] = w.id()
		}
		l["entityInstances"] = entities
	}
	return lv
}

func entityOf(o object) (e entity) {
	_ = json.Unmarshal(encode(o), &e) // it was read as one
	return e
}

// entities returns an entity for each role on a layer: the one that was there in a level that
// was read, which keeps its other entities too, or else a copy of the examples' first.
func (w *writer) entities(d *draft, l *layer, before []object) []object {
	type placed struct {
		role string
		at   image.Point
	}
	list, wanted, kept := []object{}, map[placed]bool{}, map[placed]bool{}
	var order []placed
	for i := 0; i < len(d.Tiles()) && l.Type == "Entities"; i++ {
		for _, p := range d.parts[d.Tiles()[i]] {
			if one := (placed{p.Role, image.Pt(i%d.Width(), i/d.Width())}); p.Layer == l.Name && p.Role != "" {
				wanted[one], order = true, append(order, one)
			}
		}
	}
	for _, o := range before {
		e := entityOf(o)
		if one := (placed{e.role(), e.cell(d.gridSize)}); d.Origin().File != "" && (one.role == "" || wanted[one]) {
			kept[one], list = true, append(list, o)
		}
	}
	models := map[string]object{}
	for _, one := range order {
		if _, known := models[one.role]; !known {
			models[one.role] = w.firstEntity(d, l.Name, one.role)
		}
		if !kept[one] && models[one.role] != nil {
			o := decodeObject(encode(models[one.role]))
			e := entityOf(o)
			px := one.at.Sub(e.cell(d.gridSize)).Mul(d.gridSize).Add(image.Pt(e.Px[0], e.Px[1]))
			o["px"], o["__grid"], list = []int{px.X, px.Y}, []int{px.X / max(1, l.GridSize), px.Y / max(1, l.GridSize)}, append(list, o)
		}
	}
	return list
}

// firstEntity returns the examples' first entity of a role on a layer, or nil.
func (w *writer) firstEntity(d *draft, layer, role string) object {
	for _, example := range d.examples {
		for _, one := range objects(w.open(example)["layerInstances"]) {
			for _, o := range objects(one["entityInstances"]) {
				if e := entityOf(o); one["__identifier"] == layer && e.role() == role {
					return o
				}
			}
		}
	}
	return nil
}
