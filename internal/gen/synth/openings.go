package synth

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file judges a border that must match those of other maps.

// parts returns the exits that together make one: itself or, if it must be whole, one for each of its cells.
func (e Exit) parts() []Exit {
	if !e.Whole {
		return []Exit{e}
	}
	var parts []Exit
	for x, y := range e.Cells.Cells() {
		parts = append(parts, Exit{Name: e.Name, Cells: canvas.Around(tilemap.Cell{X: x, Y: y})})
	}
	return parts
}

// middle returns the cells in which an exit object is to be planted: any or, if the exit must be whole, the middle one.
func (e Exit) middle() canvas.Rect {
	if !e.Whole {
		return e.Cells
	}
	return middleOf(e.Cells)
}

func middleOf(r canvas.Rect) canvas.Rect {
	return canvas.Around(tilemap.Cell{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2})
}

// openings returns the runs of a region's cells along the four sides.
func (s *search) openings(region int) (runs []canvas.Rect) {
	a := s.area
	sides := []canvas.Rect{{X1: a.X1, Y1: 1}, {Y0: a.Y1 - 1, X1: a.X1, Y1: a.Y1}, {X1: 1, Y1: a.Y1}, {X0: a.X1 - 1, X1: a.X1, Y1: a.Y1}}
	for _, side := range sides {
		inRun := false
		for x, y := range side.Cells() {
			at := tilemap.Cell{X: x, Y: y}
			open := region >= 0 && s.regions.At(x, y) == region && !s.sheet.Inner().Has(x, y)
			if open && inRun {
				runs[len(runs)-1] = runs[len(runs)-1].With(at)
			} else if open {
				runs = append(runs, canvas.Around(at))
			}
			inRun = open
		}
	}
	return runs
}

// seals reports whether the border is to be open only at the exits that were asked for. Unasked, it is if the
// example's is mostly closed, until that has failed for a few drafts.
func (s *search) seals() bool {
	if s.Sealed || len(s.Exits) == 0 || s.Model.Side || s.tries > s.Budget/12 {
		return s.Sealed
	}
	return s.Networks[0].Layout[s.style.lead].Rim < perimeter(s.Samples[s.style.lead].Bounds())/2
}

// judgeSealed asks that each exit have one opening, that the border have no other, and that no exit object which belongs
// on a border lie anywhere else.
func (s *search) judgeSealed(j *judgement, main int, doors []door) {
	runs := s.openings(main)
	var wanted []canvas.Rect
	for _, e := range s.Exits {
		wanted = append(wanted, s.openingOf(e, runs, doors))
	}
	isWanted := func(r canvas.Rect) bool {
		return slices.ContainsFunc(wanted, func(other canvas.Rect) bool { return other.Clip(r).Area() > 0 })
	}
	for _, run := range runs {
		if !isWanted(run) {
			at := s.cellIn(run)
			j.add(orders, run.Area(), faultAt(closeExit, fmt.Sprintf("the border was open at %v", at), at))
		}
	}
	for _, d := range doors {
		mend := closeExit
		if s.sheet.Inner().Holds(d.cells) {
			mend = replace
		}
		if !isWanted(d.cells) && !d.solid && (d.fromBorder || mend == closeExit) {
			j.add(orders, 1, faultAt(mend, fmt.Sprintf("there was an exit at %v that was not asked for", d.at), d.at))
		}
	}
}

// openingOf returns the first of some runs that serves an exit, with a door if any has one. If none does, it returns the exit's cells.
func (s *search) openingOf(e Exit, runs []canvas.Rect, doors []door) canvas.Rect {
	serves := func(run canvas.Rect) bool { return run.Clip(e.Cells).Area() > 0 }
	hasDoor := func(run canvas.Rect) bool {
		return slices.ContainsFunc(doors, func(d door) bool { return d.cells.Clip(run.Clip(e.Cells)).Area() > 0 })
	}
	for _, test := range []func(canvas.Rect) bool{hasDoor, serves} {
		if i := slices.IndexFunc(runs, test); i >= 0 {
			return runs[i]
		}
	}
	return e.Cells
}

// playedRegion finds the open regions, and returns the one that exits must lead into. That is the largest, except that
// a tagged object counts for much: the ground outside a building may be larger than its rooms.
func (s *search) playedRegion() int {
	s.regions.Find(s.sheet.Canvas, s.Model.Grid, s.area, s.Open)
	if len(s.regions.List) == 0 {
		return -1
	}
	weights := make([]int, len(s.regions.List))
	for i, r := range s.regions.List {
		weights[i] = r.Size
	}
	for at, o := range s.placed() {
		if region := s.regions.At(at.X, at.Y); region >= 0 && len(s.Objects[o].Tags) > 0 && !s.onBorder(&s.Objects[o]) {
			weights[region] += 2 * s.regions.List[region].Size
		}
	}
	return slices.Index(weights, slices.Max(weights))
}

// sidesOf tells which sides of a rectangle another one touches: the left, the top, the right and the bottom.
func sidesOf(r, within canvas.Rect) [4]bool {
	return [4]bool{r.X0 == within.X0, r.Y0 == within.Y0, r.X1 == within.X1, r.Y1 == within.Y1}
}

// mayYetPlant reports whether it is too soon to make an exit by force, since an example has one on that side.
func (s *search) mayYetPlant(e *Exit, w width) bool {
	return s.seals() && w.stall < lastResort/2 && slices.ContainsFunc(s.exitItems, func(item int) bool {
		if item < len(s.Names) {
			return false
		}
		o := &s.Objects[item-len(s.Names)]
		return sidesOf(o.Box(o.Site.Cell()), s.Samples[o.Site.Sample].Bounds()) == sidesOf(middleOf(e.Cells), s.area)
	})
}

// altersSealed reports whether one of the latest changes is to a sealed border. Only the mending of an exit may make such.
func (s *search) altersSealed(start int) bool {
	return s.seals() && !s.desperate && slices.ContainsFunc(s.sheet.Journal[start:], func(c graft.Change) bool {
		at := s.sheet.Cell(int(c.Index))
		return !s.sheet.Inner().Has(at.X, at.Y)
	})
}

// plantExit plants one of the examples' exits. In a sample its road runs on and would have to come too, so half the
// time it is taken from the skeleton, where that road is a stub.
func (s *search) plantExit(e *Exit, w width) bool {
	if !s.furnished || s.rand.Intn(2) == 0 {
		return s.plantOne(s.exitItems, e.middle(), w)
	}
	site, _ := s.siteOf(s.exitItems[s.rand.Intn(len(s.exitItems))], true)
	return s.plantFrom(s.Skeletons[site.Sample], site, e.middle(), w.reach)
}
