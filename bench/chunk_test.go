//go:build unix

package bench

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// endlessGames are the worlds that are timed: a legend of testdata/legends, a rule, and some real files.
var endlessGames = [][]string{
	{"", "walk", "rooms.txt"},
	{"phaser-town", "walk", "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"},
	{"manaworld", "walk", "games/manaworld/maps/010-1.tmx", "games/manaworld/maps/011-1.tmx"},
	{"tuxemon", "walk", "games/tuxemon/maps"},
}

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
	for _, game := range endlessGames {
		var legend *tilemap.Legend
		if game[0] != "" {
			legend = testkit.Must(mapfile.ReadLegend(filepath.Join(testkit.Root(), "testdata", "legends", game[0]+".json")))(b)
		}
		var examples []*tilemap.Map
		for _, file := range game[2:] {
			examples = append(examples, testkit.Maps(b, testkit.Data(b, file), legend)...)
		}
		b.Run(cmp.Or(game[0], "rooms"), func(b *testing.B) { timeChunks(b, examples, game[1]) })
	}
	mario := testkit.Maps(b, testkit.Data(b, "vglc/smb"), marioLegend(b, bodies[0]))
	b.Run("mario", func(b *testing.B) { timeChunks(b, mario, "platformer") })
}

// BenchmarkHundredThousandChunks reports the heap after the first thousand chunks of rooms, and after the last.
func BenchmarkHundredThousandChunks(b *testing.B) {
	w := endlessWorld(b, testkit.Maps(b, testkit.Data(b, "rooms.txt"), nil), testkit.Must(rulebook.Named("walk"))(b), 1)
	for b.Loop() {
		for i := range int32(100_000) {
			testkit.Must(w.Chunk(b.Context(), i/25, i%25))(b)
			if i == 999 || i == 99_999 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				b.ReportMetric(float64(stats.HeapAlloc)/1e6, fmt.Sprint("MB-after-", i+1))
			}
		}
	}
}
