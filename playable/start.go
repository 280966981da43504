package playable

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// progress grows as a cell lies further towards the goal's edge.
func (c *course) progress(at tilemap.Cell) int {
	switch c.Goal {
	case Left:
		return -at.X
	case Top:
		return -at.Y
	case Bottom:
		return at.Y
	case Right:
	}
	return at.X
}

// ends returns the first and the last cell of a ledge on the way to the goal's edge.
func (c *course) ends(ledge int) (first, last tilemap.Cell) {
	l := c.level.Ledges[ledge]
	first, last = tilemap.Cell{X: l.Left, Y: l.Y}, tilemap.Cell{X: l.Right, Y: l.Y}
	if c.Goal == Left {
		return last, first
	}
	return first, last
}

// entrances returns the first cell of each ledge that begins within so many lines
// of the start's edge: the nearest first, and of those the lowest.
func (c *course) entrances(lines int) (cells []tilemap.Cell) {
	for i, l := range c.level.Ledges {
		if first, _ := c.ends(i); l.Y >= 0 && c.depth(first) < lines {
			cells = append(cells, first)
		}
	}
	slices.SortFunc(cells, func(a, b tilemap.Cell) int { return cmp.Or(c.progress(a)-c.progress(b), b.Y-a.Y, a.X-b.X) })
	return cells
}

// ceiling returns the row of the first solid cell above at, or else noCeiling.
func (c *course) ceiling(at tilemap.Cell) int {
	for at.Y--; at.Y >= 0; at.Y-- {
		if c.is(at, physics.Solid) {
			return at.Y
		}
	}
	return noCeiling
}

const noCeiling = -1 << 30

func (c *course) roofed(at tilemap.Cell) bool { return c.ceiling(at) != noCeiling }

// A room is the space round a cell, gravity aside.
type room struct {
	from        tilemap.Cell
	joined      bool // to the goal; if so, the rest is not known
	size, depth int  // its cells, and the furthest line that it gets to
}

// space returns the room that cells which are not walls make round from.
func (c *course) space(from tilemap.Cell, walls physics.Flags) room {
	l, r := &c.level, room{from: from}
	if len(c.goals) == 0 && !c.vertical() {
		y := from.Y
		for y >= 0 && l.At(from.X, y)&walls == 0 {
			y--
		}
		if r.joined = y < 0; r.joined {
			return r // under the sky, which reaches both sides
		}
	}
	if cells := l.Width * (l.Height + 1); len(c.seen) < cells {
		c.seen = make([]bool, cells)
	}
	queue := c.queue[:0]
	visit := func(x, y int) {
		if y >= -1 && y < l.Height && l.At(x, y)&walls == 0 && !c.seen[(y+1)*l.Width+x] {
			c.seen[(y+1)*l.Width+x], queue = true, append(queue, tilemap.Cell{X: x, Y: y})
		}
	}
	for visit(from.X, from.Y); r.size < len(queue) && !r.joined; r.size++ {
		at := queue[r.size]
		r.joined = c.is(at, physics.Goal) || at.Y < 0 && len(c.goals) == 0 && !c.vertical()
		r.depth = max(r.depth, c.depth(at))
		visit(at.X, at.Y-1)
		visit(at.X+1, at.Y)
		visit(at.X-1, at.Y)
		visit(at.X, at.Y+1)
	}
	for _, at := range queue {
		c.seen[(at.Y+1)*l.Width+at.X] = false
	}
	c.queue = queue
	return r
}

// dropFrom lets the player fall from the start to a ledge. If it never gets to
// one the ledge is -1, with a problem unless it fell into the goal.
func (c *course) dropFrom(start tilemap.Cell) (path []tilemap.Cell, ledge int, problems []tilemap.Problem) {
	for at := start; at.Y < c.level.Height && c.level.At(at.X, at.Y)&closed == 0; at.Y++ {
		path = append(path, at)
		if ledge := c.level.LedgeAt(at.X, at.Y); ledge >= 0 || c.level.At(at.X, at.Y)&physics.Goal != 0 {
			return path, ledge, nil
		}
	}
	return path, -1, []tilemap.Problem{{
		Cause: fmt.Sprintf("the player dies at once: there is nothing safe to stand on at or below the start at %v", start),
		Cells: append([]tilemap.Cell{start}, path[min(1, len(path)):]...),
	}}
}
