package platformer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// judgeByTiles judges the level for a small body whose jump is given in tiles. Each start must work.
func (c *course) judgeByTiles(ctx context.Context) (tilemap.Verdict, error) {
	starts := c.starts
	if len(starts) == 0 {
		start, found := c.edgeStart()
		if !found {
			return tilemap.Verdict{Problems: []tilemap.Problem{c.noStart()}}, nil
		}
		starts = []tilemap.Cell{start}
	}
	v, err := c.judgeFrom(ctx, starts[0])
	for _, start := range starts[1:] {
		if len(v.Problems) > 0 || err != nil {
			break
		}
		other, err := c.judgeFrom(ctx, start)
		if len(other.Problems) > 0 || err != nil {
			return other, err
		}
		v.Traps = append(v.Traps, other.Traps...)
	}
	v.Traps = sortedCells(v.Traps)
	return v, err
}

// sortedCells sorts cells row by row, and drops repeats.
func sortedCells(cells []tilemap.Cell) []tilemap.Cell {
	slices.SortFunc(cells, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

func (c *course) judgeFrom(ctx context.Context, start tilemap.Cell) (v tilemap.Verdict, err error) {
	path, ledge, problems := c.dropFrom(start)
	if ledge < 0 {
		return tilemap.Verdict{Path: path, Problems: problems}, nil
	}
	c.survey.Reset(ctx, &c.level)
	finishes := c.survey.Explore(ledge)
	if ctx.Err() != nil {
		return v, ctx.Err()
	}
	if finishes {
		v.Path, err = c.trace(path, c.survey.Route(physics.Finish))
		for _, trap := range c.survey.Traps() {
			v.Traps = append(v.Traps, cellsOf(c.level.Ledges[trap])...)
		}
		if c.CountJumps {
			v.Figure = c.level.FewestJumps(ctx, ledge)
		}
	} else {
		last, at := c.furthest(c.survey.Reached)
		path, err = c.trace(path, c.survey.Route(last))
		v.Path = walkTo(path, at)
		v.Problems = c.obstacles(ctx, last, at)
	}
	if c.NoTraps && (finishes || len(c.goals) == 0) {
		for _, trap := range c.survey.Traps() {
			v.Problems = append(v.Problems, trapProblem(cellsOf(c.level.Ledges[trap])))
		}
	}
	return v, cmp.Or(ctx.Err(), err)
}

func trapProblem(cells []tilemap.Cell) tilemap.Problem {
	return tilemap.Problem{Cause: "a player who gets to " + cells[0].String() + " can never finish", Cells: cells}
}

func cellsOf(l physics.Ledge) []tilemap.Cell {
	cells := make([]tilemap.Cell, l.Right-l.Left+1)
	for i := range cells {
		cells[i] = tilemap.Cell{X: l.Left + i, Y: l.Y}
	}
	return cells
}

// dropFrom lets the player fall from the start to a ledge. If it never gets to one, the ledge is -1.
// There is then a problem, unless it fell into the goal.
func (c *course) dropFrom(start tilemap.Cell) (path []tilemap.Cell, ledge int, problems []tilemap.Problem) {
	for at := start; at.Y < c.level.Height && !c.is(at, closed); at.Y++ {
		path = append(path, at)
		ledge := c.level.LedgeAt(at.X, at.Y)
		if ledge >= 0 || c.is(at, physics.Goal) {
			return path, ledge, nil
		}
	}
	return path, -1, []tilemap.Problem{deadlyStart(start, path[min(1, len(path)):])}
}

func deadlyStart(start tilemap.Cell, fall []tilemap.Cell) tilemap.Problem {
	return tilemap.Problem{
		Cause: fmt.Sprintf("the player dies at once: there is nothing safe to stand on at or below the start at %v", start),
		Cells: append([]tilemap.Cell{start}, fall...),
	}
}
