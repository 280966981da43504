package generate_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

const lawn, tallGrass = "Ground/art:1", "Ground/art:2"

// meadowWithEncounters has fields of tall grass, each with a zone of just its size.
func meadowWithEncounters(t *testing.T) *tilemap.Map {
	t.Helper()
	spec := tilemap.Spec{Width: 24, Height: 16, Names: []string{lawn, tallGrass}, Tiles: make([]tilemap.Tile, 24*16)}
	spec.Legend = testkit.Must(tilemap.ParseLegend("l.json", []byte(`{"version": 2, "view": "top"}`)))(t)
	for i, field := range []canvas.Rect{{X0: 3, Y0: 3, X1: 8, Y1: 6}, {X0: 12, Y0: 2, X1: 15, Y1: 9}, {X0: 6, Y0: 11, X1: 19, Y1: 13}} {
		zone := tilemap.Object{ID: strconv.Itoa(i + 1), Layer: "Events", Class: "event", At: tilemap.Cell{X: field.X0, Y: field.Y0}}
		zone.Properties = []tilemap.Property{{Name: "act", Value: "encounter"}}
		for x, y := range field.Cells() {
			spec.Tiles[y*spec.Width+x] = 1
			zone.Cells = append(zone.Cells, tilemap.Cell{X: x, Y: y})
		}
		spec.Objects = append(spec.Objects, zone)
	}
	return testkit.Must(tilemap.New(spec))(t)
}

func TestZonesCoverTheArtThatTheyFollow(t *testing.T) {
	for i, m := range batch(t, learn(t, meadowWithEncounters(t)), generate.Request{Width: 30, Height: 20, Seed: 1}, 4) {
		var covered []tilemap.Cell
		for _, o := range m.Objects() {
			covered = append(covered, o.Cells...)
			if o.Class != "event" || len(o.Properties) != 1 {
				t.Fatalf("map %d has the object %+v", i, o)
			}
		}
		for _, at := range testkit.Cells(m) {
			if covered == nil || slices.Contains(covered, at) != (m.At(at) == tallGrass) {
				t.Fatalf("map %d: the zones and the tall grass differ at %v", i, at)
			}
		}
	}
}
