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
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func save(t testing.TB, path string, data []byte) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func write(t testing.TB, name string, m *tilemap.Map) string {
	path := filepath.Join(t.TempDir(), "é b", name)
	return save(t, path, testkit.Must(mapfile.Encode(path, m))(t))
}

func cellsOf(m *tilemap.Map) (names []string) {
	for _, c := range testkit.Cells(m) {
		names = append(names, m.At(c))
	}
	return append(names, fmt.Sprint(m.Width(), m.Grid()))
}

func runTiled(t *testing.T, program, out string, args ...string) []byte {
	t.Setenv("QT_QPA_PLATFORM", "offscreen")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	out = filepath.Join(t.TempDir(), out)
	testkit.Output(t, "", program, append(args, out)...)
	return testkit.Must(os.ReadFile(out))(t)
}

func rasterize(t *testing.T, file string, args ...string) image.Image {
	return testkit.Must(png.Decode(bytes.NewReader(runTiled(t, "tmxrasterizer", "map.png", append(args, "--no-smoothing", file)...))))(t)
}

// exported returns the tiles and objects that Tiled finds in a file.
func exported(t *testing.T, file string) string {
	type layer struct {
		Name    string
		Data    json.RawMessage
		Chunks  []struct{ X, Y int }
		Objects []struct {
			Name, Type string
			X, Y       float64
		}
		Layers []json.RawMessage
	}
	var m struct{ Layers []layer }
	data := runTiled(t, "tiled", "map.json", "--export-map", "json", file)
	if err := json.Unmarshal(data, &m); err != nil {
		t.Fatal(err)
	}
	for i := range m.Layers { // the data may be compressed, so ours reads it
		m.Layers[i].Data, m.Layers[i].Layers = nil, nil
	}
	read := testkit.Must(mapfile.Options{Open: os.ReadFile}.Parse(filepath.Join(t.TempDir(), "map.json"), data))(t)
	return fmt.Sprint(m, cellsOf(read))
}

