package rulebook_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// asOneLevel types a text world out as one map, with some tiles replaced, and judges that by the rule for one level.
func asOneLevel(t *testing.T, world *tilemap.World, legend string, replacements ...string) tilemap.Verdict {
	t.Helper()
	last := world.Levels[len(world.Levels)-1]
	tiles := stitch(world).tile
	var text strings.Builder
	for y := range last.At.Y + last.Map.Height() {
		for x := range last.At.X + last.Map.Width() {
			text.WriteString(tiles[tilemap.Cell{X: x, Y: y}])
		}
		text.WriteString(" ")
	}
	whole := testkit.Text(t, legend, strings.NewReplacer(replacements...).Replace(text.String()))
	return testkit.Must(playable.Platformer(playable.PlatformerOptions{NoTraps: true})(t.Context(), whole))(t)
}

func TestAPlatformersLevelsJoinIntoOne(t *testing.T) {
	examples := testkit.Must(builtin.Maps("meadow"))(t)
	legend := string(testkit.Must(examples[0].Legend().MarshalJSON())(t))
	for seed := range uint64(testkit.Sweep(3, 15)) {
		rows := 1 + int(seed%3)
		world := worldOf(t, examples, generate.Request{Width: 40, Height: 14, Seed: seed}, 3, rows)
		v := asOneLevel(t, world, legend)
		if !v.Playable {
			t.Fatalf("seed %d: %v", seed, v.Problems)
		}
		if first, last := v.Path[0], v.Path[len(v.Path)-1]; first.X >= 40 || first.Y >= 14 || last.X < 80 || last.Y < 14*(rows-1) {
			t.Errorf("seed %d: the path is from %v to %v", seed, first, last)
		}
	}
}

func TestAPlatformersKeyLiesInAnotherLevelThanItsLock(t *testing.T) {
	const legend = `{"version": 2, "view": "side",
		"tiles": {"-": [], "#": ["solid"], "S": ["start"], "G": ["goal"], "k": ["key:red"], "D": ["lock:red"]}}`
	example := testkit.Text(t, legend, `
		----------------------------###-----------------
		----------------------------###-----------------
		----------------------------###-----------------
		-------------k--------------###-----------------
		------------###-------------###---------##------
		-----------------------------D------------------
		--S----##-----------##-------D------##-------G--
		##########--#####--###############--#####--#####
		##########--#####--###############--#####--#####`)
	for seed := range uint64(testkit.Sweep(2, 12)) {
		world := worldOf(t, []*tilemap.Map{example}, generate.Request{Seed: seed}, 3, 1+int(seed%2))
		s := stitch(world)
		levelOf := map[string]int{}
		for at, tile := range s.tile {
			levelOf[tile] = 1 + s.level[at]
		}
		if levelOf["k"] == 0 || levelOf["D"] == 0 || levelOf["k"] == levelOf["D"] {
			t.Errorf("seed %d: the key is in level %d, and the lock in %d", seed, levelOf["k"], levelOf["D"])
		}
		if !asOneLevel(t, world, legend).Playable || asOneLevel(t, world, legend, "k", "-").Playable {
			t.Errorf("seed %d: the world cannot be played, or can without its key", seed)
		}
	}
}

func TestRealPlatformersGetWorldsOfTwoRows(t *testing.T) {
	testkit.Long(t)
	ldtk := testkit.Maps(t, testkit.Data(t, "ldtk/Typical_2D_platformer_example.ldtk"), testkit.GameLegend(t, "ldtk-platformer"))
	gridVania := testkit.Maps(t, testkit.Data(t, "ldtk/WorldMap_GridVania_layout.ldtk"), testkit.GameLegend(t, "ldtk-gridvania"))
	for _, examples := range [][]*tilemap.Map{ldtk, gridVania, testkit.Mario(t)} {
		world := worldOf(t, examples, generate.Request{Width: 40, Seed: 1}, 2, 2)
		if r := testkit.Must(playable.PlatformerWorld(t.Context(), world, playable.PlatformerOptions{NoTraps: true}))(t); !r.Playable {
			t.Error(r.Problems)
		}
	}
}
