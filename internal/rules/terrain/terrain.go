// Package terrain sees a map from above, as open and closed cells: which are
// joined, and by what paths.
package terrain

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Terrain is a map with a closed border round it, so that a step to a
// neighbour is one addition. Its cells are indices into Open.
type Terrain struct {
	Open          []bool
	Width, Height int // of the map

	grid   tilemap.Grid
	stride int
	steps  [2][]int // to the neighbours, from a cell of each parity
	edges  int      // how many of them are across an edge
}

// New returns the terrain of m.
func New(m *tilemap.Map) *Terrain {
	t := &Terrain{Width: m.Width(), Height: m.Height(), grid: m.Grid(), stride: m.Width() + 2}
	t.Open = make([]bool, t.stride*(t.Height+2))
	open := make([]bool, len(m.Names()))
	for tile, name := range m.Names() {
		open[tile] = m.Legend().Open(name)
	}
	for y := range t.Height {
		row := t.Open[t.Index(tilemap.Cell{Y: y}):]
		for x, tile := range m.Tiles()[y*t.Width:][:t.Width] {
			row[x] = open[tile]
		}
	}
	for parity := range 2 {
		from := tilemap.Cell{X: parity, Y: parity}
		for _, to := range t.grid.Neighbors(from) {
			t.steps[parity] = append(t.steps[parity], t.Index(to)-t.Index(from))
		}
	}
	if t.edges = len(t.steps[0]); t.grid == tilemap.Square8 {
		t.edges = 4
	}
	return t
}

// Index returns the index of a cell.
func (t *Terrain) Index(c tilemap.Cell) int { return (c.Y+1)*t.stride + c.X + 1 }

// Cell undoes [Terrain.Index].
func (t *Terrain) Cell(i int) tilemap.Cell { return tilemap.Cell{X: i%t.stride - 1, Y: i/t.stride - 1} }

// Inside reports whether i is on the map and not on the border round it.
func (t *Terrain) Inside(i int) bool {
	c := t.Cell(i)
	return c.X >= 0 && c.Y >= 0 && c.X < t.Width && c.Y < t.Height
}

func (t *Terrain) stepsFrom(i int) []int {
	switch t.grid {
	case tilemap.HexOddR, tilemap.HexEvenR:
		return t.steps[(i/t.stride+1)&1]
	case tilemap.HexOddQ, tilemap.HexEvenQ:
		return t.steps[(i%t.stride+1)&1]
	case tilemap.Square4, tilemap.Square8:
	}
	return t.steps[0]
}

// Edges returns what to add to i for each cell that shares an edge with it. A
// position in the result means the same direction for every cell.
func (t *Terrain) Edges(i int) []int { return t.stepsFrom(i)[:t.edges] }

// Moves appends the open cells that are one step from i. A diagonal step needs
// both cells beside it open.
func (t *Terrain) Moves(to []int, i int) []int {
	steps := t.stepsFrom(i)
	for k, step := range steps {
		if t.Open[i+step] && (k < t.edges || t.Open[i+steps[k-4]] && t.Open[i+steps[(k-3)%4]]) {
			to = append(to, i+step)
		}
	}
	return to
}

// Path returns a shortest path from one cell to another or, if there is none,
// to the reachable cell that is nearest it.
func (t *Terrain) Path(from, to tilemap.Cell) []tilemap.Cell {
	start, goal := t.Index(from), t.Index(to)
	parent := make([]int32, len(t.Open))
	parent[start] = int32(start)
	queue, near := []int32{int32(start)}, []int(nil)
	for next := 0; next < len(queue) && parent[goal] == 0; next++ {
		near = t.Moves(near[:0], int(queue[next]))
		for _, j := range near {
			if parent[j] == 0 {
				parent[j] = queue[next]
				queue = append(queue, int32(j))
			}
		}
	}
	if parent[goal] == 0 {
		goal = int(slices.MinFunc(queue, func(a, b int32) int {
			return t.grid.Distance(t.Cell(int(a)), to) - t.grid.Distance(t.Cell(int(b)), to)
		}))
	}
	path := []tilemap.Cell{t.Cell(goal)}
	for i := goal; i != start; {
		i = int(parent[i])
		path = append(path, t.Cell(i))
	}
	slices.Reverse(path)
	return path
}
