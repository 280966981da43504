package physics

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Cells returns a map's cells as the body meets them, in the room of an earlier result.
// Unless it has goal tiles, the goal is an edge: right, left, top or bottom. The second
// result is as for [Level.Reset].
func Cells(cells []Flags, m *tilemap.Map, edge string, goalTiles bool) (_ []Flags, skyGoal int) {
	kinds := make([]Flags, len(m.Names()))
	for t, name := range m.Names() {
		kinds[t] = flagsOf(m.Legend(), name)
	}
	tiles := m.Tiles()
	w := m.Width()
	h := m.Height()
	cells = slices.Grow(cells[:0], len(tiles))[:len(tiles)]
	for i, t := range tiles {
		cells[i] = kinds[t]
	}
	first := 0
	step := 1
	n := w
	skyGoal = -1
	switch {
	case goalTiles:
		n = 0
	case edge == "right":
		first = w - 1
		step = w
		n = h
		skyGoal = w - 1
	case edge == "left":
		step = w
		n = h
		skyGoal = 0
	case edge == "bottom":
		first = (h - 1) * w
	}
	for i := range n {
		cells[first+i*step] |= Goal
	}
	return cells, skyGoal
}

func flagsOf(l *tilemap.Legend, name string) Flags {
	switch {
	case l.Has(name, tilemap.Goal): // a door or a flagpole may be solid to all but the winner
		return Goal
	case l.Has(name, tilemap.Solid):
		return Solid
	case !l.Open(name):
		return Deadly
	}
	var f Flags
	if l.Has(name, tilemap.SolidTop) {
		f |= Platform
	}
	if l.Has(name, tilemap.Climbable) {
		f |= Ladder
	}
	return f
}
