package mapfile_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// oldJSON is as Tiled wrote a map before version 1.0, when it did not even say that it is one.
const oldJSON = `{"version":1,"orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,
"properties":{"song":"art/a.ogg","depth":3,"dark":true},"propertytypes":{"song":"file","depth":"float","dark":"bool"},
"tilesets":[{"firstgid":1,"name":"t","image":"art/a+b.png","imagewidth":16,"imageheight":16,"tilewidth":8,"tileheight":8,
"properties":{},"terrains":[{"name":"grass","tile":0}],
"tiles":{"2":{"terrain":[0,-1,0,0]},"1":{"animation":[{"tileid":2,"duration":90}]}},
"tileproperties":{"1":{"collides":"true"},"3":{"cost":2}},"tilepropertytypes":{"3":{"cost":"int"}}}],
"layers":[{"type":"tilelayer","name":"L","width":2,"height":1,"opacity":1,"visible":true,"data":[1,2],"properties":{"z":"top"}},
{"type":"objectgroup","name":"O","opacity":1,"visible":true,
"objects":[{"name":"sign","type":"","x":1,"y":2,"width":3,"height":4,"visible":true,"properties":{"text":"<hi>"}}]}]}`

func TestTheJSONOfOlderTiledIsReadAsTiledReadsIt(t *testing.T) {
	plain := testkit.Must(mapfile.Options{SolidLayers: []string{"Walls"}}.Read("testdata/faults/old-json-properties/a.json"))(t)
	if got := fmt.Sprint(plain.Find(tilemap.Solid)); got != "[0,1 1,1 2,1]" {
		t.Errorf("the walls are %s", got)
	}
	file := save(t, filepath.Join(sampleSet(t), "old.json"), []byte(oldJSON))
	m := mustRead(t, file)
	if got := fmt.Sprint(m.Find(tilemap.Solid)); got != "[1,0]" {
		t.Errorf("the walls are %s", got)
	}
	want := asTiledKeepsIt(t, save(t, file+".json", []byte(strings.Replace(oldJSON, "{", `{"type":"map",`, 1))))
	for _, name := range []string{"new.tmx", "new.tmj"} {
		if got := asTiledKeepsIt(t, write(t, name, m)); withoutLayerIDs(got) != withoutLayerIDs(want) {
			t.Errorf("Tiled reads %s as %s, want %s", name, got, want)
		}
	}
}

func withoutLayerIDs(text string) string {
	return strings.NewReplacer(`<layer id="1"`, "<layer", `<objectgroup id="2"`, "<objectgroup").Replace(text)
}

// keysIn returns the paths of all the keys in a JSON value, such as ".layers.1.name".
func keysIn(prefix string, v any) []string {
	var keys []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			keys = append(append(keys, prefix+"."+key), keysIn(prefix+"."+key, v[key])...)
		}
	case []any:
		for i, item := range v {
			keys = append(keys, keysIn(fmt.Sprint(prefix, ".", i), item)...)
		}
	}
	return keys
}

func TestJSONHasEveryFieldThatTiledWrites(t *testing.T) {
	const endless = `<map orientation="hexagonal" infinite="1" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/set.tsx"/><layer name="empty" offsetx="2"><data encoding="csv"/></layer><imagelayer/>
<layer name="L"><data encoding="csv"><chunk x="-2" y="4" width="1" height="1">2</chunk></data></layer></map>`
	files := []string{
		"testdata/faults/tiled-json-spacing/in.tmx",
		sampleFile(t, `tilewidth="8" tileheight="16"`, `tilewidth="16" tileheight="16"`),
		room(t, sampleSet(t), "m.tmx", 2, richParts),
		save(t, filepath.Join(sampleSet(t), "endless.tmx"), []byte(endless)),
	}
	for _, file := range files {
		ours := write(t, "out.tmj", mustRead(t, file))
		got := keysIn("", decodeJSON[any](t, textOf(t, ours)))
		for _, key := range keysIn("", decodeJSON[any](t, string(testkit.Tiled(t, "tiled", "x.json", "--export-map", "json", ours)))) {
			if !slices.Contains(got, key) {
				t.Errorf("%s lacks %s", filepath.Base(file), key)
			}
		}
	}
}

func TestMembersOfClassesKeepTheirTypes(t *testing.T) {
	const text = `{"type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[],"layers":[],
"properties":[{"name":"boss","type":"class","propertytype":"Monster",
"value":{"life":3,"speed":2,"ratio":0.5,"voice":"art/a.ogg","mood":"sly","gear":{"wet":true}}}]}`
	const project = `{"propertyTypes":[{"name":"Monster","type":"class","members":[{"name":"speed","type":"float","value":0},
{"name":"voice","type":"file","value":""},{"name":"mood","type":"string","propertyType":"Mood","value":"calm"},
{"name":"gear","type":"class","propertyType":"Gear","value":{}}]}]}`
	dir := sampleSet(t)
	file := save(t, filepath.Join(dir, "m.tmj"), []byte(text))
	check := func(want ...string) {
		got := string(testkit.Must(mapfile.Encode(filepath.Join(dir, "out", "m.tmx"), mustRead(t, file)))(t))
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("no %s in %s", part, got)
			}
		}
	}
	check(`"life" type="int" value="3"`, `"ratio" type="float"`, `"wet" type="bool"`)
	save(t, filepath.Join(dir, "game.tiled-project"), []byte(project))
	check(`"speed" type="float"`, `"voice" type="file" value="../art/a.ogg"`, `propertytype="Mood"`, `propertytype="Gear"`)
}

func TestKeywordsOfJSONMayBeInAnyCaseButMustBeKnown(t *testing.T) {
	file := filepath.Join(sampleSet(t), "m.tmj")
	want := testkit.Must(mapfile.Parse(file, []byte(oldJSON)))(t)
	shouted := strings.NewReplacer(`"objectgroup"`, `" ObjectGroup"`, `"objects"`, `"OBJECTS"`, `"width"`, `"Width"`).Replace(oldJSON)
	got := testkit.Must(mapfile.Parse(file, []byte(shouted)))(t)
	if !slices.Equal(cellsOf(got), cellsOf(want)) || len(got.Objects()) != 1 {
		t.Errorf("got %q with the objects %v", cellsOf(got), got.Objects())
	}
	for _, kind := range []string{`"things"`, `""`} {
		_, err := mapfile.Parse(file, []byte(strings.Replace(oldJSON, `"objectgroup"`, kind, 1)))
		if err == nil || !strings.Contains(err.Error(), `:8: the layer "O" has the type `+kind) {
			t.Errorf("got %v", err)
		}
	}
}
