package platformer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// How the problem of the first obstacle begins, and that of each later one.
const (
	firstObstacle = "the player gets no further than"
	laterObstacle = "past that, it would get no further than"
)

// furthest returns the ledge, of some, that comes nearest the goal, and the cell in which it does.
// Of ledges that are equally near, it takes the highest.
func (c *course) furthest(ledges []int) (ledge int, at tilemap.Cell) {
	best := math.MinInt
	for _, i := range ledges {
		_, cell := c.endsOf(i)
		score := c.progress(cell)
		if len(c.goals) > 0 {
			cell = nearestOn(c.level.Ledges[i], c.goals[0])
			score = -tilemap.Square4.Distance(cell, c.goals[0])
		}
		if score > best || score == best && cell.Y < at.Y {
			best = score
			ledge, at = i, cell
		}
	}
	return ledge, at
}

// nearestOn returns the cell of a ledge that is nearest to another cell.
func nearestOn(l physics.Ledge, to tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: min(max(to.X, l.Left), l.Right), Y: l.Y}
}

// obstacles says what stops the player on a ledge. If the goal is an edge, it then lifts the player
// past each obstacle to find the next.
func (c *course) obstacles(ctx context.Context, ledge int, at tilemap.Cell) []tilemap.Problem {
	problems := []tilemap.Problem{c.obstacle(firstObstacle, at)}
	if cut, found := c.cutLadder(at); found {
		problems[0].Cause += fmt.Sprintf("; a hazard at %v cuts the ladder", cut)
		problems[0].Cells = append(problems[0].Cells, cut)
	} else if c.walledIn(at) {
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
		problems = append(problems, c.obstacle(laterObstacle, at))
	}
	return problems
}

func (c *course) walledIn(at tilemap.Cell) bool {
	return c.roofed(at) && !c.roomAround(at, physics.Solid).hasGoal
}

// obstacle returns the problem of a player who is stopped in a cell.
func (c *course) obstacle(lead string, at tilemap.Cell) tilemap.Problem {
	way := c.way()
	if len(c.goals) > 0 {
		way = cmp.Compare(c.goals[0].X, at.X)
	}
	var what string
	var cells []tilemap.Cell
	if way != 0 {
		what, cells = c.ahead(at, way)
	}
	if what == "" {
		what, cells = c.outOfReach(at)
	}
	at.Y = max(at.Y, 0)
	return tilemap.Problem{Cause: fmt.Sprintf("%s %v: %s", lead, at, what), Cells: append([]tilemap.Cell{at}, cells...)}
}

// cutLadder returns the nearest hazard that parts a ladder which the player gets to from the rest of it.
func (c *course) cutLadder(at tilemap.Cell) (cut tilemap.Cell, found bool) {
	best := nearLines + 1
	for _, i := range c.survey.Reached {
		l := c.level.Ledges[i]
		for x := max(l.Left, at.X-nearLines); x <= min(l.Right, at.X+nearLines); x++ {
			for _, dy := range []int{-1, 1} {
				distance := max(x-at.X, at.X-x)
				if distance < best && c.ladderIsCut(tilemap.Cell{X: x, Y: l.Y}, dy) {
					best = distance
					cut = tilemap.Cell{X: x, Y: l.Y + dy}
					found = true
				}
			}
		}
	}
	return cut, found
}

// ladderIsCut reports whether a ladder goes on, out of reach, beyond hazards above or below a cell.
func (c *course) ladderIsCut(at tilemap.Cell, dy int) bool {
	beyond := tilemap.Cell{X: at.X, Y: at.Y + dy}
	if !c.is(at, physics.Ladder) || !c.is(beyond, physics.Deadly) {
		return false
	}
	for c.is(beyond, physics.Deadly) {
		beyond.Y += dy
	}
	return c.is(beyond, physics.Ladder) && !c.survey.IsReached(c.level.LedgeAt(beyond.X, beyond.Y))
}

// ahead describes the wall, the gap or the hazard beside a cell. It returns "" if there is none.
func (c *course) ahead(at tilemap.Cell, way int) (what string, cells []tilemap.Cell) {
	what, cells = c.wallAhead(at, way)
	if what == "" {
		return c.gapAhead(at, way)
	}
	return what, cells
}

func (c *course) wallAhead(at tilemap.Cell, way int) (what string, cells []tilemap.Cell) {
	ceiling := c.ceiling(at)
	wall := tilemap.Cell{X: at.X + way, Y: at.Y}
	for ; wall.Y >= 0 && wall.Y > ceiling && c.is(wall, physics.Solid); wall.Y-- {
		cells = append(cells, wall)
	}
	switch {
	case len(cells) == at.Y-ceiling:
		what = "a wall from floor to ceiling is in the way"
	case len(cells) > 0 && wall.Y < 0 && c.is(wall, physics.Solid):
		what = `a wall is in the way, up to the top of the map; it can be jumped only with "edges": {"top": "open"}`
	case len(cells) > c.jump().Height:
		what = fmt.Sprintf("a wall %s high is in the way, and a jump rises %d", words.Count(len(cells), "tile"), c.jump().Height)
	case len(cells) > 0:
		what = "a wall is in the way, with no room to get over it"
	}
	return what, cells
}

