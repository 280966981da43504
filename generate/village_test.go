package generate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/tilemap"
)

// onLayer returns the ID of the tile that a cell has on a layer, or -1.
func onLayer(m *tilemap.Map, c tilemap.Cell, layer string) int {
	parts, _ := stack.Parse(m.At(c))
	if i := slices.IndexFunc(parts, func(p stack.Part) bool { return p.Layer == layer }); i >= 0 {
		return parts[i].ID
	}
	return -1
}

// layerSeam returns a pair of neighbours on one layer of m that no example has, or "".
func layerSeam(m *tilemap.Map, examples ...*tilemap.Map) string {
	pairs := func(m *tilemap.Map) map[string]bool {
		found := map[string]bool{}
		for pair := range pairsOf(m) {
			a, _ := stack.Parse(pair.a)
			b, _ := stack.Parse(pair.b)
			for _, p := range a {
				other := slices.DeleteFunc(slices.Clone(b), func(q stack.Part) bool { return q.Layer != p.Layer })
				found[fmt.Sprint(p, pair.direction, other)] = true
			}
		}
		return found
	}
	own := pairs(m)
	for _, e := range examples {
		for pair := range pairs(e) {
			delete(own, pair)
		}
	}
	for pair := range own {
		return pair
	}
	return ""
}

func objectsOf(m *tilemap.Map, class string) []tilemap.Object {
	return slices.DeleteFunc(slices.Clone(m.Objects()), func(o tilemap.Object) bool { return o.Class != class })
}

// In the village's tileset, these are the tiles of the road, and each house's first tile and width.
const firstRoad, lastRoad = 2, 14

var houses = map[int]int{36: 4, 52: 3, 64: 5}

func onRoad(m *tilemap.Map, c tilemap.Cell) bool {
	id := onLayer(m, c, "Ground")
	return id >= firstRoad && id <= lastRoad
}

// checkHouses returns how many houses a village has, and how many of them face a road. Each must
// have all its tiles, on both its layers.
func checkHouses(t *testing.T, m *tilemap.Map) (count, facing int) {
	t.Helper()
	roofs := 0
	for _, c := range testkit.Cells(m) {
		first := onLayer(m, c, "Roofs")
		roofs += min(first+1, 1)
		width := houses[first]
		for i := width; i < 4*width; i++ {
			if onLayer(m, tilemap.Cell{X: c.X + i%width, Y: c.Y + i/width}, "Things") != first+i {
				t.Errorf("the house at %v is not whole", c)
			}
		}
		if width == 0 {
			continue
		}
		roofs -= width
		count++
		if slices.ContainsFunc([]int{4, 5, 6}, func(down int) bool { return onRoad(m, tilemap.Cell{X: c.X + 1, Y: c.Y + down}) }) {
			facing++
		}
	}
	if roofs != 0 {
		t.Errorf("%d tiles of roof are on no house", roofs)
	}
	return count, facing
}

func TestVillagesAreNewAndWhole(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	model := learn(t, examples...)
	r := generate.Request{Seed: 1, Rules: []tilemap.Rule{walk}}
	maps := batch(t, model, r, testkit.Sweep(4, 40))
	all := 0
	facing := 0
	joined := 0
	for i, m := range maps {
		if piece := layerSeam(m, examples...); piece != "" || !testkit.Must(walk(t.Context(), m))(t).Playable {
			t.Errorf("map %d cannot be played, or has the seam %q", i, piece)
		}
		if len(objectsOf(m, "player")) != 1 || len(objectsOf(m, "gate")) < 2 {
			t.Errorf("map %d lacks a start or two gates", i)
		}
		count, own := checkHouses(t, m)
		all += count
		facing += own
		if len(yardstick.Regions(m, func(c tilemap.Cell) bool { return onRoad(m, c) })) == 1 {
			joined++
		}
	}
	checkDensities(t, maps, examples)
	t.Logf("%d houses, %d of them on the road; %d of %d roads in one piece", all, facing, joined, len(maps))
	if all < 3*len(maps) || 10*facing < 9*all || 4*joined < 3*len(maps) {
		t.Error("the houses are too few or off the road, or the roads are in pieces")
	}
	if copied := copiedShare(maps, examples); copied > .2 || measure.Change(maps[0], maps[1]) < .4 {
		t.Errorf("the maps are alike, or %.2f of them is copied", copied)
	}
	stored := testkit.Must(generate.ParseModel("m", testkit.Must(model.Encode("m"))(t)))(t)
	again := testkit.Must(stored.Generate(t.Context(), r))(t)
	same := func(a, b tilemap.Object) bool { return a.At == b.At && slices.Equal(a.Properties, b.Properties) }
	if !slices.Equal(again.Tiles(), maps[0].Tiles()) || !slices.EqualFunc(again.Objects(), maps[0].Objects(), same) {
		t.Error("the stored model gives another map")
	}
}

