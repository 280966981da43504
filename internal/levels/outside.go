package levels

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A dungeon may have open ground round its walls, which no player ever treads. An exit on a side where the examples have
// none is easiest to make through that ground, and the level then dissolves into it. So such a world is made without it.

// walledUp returns the examples with their commonest tile in place of that ground. It returns nil if there is none, or
// that tile is not solid, or it would make a pair that they lack. The same wall over other layers is no such pair.
func (mk *maker) walledUp() (walled []*tilemap.Map) {
	counts := map[string]int{}
	wall := ""
	for _, m := range mk.examples {
		for _, t := range m.Tiles() {
			name := m.Names()[t]
			counts[name]++
			if counts[name] > counts[wall] {
				wall = name
			}
		}
	}
	if !mk.Model.Legend().Has(wall, tilemap.Solid) {
		return nil
	}
	for _, m := range mk.examples {
		walled = append(walled, withOutside(m, wall))
	}
	own, _ := stack.Parse(wall)
	isWall := func(name string) bool {
		parts, _ := stack.Parse(name)
		return len(own) == 1 && slices.Contains(parts, own[0])
	}
	for p := range pairsIn(walled) {
		if !mk.pairs[p] && p.other != "" && (!isWall(p.own) || !isWall(p.other)) { // "" is off the map
			return nil
		}
	}
	if slices.Equal(walled, mk.examples) {
		return nil
	}
	return walled
}

// leaveOutOutside finds the usual axes and, if the world needs another, learns from the examples without their outside.
func (mk *maker) leaveOutOutside(ctx context.Context) (err error) {
	mk.usual = usualAxes(mk.examples)
	if mk.sideView {
		return nil
	}
	walled := mk.walledUp()
	if walled == nil {
		return nil
	}
	usual := usualAxes(walled)
	if (mk.Columns == 1 || usual[right]) && (mk.Rows == 1 || usual[bottom]) {
		return nil
	}
	mk.usual = usual
	mk.examples = walled
	mk.Model, err = generate.Learn(ctx, walled, generate.LearnOptions{})
	return err
}

// withOutside returns a map with some tile in each open region that lies on its border and has no object, if another region has one.
func withOutside(m *tilemap.Map, wall string) *tilemap.Map {
	ground := terrain.New(m)
	regions := ground.Regions()
	regionOf := func(c tilemap.Cell) int { return regions.At(ground.Index(c)) }
	outside := make([]bool, len(regions.Sizes))
	for _, c := range borderOf(m) {
		if regionOf(c) >= 0 {
			outside[regionOf(c)] = true
		}
	}
	isPlayed := false
	for _, o := range m.Objects() {
		if m.Contains(o.At) && regionOf(o.At) >= 0 {
			outside[regionOf(o.At)] = false
			isPlayed = true
		}
	}
	spec := m.Spec()
	tile := slices.Index(spec.Names, wall)
	if !isPlayed || tile < 0 || !slices.Contains(outside, true) {
		return m
	}
	spec.Tiles = slices.Clone(spec.Tiles)
	for _, c := range slices.Concat(regions.Cells(func(region int) bool { return outside[region] })...) {
		spec.Tiles[c.Y*spec.Width+c.X] = tilemap.Tile(tile)
	}
	walled, _ := tilemap.New(spec) // it was a map before
	return walled
}

func borderOf(m *tilemap.Map) []tilemap.Cell {
	return slices.Concat(edge(m, left), edge(m, top), edge(m, right), edge(m, bottom))
}
