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

// isNumber reports whether a word is a vertex, or might be meant as one or as a weight.
func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil && word[0] >= '0' && word[0] <= '9' && word[len(word)-1] != '.' || strings.Trim(word, "0123456789") == ""
}

// ParseList reads a list of edges: two vertex numbers a line, or one for a vertex
// that may have no edge. The vertices are those that it names.
func ParseList(text string) (Graph, error) {
	var g Graph
	var head []string
	line, headLine := 0, 0
	fail := func(cause string, args ...any) error {
		return &tilemap.InputError{Line: line, Cause: fmt.Sprintf(cause, args...), Mend: "write each edge as two whole numbers from 0 on a line, such as 0 1"}
	}
	for row := range strings.Lines(text) {
		line++
		ends := words(row)
		if len(ends) > 2 {
			return Graph{}, fail("the line has %d words, and edges have no weights", len(ends))
		}
		if len(ends) == 1 && strings.ContainsAny(content(row), ",;") {
			return Graph{}, fail("one end of the edge is missing")
		}
		if len(head) == 0 {
			head, headLine = ends, line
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
	if isHeader(g.Edges[0], len(head), g.Edges[1:]) {
		return Graph{}, &tilemap.InputError{
			Line: headLine, Cause: fmt.Sprintf("%q looks like the size of the graph, which a list of edges does not give", strings.Join(head, " ")),
			Mend: "delete the line, or if it is part of the graph, move it to the end",
		}
	}
	return renumber(g.Edges)
}

// isHeader reports whether a first line of one or two numbers counts the vertices, and
// then the edges, of the lines that follow, so that it would spoil the graph to read it
// as a part.
func isHeader(first [2]int32, numbers int, rest [][2]int32) bool {
	if len(rest) == 0 || numbers == 2 && int(first[1]) != len(rest) {
		return false
	}
	named := map[int32]bool{}
	for _, e := range rest {
		if named[e[0]], named[e[1]] = true, true; max(e[0], e[1]) > first[0] {
			return false
		}
	}
	return len(named) == int(first[0]) && (numbers == 2 || !named[first[0]])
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
