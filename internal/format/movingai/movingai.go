// Package movingai reads and writes the .map files of the Moving AI benchmarks.
package movingai

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Legend is what the format's characters mean. Water cannot be entered from land.
var Legend = tilemap.NewLegend(map[string][]string{
	".": {"passable", "floor"}, "G": {"passable", "floor"}, "S": {"passable", "swamp"},
	"@": {tilemap.Solid}, "O": {tilemap.Solid}, "T": {tilemap.Solid, "forest"}, "W": {tilemap.Solid, "water"},
})

// Parse reads a map: the lines type, height and width, the line "map", and the rows.
func Parse(from format.Source) (tilemap.Spec, error) {
	file, data := from.File, from.Data
	fail := func(line int, cause, mend string) (tilemap.Spec, error) {
		return tilemap.Spec{}, &tilemap.InputError{File: file, Line: line, Cause: cause, Mend: mend}
	}
	const header = `begin with the lines "type octile", "height H", "width W" and "map", or name plain text .txt`
	decoded, fault := textio.Decode(data)
	if fault != nil {
		return fail(fault.Line, fault.Cause, fault.Mend)
	}
	lines := strings.Split(strings.TrimRight(string(decoded), " \t\n"), "\n")
	size, first := map[string]int{}, 0
	for done := false; !done; first++ {
		if first == len(lines) {
			return fail(first, `there is no line "map"`, header)
		}
		switch words := strings.Fields(strings.ToLower(lines[first])); {
		case len(words) == 0, len(words) == 2 && words[0] == "type":
		case len(words) == 2 && (words[0] == "height" || words[0] == "width"):
			if size[words[0]], _ = strconv.Atoi(words[1]); size[words[0]] < 1 {
				return fail(first+1, fmt.Sprintf("the %s cannot be %q", words[0], words[1]), "give a whole number from 1")
			}
		case slices.Equal(words, []string{"map"}) && len(size) == 2:
			done = true
		default:
			return fail(first+1, "this is not the header of a Moving AI map", header)
		}
	}
	rows := lines[first:]
	for i := range rows {
		if rows[i] = strings.TrimRight(rows[i], " \t"); len([]rune(rows[i])) != size["width"] {
			return fail(first+1+i, fmt.Sprintf("row has %d tiles but the width is given as %d", len([]rune(rows[i])), size["width"]), "make them agree")
		}
	}
	if len(rows) != size["height"] {
		return fail(len(lines), fmt.Sprintf("there are %d rows but the height is given as %d", len(rows), size["height"]), "make them agree")
	}
	return text.ParseRows(file, rows, first+1)
}

// Encode writes a map. If its tiles do not all mean what they would in this format,
// each is written as open or as out of bounds.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	if !slices.ContainsFunc(m.Legend().Names(), func(name string) bool { return !m.Legend().Open(name) }) {
		return nil, format.Fail(m.Origin().File, 0, "give a legend, or name a solid layer", "no tile is known to be solid, so a Moving AI map would be all open")
	}
	foreign := slices.ContainsFunc(m.Names(), func(name string) bool {
		_, listed := Legend.Tags(name)
		return !listed || Legend.Open(name) != m.Legend().Open(name)
	})
	characters := make([]byte, len(m.Names()))
	for t, name := range m.Names() {
		if foreign {
			name = map[bool]string{true: ".", false: "@"}[m.Legend().Open(name)]
		}
		characters[t] = name[0]
	}
	out := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n", m.Height(), m.Width())
	for row := range slices.Chunk(m.Tiles(), m.Width()) {
		for _, t := range row {
			out = append(out, characters[t])
		}
		out = append(out, '\n')
	}
	return out, nil
}
