package bench

import (
	"context"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// arenas returns some boards in the style of the built-in arenas, made on two cores.
func arenas(b *testing.B, side, count int, turns *playable.Range) (maps []*tilemap.Map) {
	model := testkit.Must(generate.Learn(b.Context(), testkit.Must(builtin.Maps("arena"))(b), generate.LearnOptions{}))(b)
	r := generate.Request{Width: side, Height: side, Seed: 1}
	book := rulebook.Book{Chase: &playable.ChaseOptions{Turns: turns}}
	r = book.Order(b.Context(), model, r, rulebook.OrderOptions{})
	g := testkit.Must(model.Generator(b.Context(), r))(b)
	err := batch.Run(b.Context(), 2, batch.Shard{}.Items(count), func(ctx context.Context, i int) *tilemap.Map {
		m, _ := g.Map(ctx, i)
		return m
	}, func(m *tilemap.Map) error {
		maps = append(maps, m)
		return nil
	})
	if err != nil || slices.Contains(maps, nil) {
		b.Fatal("a map was not made: ", err)
	}
	return maps
}

func BenchmarkOrderRare(b *testing.B) {
	twelve := &playable.Range{Min: 12, Max: 12}
	unsteered := 0
	nearest := 1.0
	for _, m := range arenas(b, 12, 3000, nil) {
		if testkit.Must(playable.Chase(playable.ChaseOptions{Turns: twelve})(b.Context(), m))(b).Playable {
			unsteered++
		}
	}
	for b.Loop() {
		maps := arenas(b, 12, 20, twelve)
		for i, m := range maps {
			for _, other := range maps[:i] {
				nearest = min(nearest, measure.Difference(m, other))
			}
		}
	}
	b.ReportMetric(float64(unsteered), "unsteered-of-3000")
	b.ReportMetric(100*nearest, "%-nearest-pair")
}

func BenchmarkOrderCommon(b *testing.B) {
	for b.Loop() {
		arenas(b, 18, 1, &playable.Range{Min: 14, Max: 14})
	}
}
