package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/tilemap"
)

// words returns the words of a line of an edge list, less any comment, and less
// the attributes in braces that NetworkX writes.
func words(line string) []string {
	if i := strings.IndexAny(line, "#%{"); i >= 0 {
		line = line[:i]
	}
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
}

// ParseList reads a list of edges: two vertex numbers a line, or one for a vertex
// that may have no edge. The vertices are those that it names.
func ParseList(text string) (Graph, error) {
	var g Graph
	line := 0
	fail := func(cause string, args ...any) error {
		return &tilemap.InputError{Line: line, Cause: fmt.Sprintf(cause, args...), Mend: "write each edge as two whole numbers from 0 on a line, such as 0 1"}
	}
	for row := range strings.Lines(text) {
		line++
		ends := words(row)
		if len(ends) > 2 {
			return Graph{}, fail("the line has %d words, and edges have no weights", len(ends))
		}
		var edge [2]int32
		for i, word := range ends {
			number, err := strconv.ParseUint(word, 10, 31)
			if err != nil {
				return Graph{}, fail("%.40q is not a vertex number", word)
			}
			edge[i], edge[1] = int32(number), int32(number)
		}
		if len(ends) > 0 {
			g.Edges = append(g.Edges, edge)
		}
		if len(g.Edges) > MaxEdges {
			return Graph{}, tooLarge()
		}
	}
	if line = 0; len(g.Edges) == 0 {
		return Graph{}, fail("there are no edges")
	}
	return renumber(g.Edges)
}

func renumber(edges [][2]int32) (Graph, error) {
	numbers := make([]int, 0, 2*len(edges))
	for _, e := range edges {
		numbers = append(numbers, int(e[0]), int(e[1]))
	}
	slices.Sort(numbers)
	if numbers = slices.Compact(numbers); len(numbers) > MaxVertices {
		return Graph{}, tooLarge()
	}
	for i, e := range edges {
		for j, number := range e {
			place, _ := slices.BinarySearch(numbers, int(number))
			edges[i][j] = int32(place)
		}
	}
	return Graph{len(numbers), slices.Clone(numbers), edges}, nil
}
