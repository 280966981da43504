package constraint

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// Breach returns the cells of the first pair or block on c that the rules forbid,
// or nil. One with a blank cell is not judged.
func (ru *Rules) Breach(c *canvas.Canvas) []tilemap.Cell {
	if ru.Span == 3 {
		return ru.blockBreach(c)
	}
	for x, y := range c.Bounds().Cells() {
		steps := ru.steps[ru.order.Parity(x, y)]
		for d, step := range steps[:len(steps)/2] {
			a := c.At(x, y)
			b := c.At(x+step.X, y+step.Y)
			if a < canvas.Blank && b < canvas.Blank && !slices.Contains(ru.beside[d][a], int32(b)) {
				return []tilemap.Cell{{X: x, Y: y}, {X: x + step.X, Y: y + step.Y}}
			}
		}
	}
	return nil
}

func (ru *Rules) blockBreach(c *canvas.Canvas) []tilemap.Cell {
	seen := make(map[[9]tilemap.Tile]places, len(ru.blocks))
	for s, block := range ru.blocks {
		seen[block] = ru.seen[s]
	}
	for x, y := range ru.nodes(c.Width, c.Height).Cells() {
		block := blockAt(c, x, y)
		if seen[block]&(atParity<<ru.order.Parity(x, y)) == 0 && !slices.Contains(block[:], canvas.Blank) {
			var cells []tilemap.Cell
			for dx, dy := range (canvas.Rect{X1: 3, Y1: 3}).Cells() {
				cells = append(cells, tilemap.Cell{X: x + dx, Y: y + dy})
			}
			return cells
		}
	}
	return nil
}

// Beside returns the tiles that may lie in a direction of t, under rules for pairs.
func (ru *Rules) Beside(t tilemap.Tile, direction int) []tilemap.Tile {
	var tiles []tilemap.Tile
	for _, s := range ru.beside[direction][t] {
		tiles = append(tiles, tilemap.Tile(s))
	}
	slices.Sort(tiles)
	return tiles
}

// Backgrounds returns all the tiles, first those that may lie beside themselves
// in every direction and then the rest, each the commonest first. It is for
// rules for pairs.
func (ru *Rules) Backgrounds(counts []int) []tilemap.Tile {
	tiles := make([]tilemap.Tile, ru.tiles)
	gaps := make([]int, ru.tiles)
	for t := range tiles {
		tiles[t] = tilemap.Tile(t)
		if slices.ContainsFunc(ru.beside, func(beside [][]int32) bool { return !slices.Contains(beside[t], int32(t)) }) {
			gaps[t] = 1
		}
	}
	slices.SortStableFunc(tiles, func(a, b tilemap.Tile) int { return cmp.Or(gaps[a]-gaps[b], counts[b]-counts[a]) })
	return tiles
}
