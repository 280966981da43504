// Package constraint keeps a map seamless while it is drawn.
//
// [Rules] say what the examples allow: which tiles may share an edge, or which
// 3×3 blocks may occur. Each node, which is a cell or a block, has a set of the
// states still open to it. A [Window] keeps those sets arc consistent while
// someone else chooses tiles, and backtracks when a set runs empty.
package constraint

import (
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
	Counts []int // of each state in the samples
	Rare   int   // how many thousandths of the examples' nodes have a state seen only once

	tiles  int
	grid   tilemap.Grid
	order  canvas.Order
	steps  [2][]tilemap.Cell // to a node's neighbours, for each parity
	blocks [][9]tilemap.Tile
	seen   []places // for each state

	// The states that may lie in direction d of state s are beside[d][class[d][s]].
	class  [][]int32
	beside [][][]int32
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

// Pairs returns the rules that tiles share an edge only as they do in a sample.
func Pairs(samples []*canvas.Canvas, g tilemap.Grid, tiles int) *Rules {
	ru := &Rules{Span: 1, States: tiles, tiles: tiles, grid: g, order: canvas.OrderOf(g), steps: canvas.Edges(g), seen: make([]places, tiles)}
	ru.Counts = make([]int, tiles)
	itself := make([]int32, tiles)
	for t := range itself {
		itself[t] = int32(t)
	}
	for d := range ru.steps[0] {
		beside := make([][]int32, tiles)
		known := map[[2]tilemap.Tile]bool{}
		last := [2]tilemap.Tile{canvas.Outside}
		for _, c := range samples {
			for x, y := range c.Bounds().Cells() {
				step := ru.steps[ru.order.Parity(x, y)][d]
				pair := [2]tilemap.Tile{c.At(x, y), c.At(x+step.X, y+step.Y)}
				if pair != last && pair[0] != canvas.Outside && pair[1] != canvas.Outside && !known[pair] {
					known[pair] = true
					beside[pair[0]] = append(beside[pair[0]], int32(pair[1]))
				}
				last = pair
			}
		}
		ru.class = append(ru.class, itself)
		ru.beside = append(ru.beside, beside)
	}
	for _, c := range samples {
		for x, y := range c.Bounds().Cells() {
			if t := c.At(x, y); t != canvas.Outside {
				ru.seen[t] |= ru.placesOf(x, y, c.Bounds()) | 3*atParity
				ru.Counts[t]++
			}
		}
	}
	return ru
}

// Blocks returns the rules that every 3×3 block occurs in a sample, on a hex grid
// with the same stagger. It returns nil if there are more than limit.
func Blocks(samples []*canvas.Canvas, g tilemap.Grid, tiles, limit int) *Rules {
	ru := &Rules{Span: 3, tiles: tiles, grid: g, order: canvas.OrderOf(g), steps: canvas.Edges(tilemap.Square4)}
	index := map[[9]tilemap.Tile]int{}
	total := 0
	for _, c := range samples {
		nodes := ru.nodes(c.Width, c.Height)
		for x, y := range nodes.Cells() {
			block := blockAt(c, x, y)
			if slices.Contains(block[:], canvas.Outside) {
				continue
			}
			s, known := index[block]
			if !known {
				s = len(ru.blocks)
				if s == limit {
					return nil
				}
				index[block] = s
				ru.blocks = append(ru.blocks, block)
				ru.seen = append(ru.seen, 0)
				ru.Counts = append(ru.Counts, 0)
			}
			ru.seen[s] |= ru.placesOf(x, y, nodes)
			ru.Counts[s]++
			total++
		}
	}
	ru.States = len(ru.blocks)
	once := len(slices.DeleteFunc(slices.Clone(ru.Counts), func(n int) bool { return n > 1 }))
	ru.Rare = 1000 * once / max(total, 1)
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

// addOverlaps adds a direction, in which blocks must agree on the six cells that they share.
func (ru *Rules) addOverlaps(step tilemap.Cell) {
	whole := canvas.Rect{X1: 3, Y1: 3}
	part := func(block [9]tilemap.Tile, dx, dy int) (cells [6]tilemap.Tile) {
		i := 0
		for x, y := range whole.Clip(canvas.Rect{X0: dx, Y0: dy, X1: dx + 3, Y1: dy + 3}).Cells() {
			cells[i] = block[3*y+x]
			i++
		}
		return cells
	}
	index := map[[6]tilemap.Tile]int32{}
	beside := make([][]int32, 1) // class 0 fits nothing
	for s, block := range ru.blocks {
		key := part(block, -step.X, -step.Y)
		if index[key] == 0 {
			index[key] = int32(len(beside))
			beside = append(beside, nil)
		}
		beside[index[key]] = append(beside[index[key]], int32(s))
	}
	class := make([]int32, len(ru.blocks))
	for s, block := range ru.blocks {
		class[s] = index[part(block, step.X, step.Y)]
	}
	ru.class = append(ru.class, class)
	ru.beside = append(ru.beside, beside)
}

// nodes returns the nodes of a map. A block goes by its top left cell.
func (ru *Rules) nodes(width, height int) canvas.Rect {
	return canvas.Rect{X1: max(0, width+1-ru.Span), Y1: max(0, height+1-ru.Span)}
}

// Middle returns the tile in the middle of a state.
func (ru *Rules) Middle(state int) tilemap.Tile { return ru.tileOf(state, 4) }

// tileOf returns the tile that a state has in one of its cells, counted row by row.
func (ru *Rules) tileOf(state, slot int) tilemap.Tile {
	if ru.Span == 1 {
		return tilemap.Tile(state)
	}
	return ru.blocks[state][slot]
}
