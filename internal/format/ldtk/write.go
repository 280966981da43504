package ldtk

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// ownKeys begins the name of each field that Quarry adds to what it keeps of a level.
const ownKeys = "quarry"

// A writer adds levels to a copy of a project.
type writer struct {
	format.Target
	root   object
	worlds []*newWorld // all of the project's, in its order
	defs   *definitions
	levels []*newLevel

	addedLayer object // the definition of a layer of entities, if the project needed one

	seed   [sha256.Size]byte // of the next instance id
	iids   map[string]bool   // that are in use
	names  map[string]bool   // of the levels
	budget budget
}

// A newLevel is a level that is being written.
type newLevel struct {
	*draft
	given    tilemap.Level // its name and its place, if the caller has chosen them
	json     object
	world    *newWorld
	corner   image.Point // in the world
	original bool        // it was read from the project, and keeps its ids and its place
	entities []*newEntity
	byID     map[string]*newEntity
}

// Encode returns a copy of the project that some maps came from, with them as its levels.
func Encode(ctx context.Context, to format.Target, maps ...*tilemap.Map) ([]byte, error) {
	levels := make([]tilemap.Level, len(maps))
	for i, m := range maps {
		levels[i].Map = m
	}
	return EncodeLevels(ctx, to, levels)
}

