package playable

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the start of a level that has no start tile. A line is a column
// or, in a climb or a descent, a row; its depth is counted from the start's edge.

const (
	nearLines = 8 // the start lies within so many, the frame aside
	wallLines = 3 // the thickest wall at the edge that the start is moved down from
	nookCells = 4
)

const closed = physics.Solid | physics.Deadly

func (c *course) vertical() bool { return c.Goal == Top || c.Goal == Bottom }

// extent returns how many lines the level has, and how many cells are in each.
func (c *course) extent() (lines, breadth int) {
	if c.vertical() {
		return c.level.Height, c.level.Width
	}
	return c.level.Width, c.level.Height
}

// cellAt returns cell i of a line.
func (c *course) cellAt(depth, i int) tilemap.Cell {
	if lines, _ := c.extent(); c.Goal == Left || c.Goal == Top {
		depth = lines - 1 - depth
	}
	if c.vertical() {
		return tilemap.Cell{X: i, Y: depth}
	}
	return tilemap.Cell{X: depth, Y: i}
}

// locate undoes cellAt.
func (c *course) locate(at tilemap.Cell) (depth, i int) {
	if depth, i = c.progress(at)-c.progress(c.cellAt(0, 0)), at.Y; c.vertical() {
		i = at.X
	}
	return depth, i
}

func (c *course) depth(at tilemap.Cell) int {
	depth, _ := c.locate(at)
	return depth
}

func (c *course) is(at tilemap.Cell, f physics.Flags) bool { return c.level.At(at.X, at.Y)&f != 0 }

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

// startLines returns the depths between which the start may lie. They begin past
// the frame: the closed lines at the edge, and the empty sky over a descent.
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
			if c.count(depth, closed) == breadth { // no fall gets past it
				return first, depth
			}
		}
	}
	return first, min(end+nearLines, lines)
}

// edgeStart returns where the player begins: on the lowest place to stand in the
// first line that has one, pockets aside. It never lies past a wall across the level.
func (c *course) edgeStart() (start tilemap.Cell, found bool) {
	first, end := c.startLines()
	places := c.entrances(end)
	var pockets []room
	for i, place := range places {
		if c.is(place, physics.Goal) {
			continue
		}
		r := c.space(place, physics.Solid)
		if !r.joined && c.pocket(r, end) {
			pockets = append(pockets, r)
			continue
		}
		for _, p := range pockets {
			if c.depth(place) > p.depth && (p.size > nookCells || p.size >= c.clearance(place)) {
				return p.from, true
			}
		}
		return c.footOf(place, places[i+1:], end), true
	}
	if len(pockets) > 0 {
		return pockets[0].from, true
	}
	if len(places) > 0 && c.depth(places[0]) == first {
		return places[0], true // the start is the goal
	}
	return start, false
}

// pocket reports whether a walled-in room may be left out: it ends near the edge,
// and is not the first part of a tunnel that goes on behind a wall.
func (c *course) pocket(r room, end int) bool {
	lines, _ := c.extent()
	if end = min(end, (lines+1)/2); r.depth >= end {
		return false
	}
	_, i := c.locate(r.from)
	for depth := r.depth + 1; depth < min(r.depth+nearLines, lines) && !c.vertical(); depth++ {
		if at := c.cellAt(depth, i); !c.is(at, physics.Solid) {
			if !c.roofed(at) || c.clearance(at) > c.clearance(r.from) {
				return true
			}
			next := c.space(at, physics.Solid)
			return !next.joined && next.depth < end
		}
	}
	return true
}

// clearance returns how many cells of its line lie with a cell between two solid ones.
func (c *course) clearance(at tilemap.Cell) int {
	_, breadth := c.extent()
	depth, low := c.locate(at)
	high := low
	for low > 0 && !c.is(c.cellAt(depth, low-1), physics.Solid) {
		low--
	}
	for high+1 < breadth && !c.is(c.cellAt(depth, high+1), physics.Solid) {
		high++
	}
	return high - low + 1
}

// footOf moves a start that is on top of a wall at the edge, and so on the level's
// roof, to the lowest of the later places that is at the foot of that wall.
func (c *course) footOf(top tilemap.Cell, later []tilemap.Cell, end int) tilemap.Cell {
	start := top
	for _, place := range later {
		if c.vertical() || c.depth(place) > c.depth(top)+wallLines {
			break
		}
		step := place.Y-top.Y <= c.jump.Height && c.ceiling(place) < top.Y // from which the top is one jump away
		if place.Y <= start.Y || step || c.is(place, physics.Goal) || !c.besideWall(top, place) || c.well(place) {
			continue
		}
		if r := c.space(place, physics.Solid); r.joined || !c.pocket(r, end) {
			start = place
		}
	}
	return start
}

// besideWall reports whether all that lies between top and a lower place is the
// wall that top is on: no pit, and nothing higher.
func (c *course) besideWall(top, place tilemap.Cell) bool {
	for depth := c.depth(top); depth < c.depth(place); depth++ {
		if !c.is(c.cellAt(depth, place.Y), physics.Solid) || c.is(c.cellAt(depth, top.Y), closed) {
			return false
		}
	}
	return true
}

// well reports whether a place is on a floor that is all under the sky and ends
// at a wall too high to jump. That is a trap to get over, not the way in.
func (c *course) well(place tilemap.Cell) bool {
	ledge := c.level.LedgeAt(place.X, place.Y)
	_, last := c.ends(ledge)
	lines, _ := c.extent()
	beyond := c.depth(last) + 1
	for y := place.Y - c.jump.Height; y <= place.Y; y++ {
		if beyond == lines || !c.is(c.cellAt(beyond, y), physics.Solid) {
			return false
		}
	}
	return !slices.ContainsFunc(cellsOf(c.level.Ledges[ledge]), c.roofed)
}

// noStart is the problem of a level for which edgeStart finds nothing.
func (c *course) noStart() tilemap.Problem {
	edge := map[Edge]Edge{Right: Left, Left: Right, Top: Bottom, Bottom: Top}[c.Goal]
	p := tilemap.Problem{Cause: fmt.Sprintf("there is no place to stand near the %s edge, where the player starts", edge)}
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

// pinnedWithoutStart reports whether a partial map's pins alone leave the player
// no place to begin.
func (c *course) pinnedWithoutStart(m *tilemap.Map) bool {
	_, end := c.startLines()
	if mayHave(m, tilemap.Start) || len(c.entrances(end)) > 0 {
		return false
	}
	_, breadth := c.extent()
	for depth := range end + 1 { // a place rests on the next line
		for i := range breadth {
			if m.At(c.cellAt(depth, i)) == tilemap.Undecided {
				return false
			}
		}
	}
	return true
}
