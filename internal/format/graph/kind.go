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
	List             // the edges of one graph
)

// ByName returns the kind that a file's extension stands for.
func ByName(name string) Kind {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".g6", ".s6", ".d6", ".graph6", ".sparse6":
		return Six
	case ".edges", ".edgelist", ".edge", ".el":
		return List
	}
	return None
}

var namedEdge = regexp.MustCompile(`^\w+[ \t,]\w+\s*$`)

// ByContent returns the kind of a text that begins as given. It is None unless most
// of its lines are graphs, or are edges. A map's rows of # are not comments.
func ByContent(start string) Kind {
	var lines, six, edges, named, bare int
	for line := range strings.Lines(start) {
		switch ends := words(line); {
		case strings.HasPrefix(strings.TrimLeft(line, "\ufeff \t"), ">>") && strings.Contains(line, "6<<"):
			return Six
		case strings.TrimSpace(line) == "", line[0] == '%', strings.HasPrefix(line, "# "):
			continue
		case len(ends) > 1 && !slices.ContainsFunc(ends, func(end string) bool { return !isNumber(end) }):
			edges++
		case len(ends) == 2 && namedEdge.MatchString(line):
			named++
		case len(ends) == 1 && strings.Trim(ends[0], "0123456789") == "":
			bare++
		default:
			if g, err := ParseSix(line, nil); err == nil && (line[0] != ':' || len(g.Edges) > 0) {
				six++
			}
		}
		if lines++; lines == 64 {
			break
		}
	}
	switch {
	case edges > 0 && 2*(edges+bare) > lines, named > 1 && named+edges == lines: // reading the second kind says what is wrong
		return List
	case six > 0 && 2*six >= lines:
		return Six
	}
	return None
}
