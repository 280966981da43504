package api

import (
	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A BoardResult is the graph that a chase is played on.
type BoardResult struct {
	Cells []tilemap.Cell `json:"cells"` // the open ones, row by row
	Edges [][2]int       `json:"edges"` // each pair of neighbours once, as places in cells
}

// DescribeBoard returns the cells of a board, and the steps between them.
func DescribeBoard(b *chase.Board) (*BoardResult, error) {
	if b == nil {
		return nil, badSolve("give a map or a graph", "there is no board")
	}
	result := &BoardResult{Cells: b.Cells(), Edges: [][2]int{}}
	earlier := make(map[tilemap.Cell]int, len(result.Cells))
	for i, cell := range result.Cells {
		for _, near := range b.Neighbors(cell) {
			if j, found := earlier[near]; found {
				result.Edges = append(result.Edges, [2]int{j, i})
			}
		}
		earlier[cell] = i
	}
	return result, nil
}
