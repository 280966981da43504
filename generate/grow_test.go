package generate_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// checkGrown fails unless a grown map has every cell of the old one but those of the overlap, and every object.
func checkGrown(t *testing.T, grown *tilemap.Map, g generate.Growth) {
	t.Helper()
	old := g.Map
	move := func(c tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: c.X + g.Left, Y: c.Y + g.Top} }
	if grown.Width() != g.Left+old.Width()+g.Right || grown.Height() != g.Top+old.Height()+g.Bottom {
		t.Fatalf("the map is %dx%d", grown.Width(), grown.Height())
	}
	for _, c := range testkit.Cells(old) {
		free := g.Left > 0 && c.X < g.Overlap || g.Top > 0 && c.Y < g.Overlap ||
			g.Right > 0 && c.X >= old.Width()-g.Overlap || g.Bottom > 0 && c.Y >= old.Height()-g.Overlap
		if !free && grown.At(move(c)) != old.At(c) {
			t.Fatalf("cell %v was %q, and is %q", c, old.At(c), grown.At(move(c)))
		}
	}
	for _, o := range old.Objects() {
		same := func(n tilemap.Object) bool {
			words := n.ID == o.ID && n.Layer == o.Layer && n.Class == o.Class && n.Name == o.Name
			return words && n.At == move(o.At) && slices.Equal(n.Properties, o.Properties)
		}
		if !slices.ContainsFunc(grown.Objects(), same) {
			t.Fatalf("the %s with the ID %s is gone or changed", o.Class, o.ID)
		}
	}
	ids := map[string]bool{}
	for _, o := range grown.Objects() {
		if ids[o.ID] {
			t.Fatalf("%s: two objects have the ID %s", old.Origin().File, o.ID)
		}
		ids[o.ID] = true
	}
	for _, tag := range []string{tilemap.Start, tilemap.Goal} {
		if len(grown.Find(tag)) != len(old.Find(tag)) {
			t.Errorf("the map had %v for a %s, and has %v", old.Find(tag), tag, grown.Find(tag))
		}
	}
}

func grow(t *testing.T, model *generate.Model, g generate.Growth, seed uint64, rules ...string) *tilemap.Map {
	t.Helper()
	book := testkit.Must(rulebook.Named(rules...))(t)
	r := book.Order(t.Context(), model, generate.Request{Grow: &g, Seed: seed}, rulebook.OrderOptions{})
	m := testkit.Must(model.Generate(t.Context(), r))(t)
	checkGrown(t, m, g)
	if j := testkit.Must(book.Judge(t.Context(), m))(t); !j.Playable {
		t.Fatalf("the grown map fails: %v", j.Problems)
	}
	return m
}

func TestAMapGrowsOnAnySides(t *testing.T) {
	for set, overlap := range map[string]int{"dungeon": 3, "island": 4, "village": 3} {
		examples := testkit.Must(builtin.Maps(set))(t)
		model := learn(t, examples...)
		for sides := 1; sides < 16; sides += testkit.Sweep(13, 2) {
			g := generate.Growth{Map: examples[sides%2], Left: sides & 1 * 12, Top: sides & 2 * 5, Right: sides & 4 * 3, Bottom: sides & 8}
			plain := grow(t, model, g, uint64(sides))
			g.Overlap = overlap
			joined := grow(t, model, g, uint64(sides), "walk")
			for _, m := range []*tilemap.Map{plain, joined} {
				if set == "village" && layerSeam(m, examples...) != "" || set != "village" && seam(m, 2, examples...) != "" {
					t.Errorf("%s, sides %04b: there is a seam", set, sides)
				}
			}
			isOpen := func(c tilemap.Cell) bool { return joined.Legend().Open(joined.At(c)) }
			main := slices.MaxFunc(yardstick.Regions(joined, isOpen), func(a, b []tilemap.Cell) int { return len(a) - len(b) })
			isNew := func(c tilemap.Cell) bool { return !g.Map.Contains(tilemap.Cell{X: c.X - g.Left, Y: c.Y - g.Top}) }
			if !slices.ContainsFunc(main, isNew) {
				t.Errorf("%s, sides %04b: no new ground can be reached", set, sides)
			}
		}
	}
}

func TestAMapThatIsNoExampleGrows(t *testing.T) {
	examples := testkit.Must(builtin.Maps("meadow"))(t)
	g := generate.Growth{Map: examples[0], Left: 15, Right: 30}
	once := grow(t, learn(t, examples[1:]...), g, 1, "platformer")
	if piece := seam(once, 2, examples...); piece != "" {
		t.Errorf("no example has %q", piece)
	}
	grow(t, learn(t, examples...), generate.Growth{Map: once, Top: 3}, 2, "platformer")
}

