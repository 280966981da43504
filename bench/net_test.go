package bench

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/mapfile"
)

func marioNet(b *testing.B, width, height int) *mapnet.Net {
	legend := testkit.Must(mapfile.ReadLegend("../examples/legends/mario-five.json"))(b)
	chain := testkit.Must(markov.Learn(b.Context(), testkit.Maps(b, testkit.Data(b, "vglc/smb"), legend), markov.AsDrawn, true))(b)
	return testkit.Must(mapnet.Build(b.Context(), chain, width, height, ""))(b)
}

func saveNet(b *testing.B, n *mapnet.Net) string {
	path := filepath.Join(b.TempDir(), "net.pnml")
	f := testkit.Must(os.Create(path))(b)
	if err := n.Write(b.Context(), f); err != nil || f.Close() != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkNetPaper exports, loads and runs the paper's example.
func BenchmarkNetPaper(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(peakMemory(func() {
			f := testkit.Must(os.Open(saveNet(b, marioNet(b, 210, 12))))(b)
			net, _, err := petri.Read(b.Context(), "", f)
			if err == nil {
				_, _, _, err = testkit.Must(mapnet.Open("", net))(b).Generate(b.Context(), mapnet.Options{Steps: petri.MaxSteps})
			}
			if err != nil || f.Close() != nil {
				b.Fatal(err)
			}
		})/(1<<20), "MB")
	}
}

// firingRate returns firings a second, over whole runs.
func firingRate(b *testing.B, n *mapnet.Net) float64 {
	run, random, steps := petri.NewRun(n.Net), markov.Stream(1, 0), 0
	seconds := 0.0
	for runtime.GC(); steps < 2_000_000; run.Reset() {
		seconds += timed(func() { steps += testkit.Must(run.Play(b.Context(), random, petri.MaxSteps, nil))(b) }).Seconds()
	}
	return float64(steps) / seconds
}

func BenchmarkNetFiring(b *testing.B) {
	small, large, peers := marioNet(b, 10, 10), marioNet(b, 250, 100), marioNet(b, 5, 4)
	_, rate, _ := strings.Cut(testkit.Node(b, "", "bench", "pm4js", "pm4js.js", saveNet(b, peers), "1000"), "\n")
	peer := testkit.Must(strconv.ParseFloat(strings.TrimSpace(rate), 64))(b)
	for b.Loop() {
		b.ReportMetric(firingRate(b, small)/firingRate(b, large), "x-cost-at-25000-cells")
		own := firingRate(b, peers)
		b.ReportMetric(own, "firings/s")
		b.ReportMetric(own/peer, "x-pm4js")
	}
	b.ReportMetric(float64(len(peers.Transitions)), "transitions")
	b.ReportMetric(peer, "pm4js-firings/s")
}
