package ldtk_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
)

type autoTile struct {
	Px, Src [2]int
	F, T    int
	D       [2]int // the rule and the cell
	A       float64
}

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

func decode[T any](t *testing.T, data []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// rewritten returns a project as its file has it, and as it is after its levels are read and written.
func rewritten(t *testing.T, file string) (ours, theirs []byte) {
	levels := testkit.Maps(t, file, nil)
	return testkit.Must(mapfile.Encode(file, levels[0], levels[1:]...))(t), testkit.Must(os.ReadFile(file))(t)
}

// samples returns the editor's own sample projects, but for the one whose levels are in other files.
func samples(t *testing.T) []string {
	files := testkit.Must(filepath.Glob(filepath.Join(testkit.Data(t, "ldtk"), "*.ldtk")))(t)
	return slices.DeleteFunc(files, func(file string) bool { return filepath.Base(file) == "SeparateLevelFiles.ldtk" })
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
			written, original := rewritten(t, file)
			ours := decode[autoProject](t, written)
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
