package generate_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func checkIDsDiffer(t *testing.T, m *tilemap.Map) {
	t.Helper()
	seen := map[string]bool{}
	for _, o := range m.Objects() {
		if seen[o.ID] {
			t.Errorf("two objects have the ID %s", o.ID)
		}
		seen[o.ID] = true
	}
}

func TestHousesCrossSeamsWhole(t *testing.T) {
	model, examples := builtIn(t, "village")
	w := worldOf(t, model, generate.WorldRequest{Width: 16, Height: 12, Seed: 1, Joined: true})
	m := checkPlane(t, w, testkit.Sweep(14, 20), examples)
	checkIDsDiffer(t, m)
	count, facing, across := 0, 0, 0
	for _, c := range testkit.Cells(m) {
		first := onLayer(m, c, "Roofs")
		width := houses[first]
		if width == 0 || !m.Contains(tilemap.Cell{X: c.X + width, Y: c.Y + 6}) {
			continue
		}
		for i := width; i < 4*width; i++ {
			if onLayer(m, tilemap.Cell{X: c.X + i%width, Y: c.Y + i/width}, "Things") != first+i {
				t.Errorf("the house at %v is not whole", c)
			}
		}
		count++
		if c.X%16+width > 16 || c.Y%12+4 > 12 {
			across++
		}
		for down := 4; down <= 6; down++ {
			if onRoad(m, tilemap.Cell{X: c.X + width/2, Y: c.Y + down}) {
				facing++
				break
			}
		}
	}
	t.Logf("%d houses, %d across a seam, %d on a road; %d slimes", count, across, facing, len(objectsOf(m, "slime")))
	if across < 10 || 10*facing < 9*count || len(objectsOf(m, "slime")) < 20 || len(objectsOf(m, "gate")) > 0 {
		t.Fail()
	}
}

// The first 64 IDs of a chunk come again 3,947 chunks away, and the property "uid" never does.
func TestObjectsAreToldApartOverAllTheWorld(t *testing.T) {
	model := learn(t, testkit.Maps(t, filepath.Join(testkit.Root(), "examples", "village"), nil)...)
	w := worldOf(t, model, generate.WorldRequest{Seed: 1})
	ids, unique := map[string][2]int32{}, map[string]bool{}
	for _, at := range [][2]int32{{0, 0}, {719, 0}, {3946, 3946}, {3947, 0}, {math.MinInt32, math.MaxInt32}} {
		m := testkit.Must(w.Chunk(t.Context(), at[0], at[1]))(t)
		file := filepath.Join(t.TempDir(), "chunk.tmx")
		objects := testkit.Must(mapfile.Parse(file, testkit.Must(mapfile.Encode(file, m))(t)))(t).Objects()
		if len(objects) == 0 {
			t.Fatalf("chunk %v has no object", at)
		}
		for _, o := range objects {
			if other, taken := ids[o.ID]; taken && ((at[0]-other[0])%3947 != 0 || (at[1]-other[1])%3947 != 0) {
				t.Errorf("chunks %v and %v both have the ID %s", at, other, o.ID)
			}
			ids[o.ID] = at
			i := slices.IndexFunc(o.Properties, func(p tilemap.Property) bool { return p.Name == "uid" })
			if i < 0 || unique[o.Properties[i].Value] {
				t.Fatalf("an object of chunk %v has the properties %v", at, o.Properties)
			}
			unique[o.Properties[i].Value] = true
		}
	}
}

func TestZeldasRoomsCrossSeamsWhole(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "vglc/zelda"), nil)
	model := learn(t, examples...)
	m := testkit.Stitch(t, worldOf(t, model, generate.WorldRequest{Width: 20, Height: 20, Seed: 1}), -11, -4, 11, 8)
	// The yardstick takes a door in the outer wall for one with no partner.
	whole, rooms := yardstick.WholeRooms(m, 11, 16, "W", "D", "-")
	if piece := seam(m, 2, examples...); piece != "" || rooms != 20*10 || whole < 18*8 {
		t.Errorf("%d of %d rooms are whole; the seam is %q", whole, rooms, piece)
	}
	if _, err := model.World(t.Context(), generate.WorldRequest{Width: 10}); err == nil {
		t.Error("a chunk may be smaller than a room")
	}
}

// Zelda's doors are two walls apart, so no walker gets from one room of the examples to the next.
func TestZeldasDoorsAreOpenedForAWalker(t *testing.T) {
	legend := testkit.Must(tilemap.ParseLegend("l", []byte(`{"solid": ["W", "B", "-", "P", "I"]}`)))(t)
	examples := testkit.Maps(t, testkit.Data(t, "vglc/zelda"), legend)
	world := worldOf(t, learn(t, examples...), generate.WorldRequest{Width: 33, Height: 32, Seed: 1, Joined: true})
	m := testkit.Stitch(t, world, -3, -3, 7, 7)
	rows := testkit.Rows(t, m)
	if piece, lost := seam(m, 2, examples...), cutOff(m, 64); piece != "" || lost > 0 || strings.Contains(rows, "FDWW") {
		t.Errorf("%d cells are cut off, the seam is %q, or a door leads nowhere", lost, piece)
	}
}

// The example has two kinds of cell, wall and floor, in more tiles than erosion could tell apart.
func TestADungeonOfManyTilesIsNoRuin(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "ldtk/Typical_TopDown_example.ldtk"), testkit.GameLegend(t, "ldtk-topdown"))
	m := testkit.Stitch(t, worldOf(t, learn(t, examples...), generate.WorldRequest{Seed: 1, Joined: true}), 0, 0, 3, 3)
	if solid := 100 * len(m.Find(tilemap.Solid)) / len(m.Tiles()); solid < 40 || solid > 85 || seam(m, 2, examples...) != "" {
		t.Errorf("%d%% is solid; the seam is %q", solid, seam(m, 2, examples...))
	}
}

