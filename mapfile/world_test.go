package mapfile_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// shareAnEdge reports whether two levels lie side by side, along one cell or more.
func shareAnEdge(a, b tilemap.Level) bool {
	box := func(l tilemap.Level) image.Rectangle {
		return image.Rect(0, 0, l.Map.Width(), l.Map.Height()).Add(image.Point(l.At))
	}
	steps := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	touch := slices.ContainsFunc(steps, func(step image.Point) bool { return box(a).Add(step).Overlaps(box(b)) })
	return a.Placed && a.Depth == b.Depth && touch && !box(a).Overlaps(box(b))
}

// LDtk stores the neighbours that it found for each level.
func TestLevelsTouchWhereLDtkSaysTheyDo(t *testing.T) {
	file := testkit.Data(t, "ldtk/WorldMap_GridVania_layout.ldtk")
	var project struct {
		Levels []struct {
			IID        string
			Neighbours []struct{ LevelIID, Dir string } `json:"__neighbours"`
		}
	}
	if err := json.Unmarshal(testkit.Must(os.ReadFile(file))(t), &project); err != nil {
		t.Fatal(err)
	}
	world := testkit.Must(mapfile.Options{}.ReadWorld(t.Context(), file))(t)
	for i, a := range world.Levels {
		for j, b := range world.Levels {
			want := slices.ContainsFunc(project.Levels[i].Neighbours, func(n struct{ LevelIID, Dir string }) bool {
				return n.LevelIID == project.Levels[j].IID && slices.Contains([]string{"n", "e", "s", "w"}, n.Dir)
			})
			if shareAnEdge(a, b) != want {
				t.Errorf("%s at %v and %s at %v: LDtk says %t", a.Name, a.At, b.Name, b.At, want)
			}
		}
	}
	linear := testkit.Must(mapfile.Options{}.ReadWorld(t.Context(), testkit.Data(t, "ldtk/SeparateLevelFiles.ldtk")))(t)
	if len(linear.Levels) != 3 || linear.Levels[1].Placed {
		t.Errorf("a linear project gives %v", linear.Levels)
	}
}

func describeWorld(w *tilemap.World) (levels []string) {
	for _, l := range w.Levels {
		levels = append(levels, fmt.Sprint(l.Name, " ", l.Placed, " ", l.At))
	}
	return levels
}

