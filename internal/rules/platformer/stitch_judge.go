package platformer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A world is judged twice. First the player must finish, and a trap is a place from which it cannot. Then it must
// get to each exit, and into each level that it has not passed through on the way. An opening in an edge is no exit here,
// since it leads either into a level or nowhere.

// A stage is one of those two judgements.
type stage struct {
	finishing bool
	levels    []target // to get into
}

// Judge judges the levels as one world. What it reports is on the stitched map.
func (s *Stitched) Judge(ctx context.Context, o Options) (*Report, error) {
	m, problem := s.withEnds(ctx, o)
	if problem != nil {
		return failure(*problem), nil
	}
	if m.Find(tilemap.Goal) == nil {
		o.stage = &stage{levels: s.rims(m, nil)}
		return judgeCourse(ctx, m, o, nil)
	}
	o.stage = &stage{finishing: true}
	r, err := judgeCourse(ctx, m, o, nil)
	if err != nil {
		return nil, err
	}
	rest := &stage{levels: s.rims(m, r.Path)}
	if rest.levels == nil && marks.Find(m, tilemap.Exit) == nil {
		return r, nil
	}
	tour, err := judgeCourse(ctx, m, Options{Quick: o.Quick, Cache: o.Cache, stage: rest}, nil)
	switch {
	case err != nil:
		return nil, err
	case !canFinish(r):
		r.Problems = append(r.Problems, tour.missed...)
	case len(tour.Problems) > 0:
		tour.Notes = r.Notes
		return tour, nil
	default:
		r.Runs = append(r.Runs, tour.Runs...)
	}
	return r, nil
}

// withEnds returns the map with a start and, unless it is played by its exits, a goal. If it has none, the player begins
// as it would in the first of the levels that are furthest from the goal's edge, and leaves the last of the nearest by that edge.
func (s *Stitched) withEnds(ctx context.Context, o Options) (*tilemap.Map, *tilemap.Problem) {
	edge := cmp.Or(o.Goal, Right)
	onward := func(a, b tilemap.Level) int {
		p, q := boxOf(a), boxOf(b)
		return map[string]int{Right: p.Max.X - q.Max.X, Left: q.Min.X - p.Min.X, Top: q.Min.Y - p.Min.Y, Bottom: p.Max.Y - q.Max.Y}[edge]
	}
	inOrder := slices.SortedStableFunc(slices.Values(s.levels), onward)
	first, last := inOrder[0], inOrder[len(inOrder)-1]
	spec := s.Map.Spec()
	spec.Objects = slices.Clip(spec.Objects)
	add := func(tag string, cells []tilemap.Cell) {
		spec.Objects = append(spec.Objects, tilemap.Object{At: cells[0], Cells: cells, Tags: []string{tag}})
	}
	if s.Map.Find(tilemap.Start) == nil {
		c := newCourse(ctx, first.Map, o, true)
		defer courses.Put(c)
		start, found := c.edgeStart()
		if !found {
			problem := c.noStart()
			problem.Cells = s.allInMap(first, problem.Cells)
			return nil, &problem
		}
		add(tilemap.Start, []tilemap.Cell{s.inMap(first, tilemap.Cell{X: start.X, Y: max(start.Y, 0)})})
	}
	if s.Map.Find(tilemap.Goal) == nil && !marks.IsPlayedByExits(s.Map) {
		cells := s.allInMap(last, physics.EdgeCells(last.Map, edge))
		way := openCells(s.Map, cells)
		if way == nil {
			return nil, &tilemap.Problem{Cause: fmt.Sprintf("the world has no goal, and the %s edge of %q is closed", edge, last.Name), Cells: cells}
		}
		add(tilemap.Goal, way)
	}
	m, _ := tilemap.New(spec) // it was a map before
	return m, nil
}

func openCells(m *tilemap.Map, cells []tilemap.Cell) (open []tilemap.Cell) {
	for _, c := range cells {
		if m.Legend().Open(m.At(c)) {
			open = append(open, c)
		}
	}
	return open
}

// rims returns a target for each level that has neither the first start nor a cell of a path: its open cells that lie
// beside an open cell of another level. A level that has none gets its middle cell, which then is out of reach.
func (s *Stitched) rims(m *tilemap.Map, path []tilemap.Cell) (targets []target) {
	entered := make([]bool, len(s.levels))
	for _, c := range append(slices.Clip(path), marks.Find(m, tilemap.Start)[0].Cells[0]) {
		level, own := s.Locate(c)
		entered[level] = entered[level] || s.levels[level].Map.Contains(own)
	}
	for i, l := range s.levels {
		if entered[i] {
			continue
		}
		t := target{name: fmt.Sprintf("the level %q", l.Name)}
		leadsOut := func(c tilemap.Cell) bool {
			level, own := s.Locate(c)
			return level != i && s.levels[level].Map.Contains(own) && m.Legend().Open(m.At(c))
		}
		for _, edge := range []string{Left, Right, Top, Bottom} {
			for _, c := range openCells(m, s.allInMap(l, physics.EdgeCells(l.Map, edge))) {
				if slices.ContainsFunc(tilemap.Square4.Neighbors(c), leadsOut) {
					t.cells = append(t.cells, c)
				}
			}
		}
		if t.cells == nil {
			t.cells = []tilemap.Cell{s.inMap(l, tilemap.Cell{X: l.Map.Width() / 2, Y: l.Map.Height() / 2})}
		}
		targets = append(targets, t)
	}
	return targets
}
