package lg

import (
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/internal/game"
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
	if k := len(s.Pieces[game.Pursuers]); piece >= k {
		return fmt.Sprint("E", piece-k+1)
	}
	return fmt.Sprint("P", piece+1)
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
	return fmt.Sprintf("t(%s, %s, %d)", z.Name(l.Piece), z.Spell(z.Bundle(l).First()), l.Time)
}

// MainSymbol writes the main trajectory, whose τ is its length and one.
func (z *Zone) MainSymbol() string {
	return fmt.Sprintf("t(%s, %s, %d)", z.Name(z.Piece), z.Spell(z.Main), len(z.Main))
}

// Transitions writes a side's move from one position to the next, a line for each piece.
func (s *System) Transitions(side game.Side, from, to []int32) (lines []string) {
	for p := range from {
		if s.SideOf(p) == side && from[p] != game.Captured && to[p] != game.Captured {
			lines = append(lines, fmt.Sprintf("Transition(%s, %s, %s)", s.Name(p), s.Place(from[p]), s.Place(to[p])))
		}
	}
	return lines
}
