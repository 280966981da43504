package platformer

import (
	"context"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// byTiles judges a level in which a small body, whose jump is given in tiles, need only reach the goal.
func (c *course) byTiles(ctx context.Context, from entry) (*Report, error) {
	r := new(Report)
	path, ledge, problems := dropFrom(&c.level, from.at)
	if ledge < 0 {
		r.Path, r.Problems = path, problems
		return r, nil
	}
	c.survey.Reset(ctx, &c.level)
	finishes := c.survey.Explore(ledge)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var err error
	if finishes {
		if c.unrolling != nil {
			c.unrolling.addRests(0, reachedLedges(&c.level, &c.survey)...)
		}
		r.Path, err = c.trace(path, c.survey.Route(physics.Finish))
		if c.CountJumps {
			r.Figure = c.level.FewestJumps(ctx, ledge)
		}
	} else {
		if c.unrolling != nil {
			r.Reach = reachedLedges(&c.level, &c.survey)
		}
		last, at := c.furthest(c.survey.Reached)
		path, err = c.trace(path, c.survey.Route(last))
		r.Path = walkTo(path, at)
		r.Problems = c.obstacles(ctx, last, at)
	}
	if finishes || c.NoTraps && len(c.goals) == 0 {
		var traps [][]tilemap.Cell
		for _, trap := range c.survey.Traps() {
			traps = append(traps, cellsOf(c.level.Ledges[trap]))
		}
		c.addTraps(r, traps)
	}
	return r, err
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
func dropFrom(l *physics.Level, start tilemap.Cell) (path []tilemap.Cell, ledge int, problems []tilemap.Problem) {
	for at := start; at.Y < l.Height && l.At(at.X, at.Y)&closed == 0; at.Y++ {
		path = append(path, at)
		ledge := l.LedgeAt(at.X, at.Y)
		if ledge >= 0 || l.At(at.X, at.Y)&physics.Goal != 0 {
			return path, ledge, nil
		}
	}
	return path, -1, []tilemap.Problem{deadlyStart(start, path[min(1, len(path)):])}
}