// sampleSet writes a tileset of four tiles, each of which shows how it is flipped, and a
// collection of one tall image.
func sampleSet(t testing.TB) string {
	dir, picture := t.TempDir(), image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		picture.SetNRGBA(i%16, i/16, color.NRGBA{uint8(i % 16 * 16), uint8(i / 16 * 16), uint8(i * 7), 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(dir, "art", "a+b.png"), file.Bytes())
	save(t, filepath.Join(dir, "art", "set.tsx"), []byte(`<tileset name="a+b" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="a+b.png" width="16" height="16"/>
<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile></tileset>`))
	return dir
}

const sample = `<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" backgroundcolor="#102030">
<properties><property name="music" type="file" value="art/a.ogg"/><property name="n" type="int" value="3"/></properties>
<tileset firstgid="1" source="art/set.tsx"/>
<tileset firstgid="20" name="trees" tilewidth="8" tileheight="16" tilecount="1" columns="0"><tileoffset x="0" y="0"/><tile id="5"><image source="art/a+b.png" width="16" height="16"/></tile></tileset>
<layer id="1" name="Ground" width="4" height="3"><data encoding="csv">2,1,1,1, 1,2147483651,1073741827,536870915, 1,1,2684354564,3758096388</data></layer>
<group id="2" name="G"><layer id="3" name="Ground" width="4" height="3"><data encoding="csv">0,0,0,0, 0,0,0,0, 25,0,0,0</data></layer></group>
<objectgroup id="4" name="Things"><object id="1" name="Hero" type="Player Start" x="12" y="4"><point/></object>
<object id="2" name="exit" x="24" y="0" width="8" height="8"/><object id="3" name="&lt;sign&gt;" x="1" y="9"><polygon points="0,0 4,1.5 2,5"/></object></objectgroup>
</map>`

func tiledFiles(t *testing.T) []string {
	files := []string{save(t, filepath.Join(sampleSet(t), "sample.tmx"), []byte(sample))}
	if os.Getenv("QUARRY_DATA") != "" {
		files = append(files, testkit.Must(filepath.Glob(testkit.Data(t, "tiled")+"/*/*.tm[xj]"))(t)...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.HasPrefix(filepath.Base(file), "bad-") })
}

func TestTiledMapsAreWrittenBackTheSame(t *testing.T) {
	for i, file := range tiledFiles(t) {
		for _, name := range []string{"out.tmx", "out.TMJ"} {
			t.Run(filepath.Base(file)+" "+name, func(t *testing.T) {
				m := testkit.Must(mapfile.Read(file))(t)
				out := write(t, name, m)
				again := write(t, "again.tmx", testkit.Must(mapfile.Read(out))(t))
				if !slices.Equal(cellsOf(testkit.Must(mapfile.Read(again))(t)), cellsOf(m)) {
					t.Fatal("it is read back as another map")
				}
				if i > 0 {
					testkit.Long(t) // each run of Tiled takes a while
				}
				if name != "out.tmx" { // only the editor has the plugin for JSON
					again = save(t, filepath.Join(t.TempDir(), "x.tmx"), runTiled(t, "tiled", "x.tmx", "--export-map", "tmx", out))
				}
				if exported(t, out) != exported(t, file) && !strings.Contains(file, "class-1.9") {
					t.Errorf("Tiled exports %s, want %s", exported(t, out), exported(t, file))
				}
				if !strings.HasSuffix(file, "j") && differing(rasterize(t, again), rasterize(t, file), image.Point{}) > 0 {
					t.Error("Tiled draws it otherwise")
				}
			})
		}
	}
}

// differing counts the opaque pixels of want that got, moved by an offset, does not have.
func differing(got, want image.Image, offset image.Point) (n int) {
	for i := range want.Bounds().Dx() * want.Bounds().Dy() {
		x, y := i%want.Bounds().Dx(), i/want.Bounds().Dx()
		if c := color.NRGBAModel.Convert(want.At(x, y)); c.(color.NRGBA).A == 255 && color.NRGBAModel.Convert(got.At(x+offset.X, y+offset.Y)) != c {
			n++
		}
	}
	return n
}

func drawn(t *testing.T, m *tilemap.Map, size int) image.Image {
	return testkit.Must(render.Sheet([]render.Panel{{Map: m, Scene: testkit.Must(scenery.Of(m))(t)}}, size))(t).Image()
}

func TestOurPictureIsTileds(t *testing.T) {
	bare := strings.NewReplacer("Player Start", "", `"exit"`, `"x"`, "25,0", "0,0").Replace(sample)
	for _, layout := range []string{`"orthogonal"`, `"isometric"`, `"staggered" staggeraxis="x" staggerindex="even"`} {
		file := save(t, filepath.Join(sampleSet(t), "m.tmx"), []byte(strings.NewReplacer(`"orthogonal"`, layout, `backgroundcolor="#102030"`, "").Replace(bare)))
		if n := differing(drawn(t, testkit.Must(mapfile.Read(file))(t), 8), rasterize(t, file, "--hide-layer", "Things"), image.Pt(16, 16)); n > 0 {
			t.Errorf("%s: %d pixels differ", layout, n)
		}
	}
}

func TestMirroredStacksAreDrawnMirrored(t *testing.T) {
	m := testkit.Must(mapfile.Read(tiledFiles(t)[0]))(t)
	for flags := range uint8(8) {
		name := stack.Name([]stack.Part{{Layer: "Ground", Tileset: "a+b", Flags: flags << 1}})
		tile := func(name string) image.Image {
			return drawn(t, testkit.Must(tilemap.New(tilemap.Spec{Width: 1, Height: 1, Names: []string{name}, Tiles: []tilemap.Tile{0}, Origin: m.Origin()}))(t), 8)
		}
		plain, mirrored, turned := tile(name), tile(stack.Mirrored(name)), tile(stack.Rotated(name))
		for i := range 64 {
			if x, y := i%8, i/8; plain.At(16+x, 16+y) != mirrored.At(23-x, 16+y) || plain.At(16+x, 16+y) != turned.At(23-y, 16+x) {
				t.Fatalf("%s, pixel %d,%d", name, x, y)
			}
		}
	}
}

// Tiled draws one cell at a time. A cell's neighbours are the six whose pictures are nearest.
func TestHexNeighborsAreWhereTiledDrawsThem(t *testing.T) {
	for _, layout := range []string{"x odd", "x even", "y odd", "y even"} {
		axis, index, _ := strings.Cut(layout, " ")
		dir, middles := sampleSet(t), map[tilemap.Cell]image.Point{}
		for i := range 16 {
			file := save(t, filepath.Join(dir, "m.tmx"), fmt.Appendf(nil, `<map orientation="hexagonal" width="4" height="4" tilewidth="20" tileheight="20" hexsidelength="12" staggeraxis=%q staggerindex=%q>
<tileset firstgid="1" source="art/set.tsx"/><layer name="L" width="4" height="4"><data encoding="csv">%s1%s</data></layer></map>`, axis, index, strings.Repeat("0,", i), strings.Repeat(",0", 15-i)))
			picture := rasterize(t, file)
			for j := range picture.Bounds().Dx() * picture.Bounds().Dy() {
				at := image.Pt(j%picture.Bounds().Dx(), j/picture.Bounds().Dx())
				if _, _, _, alpha := picture.At(at.X, at.Y).RGBA(); alpha > 0 {
					middles[tilemap.Cell{X: i % 4, Y: i / 4}] = at
				}
			}
		}
		grid := testkit.Must(mapfile.Read(filepath.Join(dir, "m.tmx")))(t).Grid()
		for a, from := range middles {
			for b, to := range middles {
				if d := to.Sub(from); (a != b && d.X*d.X+d.Y*d.Y <= 20*20) != slices.Contains(grid.Neighbors(a), b) || len(middles) != 16 {
					t.Fatalf("%s, read as %s: Tiled draws %v at %v and %v at %v", layout, grid, a, from, b, to)
				}
			}
		}
	}
}

func TestTheFormsAreOneMap(t *testing.T) {
	want := cellsOf(testkit.Must(mapfile.Read(testkit.Data(t, "tiled/forms/csv.tmx")))(t))
	if want[0] != "L/t:0" || want[3] != stack.Empty {
		t.Errorf("csv.tmx is %q", want)
	}
	for _, name := range strings.Fields("csv.tmj base64.tmx external-tsj.tmx external-tsx.tmx firstgid-101.tmx group.tmx gzip.tmx list-1.12.tmx xml.tmx zlib.tmx zstd.tmx") {
		if got := cellsOf(testkit.Must(mapfile.Read(testkit.Data(t, "tiled/forms/"+name)))(t)); !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	for name, want := range map[string]string{
		"gid": `:4: cell 2,1 of layer "L" has the tile 999`, "missing-tsx": `:3: the tileset "nope.tsx"`, "short": `:4: layer "L" has 5 tiles`,
	} {
		if _, err := mapfile.Read(testkit.Data(t, "tiled/forms/bad-"+name+".tmx")); !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMissingImageIsOnlyAWarning(t *testing.T) {
	m := testkit.Must(mapfile.Read(testkit.Data(t, "tiled/forms/bad-missing-image.tmx")))(t)
	if got := fmt.Sprint(mapfile.Warnings(m)); !strings.Contains(got, `the image "nope.png"`) {
		t.Errorf("got the warnings %s", got)
	}
}

func TestObjectsAndMeaningsSurviveAModel(t *testing.T) {
	example := testkit.Must(mapfile.Options{SolidLayers: []string{"Ground#2"}}.Read(tiledFiles(t)[0]))(t)
	if got := fmt.Sprint(example.Find(tilemap.Solid), example.Find(tilemap.Start), example.Find(tilemap.Goal), example.Origin().Lost); got != `[0,0 0,2] [1,0] [3,0] [1 of the objects on "Things" ("<sign>")]` {
		t.Errorf("got %s", got)
	}
	path := filepath.Join(t.TempDir(), "a.model")
	model := testkit.Must(generate.ParseModel(path, testkit.Must(testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{example}, generate.LearnOptions{}))(t).Encode(path))(t)))(t)
	m := testkit.Must(model.Generate(t.Context(), generate.Request{}))(t)
	for _, name := range []string{"m.tmx", "m.tmj"} {
		out := write(t, name, m)
		if again := testkit.Must(mapfile.Read(out))(t); !slices.Equal(cellsOf(again), cellsOf(m)) || len(again.Find(tilemap.Start)) != 1 || again.Origin().Lost != nil {
			t.Errorf("%s is read back as %q", name, cellsOf(again))
		}
		if got := exported(t, out); !strings.Contains(got, "{Hero Player Start") {
			t.Errorf("Tiled finds %s", got)
		}
	}
}

func FuzzTiled(f *testing.F) {
	file := save(f, filepath.Join(sampleSet(f), "m.tmx"), []byte(sample))
	f.Add([]byte(sample))
	f.Add(testkit.Must(mapfile.Encode(strings.TrimSuffix(file, "x")+"j", testkit.Must(mapfile.Read(file))(f)))(f))
	inside := mapfile.Options{Open: func(path string) ([]byte, error) {
		return os.ReadFile(filepath.Join(filepath.Dir(file), "art", filepath.Base(path)))
	}}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := inside.Parse(file, data); err == nil && len(m.Tiles()) < 1000 {
			if out, err := mapfile.Encode(file, m); err == nil && !slices.Equal(cellsOf(testkit.Must(inside.Parse(file, out))(t)), cellsOf(m)) {
				t.Error("it changes when written")
			}
		}
	})
}
