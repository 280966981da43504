// Package graph reads graphs: graph6 and sparse6, as Brendan McKay's formats.txt defines them;
// the DIMACS format for cliques and colourings; and lists of edges.
package graph

import (
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/textio"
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

func tooLarge() error {
	cause := fmt.Sprintf("a graph may have up to %d vertices and %d edges", MaxVertices, MaxEdges)
	return &tilemap.LimitError{Cause: cause, Mend: "use a smaller one"}
}

// CheckRoom returns an error if there is not the memory to make a board of the graph, and to find its parts.
func (g *Graph) CheckRoom() error {
	const vertexBytes, edgeBytes = 250, 50
	need := headroom.Need{Bytes: vertexBytes*float64(g.Vertices) + edgeBytes*float64(len(g.Edges))}
	if need.Bytes < 1<<20 {
		return nil
	}
	return need.Check(fmt.Sprintf("a graph of %d vertices", g.Vertices), "use a smaller one")
}

// Parse reads one graph in any of the formats.
func Parse(text string) (Graph, error) {
	const listStarts = "0123456789#%\xff\xfe" // These begin a number, a comment or a byte order mark.
	line := Bare(text)
	oneLine := line != "" && !strings.ContainsAny(line, "\r\n")
	if oneLine && strings.IndexByte(listStarts, line[0]) < 0 && !isDIMACS(line) {
		return ParseSix(line, nil)
	}
	decoded, fault := textio.Decode([]byte(text))
	if fault != nil {
		return Graph{}, &tilemap.InputError{Line: fault.Line, Cause: fault.Cause, Mend: fault.Mend}
	}
	text = string(decoded)
	if isDIMACS(text) {
		return parseDIMACS(text)
	}
	return ParseList(text)
}
