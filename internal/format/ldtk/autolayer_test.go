package ldtk_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

// An autoProject is the part of a project that shows what its rules placed.
type autoProject struct {
	Defs struct {
		Layers []struct {
			AutoRuleGroups []struct {
				Rules []struct {
					UID          int
					PerlinActive bool
				}
			}
		}
	}
	Levels []struct {
		Identifier     string
		LayerInstances []struct{ AutoLayerTiles []autoTile }
	}
}

// A tally counts the cells of auto-layers that have a tile.
type tally struct {
	cells, same          int
	otherNoise           int // cells in which a rule with noise fired for only one of us
	ourNoise, theirNoise int // tiles that such rules placed
}

func (c *tally) compare(t *testing.T, ours, theirs []autoTile, noisy map[int]bool) {
	type stack struct {
		tiles [2][]autoTile
		noise [2][]int
	}
	cells := map[int]*stack{}
	for side, tiles := range [][]autoTile{ours, theirs} {
		for _, tile := range tiles {
			if cells[tile.D[1]] == nil {
				cells[tile.D[1]] = &stack{}
			}
			s := cells[tile.D[1]]
			s.tiles[side] = append(s.tiles[side], tile)
			if noisy[tile.D[0]] {
				s.noise[side] = append(s.noise[side], tile.D[0])
			}
		}
	}
	for _, s := range cells {
		c.cells++
		c.ourNoise += len(s.noise[0])
		c.theirNoise += len(s.noise[1])
		switch {
		case slices.Equal(s.tiles[0], s.tiles[1]):
			c.same++
		case !slices.Equal(s.noise[0], s.noise[1]):
			c.otherNoise++
		default:
			t.Errorf("a cell has %v, and the editor's has %v", s.tiles[0], s.tiles[1])
		}
	}
}

// Each sample holds the tiles that the editor placed. Ours must be the same, down to the chances, the
// choices and the order, except where Perlin noise decides. There only the amounts can agree.
func TestAutoLayersMatchTheEditors(t *testing.T) {
	var ourNoise, theirNoise int
	for _, file := range samples(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			again, original := rewritten(t, file)
			ours := decode[autoProject](t, again)
			theirs := decode[autoProject](t, original)
			noisy := map[int]bool{}
			for _, layer := range theirs.Defs.Layers {
				for _, group := range layer.AutoRuleGroups {
					for _, rule := range group.Rules {
						noisy[rule.UID] = rule.PerlinActive
					}
				}
			}
			var c tally
			for i, level := range theirs.Levels {
				for j, layer := range level.LayerInstances {
					c.compare(t, ours.Levels[i].LayerInstances[j].AutoLayerTiles, layer.AutoLayerTiles, noisy)
				}
			}
			if c.cells == 0 || c.theirNoise == 0 && !reflect.DeepEqual(ours, theirs) {
				t.Error("the tiles are in another order, or there are none")
			}
			t.Logf("%+v", c)
			ourNoise += c.ourNoise
			theirNoise += c.theirNoise
		})
	}
	if ourNoise*10 < theirNoise*9 || ourNoise*10 > theirNoise*11 {
		t.Errorf("rules with noise placed %d tiles, and %d in the editor", ourNoise, theirNoise)
	}
}

func autoTiles(t *testing.T, m *tilemap.Map) []autoTile {
	return written(t, "out.ldtk", m).Levels[0].LayerInstances[0].AutoLayerTiles
}

// The level has 26 walls. Each answer follows from the editor's rules, as its source has them.
func TestRulesPlaceWhatTheEditorWould(t *testing.T) {
	const walls = 26
	for _, tt := range []struct {
		name, project string
		changes       []string
		count         int
		first         string // tile and place
	}{
		{"an opaque tile locks its cell", "opaque", nil, walls, "0 [0 0]"},
		{"a tile with holes does not", "opaque", []string{`"1111"`, `"0111"`}, 3 * walls, "1 [0 0]"},
		{"nor does a faint one", "opaque", []string{`[[0]], "alpha": 1`, `[[0]], "alpha": 0.5`}, 3 * walls, "1 [0 0]"},
		{"nor one that is moved", "opaque", []string{`[[0]],`, `[[0]], "tileXOffset": 1,`}, 3 * walls, "1 [0 0]"},
		{"a stamp takes the layer's pivot", "stamp-pivot", nil, 2 * walls, "1 [8 16]"},
		{"and its own", "stamp-pivot", []string{`"pivotX": 0`, `"pivotX": 1`}, 2 * walls, "1 [-8 16]"},
		{"a group may need all its biomes", "biome-and", nil, walls, "0 [0 0]"},
		{"and has them", "biome-and", []string{`"__value": ["Snow"]`, `"__value": ["Night", "Snow"]`}, walls, "3 [0 0]"},
		{"or any one", "biome-and", []string{`"biomeRequirementMode": 1`, `"biomeRequirementMode": 0`}, walls, "3 [0 0]"},
		{"only the biome's field counts", "biome-other-field", nil, walls, "0 [0 0]"},
		{"without such a field, biomes do not", "biome-and", []string{`"biomeFieldUid": 60`, `"biomeFieldUid": null`}, walls, "3 [0 0]"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tiles := autoTiles(t, testkit.Shifted(t, example(t, tt.project, tt.changes...), 8, 6, tilemap.Cell{}))
			if first := fmt.Sprint(tiles[0].T, " ", tiles[0].Px); len(tiles) != tt.count || first != tt.first {
				t.Errorf("got %d tiles from %s, want %d from %s", len(tiles), first, tt.count, tt.first)
			}
		})
	}
}

func TestPaintedTilesSuppressAnAutoLayer(t *testing.T) {
	const painted = `{"__identifier": "Paint", "__type": "Tiles", "__cWid": 8, "__cHei": 6, "__gridSize": 16, "layerDefUid": 5,
		"__tilesetDefUid": 9, "gridTiles": [{"px": [16, 0], "t": 3}]}`
	m := example(t, "opaque",
		`"autoSourceLayerDefUid"`, `"autoTilesKilledByOtherLayerUid": 5, "autoSourceLayerDefUid"`,
		`"entityInstances": []}`, `"entityInstances": []}, `+painted)
	tiles := autoTiles(t, m)
	if len(tiles) != 25 || tiles[1].Px != [2]int{32, 0} {
		t.Errorf("got %v, want a tile on every wall but the second", tiles)
	}
}
