package playable

import (
	"context"
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// furthest returns, of some ledges, the one that comes nearest the goal, and
// the cell in which it does. Of ledges as near as each other it takes the highest.
func (c *course) furthest(ledges []int) (ledge int, at tilemap.Cell) {
	best := math.MinInt
	consider := func(i int, cell tilemap.Cell, score int) {
		if score > best || score == best && cell.Y < at.Y {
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
	if cut, found := c.cutLadder(at); found {
		problems[0].Cause += fmt.Sprintf("; a hazard at %v cuts the ladder", cut)
		problems[0].Cells = append(problems[0].Cells, cut)
	} else if c.roofed(at) && !c.space(at, physics.Solid).joined {
		problems[0].Cause += "; the player is walled in"
	}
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

// cutLadder returns a hazard near at that parts a ladder which the player gets to
// from the rest of it.
func (c *course) cutLadder(at tilemap.Cell) (cut tilemap.Cell, found bool) {
	best := nearLines + 1
	for _, i := range c.survey.Reached {
		l := c.level.Ledges[i]
		for x := max(l.Left, at.X-nearLines); x <= min(l.Right, at.X+nearLines); x++ {
			for _, way := range []int{-1, 1} {
				hazard := tilemap.Cell{X: x, Y: l.Y + way}
				rest := hazard
				for c.is(rest, physics.Deadly) {
					rest.Y += way
				}
				if d := max(x-at.X, at.X-x); d < best && rest != hazard && c.level.At(x, l.Y)&physics.Ladder != 0 &&
					c.is(rest, physics.Ladder) && !c.survey.IsReached(c.level.LedgeAt(x, rest.Y)) {
					best, cut, found = d, hazard, true
				}
			}
		}
	}
	return cut, found
}

// ahead describes the wall, the gap or the hazard beside a cell, if there is one.
func (c *course) ahead(at tilemap.Cell, way int) (what string, cells []tilemap.Cell) {
	l, ceiling := &c.level, c.ceiling(at)
	next := tilemap.Cell{X: at.X + way, Y: at.Y}
	for wall := next; wall.Y >= 0 && wall.Y > ceiling && c.is(wall, physics.Solid); wall.Y-- {
		cells = append(cells, wall)
	}
	switch {
	case len(cells) == at.Y-ceiling:
		return "a wall from floor to ceiling is in the way", cells
	case len(cells) > c.jump.Height:
		return fmt.Sprintf("a wall %s high is in the way, and a jump rises %d", words.Count(len(cells), "tile"), c.jump.Height), cells
	case len(cells) > 0:
		return "a wall is in the way, with no room to get over it", cells
	}
	kind, top := "a gap", max(at.Y-c.jump.Height, ceiling+1)
	for ; !c.is(next, physics.Solid) && !c.footingIn(next, top); next.X += way {
		fault := tilemap.Cell{X: next.X, Y: max(0, min(at.Y+1, l.Height-1))}
		if c.is(next, physics.Deadly) {
			fault = next
		}
		if cells = append(cells, fault); c.is(fault, physics.Deadly) {
			kind = "a hazard"
		}
	}
	if len(cells) > c.jump.Gap {
		return fmt.Sprintf("%s %s wide is in the way, and a jump clears %d", kind, words.Count(len(cells), "tile"), c.jump.Gap), cells
	} else if len(cells) > 0 {
		return fmt.Sprintf("%s %s wide is in the way, and its far side is too high or the roof too low", kind, words.Count(len(cells), "tile")), cells
	}
	return "", nil
}

// footingIn reports whether the column of at has a place to stand, from row top
// down to where a fall from at would end.
func (c *course) footingIn(at tilemap.Cell, top int) bool {
	for y := max(top, -1); y < c.level.Height && (y < at.Y || c.level.At(at.X, y)&closed == 0); y++ {
		if c.level.LedgeAt(at.X, y) >= 0 {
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