func TestATiledWorldPlacesItsMaps(t *testing.T) {
	dir := sampleSet(t)
	room(t, dir, "town.tmx", 4, "")
	room(t, dir, "wild-1-2.tmx", 4, "")
	save(t, filepath.Join(dir, "cave.tmx"), []byte(`<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/set.tsx"/>
<layer name="L"><data encoding="csv"><chunk x="-3" y="5" width="1" height="1">1</chunk></data></layer></map>`))
	file := save(t, filepath.Join(dir, "all.world"), []byte(`{"type": "world",
"maps": [{"fileName": "town.tmx", "x": -32, "y": 8}, {"fileName": "cave.tmx", "x": 80, "y": 0}],
"patterns": [{"regexp": "wild-(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetY": -8}]}`))
	for path, want := range map[string][]string{
		file: {"town true -4,1", "cave true 7,5", "wild-1-2 true 4,7"},
		dir:  {"cave false 0,0", "town false 0,0", "wild-1-2 false 0,0"},
	} {
		if got := describeWorld(testkit.Must(mapfile.Options{}.ReadWorld(t.Context(), path))(t)); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", path, got, want)
		}
	}
	for text, want := range map[string]string{
		`{"maps": []}`:                          "has no maps",
		`{"maps": [{"fileName": "gone.tmx"}]}`:  "gone.tmx: there is no such file",
		`{"patterns": [{"regexp": "a(\\d+)"}]}`: "capture two numbers",
	} {
		_, err := mapfile.Options{}.ReadWorld(t.Context(), save(t, file, []byte(text)))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAFolderMayHoldOtherTexts(t *testing.T) {
	dir := sampleSet(t)
	room(t, dir, "town.tmx", 4, "")
	room(t, dir, "cliffs.tmx", 4, "")
	for name, text := range map[string]string{
		"rules.txt":       "# Automapping\r\ncliffs.tmx\r\n",
		"how to play.txt": "Use the arrow keys.\nFind the exit.\n",
		"result.txt":      "town.tmx: playable, by a path of 3 steps\n",
		"coins.txt":       "oo oo oo\n## ## ##\n",
		"ragged.txt":      "####\n#.\n",
	} {
		save(t, filepath.Join(dir, name), []byte(text))
	}
	maps, _, err := mapfile.List(dir)
	for i := range maps {
		maps[i] = filepath.Base(maps[i])
	}
	if want := []string{"coins.txt", "ragged.txt", "town.tmx"}; err != nil || !slices.Equal(maps, want) {
		t.Errorf("got %v and %v, want %v", maps, err, want)
	}
}

func TestNumbersInATextFileGetAWarning(t *testing.T) {
	m := testkit.Must(mapfile.Parse("level.txt", []byte("1,1,1\n1,0,1\n")))(t)
	_, err := mapfile.Parse("level.txt", []byte("1,1,1\n1,10,1\n"))
	for _, got := range []string{fmt.Sprint(mapfile.Warnings(m)), fmt.Sprint(err)} {
		if !strings.Contains(got, "end the file's name in .csv") {
			t.Errorf("got %s", got)
		}
	}
}

// A countdown is a context that is cancelled once it has been asked some number of times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	left            atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Reading asks its context at every row, so it cannot go on for long once that is done.
func TestReadingStopsWhenItIsCancelled(t *testing.T) {
	const side = 200
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	testkit.Must(w.Write(bytes.Repeat([]byte{1, 0, 0, 0}, side*side)))(t)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	layer := `<layer name="L"><data encoding="base64" compression="zlib">` +
		base64.StdEncoding.EncodeToString(packed.Bytes()) + `</data></layer>`
	dir := sampleSet(t)
	for _, file := range []string{
		room(t, dir, "m.tmx", side, layer),
		save(t, filepath.Join(dir, "m.txt"), []byte(strings.Repeat("#.\n", side))),
	} {
		ctx := &countdown{Context: context.Background()}
		ctx.left.Store(side - 1)
		_, err := mapfile.Options{}.ReadContext(ctx, file)
		if !errors.Is(err, context.Canceled) || ctx.left.Load() < -3 {
			t.Errorf("%s: got %v, after %d more questions", file, err, -ctx.left.Load())
		}
	}
}

func FuzzWorld(f *testing.F) {
	dir := f.TempDir()
	save(f, filepath.Join(dir, "a-1-2.tmx"), []byte(`<map orientation="isometric" width="1" height="1" tilewidth="2" tileheight="1"/>`))
	f.Add(`"x": 8, "y": -3`, `"regexp": "a-(\\d+)-(\\d+)", "multiplierX": 4`)
	f.Fuzz(func(t *testing.T, place, pattern string) {
		if strings.Contains(strings.ToLower(place+pattern), "filename") {
			return // it could name any file
		}
		text := fmt.Appendf(nil, `{"maps": [{"fileName": "a-1-2.tmx", %s}], "patterns": [{%s}]}`, place, pattern)
		file := save(t, filepath.Join(dir, "w.world"), text)
		if w, err := (mapfile.Options{}).ReadWorld(t.Context(), file); err == nil && len(w.Levels) == 0 {
			t.Error("the world has no maps")
		}
	})
}

// drawnMiddles returns where Tiled draws each cell of a 4x4 map, whose tiles are single pixels of different reds.
func drawnMiddles(t *testing.T, layout string) (file string, middles map[tilemap.Cell]image.Point) {
	dir := sampleSet(t)
	file = save(t, filepath.Join(dir, "m.tmx"), fmt.Appendf(nil, `<map %s width="4" height="4" tilewidth="20" tileheight="20">
<tileset firstgid="1" name="dots" tilewidth="1" tileheight="1"><image source="art/a+b.png"/></tileset>
<layer name="L" width="4" height="4"><data encoding="csv">1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16</data></layer></map>`, layout))
	picture := rasterize(t, file)
	middles = map[tilemap.Cell]image.Point{}
	for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
		at := image.Pt(i%picture.Bounds().Dx(), i/picture.Bounds().Dx())
		if red, _, _, alpha := picture.At(at.X, at.Y).RGBA(); alpha > 0 {
			tile := int(red>>8) / 16
			middles[tilemap.Cell{X: tile % 4, Y: tile / 4}] = at
		}
	}
	return file, middles
}

func TestStaggeredNeighborsAreWhereTiledDrawsThem(t *testing.T) {
	for kind, reach := range map[string]int{`"hexagonal" hexsidelength="12"`: 20, `"staggered"`: 15} {
		for _, stagger := range []string{"x odd", "x even", "y odd", "y even"} {
			axis, index, _ := strings.Cut(stagger, " ")
			layout := fmt.Sprintf("orientation=%s staggeraxis=%q staggerindex=%q", kind, axis, index)
			file, middles := drawnMiddles(t, layout)
			grid := testkit.Must(mapfile.Read(file))(t).Grid()
			for a, from := range middles {
				for b, to := range middles {
					d := to.Sub(from)
					near := a != b && d.X*d.X+d.Y*d.Y <= reach*reach
					if near != slices.Contains(grid.Neighbors(a), b) || len(middles) != 16 {
						t.Fatalf("%s, read as %s: Tiled draws %v at %v and %v at %v", layout, grid, a, from, b, to)
					}
				}
			}
		}
	}
}
