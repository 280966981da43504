//go:build unix

package bench

import (
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// timeChunks reports the CPU time to make a world, and then for a chunk along a straight line and far from any other.
func timeChunks(b *testing.B, examples []*tilemap.Map, rule string) {
	var w *generate.World
	made := processMilliseconds(func() { w = endlessWorld(b, examples, testkit.Must(rulebook.Named(rule))(b), 1) })
	var x int32
	each := func(chunks int, stride int32) float64 {
		return processMilliseconds(func() {
			for range chunks {
				x += stride
				y := x / 25 // so that it meets every row of the blocks
				if w.Strip() != "" {
					y = 0
				}
				testkit.Must(w.Chunk(b.Context(), x, y))(b)
			}
		}) / float64(chunks)
	}
	chunks := 50
	if len(examples[0].Names()) == 2 {
		chunks = 550
	} else if w.Strip() != "" {
		chunks = 18 // three spans
	}
	for b.Loop() {
		b.ReportMetric(made, "world-ms")
		b.ReportMetric(each(chunks, 1), "walking-ms")
		b.ReportMetric(each(chunks/5, 1001), "cold-ms")
	}
}

// BenchmarkChunk times chunks of 32×32, or of 32 columns of a strip.
func BenchmarkChunk(b *testing.B) {
	oneCore(b)
	b.Run("rooms", func(b *testing.B) { timeChunks(b, testkit.Maps(b, testkit.Data(b, "rooms.txt"), nil), "walk") })
	for _, g := range testkit.RealGames {
		examples, _ := g.Examples(b)
		b.Run(g.Name, func(b *testing.B) { timeChunks(b, examples, g.Rule) })
	}
	mario := testkit.Maps(b, testkit.Data(b, "vglc/smb"), marioLegend(b, bodies[0]))
	b.Run("mario", func(b *testing.B) { timeChunks(b, mario, "platformer") })
}
