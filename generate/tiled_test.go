package generate_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestOneSmallExampleIsEnough(t *testing.T) {
	for _, example := range testkit.Maps(t, testkit.Data(t, "tiled/examples"), nil) {
		t.Run(example.Origin().File, func(t *testing.T) {
			t.Parallel()
			examples := []*tilemap.Map{example}
			model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
			shares := measure.Shares(examples)
			windows := measure.NewWindows(examples)
			var off float64
			var copies []float64
			tiles := 1.0
			plain := measure.Commonest(shares)
			pairs := pairsOf(example)
			for i := range testkit.Sweep(3, 24) {
				side := 64
				if i >= 20 {
					side = 256
				}
				m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: side, Height: side, Seed: uint64(i % 20)}))(t)
				own := measure.Shares([]*tilemap.Map{m})
				used := 0.0
				for _, share := range own {
					used += math.Ceil(share)
				}
				copied, busy := windows.Copied(m)
				off = max(off, math.Abs((1-own[plain])/(1-shares[plain])-1))
				tiles = min(tiles, used/float64(len(shares)))
				copies = append(copies, float64(copied)/float64(busy))
				for pair := range pairsOf(m) {
					if !pairs[pair] {
						t.Fatalf("map %d has the seam %v", i, pair)
					}
				}
			}
			t.Logf("at worst: share off by %.2f, %.2f of the tiles, copied %s", off, tiles, yardstick.Spread(copies))
			if off > .45 || tiles < .6 || slices.Max(copies) > .5 || yardstick.Median(copies) > .2 { // the walls of one example are nearly one rigid prop
				t.Fail()
			}
		})
	}
}

type stackPair struct {
	a, b      string
	direction int
}

func pairsOf(m *tilemap.Map) map[stackPair]bool {
	pairs := map[stackPair]bool{}
	for _, c := range testkit.Cells(m) {
		for d, near := range m.Grid().Neighbors(c) {
			if m.Contains(near) {
				pairs[stackPair{m.At(c), m.At(near), d}] = true
			}
		}
	}
	return pairs
}

func TestAPinnedObjectGetsItsGround(t *testing.T) {
	examples := testkit.Maps(t, filepath.Join(testkit.Root(), "examples", "tiled"), nil)
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	spec := examples[0].Spec()
	spec.Names = []string{"(empty)", "Places/@start"}
	spec.Tiles = make([]tilemap.Tile, len(spec.Tiles))
	spec.Tiles[10*spec.Width+10] = 1
	m := testkit.Must(model.Generate(t.Context(), generate.Request{Pins: testkit.Must(tilemap.New(spec))(t)}))(t)
	if got, want := m.At(tilemap.Cell{X: 10, Y: 10}), examples[0].At(examples[0].Find(tilemap.Start)[0]); got != want {
		t.Errorf("the pinned cell has %q, want %q", got, want)
	}
}

// The examples are walled in.
func TestAStartAndAGoalSeldomCostTheStyle(t *testing.T) {
	examples := testkit.Maps(t, filepath.Join(testkit.Root(), "examples", "tiled"), nil)
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	open := 0
	for _, m := range batch(t, model, generate.Request{Seed: 1}, testkit.Sweep(10, 30)) {
		isGap := func(c tilemap.Cell) bool { return c.X*c.Y == 0 && m.At(c) != examples[0].At(tilemap.Cell{}) }
		if slices.ContainsFunc(testkit.Cells(m), isGap) {
			open++
		}
	}
	if open > 1 {
		t.Errorf("%d of 30 maps are open at the top or the left", open)
	}
}
