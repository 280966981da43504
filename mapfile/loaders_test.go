package mapfile_test

import (
	"fmt"
	"image/color"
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

// A phaserMap is what bench/load_phaser.js prints.
type phaserMap struct {
	Cells     [][]uint32 // for each layer
	Objects   []loadedObject
	Colliding int // the tiles that have the property "collides"
}

func loadInPhaser(t *testing.T, files ...string) []phaserMap {
	var all []phaserMap
	for line := range strings.Lines(testkit.Node(t, strings.Join(files, "\n"), "bench", "phaser", "load_phaser.js")) {
		all = append(all, decodeJSON[phaserMap](t, line))
	}
	return all
}

// cells returns the global ids on each of a map's tile layers.
func (m loadedMap) cells() (layers [][]uint32) {
	for _, l := range leaves(m.Layers) {
		if data, is := l.Data.([]any); is {
			var ids []uint32
			for _, id := range data {
				ids = append(ids, uint32(id.(float64)))
			}
			layers = append(layers, ids)
		}
	}
	return layers
}

// tilesIn returns, for each cell, its tiles as the loaded map's tilesets name them, in sorted order.
func (m loadedMap) tilesIn(layers [][]uint32) [][]string {
	cells := make([][]string, len(layers[0]))
	for _, ids := range layers {
		for i, gid := range ids {
			for _, set := range slices.Backward(m.Tilesets) {
				if id := gid & (1<<28 - 1); id >= set.FirstGid {
					cells[i] = append(cells[i], fmt.Sprint(set.Name, ":", id-set.FirstGid, " ", gid>>28))
					break
				}
			}
			slices.Sort(cells[i])
		}
	}
	return cells
}

// tilesOf returns the same for one of our maps, and counts its starts, goals and the like.
func tilesOf(m *tilemap.Map) (cells [][]string, roles int) {
	for _, c := range testkit.Cells(m) {
		var tiles []string
		parts, _ := stack.Parse(m.At(c))
		for _, p := range parts {
			if p.Role != "" {
				roles++
				continue
			}
			name, _, _ := strings.Cut(p.Tileset, "#")
			tiles = append(tiles, fmt.Sprint(name, ":", p.ID, " ", p.Flags))
		}
		slices.Sort(tiles)
		cells = append(cells, tiles)
	}
	return cells, roles
}

// compareLoaders checks that Tiled and Phaser find a map's cells and objects in the files that are written for it.
func compareLoaders(t *testing.T, m *tilemap.Map) {
	want, roles := tilesOf(m)
	embedded := writeWith(t, mapfile.EncodeOptions{EmbedTilesets: true}, "out.tmj", m)
	tiled := loadInTiled(t, write(t, "out.tmx", m))
	if got := tiled.tilesIn(tiled.cells()); !slices.EqualFunc(got, want, slices.Equal) {
		t.Error("Tiled finds other cells")
	}
	phaser := loadInPhaser(t, embedded)[0]
	if got := decodeJSON[loadedMap](t, textOf(t, embedded)).tilesIn(phaser.Cells); !slices.EqualFunc(got, want, slices.Equal) {
		t.Error("Phaser finds other cells")
	}
	if len(tiled.objects()) != len(m.Objects())+roles || len(phaser.Objects) != len(tiled.objects()) {
		t.Fatalf("Tiled finds %d objects and Phaser %d, want %d", len(tiled.objects()), len(phaser.Objects), len(m.Objects())+roles)
	}
	label := func(o loadedObject) string {
		return fmt.Sprintf("%d %q %q %.3f,%.3f %.3fx%.3f %d", o.ID, o.Type, o.Name, o.X, o.Y, o.Width, o.Height, len(o.Properties))
	}
	var names []string
	for _, l := range leaves(tiled.Layers) {
		for _, o := range l.Objects {
			o.X += l.OffsetX // as Phaser does
			o.Y += l.OffsetY
			if theirs := phaser.Objects[len(names)]; label(o) != label(theirs) {
				t.Errorf("Tiled finds %s, and Phaser %s", label(o), label(theirs))
			}
			names = append(names, o.Name)
		}
	}
	for _, o := range m.Objects() {
		if !slices.Contains(names, o.Name) {
			t.Errorf("neither finds the %s %q", o.Class, o.Name)
		}
	}
}

func TestTiledAndPhaserLoadAGeneratedMap(t *testing.T) {
	for _, file := range []string{"testdata/faults/tiled-phaser-external/in.tmx", furnishedFile(t), sampleFile(t)} {
		m := testkit.Must(learnFrom(t, mustRead(t, file)).Generate(t.Context(), generate.Request{Seed: 1}))(t)
		compareLoaders(t, m)
		if testkit.Sweep(false, true) {
			compareLoaders(t, testkit.Shifted(t, mustRead(t, file), 9, 7, tilemap.Cell{X: 2}))
		}
	}
}

func TestTiledAndPhaserLoadMapsOfRealGames(t *testing.T) {
	testkit.Long(t)
	for _, path := range []string{
		"games/hawkthorne/maps/treeline.tmx", "games/hawkthorne/maps/forest-2.tmx", "games/manaworld/maps/011-3.tmx",
		"games/tuxemon/maps/spyder_route1.tmx", "games/phaser/post-1/assets/tilemaps/tuxemon-town.json",
		"games/phaser/post-2/assets/tilemaps/platformer.json", "games/phaser/post-5/assets/tilemaps/level.json",
		"tiled/examples/desert.tmx", "tiled/examples/sewers.tmx", "tiled/examples/hexagonal-mini.tmx",
		"tiled/examples/perspective_walls.tmx", "tiled/examples/isometric_staggered_grass_and_water.tmx",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			example := mustRead(t, testkit.Data(t, path))
			compareLoaders(t, testkit.Shifted(t, example, example.Width()+2, example.Height()+2, tilemap.Cell{X: 2, Y: 2}))
			compareLoaders(t, testkit.Must(learnFrom(t, example).Generate(t.Context(), generate.Request{Seed: 1}))(t))
		})
	}
}

