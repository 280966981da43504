package bench

import (
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// BenchmarkWorkshop times, in a browser, the first map and the rerolls of layered games, and the frames of a pan at 512×512.
func BenchmarkWorkshop(b *testing.B) {
	testkit.Data(b, "games")
	for line := range strings.Lines(testkit.Workshop(b, "test/speed.js")) {
		words := strings.Fields(line)
		b.ReportMetric(testkit.Must(strconv.ParseFloat(words[0], 64))(b), words[1])
	}
	b.ReportMetric(0, "ns/op")
}
