package mapfile_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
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
		examples := testkit.Maps(t, testkit.Data(t, "ldtk/"+name+".ldtk"), nil)
		model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
		maps := append(examples, testkit.Must(model.Generate(t.Context(), generate.Request{Width: 40, Height: 30}))(t)) //nolint:gocritic // the examples are not used again
		path := t.TempDir() + "/copy.ldtk"
		data := testkit.Must(mapfile.Encode(path, maps[0], maps[1:]...))(t)
		if err := schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))(t)); err != nil || len(examples) != levels {
			t.Errorf("%s has %d levels: %v", name, len(examples), err)
		}
		if !slices.EqualFunc(testkit.Maps(t, save(t, path, data), nil), maps, func(a, b *tilemap.Map) bool { return slices.Equal(cellsOf(a), cellsOf(b)) }) {
			t.Errorf("%s is read back as other levels", name)
		}
	}
}

// The editor's own tiles are the truth. It leaves out those that are covered, and its chances are its own.
func TestAutoLayersMatchTheEditors(t *testing.T) {
	type project struct {
		Levels []struct {
			LayerInstances []struct {
				AutoLayerTiles []struct {
					Px [2]int
					F  int
					D  [2]int
				}
			}
		}
	}
	decode := func(data []byte) (p project) {
		if err := json.Unmarshal(data, &p); err != nil {
			t.Fatal(err)
		}
		return p
	}
	for name, chancy := range map[string][]int{"AutoLayers_1_basic": {95, 99, 111}, "Typical_TopDown_example": {167, 168}} {
		file := testkit.Data(t, "ldtk/"+name+".ldtk")
		ours, theirs := decode(testkit.Must(mapfile.Encode(file, testkit.Maps(t, file, nil)[0]))(t)), decode(testkit.Must(os.ReadFile(file))(t))
		for i, layer := range theirs.Levels[0].LayerInstances {
			own := ours.Levels[0].LayerInstances[i].AutoLayerTiles
			for _, tile := range layer.AutoLayerTiles {
				if !slices.Contains(chancy, tile.D[0]) && !slices.Contains(own, tile) || len(own) > len(layer.AutoLayerTiles)*11/10 {
					t.Fatalf("%s: layer %d has %d tiles, of which none is %+v, and the editor's has %d", name, i, len(own), tile, len(layer.AutoLayerTiles))
				}
			}
		}
	}
}

func FuzzLDtk(f *testing.F) {
	f.Add([]byte(`{"jsonVersion":"1.5.3","nextUid":9,"defs":{"tilesets":[{"uid":2,"identifier":"T","__cWid":2,"tileGridSize":8}],"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}],
"autoRuleGroups":[{"active":true,"rules":[{"active":true,"size":1,"pattern":[1],"chance":1,"tileRectsIds":[[1,2]]}]}]}]},"levels":[{"identifier":"A","layerInstances":[
{"__identifier":"E","__type":"Entities","__gridSize":8,"entityInstances":[{"__identifier":"Player","px":[4,4]}]},
{"__identifier":"T","__type":"Tiles","__gridSize":8,"__tilesetDefUid":2,"gridTiles":[{"px":[8,0],"t":1,"f":2}]},
{"__identifier":"I","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"__tilesetDefUid":2,"layerDefUid":1,"intGridCsv":[0,1]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) { writesBack(t, "m.ldtk", data) })
}

func writesBack(t *testing.T, name string, data []byte) {
	closed := mapfile.Options{Open: func(string) ([]byte, error) { return nil, os.ErrNotExist }}
	if m, err := closed.Parse(name, data); err == nil && len(m.Tiles()) < 1000 {
		if out, err := mapfile.Encode(name, m); err == nil && !slices.Equal(cellsOf(testkit.Must(closed.Parse(name, out))(t)), cellsOf(m)) {
			t.Error("it changes when written")
		}
	}
}

// smallProject has two worlds, whose levels have one name. The second has two players, who differ.
const smallProject = `{"jsonVersion":"1.5.3","iid":"p","nextUid":9,"defs":{"tilesets":[{"uid":2,"identifier":"T","relPath":"art/a+b.png"}],"layers":[]},"levels":[],"worlds":[
{"identifier":"Over","levels":[{"identifier":"A","layerInstances":[{"__identifier":"I","__type":"IntGrid","__cWid":1,"__cHei":1,"__gridSize":8,"intGridCsv":[1]}]}]},
{"identifier":"Under","levels":[{"identifier":"A","layerInstances":[
{"__identifier":"E","__type":"Entities","__gridSize":8,"entityInstances":[{"__identifier":"Player","px":[12,4],"defUid":71},{"__identifier":"Player2","px":[4,4],"defUid":72}]},
{"__identifier":"I","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[0,1]}]}]}]}`

func TestALevelKeepsItsWorldAndEntities(t *testing.T) {
	file := save(t, filepath.Join(sampleSet(t), "p.ldtk"), []byte(smallProject))
	m := testkit.Must(mapfile.Read(file + "#A_2"))(t)
	var got struct {
		Worlds []struct {
			Identifier string
			Levels     []struct {
				Identifier     string
				LayerInstances []struct{ EntityInstances []struct{ DefUID int } }
			}
		}
	}
	if err := json.Unmarshal(testkit.Must(mapfile.Encode(file, m, m, unread(t, m)))(t), &got); err != nil {
		t.Fatal(err)
	}
	if want := "{[{Under [{A [{[{71} {72}]} {[]}]} {A_2 [{[{71} {72}]} {[]}]} {Map_0003 [{[{71} {71}]} {[]}]}]}]}"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestLDtkRefusesWhatItCannotDo(t *testing.T) {
	level := func(old, text string) string {
		return save(t, filepath.Join(sampleSet(t), "p.ldtk"), []byte(strings.ReplaceAll(smallProject, old, text))) + "#A_2"
	}
	if _, err := (mapfile.Options{SolidLayers: []string{"Z"}}).Read(level("", "")); err == nil || !strings.Contains(err.Error(), "name one of E, I") {
		t.Errorf("a solid layer that is not there: %v", err)
	}
	if _, err := mapfile.Encode("o.ldtk", likeTheLast(t, level("", ""), level("", ""))); err != nil {
		t.Errorf("two copies of a project: %v", err)
	}
	if _, err := mapfile.Encode("o.ldtk", likeTheLast(t, level("", ""), level(`"iid":"p"`, `"iid":"q"`))); err == nil || !strings.Contains(err.Error(), `both called "T"`) {
		t.Errorf("two projects: %v", err)
	}
	fine := level(`8,"intGridCsv":[0,1]}`, `8192,"intGridCsv":[0,1]},{"__identifier":"J","__type":"IntGrid","__gridSize":1}`)
	if _, err := mapfile.Encode("o.ldtk", testkit.Must(mapfile.Read(fine))(t)); !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("a layer of very fine cells: %v", err)
	}
}