// EncodeLevels is like [Encode], for maps that may have names and places.
func EncodeLevels(ctx context.Context, to format.Target, levels []tilemap.Level) ([]byte, error) {
	w := &writer{Target: to, iids: map[string]bool{}, names: map[string]bool{}}
	for _, given := range levels {
		d, err := newDraft(given.Map)
		if err != nil {
			return nil, err
		}
		if err := d.fill(ctx, &w.budget); err != nil {
			return nil, err
		}
		if err := w.addLevel(ctx, &newLevel{draft: d, given: given}, len(levels) == 1); err != nil {
			return nil, err
		}
	}
	w.finish()
	var out bytes.Buffer
	if err := format.WriteJSON(ctx, &out, w.root); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// start opens the project of the first level.
func (w *writer) start(d *draft) {
	project := detail.First(d.Origin().Details)
	w.root = w.open(project.Dir, project.Data)
	w.defs = &d.Defs
	w.worlds = worldsOf(w.root)
}

// open decodes what was kept of a file in some folder, and makes its paths relative to the new file.
func (w *writer) open(dir, data string) object {
	o := decodeObject([]byte(data))
	w.rebase(o, dir, false)
	return o
}

func (w *writer) rebase(v any, dir string, isPath bool) any {
	switch v := v.(type) {
	case string:
		if isPath && v != "" {
			return textio.Relative(w.File, textio.Resolve(dir, v))
		}
	case []any:
		for i := range v {
			v[i] = w.rebase(v[i], dir, isPath)
		}
	case object:
		isPathField := strings.Contains(text(v["__type"]), "FilePath")
		for key := range v {
			holdsPath := strings.HasSuffix(strings.ToLower(key), "relpath")
			switch key {
			case "__value", "realEditorValues", "defaultOverride":
				holdsPath = isPathField
			case "params":
				holdsPath = isPath
			}
			v[key] = w.rebase(v[key], dir, holdsPath)
		}
	}
	return v
}

// freshID returns an instance id, which follows from all that has been written.
func (w *writer) freshID() string {
	w.seed = sha256.Sum256(w.seed[:])
	s := w.seed
	return fmt.Sprintf("%x-%x-4%03x-8%03x-%x", s[:4], s[4:6], s[6], s[7], s[8:14])
}

// iid returns the instance id for a part of a level: the one that it had, if that is to be kept, or a fresh one.
func (w *writer) iid(lv *newLevel, before string) string {
	id := before
	isNumber := strings.Trim(id, "0123456789") == "" // as an object that was drawn again has
	if !lv.original || isNumber || strings.HasPrefix(id, detail.NewID) {
		id = ""
	}
	for id == "" || w.iids[id] {
		id = w.freshID()
	}
	w.iids[id] = true
	return id
}

// stir makes the ids that follow depend on a level, so that those of two files differ.
func (w *writer) stir(lv *newLevel) {
	hash := sha256.New()
	hash.Write(fmt.Append(nil, w.seed, lv.json["identifier"]))
	_ = binary.Write(hash, binary.LittleEndian, asNumbers(lv.Tiles())) // a hash takes any write
	hash.Sum(w.seed[:0])
}

// asNumbers returns tiles in a type that encoding/binary writes without reflection.
func asNumbers(tiles []tilemap.Tile) []uint16 {
	numbers := make([]uint16, len(tiles))
	for i, t := range tiles {
		numbers[i] = uint16(t)
	}
	return numbers
}

func (w *writer) freshUID() int {
	uid := integer(w.root["nextUid"])
	w.root["nextUid"] = uid + 1
	return uid
}

func (w *writer) addLevel(ctx context.Context, lv *newLevel, alone bool) error {
	d := lv.draft
	if w.root == nil {
		w.start(d)
	}
	lv.json = w.open(d.examples[0].Dir, d.examples[0].Data)
	lv.byID = map[string]*newEntity{}
	lv.original = d.wasRead() && !w.iids[text(lv.json["iid"])]
	lv.world = worldOf(w.worlds, lv.json)
	lv.world.levels = append(lv.world.levels, lv)
	w.levels = append(w.levels, lv)

	w.name(lv, alone)
	w.stir(lv)
	lv.json["iid"] = w.iid(lv, text(lv.json["iid"]))
	if !lv.original || lv.json["uid"] == nil {
		lv.json["uid"] = w.freshUID()
	}
	lv.json["pxWid"] = d.PxWid
	lv.json["pxHei"] = d.PxHei
	lv.json["externalRelPath"] = nil
	delete(lv.json, "__header__")
	if d.resized {
		lv.json["__bgPos"] = d.placeBackground(w.Open)
	}
	for i, l := range objects(lv.json["layerInstances"]) {
		if i < len(d.LayerInstances) {
			w.writeLayer(lv, l, &d.LayerInstances[i])
		}
	}
	return w.addEntities(ctx, lv)
}

func (w *writer) writeLayer(lv *newLevel, json object, l *layer) {
	json["iid"] = w.iid(lv, text(json["iid"]))
	json["levelId"] = lv.json["uid"]
	json["__cWid"] = l.Width
	json["__cHei"] = l.Height
	json["pxOffsetX"] = l.PxOffsetX
	json["pxOffsetY"] = l.PxOffsetY
	json["__pxTotalOffsetX"] = l.OffsetX
	json["__pxTotalOffsetY"] = l.OffsetY
	json["intGridCsv"] = array(l.IntGridCsv, appendInt)
	json["gridTiles"] = array(l.GridTiles, appendTile)
	json["autoLayerTiles"] = array(l.AutoLayerTiles, appendTile)
	json["entityInstances"] = []any{}
	delete(json, "intGrid")
	if w.hasFlag("ExportPreCsvIntGridFormat") {
		json["intGrid"] = oldIntGrid(l.IntGridCsv)
	}
}

func (w *writer) hasFlag(flag string) bool {
	return slices.ContainsFunc(asList(w.root["flags"]), func(v any) bool { return text(v) == flag })
}

// oldIntGrid returns a layer's values as LDtk 0.7 wrote them, which some loaders still need.
func oldIntGrid(values []int) format.Cells {
	var filled []int
	for cell, value := range values {
		if value > 0 {
			filled = append(filled, cell)
		}
	}
	return array(filled, func(out []byte, cell int) []byte {
		out = appendInts(out, `{"coordId":`, cell)
		return append(appendInts(out, `,"v":`, values[cell]-1), '}')
	})
}

// name names a level. One that was generated and given no name is numbered, or is called after a numbered
// file that it has to itself.
func (w *writer) name(lv *newLevel, alone bool) {
	if lv.wasRead() && (lv.given.Name == "" || lv.given.Name == lv.Identifier) {
		lv.json["identifier"] = unique(w.names, lv.Identifier)
		lv.json["useAutoIdentifier"] = false
		return
	}
	name := fmt.Sprintf("Map_%04d", len(w.levels))
	if file := format.Stem(w.File); alone && strings.ContainsAny(file, "0123456789") {
		name = file
	}
	name = unique(w.names, w.identifier(cmp.Or(lv.given.Name, name)))
	lv.json["useAutoIdentifier"] = false
	lv.json["identifier"] = name
	for _, f := range fieldsOf(lv.json) {
		if !lv.wasRead() && f.kind() == "String" && !f.isArray() && format.IsOwnName(f.name()) {
			f.set([]any{name})
		}
	}
}

var (
	minusSign     = regexp.MustCompile(`_-(\d)`)
	notIdentifier = regexp.MustCompile(`\W+`)
)

// validName returns a name with only the characters that LDtk allows.
func validName(name string) string {
	name = notIdentifier.ReplaceAllString(minusSign.ReplaceAllString(name, "_m$1"), "_")
	if name == "" || name[0] <= '9' {
		return "_" + name
	}
	return name
}

// identifier returns a valid name in the project's style.
func (w *writer) identifier(name string) string {
	name = validName(name)
	switch w.root["identifierStyle"] {
	case "Uppercase":
		return strings.ToUpper(name)
	case "Lowercase":
		return strings.ToLower(name)
	case "Free":
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// finish does what needs all the levels. It drops the worlds that have none.
func (w *writer) finish() {
	w.worlds = slices.DeleteFunc(w.worlds, func(world *newWorld) bool { return len(world.levels) == 0 })
	var worlds []any
	for _, world := range w.worlds {
		world.arrange()
		var levels []any
		for _, lv := range world.levels {
			w.completeLevel(lv)
			w.link(lv)
			maps.DeleteFunc(lv.json, func(key string, _ any) bool { return strings.HasPrefix(key, ownKeys) })
			levels = append(levels, lv.json)
		}
		world.json["levels"] = levels
		worlds = append(worlds, world.json)
	}
	if len(objects(w.root["worlds"])) > 0 {
		w.root["worlds"] = worlds
	}
	w.root["externalLevels"] = false
	w.root["toc"] = w.tableOfContents()
	w.root["iid"] = w.freshID()
}
