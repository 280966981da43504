package graph

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// Each character holds six bits, added to this one.
const sixBase = '?'

// Bare returns a line without the space round it and the header of its format.
func Bare(line string) string {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if !strings.HasPrefix(line, ">>") {
		return line
	}
	header, body, _ := strings.Cut(line, "<<")
	if strings.EqualFold(header, ">>graph6") || strings.EqualFold(header, ">>sparse6") {
		return body
	}
	return line
}

func badLine(cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: "give one undirected graph a line, as graph6 or sparse6"}
}

// ParseSix reads one line of graph6 or sparse6. It appends the edges to room.
func ParseSix(line string, room [][2]int32) (Graph, error) {
	body, sparse := strings.CutPrefix(Bare(line), ":")
	if err := checkCharacters(body); err != nil {
		return Graph{}, err
	}
	n, body, whole := readOrder(body)
	need := (n*(n-1)/2 + 5) / 6
	switch {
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

func checkCharacters(body string) error {
	header, _, _ := strings.Cut(body, "<<")
	if strings.HasPrefix(body, "&") || strings.EqualFold(header, ">>digraph6") {
		return badLine("this is digraph6, and a board has no one-way edges")
	}
	if strings.HasPrefix(body, ";") {
		return badLine("this is incremental sparse6, which depends on the line before")
	}
	for _, r := range body {
		if r < sixBase || r > '~' {
			return badLine("the character %q has no place in graph6 or sparse6", r)
		}
	}
	return nil
}

// readOrder reads the number of vertices, which takes 1, 4 or 8 characters.
func readOrder(body string) (n int64, rest string, whole bool) {
	digits := 1
	switch {
	case strings.HasPrefix(body, "~~"):
		body = body[2:]
		digits = 6
	case strings.HasPrefix(body, "~"):
		body = body[1:]
		digits = 3
	}
	if len(body) < digits {
		return 0, "", false
	}
	for i := range digits {
		n = n<<6 | int64(body[i]-sixBase)
	}
	return n, body[digits:], true
}

// denseEdges reads the upper triangle of the matrix, column by column.
func denseEdges(n int, body string, edges [][2]int32) (Graph, error) {
	row, column := int32(0), int32(1)
	for i := range len(body) {
		for bit := byte(32); bit > 0; bit >>= 1 {
			if (body[i]-sixBase)&bit != 0 {
				edges = append(edges, [2]int32{row, column})
			}
			row++
			if row == column {
				row = 0
				column++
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

// sparseEdges reads pairs of a bit and a vertex. The bit steps the current vertex on. The vertex
// is joined to the current one or, if it is greater, takes its place.
func sparseEdges(n int, body string, edges [][2]int32) (Graph, error) {
	width := bits.Len(uint(n - 1))
	var held uint64 // Its lowest count bits are yet to be read.
	var count, current int
	for i := range len(body) {
		held = held<<6 | uint64(body[i]-sixBase)
		count += 6
		for count > width {
			count -= width + 1
			current += int(held >> (count + width) & 1)
			other := int(held >> count & (1<<width - 1))
			beyond := max(other, current) >= n
			switch {
			case beyond && i < len(body)-1:
				return Graph{}, badLine("an edge names a vertex past the graph's %d", n)
			case beyond: // This is padding.
				return Graph{Vertices: n, Edges: edges}, nil
			case other > current:
				current = other
			case len(edges) == MaxEdges:
				return Graph{}, tooLarge()
			default:
				edges = append(edges, [2]int32{int32(other), int32(current)})
			}
		}
	}
	return Graph{Vertices: n, Edges: edges}, nil
}

// MaxSmall is the most vertices that [ParseSmall] takes.
const MaxSmall = 16

// ParseSmall is a fast [ParseSix] for a bare line of graph6 with few vertices. It returns their number,
// and sets bit j of near[i] if i is j or its neighbour. It returns 0 for any other line, sound or not.
func ParseSmall(line string, near *[MaxSmall]uint16) (n int) {
	if line == "" || line[0] <= sixBase || line[0] > sixBase+MaxSmall {
		return 0
	}
	n = int(line[0] - sixBase)
	if len(line) != 1+(n*(n-1)/2+5)/6 {
		return 0
	}
	var lower [MaxSmall / 4]uint64 // These are the rows below the diagonal, four to a word.
	var held, all uint64           // The lowest count bits of held are yet to be read.
	count, next := 0, 1
	for v := 1; v < n; v++ {
		for ; count < v; count += 6 {
			six := line[next] - sixBase
			all |= uint64(six)
			held |= uint64(bits.Reverse8(six)>>2) << (count & 63)
			next++
		}
		lower[v/4%4] |= (held&(1<<(v&63)-1) | 1<<(v&63)) << (v % 4 * 16 & 63)
		held >>= v & 63
		count -= v
	}
	if held != 0 || all >= 64 {
		return 0
	}
	lower[0] |= 1
	addTranspose(&lower)
	for i := range lower {
		word, four := lower[i], near[4*i:][:4]
		four[0] = uint16(word)
		four[1] = uint16(word >> 16)
		four[2] = uint16(word >> 32)
		four[3] = uint16(word >> 48)
	}
	return n
}

// addTranspose adds to a matrix of 16×16 bits its transpose, which it makes by swapping ever
// smaller blocks across the diagonal.
func addTranspose(m *[4]uint64) {
	a, c := swapBlocks(m[0], m[2], 8, 0x00ff00ff00ff00ff)
	b, d := swapBlocks(m[1], m[3], 8, 0x00ff00ff00ff00ff)
	a, b = swapBlocks(a, b, 4, 0x0f0f0f0f0f0f0f0f)
	c, d = swapBlocks(c, d, 4, 0x0f0f0f0f0f0f0f0f)
	m[0] |= transposeFours(a)
	m[1] |= transposeFours(b)
	m[2] |= transposeFours(c)
	m[3] |= transposeFours(d)
}

// swapBlocks swaps the masked bits of b with those of a that lie a shift above them.
func swapBlocks(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// transposeFours transposes each block of 4×4 bits in a word of four rows.
func transposeFours(word uint64) uint64 {
	differ := (word>>30 ^ word) & 0x00000000cccccccc
	word ^= differ ^ differ<<30
	differ = (word>>15 ^ word) & 0x0000aaaa0000aaaa
	return word ^ differ ^ differ<<15
}
