package levels

import (
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// pointed returns a world of two maps that are apart, so that only their warps can join them. Each map's warp is its last object.
func pointed(maps ...*tilemap.Map) *tilemap.World {
	rooms := []*room{{}, {}}
	join(rooms[0], rooms[1], right)
	for i, r := range rooms {
		last, s := len(maps[i].Objects())-1, r.links[0].side
		r.level = tilemap.Level{Name: []string{"West", "East"}[i], Map: maps[i]}
		r.warps[s] = []int{last}
		r.doors[s] = maps[i].Objects()[last].Cells
	}
	pointWarps(rooms[0])
	pointWarps(rooms[1])
	return &tilemap.World{Levels: []tilemap.Level{rooms[0].level, rooms[1].level}}
}

func TestEachFormOfTeleportIsPointed(t *testing.T) {
	for tag, want := range map[string]string{
		"teleport:{a},{b},{c}": "East.tmx 1 0",
		"teleport:{a},{b}":     "East.tmx in 7",
		"teleport:{a}":         "East.tmx 7 7",
	} {
		warp := func(name string, x int) *tilemap.Map {
			m := testkit.Text(t, `{"version": 2, "tiles": {"#": ["solid"]}, "objects": {"warp": ["exit", "`+tag+`"]}}`, "... ###")
			o := tilemap.Object{ID: "1", Class: "warp", Name: name, At: tilemap.Cell{X: x}, Cells: []tilemap.Cell{{X: x}}}
			o.Properties = []tilemap.Property{{Name: "a", Value: "old.tmx"}, {Name: "b", Value: "7"}, {Name: "c", Value: "7"}}
			o.Tags, _ = m.Legend().ObjectTags(o)
			return testkit.WithObjects(t, m, o)
		}
		world := pointed(warp("out", 2), warp("in", 0))
		var got []string
		for _, p := range world.Levels[0].Map.Objects()[0].Properties {
			got = append(got, p.Value)
		}
		report := testkit.Must(playable.WalkWorld(t.Context(), world, playable.WalkOptions{NoTraps: true}))(t)
		if strings.Join(got, " ") != want || !report.Playable {
			t.Errorf("%s: got %q, want %q; %v", tag, got, want, report.Problems)
		}
	}
}

func TestLDtkReferencesLeadToTheOtherLevel(t *testing.T) {
	example := testkit.Maps(t, testkit.Data(t, "ldtk/Entities.ldtk"), testkit.GameLegend(t, "ldtk-entities"))[0]
	level := func() *tilemap.Map {
		m := testkit.Shifted(t, example, example.Width(), example.Height(), tilemap.Cell{})
		o := m.Objects()[slices.IndexFunc(m.Objects(), func(o tilemap.Object) bool { return o.Class == "Teleporter" })]
		o.Properties = append(o.Properties, tilemap.Property{Name: "destination.level", Value: "Old", Type: format.LevelType})
		return testkit.WithObjects(t, m, o)
	}
	made := pointed(level(), level())
	path := testkit.Saved(t, "a.ldtk", func(o mapfile.EncodeOptions, path string) ([]byte, error) {
		return o.EncodeWorld(t.Context(), path, made)
	})
	read := testkit.Must(mapfile.Options{Legend: testkit.GameLegend(t, "ldtk-entities")}.ReadWorld(t.Context(), path))(t)
	for _, world := range []*tilemap.World{made, read} {
		for i, l := range world.Levels {
			if got, other := l.Map.Objects()[0].Tags, world.Levels[1-i].Map.Objects()[0]; !slices.Equal(got, []string{"teleport:" + other.ID}) {
				t.Errorf("the teleporter of %s has the tags %q, and the other's ID is %s", l.Name, got, other.ID)
			}
		}
		if report := testkit.Must(playable.WalkWorld(t.Context(), world, playable.WalkOptions{}))(t); !report.Playable {
			t.Error(report.Problems)
		}
	}
}
