package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/tilemap"
)

// content returns a line of an edge list less any comment, and less the attributes
// in braces that NetworkX writes.
func content(line string) string {
	if i := strings.IndexAny(line, "#%{"); i >= 0 {
		return line[:i]
	}
	return line
}

// words returns the words of a line's content, without a spreadsheet's quotes.
func words(line string) []string {
	return strings.FieldsFunc(content(line), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
}

func isDigits(word string) bool { return strings.Trim(word, "0123456789") == "" }

// isNumber reports whether a word is a vertex, or might be meant as one or as a weight.
func isNumber(word string) bool {
	if isDigits(word) {
		return true
	}
	_, err := strconv.ParseFloat(word, 64)
	return err == nil && isDigits(word[:1]) && !strings.HasSuffix(word, ".")
}

func badEdge(line int, cause string, args ...any) error {
	const mend = "write each edge as two whole numbers from 0 on a line, such as 0 1"
	return &tilemap.InputError{Line: line, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// ParseList reads a list of edges: two vertex numbers a line, or one for a vertex
// that may have no edge. The vertices are those that it names.
func ParseList(text string) (Graph, error) {
	var edges [][2]int32
	var first []string
	line, firstLine := 0, 0
	for row := range strings.Lines(text) {
		line++
		ends := words(row)
		if len(ends) == 0 {
			continue
		}
		edge, err := parseEdge(row, ends, line)
		if err != nil {
			return Graph{}, err
		}
		if len(edges) == MaxEdges {
			return Graph{}, tooLarge()
		}
		if edges == nil {
			first = ends
			firstLine = line
		}
		edges = append(edges, edge)
	}
	if len(edges) == 0 {
		return Graph{}, badEdge(0, "there are no edges")
	}
	if isHeader(edges[0], len(first), edges[1:]) {
		return Graph{}, &tilemap.InputError{
			Line:  firstLine,
			Cause: fmt.Sprintf("%q looks like the size of the graph, which a list of edges does not give", strings.Join(first, " ")),
			Mend:  "delete the line, or if it is part of the graph, move it to the end",
		}
	}
	return renumber(edges)
}

// parseEdge reads the words of a line. A lone vertex gives a loop.
func parseEdge(row string, ends []string, line int) (edge [2]int32, err error) {
	if len(ends) > 2 {
		return edge, badEdge(line, "the line has %d words, and edges have no weights", len(ends))
	}
	if len(ends) == 1 && strings.ContainsAny(content(row), ",;") {
		return edge, badEdge(line, "one end of the edge is missing")
	}
	for i, word := range []string{ends[0], ends[len(ends)-1]} {
		number, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return edge, badEdge(line, "%.40q is not a vertex number", word)
		}
		edge[i] = int32(number)
	}
	return edge, nil
}

// isHeader reports whether a first line of one or two numbers counts the vertices, and then the
// edges, of the lines that follow. To read such a line as an edge would spoil the graph.
func isHeader(first [2]int32, numbers int, rest [][2]int32) bool {
	if len(rest) == 0 || numbers == 2 && int(first[1]) != len(rest) {
		return false
	}
	named := map[int32]bool{}
	for _, e := range rest {
		if max(e[0], e[1]) > first[0] {
			return false
		}
		named[e[0]] = true
		named[e[1]] = true
	}
	return len(named) == int(first[0]) && (numbers == 2 || !named[first[0]])
}

func renumber(edges [][2]int32) (Graph, error) {
	numbers := make([]int, 0, 2*len(edges))
	for _, e := range edges {
		numbers = append(numbers, int(e[0]), int(e[1]))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) > MaxVertices {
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
