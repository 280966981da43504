package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// describeMatch returns the board, a line for each turn, and how the match ended.
func describeMatch(m *api.Match) string {
	states := m.States()
	text := describeBoard(m.Board(), states[0]) + describeStates(m.Board(), states) + "\n\n" + describeEnd(m.Match)
	if m.Work.Scored > 0 {
		text += fmt.Sprintf(" (%d nodes, %d positions scored)", m.Work.Nodes, m.Work.Scored)
	}
	return text
}

// describeStates returns a table with a line for the start and for each turn.
func describeStates(b *chase.Board, states []chase.State) string {
	rows := [][3]string{{"turn", "pursuers", "evaders"}}
	width := len("pursuers")
	for turn := range len(states)/2 + 1 {
		now := states[min(2*turn, len(states)-1)]
		before := states[max(0, 2*turn-2)]
		pursuers := string(appendCells(nil, b, now.Pursuers, false))
		evaders := string(appendCells(nil, b, now.Evaders, false))
		for e, c := range now.Evaders {
			if c == chase.Gone && before.Evaders[e] != chase.Gone {
				evaders += fmt.Sprintf("  evader %d is captured", e+1)
			}
		}
		rows = append(rows, [3]string{strconv.Itoa(turn), pursuers, evaders})
		width = max(width, len(pursuers))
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
	layout := m.Grid().Layout()
	for y := range m.Height() {
		if layout == tilemap.HexOddR && y%2 == 1 || layout == tilemap.HexEvenR && y%2 == 0 {
			text.WriteByte(' ')
		}
		for x := range m.Width() {
			c := tilemap.Cell{X: x, Y: y}
			switch {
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
