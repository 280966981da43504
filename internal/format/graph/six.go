// Package graph reads graphs: graph6 and sparse6, as Brendan McKay's formats.txt
// defines them, and lists of edges.
package graph

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// The limits of a graph.
const (
	MaxVertices = 1 << 22
	MaxEdges    = 1 << 25
)

// A Graph has vertices from 0, and edges that may repeat or be loops.
type Graph struct {
	Vertices int
	Numbers  []int // what the vertices are called, in rising order; nil for from 0
	Edges    [][2]int32
}

// Bare returns a line without the space round it and the header of its format.
func Bare(line string) string {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	return strings.TrimPrefix(strings.TrimPrefix(line, ">>graph6<<"), ">>sparse6<<")
}

func badLine(cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: "give one undirected graph a line, as graph6 or sparse6"}
}

// ParseSix reads one line of graph6 or sparse6. It appends the edges to room.
func ParseSix(line string, room [][2]int32) (Graph, error) {
	body, sparse := strings.CutPrefix(Bare(line), ":")
	switch {
	case strings.HasPrefix(body, "&"), strings.HasPrefix(body, ">>digraph6<<"):
		return Graph{}, badLine("this is digraph6, and a board has no one-way edges")
	case strings.HasPrefix(body, ";"):
		return Graph{}, badLine("this is incremental sparse6, which depends on the line before")
	}
	for _, r := range body {
		if r < '?' || r > '~' {
			return Graph{}, badLine("the character %q has no place in graph6 or sparse6", r)
		}
	}
	n, body, whole := order(body)
	switch need := (n*(n-1)/2 + 5) / 6; {
	case !whole:
		return Graph{}, badLine("the line ends before it says how many vertices there are")
	case n == 0:
		return Graph{}, badLine("the graph has no vertices")
	case n > MaxVertices:
		return Graph{}, tooLarge()
	case sparse:
		return sparseEdges(int(n), body, room)
	case int64(len(body)) != need:
		return Graph{}, badLine("a graph6 line of %d vertices has %d characters of edges, but this has %d", n, need, len(body))
	}
	return denseEdges(int(n), body, room)
}

func tooLarge() error {
	return &tilemap.LimitError{Cause: fmt.Sprintf("a graph may have up to %d vertices and %d edges", MaxVertices, MaxEdges), Mend: "use a smaller one"}
}

// order reads the number of vertices, which takes 1, 4 or 8 characters.
func order(body string) (n int64, rest string, whole bool) {
	digits := 1
	if strings.HasPrefix(body, "~~") {
		body, digits = body[2:], 6
	} else if strings.HasPrefix(body, "~") {
		body, digits = body[1:], 3
	}
	if len(body) < digits {
		return 0, "", false
	}
	for i := range digits {
		n = n<<6 | int64(body[i]-'?')
	}
	return n, body[digits:], true
}

// denseEdges reads the upper triangle of the matrix, column by column.
func denseEdges(n int, body string, edges [][2]int32) (Graph, error) {
	a, b := int32(0), int32(1)
	for i := range len(body) {
		for bit := byte(32); bit > 0; bit >>= 1 {
			if (body[i]-'?')&bit != 0 {
				edges = append(edges, [2]int32{a, b})
			}
			if a++; a == b {
				a, b = 0, b+1
			}
		}
		if len(edges) > MaxEdges {
			return Graph{}, tooLarge()
		}
	}
	if len(edges) > 0 && int(edges[len(edges)-1][1]) >= n {
		return Graph{}, badLine("the bits after the last pair of vertices are not zero, so the line is damaged")
	}
	return Graph{Vertices: n, Edges: edges}, nil
}

// sparseEdges reads pairs of a bit, which steps the current vertex on, and a vertex,
// which is joined to the current one or, if it is greater, takes its place.
func sparseEdges(n int, body string, edges [][2]int32) (Graph, error) {
	width := bits.Len(uint(n - 1))
	held, count, current := uint64(0), 0, 0
	for i := range len(body) {
		for held, count = held<<6|uint64(body[i]-'?'), count+6; count > width; {
			count -= width + 1
			current += int(held >> (count + width) & 1)
			switch x := int(held >> count & (1<<width - 1)); {
			case (x >= n || current >= n) && i < len(body)-1:
				return Graph{}, badLine("an edge names a vertex past the graph's %d", n)
			case x >= n || current >= n: // padding
				return Graph{Vertices: n, Edges: edges}, nil
			case x > current:
				current = x
			case len(edges) == MaxEdges:
				return Graph{}, tooLarge()
			default:
				edges = append(edges, [2]int32{int32(x), int32(current)})
			}
		}
	}
	return Graph{Vertices: n, Edges: edges}, nil
}
