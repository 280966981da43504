package terrain

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Path returns a shortest path from one cell to another or, if there is none,
// to the reachable cell that is nearest it.
func (t *Terrain) Path(from, to tilemap.Cell) []tilemap.Cell {
	start, goal := t.Index(from), t.Index(to)
	parent := make([]int32, len(t.Open))
	parent[start] = int32(start)
	queue := []int32{int32(start)}
	var near []int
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
