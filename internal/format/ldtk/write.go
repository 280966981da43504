package ldtk

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A writer adds levels to a copy of a project, side by side.
type writer struct {
	file        string
	root, world object
	seed        []byte // of the next instance id
	x           int
}

// Encode returns a copy of the project that some maps came from, with them as its levels.
func Encode(file string, maps ...*tilemap.Map) ([]byte, error) {
	w, levels := &writer{file: file}, []any{}
	for i, m := range maps {
		d, err := newDraft(m)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			w.root = w.open(m.Origin().Details[0])
			w.world = append(objects(w.root["worlds"]), w.root)[0]
		}
		levels = append(levels, w.level(d, i))
	}
	w.world["levels"], w.root["externalLevels"], w.root["toc"], w.root["iid"] = levels, false, []any{}, w.id()
	return encode(w.root), nil
}

// open returns a detail, with its paths made relative to the file.
func (w *writer) open(d tilemap.Detail) object {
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
		lv["identifier"] = fmt.Sprintf("Map_%04d", index+1)
	}
	delete(lv, "__header__")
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

// entities returns a copy of an example's entity for each role on a layer. A level that
// was read keeps its other entities too.
func (w *writer) entities(d *draft, l *layer, before []object) []object {
	list, models := []object{}, map[string]object{}
	for _, o := range before {
		if e := entityOf(o); e.role() == "" && d.Origin().File != "" {
			list = append(list, o)
		}
	}
	for _, example := range slices.Backward(d.examples) {
		for _, one := range objects(w.open(example)["layerInstances"]) {
			for _, o := range objects(one["entityInstances"]) {
				if e := entityOf(o); one["__identifier"] == l.Name {
					models[e.role()] = o
				}
			}
		}
	}
	for i, t := range d.Tiles() {
		for _, p := range d.parts[t] {
			if p.Layer == l.Name && p.Role != "" && models[p.Role] != nil {
				o := decodeObject(encode(models[p.Role]))
				e := entityOf(o)
				px := image.Pt(i%d.Width(), i/d.Width()).Sub(e.cell(d.gridSize)).Mul(d.gridSize).Add(image.Pt(e.Px[0], e.Px[1]))
				o["px"], o["__grid"], list = []int{px.X, px.Y}, []int{px.X / max(1, l.GridSize), px.Y / max(1, l.GridSize)}, append(list, o)
			}
		}
	}
	return list
}
