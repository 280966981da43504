package generate_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Small random examples reach the corners that real ones do not: tiles that cannot go on, and maps that meet themselves at once.
func TestRandomExamplesWrapAndGrowOrSayWhyNot(t *testing.T) {
	made := 0
	for seed := range testkit.Sweep(60, 1500) {
		r := rng.New(5, "joining", seed)
		tiles := []string{"..#", "....#ab", "....#abcdefghijklmnopqr"}
		example := testkit.Random(t, r, testkit.Grids[seed%6], 2+r.Intn(9), 2+r.Intn(9), tiles[r.Intn(3)])
		model := learn(t, example)
		request := generate.Request{Seed: uint64(seed), Budget: 30, Window: 2 + r.Intn(4)/3}
		if r.Intn(2) == 0 {
			request.Rules = []tilemap.Rule{walk}
		}
		g := generate.Growth{Map: example, Left: 2 * r.Intn(3), Top: 2 * r.Intn(2), Right: r.Intn(4), Bottom: r.Intn(9), Overlap: r.Intn(2)}
		if seed%12 < 6 {
			request.Grow = &g
		} else {
			request.Wrap = testkit.Wraps[r.Intn(3)]
			request.Width = 4 + 2*r.Intn(9)
			request.Height = 4 + 2*r.Intn(9)
		}
		m, err := model.Generate(t.Context(), request)
		if errors.As(err, new(*tilemap.LimitError)) || errors.As(err, new(*tilemap.ImpossibleError)) || errors.As(err, new(*tilemap.InputError)) {
			continue
		}
		made++
		again := testkit.Must(model.Generate(t.Context(), request))(t)
		if !slices.Equal(testkit.Must(m, err)(t).Tiles(), again.Tiles()) {
			t.Fatalf("seed %d gives two maps", seed)
		}
		if request.Grow != nil {
			checkGrown(t, m, g)
		}
		warned := len(m.Origin().Warnings) > len(example.Origin().Warnings)
		if piece := seam(testkit.Doubled(t, m), request.Window, example); piece != "" && !warned {
			t.Fatalf("seed %d: the example lacks %q:\n%s", seed, piece, testkit.Rows(t, m))
		}
	}
	if made < 20 {
		t.Errorf("only %d maps were made", made)
	}
}
