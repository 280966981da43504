package anatomy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

func study(t *testing.T, examples ...*tilemap.Map) []*Plane {
	t.Helper()
	model := testkit.Must(markov.Learn(t.Context(), examples, markov.AsDrawn, false))(t)
	return testkit.Must(Study(t.Context(), model, Planes))(t)
}

// drawn returns the map whose cells have the names that a function gives.
func drawn(t *testing.T, legend string, width, height int, name func(x, y int) string) *tilemap.Map {
	t.Helper()
	spec := tilemap.Spec{Width: width, Height: height, Legend: testkit.Must(tilemap.ParseLegend("legend.json", []byte(legend)))(t)}
	numbers := numbering[string]{}
	for i := range width * height {
		own := name(i%width, i/width)
		spec.Tiles = append(spec.Tiles, tilemap.Tile(numbers.of(own)))
		if len(numbers) > len(spec.Names) {
			spec.Names = append(spec.Names, own)
		}
	}
	return testkit.Must(tilemap.New(spec))(t)
}

const walls = `{"tiles": {"#": ["solid"], ".": []}, "view": "top"}`

func TestThePeriodIsTheSizeOfARoom(t *testing.T) {
	random := rng.New(1, "rooms", 0)
	for _, size := range []tilemap.Cell{{X: 7, Y: 9}, {X: 12, Y: 6}, {X: 1, Y: 1}} {
		m := drawn(t, walls, 84, 54, func(x, y int) string {
			if size.X > 1 && (x%size.X == 0 || y%size.Y == 0) || random.Intn(30) == 0 {
				return "#"
			}
			return "."
		})
		if got := study(t, m)[0].Period; got != size {
			t.Errorf("rooms of %v have the period %v", size, got)
		}
	}
}

// The foot of the cliff, "_", once has grass above it, as by a designer's slip.
func TestOnlyTilesThatAreScatteredInAFillAreItsVariants(t *testing.T) {
	random := rng.New(1, "grass", 0)
	p := study(t, drawn(t, walls, 60, 40, func(x, y int) string {
		switch {
		case x%3 == 1 && y == 20 && x > 1:
			return "#"
		case x%3 == 1 && y == 21:
			return "_"
		case random.Intn(20) == 0:
			return ","
		}
		return "."
	}))[0]
	grass, _ := p.Tile(".")
	for name, want := range map[string]bool{",": true, "_": false, "#": false} {
		if tile, _ := p.Tile(name); p.LookAlike(grass, tile) != want {
			t.Errorf("is %q a variant of the grass? got %t", name, !want)
		}
	}
}

func TestCloudsAreDrawnApartAndWhatStandsOnTheGroundIsNot(t *testing.T) {
	const width, height = 240, 20
	random := rng.New(1, "hills", 0)
	var floors, clouds [width]int
	for x := 0; x < width; x += 6 {
		copy(floors[x:], slices.Repeat([]int{9 + random.Intn(10)}, 6))
		clouds[x+random.Intn(6)] = 1 + random.Intn(6)
	}
	m := drawn(t, `{"version": 2, "view": "side", "tiles": {"Ground/*": ["solid"]}}`, width, height, func(x, y int) string {
		var parts []stack.Part
		layers := map[string]bool{"Ground": y >= floors[x], "Bushes": x%12 == 2 && y == floors[x]-1, "Clouds": y > 0 && y == clouds[x]}
		for layer, has := range layers {
			if has {
				parts = append(parts, stack.Part{Layer: layer, Tileset: "art", ID: int(layer[0])})
			}
		}
		slices.SortFunc(parts, func(a, b stack.Part) int { return strings.Compare(a.Layer, b.Layer) })
		return stack.Name(parts)
	})
	var got [][]string
	for _, p := range study(t, m) {
		got = append(got, p.Layers)
	}
	if want := "[[Bushes Ground] [Clouds]]"; fmt.Sprint(got) != want {
		t.Errorf("the planes are %v, want %v", got, want)
	}
}

// In the village's tileset, tiles 36, 52 and 64 are the top left corners of the houses.
func TestEachHouseOfTheVillageIsOnePropThatFacesTheRoad(t *testing.T) {
	p := study(t, testkit.Must(builtin.Maps("village"))(t)...)[0]
	if len(p.Networks) != 2 {
		t.Fatalf("%d roads were found, want 1", len(p.Networks)-1)
	}
	isCorner := func(part stack.Part) bool {
		return part.Layer == "Roofs" && slices.Contains([]int{36, 52, 64}, part.ID)
	}
	houses := 0
	for i, sample := range p.Samples {
		for x, y := range sample.Bounds().Cells() {
			if !slices.ContainsFunc(p.Parts(sample.At(x, y)), isCorner) {
				continue
			}
			houses++
			holds := func(prop Prop) bool { return prop.Faces() && prop.Box.Has(x, y) && prop.Box.Has(x+2, y+3) }
			if !slices.ContainsFunc(p.Props[i], holds) || slices.ContainsFunc(p.Parts(p.Skeletons[i].At(x, y)), isCorner) {
				t.Errorf("the house at %d,%d of example %d is no such prop, or was left in the skeleton", x, y, i)
			}
		}
	}
	if houses == 0 {
		t.Error("the examples have no house")
	}
}
