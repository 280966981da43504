package playable

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Edge is a side of a map.
type Edge string

// The four edges.
const (
	Right  Edge = "right"
	Left   Edge = "left"
	Top    Edge = "top"
	Bottom Edge = "bottom"
)

func (e Edge) check() error {
	if !slices.Contains([]Edge{"", Right, Left, Top, Bottom}, e) {
		return &tilemap.InputError{Cause: fmt.Sprintf("there is no edge %q", e), Mend: "use right, left, top or bottom"}
	}
	return nil
}

// PlatformerOptions adjust the [Platformer] rule.
type PlatformerOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Goal is the edge to reach on a map with no goal tile; the default is
	// Right. With no start tile, the player starts at the opposite edge.
	Goal Edge

	// NoTraps fails a level that can be finished but has traps.
	NoTraps bool

	// Jumps bounds the fewest that get from the first start to the goal. If it is set,
	// the verdict's figure is that number.
	Jumps *Range
}

// Platformer returns the rule that a body with gravity can get from the start to
// the goal, with the jump that the map's legend gives it. The body fits in one
// cell, may jump above the map and dies below it. Of several goal tiles any one
// will do; of several start tiles each must work. A legend that knows of no
// ground gives a [*tilemap.InputError].
//
// A yes is certain: its path has been played in the physics. A no means that
// none of some 250 manoeuvres, with a run-up of one tile, gets through.
func Platformer(o PlatformerOptions) tilemap.Rule {
	o.Goal = cmp.Or(o.Goal, Right)
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		if err := cmp.Or(valid.Maps(m), o.Goal.check()); err != nil {
			return tilemap.Verdict{}, err
		}
		if m.Grid().Hex() {
			return tilemap.Verdict{}, &tilemap.InputError{
				File: m.Origin().File, Cause: "the platformer rule needs a square grid", Mend: "use the rule walk on hex maps",
			}
		}
		if err := cmp.Or(needSolid(m, tilemap.SolidTop), needGround(m), o.Jumps.check()); err != nil {
			return tilemap.Verdict{}, err
		}
		c := courses.Get().(*course)
		defer courses.Put(c)
		c.reset(m, o)
		if partial(m) {
			return c.judgePins(m), ctx.Err()
		}
		v := c.judge(ctx)
		v.Playable, v.Shortfall, v.Notes = len(v.Problems) == 0, len(v.Problems), notesOn(m)
		o.Jumps.order(&v, "jump")
		return v, ctx.Err()
	}
}

// A course is one level while it is judged.
type course struct {
	PlatformerOptions
	starts, goals []tilemap.Cell // the tiles so tagged
	cells         []physics.Flags
	jump          *physics.Moves
	level         physics.Level
	survey        physics.Survey

	seen  []bool // scratch for space, which leaves it clear
	queue []tilemap.Cell
}

var courses = sync.Pool{New: func() any { return new(course) }}

func (c *course) reset(m *tilemap.Map, o PlatformerOptions) {
	c.PlatformerOptions, c.starts, c.goals = o, m.Find(tilemap.Start), m.Find(tilemap.Goal)
	var skyGoal int
	c.cells, skyGoal = physics.Cells(c.cells, m, string(o.Goal), len(c.goals) > 0)
	c.jump = physics.MovesFor(m.Legend().Jump().Height, m.Legend().Jump().Gap)
	c.level.Reset(c.jump, m.Width(), m.Height(), c.cells, skyGoal)
}

func (c *course) judge(ctx context.Context) tilemap.Verdict {
	starts := c.starts
	if len(starts) == 0 {
		start, found := c.edgeStart()
		if !found {
			return tilemap.Verdict{Problems: []tilemap.Problem{c.noStart()}}
		}
		starts = []tilemap.Cell{start}
	}
	v := c.judgeFrom(ctx, starts[0])
	for _, start := range starts[1:] {
		if len(v.Problems) > 0 || ctx.Err() != nil {
			break
		}
		other := c.judgeFrom(ctx, start)
		if len(other.Problems) > 0 {
			return other
		}
		v.Traps = append(v.Traps, other.Traps...)
	}
	slices.SortFunc(v.Traps, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	v.Traps = slices.Compact(v.Traps)
	return v
}

func (c *course) judgeFrom(ctx context.Context, start tilemap.Cell) (v tilemap.Verdict) {
	path, ledge, problem := c.dropFrom(start)
	if v.Path = path; ledge < 0 {
		v.Problems = problem
		return v
	}
	c.survey.Reset(&c.level)
	if c.survey.Explore(ledge) {
		v.Path = c.trace(v.Path, c.survey.Route(physics.Finish))
		for _, trap := range c.survey.Traps() {
			v.Traps = append(v.Traps, cellsOf(c.level.Ledges[trap])...)
		}
		if c.Jumps != nil {
			v.Figure = c.level.FewestJumps(ledge)
		}
	} else {
		last, at := c.furthest(c.survey.Reached)
		v.Path = walkTo(c.trace(v.Path, c.survey.Route(last)), at)
		v.Problems = c.obstacles(ctx, last, at)
	}
	if c.NoTraps && (len(v.Problems) == 0 || len(c.goals) == 0) {
		for _, trap := range c.survey.Traps() {
			cells := cellsOf(c.level.Ledges[trap])
			v.Problems = append(v.Problems, tilemap.Problem{Cause: "a player who gets to " + cells[0].String() + " can never finish", Cells: cells})
		}
	}
	return v
}

func cellsOf(l physics.Ledge) []tilemap.Cell {
	cells := make([]tilemap.Cell, l.Right-l.Left+1)
	for i := range cells {
		cells[i] = tilemap.Cell{X: l.Left + i, Y: l.Y}
	}
	return cells
}

// judgePins looks for pins that leave no start, or one that no filling could join to the goal.
func (c *course) judgePins(m *tilemap.Map) tilemap.Verdict {
	if c.pinnedWithoutStart(m) {
		return tilemap.Verdict{Hopeless: true, Problems: []tilemap.Problem{c.noStart()}}
	}
	if len(c.goals) == 0 {
		return tilemap.Verdict{} // a goal tile may yet be placed anywhere
	}
	for _, start := range c.starts {
		if !c.space(start, closed).joined {
			return tilemap.Verdict{Hopeless: true, Problems: []tilemap.Problem{{
				Cause: fmt.Sprintf("the start at %v is walled off from the goal", start), Cells: []tilemap.Cell{start},
			}}}
		}
	}
	return tilemap.Verdict{}
}
