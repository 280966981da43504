package physics

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// Edges say what lies above and below a level. By default, a solid cell in the top row goes on
// upwards for ever, and below the level is death.
const (
	Ceiling = 1 << iota
	OpenSky
	Floor
)

// Cells returns a map's cells as the body meets them, reusing the memory of an earlier result. Unless
// the map has goals, the goal is an edge: right, left, top or bottom. Every lock is shut. It also
// returns the edges, for [Level.Reset].
func Cells(cells []Flags, m *tilemap.Map, edge string, hasGoals bool) (_ []Flags, edges int) {
	kinds := make([]Flags, len(m.Names()))
	for t, name := range m.Names() {
		kinds[t] = flagsOf(marks.TileTags(m.Legend(), name))
	}
	cells = resized(cells, len(m.Tiles()))
	for i, t := range m.Tiles() {
		cells[i] = kinds[t]
	}
	for _, o := range m.Objects() {
		if slices.Contains(o.Tags, tilemap.Moving) {
			continue
		}
		flags := flagsOf(o.Tags)
		for _, c := range o.Cells {
			cells[c.Y*m.Width()+c.X] |= flags
		}
	}
	for _, c := range Pierced(m) {
		cells[c.Y*m.Width()+c.X] &^= Solid
	}
	for i, f := range cells {
		if f&(Solid|Deadly) == Solid|Deadly { // The body must keep off it, as it would off a hazard.
			cells[i] &^= Solid
		}
	}
	if !hasGoals {
		for _, c := range EdgeCells(m, edge) {
			cells[c.Y*m.Width()+c.X] |= Goal
		}
	}
	return cells, edgesOf(m.Legend())
}

// Pierced returns the solid cells through which a ladder that is an object leads. The ladder must
// go on below them, and the cell above them must be open.
func Pierced(m *tilemap.Map) []tilemap.Cell {
	solid := func(c tilemap.Cell) bool { return m.Contains(c) && m.Legend().Has(m.At(c), tilemap.Solid) }
	var pierced []tilemap.Cell
	for _, o := range m.Objects() {
		if !slices.Contains(o.Tags, tilemap.Climbable) {
			continue
		}
		for _, top := range o.Cells {
			if !solid(top) || solid(tilemap.Cell{X: top.X, Y: top.Y - 1}) {
				continue
			}
			var floor []tilemap.Cell
			below := top
			for ; solid(below); below.Y++ {
				floor = append(floor, below)
			}
			if slices.Contains(o.Cells, below) || below.Y == m.Height() && slices.Contains(o.Cells, floor[len(floor)-1]) {
				pierced = append(pierced, floor...)
			}
		}
	}
	return pierced
}

// EdgeCells returns the cells along the right, left, top or bottom of a map.
func EdgeCells(m *tilemap.Map, edge string) []tilemap.Cell {
	var cells []tilemap.Cell
	if x, upright := map[string]int{"left": 0, "right": m.Width() - 1}[edge]; upright {
		for y := range m.Height() {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	if y, level := map[string]int{"top": 0, "bottom": m.Height() - 1}[edge]; level {
		for x := range m.Width() {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells
}

func edgesOf(legend *tilemap.Legend) int {
	edges := map[string]int{"wall": Ceiling, "open": OpenSky}[legend.Edge("top")]
	if legend.Edge("bottom") == "wall" {
		edges |= Floor
	}
	return edges
}

func flagsOf(tags []string) (f Flags) {
	has := func(tag string) bool { return slices.Contains(tags, tag) }
	switch {
	case has(tilemap.Goal): // A door or a flagpole may be solid to all but the winner.
		return Goal
	case has(tilemap.Deadly):
		return Deadly
	case has(tilemap.Solid) || marks.Values(tags, tilemap.Lock) != nil:
		return Solid
	case marks.Values(tags, "slope") != nil && !has(tilemap.SolidTop):
		return Solid
	case has(tilemap.Hazard) && !has(tilemap.Moving):
		return Deadly
	}
	if has(tilemap.SolidTop) {
		f |= Platform
	}
	if has(tilemap.Climbable) {
		f |= Ladder
	}
	return f
}
