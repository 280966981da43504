package canvas

import "github.com/quarry-maps/quarry/tilemap"

// An Order is the order in which the cells of a grid are drawn. It starts at the
// bottom left and goes up each column in turn, so that a side view grows the
// way it is played. Where rows are staggered it goes along each row in turn,
// since only then does every cell have the same neighbours drawn before it.
type Order struct{ byRows, staggered bool }

// OrderOf returns the order for a grid.
func OrderOf(g tilemap.Grid) Order {
	g = g.Layout()
	return Order{byRows: g == tilemap.HexOddR || g == tilemap.HexEvenR, staggered: g.Hex()}
}

// First returns the first cell of r.
func (Order) First(r Rect) (x, y int) { return r.X0, r.Y1 - 1 }

// Next returns the cell after x,y in r. After the last it is not in r.
func (o Order) Next(r Rect, x, y int) (int, int) {
	switch {
	case o.byRows && x+1 < r.X1:
		return x + 1, y
	case o.byRows:
		return r.X0, y - 1
	case y > r.Y0:
		return x, y - 1
	}
	return x + 1, r.Y1 - 1
}

// Before reports whether a is drawn before b.
func (o Order) Before(a, b tilemap.Cell) bool {
	if o.byRows {
		return a.Y > b.Y || a.Y == b.Y && a.X < b.X
	}
	return a.X < b.X || a.X == b.X && a.Y > b.Y
}

// Parity returns 1 for a cell in an odd row or column of those that are
// staggered, and otherwise 0. Cells of one parity have the same steps to their
// neighbours. The cell p,p has parity p on a hex grid.
func (o Order) Parity(x, y int) int {
	switch {
	case !o.staggered:
		return 0
	case o.byRows:
		return y & 1
	}
	return x & 1
}

// Edges returns, for a cell of each parity, the steps to the cells that share an
// edge with it. They go clockwise, so each is half the list away from its opposite.
// Do not change them.
func Edges(g tilemap.Grid) [2][]tilemap.Cell {
	if g.Layout().Hex() {
		return hexEdges[g.Layout()]
	}
	return squareEdges
}

var (
	squareEdges = edgesOf(tilemap.Square4)
	hexEdges    = map[tilemap.Grid][2][]tilemap.Cell{
		tilemap.HexOddR:  edgesOf(tilemap.HexOddR),
		tilemap.HexEvenR: edgesOf(tilemap.HexEvenR),
		tilemap.HexOddQ:  edgesOf(tilemap.HexOddQ),
		tilemap.HexEvenQ: edgesOf(tilemap.HexEvenQ),
	}
)

func edgesOf(g tilemap.Grid) (steps [2][]tilemap.Cell) {
	for p := range steps {
		for _, c := range g.Neighbors(tilemap.Cell{X: p, Y: p}) {
			steps[p] = append(steps[p], tilemap.Cell{X: c.X - p, Y: c.Y - p})
		}
	}
	return steps
}
