package anatomy

import (
	"context"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Squares numbers the contents that a square of 2×2 cells has in the samples, also where it lies partly off them.
// Variants of one fill count as one tile. The number 0 stands for all that no sample has.
type Squares struct {
	Counts [][]int // for each sample, how often it has each

	codes [4][]uint32 // for each cell of a square and each tile, its part of the hash; the last is for no tile
	slots []squareSlot
	count int
}

type squareSlot struct {
	hash   uint32
	number int32
}

func (p *Plane) findSquares(ctx context.Context) {
	q := &p.Squares
	for _, look := range append(slices.Clip(p.Look), canvas.Outside) {
		random := rng.Of(0, "square", int(look))
		for i := range q.codes {
			q.codes[i] = append(q.codes[i], uint32(random.Uint64()))
		}
	}
	numbers := numbering[uint32]{0: 0}
	for _, s := range p.Samples {
		var counts []int
		for x, y := range q.Over(s.Bounds()).CellsUntil(ctx) {
			number := numbers.of(q.hash(s.Canvas, s.Index(x, y)))
			counts = append(counts, make([]int, len(numbers)-len(counts))...)
			counts[number]++
		}
		q.Counts = append(q.Counts, counts)
	}
	q.count = len(numbers)
	q.slots = make([]squareSlot, 4<<bits.Len(uint(len(numbers))))
	for hash, number := range numbers { // the order changes only where each is kept
		*q.slot(hash) = squareSlot{hash, int32(number)}
	}
}

// Over returns the top left cells of the squares that overlap r.
func (q *Squares) Over(r canvas.Rect) canvas.Rect {
	return canvas.Rect{X0: r.X0 - 1, Y0: r.Y0 - 1, X1: r.X1, Y1: r.Y1}
}

func (q *Squares) hash(c *canvas.Canvas, index int) uint32 {
	last := tilemap.Tile(len(q.codes[0]) - 1)
	top, bottom := c.Cells[index:], c.Cells[index+c.Stride:]
	hash := q.codes[0][min(top[0], last)] + q.codes[1][min(top[1], last)]
	return hash + q.codes[2][min(bottom[0], last)] + q.codes[3][min(bottom[1], last)]
}

func (q *Squares) slot(hash uint32) *squareSlot {
	mask := uint32(len(q.slots) - 1)
	i := hash & mask
	for q.slots[i].number != 0 && q.slots[i].hash != hash {
		i = (i + 1) & mask
	}
	return &q.slots[i]
}

// Len returns how many numbers there are.
func (q *Squares) Len() int { return q.count }

// At returns the number of the square whose top left cell is at an index of a canvas.
func (q *Squares) At(c *canvas.Canvas, index int) int { return int(q.slot(q.hash(c, index)).number) }

// Of returns the number of the square that has one tile in all its cells.
func (q *Squares) Of(t tilemap.Tile) int {
	return int(q.slot(q.codes[0][t] + q.codes[1][t] + q.codes[2][t] + q.codes[3][t]).number)
}
