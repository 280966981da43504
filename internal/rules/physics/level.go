package physics

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Ledge is a row of neighbouring cells in which the body can rest, and so
// walk from any to any other.
type Ledge struct{ Y, Left, Right int }

// A Level is a map made ready for exploring. Walls close its sides.
// Reuse one to save its memory.
type Level struct {
	Width, Height int
	Ledges        []Ledge // row by row from the top, which is row -1

	moves               *Moves
	cells               []Flags
	sky                 []Flags // every row above the map
	below               Flags   // every cell below it
	goalLeft, goalRight int     // no goal lies outside these columns
	ledgeAt             []int32 // for each cell of a ledge, from row -1

	// planes has a bit for each cell and kind of test, with the planes of a row
	// together and a margin all round, so that one load tests 56 cells.
	planes         []byte
	stride, origin int // in bits: from one plane to the next, and of cell 0,0

	stamp  []int32     // for each ledge, the number of the last search for links that found it
	clock  int32       // the number of the current search
	alive  [256]uint64 // for each depth of the tree, the starts that get there
	fallen []uint64    // for each cell in range, the starts that have fallen through it
	falls  []int       // the entries of fallen that are not zero
}

// The planes hold a bit for each cell: the body can be in it; it is solid; the body can fall into it;
// the body can rest in it; it is a goal. The first four are in the order of their tests.
const (
	openPlane = iota
	solidPlane
	sinkPlane
	restPlane
	goalPlane
	planeCount
)

// span is how many cells one load tests.
const span = 56

// Reset makes l the level with the given cells, row by row, which it keeps.
// Its edges are some of [Ceiling], [OpenSky] and [Floor].
func (l *Level) Reset(moves *Moves, width, height int, cells []Flags, edges int) {
	l.moves = moves
	l.Width = width
	l.Height = height
	l.cells = cells
	margin, sky := (moves.reach+8)&^7, moves.rise+2
	l.stride = (2*margin + width + 64 + 7) &^ 7
	l.origin = sky*planeCount*l.stride + margin
	l.planes = resized(l.planes, (sky+height+1)*planeCount*l.stride/8)
	clear(l.planes)
	l.ledgeAt = resized(l.ledgeAt, (height+1)*width)
	l.Ledges = l.Ledges[:0]
	l.goalLeft = width
	l.goalRight = -1

	l.sky = resized(l.sky, width)
	for x := range l.sky {
		l.sky[x] = 0
		if edges&Ceiling != 0 || edges&OpenSky == 0 && cells[x]&Solid != 0 {
			l.sky[x] = Solid
		}
	}
	l.below = 0
	if edges&Floor != 0 {
		l.below = Solid
	}
	below := slices.Repeat([]Flags{l.below}, width)
	row := func(y int) []Flags {
		if y < 0 {
			return l.sky
		}
		if y >= height {
			return below
		}
		return cells[y*width:][:width]
	}
	for y := -sky; y < height; y++ {
		l.setRow(y, row(y-1), row(y), row(y+1))
		if y >= -1 {
			l.findLedges(y)
		}
	}
	l.stamp = resized(l.stamp, len(l.Ledges))
	l.clock = 0
	clear(l.stamp)
	l.fallen = resized(l.fallen, (moves.rise+maxDepth+1)*(2*moves.reach+1))
	clear(l.fallen)
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// setRow fills the planes of a row. It works on eight cells at a time, each in one byte of a word,
// and then gathers the lowest bit of each byte with one multiplication.
func (l *Level) setRow(y int, above, row, below []Flags) {
	const ones = 0x0101010101010101
	has := func(cells uint64, f Flags) uint64 { return cells >> bits.TrailingZeros8(uint8(f)) & ones }
	holding := func(cells, above uint64) uint64 {
		return has(cells, Solid) | has(cells, Platform) | has(cells, Ladder)&^has(above, Ladder)
	}
	at := l.bit(0, y, 0) / 8
	step := l.stride / 8
	for x := 0; x < l.Width; x, at = x+8, at+1 {
		up := eight(above[x:])
		here := eight(row[x:])
		down := eight(below[x:])
		open := ones >> (8 * max(0, x+8-l.Width)) &^ (has(here, Solid) | has(here, Deadly))
		if has(here, Goal) != 0 {
			l.goalLeft = min(l.goalLeft, x)
			l.goalRight = max(l.goalRight, x+7)
		}
		for plane, cells := range [planeCount]uint64{
			openPlane:  open,
			solidPlane: has(here, Solid),
			sinkPlane:  open &^ holding(here, up),
			restPlane:  open & (has(here, Ladder) | holding(down, here)),
			goalPlane:  open & has(here, Goal),
		} {
			l.planes[at+plane*step] = byte(cells * 0x0102040810204080 >> 56)
		}
	}
}

func eight(c []Flags) uint64 {
	if len(c) < 8 {
		var padded [8]Flags
		copy(padded[:], c)
		c = padded[:]
	}
	_ = c[7]
	return uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
		uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
}

func (l *Level) findLedges(y int) {
	for from := 0; from < l.Width; from += span {
		for rest := l.load(l.bit(from, y, restPlane)) & (1<<span - 1); rest != 0; rest &= rest - 1 {
			x := from + bits.TrailingZeros64(rest)
			last := len(l.Ledges) - 1
			if last >= 0 && l.Ledges[last].Y == y && l.Ledges[last].Right == x-1 {
				l.Ledges[last].Right = x
			} else {
				l.Ledges = append(l.Ledges, Ledge{y, x, x})
			}
			l.ledgeAt[(y+1)*l.Width+x] = int32(len(l.Ledges) - 1)
		}
	}
}

func (l *Level) bit(x, y, plane int) int { return l.origin + (y*planeCount+plane)*l.stride + x }

// load returns the bits from the given one on; at least span of them are valid.
func (l *Level) load(bit int) uint64 {
	return binary.LittleEndian.Uint64(l.planes[bit>>3:]) >> (bit & 7)
}

// At is the level as a [World].
func (l *Level) At(x, y int) Flags {
	switch {
	case x < 0 || x >= l.Width:
		return Solid
	case y < 0:
		return l.sky[x]
	case y >= l.Height:
		return l.below
	}
	return l.cells[y*l.Width+x]
}

// LedgeAt returns the index of the ledge that holds a cell, or -1.
func (l *Level) LedgeAt(x, y int) int {
	if x < 0 || x >= l.Width || y < -1 || y >= l.Height || l.load(l.bit(x, y, restPlane))&1 == 0 {
		return -1
	}
	return int(l.ledgeAt[(y+1)*l.Width+x])
}
