package rulebook

import (
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// orderLap leaves the goal out of a level that wraps in the direction of play, so that the player has to make a lap.
// The examples have their goals near the far end, which on a ring is a few steps behind the start.
// A request that has pins, or that counts the goal, is left as it is.
func orderLap(edge playable.Edge, model *generate.Model, r *generate.Request) {
	wrap := tilemap.Wrap(strings.ToLower(string(r.Wrap)))
	joined := wrap.X()
	if edge == playable.Top || edge == playable.Bottom {
		joined = wrap.Y()
	}
	if !joined || r.Pins != nil {
		return
	}
	hasGoal := false
	for _, m := range model.Examples() {
		if m.Find(tilemap.Exit) != nil { // such a level is played from exit to exit, and not by laps
			return
		}
		for _, goal := range marks.Find(m, tilemap.Goal) {
			if isCounted(m, goal, r) {
				return
			}
			hasGoal = true
		}
	}
	if hasGoal {
		r.Tags = append(slices.Clip(r.Tags), generate.TagBound{Tag: tilemap.Goal})
	}
}

// isCounted reports whether a request has a bound on one of an example's marks.
func isCounted(m *tilemap.Map, k marks.Mark, r *generate.Request) bool {
	if slices.ContainsFunc(r.Tags, func(b generate.TagBound) bool { return strings.EqualFold(b.Tag, k.Tag) }) {
		return true
	}
	if k.Object == nil {
		return slices.ContainsFunc(r.Bounds, func(b generate.Bound) bool {
			return b.Tile == m.At(k.Cells[0]) || m.Legend().Has(b.Tile, k.Tag)
		})
	}
	return slices.ContainsFunc(r.Objects, func(b generate.ObjectBound) bool {
		class, _, _ := strings.Cut(b.Class, "#")
		names := []string{k.Object.Class, k.Object.Name, k.Object.Layer}
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(class, name) })
	})
}
