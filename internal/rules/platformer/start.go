package platformer

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file guesses the start of a level that has no start tile. A line is a column or, in a climb
// or a descent, a row. A line's depth is its distance from the edge opposite the goal.

const (
	nearLines  = 8 // The start lies within this many lines of the edge, not counting a closed border.
	wallLines  = 3 // A start on top of a border wall up to this thick is moved down to the wall's foot.
	tinyPocket = 4 // A pocket of up to this many cells is passed over for a roomier place further on.
)

// extent returns how many lines the level has, and how many cells are in each.
func (c *course) extent() (lines, breadth int) {
	if c.vertical() {
		return c.level.Height, c.level.Width
	}
	return c.level.Width, c.level.Height
}

// cellAt returns cell i of the line at some depth.
func (c *course) cellAt(depth, i int) tilemap.Cell {
	if c.Goal == Left || c.Goal == Top {
		lines, _ := c.extent()
		depth = lines - 1 - depth
	}
	if c.vertical() {
		return tilemap.Cell{X: i, Y: depth}
	}
	return tilemap.Cell{X: depth, Y: i}
}

// depth returns the depth of a cell's line.
func (c *course) depth(at tilemap.Cell) int { return c.progress(at) - c.progress(c.cellAt(0, 0)) }

// indexInLine returns where a cell lies in its line.
func (c *course) indexInLine(at tilemap.Cell) int {
	if c.vertical() {
		return at.X
	}
	return at.Y
}

// count returns how many cells of a line have one of the flags.
func (c *course) count(depth int, f physics.Flags) (n int) {
	_, breadth := c.extent()
	for i := range breadth {
		if c.is(c.cellAt(depth, i), f) {
			n++
		}
	}
	return n
}

// startLines returns the depths between which the start may lie. Closed lines at the edge do not
// count, and nor does the empty sky over a descent.
func (c *course) startLines() (first, end int) {
	lines, breadth := c.extent()
	for first < lines/2 && c.count(first, closed) == breadth {
		first++
	}
	end = first
	if c.Goal == Bottom {
		for end < lines/2 && c.count(end, closed|physics.Platform|physics.Ladder) == 0 {
			end++
		}
		for depth := first; depth < min(end+nearLines, lines); depth++ {
			if c.count(depth, closed) == breadth { // No fall gets past this row.
				return first, depth
			}
		}
	}
	return first, min(end+nearLines, lines)
}

// edgeStart returns where the player begins: on the lowest place to stand in the first line that has
// one. Walled-in pockets are passed over, but the start never lies past a wall across the level.
func (c *course) edgeStart() (start tilemap.Cell, found bool) {
	first, end := c.startLines()
	places := c.entrances(end)
	var pockets []room
	for i, place := range places {
		if c.is(place, physics.Goal) {
			continue
		}
		r := c.roomAround(place, physics.Solid)
		if !r.hasGoal && c.isPocket(r, end) {
			pockets = append(pockets, r)
			continue
		}
		for _, p := range pockets {
			if c.depth(place) > p.depth && (p.size > tinyPocket || p.size >= c.clearance(place)) {
				return p.from, true
			}
		}
		return c.footOfWall(place, places[i+1:], end), true
	}
	if len(pockets) > 0 {
		return pockets[0].from, true
	}
	if len(places) > 0 && c.depth(places[0]) == first {
		return places[0], true // The start is the goal.
	}
	return start, false
}

// isPocket reports whether a walled-in room may be passed over as the start. It must end near the
// edge, and not be the first part of a tunnel that goes on behind a wall.
func (c *course) isPocket(r room, end int) bool {
	lines, _ := c.extent()
	end = min(end, (lines+1)/2)
	if r.depth >= end {
		return false
	}
	if c.vertical() {
		return true
	}
	for depth := r.depth + 1; depth < min(r.depth+nearLines, lines); depth++ {
		at := c.cellAt(depth, c.indexInLine(r.from))
		if c.is(at, physics.Solid) {
			continue
		}
		if !c.roofed(at) || c.clearance(at) > c.clearance(r.from) {
			return true
		}
		next := c.roomAround(at, physics.Solid)
		return !next.hasGoal && next.depth < end
	}
	return true
}

