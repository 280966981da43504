package tilemap

import (
	"math"
	"slices"
	"testing"
)

// middle places a cell as Tiled describes the layouts, one unit from its neighbours.
func middle(g Grid, c Cell) (x, y float64) {
	x, y = float64(c.X), float64(c.Y)
	pushed := map[Grid]bool{HexOddR: c.Y&1 == 1, HexEvenR: c.Y&1 == 0, HexOddQ: c.X&1 == 1, HexEvenQ: c.X&1 == 0}[g.Layout()]
	shift := map[bool]float64{true: .5}[pushed]
	switch g {
	case HexOddR, HexEvenR:
		return x + shift, y * math.Sqrt(3) / 2
	case HexOddQ, HexEvenQ:
		return x * math.Sqrt(3) / 2, y + shift
	case DiamondOddR, DiamondEvenR:
		return (x + shift) * math.Sqrt2, y / math.Sqrt2
	case DiamondOddQ, DiamondEvenQ:
		return x / math.Sqrt2, (y + shift) * math.Sqrt2
	default:
		return x, y
	}
}

func TestNeighborsAreTheNearestCellsAndKeepTheirDirections(t *testing.T) {
	for _, g := range grids {
		count := 4
		if g == Square8 {
			count = 8
		}
		if g.Hex() {
			count = 6
		}
		for i := range 25 {
			c := Cell{i%5 - 2, i/5 - 2}
			near := g.Neighbors(c)
			if len(near) != count {
				t.Fatalf("%s: %v has %d neighbours, want %d", g, c, len(near), count)
			}
			for d, n := range near {
				x, y := middle(g, c)
				nx, ny := middle(g, n)
				ox, oy := middle(g, Cell{})
				fx, fy := middle(g, g.Neighbors(Cell{})[d])
				turned := math.Hypot(nx-x-fx+ox, ny-y-fy+oy) > 1e-9
				far := math.Hypot(nx-x, ny-y) > 1.01 && (g != Square8 || d < 4)
				if turned || far || slices.Index(near, n) != d {
					t.Errorf("%s: %v is not neighbour %d of %v", g, n, d, c)
				}
			}
		}
	}
}

func TestDistanceMatchesBreadthFirstSearch(t *testing.T) {
	for _, g := range grids {
		for _, from := range []Cell{{0, 0}, {1, 1}, {-3, 2}} {
			steps := map[Cell]int{from: 0}
			for queue := []Cell{from}; steps[queue[0]] < 7; queue = queue[1:] {
				for _, n := range g.Neighbors(queue[0]) {
					if _, seen := steps[n]; !seen {
						steps[n], queue = steps[queue[0]]+1, append(queue, n)
					}
				}
			}
			for to, want := range steps {
				if got := g.Distance(from, to); got != want {
					t.Fatalf("%s: from %v to %v is %d, want %d", g, from, to, got, want)
				}
			}
		}
	}
}
