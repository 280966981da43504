// Package movingai reads and writes the .map files of the Moving AI benchmarks.
package movingai

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
	decoded, fault := textio.Decode(from.Data)
	if fault != nil {
		return tilemap.Spec{}, format.Fault(from.File, fault)
	}
	lines := strings.Split(strings.TrimRight(string(decoded), " \t\n"), "\n")
	h, err := parseHeader(from.File, lines)
	if err != nil {
		return tilemap.Spec{}, err
	}
	const mend = "make them agree"
	rows := lines[h.lines:]
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " \t")
		if n := utf8.RuneCountInString(rows[i]); n != h.width {
			return tilemap.Spec{}, format.Fail(from.File, h.lines+1+i, mend, "row has %d tiles but the width is given as %d", n, h.width)
		}
	}
	if len(rows) != h.height {
		const cause = "there are %d rows but the height is given as %d"
		return tilemap.Spec{}, format.Fail(from.File, len(lines), mend, cause, len(rows), h.height)
	}
	return text.ParseRows(from, rows, h.lines+1)
}

type header struct{ width, height, lines int }

func parseHeader(file string, lines []string) (h header, err error) {
	const mend = `begin with the lines "type octile", "height H", "width W" and "map", or name plain text .txt`
	sides := map[string]*int{"width": &h.width, "height": &h.height}
	for i, line := range lines {
		words := strings.Fields(strings.ToLower(line))
		switch {
		case len(words) == 0, len(words) == 2 && words[0] == "type":
		case len(words) == 2 && sides[words[0]] != nil:
			side, _ := strconv.Atoi(words[1])
			if side < 1 {
				return h, format.Fail(file, i+1, "give a whole number from 1", "the %s cannot be %q", words[0], words[1])
			}
			*sides[words[0]] = side
		case slices.Equal(words, []string{"map"}) && h.width > 0 && h.height > 0:
			h.lines = i + 1
			return h, nil
		default:
			return h, format.Fail(file, i+1, mend, "this is not the header of a Moving AI map")
		}
	}
	return h, format.Fail(file, len(lines), mend, `there is no line "map"`)
}

// Encode writes a map. If its tiles do not all mean what they would in this format, each is written
// as open or as out of bounds. So is a cell that an object blocks.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	legend := m.Legend()
	blocked := blockedByObjects(m)
	if len(blocked) == 0 && !slices.ContainsFunc(legend.Names(), func(name string) bool { return !legend.Open(name) }) {
		const cause = "no tile is known to be solid, so a Moving AI map would be all open"
		return nil, format.Fail(m.Origin().File, 0, "give a legend, or name a solid layer", cause)
	}
	foreign := slices.ContainsFunc(m.Names(), func(name string) bool {
		_, listed := Legend.Tags(name)
		return !listed || Legend.Open(name) != legend.Open(name)
	})
	characters := make([]byte, len(m.Names()))
	for t, name := range m.Names() {
		switch {
		case !foreign:
			characters[t] = name[0]
		case legend.Open(name):
			characters[t] = '.'
		default:
			characters[t] = '@'
		}
	}
	out := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n", m.Height(), m.Width())
	start := len(out)
	for row := range slices.Chunk(m.Tiles(), m.Width()) {
		for _, t := range row {
			out = append(out, characters[t])
		}
		out = append(out, '\n')
	}
	for _, c := range blocked {
		out[start+c.Y*(m.Width()+1)+c.X] = '@'
	}
	return out, nil
}

func blockedByObjects(m *tilemap.Map) (cells []tilemap.Cell) {
	for _, o := range m.Objects() {
		has := func(tag string) bool { return slices.Contains(o.Tags, tag) }
		if has(tilemap.Solid) || has(tilemap.Deadly) || has(tilemap.Hazard) && !has(tilemap.Moving) {
			cells = append(cells, o.Cells...)
		}
	}
	return cells
}
