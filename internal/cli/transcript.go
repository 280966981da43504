package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// describeMatch returns the board, a line for each turn, and how the match ended.
func describeMatch(m *api.Match) string {
	states := m.States()
	var first *chase.View
	for _, first = range m.Views(chase.Pursuers) {
		break
	}
	t := transcript{board: m.Board(), states: states, firstMove: film.MovesPlayed(m.Match) - (len(states) - 1)}
	t.escaped = func(evader int) bool { return m.Status(chase.Evaders, evader).Escaped }
	text := drawBoard(first.Board(), states[0], first.Exits()) + t.String() + "\n\n" + describeEnd(m.Match)
	if m.Work.Scored > 0 {
		text += fmt.Sprintf(" (%d nodes, %d positions scored)", m.Work.Nodes, m.Work.Scored)
	}
	return text
}

// describeStates returns the transcript of a whole chase in which no evader leaves by an exit.
func describeStates(b *chase.Board, states []chase.State) string {
	return transcript{board: b, states: states}.String()
}

// A transcript is a table with a line for the first state, and one for each turn.
type transcript struct {
	board     *chase.Board
	states    []chase.State
	firstMove int                   // the moves of both sides that were played before the first state
	escaped   func(evader int) bool // it leaves by an exit; nil if none does
}

func (t transcript) String() string {
	rows := [][3]string{{"turn", "pursuers", "evaders"}}
	width := len("pursuers")
	before := t.states[0]
	for i, now := range t.states {
		moves := t.firstMove + i
		if moves%2 == 1 && i > 0 && i < len(t.states)-1 {
			continue // the turn is only half played
		}
		pursuers := string(appendCellsText(nil, t.board, now.Pursuers))
		evaders := string(appendCellsText(nil, t.board, now.Evaders)) + t.departures(before, now)
		rows = append(rows, [3]string{strconv.Itoa((moves + 1) / 2), pursuers, evaders})
		width = max(width, len(pursuers))
		before = now
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%6s  %-*s  %s", row[0], width, row[1], row[2])
	}
	return strings.Join(lines, "\n")
}

// departures names the evaders that have left the board between two states. It names none if an edit
// has changed their numbers, then or later.
func (t transcript) departures(before, now chase.State) (text string) {
	last := t.states[len(t.states)-1]
	if len(before.Evaders) != len(now.Evaders) || len(now.Evaders) > len(last.Evaders) {
		return ""
	}
	for e, c := range now.Evaders {
		switch {
		case c != chase.Gone || before.Evaders[e] == chase.Gone:
		case t.escaped != nil && t.escaped(e):
			text += fmt.Sprintf("  evader %d escapes", e+1)
		default:
			text += fmt.Sprintf("  evader %d is captured", e+1)
		}
	}
	return text
}

// drawBoard returns a map with the pieces and exits on it, or nothing for a graph or a large map.
func drawBoard(b *chase.Board, s chase.State, exits []tilemap.Cell) string {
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
			case slices.Contains(exits, c):
				text.WriteString(" X")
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
	evaders, turns := m.Count(chase.Evaders), words.Count(m.Turns(), "turn")
	switch {
	case evaders == 0:
		return "no evader is in the match after " + turns
	case evaders == 1 && m.Escaped() == 1:
		return "the evader escapes in " + turns
	case evaders == 1 && m.Over():
		return "the evader is captured in " + turns
	case evaders == 1:
		return "the evader is not yet captured after " + turns
	case m.Captured() == evaders:
		return fmt.Sprintf("all %d evaders are captured in %s", evaders, turns)
	case m.Escaped() > 0:
		return fmt.Sprintf("%d of %d evaders captured and %d escaped after %s", m.Captured(), evaders, m.Escaped(), turns)
	}
	return fmt.Sprintf("%d of %d evaders captured after %s", m.Captured(), evaders, turns)
}
