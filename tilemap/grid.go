package tilemap

import (
	"fmt"
	"slices"
	"strings"
)

// A Grid says which cells are neighbours. The zero Grid is unset: it defers to
// the legend or the file, and otherwise acts as [Square4].
type Grid string

// The square and hex grids. In HexOddR the odd rows are pushed right by half a cell, and
// in HexOddQ the odd columns are pushed down.
const (
	Square4  Grid = "square4"
	Square8  Grid = "square8" // also diagonally, but never past a solid corner
	HexOddR  Grid = "hex-odd-r"
	HexEvenR Grid = "hex-even-r"
	HexOddQ  Grid = "hex-odd-q"
	HexEvenQ Grid = "hex-even-q"
)

// The grids of staggered isometric maps. Their cells are diamonds, which lie as the hexagons of the
// same name do. Each has four neighbours, two in each of the lines beside its own.
const (
	DiamondOddR  Grid = "diamond-odd-r"
	DiamondEvenR Grid = "diamond-even-r"
	DiamondOddQ  Grid = "diamond-odd-q"
	DiamondEvenQ Grid = "diamond-even-q"
)

var grids = []Grid{
	Square4, Square8, HexOddR, HexEvenR, HexOddQ, HexEvenQ, DiamondOddR, DiamondEvenR, DiamondOddQ, DiamondEvenQ,
}

// ParseGrid returns the grid with the given name.
func ParseGrid(name string) (Grid, error) {
	g := Grid(strings.ToLower(strings.TrimSpace(name)))
	if slices.Contains(grids, g) {
		return g, nil
	}
	return "", &InputError{
		Cause: fmt.Sprintf("there is no grid %q", name),
		Mend: "use square4, square8, hex-odd-r, hex-even-r, hex-odd-q or hex-even-q; " +
			"for a staggered isometric map, write diamond in place of hex",
	}
}

// Hex reports whether the cells are hexagons.
func (g Grid) Hex() bool {
	return g == HexOddR || g == HexEvenR || g == HexOddQ || g == HexEvenQ
}

// Layout returns the grid whose cells lie where this one's do: a hex grid for one of diamonds, and
// otherwise the grid itself. The rows or columns are staggered if that is [Grid.Hex].
func (g Grid) Layout() Grid {
	switch g {
	case DiamondOddR:
		return HexOddR
	case DiamondEvenR:
		return HexEvenR
	case DiamondOddQ:
		return HexOddQ
	case DiamondEvenQ:
		return HexEvenQ
	}
	return g
}

// The steps to a cell's neighbours in axial coordinates, clockwise.
var (
	squareSteps = []Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	hexSteps    = []Cell{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}

	diamondRowSteps    = []Cell{{0, 1}, {-1, 1}, {0, -1}, {1, -1}}
	diamondColumnSteps = []Cell{{1, 0}, {-1, 1}, {-1, 0}, {1, -1}}
)

func (g Grid) steps() []Cell {
	switch g {
	case Square8:
		return squareSteps
	case HexOddR, HexEvenR, HexOddQ, HexEvenQ:
		return hexSteps
	case DiamondOddR, DiamondEvenR:
		return diamondRowSteps
	case DiamondOddQ, DiamondEvenQ:
		return diamondColumnSteps
	}
	return squareSteps[:4]
}

// Neighbors returns the cells next to c on a map without end. A position in
// the result means the same direction for every c. Those across an edge come
// first, clockwise from the right (from the lower right on a -q grid and on diamonds); the
// diagonals of Square8 follow.
func (g Grid) Neighbors(c Cell) []Cell {
	steps := g.steps()
	a := g.Axial(c)
	near := make([]Cell, len(steps))
	for i, s := range steps {
		near[i] = g.FromAxial(Cell{a.X + s.X, a.Y + s.Y})
	}
	return near
}

// Distance returns the fewest steps from a to b where nothing is in the way.
func (g Grid) Distance(a, b Cell) int {
	a, b = g.Axial(a), g.Axial(b)
	dx, dy := a.X-b.X, a.Y-b.Y
	switch {
	case g.Hex():
		return max(dx, -dx, dy, -dy, dx+dy, -dx-dy)
	case g == Square8:
		return max(dx, -dx, dy, -dy)
	case g == DiamondOddR || g == DiamondEvenR:
		dy += dx // these two count the steps along the diagonals
	case g == DiamondOddQ || g == DiamondEvenQ:
		dx += dy
	}
	return max(dx, -dx) + max(dy, -dy)
}

// Axial returns c in axial coordinates, in which a step in one direction adds
// the same amount to every cell. On a square grid that is c itself.
func (g Grid) Axial(c Cell) Cell {
	skew := g.skew(c)
	return Cell{c.X - skew.X, c.Y - skew.Y}
}

// FromAxial undoes [Grid.Axial].
func (g Grid) FromAxial(a Cell) Cell {
	skew := g.skew(a)
	return Cell{a.X + skew.X, a.Y + skew.Y}
}

func (g Grid) skew(c Cell) Cell {
	switch g.Layout() {
	case HexOddR:
		return Cell{X: c.Y >> 1}
	case HexEvenR:
		return Cell{X: (c.Y + 1) >> 1}
	case HexOddQ:
		return Cell{Y: c.X >> 1}
	case HexEvenQ:
		return Cell{Y: (c.X + 1) >> 1}
	}
	return Cell{}
}