// rereadChunks writes some chunks and reads them again, as a game would load them.
func rereadChunks(t *testing.T, w *generate.World, read mapfile.Options) {
	t.Helper()
	seen := map[string]bool{}
	for x := range int32(3) {
		m := testkit.Must(w.Chunk(t.Context(), x, 0))(t)
		file := filepath.Join(t.TempDir(), "chunk_"+string('0'+x)+"_0."+m.Origin().Format)
		data := testkit.Must(mapfile.Encode(file, m))(t)
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		again := testkit.Must(read.Read(file))(t)
		if len(again.Objects()) != len(m.Objects()) {
			t.Errorf("chunk %d has %d objects, and its file %d", x, len(m.Objects()), len(again.Objects()))
		}
		for _, o := range again.Objects() {
			if seen[o.ID] {
				t.Errorf("two files have the ID %s", o.ID)
			}
			seen[o.ID] = true
		}
	}
}

// With -v, this prints the figures of the manual.
func TestRealGamesGetEndlessWorlds(t *testing.T) {
	testkit.Long(t)
	for _, g := range testkit.RealGames {
		t.Run(g.Name, func(t *testing.T) {
			examples, read := g.Examples(t)
			book := testkit.Must(rulebook.Named(g.Rule))(t)
			w := worldOf(t, learn(t, examples...), testkit.Must(book.OrderWorld(generate.WorldRequest{Seed: 1}))(t))
			rereadChunks(t, w, read)
			if w.Strip() == "" {
				checkIDsDiffer(t, checkPlane(t, w, 10, examples))
				return
			}
			m := testkit.Stitch(t, w, 0, 0, 6, 1)
			checkIDsDiffer(t, m)
			spec := m.Spec()
			spec.Legend = testkit.Must(marks.WithoutExitEdges(spec.Legend))(t) // a shaft that leads off the strip need not be climbed
			m = testkit.Must(tilemap.New(spec))(t)
			if piece := layerSeam(m, examples...); piece != "" || !testkit.Must(book.Judge(t.Context(), m))(t).Playable {
				t.Errorf("the strip has the seam %q, or cannot be played", piece)
			}
		})
	}
}

// columnsOf returns the distinct columns of a map by what their cells mean, from the bottom up to the highest with a tag.
func columnsOf(m *tilemap.Map) map[string]bool {
	columns := map[string]bool{}
	for x := range m.Width() {
		column := ""
		for y := range m.Height() {
			if tags, _ := m.Legend().Tags(m.At(tilemap.Cell{X: x, Y: y})); len(tags) > 0 {
				column += fmt.Sprint(m.Height()-y, tags)
			}
		}
		columns[column] = true
	}
	return columns
}

// Hawkthorne's ground only rises, and Phaser's level is three islands. Neither strip may keep to one small loop.
func TestAStripHasMostOfItsExample(t *testing.T) {
	testkit.Long(t)
	for _, g := range testkit.RealGames {
		if g.Name != "hawkthorne" && g.Name != "post-5" {
			continue
		}
		examples, _ := g.Examples(t)
		w := worldOf(t, learn(t, examples[0]), generate.WorldRequest{Seed: 2, Crossing: platformer})
		got, want := columnsOf(testkit.Stitch(t, w, 0, 0, 12, 1)), columnsOf(examples[0])
		all := len(want)
		maps.DeleteFunc(want, func(column string, _ bool) bool { return !got[column] })
		t.Logf("%s: %d of %d columns", g.Name, len(want), all)
		if 2*len(want) < all {
			t.Fail()
		}
	}
}

// If they were exits, a place from which the player can only go back would be no trap.
func TestAChunksEdgesAreNoExits(t *testing.T) {
	const legend = `{"version": 2, "view": "side", "jump": {"height": 2, "gap": 3}, "tiles": {"#": ["solid"], "-": []}%s}`
	const text = "-------------------- -------------------- ------##-------#---- ---#--##---#---##--- ########--##########"
	var strips []string
	for _, edges := range []string{"", `, "edges": {"left": "exit", "top": "exit", "bottom": "exit"}`} {
		model := learn(t, testkit.Text(t, fmt.Sprintf(legend, edges), text))
		w := worldOf(t, model, generate.WorldRequest{Width: 16, Seed: 1, Crossing: platformer})
		strips = append(strips, testkit.Rows(t, testkit.Stitch(t, w, 0, 0, 4, 1)))
	}
	if strips[0] != strips[1] {
		t.Errorf("the strips differ:\n%s\n%s", strips[0], strips[1])
	}
}

func TestAStripsSeamsAreLikeItsOtherColumns(t *testing.T) {
	testkit.Long(t)
	examples := testkit.Mario(t)
	w := worldOf(t, learn(t, examples...), generate.WorldRequest{Seed: 1, Crossing: platformer})
	m := testkit.Stitch(t, w, -100, 0, 200, 1)
	ratio := seamRatio(m, 32, 14)
	t.Logf("%.2f times as much is solid along the seams", ratio)
	if piece := seam(m, 2, examples...); piece != "" || ratio < .8 || ratio > 1.2 {
		t.Errorf("the strip has the seam %q, or its seams stand out", piece)
	}
}