func (c *course) gapAhead(at tilemap.Cell, way int) (what string, cells []tilemap.Cell) {
	kind := "a gap"
	top := max(at.Y-c.jump().Height, c.ceiling(at)+1)
	next := tilemap.Cell{X: at.X + way, Y: at.Y}
	for ; !c.is(next, physics.Solid) && !c.hasFooting(next, top); next.X += way {
		fault := tilemap.Cell{X: next.X, Y: max(0, min(at.Y+1, c.level.Height-1))}
		if c.is(next, physics.Deadly) {
			fault = next
		}
		if c.is(fault, physics.Deadly) {
			kind = "a hazard"
		}
		cells = append(cells, fault)
	}
	if len(cells) == 0 {
		return "", nil
	}
	what = fmt.Sprintf("%s %s wide is in the way", kind, words.Count(len(cells), "tile"))
	if len(cells) > c.jump().Gap {
		return fmt.Sprintf("%s, and a jump clears %d", what, c.jump().Gap), cells
	}
	return what + ", and its far side is too high or the roof too low", cells
}

// hasFooting reports whether a cell's column has a place to stand, from row top down to where a fall
// from that cell would end.
func (c *course) hasFooting(at tilemap.Cell, top int) bool {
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
		_, last := c.endsOf(i)
		cell := nearestOn(l, at)
		distance := tilemap.Square4.Distance(at, cell)
		if c.progress(last) > c.progress(at) && l.Y >= 0 && distance < best {
			best = distance
			cells = []tilemap.Cell{cell}
		}
	}
	if cells == nil {
		return fmt.Sprintf("the %s edge is out of reach", c.Goal), nil
	}
	return fmt.Sprintf("the next place to stand, at %v, is out of reach", cells[0]), cells
}

// stoppedAt returns the problem of a player who is stopped in a cell on its way to a target. Next is
// the next place that it would have to get to.
func (c *course) stoppedAt(lead string, at tilemap.Cell, goal target, next tilemap.Cell) tilemap.Problem {
	var p tilemap.Problem
	way := cmp.Compare(next.X, at.X)
	what, cells := c.lockNear(tilemap.Cell{X: at.X + way, Y: at.Y})
	switch {
	case what != "":
		what += " stays shut"
	case way != 0 && c.m.Legend().CanJump():
		what, cells = c.ahead(at, way)
		p.Edits = c.editsFor(at, cells)
	}
	if what == "" || len(cells) == 1 && c.is(cells[0], physics.Solid) && !c.isBlock(cells[0]) {
		what = "the next place to stand, at " + next.String() + ", is out of reach"
		if slices.Contains(goal.cells, next) || len(goal.cells) == 0 {
			what = goal.name + " is out of reach"
		}
		cells = c.between(at, next)
	}
	if !c.simple() && !strings.Contains(what, goal.name) {
		lead = "on the way to " + goal.name + ", " + lead
	}
	at.Y = max(at.Y, 0)
	p.Cause = fmt.Sprintf("%s %v: %s", lead, at, what)
	p.Cells = append([]tilemap.Cell{at}, cells...)
	return p
}

// between returns the cells of the map on a way from one place to another, and the floor under the second.
func (c *course) between(from, to tilemap.Cell) []tilemap.Cell {
	const most = 12
	cells := walkTo([]tilemap.Cell{from}, to)[1:]
	cells = append(cells[:min(len(cells), most)], to, tilemap.Cell{X: to.X, Y: to.Y + 1})
	return sortedCells(slices.DeleteFunc(cells, func(at tilemap.Cell) bool { return !c.m.Contains(at) }))
}

// editsFor suggests how to mend a wall or a gap that stops a player: lower the wall to what it can
// jump, or open it, or put a stepping stone in the middle of the gap.
func (c *course) editsFor(at tilemap.Cell, cells []tilemap.Cell) []tilemap.Edit {
	switch {
	case len(cells) == 0:
		return nil
	case cells[0].Y == at.Y && c.is(cells[0], physics.Solid) && len(cells) > c.jump().Height:
		return []tilemap.Edit{{Cells: cells[c.jump().Height:]}, {Cells: cells}}
	case cells[0].Y == at.Y:
		return []tilemap.Edit{{Cells: cells}}
	}
	middle := len(cells) / 2
	return []tilemap.Edit{{Cells: cells[max(0, middle-1) : middle+1], Close: true}, {Cells: cells, Close: true}}
}
