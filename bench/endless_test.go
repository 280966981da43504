package bench

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func endlessWorld(t testing.TB, examples []*tilemap.Map, book *rulebook.Book, seed uint64) *generate.World {
	t.Helper()
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	return testkit.Must(model.World(t.Context(), testkit.Must(book.OrderWorld(generate.WorldRequest{Seed: seed}))(t)))(t)
}

// runThrough joins the runs of some chunks, from chunk 0,0 on by a step. It returns them as a job for Phaser, on
// a level with a chunk to spare before them and two after, and where the feet should end.
func runThrough(t *testing.T, w *generate.World, step tilemap.Cell, chunks int) (job map[string]any, feet [2]float64) {
	t.Helper()
	first := tilemap.Cell{X: -step.X, Y: (chunks + 1) * step.Y}
	level := testkit.Stitch(t, w, int32(first.X), int32(first.Y), 1+(chunks+2)*step.X, 1-(chunks+2)*step.Y)
	width, height := w.Size()
	tile := level.Legend().Movement().Tile
	inLevel := func(f playable.Footing, chunk int) [2]float64 {
		return [2]float64{f.X + tile*float64((chunk*step.X-first.X)*width), f.Y + tile*float64((chunk*step.Y-first.Y)*height)}
	}
	var run playable.Run
	var from *playable.Footing
	for i := range chunks {
		crossing := testkit.Must(rulebook.Cross(t.Context(), w, int32(i*step.X), int32(i*step.Y), from))(t)
		if from == nil {
			run.Track = [][2]float64{inLevel(crossing.Start, 0)}
		}
		run.Inputs = append(run.Inputs, crossing.Inputs...)
		from = &crossing.End
	}
	return replayJob(level, run), inLevel(*from, chunks)
}

// The buttons of 50 chunks are pressed in Phaser without a break, and the body must end where the last run says.
func TestFiftyChunksAreOneRunInPhaser(t *testing.T) {
	var jobs []map[string]any
	var want [][2]float64
	for i, body := range bodies[:testkit.Sweep(1, len(bodies))] {
		mario := testkit.Maps(t, testkit.Data(t, "vglc/smb"), marioLegend(t, body))
		across := endlessWorld(t, mario, &rulebook.Book{Platformer: &playable.PlatformerOptions{}}, uint64(i))
		job, feet := runThrough(t, across, tilemap.Cell{X: 1}, 50)
		jobs, want = append(jobs, job), append(want, feet)

		tower := []*tilemap.Map{testkit.Tower(t, body)}
		upwards := endlessWorld(t, tower, &rulebook.Book{Platformer: &playable.PlatformerOptions{Goal: playable.Top}}, uint64(i))
		job, feet = runThrough(t, upwards, tilemap.Cell{Y: -1}, testkit.Sweep(5, 50))
		jobs, want = append(jobs, job), append(want, feet)
	}
	type ending struct {
		Fate  string
		Frame int
		Feet  [2]float64
	}
	for i, got := range inArcade[ending](t, jobs) {
		off := math.Hypot(got.Feet[0]-want[i][0], got.Feet[1]-want[i][1])
		t.Logf("run %d: after %d frames the body is %.2g pixels from where it should be", i, got.Frame, off)
		if got.Fate != "" || off > .1 {
			t.Errorf("run %d ends as %+v, and should at %v", i, got, want[i])
		}
	}
}

// endlessGames are the worlds that are timed: a legend of testdata/legends, a rule, and some real files.
var endlessGames = [][]string{
	{"", "walk", "rooms.txt"},
	{"phaser-town", "walk", "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"},
	{"manaworld", "walk", "games/manaworld/maps/010-1.tmx", "games/manaworld/maps/011-1.tmx"},
	{"tuxemon", "walk", "games/tuxemon/maps"},
}

// BenchmarkChunk times chunks of 32×32 along a straight line, and far from any that was made before.
func BenchmarkChunk(b *testing.B) {
	oneCore(b)
	time := func(name string, examples []*tilemap.Map, rule string) {
		w := endlessWorld(b, examples, testkit.Must(rulebook.Named(rule))(b), 1)
		var x int32
		for _, how := range []struct {
			name   string
			stride int32
		}{{"walking", 1}, {"cold", 1001}} {
			b.Run(name+"/"+how.name, func(b *testing.B) {
				for i := int32(0); b.Loop(); i++ {
					x += how.stride
					y := x / 25 // so that it meets every row of the blocks
					if w.Strip() != "" {
						y = 0
					}
					testkit.Must(w.Chunk(b.Context(), x, y))(b)
				}
			})
		}
	}
	for _, game := range endlessGames {
		var legend *tilemap.Legend
		if game[0] != "" {
			legend = testkit.Must(mapfile.ReadLegend(filepath.Join(testkit.Root(), "testdata", "legends", game[0]+".json")))(b)
		}
		var examples []*tilemap.Map
		for _, file := range game[2:] {
			examples = append(examples, testkit.Maps(b, testkit.Data(b, file), legend)...)
		}
		time(cmp.Or(game[0], "rooms"), examples, game[1])
	}
	time("mario", testkit.Maps(b, testkit.Data(b, "vglc/smb"), marioLegend(b, bodies[0])), "platformer")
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
