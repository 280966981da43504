package playable

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A place to stand is passed over as a walled-in pocket only if the space round
// it is this small, or a way in lies this near. Otherwise a wall across the level
// would move the start past that wall.
const (
	pocketCells = 12
	pocketSlack = 2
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

// entrances returns the first cell of each ledge on the map, from the start's
// edge on, and the lowest first.
func (c *course) entrances() []tilemap.Cell {
	cells := make([]tilemap.Cell, 0, len(c.level.Ledges))
	for i, l := range c.level.Ledges {
		if first, _ := c.ends(i); l.Y >= 0 {
			cells = append(cells, first)
		}
	}
	slices.SortFunc(cells, func(a, b tilemap.Cell) int { return cmp.Or(c.progress(a)-c.progress(b), b.Y-a.Y, a.X-b.X) })
	return cells
}

// edgeStart returns where the player begins on a level with no start tile.
func (c *course) edgeStart() (start tilemap.Cell, found bool) {
	places := c.entrances()
	if len(places) == 0 {
		return start, false
	}
	var room *tilemap.Cell // the first that is walled in, but too large for a pocket
	for i, place := range places {
		if room != nil && c.progress(place) > c.progress(*room)+pocketSlack || i == 64 {
			break
		}
		size, joined := c.space(place, physics.Solid)
		if joined && c.level.At(place.X, place.Y)&physics.Goal == 0 {
			return place, true
		}
		if room == nil && size > pocketCells {
			room = &places[i]
		}
	}
	return *cmp.Or(room, &places[0]), true
}

// space reports whether cells that are not walls join from to the goal, gravity
// aside, and if not, how many there are round it.
func (c *course) space(from tilemap.Cell, walls physics.Flags) (size int, joined bool) {
	l := &c.level
	if len(c.goals) == 0 && (c.Goal == Right || c.Goal == Left) {
		y := from.Y
		for y >= 0 && l.At(from.X, y)&walls == 0 {
			y--
		}
		if y < 0 {
			return 0, true // under the sky, which reaches both sides
		}
	}
	seen := make([]bool, l.Width*(l.Height+1))
	for stack := []tilemap.Cell{from}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		f := l.At(at.X, at.Y)
		if at.Y < -1 || at.Y >= l.Height || f&walls != 0 || seen[(at.Y+1)*l.Width+at.X] {
			continue
		}
		if f&physics.Goal != 0 {
			return 0, true
		}
		seen[(at.Y+1)*l.Width+at.X] = true
		size++
		stack = append(stack, tilemap.Cell{X: at.X, Y: at.Y + 1}, tilemap.Cell{X: at.X - 1, Y: at.Y},
			tilemap.Cell{X: at.X + 1, Y: at.Y}, tilemap.Cell{X: at.X, Y: at.Y - 1})
	}
	return size, false
}

// dropFrom lets the player fall from the start to a ledge. If it never gets to
// one the ledge is -1, with a problem unless it fell into the goal.
func (c *course) dropFrom(start tilemap.Cell) (path []tilemap.Cell, ledge int, problems []tilemap.Problem) {
	for at := start; at.Y < c.level.Height && c.level.At(at.X, at.Y)&(physics.Solid|physics.Deadly) == 0; at.Y++ {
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
