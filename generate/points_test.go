package generate_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

func pointsOf(o tilemap.Object) (cells []tilemap.Cell) {
	for _, p := range o.Properties {
		var c tilemap.Cell
		if _, err := fmt.Sscanf(p.Value, "%d,%d", &c.X, &c.Y); err == nil && p.Type == "Point" {
			cells = append(cells, c)
		}
	}
	return cells
}

// floodFrom returns the cells that are joined to one, by cells that are not solid.
func floodFrom(m *tilemap.Map, from tilemap.Cell) map[tilemap.Cell]bool {
	solid := marks.Mask(m, tilemap.Solid)
	seen := map[tilemap.Cell]bool{}
	for queue := []tilemap.Cell{from}; len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; m.Contains(c) && !seen[c] && !solid[c.Y*m.Width()+c.X] {
			seen[c] = true
			queue = append(queue, m.Grid().Neighbors(c)...)
		}
	}
	return seen
}

// checkPatrols reads a map back from its file, where each new enemy must have the same points and be able to get to them.
func checkPatrols(t *testing.T, m *tilemap.Map, old []tilemap.Object) (away int) {
	t.Helper()
	again := testkit.Maps(t, saved(t, "map.ldtk", m), m.Legend())[0]
	for _, o := range m.Objects() {
		if o.Class != "Enemy" || slices.ContainsFunc(old, func(other tilemap.Object) bool { return other.ID == o.ID }) {
			continue
		}
		same := func(other tilemap.Object) bool { return other.At == o.At && slices.Equal(pointsOf(other), pointsOf(o)) }
		if !slices.ContainsFunc(again.Objects(), same) {
			t.Errorf("the file lacks the enemy at %v with the points %v", o.At, pointsOf(o))
		}
		reached := floodFrom(again, o.At)
		for _, c := range pointsOf(o) {
			if !reached[c] {
				t.Errorf("the enemy at %v cannot get to %v", o.At, c)
			}
			if c != o.At {
				away++
			}
		}
	}
	return away
}

func TestPatrolsKeepToOpenGround(t *testing.T) {
	example := testkit.Maps(t, testkit.Data(t, "ldtk/Entities.ldtk"), testkit.GameLegend(t, "ldtk-entities"))[0]
	model := learn(t, example)
	maps := batch(t, model, generate.Request{Seed: 1}, 3)
	away := 0
	for _, m := range maps {
		away += checkPatrols(t, m, nil)
	}
	if away < 10 {
		t.Errorf("only %d points are away from their enemies", away)
	}
	grown := testkit.Must(model.Generate(t.Context(), generate.Request{Grow: &generate.Growth{Map: example, Left: 30}}))(t)
	checkPatrols(t, grown, example.Objects())
	checkPatrols(t, testkit.Must(model.Redraw(t.Context(), generate.Request{}, example, testkit.Cells(example)))(t), example.Objects())

	// Points go on moving with their enemy.
	by := tilemap.Cell{X: 2, Y: 1}
	shifted := testkit.Maps(t, saved(t, "map.ldtk", testkit.Shifted(t, maps[0], maps[0].Width()+2, maps[0].Height()+1, by)), nil)[0]
	for _, o := range maps[0].Objects() {
		for _, c := range pointsOf(o) {
			want := tilemap.Cell{X: c.X + by.X, Y: c.Y + by.Y}
			has := func(other tilemap.Object) bool { return slices.Contains(pointsOf(other), want) }
			if o.Class == "Enemy" && !slices.ContainsFunc(shifted.Objects(), has) {
				t.Errorf("the point %v did not move with its enemy", c)
			}
		}
	}
}
