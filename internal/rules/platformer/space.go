package platformer

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// closed is the flags of a cell that the player cannot be in.
const closed = physics.Solid | physics.Deadly

// is reports whether a cell has one of some flags.
func (c *course) is(at tilemap.Cell, f physics.Flags) bool { return c.level.At(at.X, at.Y)&f != 0 }

// vertical reports whether the level is a climb or a descent.
func (c *course) vertical() bool { return c.Goal == Top || c.Goal == Bottom }

// way returns 1 if the goal's edge is the right one, -1 if it is the left one, and otherwise 0.
func (c *course) way() int {
	switch c.Goal {
	case Right:
		return 1
	case Left:
		return -1
	}
	return 0
}

// progress grows as a cell lies further towards the goal's edge.
func (c *course) progress(at tilemap.Cell) int {
	switch c.Goal {
	case Left:
		return -at.X
	case Top:
		return -at.Y
	case Bottom:
		return at.Y
	}
	return at.X
}

// endsOf returns the first and the last cell of a ledge on the way to the goal's edge.
func (c *course) endsOf(ledge int) (first, last tilemap.Cell) {
	l := c.level.Ledges[ledge]
	left := tilemap.Cell{X: l.Left, Y: l.Y}
	right := tilemap.Cell{X: l.Right, Y: l.Y}
	if c.Goal == Left {
		return right, left
	}
	return left, right
}

// entrances returns the first cell of each ledge that begins within so many lines of the start's
// edge. The nearest come first, and of those the lowest.
func (c *course) entrances(lines int) []tilemap.Cell {
	var cells []tilemap.Cell
	for i, l := range c.level.Ledges {
		first, _ := c.endsOf(i)
		if l.Y >= 0 && c.depth(first) < lines {
			cells = append(cells, first)
		}
	}
	slices.SortFunc(cells, func(a, b tilemap.Cell) int {
		return cmp.Or(c.progress(a)-c.progress(b), b.Y-a.Y, a.X-b.X)
	})
	return cells
}

const noCeiling = -1 << 30

// ceiling returns the row of the first solid cell above a cell, or else noCeiling.
func (c *course) ceiling(at tilemap.Cell) int {
	for at.Y--; at.Y >= 0; at.Y-- {
		if c.is(at, physics.Solid) {
			return at.Y
		}
	}
	return noCeiling
}

func (c *course) roofed(at tilemap.Cell) bool { return c.ceiling(at) != noCeiling }

// A room is the connected space round a cell, ignoring gravity.
type room struct {
	from    tilemap.Cell
	hasGoal bool // if so, size and depth are not known
	size    int  // in cells
	depth   int  // of the furthest line that it gets to
}

// roomAround flood-fills from a cell, through cells that have none of the flags in walls.
func (c *course) roomAround(from tilemap.Cell, walls physics.Flags) room {
	l := &c.level
	r := room{from: from}
	if c.skyIsGoal && c.underSky(from, walls) {
		r.hasGoal = true
		return r
	}
	if cells := l.Width * (l.Height + 1); len(c.seen) < cells {
		c.seen = make([]bool, cells)
	}
	queue := c.queue[:0]
	visit := func(x, y int) {
		if y >= -1 && y < l.Height && l.At(x, y)&walls == 0 && !c.seen[(y+1)*l.Width+x] {
			c.seen[(y+1)*l.Width+x] = true
			queue = append(queue, tilemap.Cell{X: x, Y: y})
		}
	}
	visit(from.X, from.Y)
	for ; r.size < len(queue) && !r.hasGoal; r.size++ {
		at := queue[r.size]
		r.hasGoal = c.is(at, physics.Goal) || at.Y < 0 && c.skyIsGoal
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

// underSky reports whether no cell from at upwards has one of the flags in walls.
func (c *course) underSky(at tilemap.Cell, walls physics.Flags) bool {
	for ; at.Y >= 0; at.Y-- {
		if c.is(at, walls) {
			return false
		}
	}
	return true
}
