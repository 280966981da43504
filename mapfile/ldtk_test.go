package mapfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestLDtkCopiesPassTheSchema(t *testing.T) {
	schema := testkit.Must(jsonschema.NewCompiler().Compile(testkit.Data(t, "ldtk/JSON_SCHEMA.json")))(t)
	for name, levels := range map[string]int{"AutoLayers_1_basic": 1, "SeparateLevelFiles": 3, "Typical_TopDown_example": 3} {
		maps := testkit.Maps(t, testkit.Data(t, "ldtk/"+name+".ldtk"), nil)
		if len(maps) != levels {
			t.Errorf("%s has %d levels, want %d", name, len(maps), levels)
		}
		maps = append(maps, testkit.Must(learnFrom(t, maps...).Generate(t.Context(), generate.Request{Width: 40, Height: 30}))(t))
		path := filepath.Join(t.TempDir(), "copy.ldtk")
		data := testkit.Must(mapfile.Encode(path, maps[0], maps[1:]...))(t)
		if err := schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))(t)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		same := func(a, b *tilemap.Map) bool {
			return slices.Equal(cellsOf(a), cellsOf(b)) && len(a.Objects()) == len(b.Objects())
		}
		if !slices.EqualFunc(testkit.Maps(t, save(t, path, data), nil), maps, same) {
			t.Errorf("%s is read back as other levels", name)
		}
	}
}

func FuzzLDtk(f *testing.F) {
	f.Add([]byte(`{"jsonVersion":"1.5.3","nextUid":9,"defs":{"tilesets":[{"uid":2,"identifier":"T","__cWid":2,"tileGridSize":8}],
"entities":[{"uid":3,"identifier":"Bat","exportToToc":true,"renderMode":"Ellipse","fieldDefs":[{"identifier":"p","__type":"Point"}]}],
"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}],"autoRuleGroups":[{"active":true,"rules":[
{"active":true,"size":1,"pattern":[1],"chance":0.9,"tileRectsIds":[[1,2]],"tileMode":"Stamp","perlinActive":true,"perlinScale":0.2}]}]}]},
"levels":[{"identifier":"A","pxWid":16,"pxHei":8,"bgRelPath":"a.png","layerInstances":[
{"__identifier":"E","__type":"Entities","__gridSize":8,"visible":true,"entityInstances":[{"__identifier":"Player","iid":"p","px":[4,4]},
{"__identifier":"Bat","defUid":3,"px":[9,1],"width":4,"height":4,"fieldInstances":[
{"__identifier":"p","__type":"Point","__value":{"cx":1,"cy":0}},
{"__identifier":"r","__type":"Array<EntityRef>","__value":[{"entityIid":"p"}]}]}]},
{"__identifier":"T","__type":"Tiles","__gridSize":8,"__tilesetDefUid":2,"gridTiles":[{"px":[8,0],"t":1,"f":2}]},
{"__identifier":"I","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"__tilesetDefUid":2,"layerDefUid":1,"intGridCsv":[0,1]}]}]}`))
	f.Add([]byte(smallProject))
	f.Fuzz(func(t *testing.T, data []byte) { writesBack(t, "m.ldtk", data) })
}

// smallProject has two worlds, whose levels have one name. The second has two players, who differ.
const smallProject = `{"jsonVersion":"1.5.3","iid":"p","nextUid":9,
"defs":{"tilesets":[{"uid":2,"identifier":"T","relPath":"art/a+b.png"}],"layers":[]},"levels":[],"worlds":[
{"identifier":"Over","levels":[{"identifier":"A","layerInstances":[
{"__identifier":"I","__type":"IntGrid","__cWid":1,"__cHei":1,"__gridSize":8,"intGridCsv":[1]}]}]},
{"identifier":"Under","levels":[{"identifier":"A","layerInstances":[
{"__identifier":"E","__type":"Entities","__gridSize":8,"entityInstances":[
{"__identifier":"Player","px":[12,4],"defUid":71},{"__identifier":"Player2","px":[4,4],"defUid":72}]},
{"__identifier":"I","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[0,1]}]}]}]}`

// secondLevel saves the small project, after some replacements, and returns the path of its second level.
func secondLevel(t *testing.T, replacements ...string) string {
	return save(t, filepath.Join(sampleSet(t), "p.ldtk"), []byte(strings.NewReplacer(replacements...).Replace(smallProject))) + "#A_2"
}

func TestALevelKeepsItsWorldAndEntities(t *testing.T) {
	type outline struct {
		Worlds []struct {
			Identifier string
			Levels     []struct {
				Identifier     string
				LayerInstances []struct{ EntityInstances []struct{ DefUID int } }
			}
		}
	}
	m := mustRead(t, secondLevel(t))
	got := decodeJSON[outline](t, string(testkit.Must(mapfile.Encode("p.ldtk", m, m, unread(t, m)))(t)))
	const want = "{[{Under [{A [{[{71} {72}]} {[]}]} {A_2 [{[{71} {72}]} {[]}]} {Map_0003 [{[{71} {71}]} {[]}]}]}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestLDtkRefusesWhatItCannotDo(t *testing.T) {
	_, err := mapfile.Options{SolidLayers: []string{"Z"}}.Read(secondLevel(t))
	if err == nil || !strings.Contains(err.Error(), "name one of E, I") {
		t.Errorf("a solid layer that is not there: %v", err)
	}
	if _, err := mapfile.Encode("o.ldtk", likeTheLast(t, secondLevel(t), secondLevel(t))); err != nil {
		t.Errorf("two copies of a project: %v", err)
	}
	_, err = mapfile.Encode("o.ldtk", likeTheLast(t, secondLevel(t), secondLevel(t, `"iid":"p"`, `"iid":"q"`)))
	if err == nil || !strings.Contains(err.Error(), `both called "T"`) {
		t.Errorf("two projects: %v", err)
	}
	fine := secondLevel(t, `8,"intGridCsv":[0,1]}`, `8192,"intGridCsv":[0,1]},{"__identifier":"J","__type":"IntGrid","__gridSize":1}`)
	_, err = mapfile.Encode("o.ldtk", testkit.Shifted(t, mustRead(t, fine), 3, 1, tilemap.Cell{}))
	if !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("a layer of very fine cells: %v", err)
	}
}