func TestAnEdgeThatCannotGoOnIsKeptWithAWarning(t *testing.T) {
	old := testkit.Text(t, "", "..#..| .....| .#...|")
	m := grow(t, learn(t, old), generate.Growth{Map: old, Right: 6}, 1)
	if warnings := m.Origin().Warnings; !strings.Contains(fmt.Sprint(warnings), "3 cells at the old edge") {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestABadGrowthIsRefused(t *testing.T) {
	crypt, ridge := testkit.Must(builtin.Maps("dungeon"))(t)[0], testkit.Must(builtin.Maps("island"))(t)[0]
	for want, r := range map[string]generate.Request{
		"no side":                {Grow: &generate.Growth{Map: crypt}},
		"cannot grow by":         {Grow: &generate.Growth{Map: crypt, Left: -1, Right: 4}},
		"leaves none of the map": {Grow: &generate.Growth{Map: crypt, Left: 4, Overlap: 999}},
		"takes no size":          {Grow: &generate.Growth{Map: crypt, Left: 4}, Width: 9},
		"multiple of 2":          {Grow: &generate.Growth{Map: ridge, Top: 3}},
	} {
		_, err := learn(t, r.Grow.Map).Generate(t.Context(), r)
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	model, book := learn(t, crypt), testkit.Must(rulebook.Named("walk"))(t)
	r := book.Order(t.Context(), model, generate.Request{Grow: &generate.Growth{Map: crypt, Left: 9}}, rulebook.OrderOptions{})
	if _, err := model.Generate(t.Context(), r); !impossibleFor(err, "closed on its left side") {
		t.Errorf("a closed side: %v", err)
	}
}

func saved(t *testing.T, name string, m *tilemap.Map) string {
	t.Helper()
	return testkit.Saved(t, name, func(o mapfile.EncodeOptions, path string) ([]byte, error) { return o.Encode(t.Context(), path, m) })
}

// A tiledLayer is a layer as Tiled exports it.
type tiledLayer struct {
	ID         int
	Name, Type string
	Properties any
	Layers     []tiledLayer
	Objects    []map[string]any
}

// tiledOutline lists the layers that Tiled finds in a file, and its objects by their IDs, moved back by some pixels.
func tiledOutline(t *testing.T, file string, by image.Point) (layers []string, objects map[float64]map[string]any) {
	t.Helper()
	var root tiledLayer
	if err := json.Unmarshal(testkit.Tiled(t, "tiled", "x.json", "--detach-templates", "--export-map", "json", file), &root); err != nil {
		t.Fatal(err)
	}
	objects = map[float64]map[string]any{}
	for queue := []tiledLayer{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Layers...) {
		l := queue[0]
		if l.Type == "objectgroup" { // Tuxemon gives one of these a tile layer's ID, which the writer mends
			l.ID = 0
		}
		layers = append(layers, fmt.Sprint(l.ID, l.Name, l.Type, l.Properties))
		for _, o := range l.Objects {
			o["x"] = fmt.Sprintf("%.3f", o["x"].(float64)-float64(by.X))
			o["y"] = fmt.Sprintf("%.3f", o["y"].(float64)-float64(by.Y))
			o["layer"] = l.Name
			objects[o["id"].(float64)] = o
		}
	}
	return layers, objects
}

// tiledPicture returns Tiled's picture of a file, without the layers of some objects. Their outlines reach beyond them.
func tiledPicture(t *testing.T, file string, objects map[float64]map[string]any) image.Image {
	t.Helper()
	args := []string{file}
	for _, o := range objects {
		args = append([]string{"--hide-layer", o["layer"].(string)}, args...)
	}
	return testkit.Must(png.Decode(bytes.NewReader(testkit.Tiled(t, "tmxrasterizer", "a.png", args...))))(t)
}

func TestTiledFindsTheOldMapInTheGrownOne(t *testing.T) {
	testkit.Long(t)
	village := filepath.Join(testkit.Root(), "examples", "village")
	villageLegend := testkit.Must(mapfile.ReadLegend(filepath.Join(village, "legend.json")))(t)
	for file, legend := range map[string]*tilemap.Legend{
		filepath.Join(village, "millbrook.tmx"):                                  villageLegend,
		filepath.Join(testkit.Root(), "examples", "tiled", "crypt.tmx"):          nil,
		testkit.Data(t, "games/tuxemon/maps/spyder_route4.tmx"):                  testkit.GameLegend(t, "tuxemon"),
		testkit.Data(t, "games/hawkthorne/maps/forest-2.tmx"):                    testkit.GameLegend(t, "hawkthorne"),
		testkit.Data(t, "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"): nil,
	} {
		old := testkit.Maps(t, file, legend)[0]
		g := generate.Growth{Map: old, Left: 10, Top: 2, Right: 6}
		out := saved(t, "grown.tmx", grow(t, learn(t, old), g, 1))
		checkGrown(t, testkit.Maps(t, out, legend)[0], g)

		oldLayers, oldObjects := tiledOutline(t, file, image.Point{})
		before, after := tiledPicture(t, file, oldObjects), tiledPicture(t, out, oldObjects)
		size := before.Bounds().Size()
		by := image.Pt(g.Left*size.X/old.Width(), g.Top*size.Y/old.Height())
		for i := range size.X * size.Y {
			if x, y := i%size.X, i/size.X; before.At(x, y) != after.At(x+by.X, y+by.Y) {
				t.Fatalf("%s: Tiled draws the pixel %d,%d otherwise", file, x, y)
			}
		}
		layers, objects := tiledOutline(t, out, by)
		if !slices.Equal(layers, oldLayers) {
			t.Errorf("%s: the layers were %q, and are %q", file, oldLayers, layers)
		}
		for id, o := range oldObjects {
			if !reflect.DeepEqual(o, objects[id]) {
				t.Errorf("%s: an object was %v, and is %v", file, o, objects[id])
			}
		}
	}
}

func TestEveryFormOfTiledMapGrows(t *testing.T) {
	testkit.Long(t)
	for _, file := range testkit.Must(filepath.Glob(testkit.Data(t, "tiled") + "/*/*.tm[xj]"))(t) {
		old, err := mapfile.Options{}.Read(file)
		if err != nil || len(old.Tiles()) > 2500 || old.Height() < 2 {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			if len(old.Tiles()) < 100 { // too few to learn from as they are
				isStart := func(tile tilemap.Tile) bool { return old.Legend().Has(old.Names()[tile], tilemap.Start) }
				plain := slices.DeleteFunc(slices.Clone(old.Tiles()), isStart)[0]
				for i, tile := range old.Tiles() {
					if !isStart(tile) {
						old.Tiles()[i] = plain
					}
				}
			}
			g := generate.Growth{Map: old, Left: 4, Top: 2, Bottom: 3}
			out := saved(t, "grown"+filepath.Ext(file), grow(t, learn(t, old), g, 1))
			again := testkit.Maps(t, out, nil)[0]
			if again.Width() == old.Width()+g.Left && again.Height() == old.Height()+g.Top+g.Bottom { // an infinite map loses empty edges
				checkGrown(t, again, g)
			}
		})
	}
}

func TestAGrownLDtkLevelKeepsItsIDs(t *testing.T) {
	file := testkit.Data(t, "ldtk/Entities.ldtk")
	type entity struct {
		Iid            string
		Px             [2]int
		WorldX         int `json:"__worldX"`
		FieldInstances []struct {
			Type  string `json:"__type"`
			Value any    `json:"__value"`
		}
	}
	entitiesIn := func(file string) map[string]entity {
		var project struct {
			Levels []struct {
				LayerInstances []struct{ EntityInstances []entity }
			}
		}
		if err := json.Unmarshal(testkit.Must(os.ReadFile(file))(t), &project); err != nil {
			t.Fatal(err)
		}
		found := map[string]entity{}
		for _, l := range project.Levels[0].LayerInstances {
			for _, e := range l.EntityInstances {
				found[e.Iid] = e
			}
		}
		return found
	}
	before := entitiesIn(file)
	for _, legend := range []*tilemap.Legend{nil, testkit.GameLegend(t, "ldtk-entities")} {
		old := testkit.Maps(t, file, legend)[0]
		after := entitiesIn(saved(t, "grown.ldtk", grow(t, learn(t, old), generate.Growth{Map: old, Left: 20}, 1)))
		for iid, e := range before {
			got := after[iid]
			if got.Px != [2]int{e.Px[0] + 20*16, e.Px[1]} || got.WorldX != e.WorldX {
				t.Fatalf("the entity %s was at %v, and is at %v", iid, e, got)
			}
			for i, f := range e.FieldInstances {
				if !strings.Contains(f.Type, "Point") && !reflect.DeepEqual(f, got.FieldInstances[i]) {
					t.Errorf("a field was %v, and is %v", f, got.FieldInstances[i])
				}
			}
		}
		for iid := range after {
			if len(iid) != 36 {
				t.Errorf("%q is no UUID", iid)
			}
		}
	}
}
