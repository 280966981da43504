package chase

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// WithStarts returns a side's pieces with the starts that a map's tags give: one for each tile,
// row by row, and then one for each object. It adds walkers if there are more starts than pieces.
// It changes nothing if a piece has a start already, or if the map is nil.
func WithStarts(m *tilemap.Map, s Side, pieces []Piece) []Piece {
	pieces = slices.Clone(pieces)
	if m == nil || countPlaced(pieces) > 0 {
		return pieces
	}
	found := marks.Find(m, s.inner().String())
	if found == nil {
		return pieces
	}
	openOf := game.OpenFilter(m)
	for i, mark := range found {
		if i == len(pieces) {
			pieces = append(pieces, Piece{})
		}
		start := standingCell(mark.Cells, openOf(mark.Cells))
		pieces[i].Start = &start
	}
	return pieces
}

// standingCell returns where a piece stands if it is drawn over several cells: on an open one if
// it can, as low as it can, and then nearest to the middle.
func standingCell(cells, open []tilemap.Cell) tilemap.Cell {
	if len(open) == 0 {
		open = slices.Clone(cells)
	}
	slices.SortFunc(open, func(a, b tilemap.Cell) int { return cmp.Or(b.Y-a.Y, a.X-b.X) })
	lowest := slices.DeleteFunc(open[1:], func(c tilemap.Cell) bool { return c.Y != open[0].Y })
	return open[len(lowest)/2]
}

// TakeStarts gives the pieces the starts of a map, as [WithStarts] does. The evader takes its start
// only if the pursuers have theirs, since otherwise they choose first. A note then says so.
func (o *SolveOptions) TakeStarts(m *tilemap.Map) (note string) {
	o.Pursuers = WithStarts(m, Pursuers, o.Pursuers)
	evaders := WithStarts(m, Evaders, o.Evaders)
	if countPlaced(o.Pursuers) == 0 && countPlaced(evaders) > countPlaced(o.Evaders) {
		return "the evader's tile is not taken as its start, since the pursuers have none and choose first"
	}
	o.Evaders = evaders
	return ""
}

// TaggedExits returns the open cells of each tile or object that is tagged exit or goal. One that has
// no open cell, such as a door in a wall, is reached from beside it, so it gives the open cells there.
func TaggedExits(m *tilemap.Map) (exits []tilemap.Cell) {
	openOf := game.OpenFilter(m)
	for _, mark := range slices.Concat(marks.Find(m, tilemap.Exit), marks.Find(m, tilemap.Goal)) {
		open := openOf(mark.Cells)
		exits = append(exits, open...)
		for i := 0; len(open) == 0 && i < len(mark.Cells); i++ {
			beside := m.Grid().Neighbors(mark.Cells[i])
			for j, c := range beside {
				beside[j] = m.Wrap().Fold(c, m.Width(), m.Height())
			}
			exits = append(exits, openOf(beside)...)
		}
	}
	return exits
}