// Phaser looks for the properties of tiles in another place if a map says that it is from before Tiled 1.2.
func TestPhaserFindsTheCollidingTilesOfAnOldMap(t *testing.T) {
	m := mustRead(t, save(t, filepath.Join(sampleSet(t), "old.json"), []byte(oldJSON)))
	if got := loadInPhaser(t, write(t, "out.tmj", m))[0].Colliding; got != 1 {
		t.Errorf("Phaser finds %d tiles that collide, want 1", got)
	}
}

func TestAMapWithoutArtGetsAPlainTileset(t *testing.T) {
	const legend = `{"tiles": {"#": ["solid"], "S": ["start"]}, "colors": {"#": "#102030", ".": "#f0f0f0"}}`
	m := testkit.Text(t, legend, "#S.# #..#")
	var saved []string
	beside := mapfile.EncodeOptions{Save: func(path string, data []byte) error {
		saved = append(saved, filepath.Base(save(t, path, data)))
		return nil
	}}
	for _, out := range []string{write(t, "one file.tmx", m), writeWith(t, beside, "out.tmx", m), writeWith(t, beside, "out.tmj", m)} {
		again := mustRead(t, out)
		if got := fmt.Sprint(again.Find(tilemap.Solid), again.Find(tilemap.Start)); got != "[0,0 3,0 0,1 3,1] [1,0]" {
			t.Errorf("%s is read back with the walls and start %s", out, got)
		}
		if filepath.Ext(out) == ".tmj" {
			if got := fmt.Sprint(loadInPhaser(t, out)[0].Cells); got != "[[1 3 2 1 1 2 2 1]]" {
				t.Errorf("Phaser finds %s", got)
			}
			continue
		}
		picture := rasterize(t, out)
		wall := color.NRGBAModel.Convert(picture.At(56, 24))
		if wall != (color.NRGBA{0x10, 0x20, 0x30, 255}) || differing(painted(t, again), picture) > 0 {
			t.Errorf("Tiled draws a wall of %s as %v, or the map otherwise than we do", out, wall)
		}
	}
	if len(saved) != 2 || saved[0] != saved[1] {
		t.Errorf("the images are %q, want one name", saved)
	}
}

func TestAPlainTilesetKeepsNumbersAndGrids(t *testing.T) {
	for _, grid := range testkit.Grids[2:] {
		m := testkit.Must(mapfile.Options{Grid: grid}.Parse("m.csv", []byte("-1,7\n20,0\n")))(t)
		want := []string{stack.Empty, "Tiles/plain:7", "Tiles/plain:20", "Tiles/plain:0", fmt.Sprint(2, grid)}
		if got := cellsOf(mustRead(t, write(t, "out.tmx", m))); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
