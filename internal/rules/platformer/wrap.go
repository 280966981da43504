package platformer

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A level that wraps is judged unrolled: as copies that lie side by side, with the start in the middle
// one. A goal, a key or a lock is one thing with cells in every copy. The far ends are deadly, so every
// run on the copies is a run on the level.
//
// If the player does not finish, the laps are doubled until that reaches no new cell of the level. No
// number of laps then would, since each move from a cell that is reached has had room to be tried. That
// argument leaves out what the player carries, so a lap is added for each thing to fetch, and a note says so.
//
// If the player finishes, the laps are doubled until every cell that is reached has been searched for traps, with
// all that the player may carry there.

const (
	fewestLaps   = 2
	shortestRoom = 48 // cells beyond each edge, however small the level is
	mostLaps     = 32
	mostUnrolled = 1 << 22 // cells, past which the laps are not doubled
)

// An unrolling is how the copies of a level lie.
type unrolling struct {
	level *tilemap.Map
	laps  tilemap.Cell // how many copies lie on each side of the middle one
	near  tilemap.Cell // how many of those are searched for traps; further out, a trap may only lack room

	// The judges fill these in.
	rests   []rest // of the copies: where a player who can finish can also stand
	fetches int    // how many keys, abilities and collectables there are to fetch
}

// A rest is a cell in which the player stands, and what it carries.
type rest struct {
	at  tilemap.Cell
	has motion.Inventory
}

func judgeWrapped(ctx context.Context, m *tilemap.Map, o Options) (*Report, error) {
	u := unrolling{level: m}
	if m.Wrap().X() {
		u.laps.X = max(fewestLaps, shortestRoom/m.Width())
	}
	if m.Wrap().Y() {
		u.laps.Y = max(fewestLaps, shortestRoom/m.Height())
	}
	var before *Report
	keepNear := false // so that the traps found so far get more room to be left
	for {
		if !keepNear {
			u.near = tilemap.Cell{X: u.laps.X / 2, Y: u.laps.Y / 2}
		}
		u.rests = nil
		r, err := judgeCourse(ctx, m, o, &u)
		if err != nil {
			return nil, err
		}
		searched := u.searchedEveryRest()
		mayNeedLaps := u.fetches > 0 && !canFinish(r) && !u.walledIn(r)
		u.fold(r)
		clean := len(r.Problems)+len(r.Traps) == 0
		if clean && searched || !clean && o.Quick || r.Unknown {
			return r, nil
		}
		same := before != nil && slices.Equal(r.Reach, before.Reach) && slices.Equal(r.Traps, before.Traps)
		settled := same && searched && (keepNear || r.Traps == nil)
		if settled && !mayNeedLaps {
			return r, nil
		}
		if settled && max(u.laps.X, u.laps.Y) >= fewestLaps+u.fetches {
			r.Notes = append(r.Notes, u.followed()+"; with things to fetch, more laps are not ruled out")
			return r, nil
		}
		if !u.double() {
			r.Notes = append(r.Notes, u.followed())
			r.Unknown = !canFinish(r)
			return r, nil
		}
		before = r
		keepNear = searched && r.Traps != nil
	}
}

// canFinish reports whether the player can finish. Traps are listed only then, and may be problems too.
func canFinish(r *Report) bool { return len(r.Problems) == 0 || len(r.Traps) > 0 }

// addRests notes some places that a player who can finish can also get to. Without an unrolling it does nothing.
func (u *unrolling) addRests(has motion.Inventory, cells ...tilemap.Cell) {
	for i := 0; u != nil && i < len(cells); i++ {
		u.rests = append(u.rests, rest{cells[i], has})
	}
}

// searchedEveryRest reports whether each rest of the level is one in a copy that is searched for traps.
func (u *unrolling) searchedEveryRest() bool {
	searched := map[rest]bool{}
	for _, r := range u.rests {
		if u.within(u.near, r.at) {
			searched[rest{u.foldCell(r.at), r.has}] = true
		}
	}
	return !slices.ContainsFunc(u.rests, func(r rest) bool { return !searched[rest{u.foldCell(r.at), r.has}] })
}

