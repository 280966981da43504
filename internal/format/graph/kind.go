package graph

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Kind is what a file holds.
type Kind int

// The kinds.
const (
	None Kind = iota // no graph; perhaps a map
	Six              // graph6 or sparse6, one graph a line
	List             // one graph, as a list of edges or in DIMACS
)

// ByName returns the kind that a file's extension stands for.
func ByName(name string) Kind {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".g6", ".s6", ".d6", ".graph6", ".sparse6":
		return Six
	case ".edges", ".edgelist", ".edge", ".el", ".col", ".clq", ".dimacs", ".gr":
		return List
	}
	return None
}

var namedEdge = regexp.MustCompile(`^\w+[ \t,]\w+\s*$`)

// A lineKind is what one line of a text looks like.
type lineKind int

const (
	otherLine lineKind = iota
	skippedLine
	headerLine // of graph6 or sparse6
	sixLine
	edgeLine
	namedEdgeLine // two words that are not both numbers
	vertexLine
	lineKinds
)

func kindOfLine(line string) lineKind {
	ends := words(line)
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, "\ufeff \t"), ">>") && strings.Contains(line, "6<<"):
		return headerLine
	case strings.TrimSpace(line) == "", line[0] == '%', strings.HasPrefix(line, "# "): // A map's rows of # are not comments.
		return skippedLine
	case len(ends) > 1 && !slices.ContainsFunc(ends, func(end string) bool { return !isNumber(end) }):
		return edgeLine
	case len(ends) == 2 && namedEdge.MatchString(line):
		return namedEdgeLine
	case len(ends) == 1 && isDigits(ends[0]):
		return vertexLine
	}
	if g, err := ParseSix(line, nil); err == nil && (line[0] != ':' || len(g.Edges) > 0) {
		return sixLine
	}
	return otherLine
}

// ByContent returns the kind of a text that begins as given. It is None unless the text is DIMACS, or
// most of its first lines are graphs, or are edges.
func ByContent(start string) Kind {
	if isDIMACS(start) {
		return List
	}
	const enough = 64
	var counts [lineKinds]int
	lines := 0
	for line := range strings.Lines(start) {
		kind := kindOfLine(line)
		counts[kind]++
		if kind != skippedLine {
			lines++
		}
		if lines == enough {
			break
		}
	}
	edges, named := counts[edgeLine], counts[namedEdgeLine]
	switch {
	case counts[headerLine] > 0:
		return Six
	case edges > 0 && 2*(edges+counts[vertexLine]) > lines:
		return List
	case named > 1 && named+edges == lines: // This cannot be read, but the attempt says why.
		return List
	case counts[sixLine] > 0 && 2*counts[sixLine] >= lines:
		return Six
	}
	return None
}
