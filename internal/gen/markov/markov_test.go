package markov

import (
	"errors"
	"maps"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Off the map a name is "", so one count by left and below gives ns0, ns1 and ns2.
func TestThePapersChainIsCountedByLeftAndBelow(t *testing.T) {
	r := rng.New(1, "paper", 0)
	var examples []*tilemap.Map
	counts := map[[2]string]map[string]uint64{}
	contextOf := func(m *tilemap.Map, c tilemap.Cell) [2]string {
		return [2]string{m.At(tilemap.Cell{X: c.X - 1, Y: c.Y}), m.At(tilemap.Cell{X: c.X, Y: c.Y + 1})}
	}
	for range 5 {
		m := testkit.Random(t, r, "", 9, 6, "aaabbc")
		examples = append(examples, m)
		for _, c := range testkit.Cells(m) {
			if counts[contextOf(m, c)] == nil {
				counts[contextOf(m, c)] = map[string]uint64{}
			}
			counts[contextOf(m, c)][m.At(c)] += Unit
		}
	}
	model := testkit.Must(Learn(t.Context(), examples, AsDrawn, true))(t)
	for _, m := range examples {
		s := model.Sampler(model.CanvasOf(m))
		for _, c := range testkit.Cells(m) {
			got := map[string]uint64{}
			tiles, weights := s.Choices(c.X, c.Y, nil)
			for i, tile := range tiles {
				got[model.Names[tile]] = weights[i]
			}
			if want := counts[contextOf(m, c)]; !maps.Equal(got, want) {
				t.Fatalf("at %v: got %v, want %v", c, got, want)
			}
		}
	}
}

// An image is the example moved rigidly, so it has the same pairs of neighbours.
func TestImagesKeepNeighbours(t *testing.T) {
	for _, g := range testkit.Grids {
		example := testkit.Random(t, rng.New(1, "image", 0), g, 5, 4, "abcdefghijklmnop")
		model := testkit.Must(Learn(t.Context(), []*tilemap.Map{example}, All, true))(t)
		pairs := func(c *canvas.Canvas, directed bool) map[[3]int]int {
			found := map[[3]int]int{}
			for x, y := range c.Bounds().Cells() {
				for d, n := range g.Neighbors(tilemap.Cell{X: x, Y: y}) {
					if a, b := c.At(x, y), c.At(n.X, n.Y); a != canvas.Outside && b != canvas.Outside {
						found[[3]int{int(a), int(b), map[bool]int{true: d}[directed]}]++
					}
				}
			}
			return found
		}
		if want := 2 * len(canvas.Edges(g)[0]); len(model.Samples) != want {
			t.Errorf("%s: %d images, want %d", g, len(model.Samples), want)
		}
		for i, e := range model.Samples {
			if !maps.Equal(pairs(e.Canvas, false), pairs(model.Samples[0].Canvas, false)) {
				t.Errorf("%s: %s has other neighbours", g, e.Name)
			}
			for _, earlier := range model.Samples[:i] {
				if maps.Equal(pairs(e.Canvas, true), pairs(earlier.Canvas, true)) {
					t.Errorf("%s: %s repeats %s", g, e.Name, earlier.Name)
				}
			}
		}
	}
}

func FuzzModelFile(f *testing.F) {
	for _, g := range []tilemap.Grid{tilemap.Square4, tilemap.HexEvenQ} {
		example := testkit.Random(f, rng.New(1, "file", 0), g, 16, 4, "aab")
		model := testkit.Must(Learn(f.Context(), []*tilemap.Map{example}, Mirror, false))(f)
		f.Add(testkit.Must(model.Encode(""))(f))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := Decode("m", data)
		if err != nil {
			if !errors.As(err, new(*tilemap.InputError)) {
				t.Fatalf("%v is not an InputError", err)
			}
			return
		}
		c := canvas.New(7, 9, canvas.Blank)
		model.Sampler(c).Fill(nil, rng.New(0, "", 0))
		if _, err := model.Map(7, 9, c.Read(nil, c.Bounds())); err != nil {
			t.Fatal(err)
		}
	})
}
