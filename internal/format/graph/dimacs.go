package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// dimacsFields returns the fields of a line in lower case, or none for a comment.
func dimacsFields(line string) []string {
	fields := strings.Fields(strings.ToLower(line))
	if len(fields) == 0 || fields[0] == "c" || strings.ContainsAny(fields[0][:1], "#%") {
		return nil
	}
	return fields
}

// isDIMACS reports whether the first line of a text that is no comment is a problem line, or an
// edge that lacks one.
func isDIMACS(text string) bool {
	for line := range strings.Lines(text) {
		fields := dimacsFields(line[:min(len(line), 80)])
		if len(fields) > 0 {
			return len(fields) > 2 && (fields[0] == "p" || fields[0] == "e") && isNumber(fields[2])
		}
	}
	return false
}

// A dimacsReader is a graph while its lines are read.
type dimacsReader struct {
	Graph
	line        int
	problemLine int // 0 until there is one
	edges       int // as the problem line gives them
}

func (r *dimacsReader) fault(mend, cause string, args ...any) error {
	return &tilemap.InputError{Line: r.line, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

const problemMend = `begin with "p edge VERTICES EDGES"`

// parseDIMACS reads a problem line and then an "e" line for each edge. The "e" may be left out, as in
// the PACE challenges. Vertices are numbered from 1.
func parseDIMACS(text string) (Graph, error) {
	var r dimacsReader
	for line := range strings.Lines(text) {
		r.line++
		if err := r.readLine(dimacsFields(line)); err != nil {
			return Graph{}, err
		}
	}
	r.line = r.problemLine
	if len(r.Edges) != r.edges && countDistinct(r.Edges) != r.edges {
		return Graph{}, r.fault("correct the number, or get the whole file",
			"the problem line gives %d for the edges, but the file has %d", r.edges, len(r.Edges))
	}
	r.Numbers = make([]int, r.Vertices)
	for v := range r.Numbers {
		r.Numbers[v] = v + 1
	}
	return r.Graph, nil
}

func (r *dimacsReader) readLine(fields []string) error {
	switch {
	case len(fields) == 0:
		return nil
	case fields[0] == "p":
		return r.readProblem(fields[1:])
	case r.problemLine == 0:
		return r.fault(problemMend, "there is no problem line before the edges")
	case fields[0] == "e":
		return r.readEdge(fields[1:])
	case isNumber(fields[0]):
		return r.readEdge(fields)
	case slices.Contains([]string{"n", "d", "v", "x"}, fields[0]):
		return nil // The weights and places of vertices have no bearing on a chase.
	case fields[0] == "a":
		return r.fault(`write each edge as "e U V"`, "this is an arc, and a board has no one-way edges")
	}
	return r.fault(`write an edge as "e U V", and begin a comment with "c "`, "no line of a DIMACS graph begins with %.40q", fields[0])
}

func (r *dimacsReader) readProblem(fields []string) error {
	if r.problemLine > 0 {
		return r.fault("give each graph a file of its own", "this is a second problem line")
	}
	r.problemLine = r.line
	if len(fields) != 3 {
		return r.fault(problemMend, "the problem line needs a kind, the vertices and the edges")
	}
	if slices.Contains([]string{"sp", "max", "min", "asn", "cnf", "wcnf", "sat"}, fields[0]) {
		return r.fault(problemMend, "a problem of the kind %s is not a plain undirected graph", fields[0])
	}
	var counts [2]uint64
	for i, word := range fields[1:] {
		var err error
		counts[i], err = strconv.ParseUint(word, 10, 64)
		if err != nil {
			return r.fault(problemMend, "%.40q is not a count", word)
		}
	}
	if counts[0] == 0 {
		return r.fault(problemMend, "the graph has no vertices")
	}
	if counts[0] > MaxVertices || counts[1] > MaxEdges {
		return tooLarge()
	}
	r.Vertices = int(counts[0])
	r.edges = int(counts[1])
	return nil
}

func (r *dimacsReader) readEdge(fields []string) error {
	if len(fields) == 3 && fields[2] == "1" {
		fields = fields[:2] // A weight of 1 changes nothing.
	}
	if len(fields) != 2 {
		return r.fault(`write it as "e U V"`, "an edge has two ends and no weight, and this has %d fields", len(fields))
	}
	var edge [2]int32
	for i, word := range fields {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > r.Vertices {
			return r.fault(fmt.Sprintf("number the vertices from 1 to %d", r.Vertices), "there is no vertex %.40q", word)
		}
		edge[i] = int32(number - 1)
	}
	if len(r.Edges) == MaxEdges {
		return tooLarge()
	}
	r.Edges = append(r.Edges, edge)
	return nil
}

// countDistinct counts edges as files do that list each one in both directions.
func countDistinct(edges [][2]int32) int {
	keys := make([]int64, len(edges))
	for i, e := range edges {
		keys[i] = int64(min(e[0], e[1]))<<32 | int64(max(e[0], e[1]))
	}
	slices.Sort(keys)
	return len(slices.Compact(keys))
}
