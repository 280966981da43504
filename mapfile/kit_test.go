package mapfile_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func save(t testing.TB, path string, data []byte) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// write saves a map in a new folder with an awkward name, and returns its path.
func write(t testing.TB, name string, m *tilemap.Map) string {
	t.Helper()
	return writeWith(t, mapfile.EncodeOptions{}, name, m)
}

func writeWith(t testing.TB, o mapfile.EncodeOptions, name string, m *tilemap.Map) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "é b", name)
	return save(t, path, testkit.Must(o.Encode(t.Context(), path, m))(t))
}

func mustRead(t testing.TB, path string) *tilemap.Map {
	t.Helper()
	return testkit.Must(mapfile.Read(path))(t)
}

func textOf(t testing.TB, path string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(path))(t))
}

func decodeJSON[T any](t testing.TB, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// cellsOf returns the names of a map's cells, and then its width and grid.
func cellsOf(m *tilemap.Map) (names []string) {
	for _, c := range testkit.Cells(m) {
		names = append(names, m.At(c))
	}
	return append(names, fmt.Sprint(m.Width(), m.Grid()))
}

func learnFrom(t testing.TB, examples ...*tilemap.Map) *generate.Model {
	t.Helper()
	return testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
}

// rasterize returns Tiled's picture of a map.
func rasterize(t *testing.T, file string, args ...string) image.Image {
	t.Helper()
	data := testkit.Tiled(t, "tmxrasterizer", "map.png", append(args, "--no-smoothing", file)...)
	return testkit.Must(png.Decode(bytes.NewReader(data)))(t)
}

// painted returns our picture of a map, at the size of its art.
func painted(t *testing.T, m *tilemap.Map) image.Image {
	t.Helper()
	scene := testkit.Must(scenery.Of(m))(t)
	picture := image.NewRGBA(scene.Bounds(m.Width(), m.Height()))
	scene.Paint(picture, m, scene.Cell.X, image.Point{})
	return picture
}

// differing counts the opaque pixels of want that got does not have.
func differing(got, want image.Image) int {
	count := 0
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			c := color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			if c.A == 255 && color.NRGBAModel.Convert(got.At(x, y)) != c {
				count++
			}
		}
	}
	return count
}

// exported returns the tiles and objects that Tiled finds in a file.
func exported(t *testing.T, file string) string {
	t.Helper()
	type outline struct {
		Layers []struct {
			Name    string
			Chunks  []struct{ X, Y int }
			Objects []struct {
				Name, Type string
				X, Y       float64
			}
		}
	}
	data := testkit.Tiled(t, "tiled", "map.json", "--export-map", "json", file)
	// Tiled keeps the file's compression, so our reader has to find the cells.
	read := testkit.Must(mapfile.Options{Open: os.ReadFile}.Parse(filepath.Join(t.TempDir(), "map.json"), data))(t)
	return fmt.Sprint(decodeJSON[outline](t, string(data)), cellsOf(read))
}

// sampleSet returns a new folder with art/set.tsx. That has four tiles, each of which shows how it is flipped.
func sampleSet(t testing.TB) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		picture.SetNRGBA(i%16, i/16, color.NRGBA{uint8(i % 16 * 16), uint8(i / 16 * 16), uint8(i * 7), 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	save(t, filepath.Join(dir, "art", "a+b.png"), file.Bytes())
	save(t, filepath.Join(dir, "art", "set.tsx"), []byte(`<tileset name="a+b" tilewidth="8" tileheight="8" tilecount="4" columns="2">
<image source="a+b.png" width="16" height="16"/>
<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile></tileset>`))
	return dir
}

const sample = `<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" backgroundcolor="#102030">
<properties><property name="music" type="file" value="art/a.ogg"/><property name="n" type="int" value="3"/></properties>
<tileset firstgid="1" source="art/set.tsx"/>
<tileset firstgid="20" name="trees" tilewidth="8" tileheight="16" tilecount="1" columns="0"><tileoffset x="0" y="0"/>
<tile id="5"><image source="art/a+b.png" width="16" height="16"/></tile></tileset>
<layer id="1" name="Ground" width="4" height="3">
<data encoding="csv">2,1,1,1, 1,2147483651,1073741827,536870915, 1,1,2684354564,3758096388</data></layer>
<group id="2" name="G">
<layer id="3" name="Ground" width="4" height="3"><data encoding="csv">0,0,0,0, 0,0,0,0, 25,0,0,0</data></layer></group>
<objectgroup id="4" name="Things"><object id="1" name="Hero" type="Player Start" x="12" y="4"><point/></object>
<object id="2" name="exit" x="24" y="0" width="8" height="8"/>
<object id="3" name="&lt;sign&gt;" x="1" y="9"><polygon points="0,0 4,1.5 2,5"/></object></objectgroup>
</map>`

// sampleFile saves the sample map beside its art, after some replacements, given in pairs.
func sampleFile(t testing.TB, replacements ...string) string {
	t.Helper()
	return save(t, filepath.Join(sampleSet(t), "sample.tmx"), []byte(strings.NewReplacer(replacements...).Replace(sample)))
}

// tiledFiles returns the sample map, and then Tiled's own examples and every form of a map.
func tiledFiles(t *testing.T) []string {
	files := []string{sampleFile(t)}
	if os.Getenv("QUARRY_DATA") != "" {
		files = append(files, testkit.Must(filepath.Glob(testkit.Data(t, "tiled")+"/*/*.tm[xj]"))(t)...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.HasPrefix(filepath.Base(file), "bad-") })
}

// writesBack checks that a small map, if it can be read and written, is read again with the same cells.
func writesBack(t *testing.T, name string, data []byte) {
	closed := mapfile.Options{Open: func(string) ([]byte, error) { return nil, os.ErrNotExist }}
	writesBackWith(t, closed, name, data)
}

func writesBackWith(t *testing.T, o mapfile.Options, name string, data []byte) {
	m, err := o.Parse(name, data)
	if err != nil || len(m.Tiles()) >= 1000 {
		return
	}
	writer := mapfile.EncodeOptions{Open: o.Open}
	_, _ = writer.Encode(t.Context(), name, testkit.Shifted(t, m, 3, 2, tilemap.Cell{X: 1})) // these may fail, but not panic
	_, _ = scenery.Whole(t.Context(), m, o.Open)
	mapfile.FieldsToFill(m)
	out, err := writer.Encode(t.Context(), name, m)
	if err == nil && !slices.Equal(cellsOf(testkit.Must(o.Parse(name, out))(t)), cellsOf(m)) {
		t.Error("it changes when written")
	}
}