// clearance returns the length of the unbroken run of cells, in a cell's line, that are not solid.
func (c *course) clearance(at tilemap.Cell) int {
	_, breadth := c.extent()
	depth := c.depth(at)
	low := c.indexInLine(at)
	high := low
	for low > 0 && !c.is(c.cellAt(depth, low-1), physics.Solid) {
		low--
	}
	for high+1 < breadth && !c.is(c.cellAt(depth, high+1), physics.Solid) {
		high++
	}
	return high - low + 1
}

// footOfWall moves a start that is on top of a wall at the edge, and so on the level's roof. It
// returns the lowest of the later places that is at the foot of that wall.
func (c *course) footOfWall(top tilemap.Cell, later []tilemap.Cell, end int) tilemap.Cell {
	start := top
	for _, place := range later {
		if c.vertical() || c.depth(place) > c.depth(top)+wallLines {
			break
		}
		if place.Y <= start.Y || c.is(place, physics.Goal) || !c.besideWall(top, place) {
			continue
		}
		oneJumpBelow := place.Y-top.Y <= c.jump().Height && c.ceiling(place) < top.Y
		if oneJumpBelow || c.inWell(place) {
			continue
		}
		if r := c.roomAround(place, physics.Solid); r.hasGoal || !c.isPocket(r, end) {
			start = place
		}
	}
	return start
}

// besideWall reports whether only the wall that top is on lies between top and a lower place.
func (c *course) besideWall(top, place tilemap.Cell) bool {
	for depth := c.depth(top); depth < c.depth(place); depth++ {
		if !c.is(c.cellAt(depth, place.Y), physics.Solid) || c.is(c.cellAt(depth, top.Y), closed) {
			return false
		}
	}
	return true
}

// inWell reports whether a place is on a floor that is open to the sky and ends at a wall too high
// to jump. Such a floor is a trap to get over, and not the way in.
func (c *course) inWell(place tilemap.Cell) bool {
	ledge := c.level.LedgeAt(place.X, place.Y)
	_, last := c.endsOf(ledge)
	lines, _ := c.extent()
	beyond := c.depth(last) + 1
	for y := place.Y - c.jump().Height; y <= place.Y; y++ {
		if beyond == lines || !c.is(c.cellAt(beyond, y), physics.Solid) {
			return false
		}
	}
	return !slices.ContainsFunc(cellsOf(c.level.Ledges[ledge]), c.roofed)
}

var opposite = map[string]string{Right: Left, Left: Right, Top: Bottom, Bottom: Top}

// noStart returns the problem of a level for which edgeStart finds nothing.
func (c *course) noStart() tilemap.Problem {
	cause := fmt.Sprintf("there is no place to stand near the %s edge, where the player starts", opposite[c.Goal])
	p := tilemap.Problem{Cause: cause}
	lines, breadth := c.extent()
	if c.vertical() {
		for i := range breadth {
			p.Cells = append(p.Cells, c.cellAt(0, i))
		}
		return p
	}
	for depth := range min(nearLines, lines) {
		p.Cells = append(p.Cells, c.cellAt(depth, breadth-1))
	}
	return p
}

// pinnedWithoutStart reports whether a partial map's pins alone leave the player no place to begin.
func (c *course) pinnedWithoutStart(m *tilemap.Map) bool {
	_, end := c.startLines()
	isStart := func(name string) bool { return m.Legend().Has(name, tilemap.Start) }
	if slices.ContainsFunc(m.Names(), isStart) || len(c.entrances(end)) > 0 {
		return false
	}
	_, breadth := c.extent()
	for depth := range end + 1 { // A place to stand rests on the next line.
		for i := range breadth {
			if m.At(c.cellAt(depth, i)) == tilemap.Undecided {
				return false
			}
		}
	}
	return true
}
