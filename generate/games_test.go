package generate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

type game struct {
	legend, rule string
	maps         int // to make
	files        []string
}

var games = map[string]game{
	"town":            {"phaser-town", "walk", 12, []string{"games/phaser/post-1/assets/tilemaps/tuxemon-town.json"}},
	"post-5":          {"phaser-lava", "platformer", 12, []string{"games/phaser/post-5/assets/tilemaps/level.json"}},
	"manaworld":       {"manaworld", "walk", 4, []string{"games/manaworld/maps/010-1.tmx", "games/manaworld/maps/011-1.tmx"}},
	"tuxemon":         {"tuxemon", "walk", 8, []string{"games/tuxemon/maps"}},
	"hawkthorne":      {"hawkthorne", "platformer", 10, []string{"games/hawkthorne/maps/forest.tmx", "games/hawkthorne/maps/forest-2.tmx"}},
	"ldtk-platformer": {"ldtk-platformer", "platformer", 12, []string{"ldtk/Typical_2D_platformer_example.ldtk"}},
	"ldtk-topdown":    {"ldtk-topdown", "walk", 12, []string{"ldtk/Typical_TopDown_example.ldtk"}},
}

func (g game) examples(t *testing.T) (examples []*tilemap.Map, read mapfile.Options) {
	t.Helper()
	file := filepath.Join(testkit.Root(), "testdata", "legends", g.legend+".json")
	read.Legend = testkit.Must(tilemap.ParseLegend(file, testkit.Must(os.ReadFile(file))(t)))(t)
	for _, file := range g.files {
		examples = append(examples, testkit.Maps(t, testkit.Data(t, file), read.Legend)...)
	}
	return examples, read
}

// Each map is written and read again, so that it is judged as the game would load it. With -v,
// this prints the figures of the manual.
func TestRealGamesGetWholeLevels(t *testing.T) {
	testkit.Long(t)
	for name, g := range games {
		t.Run(name, func(t *testing.T) {
			examples, read := g.examples(t)
			model := learn(t, examples...)
			book := testkit.Must(rulebook.Named(g.rule))(t)
			maps := batch(t, model, book.Order(t.Context(), model, generate.Request{Seed: 1}, rulebook.OrderOptions{}), g.maps)
			file := filepath.Join(t.TempDir(), "map."+model.Format())
			for i, m := range maps {
				if err := os.WriteFile(file, testkit.Must(mapfile.Encode(file, m))(t), 0o600); err != nil {
					t.Fatal(err)
				}
				maps[i] = testkit.Must(read.Read(file))(t)
				if !testkit.Must(book.Judge(t.Context(), maps[i]))(t).Playable {
					t.Errorf("map %d cannot be played", i)
				}
				for _, tag := range []string{tilemap.Start, tilemap.Exit} {
					if marks.Find(examples[0], tag) != nil && marks.Find(maps[i], tag) == nil {
						t.Errorf("map %d has no %s", i, tag)
					}
				}
			}
			checkDensities(t, maps, examples)
			t.Logf("examples: %s", purpose(t, book, examples))
			t.Logf("maps:     %s; copied %.0f%%", purpose(t, book, maps), 100*copiedShare(maps, examples))
		})
	}
}

// densities returns how many objects of each class some maps have for each cell.
func densities(maps []*tilemap.Map) (perCell map[string]float64, cells float64) {
	perCell = map[string]float64{}
	for _, m := range maps {
		cells += float64(len(m.Tiles()))
	}
	for _, m := range maps {
		for _, o := range m.Objects() {
			perCell[o.Class] += 1 / cells
		}
	}
	return perCell, cells
}

// checkDensities looks at each class of which the examples have two or more a map.
func checkDensities(t *testing.T, maps, examples []*tilemap.Map) {
	t.Helper()
	own, _ := densities(maps)
	theirs, cells := densities(examples)
	for class, density := range theirs {
		if ratio := own[class] / density; density*cells > 2*float64(len(examples))-.5 && (ratio < .5 || ratio > 2) {
			t.Errorf("the maps have %.2f times the examples' density of %q", ratio, class)
		}
	}
}

