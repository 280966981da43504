package mapfile_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestTiledMapsAreWrittenBackTheSame(t *testing.T) {
	for i, file := range tiledFiles(t) {
		for _, name := range []string{"out.tmx", "out.TMJ"} {
			t.Run(filepath.Base(file)+" "+name, func(t *testing.T) {
				m := mustRead(t, file)
				out := write(t, name, m)
				again := write(t, "again.tmx", mustRead(t, out))
				if !slices.Equal(cellsOf(mustRead(t, again)), cellsOf(m)) {
					t.Fatal("it is read back as another map")
				}
				if i == 0 || testkit.Sweep(false, true) { // each run of Tiled takes a while
					compareInTiled(t, out, file)
				}
			})
		}
	}
}

// compareInTiled checks that Tiled finds the same in two files, and draws them alike.
func compareInTiled(t *testing.T, got, want string) {
	// An older Tiled finds this file's classes only in our JSON, which has them under both names.
	if !strings.Contains(want, "class-1.9") && exported(t, got) != exported(t, want) {
		t.Errorf("Tiled exports %s, want %s", exported(t, got), exported(t, want))
	}
	if filepath.Ext(want) != ".tmx" { // only the editor has the plugin for JSON
		return
	}
	if filepath.Ext(got) != ".tmx" {
		got = save(t, filepath.Join(t.TempDir(), "x.tmx"), testkit.Tiled(t, "tiled", "x.tmx", "--export-map", "tmx", got))
	}
	if differing(rasterize(t, got), rasterize(t, want)) > 0 {
		t.Error("Tiled draws it otherwise")
	}
}

func TestTheFormsAreOneMap(t *testing.T) {
	want := cellsOf(mustRead(t, testkit.Data(t, "tiled/forms/csv.tmx")))
	if want[0] != "L/t:0" || want[3] != stack.Empty {
		t.Errorf("csv.tmx is %q", want)
	}
	const forms = `csv.tmj base64.tmx external-tsj.tmx external-tsx.tmx firstgid-101.tmx group.tmx gzip.tmx
		list-1.12.tmx xml.tmx zlib.tmx zstd.tmx`
	for name := range strings.FieldsSeq(forms) {
		if got := cellsOf(mustRead(t, testkit.Data(t, "tiled/forms/"+name))); !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	for name, want := range map[string]string{
		"gid":         `:4: cell 2,1 of layer "L" has the tile 999`,
		"missing-tsx": `:3: the tileset "nope.tsx"`,
		"short":       `:4: layer "L" has 5 tiles`,
	} {
		_, err := mapfile.Read(testkit.Data(t, "tiled/forms/bad-"+name+".tmx"))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMissingImageIsOnlyAWarning(t *testing.T) {
	m := testkit.Must(mapfile.Options{SolidLayers: []string{"Walls"}}.Read("testdata/faults/unused-image-missing/a.tmx"))(t)
	if got := fmt.Sprint(mapfile.Warnings(m)); !strings.Contains(got, `the image "gone.png"`) || len(m.Find(tilemap.Solid)) != 3 {
		t.Errorf("got the walls %v and the warnings %s", m.Find(tilemap.Solid), got)
	}
	if again := mustRead(t, write(t, "out.tmj", m)); !slices.Equal(cellsOf(again), cellsOf(m)) {
		t.Error("it is read back as another map")
	}
}

func TestObjectsAndMeaningsSurviveAModel(t *testing.T) {
	example := testkit.Must(mapfile.Options{SolidLayers: []string{"Ground#2"}}.Read(sampleFile(t)))(t)
	got := fmt.Sprint(example.Find(tilemap.Solid), example.Find(tilemap.Start), example.Find(tilemap.Goal))
	if got != `[0,0 0,2] [1,0] [3,0]` {
		t.Errorf("got %s", got)
	}
	path := filepath.Join(t.TempDir(), "a.model")
	stored := testkit.Must(learnFrom(t, example).Encode(path))(t)
	model := testkit.Must(generate.ParseModel(path, stored))(t)
	m := testkit.Must(model.Generate(t.Context(), generate.Request{}))(t)
	for _, name := range []string{"m.tmx", "m.tmj"} {
		out := write(t, name, m)
		again := mustRead(t, out)
		if !slices.Equal(cellsOf(again), cellsOf(m)) || len(again.Find(tilemap.Start)) != 1 || len(again.Objects()) != len(m.Objects()) {
			t.Errorf("%s is read back as %q, with the objects %v", name, cellsOf(again), again.Objects())
		}
		if got := exported(t, out); !strings.Contains(got, "{Hero Player Start") {
			t.Errorf("Tiled finds %s", got)
		}
	}
}

// countingContext counts how often it is looked at, and is cancelled at some count.
type countingContext struct {
	context.Context
	looks, limit int
}

func (c *countingContext) Err() error {
	c.looks++
	if c.looks >= c.limit {
		return context.Canceled
	}
	return nil
}

func TestWritingLooksAtItsContextForEachRow(t *testing.T) {
	m := testkit.Shifted(t, mustRead(t, sampleFile(t)), 300, 200, tilemap.Cell{})
	for _, name := range []string{"out.tmx", "out.tmj"} {
		ctx := &countingContext{Context: t.Context(), limit: 2 * m.Height()} // it has two layers of tiles
		if _, err := (mapfile.EncodeOptions{}).Encode(ctx, name, m); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v after %d looks", name, err, ctx.looks)
		}
	}
}

func FuzzTiled(f *testing.F) {
	file := sampleFile(f)
	f.Add([]byte(sample))
	f.Add([]byte(oldJSON))
	f.Add([]byte(furnishedRoom))
	f.Add(testkit.Must(mapfile.Encode(strings.TrimSuffix(file, "x")+"j", mustRead(f, file)))(f))
	inside := mapfile.Options{Open: func(path string) ([]byte, error) {
		return os.ReadFile(filepath.Join(filepath.Dir(file), "art", filepath.Base(path)))
	}}
	f.Fuzz(func(t *testing.T, data []byte) {
		writesBackWith(t, inside, file, data)
		writesBackWith(t, inside, strings.TrimSuffix(file, "x")+"j", data)
	})
}
