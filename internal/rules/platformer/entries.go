package platformer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// An entry is where the player begins.
type entry struct {
	at   tilemap.Cell
	exit int // the target by which it comes in, or -1
}

// A judgeFunc judges the level from one entry, in some model of movement.
type judgeFunc func(ctx context.Context, from entry) (*Report, error)

// entries returns the starts. With no start, the player comes in by an exit or, if there is none,
// begins at the edge opposite the goal.
func (c *course) entries() []entry {
	var entries []entry
	for _, start := range c.starts {
		entries = append(entries, entry{start, -1})
	}
	for i, t := range c.targets[:c.ends] {
		if t.exit && len(c.starts) == 0 {
			entries = append(entries, entry{c.footOf(c.unrolling.home(t.cells)), i})
		}
	}
	if entries != nil {
		return entries
	}
	if start, found := c.edgeStart(); found {
		return []entry{{start, -1}}
	}
	return nil
}

// judgeEntries judges the level from each start, or from the exit that does best.
func (c *course) judgeEntries(ctx context.Context, judge judgeFunc) (*Report, error) {
	entries := c.entries()
	if entries == nil {
		return failure(c.noStart()), nil
	}
	if entries[0].exit >= 0 {
		return c.judgeEntrances(ctx, entries, judge)
	}
	var first *Report
	for _, from := range entries {
		r, err := judge(ctx, from)
		if err != nil {
			return nil, err
		}
		r.Traps = sortedCells(r.Traps)
		if len(r.Problems) > 0 {
			return r, nil
		}
		if first == nil {
			first = r
			continue
		}
		first.Traps = sortedCells(append(first.Traps, r.Traps...))
		first.Runs = append(first.Runs, r.Runs...)
		first.Slack = min(first.Slack, r.Slack)
		first.Tight = append(first.Tight, r.Tight...)
	}
	return first, nil
}

// judgeEntrances passes a level if every other exit can be reached from one of them. Otherwise it
// returns the best attempt: one that is unknown, or else the one that misses the fewest targets.
func (c *course) judgeEntrances(ctx context.Context, entries []entry, judge judgeFunc) (*Report, error) {
	if c.likely != nil {
		first := max(0, slices.IndexFunc(entries, c.likely))
		entries[0], entries[first] = entries[first], entries[0]
	}
	var best *Report
	var entrance target
	for _, from := range entries {
		r, err := judge(ctx, from)
		if err != nil {
			return nil, err
		}
		if best == nil || shortfall(r) < shortfall(best) {
			best = r
			entrance = c.targets[from.exit]
		}
		if len(r.Problems) == 0 {
			break
		}
	}
	best.Traps = sortedCells(best.Traps)
	note := "the level has no start, so the player comes in by " + entrance.name
	if len(best.Problems) > 0 && c.ends > 1 {
		note += "; no other way in does better"
	} else if c.ends == 1 && !c.Collect {
		note += ", and need only leave by it again; --collect asks for more"
	}
	best.Notes = append(best.Notes, note)
	return best, nil
}

// shortfall ranks the attempts from several entrances, the best first.
func shortfall(r *Report) int {
	const worse = 1 << 20
	switch {
	case len(r.Problems) == 0 || r.Unknown || len(r.Traps) > 0:
		return len(r.Problems)
	case len(r.Path) > 0:
		return worse + len(r.Problems)
	}
	return 2 * worse
}

func failure(p tilemap.Problem) *Report {
	return &Report{Verdict: tilemap.Verdict{Problems: []tilemap.Problem{p}}}
}

// sortedCells sorts cells row by row, and drops repeats.
func sortedCells(cells []tilemap.Cell) []tilemap.Cell {
	slices.SortFunc(cells, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

func trapProblem(cells []tilemap.Cell) tilemap.Problem {
	return tilemap.Problem{Cause: "a player who gets to " + cells[0].String() + " can never finish", Cells: cells}
}

// addTraps lists some places as traps, and as problems too if no traps are allowed.
func (c *course) addTraps(r *Report, traps [][]tilemap.Cell) {
	finishes := len(r.Problems) == 0
	for _, cells := range c.unrolling.nearTraps(traps) {
		if finishes {
			r.Traps = append(r.Traps, cells...)
		}
		if c.NoTraps {
			r.Problems = append(r.Problems, trapProblem(cells))
		}
	}
}

func deadlyStart(start tilemap.Cell, fall []tilemap.Cell) tilemap.Problem {
	return tilemap.Problem{
		Cause: fmt.Sprintf("the player dies at once: there is nothing safe to stand on at or below the start at %v", start),
		Cells: append([]tilemap.Cell{start}, fall...),
	}
}

// missedProblem returns the problem of a target that is not reached.
func (c *course) missedProblem(id int32, unknown bool) tilemap.Problem {
	t := c.targets[id]
	cause := t.name + " is out of reach"
	if unknown {
		cause = "no way was found to " + t.name
	}
	return tilemap.Problem{Cause: cause, Cells: t.cells[:min(len(t.cells), 8)]}
}

// apartProblem returns the problem of collectables that can each be reached, but not in one run to the end.
func (c *course) apartProblem(ids []int32, unknown bool) tilemap.Problem {
	var p tilemap.Problem
	for _, id := range ids {
		p.Cells = append(p.Cells, c.targets[id].cells...)
	}
	switch {
	case unknown || len(ids) == 0:
		p.Cause = "each collectable can be reached, but no run was found that takes them all"
	case len(ids) == 1:
		p.Cause = fmt.Sprintf("a player who takes %s can no longer finish", c.targets[ids[0]].name)
	default:
		p.Cause = fmt.Sprintf("no run takes both %s and %s", c.targets[ids[0]].name, c.targets[ids[1]].name)
	}
	return p
}

// lockNear names the lock that is nearest to a cell, if one is within two cells. Otherwise it returns "".
func (c *course) lockNear(at tilemap.Cell) (name string, cells []tilemap.Cell) {
	nearest := 3
	for _, lock := range c.locks {
		for _, cell := range lock.mark.Cells {
			if distance := tilemap.Square4.Distance(at, cell); distance < nearest {
				nearest = distance
				name, cells = "the "+lock.mark.String(), lock.mark.Cells
			}
		}
	}
	return name, cells
}
