package playable_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func topDownLegend(t *testing.T, game string) *tilemap.Legend {
	t.Helper()
	return testkit.Must(mapfile.ReadLegend(filepath.Join(testkit.Root(), "testdata", "legends", game+".json")))(t)
}

// Players finish these maps. Those that fail alone are the ones that the manual lists, with the reason.
func TestShippedMapsPass(t *testing.T) {
	for _, game := range []struct {
		legend, path string
		failAlone    []string
		isWorld      bool
	}{
		{"manaworld", "games/manaworld/maps", nil, true},
		{"tuxemon", "games/tuxemon/maps", []string{"spyder_route1", "spyder_route2", "spyder_route3"}, false},
		{"phaser-town", "games/phaser/post-1/assets/tilemaps/tuxemon-town.json", nil, true},
		{"ldtk-topdown", "ldtk/Typical_TopDown_example.ldtk", []string{"World_Level_1", "World_Level_2"}, true},
		{"ldtk-entities", "ldtk/Entities.ldtk", nil, true},
	} {
		o := mapfile.Options{Legend: topDownLegend(t, game.legend)}
		world := testkit.Must(o.ReadWorld(t.Context(), testkit.Data(t, game.path)))(t)
		var failed []string
		for _, l := range world.Levels {
			if v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), l.Map))(t); !v.Playable {
				failed = append(failed, l.Name)
			}
		}
		slices.Sort(failed)
		if !slices.Equal(failed, game.failAlone) {
			t.Errorf("%s: %v fail alone, want %v", game.legend, failed, game.failAlone)
		}
		if report := testkit.Must(playable.WalkWorld(t.Context(), world, playable.WalkOptions{}))(t); report.Playable != game.isWorld {
			t.Errorf("%s as a world: %+v", game.legend, report.Problems)
		}
	}
}

// floodJoinsExits is a plain flood from the first exit, over the cells that nothing solid is on.
func floodJoinsExits(m *tilemap.Map) bool {
	closed := map[tilemap.Cell]bool{}
	for _, c := range m.Find(tilemap.Solid) {
		closed[c] = true
	}
	exits := slices.DeleteFunc(slices.Clone(m.Objects()), func(o tilemap.Object) bool { return !slices.Contains(o.Tags, "exit") })
	reached := map[tilemap.Cell]bool{}
	for queue := slices.Clone(exits[0].Cells); len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; m.Contains(c) && !closed[c] && !reached[c] {
			reached[c] = true
			queue = append(queue, m.Grid().Neighbors(c)...)
		}
	}
	return !slices.ContainsFunc(exits, func(o tilemap.Object) bool {
		return !slices.ContainsFunc(o.Cells, func(c tilemap.Cell) bool { return reached[c] })
	})
}

// walledOff returns the map with a ring of solid cells round an object.
func walledOff(t *testing.T, m *tilemap.Map, o tilemap.Object) *tilemap.Map {
	t.Helper()
	wall := tilemap.Object{ID: "wall", Name: "wall", Tags: []string{tilemap.Solid}}
	for _, c := range o.Cells {
		for _, n := range m.Grid().Neighbors(c) {
			if m.Contains(n) && !slices.Contains(o.Cells, n) {
				wall.Cells = append(wall.Cells, n)
			}
		}
	}
	s := m.Spec()
	s.Objects = append(slices.Clone(s.Objects), wall)
	return testkit.Must(tilemap.New(s))(t)
}

func TestAWalledOffExitIsNamed(t *testing.T) {
	walk := playable.Walk(playable.WalkOptions{})
	walled := 0
	for _, m := range testkit.Maps(t, testkit.Data(t, "games/manaworld/maps"), topDownLegend(t, "manaworld")) {
		if !floodJoinsExits(m) {
			t.Errorf("%s passes, and a flood does not join its exits", m.Origin().File)
		}
		exits := slices.DeleteFunc(slices.Clone(m.Objects()), func(o tilemap.Object) bool { return o.Class != "warp" })
		if len(exits) < 2 {
			continue
		}
		for _, exit := range exits {
			changed := walledOff(t, m, exit)
			v := testkit.Must(walk(t.Context(), changed))(t)
			want := `the exit "` + exit.Name + `" at ` + exit.Cells[0].String() + " cannot be reached"
			if floodJoinsExits(changed) || len(v.Problems) != 1 || !strings.HasPrefix(v.Problems[0].Cause, want) {
				t.Errorf("%s: got %+v, want %q", m.Origin().File, v.Problems, want)
			}
			walled++
		}
	}
	if walled < 10 {
		t.Errorf("only %d exits were tried", walled)
	}
}

// With walls and exits alone, the rule is a flood.
func TestTuxemonsWallsAgreeWithAFlood(t *testing.T) {
	const text = `{"version": 2, "objects": {"collision": ["solid"], "event[act*=transition_teleport*]": ["exit"]}}`
	walls := testkit.Must(tilemap.ParseLegend("walls.json", []byte(text)))(t)
	for _, m := range testkit.Maps(t, testkit.Data(t, "games/tuxemon/maps"), walls) {
		if v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), m))(t); v.Playable != floodJoinsExits(m) {
			t.Errorf("%s: playable = %t, and a flood says otherwise", m.Origin().File, v.Playable)
		}
	}
}
