package ldtk_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// These types hold what the tests look at in a project that was written.

type project struct {
	DummyWorldIid string
	Levels        []level
	Toc           []struct {
		Identifier    string
		Instances     []reference
		InstancesData []struct {
			Iids                         reference
			WorldX, WorldY, WidPx, HeiPx int
			Fields                       map[string]any
		}
	}
}

type reference struct{ WorldIid, LevelIid, LayerIid, EntityIid string }

type level struct {
	Identifier, Iid              string
	WorldX, WorldY, PxWid, PxHei int
	FieldInstances               []field
	LayerInstances               []layer

	Neighbours []struct{ LevelIid, Dir string } `json:"__neighbours"`
	BgPos      *struct {
		TopLeftPx, Scale, CropRect []float64
	} `json:"__bgPos"`
}

type layer struct {
	Iid             string
	Columns         int `json:"__cWid"`
	PxOffsetX       int
	IntGridCsv      []int
	AutoLayerTiles  []autoTile
	EntityInstances []entity
}

type autoTile struct {
	Px, Src [2]int
	F, T    int
	D       [2]int // the rule and the cell
	A       float64
}

type entity struct {
	Class          string `json:"__identifier"`
	Grid           [2]int `json:"__grid"`
	WorldX         *int   `json:"__worldX"`
	Iid            string
	Px             [2]int
	Width, Height  int
	FieldInstances []field
}

type field struct {
	Name             string `json:"__identifier"`
	Type             string `json:"__type"`
	Value            any    `json:"__value"`
	RealEditorValues []*struct {
		ID     string
		Params []any
	}
}

func (l level) entities() []entity {
	var all []entity
	for _, layer := range l.LayerInstances {
		all = append(all, layer.EntityInstances...)
	}
	return all
}

func decode[T any](t *testing.T, data []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// written returns the project that some maps make, in a file of some name.
func written(t *testing.T, name string, maps ...*tilemap.Map) project {
	t.Helper()
	return decode[project](t, testkit.Must(mapfile.Encode(name, maps[0], maps[1:]...))(t))
}

// example reads a project in testdata, after some replacements, given in pairs.
func example(t *testing.T, name string, replacements ...string) *tilemap.Map {
	t.Helper()
	path := filepath.Join("testdata", name+".ldtk")
	text := string(testkit.Must(os.ReadFile(path))(t))
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %s", path, pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return testkit.Must(mapfile.Parse(path, []byte(text)))(t)
}

// generated returns a map of some size that is learned from one example.
func generated(t *testing.T, m *tilemap.Map, width, height int) *tilemap.Map {
	t.Helper()
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{m}, generate.LearnOptions{}))(t)
	return testkit.Must(model.Generate(t.Context(), generate.Request{Width: width, Height: height, Seed: 1}))(t)
}

// samples returns the editor's own sample projects, but for the one whose levels are in other files.
func samples(t *testing.T) []string {
	files := testkit.Must(filepath.Glob(filepath.Join(testkit.Data(t, "ldtk"), "*.ldtk")))(t)
	return slices.DeleteFunc(files, func(file string) bool {
		name := filepath.Base(file)
		return name == "SeparateLevelFiles.ldtk" || strings.Contains(name, "GridVania") && !testkit.Sweep(false, true)
	})
}

// rewritten returns a project after its levels are read and written, and as its file has it.
func rewritten(t *testing.T, file string) (ours, theirs []byte) {
	levels := testkit.Maps(t, file, nil)
	return testkit.Must(mapfile.Encode(file, levels[0], levels[1:]...))(t), testkit.Must(os.ReadFile(file))(t)
}
