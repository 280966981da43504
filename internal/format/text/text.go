// Package text reads and writes maps as lines of characters, one to a tile.
package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/headroom"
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
	const bytesPerLine = 100
	need := headroom.Need{Bytes: bytesPerLine * float64(bytes.Count(decoded, []byte("\n")))}
	if err := need.Check("reading "+file, "use a smaller file"); err != nil {
		return tilemap.Spec{}, err
	}
	rows, firstLine := trim(strings.Split(norm.NFC.String(string(decoded)), "\n"), spaceIsTile)
	s, err := ParseRows(from, rows, firstLine)
	if err != nil && strings.EqualFold(filepath.Ext(file), ".json") {
		return s, cmp.Or(format.Fault(file, textio.UnmarshalJSON(decoded, new(any))), err)
	}
	if !looksLikeNumbers(rows) {
		return s, err
	}
	const mend = "if each number is a tile, end the file's name in .csv"
	var ragged *tilemap.InputError
	if errors.As(err, &ragged) {
		ragged.Mend += "; or, " + mend
	}
	const cause = "the rows look like numbers with separators between them, but each character is read as a tile"
	s.Origin.Warnings = append(s.Origin.Warnings, tilemap.Warning{Cause: cause, Mend: mend})
	return s, err
}

// ParseRows reads rows of equal length, the first of which is at firstLine of a source.
func ParseRows(from format.Source, rows []string, firstLine int) (tilemap.Spec, error) {
	if len(rows) == 0 {
		return tilemap.Spec{}, format.Fail(from.File, firstLine, "write one row of tiles on each line", "the file holds no map")
	}
	s := tilemap.Spec{Width: usualLength(rows), Height: len(rows)}
	if err := format.CheckSize(from.File, 0, s.Width, s.Height); err != nil {
		return s, err
	}
	s.Tiles = make([]tilemap.Tile, 0, s.Width*s.Height)
	var palette format.Palette
	var byByte [utf8.RuneSelf]tilemap.Tile // one more than the tile of each ASCII character
	firstIsUsual := length(rows[0]) == s.Width
	for y, row := range rows {
		if cause, mend := rowFault(row, s.Width, y > 0 && firstIsUsual); cause != "" {
			return s, format.Fail(from.File, firstLine+y, mend, "%s", cause)
		}
		if err := from.Context.Err(); err != nil {
			return s, err
		}
		for name := range characters(row) {
			if len(name) == 1 && byByte[name[0]] > 0 {
				s.Tiles = append(s.Tiles, byByte[name[0]]-1)
				continue
			}
			t, err := palette.Tile(from.File, name)
			if err != nil {
				return s, err
			}
			if len(name) == 1 {
				byByte[name[0]] = t + 1
			}
			s.Tiles = append(s.Tiles, t)
		}
	}
	s.Names = palette.Names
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
	counts := map[int]int{}
	usual := 0
	for _, row := range rows {
		n := length(row)
		if n == 0 {
			continue
		}
		counts[n]++
		if counts[n] > counts[usual] {
			usual = n
		}
	}
	return max(usual, 1)
}

// bare returns a line without the white space that ends it.
func bare(line string) string { return strings.TrimRight(line, " \t\u00a0") }

// dropPadding removes the white space that ends some lines, if the drawn ones make a rectangle without it.
func dropPadding(lines, drawn []string) {
	width := length(bare(drawn[0]))
	if slices.ContainsFunc(drawn, func(row string) bool { return length(bare(row)) != width }) {
		return
	}
	// Where rows hold spaces, a line of them that was as long as the rows is a row too.
	spaced := slices.ContainsFunc(drawn, func(row string) bool { return strings.Contains(bare(row), " ") })
	emptyRow := strings.Repeat(" ", usualLength(drawn))
	for i, line := range lines {
		if bare(line) != "" {
			lines[i] = bare(line)
		} else if spaced && line == emptyRow {
			lines[i] = line[:width]
		}
	}
}

// trim drops the blank lines around a map, and the white space that ends its
// rows unless spaces are tiles. It returns the line of the first row left.
func trim(lines []string, spaceIsTile bool) (rows []string, firstLine int) {
	if !spaceIsTile {
		drawn := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return bare(line) == "" })
		if len(drawn) == 0 {
			return nil, 1
		}
		dropPadding(lines, drawn)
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
			for i := range len(row) {
				if !yield(row[i : i+1]) {
					return
				}
			}
			return
		}
		for rest, state := row, -1; rest != ""; {
			var character string
			character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			if !yield(character) {
				return
			}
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
