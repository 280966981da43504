// Package platformer judges side-view levels. It finds the starts and the errands, has the legend's
// model of movement explore the level, and puts the outcome into words.
//
// There are three models: a game's own movement (package prover), a small body whose jump is given
// in tiles (package physics), and a player who cannot jump (package runner).
package platformer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/rules/prover"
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
	Goal       string // the edge to reach on a map with no goal; the default is Right
	NoTraps    bool   // each trap is a problem
	CountJumps bool   // the verdict's figure is the fewest jumps
	Collect    bool   // one run must touch every collectable

	// The rest matter only with a game's own movement.

	Quick      bool // for a generator: a level that a coarse search does not finish fails
	Slack      bool // measure it
	LeastSlack int  // list the jumps with less
	Cache      *prover.Cache

	stage *stage // if the map is a stitched world
}

// A Report is a verdict with all its evidence. Its Playable and Shortfall are left to the caller.
type Report struct {
	tilemap.Verdict
	Unknown bool // no way was found, but none is ruled out

	Runs  []Run
	Slack int
	Tight []tilemap.Problem // the jumps with less slack than was asked for
	Reach []tilemap.Cell
	Miss  [][2]float64
	Digs  []tilemap.Cell

	missed []tilemap.Problem // one for each target that is not reached
}

// A course is one level while it is judged.
type course struct {
	Options
	errands
	m                *tilemap.Map
	unrolling        *unrolling       // if m is the copies of a level that wraps
	starts, goals    []tilemap.Cell   // one for each start; all that are goals
	likely           func(entry) bool // if set, a quick guess at whether the level passes from an entry
	endsWithLastItem bool             // there is no goal, not even an edge

	cells     []physics.Flags
	shaped    []bool // see shapedTiles
	edges     int
	skyIsGoal bool                // the goal is a side of the map, and can be reached from all of the sky
	jump      func() tilemap.Jump // Measuring a movement takes some proofs, so it waits until it is needed.
	moves     *physics.Moves
	level     physics.Level
	survey    physics.Survey

	seen  []bool // scratch space for roomAround, which leaves it clear
	queue []tilemap.Cell
}

var courses = sync.Pool{New: func() any { return new(course) }}

// newCourse returns a course from the pool, to which the caller must return it. The body's moves are
// worked out only if the level is to be explored by tiles.
func newCourse(ctx context.Context, m *tilemap.Map, o Options, byTiles bool) *course {
	c := courses.Get().(*course)
	c.m = m
	c.unrolling = nil
	c.Options = o
	c.Goal = cmp.Or(o.Goal, Right)
	c.errands = errands{}
	c.goals = m.Find(tilemap.Goal)
	c.endsWithLastItem = false
	c.likely = nil
	c.shaped = shapedTiles(m)
	c.jump = sync.OnceValue(func() tilemap.Jump { return JumpOf(ctx, m.Legend()) })
	c.moves = physics.NoMoves
	if byTiles {
		c.moves = physics.MovesFor(min(max(c.jump().Height, 1), 12), min(max(c.jump().Gap, 1), 20))
	}
	c.loadCells(len(c.goals) > 0)
	c.starts = nil
	for _, mark := range marks.Find(m, tilemap.Start) {
		c.starts = append(c.starts, c.footOf(mark.Cells))
	}
	return c
}

func (c *course) loadCells(hasGoals bool) {
	c.cells, c.edges = physics.Cells(c.cells, c.m, c.Goal, hasGoals)
	c.level.Reset(c.moves, c.m.Width(), c.m.Height(), c.cells, c.edges)
	wallsInSky := false
	for x := range c.m.Width() {
		wallsInSky = wallsInSky || c.level.At(x, -1) != 0
	}
	c.skyIsGoal = !hasGoals && !c.vertical() && !wallsInSky
}

// footOf returns the cell in which the player begins in a door or the like: the lowest open one of
// those nearest its middle column.
func (c *course) footOf(cells []tilemap.Cell) tilemap.Cell {
	cells, _ = c.reachedFrom(cells)
	byColumn := func(a, b tilemap.Cell) int { return a.X - b.X }
	middle := (slices.MinFunc(cells, byColumn).X + slices.MaxFunc(cells, byColumn).X) / 2
	off := func(at tilemap.Cell) int { return max(at.X-middle, middle-at.X) }
	return slices.MinFunc(cells, func(a, b tilemap.Cell) int { return cmp.Or(off(a)-off(b), b.Y-a.Y) })
}

