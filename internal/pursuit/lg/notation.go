package lg

import (
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Place writes a cell as the paper does: (row,column) from 1. A vertex is (number).
func (s *System) Place(c int32) string {
	if s.IsGraph() {
		return fmt.Sprintf("(%d)", s.Cells[c].X)
	}
	return fmt.Sprintf("(%d,%d)", s.Cells[c].Y+1, s.Cells[c].X+1)
}

// Name writes a piece as P1, P2 and on, or E1 and on.
func (s *System) Name(piece int) string {
	side := s.SideOf(piece)
	number := piece - int(side)*len(s.Pieces[game.Pursuers])
	if s.Numbers != nil {
		number = s.Numbers[piece]
	}
	return fmt.Sprintf("%c%d", "PE"[side], number+1)
}

// Spell writes a trajectory as a(1,1)a(1,2) and so on.
func (s *System) Spell(t Trajectory) string {
	var text strings.Builder
	for _, c := range t {
		text.WriteString("a" + s.Place(c))
	}
	return text.String()
}

// Symbol writes a link as t(piece, trajectory, τ), by its first shortest trajectory.
func (z *Zone) Symbol(l Link) string {
	return fmt.Sprintf("t(%s, %s, %d)", z.Name(l.Piece), z.Spell(z.Trajectory(l)), l.Time)
}

// MainSymbol writes the main trajectory, whose τ is its length and one.
func (z *Zone) MainSymbol() string {
	return fmt.Sprintf("t(%s, %s, %d)", z.Name(z.Piece), z.Spell(z.Main), len(z.Main))
}

// Transitions writes a side's move from one position to the next, a line for each piece.
func (s *System) Transitions(side game.Side, from, to []int32) (lines []string) {
	for p := range from {
		if s.SideOf(p) == side && from[p] >= 0 && to[p] >= 0 {
			lines = append(lines, fmt.Sprintf("Transition(%s, %s, %s)", s.Name(p), s.Place(from[p]), s.Place(to[p])))
		}
	}
	return lines
}

// Symbols writes a zone, a symbol on each line, with a word on each that is not a live
// first negation. A zone that has vanished has none.
func (z *Zone) Symbols() (lines []string) {
	if len(z.Main) == 0 {
		return nil
	}
	lines = []string{z.MainSymbol()}
	for _, l := range z.Links {
		if l.Vanished {
			continue
		}
		line := z.Symbol(l)
		if l.Negation > 1 {
			line += fmt.Sprint("  negation ", l.Negation)
		}
		if l.Frozen {
			line += "  frozen"
		}
		lines = append(lines, line)
	}
	return lines
}
