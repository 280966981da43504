package game

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the geometry of a board that wraps. Such a board is one of many copies that lie side
// by side, and a cell is seen or flown to in whichever copy will do.

// images returns the place of a cell in its own copy of the board and in those round it, the nearest to another cell first.
func (b *Board) images(from, to int32) []tilemap.Cell {
	laps := func(wraps bool, length int) []int {
		if wraps {
			return []int{0, -length, length}
		}
		return []int{0}
	}
	var places []tilemap.Cell
	for _, dy := range laps(b.Wrap.Y(), b.Height) {
		for _, dx := range laps(b.Wrap.X(), b.Width) {
			places = append(places, tilemap.Cell{X: b.Cells[to].X + dx, Y: b.Cells[to].Y + dy})
		}
	}
	here := b.Cells[from]
	slices.SortStableFunc(places, func(p, q tilemap.Cell) int { return b.Grid.Distance(here, p) - b.Grid.Distance(here, q) })
	return places
}

// Nearest returns the place of a cell as it is seen from another: its own or, if the board wraps, its nearest image.
func (b *Board) Nearest(from, to int32) tilemap.Cell {
	if b.Wrap == "" {
		return b.Cells[to]
	}
	return b.images(from, to)[0]
}

// withinWrapped is [Board.within] for a board that wraps.
func (b *Board) withinWrapped(cells []int32, c int32, distance int) []int32 {
	from := b.Cells[c]
	first := len(cells)
	across := min(distance, 2*b.Width)
	down := min(distance, 2*b.Height)
	for y := from.Y - down; y <= from.Y+down; y++ {
		for x := from.X - across; x <= from.X+across; x++ {
			place := tilemap.Cell{X: x, Y: y}
			if to := b.atImage(place); to >= 0 && b.Grid.Distance(from, place) <= distance {
				cells = append(cells, to)
			}
		}
	}
	slices.Sort(cells[first:])
	return cells[:first+len(slices.Compact(cells[first:]))]
}

// atImage is [Board.At] for a place in any copy of the board.
func (b *Board) atImage(place tilemap.Cell) int32 {
	if b.Wrap != "" {
		place = b.Wrap.Fold(place, b.Width, b.Height)
	}
	return b.At(place)
}

// unobstructedWrapped is [Board.unobstructed] for a board that wraps.
func (b *Board) unobstructedWrapped(cells []int32, c int32, distance int) []int32 {
	seen := func(place tilemap.Cell) bool {
		return b.Grid.Distance(b.Cells[c], place) <= distance && (b.clear(c, place, 1) || b.clear(c, place, -1))
	}
	for _, to := range b.withinWrapped(nil, c, distance) {
		if slices.ContainsFunc(b.images(c, to), seen) {
			cells = append(cells, to)
		}
	}
	return cells
}