// walledIn reports whether a player who does not finish never comes near the end of the copies, so that more would change nothing.
func (u *unrolling) walledIn(r *Report) bool {
	return r.Reach != nil && !slices.ContainsFunc(r.Reach, func(c tilemap.Cell) bool { return !u.within(u.near, c) })
}

// double doubles the laps, and reports whether that is within the limits.
func (u *unrolling) double() bool {
	wider := *u
	wider.laps = tilemap.Cell{X: 2 * u.laps.X, Y: 2 * u.laps.Y}
	size := wider.size()
	tooLong := max(size.X, size.Y) > tilemap.MaxSide || int64(size.X)*int64(size.Y) > mostUnrolled
	if tooLong || max(u.laps.X, u.laps.Y) >= mostLaps {
		return false
	}
	*u = wider
	return true
}

// followed returns the note for a report that more laps might have changed.
func (u *unrolling) followed() string {
	return fmt.Sprintf("the player was followed for %d laps each way, and no further", max(u.laps.X, u.laps.Y))
}

func (u *unrolling) size() tilemap.Cell {
	return tilemap.Cell{X: (2*u.laps.X + 1) * u.level.Width(), Y: (2*u.laps.Y + 1) * u.level.Height()}
}

// image returns where a cell of the level is, some laps from the middle copy.
func (u *unrolling) image(c, lap tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X + (u.laps.X+lap.X)*u.level.Width(), Y: c.Y + (u.laps.Y+lap.Y)*u.level.Height()}
}

// images returns some cells of the level in every copy, the middle one first.
func (u *unrolling) images(cells []tilemap.Cell) (all []tilemap.Cell) {
	outwards := func(i int) int { return (i + 1) / 2 * (i%2*2 - 1) } // 0, 1, -1, 2, -2 and so on
	for y := range 2*u.laps.Y + 1 {
		for x := range 2*u.laps.X + 1 {
			for _, c := range cells {
				all = append(all, u.image(c, tilemap.Cell{X: outwards(x), Y: outwards(y)}))
			}
		}
	}
	return all
}

// within reports whether a cell is at most some laps from the middle copy.
func (u *unrolling) within(laps, c tilemap.Cell) bool {
	first := u.image(tilemap.Cell{}, tilemap.Cell{X: -laps.X, Y: -laps.Y})
	end := u.image(tilemap.Cell{}, tilemap.Cell{X: laps.X + 1, Y: laps.Y + 1})
	return (u.laps.X == 0 || c.X >= first.X && c.X < end.X) && (u.laps.Y == 0 || c.Y >= first.Y && c.Y < end.Y)
}

// home returns those of some cells that are in the middle copy. Without an unrolling, that is all of them.
func (u *unrolling) home(cells []tilemap.Cell) []tilemap.Cell {
	if u == nil {
		return cells
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c tilemap.Cell) bool { return !u.within(tilemap.Cell{}, c) })
}

// nearTraps returns the traps that have had room to be left.
func (u *unrolling) nearTraps(traps [][]tilemap.Cell) [][]tilemap.Cell {
	if u == nil {
		return traps
	}
	far := func(c tilemap.Cell) bool { return !u.within(u.near, c) }
	return slices.DeleteFunc(slices.Clone(traps), func(cells []tilemap.Cell) bool { return slices.ContainsFunc(cells, far) })
}

