package mapnet_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestATraceIsWhatTheNetDoes(t *testing.T) {
	for _, set := range []string{"dungeon", "meadow", "island"} {
		chain := learn(t, testkit.Must(builtin.Maps(set))(t), true)
		n := build(t, chain, 5, 4)
		for seed := range uint64(10) {
			got, want := mapnet.Trace(chain, 5, 4, seed), testkit.Must(n.Watch(t.Context(), seed))(t)
			for _, f := range slices.Concat(got, want) {
				slices.SortFunc(f.Reads, func(a, b tilemap.Cell) int { return a.X - b.X + 8*(a.Y-b.Y) })
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, seed %d: the trace is\n%v, and the net fires\n%v", set, seed, got, want)
			}
		}
	}
}
