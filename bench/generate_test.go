package bench

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// wfc returns the median time of an attempt by the npm package wavefunctioncollapse,
// with the examples side by side as its sample.
func wfc(b *testing.B, examples []*tilemap.Map, n, width, height, attempts int) time.Duration {
	b.Helper()
	rows := make([]string, examples[0].Height())
	for _, m := range examples {
		for y, row := range strings.Fields(testkit.Rows(b, m)) {
			rows[y] += row
		}
	}
	job := testkit.Must(json.Marshal(map[string]any{"rows": rows, "n": n, "width": width, "height": height, "attempts": attempts}))(b)
	var result struct{ Milliseconds float64 }
	if err := json.Unmarshal([]byte(testkit.Node(b, string(job), "bench", "wavefunctioncollapse", "wfc.js")), &result); err != nil {
		b.Fatal(err)
	}
	return time.Duration(result.Milliseconds * float64(time.Millisecond))
}

func reportRatio(b *testing.B, peer time.Duration, name string) {
	b.ReportMetric(peer.Seconds()*1000, name+"-ms")
	b.ReportMetric(float64(peer)*float64(b.N)/float64(b.Elapsed()), "x-"+name)
}

func oneCore(b *testing.B) {
	cores := runtime.GOMAXPROCS(1)
	b.Cleanup(func() { runtime.GOMAXPROCS(cores) })
}

func BenchmarkMario(b *testing.B) {
	oneCore(b)
	examples := testkit.Mario(b)
	model := testkit.Must(generate.Learn(b.Context(), examples, generate.LearnOptions{}))(b)
	book := testkit.Must(rulebook.Named("platformer"))(b)
	r := book.Order(b.Context(), model, generate.Request{Width: 200, Height: 14, Seed: 1}, rulebook.OrderOptions{})
	g := testkit.Must(model.Generator(b.Context(), r))(b)
	peer := wfc(b, examples, 2, 200, 14, 9)
	for i := 0; b.Loop(); i++ {
		testkit.Must(g.Map(b.Context(), i))(b)
	}
	reportRatio(b, peer, "wfc")
}

// rooms returns the example, and a function that makes a connected map from it, set-up included.
func rooms(b *testing.B) ([]*tilemap.Map, func(side, seed int)) {
	examples := testkit.Maps(b, testkit.Data(b, "rooms.txt"), nil)
	model := testkit.Must(generate.Learn(b.Context(), examples, generate.LearnOptions{}))(b)
	return examples, func(side, seed int) {
		r := generate.Request{Width: side, Height: side, Seed: uint64(seed), Rules: []tilemap.Rule{playable.Walk(playable.WalkOptions{})}}
		testkit.Must(model.Generate(b.Context(), r))(b)
	}
}

func BenchmarkRooms(b *testing.B) {
	oneCore(b)
	examples, draw := rooms(b)
	peer := wfc(b, examples, 3, 256, 256, 1)
	for i := 0; b.Loop(); i++ {
		draw(256, i)
	}
	reportRatio(b, peer, "wfc")
}

// BenchmarkScaling reports what each of two tenfold steps in cells, up to 2048×2048,
// multiplies the time and the peak of the heap by.
func BenchmarkScaling(b *testing.B) {
	_, draw := rooms(b)
	var seconds, memory [3]float64
	for i := 0; b.Loop(); i++ {
		for step, side := range []int{205, 648, 2048} {
			const seeds = 3
			start := time.Now()
			for seed := range seeds {
				draw(side, i*seeds+seed)
			}
			seconds[step] += time.Since(start).Seconds()
			memory[step] += peakMemory(func() { draw(side, i) })
		}
	}
	for step, name := range []string{"648/205", "2048/648"} {
		b.ReportMetric(seconds[step+1]/seconds[step], "time-"+name)
		b.ReportMetric(memory[step+1]/memory[step], "memory-"+name)
	}
	b.ReportMetric(seconds[2]/3/float64(b.N), "s-2048")
	b.ReportMetric(memory[2]/float64(b.N)/(1<<20), "MB-2048")
}

// peakMemory returns the most bytes of heap in use during some work, garbage included.
func peakMemory(work func()) float64 {
	runtime.GC()
	runtime.GC() // the second empties the pools
	done := make(chan bool)
	peak := make(chan uint64)
	go func() {
		var most uint64
		for running := true; running; {
			select {
			case running = <-done:
			case <-time.After(2 * time.Millisecond):
			}
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			most = max(most, stats.HeapAlloc)
		}
		peak <- most
	}()
	work()
	close(done)
	return float64(<-peak)
}

// BenchmarkPins reports what each of two fourfold steps in cells, up to 800×500, multiplies the time
// by, when one cell in 20 is pinned as in another generated map.
func BenchmarkPins(b *testing.B) {
	model := testkit.Must(generate.Learn(b.Context(), testkit.Maps(b, testkit.Data(b, "rooms.txt"), nil), generate.LearnOptions{}))(b)
	var seconds [3]float64
	for b.Loop() {
		for step := range seconds {
			spec := testkit.Must(model.Generate(b.Context(), generate.Request{Width: 200 << step, Height: 125 << step}))(b).Spec()
			spec.Names = append(slices.Clip(spec.Names), "*")
			random := rng.New(0, "pins", step)
			for i := range spec.Tiles {
				if random.Intn(20) > 0 {
					spec.Tiles[i] = tilemap.Tile(len(spec.Names) - 1)
				}
			}
			start := time.Now()
			testkit.Must(model.Generate(b.Context(), generate.Request{Seed: 1, Pins: testkit.Must(tilemap.New(spec))(b)}))(b)
			seconds[step] = time.Since(start).Seconds()
		}
	}
	b.ReportMetric(seconds[1]/seconds[0], "time-400/200")
	b.ReportMetric(seconds[2]/seconds[1], "time-800/400")
	b.ReportMetric(seconds[2], "s-800")
}