// copies returns the unrolled map, with a goal in some of its cells.
func (u *unrolling) copies(goal []tilemap.Cell) (*tilemap.Map, error) {
	m, size := u.level, u.size()
	if err := tilemap.CheckSize(size.X, size.Y); err != nil {
		return nil, fmt.Errorf("a level that wraps is judged as several copies of itself, and %w", err)
	}
	spec := m.Spec()
	spec.Wrap = ""
	spec.Width = size.X
	spec.Height = size.Y
	spec.Tiles = nil
	ends := tilemap.Object{Class: "the end of the copies", Tags: []string{tilemap.Deadly}}
	for y := range size.Y {
		spec.Tiles = append(spec.Tiles, slices.Repeat(m.Tiles()[y%m.Height()*m.Width():][:m.Width()], 2*u.laps.X+1)...)
		if u.laps.X > 0 {
			ends.Cells = append(ends.Cells, tilemap.Cell{Y: y}, tilemap.Cell{X: size.X - 1, Y: y})
		}
	}
	for x := 0; x < size.X && u.laps.Y > 0; x++ {
		ends.Cells = append(ends.Cells, tilemap.Cell{X: x}, tilemap.Cell{X: x, Y: size.Y - 1})
	}
	spec.Objects = []tilemap.Object{{Cells: goal, Tags: []string{tilemap.Goal}}}
	for _, o := range m.Objects() {
		o.Cells = u.images(o.Cells)
		spec.Objects = append(spec.Objects, o)
	}
	spec.Objects = append(spec.Objects, ends)
	return tilemap.New(spec)
}

// wrapsAt reports whether an edge of the level is joined to the opposite one.
func wrapsAt(m *tilemap.Map, edge string) bool {
	if edge == Top || edge == Bottom {
		return m.Wrap().Y()
	}
	return m.Wrap().X()
}

// unroll moves a course, whose errands have been found, onto the copies of its level. It returns a
// problem if the player has nowhere to begin.
func (c *course) unroll(u *unrolling, hasExits bool) (*tilemap.Problem, error) {
	if len(c.starts) == 0 && !hasExits {
		start, found := c.edgeStart()
		if !found {
			return new(c.noStart()), nil
		}
		c.starts = []tilemap.Cell{start}
	}
	u.fetches = len(c.pickups) + len(c.targets) - c.ends
	c.goals = u.images(c.goals)
	for i := range c.targets {
		c.targets[i].cells = u.images(c.targets[i].cells)
	}
	for _, tokens := range [][]token{c.pickups, c.locks} {
		for i := range tokens {
			tokens[i].mark.Cells = u.images(tokens[i].mark.Cells)
		}
	}
	var lap []tilemap.Cell
	if c.ends == 1 && c.targets[0].final && c.targets[0].edge != "" && wrapsAt(c.m, c.Goal) {
		lap = c.lapsOn(u)
		c.goals = lap
		c.targets[0] = target{name: "the end of a lap", cells: lap, final: true}
	}
	for i, start := range c.starts {
		c.starts[i] = u.image(start, tilemap.Cell{})
	}
	copies, err := u.copies(lap)
	if err != nil {
		return nil, err
	}
	c.m = copies
	c.unrolling = u
	c.loadCells(len(c.goals) > 0 || hasExits)
	return nil, nil
}

// lapsOn returns the cell in which the player first comes to rest, in each copy that lies towards the goal.
// A player who gets there can go round for ever.
func (c *course) lapsOn(u *unrolling) (cells []tilemap.Cell) {
	rest := c.starts[0]
	for rest.Y+1 < c.m.Height() && c.level.LedgeAt(rest.X, rest.Y) < 0 && !c.is(tilemap.Cell{X: rest.X, Y: rest.Y + 1}, closed) {
		rest.Y++
	}
	way := map[string]tilemap.Cell{Right: {X: 1}, Left: {X: -1}, Top: {Y: -1}, Bottom: {Y: 1}}[c.Goal]
	for _, at := range u.images([]tilemap.Cell{rest}) {
		from := u.image(rest, tilemap.Cell{})
		if (at.X-from.X)*way.X+(at.Y-from.Y)*way.Y > 0 {
			cells = append(cells, at)
		}
	}
	return cells
}

// reachedLedges returns the cells of the ledges that a survey has got to.
func reachedLedges(l *physics.Level, s *physics.Survey) (cells []tilemap.Cell) {
	for _, ledge := range s.Reached {
		cells = append(cells, cellsOf(l.Ledges[ledge])...)
	}
	return cells
}
