package platformer

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// This file moves a report from the copies of a level that wraps onto the level itself.

// cellInWords finds a cell in a message, or else skips a name in quotes.
var cellInWords = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d+,-?\d+`)

// fold moves all that a report says from the copies onto the level.
func (u *unrolling) fold(r *Report) {
	for _, cells := range []*[]tilemap.Cell{&r.Path, &r.Traps, &r.Reach, &r.Digs} {
		*cells = u.foldCells(*cells)
	}
	r.Traps = sortedCells(r.Traps)
	r.Reach = sortedCells(r.Reach)
	r.Problems = u.foldProblems(r.Problems)
	r.Tight = u.foldProblems(r.Tight)
	for i, note := range r.Notes {
		r.Notes[i] = u.foldWords(note)
	}
	u.foldTrack(r.Miss)
	for i, run := range r.Runs {
		u.foldTrack(run.Track)
		r.Runs[i].Start = run.Track[0]
	}
}

func (u *unrolling) foldCell(c tilemap.Cell) tilemap.Cell {
	return u.level.Wrap().Fold(c, u.level.Width(), u.level.Height())
}

func (u *unrolling) foldCells(cells []tilemap.Cell) (folded []tilemap.Cell) {
	for _, c := range cells {
		folded = append(folded, u.foldCell(c))
	}
	return folded
}

// foldProblems also leaves out a problem that another copy has too.
func (u *unrolling) foldProblems(problems []tilemap.Problem) (folded []tilemap.Problem) {
	for _, p := range problems {
		p.Cause = u.foldWords(p.Cause)
		p.Cells = u.foldCells(p.Cells)
		p.Edits = slices.Clone(p.Edits)
		for i, e := range p.Edits {
			p.Edits[i].Cells = u.foldCells(e.Cells)
		}
		if !slices.ContainsFunc(folded, func(other tilemap.Problem) bool { return other.Cause == p.Cause }) {
			folded = append(folded, p)
		}
	}
	return folded
}

func (u *unrolling) foldWords(text string) string {
	return withCells(text, func(c tilemap.Cell) string { return u.foldCell(c).String() })
}

// withCells returns a message with other words for each cell that it names.
func withCells(text string, words func(tilemap.Cell) string) string {
	return cellInWords.ReplaceAllStringFunc(text, func(found string) string {
		var c tilemap.Cell
		if _, err := fmt.Sscanf(found, "%d,%d", &c.X, &c.Y); err != nil {
			return found
		}
		return words(c)
	})
}

// foldTrack folds some positions of the feet, which are in the game's pixels.
func (u *unrolling) foldTrack(track [][2]float64) {
	for i, feet := range track {
		tile := u.level.Legend().Movement().Tile
		cell := tilemap.Cell{X: int(math.Floor(feet[0] / tile)), Y: int(math.Ceil(feet[1]/tile)) - 1}
		home := u.foldCell(cell)
		track[i][0] = math.Round((feet[0]-float64(float64(cell.X-home.X)*tile))*1e6) / 1e6
		track[i][1] = math.Round((feet[1]-float64(float64(cell.Y-home.Y)*tile))*1e6) / 1e6
	}
}
