package bench

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// BenchmarkKeys judges 20 random dungeons of each kind, of 128×128 cells. It reports the slowest, and
// how many were unknown, or passed with the search for traps unfinished.
func BenchmarkKeys(b *testing.B) {
	for _, kind := range []struct {
		name string
		testkit.Dungeon
	}{
		{"16 names", testkit.Dungeon{Named: true, Keys: 16, Locks: 16, Loops: 10}},
		{"16 names, 20 ledges", testkit.Dungeon{Named: true, Keys: 16, Locks: 16, Loops: 20, Ledges: 20, KeysAtTheStart: true}},
		{"12 keys, 12 locks", testkit.Dungeon{Keys: 12, Locks: 12}},
		{"12 keys, 12 locks, 20 ledges", testkit.Dungeon{Keys: 12, Locks: 12, Loops: 20, Ledges: 20, KeysAtTheStart: true}},
		{"12 keys, 40 locks", testkit.Dungeon{Keys: 12, Locks: 40, Loops: 10, KeysAtTheStart: true}},
		{"12 keys, 24 locks, 12 collectables", testkit.Dungeon{Keys: 12, Locks: 24, Collectables: 12, KeysAtTheStart: true}},
		{"12 keys, 40 locks, 12 collectables", testkit.Dungeon{Keys: 12, Locks: 40, Loops: 10, Collectables: 12, KeysAtTheStart: true}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var slowest time.Duration
			counts := map[string]float64{}
			for seed := range uint64(20) {
				m := kind.Map(b, seed)
				began := time.Now()
				report, err := playable.ExamineWalk(b.Context(), m, playable.WalkOptions{})
				slowest = max(slowest, time.Since(began))
				counts[outcomeOfWalk(b, report, err)]++
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slowest.Seconds(), "s-slowest")
			for outcome, n := range counts {
				b.ReportMetric(n, outcome)
			}
		})
	}
}

func outcomeOfWalk(b *testing.B, report *playable.WalkReport, err error) string {
	unsure := func(note string) bool { return strings.Contains(note, "there may be some") }
	switch {
	case errors.As(err, new(*tilemap.LimitError)):
		return "unknown"
	case err != nil:
		b.Fatal(err)
	case !report.Playable:
		return "no"
	case slices.ContainsFunc(report.Notes, unsure):
		return "yes-traps-unknown"
	}
	return "yes"
}
