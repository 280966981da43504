package playable_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// sideLegend returns a game's legend, after replacing some pairs of texts in it.
func sideLegend(t *testing.T, game string, changes ...string) *tilemap.Legend {
	t.Helper()
	data := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "testdata", "legends", game+".json")))(t)
	return testkit.Must(tilemap.ParseLegend(game, []byte(strings.NewReplacer(changes...).Replace(string(data)))))(t)
}

// Players finish these levels. Those that fail need a mechanic that docs/platformers.md names.
func TestShippedPlatformers(t *testing.T) {
	for _, tt := range []struct {
		path, game string
		fail       []string
		long       bool
	}{
		{"games/hawkthorne/maps", "hawkthorne", []string{"forest", "village-forest"}, false},
		{"ldtk/Typical_2D_platformer_example.ldtk", "ldtk-platformer", nil, false},
		{"ldtk/WorldMap_GridVania_layout.ldtk", "ldtk-gridvania", []string{"Water_supply", "Boss_room"}, true},
		{"vglc/loderunner", "loderunner", []string{"level-7"}, true},
	} {
		if tt.long && testkit.Sweep(true, false) {
			continue
		}
		reader := mapfile.Options{Legend: sideLegend(t, tt.game)}
		for _, level := range testkit.Must(reader.ReadWorld(t.Context(), testkit.Data(t, tt.path)))(t).Levels {
			o := playable.PlatformerOptions{Collect: tt.game == "loderunner"}
			r := testkit.Must(playable.ExaminePlatformer(t.Context(), level.Map, o))(t)
			if r.Unknown || r.Playable == slices.Contains(tt.fail, level.Name) {
				t.Errorf("%s: got %s: %v", level.Name, answerOf(r), r.Problems)
			}
			if tt.game != "hawkthorne" && slices.ContainsFunc(r.Path, func(c tilemap.Cell) bool { return c.Y < 0 }) && r.Playable {
				t.Errorf("%s: the proof leaves by the roof", level.Name)
			}
		}
	}
}

func examineFile(t *testing.T, path string, legend *tilemap.Legend) *playable.PlatformerReport {
	t.Helper()
	m := testkit.Must(mapfile.Options{Legend: legend}.Read(testkit.Data(t, path)))(t)
	return testkit.Must(playable.ExaminePlatformer(t.Context(), m, playable.PlatformerOptions{}))(t)
}

func TestHawkthornesForestNeedsOnlyACrawl(t *testing.T) {
	crouched := sideLegend(t, "hawkthorne", "[18, 44]", "[18, 22]")
	if r := examineFile(t, "games/hawkthorne/maps/forest.tmx", crouched); !r.Playable {
		t.Errorf("got %v", r.Problems)
	}
}

// The cave's player draws extra platforms, and the lava is crossed on platforms that move.
func TestPhasersLevelsNeedMoreThanJumping(t *testing.T) {
	cave := examineFile(t, "games/phaser/post-2/assets/tilemaps/platformer.json", sideLegend(t, "phaser-cave"))
	lava := examineFile(t, "games/phaser/post-5/assets/tilemaps/level.json", sideLegend(t, "phaser-lava"))
	if answerOf(cave) != "no" || answerOf(lava) != "no" || !strings.Contains(lava.Notes[0], "Platform Locations") {
		t.Errorf("the cave is %s, and the lava %s with notes %q", answerOf(cave), answerOf(lava), lava.Notes)
	}
}
