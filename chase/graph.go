package chase

import (
	"errors"
	"fmt"

	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// NewGraph returns the board of a graph whose vertices are numbered from 0.
func NewGraph(vertices int, edges [][2]int) (*Board, error) {
	if vertices < 1 || vertices > graph.MaxVertices {
		return nil, badInput(fmt.Sprintf("give from 1 to %d", graph.MaxVertices), "a graph cannot have %d vertices", vertices)
	}
	g := graph.Graph{Vertices: vertices}
	for _, e := range edges {
		if min(e[0], e[1]) < 0 || max(e[0], e[1]) >= vertices {
			mend := fmt.Sprintf("use vertices from 0 to %d", vertices-1)
			return nil, badInput(mend, "the edge from %d to %d leaves the graph", e[0], e[1])
		}
		g.Edges = append(g.Edges, [2]int32{int32(e[0]), int32(e[1])})
	}
	return fromGraph(g)
}

// ParseGraph reads one graph: a line of graph6 or sparse6, with or without its header; a DIMACS
// file; or a list of edges with two vertex numbers on each line. The name is for errors.
func ParseGraph(name, text string) (*Board, error) {
	b := new(Board)
	b.size = graph.ParseSmall(text, &b.small)
	if b.size > 0 {
		return b, nil
	}
	g, err := graph.Parse(text)
	if err == nil {
		return fromGraph(g)
	}
	var bad *tilemap.InputError
	if errors.As(err, &bad) {
		bad.File = name
	}
	return nil, err
}

func fromGraph(g graph.Graph) (*Board, error) {
	if err := g.CheckRoom(); err != nil {
		return nil, err
	}
	b := &Board{size: g.Vertices}
	if g.Numbers != nil || g.Vertices > len(b.small) {
		b.full = game.FromGraph(g.Vertices, g.Numbers, g.Edges)
		return b, nil
	}
	for v := range g.Vertices {
		b.small[v] = 1 << v
	}
	for _, e := range g.Edges {
		b.small[e[0]] |= 1 << e[1]
		b.small[e[1]] |= 1 << e[0]
	}
	return b, nil
}
