package generate_test

import (
	"math"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/measure"
	"github.com/quarry-maps/quarry/internal/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestOneSmallExampleIsEnough(t *testing.T) {
	for _, example := range testkit.Maps(t, testkit.Data(t, "tiled/examples"), nil) {
		t.Run(example.Origin().File, func(t *testing.T) {
			t.Parallel()
			examples := []*tilemap.Map{example}
			model, shares, windows := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t), measure.Shares(examples), measure.NewWindows(examples)
			var off, copying float64
			tiles, plain, pairs := 1.0, measure.Commonest(shares), pairsOf(example)
			for i := range 40 {
				side := []int{64, 256}[i/20]
				m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: side, Height: side, Seed: uint64(i % 20)}))(t)
				own, used := measure.Shares([]*tilemap.Map{m}), 0.0
				for _, share := range own {
					used += math.Ceil(share)
				}
				copied, busy := windows.Copied(m)
				off, tiles, copying = max(off, math.Abs((1-own[plain])/(1-shares[plain])-1)), min(tiles, used/float64(len(shares))), max(copying, float64(copied)/float64(busy))
				for pair := range pairsOf(m) {
					if !pairs[pair] {
						t.Fatalf("map %d has the seam %v", i, pair)
					}
				}
			}
			if t.Logf("at worst: share off by %.2f, %.2f of the tiles, %.3f copied", off, tiles, copying); off > .35 || tiles < .6 || copying > .1 {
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
