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

// Each map is written and read again, so that it is judged as the game would load it. With -v,
// this prints the figures of the manual.
func TestRealGamesGetWholeLevels(t *testing.T) {
	testkit.Long(t)
	for _, g := range testkit.RealGames {
		t.Run(g.Name, func(t *testing.T) {
			examples, read := g.Examples(t)
			model := learn(t, examples...)
			book := testkit.Must(rulebook.Named(g.Rule))(t)
			r := book.Order(t.Context(), model, generate.Request{Seed: 1}, rulebook.OrderOptions{})
			maps := batch(t, model, r, min(3+30_000/len(examples[0].Tiles()), 12))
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
			checkPurpose(t, purposeOf(t, book, maps), purposeOf(t, book, examples))
			checkNovelty(t, maps, examples)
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
	var ratios []float64
	for class, density := range theirs {
		if density*cells < 2*float64(len(examples))-.5 {
			continue
		}
		ratio := own[class] / density
		ratios = append(ratios, ratio)
		if ratio < .5 || ratio > 2 {
			t.Errorf("the maps have %.2f times the examples' density of %q", ratio, class)
		}
	}
	t.Logf("densities: %s", yardstick.Spread(ratios))
}

// checkPurpose fails maps that are far duller than the dullest example.
func checkPurpose(t *testing.T, maps, examples [3][]float64) {
	t.Helper()
	for i, name := range []string{"detour", "jumps", "reached"} {
		t.Logf("%s: %s; examples %s", name, yardstick.Spread(maps[i]), yardstick.Spread(examples[i]))
		if len(maps[i]) > 0 && len(examples[i]) > 0 && yardstick.Median(maps[i]) < slices.Min(examples[i])*2/3 {
			t.Errorf("the maps' %s is too low", name)
		}
	}
}

// purposeOf measures how winding and eventful the ways through some maps are, and how much of them can be reached.
func purposeOf(t *testing.T, book *rulebook.Book, maps []*tilemap.Map) [3][]float64 {
	t.Helper()
	var detours, jumps, reached []float64
	for _, m := range maps {
		reached = append(reached, yardstick.Reached(m))
		if detour := yardstick.Detour(m); book.Walk != nil && detour > 0 { // many examples fail the rule, so have no proof
			detours = append(detours, detour)
			continue
		}
		j, err := book.Judge(t.Context(), m)
		if err != nil || !j.Playable || len(j.Path) < 2 {
			continue
		}
		detours = append(detours, float64(len(j.Path)-1)/float64(max(1, m.Grid().Distance(j.Path[0], j.Path[len(j.Path)-1]))))
		if j.Jumps != nil {
			jumps = append(jumps, 100*float64(*j.Jumps)/float64(m.Width()))
		}
	}
	return [3][]float64{detours, jumps, reached}
}

// checkNovelty fails maps that are mostly copies, by their windows or cell for cell.
func checkNovelty(t *testing.T, maps, examples []*tilemap.Map) {
	t.Helper()
	var changes []float64
	for _, m := range maps {
		least := 1.0
		for _, e := range examples {
			least = min(least, measure.Change(e, m))
		}
		changes = append(changes, least)
	}
	copied := copiedShare(maps, examples)
	t.Logf("%d maps; copied %.0f%%; change %s", len(maps), 100*copied, yardstick.Spread(changes))
	if copied > .5 || yardstick.Median(changes) < 1.0/3 {
		t.Error("the maps are copies")
	}
}

// One route, whose trees, ledges and tall grass all touch, can be cut nowhere.
func TestOneCrowdedRouteGivesNewRoutes(t *testing.T) {
	testkit.Long(t)
	examples := testkit.Maps(t, testkit.Data(t, "games/tuxemon/maps/spyder_route1.tmx"), testkit.GameLegend(t, "tuxemon"))
	maps := batch(t, learn(t, examples...), generate.Request{Seed: 1, Rules: []tilemap.Rule{walk}}, 6)
	checkNovelty(t, maps, examples)
	var detours []float64
	for _, m := range maps {
		detours = append(detours, yardstick.Detour(m))
	}
	t.Logf("detour: %s; the example's %.2f", yardstick.Spread(detours), yardstick.Detour(examples[0]))
}

func TestLevelsThatNeedMovingPlatformsStillGiveMaps(t *testing.T) {
	testkit.Long(t)
	book := testkit.Must(rulebook.Named("platformer"))(t)
	for _, level := range []string{"forest", "village-forest"} {
		model := learn(t, testkit.Maps(t, testkit.Data(t, "games/hawkthorne/maps/"+level+".tmx"), testkit.GameLegend(t, "hawkthorne"))...)
		m := batch(t, model, book.Order(t.Context(), model, generate.Request{Seed: 1}, rulebook.OrderOptions{}), 1)[0]
		if !testkit.Must(book.Judge(t.Context(), m))(t).Playable {
			t.Errorf("the map from %s cannot be played", level)
		}
	}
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
	count := func(maps []*tilemap.Map) (whole, rooms int) {
		for _, m := range maps {
			own, all := yardstick.WholeRooms(m, 11, 16, "W", "D", "-")
			whole += own
			rooms += all
		}
		t.Logf("%d of %d rooms in %d maps are whole, with paired doors", whole, rooms, len(maps))
		return whole, rooms
	}
	count(examples)
	maps := batch(t, learn(t, examples...), generate.Request{Seed: 1}, testkit.Sweep(2, 40))
	whole, rooms := count(maps)
	if rooms < 12*len(maps) || rooms-whole > len(maps) {
		t.Error("there are too few rooms, or more than the entrances are not whole")
	}
}

// townFaults returns how many doors Phaser's town has, how many of them do not lie up to three cells above its
// largest road, and in how many places the player can get to its border.
func townFaults(m *tilemap.Map) (doors, off, openings int) {
	const grass = 125
	doorTiles := []int{443, 448, 546, 556, 650, 656, 661} // the middle of each building's front
	largest := func(member func(tilemap.Cell) bool) []tilemap.Cell {
		return slices.MaxFunc(yardstick.Regions(m, member), func(a, b []tilemap.Cell) int { return len(a) - len(b) })
	}
	road := largest(func(c tilemap.Cell) bool { return onLayer(m, c, "Below Player") != grass })
	for _, c := range testkit.Cells(m) {
		if !slices.Contains(doorTiles, onLayer(m, c, "World")) {
			continue
		}
		doors++
		if !slices.ContainsFunc(road, func(r tilemap.Cell) bool { return r.X == c.X && r.Y > c.Y && r.Y <= c.Y+3 }) {
			off++
		}
	}
	reached := largest(func(c tilemap.Cell) bool { return m.Legend().Open(m.At(c)) })
	return doors, off, len(yardstick.Regions(m, func(c tilemap.Cell) bool {
		return min(c.X, c.Y, m.Width()-1-c.X, m.Height()-1-c.Y) == 0 && slices.Contains(reached, c)
	}))
}

func TestTheTownsDoorsAreOnItsRoadsAndItsBorderIsClosed(t *testing.T) {
	examples, _ := testkit.RealGames[0].Examples(t)
	doors, off, theirs := townFaults(examples[0])
	t.Logf("example: %d doors, %d off the road, %d openings", doors, off, theirs)
	maps := batch(t, learn(t, examples...), generate.Request{Seed: 1, Rules: []tilemap.Rule{walk}}, testkit.Sweep(2, 40))
	doors, off = 0, 0
	leaky := 0
	for _, m := range maps {
		own, away, openings := townFaults(m)
		doors += own
		off += away
		leaky += min(max(openings-theirs, 0), 1)
	}
	t.Logf("%d maps: %d doors, %d off the road; %d maps have more openings", len(maps), doors, off, leaky)
	if doors < 6*len(maps) || 50*off > doors || 10*leaky > len(maps) {
		t.Error("there are too few houses, or too many are off the road, or the border has holes")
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
