// Package text reads and writes maps as lines of characters, one to a tile.
package text

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Legend is what text means where the user gives no legend.
var Legend = tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}})

// Parse reads a map. A tile is what a reader sees as one character, so a letter
// with its accent or an emoji with its modifier is one tile. The legend only
// settles whether spaces at the ends of rows are tiles.
func Parse(from format.Source) (tilemap.Spec, error) {
	file := from.File
	decoded, fault := textio.Decode(from.Data)
	if fault != nil {
		return tilemap.Spec{}, format.Fault(file, fault)
	}
	if cause, mend := otherKind(file, decoded); cause != "" {
		return tilemap.Spec{}, &tilemap.InputError{File: file, Cause: cause, Mend: mend}
	}
	_, spaceIsTile := from.Legend.Tags(" ")
	rows, firstLine := trim(strings.Split(norm.NFC.String(string(decoded)), "\n"), spaceIsTile)
	return ParseRows(file, rows, firstLine)
}

// ParseRows reads rows of equal length, the first of which is at firstLine.
func ParseRows(file string, rows []string, firstLine int) (tilemap.Spec, error) {
	if len(rows) == 0 {
		return tilemap.Spec{}, &tilemap.InputError{File: file, Line: firstLine, Cause: "the file holds no map", Mend: "write one row of tiles on each line"}
	}
	s := tilemap.Spec{Width: usualLength(rows), Height: len(rows)}
	if err := tilemap.CheckSize(s.Width, s.Height); err != nil {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	s.Tiles = make([]tilemap.Tile, 0, s.Width*s.Height)
	index := map[string]tilemap.Tile{}
	for y, row := range rows {
		if cause, mend := rowFault(row, s.Width, y > 0 && length(rows[0]) == s.Width); cause != "" {
			return s, &tilemap.InputError{File: file, Line: firstLine + y, Cause: cause, Mend: mend}
		}
		for name := range characters(row) {
			t, known := index[name]
			if !known {
				t = tilemap.Tile(len(s.Names)) // tilemap.New refuses too many
				index[name] = t
				s.Names = append(s.Names, strings.Clone(name))
			}
			s.Tiles = append(s.Tiles, t)
		}
	}
	return s, nil
}

func rowFault(row string, width int, firstIsUsual bool) (cause, mend string) {
	if i := strings.IndexFunc(row, invisible); i >= 0 {
		r, _ := utf8.DecodeRuneInString(row[i:])
		return fmt.Sprintf("column %d holds the invisible character %+q", length(row[:i])+1, r),
			"write one visible character or space for each tile, with nothing between them"
	}
	switch n := length(row); {
	case n == width:
		return "", ""
	case n == 0:
		return "there is a blank line inside the map", "remove it, or put each map in a file of its own"
	case firstIsUsual:
		return fmt.Sprintf("row has %d tiles but the first row has %d", n, width), "make every row the same length"
	default:
		return fmt.Sprintf("row has %d tiles but most rows have %d", n, width), "make every row the same length"
	}
}

func invisible(r rune) bool { return unicode.IsControl(r) || r == '\ufeff' || r == '\u200b' }

// usualLength returns the commonest length of a row that is not empty, so that
// the odd row is blamed even if it comes first.
func usualLength(rows []string) int {
	counts, usual := map[int]int{}, 0
	for _, row := range rows {
		if n := length(row); n > 0 {
			if counts[n]++; counts[n] > counts[usual] {
				usual = n
			}
		}
	}
	return max(usual, 1)
}

// trim drops the blank lines around a map, and the white space that ends its
// rows unless spaces are tiles. It returns the line of the first row left.
func trim(lines []string, spaceIsTile bool) (rows []string, firstLine int) {
	bare := func(line string) string { return strings.TrimRight(line, " \t\u00a0") }
	drawn := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return bare(line) == "" })
	if len(drawn) == 0 && !spaceIsTile {
		return nil, 1
	}
	// Spaces are padding if the drawn rows make a rectangle without them.
	ragged := slices.ContainsFunc(drawn, func(row string) bool { return length(bare(row)) != length(bare(drawn[0])) })
	if !spaceIsTile && !ragged {
		// Where rows hold spaces, a line of them that was as long as the rows is a row too.
		spaced, padded := slices.ContainsFunc(drawn, func(row string) bool { return strings.Contains(bare(row), " ") }), usualLength(drawn)
		for i, line := range lines {
			if bare(line) != "" {
				lines[i] = bare(line)
			} else if spaced && line == strings.Repeat(" ", padded) {
				lines[i] = line[:length(bare(drawn[0]))]
			}
		}
	}
	width := usualLength(lines)
	blank := func(line string) bool { return bare(line) == "" && line != strings.Repeat(" ", width) }
	firstLine = 1
	for ; len(lines) > 0 && blank(lines[0]); firstLine++ {
		lines = lines[1:]
	}
	for len(lines) > 0 && blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines, firstLine
}

// IsTile reports whether a name can be a tile in text.
func IsTile(name string) bool { return length(name) == 1 && !strings.ContainsFunc(name, invisible) }

func ascii(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func length(row string) int {
	if ascii(row) {
		return len(row)
	}
	return uniseg.GraphemeClusterCount(row)
}

func characters(row string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if ascii(row) {
			for i := 0; i < len(row) && yield(row[i:i+1]); i++ {
			}
			return
		}
		for g := uniseg.NewGraphemes(row); g.Next() && yield(g.Str()); {
		}
	}
}

// Encode writes a map whose tiles are single characters.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	names := m.Names()
	checked := make([]bool, len(names))
	out := make([]byte, 0, len(m.Tiles())+m.Height())
	for row := range slices.Chunk(m.Tiles(), m.Width()) {
		for _, t := range row {
			if !checked[t] && !IsTile(names[t]) {
				return nil, &tilemap.InputError{
					File:  m.Origin().File,
					Cause: fmt.Sprintf("the tile %q is not one character, so it cannot be written as text", names[t]),
					Mend:  `under "merge" in the legend, merge it into a tile that is`,
				}
			}
			checked[t] = true
			out = append(out, names[t]...)
		}
		out = append(out, '\n')
	}
	return out, nil
}
