// Package platformer judges side-view levels. It finds the start and the goal, has one of the
// models of movement explore the level, and puts the outcome into a verdict.
package platformer

import (
	"context"
	"fmt"
	"sync"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// The edges of a map.
const (
	Right  = "right"
	Left   = "left"
	Top    = "top"
	Bottom = "bottom"
)

// Options say what is asked of a level.
type Options struct {
	Goal       string // the edge to reach on a map with no goal
	NoTraps    bool   // each trap is a problem
	CountJumps bool   // the verdict's figure is the fewest jumps
}

// A course is one level while it is judged.
type course struct {
	Options
	starts, goals []tilemap.Cell // the cells so tagged
	cells         []physics.Flags
	jump          tilemap.Jump
	level         physics.Level
	survey        physics.Survey

	seen  []bool // scratch space for roomAround, which leaves it clear
	queue []tilemap.Cell
}

var courses = sync.Pool{New: func() any { return new(course) }}

// newCourse returns a course from the pool, to which the caller must return it.
func newCourse(m *tilemap.Map, o Options) *course {
	c := courses.Get().(*course)
	c.Options = o
	c.starts = m.Find(tilemap.Start)
	c.goals = m.Find(tilemap.Goal)
	var skyGoal int
	c.cells, skyGoal = physics.Cells(c.cells, m, o.Goal, len(c.goals) > 0)
	moves := physics.MovesFor(m.Legend().Jump().Height, m.Legend().Jump().Gap)
	c.jump = tilemap.Jump{Height: moves.Height, Gap: moves.Gap}
	c.level.Reset(moves, m.Width(), m.Height(), c.cells, skyGoal)
	return c
}

// Judge returns the path, traps, problems and figure of a level.
func Judge(ctx context.Context, m *tilemap.Map, o Options) (tilemap.Verdict, error) {
	c := newCourse(m, o)
	defer courses.Put(c)
	return c.judgeByTiles(ctx)
}

// JudgePins looks at a generator's pinned cells. The verdict is hopeless if they leave no start, or
// a start that no filling could join to the goal.
func JudgePins(m *tilemap.Map, o Options) tilemap.Verdict {
	c := newCourse(m, o)
	defer courses.Put(c)
	if c.pinnedWithoutStart(m) {
		return tilemap.Verdict{Hopeless: true, Problems: []tilemap.Problem{c.noStart()}}
	}
	if len(c.goals) == 0 {
		return tilemap.Verdict{} // A goal tile may yet be placed anywhere.
	}
	for _, start := range c.starts {
		if !c.roomAround(start, closed).hasGoal {
			cause := fmt.Sprintf("the start at %v is walled off from the goal", start)
			problem := tilemap.Problem{Cause: cause, Cells: []tilemap.Cell{start}}
			return tilemap.Verdict{Hopeless: true, Problems: []tilemap.Problem{problem}}
		}
	}
	return tilemap.Verdict{}
}

// DeadEnds returns a problem for each ledge from whose far end no comfortable jump leads on towards
// the left or right edge. A level with a goal tile has none.
func DeadEnds(m *tilemap.Map, goal string) []tilemap.Problem {
	const mostCells = 6 // of the obstacle that a problem names
	c := newCourse(m, Options{Goal: goal})
	defer courses.Put(c)
	if len(c.goals) > 0 {
		return nil
	}
	var problems []tilemap.Problem
	for i, l := range c.level.Ledges {
		if l.Y < 0 || c.level.GoesOn(i, c.way()) {
			continue
		}
		_, last := c.ends(i)
		if c.roomAround(last, closed).hasGoal {
			_, cells := c.ahead(last, c.way())
			cells = append(cells[:min(len(cells), mostCells)], last)
			problems = append(problems, tilemap.Problem{Cause: "there is a dead end at " + last.String(), Cells: cells})
		}
	}
	return problems
}
