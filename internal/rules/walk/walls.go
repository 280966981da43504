package walk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// explainWalls reports the errands that cannot be reached even if every lock is open. Those of one
// room make one problem.
func (w *walk) explainWalls(from origin, reached *roomSet, missed []errand) {
	target, _ := w.target(from)
	if target.mark == nil || target.mark.Tag != tilemap.Goal {
		target = missed[0]
	}
	path := w.openPath(from, target)
	if w.result.Path == nil {
		w.result.Path = w.withEnds(from, path, target)
	}

	cutOff := w.newSet()
	for _, e := range missed {
		if len(e.rooms) > 0 {
			cutOff.add(e.rooms[0])
		}
	}
	cells := w.cellsIn(cutOff)
	var problems []tilemap.Problem
	problemOf := map[int]int{} // by room
	for _, e := range missed {
		if len(e.rooms) > 0 {
			if i, told := problemOf[e.rooms[0]]; told {
				problems[i].Cells = append(problems[i].Cells, w.cellOf(e.cell))
				continue
			}
			problemOf[e.rooms[0]] = len(problems)
		}
		p := w.unreached(from, e)
		if e.cell == target.cell {
			p.Cause += w.whatStops(reached, path[len(path)-1], e)
		}
		if len(e.rooms) > 0 && !w.cancelled() {
			p.Edits = w.waysOut(cells[e.rooms[0]])
		}
		problems = append(problems, p)
	}
	for i, p := range problems {
		if more := len(slices.Compact(slices.Clone(p.Cells))) - 1; more > 0 {
			problems[i].Cause += fmt.Sprintf("; nor can %d more in its region", more)
		}
	}
	for _, e := range missed {
		if e.isRegion { // all its cells are at fault, and not just the one that stands for it
			p := &problems[problemOf[e.rooms[0]]]
			rest := slices.DeleteFunc(slices.Clone(cells[e.rooms[0]]), func(c tilemap.Cell) bool { return slices.Contains(p.Cells, c) })
			p.Cells = append(p.Cells, rest...)
		}
	}
	// Every tunnel lowers the number of rooms, even one that ends short of the player.
	shortfall := len(w.rooms)
	if !w.isPlain() {
		shortfall += stageWalls
	}
	w.fail(shortfall, problems...)
}

func (w *walk) unreached(from origin, e errand) tilemap.Problem {
	return tilemap.Problem{
		Cause: fmt.Sprintf("the %s cannot be reached from the %s", w.nameOf(e), w.nameOfOrigin(from)),
		Cells: []tilemap.Cell{w.cellOf(e.cell)},
	}
}

// whatStops says why the player, who gets as far as a spot, does not get to an errand.
func (w *walk) whatStops(reached *roomSet, end int, e errand) string {
	unreached := func(r int) bool { return !reached.has[r] }
	farSide := w.flood(w.flood(w.newSet(e.rooms...), backwards, nil), forwards, unreached)
	for _, l := range w.links {
		if farSide.has[w.at(l.from)] && reached.has[w.at(l.to)] {
			return fmt.Sprintf(": the step from %s to %s can be taken only that way", w.where(l.from), w.where(l.to))
		}
	}
	endLevel, _ := w.Locate(w.cellOf(end))
	if level, _ := w.Locate(w.cellOf(e.cell)); level != endLevel {
		return ": the player never enters that map"
	}
	return fmt.Sprintf(": the player gets no nearer than %s, where %s is in the way", w.where(end), w.barrier(reached, end, e.cell))
}

// barrier names the cell beside a spot that the player cannot enter and that lies most towards another cell.
func (w *walk) barrier(reached *roomSet, spot, towards int) string {
	level, from := w.Locate(w.cellOf(spot))
	_, to := w.Locate(w.cellOf(towards))
	m := w.levels[level].Map
	near := w.grid.Neighbors(from)
	for i, c := range near {
		near[i] = m.Wrap().Fold(c, m.Width(), m.Height())
	}
	near = slices.DeleteFunc(near, func(c tilemap.Cell) bool {
		return !m.Contains(c) || w.ground.Open[w.index(level, c)] && (w.isPlain() || reached.has[w.at(w.index(level, c))])
	})
	if len(near) == 0 {
		return "the edge of the map"
	}
	c := slices.MinFunc(near, func(a, b tilemap.Cell) int { return w.grid.Distance(a, to) - w.grid.Distance(b, to) })
	if m.Legend().Open(m.At(c)) {
		for _, o := range m.Objects() {
			if slices.Contains(o.Cells, c) && (slices.Contains(o.Tags, tilemap.Solid) || terrain.Kills(o.Tags)) {
				return fmt.Sprintf("the object %q at %v", cmp.Or(o.Name, o.Class, o.Layer), c)
			}
		}
	}
	return fmt.Sprintf("%q at %v", m.At(c), c)
}
