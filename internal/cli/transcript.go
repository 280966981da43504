package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// describeStates returns a table with a line for the start and for each turn.
func describeStates(b *chase.Board, states []chase.State) string {
	rows, width := [][3]string{{"turn", "pursuers", "evaders"}}, len("pursuers")
	for i := 0; i < len(states); i += 1 + min(i, 1) {
		after := states[min(i+min(i, 1), len(states)-1)]
		row := [3]string{fmt.Sprint((i + 1) / 2), string(appendCells(nil, b, after.Pursuers, false)), string(appendCells(nil, b, after.Evaders, false))}
		for e, c := range after.Evaders {
			if c == chase.Gone && i > 0 && states[i-1].Evaders[e] != chase.Gone {
				row[2] += fmt.Sprintf("  evader %d is captured", e+1)
			}
		}
		rows, width = append(rows, row), max(width, len(row[1]))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%6s  %-*s  %s", row[0], width, row[1], row[2])
	}
	return strings.Join(lines, "\n")
}

// describeBoard returns a map with the pieces on it, or nothing for a graph or a large map.
func describeBoard(b *chase.Board, s chase.State) string {
	const largest = 40
	m := b.Map()
	if m == nil || max(m.Width(), m.Height()) > largest {
		return ""
	}
	var text strings.Builder
	for y := range m.Height() {
		if m.Grid() == tilemap.HexOddR && y%2 == 1 || m.Grid() == tilemap.HexEvenR && y%2 == 0 {
			text.WriteByte(' ')
		}
		for x := range m.Width() {
			switch c := (tilemap.Cell{X: x, Y: y}); {
			case slices.Contains(s.Pursuers, c):
				text.WriteString(" P")
			case slices.Contains(s.Evaders, c):
				text.WriteString(" E")
			case m.Legend().Open(m.At(c)):
				text.WriteString(" .")
			default:
				text.WriteString(" #")
			}
		}
		text.WriteByte('\n')
	}
	return text.String() + "\n"
}

func describeEnd(m *chase.Match) string {
	evaders, turns := len(m.State().Evaders), words.Count(m.Turns(), "turn")
	switch {
	case m.Over() && evaders == 1:
		return "the evader is captured in " + turns
	case m.Over():
		return fmt.Sprintf("all %d evaders are captured in %s", evaders, turns)
	case evaders == 1:
		return "the evader is free after " + turns
	}
	return fmt.Sprintf("%d of %d evaders captured after %s", m.Captured(), evaders, turns)
}