func TestObjectCountsAndExitsAreAsAsked(t *testing.T) {
	model := learn(t, testkit.Must(builtin.Maps("village"))(t)...)
	place := tilemap.Cell{X: 39, Y: 14}
	r := generate.Request{
		Rules:   []tilemap.Rule{walk},
		Objects: []generate.ObjectBound{{Class: "SLIME", Min: 7, Max: 7}, {Class: "chest"}},
		Exits:   []generate.Exit{{Side: "top"}, {At: place}},
	}
	for i, m := range batch(t, model, r, testkit.Sweep(2, 20)) {
		exits := m.Find(tilemap.Exit)
		onTop := slices.ContainsFunc(exits, func(c tilemap.Cell) bool { return c.Y == 0 })
		onLeft := slices.ContainsFunc(exits, func(c tilemap.Cell) bool { return c.X == 0 && c.Y > 4 })
		if len(objectsOf(m, "slime")) != 7 || len(objectsOf(m, "chest")) != 0 || !onTop || onLeft || !slices.Contains(exits, place) {
			t.Errorf("map %d has exits at %v, %d slimes and %d chests", i, exits, len(objectsOf(m, "slime")), len(objectsOf(m, "chest")))
		}
	}
	_, err := model.Generate(t.Context(), generate.Request{Objects: []generate.ObjectBound{{Class: "dragon", Min: 1, Max: 1}}})
	if !errors.As(err, new(*tilemap.ImpossibleError)) || !strings.Contains(err.Error(), "chest, gate, player, slime") {
		t.Errorf("got %v for a class that no example has", err)
	}
}

func TestReferencesNameObjectsOfTheSameMap(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	spec := examples[0].Spec()
	spec.Objects = slices.Clone(spec.Objects)
	for i, o := range spec.Objects {
		if o.Class == "slime" {
			spec.Objects[i].Properties = []tilemap.Property{{Name: "guards", Type: "object", Value: objectsOf(examples[0], "chest")[0].ID}}
		}
	}
	m := testkit.Must(learn(t, testkit.Must(tilemap.New(spec))(t)).Generate(t.Context(), generate.Request{Width: 50, Height: 40}))(t)
	classes := map[string]string{}
	for _, o := range m.Objects() {
		classes[o.ID] = o.Class
	}
	if len(classes) != len(m.Objects()) || len(objectsOf(m, "slime")) == 0 {
		t.Fatal("the objects' IDs repeat, or there is no slime")
	}
	for _, slime := range objectsOf(m, "slime") {
		if class := classes[slime.Properties[0].Value]; class != "chest" {
			t.Errorf("a slime guards a %q", class)
		}
	}
}

func TestAMaskAndARunAndAnOpeningAreKept(t *testing.T) {
	rows := strings.Repeat(strings.Repeat("*", 20)+strings.Repeat("-", 20)+" ", 14) + strings.Repeat(strings.Repeat("*", 40)+" ", 16)
	r := generate.Request{
		Rules: []tilemap.Rule{walk},
		Mask:  testkit.Text(t, "", rows),
		Runs:  []generate.Run{{Tile: ".", Across: 12}},
		Exits: []generate.Exit{{Side: "left"}},
	}
	for i, m := range batch(t, dungeon(t), r, testkit.Sweep(2, 20)) {
		text := testkit.Rows(t, m)
		outside := slices.ContainsFunc(testkit.Cells(m), func(c tilemap.Cell) bool { return r.Mask.At(c) != "*" && m.At(c) != "#" })
		closed := strings.Count("\n"+text, "\n#") == m.Height()
		if outside || closed || strings.Contains(text, strings.Repeat(".", 13)) {
			t.Errorf("map %d breaks the mask or the run, or has no exit:\n%s", i, text)
		}
	}
}

// A countdown is a context that ends after it has been asked some number of times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	left            int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Wherever the work is cancelled, it says so, and leaves nothing half made in the model or the generator.
func TestCancellingNeverChangesALaterMap(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	want := testkit.Must(learn(t, examples...).Generate(t.Context(), generate.Request{}))(t)
	model := learn(t, examples...)
	var g *generate.Generator
	var m *tilemap.Map
	for asks := 0; m == nil; asks += 1 + asks/2 {
		var err error
		ctx := &countdown{t.Context(), asks}
		if g == nil {
			g, err = model.Generator(ctx, generate.Request{})
		} else {
			m, err = g.Map(ctx, 0)
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d asks: %v", asks, err)
		}
		if err == nil && m == nil {
			asks = 0
		}
	}
	if !slices.Equal(m.Tiles(), want.Tiles()) {
		t.Error("the map differs from one that was never cancelled")
	}
}
