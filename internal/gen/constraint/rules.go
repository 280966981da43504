// Package constraint keeps a map seamless while it is drawn cell by cell.
//
// [Rules] say what the examples allow: which tiles may share an edge, or which 3×3 blocks may
// occur. A node is a cell or a block, and a state is a tile or a block's contents. Each node has
// a set of the states still open to it. A [Window] keeps those sets arc consistent while its
// caller chooses tiles, and backtracks when a set runs empty.
package constraint

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// MaxBlocks is the most distinct 3×3 blocks that rules can hold.
const MaxBlocks = 20_000

// Rules say which states may be neighbours. They do not change once made.
type Rules struct {
	Span   int // of a node: 1 if a state is a tile, 3 if it is a block
	States int

	tiles int
	order canvas.Order
	steps [2][]tilemap.Cell // to a node's neighbours, for each parity
	seen  []places          // for each state, where the samples have it

	pairs *canvas.Pairs // if a state is a tile

	// If a state is a block, those that may lie in direction d of s are beside[d][overlap[d][s]].
	blocks  [][9]tilemap.Tile
	overlap [][]int32
	beside  [][][]int32
}

// places has a bit for each kind of place in a map.
type places uint16

const (
	atLeft places = 1 << iota
	atTop
	atRight
	atBottom
	atCorner          // and the next three bits
	atParity = 1 << 8 // and the next bit
	borders  = atParity - 1
)

// placesOf returns what kind of place a node has among nodes that fill r.
func (ru *Rules) placesOf(x, y int, r canvas.Rect) places {
	p := places(atParity) << ru.order.Parity(x, y)
	sides := [4]bool{x == r.X0, y == r.Y0, x == r.X1-1, y == r.Y1-1}
	for i, on := range sides {
		if on {
			p |= atLeft << i
		}
		if on && sides[(i+1)%4] {
			p |= atCorner << i
		}
	}
	return p
}

// Pairs returns the rules that tiles share an edge only as a table allows. The samples show what
// lies along a border.
func Pairs(samples []*canvas.Canvas, g tilemap.Grid, allowed *canvas.Pairs) *Rules {
	ru := &Rules{
		Span:   1,
		States: allowed.Tiles,
		tiles:  allowed.Tiles,
		order:  canvas.OrderOf(g),
		steps:  canvas.Edges(g),
		seen:   slices.Repeat([]places{3 * atParity}, allowed.Tiles),
		pairs:  allowed,
	}
	for _, c := range samples {
		for x, y := range c.Bounds().Rim() {
			if t := c.At(x, y); t != canvas.Outside {
				ru.seen[t] |= ru.placesOf(x, y, c.Bounds())
			}
		}
	}
	return ru
}

// Blocks returns the rules that every 3×3 block occurs in a sample, on a hex grid with the same
// stagger. It returns nil if there are more blocks than limit, or if ctx ends.
func Blocks(ctx context.Context, samples []*canvas.Canvas, g tilemap.Grid, tiles, limit int) *Rules {
	ru := &Rules{Span: 3, tiles: tiles, order: canvas.OrderOf(g), steps: canvas.Edges(tilemap.Square4)}
	index := map[[9]tilemap.Tile]int{}
	for _, c := range samples {
		nodes := ru.nodes(c.Width, c.Height)
		for x, y := range nodes.CellsUntil(ctx) {
			block := blockAt(c, x, y)
			if slices.Contains(block[:], canvas.Outside) {
				continue
			}
			state, known := index[block]
			if !known && len(ru.blocks) == limit {
				return nil
			}
			if !known {
				state = len(ru.blocks)
				index[block] = state
				ru.blocks = append(ru.blocks, block)
				ru.seen = append(ru.seen, 0)
			}
			ru.seen[state] |= ru.placesOf(x, y, nodes)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	ru.States = len(ru.blocks)
	for _, step := range ru.steps[0] {
		ru.addOverlaps(step)
	}
	return ru
}

func blockAt(c *canvas.Canvas, x, y int) (block [9]tilemap.Tile) {
	for dy := range 3 {
		copy(block[3*dy:3*dy+3], c.Cells[c.Index(x, y+dy):])
	}
	return block
}

// sharedCells returns the six cells of a block that another block, one step away, also has.
func sharedCells(block [9]tilemap.Tile, step tilemap.Cell) (cells [6]tilemap.Tile) {
	whole := canvas.Rect{X1: 3, Y1: 3}
	i := 0
	for x, y := range whole.Clip(whole.Shift(step)).Cells() {
		cells[i] = block[3*y+x]
		i++
	}
	return cells
}

// addOverlaps adds a direction, in which blocks must agree on the cells that they share.
func (ru *Rules) addOverlaps(step tilemap.Cell) {
	index := map[[6]tilemap.Tile]int32{}
	beside := make([][]int32, 1) // overlap 0 fits nothing
	for state, block := range ru.blocks {
		key := sharedCells(block, tilemap.Cell{X: -step.X, Y: -step.Y})
		if index[key] == 0 {
			index[key] = int32(len(beside))
			beside = append(beside, nil)
		}
		beside[index[key]] = append(beside[index[key]], int32(state))
	}
	overlap := make([]int32, len(ru.blocks))
	for state, block := range ru.blocks {
		overlap[state] = index[sharedCells(block, step)]
	}
	ru.overlap = append(ru.overlap, overlap)
	ru.beside = append(ru.beside, beside)
}

// nodes returns the nodes of a map. A block has the place of its top left cell.
func (ru *Rules) nodes(width, height int) canvas.Rect {
	return canvas.Rect{X1: max(0, width+1-ru.Span), Y1: max(0, height+1-ru.Span)}
}

// tileOf returns the tile that a state has in a slot. The slots are a node's cells, row by row.
func (ru *Rules) tileOf(state, slot int) tilemap.Tile {
	if ru.Span == 1 {
		return tilemap.Tile(state)
	}
	return ru.blocks[state][slot]
}

// Breach returns the cells of the first pair or block on c that the rules forbid, or nil. One with
// a blank cell is not judged.
func (ru *Rules) Breach(c *canvas.Canvas) []tilemap.Cell {
	if ru.Span == 3 {
		return ru.blockBreach(c)
	}
	for x, y := range c.Bounds().Cells() {
		steps := ru.steps[ru.order.Parity(x, y)]
		for d, step := range steps[:len(steps)/2] {
			a := c.At(x, y)
			b := c.At(x+step.X, y+step.Y)
			if a < canvas.Blank && b < canvas.Blank && !ru.pairs.Has(a, b, d) {
				return []tilemap.Cell{{X: x, Y: y}, {X: x + step.X, Y: y + step.Y}}
			}
		}
	}
	return nil
}

func (ru *Rules) blockBreach(c *canvas.Canvas) []tilemap.Cell {
	seen := make(map[[9]tilemap.Tile]places, len(ru.blocks))
	for state, block := range ru.blocks {
		seen[block] = ru.seen[state]
	}
	for x, y := range ru.nodes(c.Width, c.Height).Cells() {
		block := blockAt(c, x, y)
		if slices.Contains(block[:], canvas.Blank) || seen[block]&(atParity<<ru.order.Parity(x, y)) != 0 {
			continue
		}
		var cells []tilemap.Cell
		for dx, dy := range (canvas.Rect{X1: 3, Y1: 3}).Cells() {
			cells = append(cells, tilemap.Cell{X: x + dx, Y: y + dy})
		}
		return cells
	}
	return nil
}
