package game

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// OpenFilter returns a function that keeps those of some cells that are on a map's board. It costs far less than the board.
func OpenFilter(m *tilemap.Map) func(cells []tilemap.Cell) []tilemap.Cell {
	t := terrain.New(m)
	closed := func(c tilemap.Cell) bool { return !m.Contains(c) || !t.Open[t.Index(c)] }
	return func(cells []tilemap.Cell) []tilemap.Cell { return slices.DeleteFunc(slices.Clone(cells), closed) }
}
