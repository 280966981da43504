package generate_test

import (
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/testkit"
)

func TestASinglePercentageIsRounded(t *testing.T) {
	model := learn(t, testkit.Text(t, "", "aabb aabb bbaa"))
	share := func(tile string, percent float64) generate.Bound {
		return generate.Bound{Tile: tile, Min: percent, Max: percent, Percent: true}
	}
	for _, tt := range []struct {
		bounds   []generate.Bound
		min, max int // of 49 cells
	}{
		{[]generate.Bound{share("a", 10)}, 5, 5},
		{[]generate.Bound{share("a", 25)}, 12, 12},
		{[]generate.Bound{share("a", 50), share("b", 50)}, 24, 25},
	} {
		m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 7, Height: 7, Bounds: tt.bounds}))(t)
		if n := count(t, m, "a"); n < tt.min || n > tt.max {
			t.Errorf("%v: got %d", tt.bounds, n)
		}
	}
}