// readCourse is [newCourse] for the legend's own model of movement, with the errands found. It returns a
// course even with an error.
func readCourse(ctx context.Context, m *tilemap.Map, o Options) (*course, error) {
	legend := m.Legend()
	c := newCourse(ctx, m, o, legend.Movement() == nil && legend.CanJump())
	if o.stage != nil && !o.stage.finishing {
		c.starts = c.starts[:1] // A later level's own start need not lead back.
	}
	exits := c.findExits()
	if exits != nil {
		c.loadCells(true) // The edge is no longer a goal.
	}
	runs := legend.Movement() == nil && !legend.CanJump()
	c.endsWithLastItem = runs && o.Collect && o.Goal == "" && o.stage == nil && m.Find(tilemap.Collectable) != nil
	return c, c.findErrands(exits)
}

// Judge judges a level by the model of movement that its legend gives.
func Judge(ctx context.Context, m *tilemap.Map, o Options) (*Report, error) {
	if m.Wrap() != "" {
		return judgeWrapped(ctx, m, o)
	}
	return judgeCourse(ctx, m, o, nil)
}

// judgeCourse judges a level as it is or, if u is not nil, unrolled.
func judgeCourse(ctx context.Context, m *tilemap.Map, o Options, u *unrolling) (*Report, error) {
	legend := m.Legend()
	c, err := readCourse(ctx, m, o)
	defer courses.Put(c)
	if err != nil {
		return nil, err
	}
	if u != nil {
		problem, err := c.unroll(u, c.ends > 0 && c.targets[0].exit)
		if err != nil {
			return nil, err
		}
		if problem != nil {
			return failure(*problem), nil
		}
	}
	var judge judgeFunc
	switch {
	case legend.Movement() != nil:
		w, err := c.world()
		if err != nil {
			return nil, err
		}
		judge = c.byMovement(ctx, w)
	case !legend.CanJump():
		judge = c.byRunning
	case c.simple():
		judge = c.byTiles
	default:
		judge = c.byTileErrands
	}
	r, err := c.judgeEntries(ctx, judge)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !c.Quick && !c.NoTraps { // A generator reads no notes.
		r.Notes = append(r.Notes, c.notes(r)...)
	}
	return r, nil
}

// JudgePins looks at a generator's pinned cells. The verdict is hopeless if they leave no start, or
// a start that no filling could join to the goal.
func JudgePins(ctx context.Context, m *tilemap.Map, o Options) tilemap.Verdict {
	c := newCourse(ctx, m, o, false)
	defer courses.Put(c)
	hasDoors := m.Legend().Version() >= 2 && (c.findExits() != nil || marks.Find(m, tilemap.Lock) != nil)
	if hasDoors || !m.Legend().CanJump() || m.Wrap() != "" {
		return tilemap.Verdict{} // There may be ways in and through that the cells do not show.
	}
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
// the left or right edge. A level with a goal tile or an exit has none. A game's own movement is
// taken as the jump in tiles that it amounts to. If usualGap is not 0, no jump may be harder than a level gap of that width.
func DeadEnds(ctx context.Context, m *tilemap.Map, goal string, usualGap int) []tilemap.Problem {
	const mostCells = 6 // of the obstacle that a problem names
	c := newCourse(ctx, m, Options{Goal: goal}, true)
	defer courses.Put(c)
	if len(c.goals) > 0 || c.findExits() != nil || !m.Legend().CanJump() {
		return nil
	}
	var problems []tilemap.Problem
	for i, l := range c.level.Ledges {
		if l.Y < 0 || ctx.Err() != nil || c.level.GoesOn(i, c.way(), usualGap) {
			continue
		}
		_, last := c.endsOf(i)
		if c.roomAround(last, closed).hasGoal {
			_, cells := c.ahead(last, c.way())
			p := tilemap.Problem{Cause: "there is a dead end at " + last.String(), Edits: c.editsFor(last, cells)}
			p.Cells = append(slices.Clone(cells[:min(len(cells), mostCells)]), last)
			problems = append(problems, p)
		}
	}
	return problems
}
