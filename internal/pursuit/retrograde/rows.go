package retrograde

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A layout says which bit of a row stands for each cell of the evader. On a map
// the bits follow the grid, so that a step in one direction is one shift.
type layout struct {
	words  int
	bitOf  []int32
	reach  *game.Reach
	cellOf []int32 // if the evader's step is not done by shifts

	shifts []shift
	masks  []uint64 // for each lane of words in 8 rows, and each shift, the cells that can take that step
}

// A shift brings to each bit the one that lies 64*words+right further on.
type shift struct{ words, right, left int64 }

const (
	lane      = 8 // words in the widest vector
	maxShifts = 48
	maxSparse = 8 // times the cells that a map's rectangle may be, for its rows to follow the grid
)

// placeBits returns each cell's bit, and how many words a row then has.
func placeBits(b *game.Board) (bitOf []int32, words int) {
	bitOf = make([]int32, len(b.Cells))
	left, right := b.Width, 0
	for _, at := range b.Cells {
		left, right = min(left, at.X), max(right, at.X)
	}
	top, bottom := b.Cells[0].Y, b.Cells[len(b.Cells)-1].Y
	for c, at := range b.Cells {
		if bitOf[c] = int32(c); !b.IsGraph() && (right+1-left)*(bottom+1-top) <= maxSparse*len(b.Cells) {
			bitOf[c] = int32((at.Y-top)*(right+1-left) + at.X - left)
		}
	}
	return bitOf, int(bitOf[len(bitOf)-1])/64 + 1
}

func newLayout(b *game.Board, evader *game.Reach) *layout {
	l := &layout{reach: evader}
	l.bitOf, l.words = placeBits(b)
	able := map[int32][]uint64{}
	for c, bit := range l.bitOf {
		for _, to := range evader.From(int32(c))[1:] {
			offset := l.bitOf[to] - bit
			if able[offset] == nil {
				if len(able) == maxShifts {
					l.cellOf = make([]int32, l.words*64)
					for c, bit := range l.bitOf {
						l.cellOf[bit] = int32(c)
					}
					return l
				}
				able[offset] = make([]uint64, l.words)
			}
			set(able[offset], bit)
		}
	}
	able[0] = slices.Repeat([]uint64{^uint64(0)}, l.words) // staying put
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
	return l
}

func set(row []uint64, bit int32)      { row[bit/64] |= 1 << (bit % 64) }
func unset(row []uint64, bit int32)    { row[bit/64] &^= 1 << (bit % 64) }
func has(row []uint64, bit int32) bool { return row[bit/64]>>(bit%64)&1 != 0 }

// guard returns how many words a shift may read before or after its rows.
func (l *layout) guard() int { return l.words + 2*lane }

// step sets each of some rows of dst to the cells of its row in old from which
// the evader can step to a cell of its row in src. The rows of src begin after a
// guard, and a lane of words past the end of each slice's rows must exist.
func (l *layout) step(k kernels, dst, src, old []uint64, rows int) {
	if l.cellOf == nil {
		k.spread(dst, src, l.guard(), old, rows*l.words, l.shifts, l.masks)
		return
	}
	src = src[l.guard():]
	for first := 0; first < rows*l.words; first += l.words {
		safe := src[first:][:l.words]
		for i, word := range old[first:][:l.words] {
			dst[first+i] = word
			for doubtful := word &^ safe[i]; doubtful != 0; doubtful &= doubtful - 1 {
				bit := bits.TrailingZeros64(doubtful)
				if !slices.ContainsFunc(l.reach.From(l.cellOf[i*64+bit]), func(to int32) bool { return has(safe, l.bitOf[to]) }) {
					dst[first+i] &^= 1 << bit
				}
			}
		}
	}
}
