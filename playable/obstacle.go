package playable

import (
	"context"
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// furthest returns, of some ledges, the one that comes nearest the goal, and
// the cell in which it does.
func (c *course) furthest(ledges []int) (ledge int, at tilemap.Cell) {
	best := math.MinInt
	consider := func(i int, cell tilemap.Cell, score int) {
		if score > best {
			best, ledge, at = score, i, cell
		}
	}
	for _, i := range ledges {
		if _, last := c.ends(i); len(c.goals) == 0 {
			consider(i, last, c.progress(last))
			continue
		}
		l, goal := c.level.Ledges[i], c.goals[0]
		cell := tilemap.Cell{X: min(max(goal.X, l.Left), l.Right), Y: l.Y}
		consider(i, cell, -tilemap.Square4.Distance(cell, goal))
	}
	return ledge, at
}

// obstacles says what stops the player on a ledge. On the way to an edge, it
// then lifts the player past each obstacle to find the next.
func (c *course) obstacles(ctx context.Context, ledge int, at tilemap.Cell) []tilemap.Problem {
	problems := []tilemap.Problem{c.obstacle("the player gets no further than", at)}
	if len(c.goals) > 0 {
		return problems
	}
	c.survey.MarkSafe(ledge)
	for _, entrance := range c.entrances(math.MaxInt) {
		ledge = c.level.LedgeAt(entrance.X, entrance.Y)
		if c.progress(entrance) <= c.progress(at) || c.survey.IsReached(ledge) {
			continue
		}
		known := len(c.survey.Reached)
		if ctx.Err() != nil || c.survey.Explore(ledge) {
			break
		}
		ledge, at = c.furthest(c.survey.Reached[known:])
		c.survey.MarkSafe(ledge)
		problems = append(problems, c.obstacle("past that, it would get no further than", at))
	}
	return problems
}

func (c *course) obstacle(lead string, at tilemap.Cell) tilemap.Problem {
	way := map[Edge]int{Right: 1, Left: -1}[c.Goal]
	if len(c.goals) > 0 {
		way = max(-1, min(1, c.goals[0].X-at.X))
	}
	what, cells := "", []tilemap.Cell(nil)
	if way != 0 {
		what, cells = c.ahead(at, way)
	}
	if what == "" {
		what, cells = c.outOfReach(at)
	}
	at.Y = max(at.Y, 0)
	return tilemap.Problem{Cause: fmt.Sprintf("%s %v: %s", lead, at, what), Cells: append([]tilemap.Cell{at}, cells...)}
}

// ahead describes the wall or the gap beside a cell, if there is one.
func (c *course) ahead(at tilemap.Cell, way int) (what string, cells []tilemap.Cell) {
	l := &c.level
	next := tilemap.Cell{X: at.X + way, Y: at.Y}
	for wall := next; wall.Y >= 0 && l.At(wall.X, wall.Y)&physics.Solid != 0; wall.Y-- {
		cells = append(cells, wall)
	}
	if len(cells) > c.jump.Height {
		return fmt.Sprintf("a wall %s high is in the way, and a jump rises %d", plural(len(cells), "tile"), c.jump.Height), cells
	} else if len(cells) > 0 {
		return "a wall is in the way, with no room to get over it", cells
	}
	kind := "a gap"
	for ; next.X >= 0 && next.X < l.Width && !c.footingIn(next.X, at.Y-c.jump.Height); next.X += way {
		cells = append(cells, tilemap.Cell{X: next.X, Y: max(0, min(at.Y+1, l.Height-1))})
		if (l.At(next.X, at.Y)|l.At(next.X, at.Y+1))&physics.Deadly != 0 {
			kind = "a hazard"
		}
	}
	if len(cells) > c.jump.Gap {
		return fmt.Sprintf("%s %s wide is in the way, and a jump clears %d", kind, plural(len(cells), "tile"), c.jump.Gap), cells
	} else if len(cells) > 0 {
		return fmt.Sprintf("%s %s wide is in the way, and its far side is too high or the roof too low", kind, plural(len(cells), "tile")), cells
	}
	return "", nil
}

// footingIn reports whether column x has a place to stand, from row top down.
func (c *course) footingIn(x, top int) bool {
	for y := max(top, -1); y < c.level.Height; y++ {
		if c.level.LedgeAt(x, y) >= 0 {
			return true
		}
	}
	return false
}

// outOfReach names the goal tile, or else the nearest place to stand further on.
func (c *course) outOfReach(at tilemap.Cell) (what string, cells []tilemap.Cell) {
	if len(c.goals) > 0 {
		return fmt.Sprintf("the goal at %v is out of reach", c.goals[0]), c.goals[:1]
	}
	best := math.MaxInt
	for i, l := range c.level.Ledges {
		cell := tilemap.Cell{X: min(max(at.X, l.Left), l.Right), Y: l.Y}
		_, last := c.ends(i)
		if d := tilemap.Square4.Distance(at, cell); c.progress(last) > c.progress(at) && l.Y >= 0 && d < best {
			best, cells = d, []tilemap.Cell{cell}
		}
	}
	if cells == nil {
		return fmt.Sprintf("the %s edge is out of reach", c.Goal), nil
	}
	return fmt.Sprintf("the next place to stand, at %v, is out of reach", cells[0]), cells
}
