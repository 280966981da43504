package retrograde

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A layout says which bit of a row stands for each cell of the evader. On a map the bits
// follow the grid, so that a step in one direction is one shift.
type layout struct {
	words  int
	bitOf  []int32
	cellOf []int32  // by bit
	all    []uint64 // the row of every cell

	reach  *game.Reach
	shifts []shift  // nil if the reach has too many directions
	masks  []uint64 // for each lane of words in 8 rows, and each shift, the cells that can take that step
}

// A shift brings to each bit the one that lies 64*words+right further on. Left is 64-right.
type shift struct{ words, right, left int64 }

const (
	lane      = 8 // words in the widest vector
	maxShifts = 48
	maxSparse = 8 // times the cells that a map's rectangle may be, for its rows to follow the grid
)

// placeBits returns each cell's bit, and how many words a row then has.
func placeBits(b *game.Board) (bitOf []int32, words int) {
	bitOf = make([]int32, len(b.Cells))
	place := gridPlace(b)
	first := place(0)
	last := first
	for c := range bitOf {
		first = min(first, place(c))
		last = max(last, place(c))
	}
	for c := range bitOf {
		bitOf[c] = int32(place(c) - first)
	}
	return bitOf, (last-first)/64 + 1
}

// gridPlace returns a function that lays the cells along a line, so that the neighbours in one
// direction are all equally far apart. Graphs and sparse maps keep the order of their cells.
func gridPlace(b *game.Board) func(c int) int {
	left, right := b.Width, 0
	for _, at := range b.Cells {
		left = min(left, at.X)
		right = max(right, at.X)
	}
	width := right + 1 - left
	height := b.Cells[len(b.Cells)-1].Y + 1 - b.Cells[0].Y
	switch {
	case b.IsGraph() || width*height > maxSparse*len(b.Cells):
		return func(c int) int { return c }
	case b.Grid.Layout() == tilemap.HexOddQ || b.Grid.Layout() == tilemap.HexEvenQ:
		return func(c int) int {
			at := b.Grid.Axial(b.Cells[c])
			return at.X*(height+1) + at.Y
		}
	case b.Grid.Layout().Hex():
		width++ // Axial coordinates slip back by a cell in every second row.
	}
	return func(c int) int {
		at := b.Grid.Axial(b.Cells[c])
		return at.Y*width + at.X
	}
}

func newLayout(b *game.Board, evader *game.Reach) *layout {
	l := &layout{reach: evader}
	l.bitOf, l.words = placeBits(b)
	l.cellOf = make([]int32, l.words*64)
	l.all = make([]uint64, l.words)
	for c, bit := range l.bitOf {
		l.cellOf[bit] = int32(c)
		set(l.all, bit)
	}
	l.findShifts()
	return l
}

func (l *layout) findShifts() {
	able := map[int32][]uint64{}
	for c, bit := range l.bitOf {
		for _, to := range l.reach.From(int32(c))[1:] {
			offset := l.bitOf[to] - bit
			if able[offset] == nil && len(able) == maxShifts {
				return
			}
			if able[offset] == nil {
				able[offset] = make([]uint64, l.words)
			}
			set(able[offset], bit)
		}
	}
	offsets := slices.Sorted(maps.Keys(able))
	for _, offset := range offsets {
		l.shifts = append(l.shifts, shift{int64(offset >> 6), int64(offset & 63), int64(64 - offset&63)})
	}
	for first := 0; first < lane*l.words; first += lane {
		for _, offset := range offsets {
			for i := range lane {
				l.masks = append(l.masks, able[offset][(first+i)%l.words])
			}
		}
	}
}

func set(row []uint64, bit int32)      { row[bit>>6] |= 1 << (bit & 63) }
func unset(row []uint64, bit int32)    { row[bit>>6] &^= 1 << (bit & 63) }
func has(row []uint64, bit int32) bool { return row[bit>>6]>>(bit&63)&1 != 0 }

func empty(words []uint64) bool {
	for _, word := range words {
		if word != 0 {
			return false
		}
	}
	return true
}

func countBits(words []uint64) (count int) {
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}

// row returns one of some rows.
func (l *layout) row(rows []uint64, i int) []uint64 { return rows[i*l.words:][:l.words] }

// guard returns how many words a shift may read before or after its rows.
func (l *layout) guard() int { return l.words + 2*lane }

// step sets each of some rows of dst to the cells of its row in allowed from which the
// evader can stay in, or step to, a cell of its row in src. The rows of src begin after a
// guard, and a lane of words must exist past the end of each slice's rows.
func (l *layout) step(k *kernels, dst, src, allowed []uint64, rows int) {
	if l.shifts != nil {
		k.spread(dst, src, l.guard(), allowed, rows*l.words, l.shifts, l.masks)
		return
	}
	for r := range rows {
		targets := l.row(src[l.guard():], r)
		isTarget := func(to int32) bool { return has(targets, l.bitOf[to]) }
		row := l.row(dst, r)
		for i, word := range l.row(allowed, r) {
			for doubtful := word &^ targets[i]; doubtful != 0; doubtful &= doubtful - 1 {
				bit := bits.TrailingZeros64(doubtful)
				if !slices.ContainsFunc(l.reach.From(l.cellOf[i*64+bit]), isTarget) {
					word &^= 1 << bit
				}
			}
			row[i] = word
		}
	}
}