// purpose sums up how winding and eventful the ways through some maps are, and how much of them can be reached.
func purpose(t *testing.T, book *rulebook.Book, maps []*tilemap.Map) string {
	t.Helper()
	var detours, jumps, reached []float64
	for _, m := range maps {
		reached = append(reached, yardstick.Reached(m))
		j, err := book.Judge(t.Context(), m)
		if err != nil || !j.Playable || len(j.Path) < 2 {
			continue
		}
		detours = append(detours, float64(len(j.Path)-1)/float64(max(1, m.Grid().Distance(j.Path[0], j.Path[len(j.Path)-1]))))
		if j.Jumps != nil {
			jumps = append(jumps, 100*float64(*j.Jumps)/float64(m.Width()))
		}
	}
	parts := []string{"detour " + yardstick.Spread(detours), "jumps " + yardstick.Spread(jumps), "reached " + yardstick.Spread(reached)}
	return strings.Join(parts, "; ")
}

func copiedShare(maps, examples []*tilemap.Map) float64 {
	windows := measure.NewWindows(examples)
	copied := 0
	busy := 0
	for _, m := range maps {
		own, all := windows.Copied(m)
		copied += own
		busy += all
	}
	return float64(copied) / float64(max(busy, 1))
}

func TestZeldasRoomsAreWhole(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "vglc/zelda"), nil)
	whole, rooms := 0, 0
	for _, m := range batch(t, learn(t, examples...), generate.Request{Seed: 1}, testkit.Sweep(2, 40)) {
		own, all := yardstick.WholeRooms(m, 11, 16, "W", "D", "-")
		whole += own
		rooms += all
	}
	t.Logf("%d of %d rooms are whole, with paired doors", whole, rooms)
	if rooms < 15 || 100*whole < 90*rooms {
		t.Error("too few rooms are whole")
	}
}

func TestBackdropsAreDrawnApartUnlessStacksMustBeWhole(t *testing.T) {
	read := mapfile.Options{SolidLayers: []string{"Ground"}}
	example := testkit.Must(read.Read(testkit.Data(t, "faults/generating/many-stacks/a.tmx")))(t)
	model := learn(t, example)
	m := testkit.Must(model.Generate(t.Context(), generate.Request{Seed: 1, Rules: []tilemap.Rule{platformer}}))(t)
	novel := slices.IndexFunc(m.Tiles(), func(tile tilemap.Tile) bool { return !slices.Contains(example.Names(), m.Names()[tile]) })
	if novel < 0 {
		t.Fatal("the map has only the example's stacks")
	}
	if piece := layerSeam(m, example); piece != "" {
		t.Errorf("a layer has the seam %q", piece)
	}
	testkit.Must(model.Explain(m, tilemap.Cell{X: novel % m.Width(), Y: novel / m.Width()}))(t)
	m = testkit.Must(model.Generate(t.Context(), generate.Request{Seed: 1, WholeStacks: true}))(t)
	if piece := seam(m, 2, example); piece != "" {
		t.Errorf("whole stacks have the seam %q", piece)
	}
}

func TestTinyRequestsAreMet(t *testing.T) {
	const legend = `{"tiles": {"#": ["solid"], ".": [], "b": [], "S": ["start"], "G": ["goal"]}}`
	model := learn(t, testkit.Text(t, legend, "#.S .Gb ..."))
	hex := testkit.Text(t, strings.Replace(legend, "{", `{"grid": "hex-even-q", `, 1), "##... .##.. ...## ##.##")
	paper := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{hex}, generate.LearnOptions{Context: generate.ContextPaper}))(t)
	for seed := range uint64(testkit.Sweep(10, 500)) {
		testkit.Must(model.Generate(t.Context(), generate.Request{Width: 2, Height: 4, Seed: seed, Rules: []tilemap.Rule{walk}}))(t)
		testkit.Must(paper.Generate(t.Context(), generate.Request{Width: 1, Height: 1, Seed: seed, Rules: []tilemap.Rule{walk}}))(t)
	}
}
