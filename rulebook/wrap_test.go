package rulebook_test

import (
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAGeneratedRingIsPlayedAllTheWayRound(t *testing.T) {
	const width = 60
	model := testkit.Must(generate.Learn(t.Context(), testkit.Must(builtin.Maps("meadow"))(t), generate.LearnOptions{}))(t)
	book := &rulebook.Book{Platformer: &playable.PlatformerOptions{}}
	draw := func(r generate.Request) *tilemap.Map {
		r.Width = width
		r.Wrap = tilemap.WrapX
		generator := testkit.Must(model.Generator(t.Context(), book.Order(t.Context(), model, r, rulebook.OrderOptions{})))(t)
		return testkit.Must(generator.Map(t.Context(), 0))(t)
	}
	for seed := range uint64(3) {
		v := testkit.Must(book.Rule()(t.Context(), draw(generate.Request{Seed: seed})))(t)
		columns := map[int]bool{}
		for _, c := range v.Path {
			columns[c.X] = true
		}
		if !v.Playable || len(columns) != width {
			t.Errorf("seed %d: playable %t, by a path through %d of %d columns", seed, v.Playable, len(columns), width)
		}
	}
	asked := draw(generate.Request{Bounds: []generate.Bound{{Tile: "G", Min: 1, Max: 1}}})
	if goals := asked.Find(tilemap.Goal); len(goals) != 1 {
		t.Errorf("one goal was asked for, and the map has %v", goals)
	}
}
