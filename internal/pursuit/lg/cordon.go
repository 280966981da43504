package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A cordon is Aigner and Fromme's strategy, by which three pursuers capture a walker on
// any planar board. Two guard paths that enclose the evader's territory. The third takes
// up a path across it, which frees one of the others, and so the territory shrinks.
type cordon struct {
	walk      *game.Reach
	distances *game.Distances
	guards    []*guard
	next      *guard // the path that is being taken up
	flood     *game.Flood
}

// A guard is a pursuer on a path that is shortest within the evader's territory. If it
// keeps to the evader's shadow, the cell of the path that is as far from its start, it
// captures the evader on any cell of the path.
type guard struct {
	pursuer int
	path    []int32
	depth   []int32 // each cell's distance from the start, through the territory
}

func newCordon(walk *game.Reach, d *game.Distances) *cordon {
	return &cordon{walk: walk, distances: d, flood: game.NewFlood(walk.Size())}
}

func (g *guard) shadow(evader int32) int { return int(min(g.depth[evader], int32(len(g.path)-1))) }

// move returns the pursuers' move, or nil if too few are left to go on, as may be on a
// board that is not planar.
func (c *cordon) move(at []int32, evader int32) []int32 {
	toEvader := c.distances.From(evader)
	to := make([]int32, len(at))
	for i, cell := range at {
		to[i] = game.Nearer(c.walk, cell, toEvader)
	}
	if slices.Contains(to, evader) {
		return to
	}
	for _, g := range c.guards {
		if to[g.pursuer] = g.path[g.shadow(evader)]; !c.walk.Allows(at[g.pursuer], to[g.pursuer]) {
			return nil // the pursuers have changed places
		}
	}
	if c.next == nil && !c.plan(at, evader) {
		return nil
	}
	g := c.next
	here, shadow := at[g.pursuer], g.shadow(evader)
	if i := slices.Index(g.path, here); i >= 0 {
		to[g.pursuer] = g.path[min(max(shadow, i-1), i+1)]
	} else if c.walk.Allows(here, g.path[shadow]) {
		to[g.pursuer] = g.path[shadow]
	} else {
		row := c.distances.From(here)
		to[g.pursuer] = game.Nearer(c.walk, here, c.distances.From(slices.MinFunc(g.path, func(a, b int32) int { return int(row[a] - row[b]) })))
	}
	if to[g.pursuer] == g.path[shadow] {
		c.guards, c.next = append(c.guards, g), nil
	}
	return to
}

// plan releases the guards that are not needed, and sends a free pursuer to a new path.
func (c *cordon) plan(at []int32, evader int32) bool {
	guarded, inside := make([]int, c.walk.Size()), make([]bool, c.walk.Size())
	for _, g := range c.guards {
		for _, cell := range g.path {
			guarded[cell]++
		}
	}
	for _, cell := range c.flood.RunWhere(c.walk, func(cell, _ int32) bool { return guarded[cell] == 0 }, evader) {
		inside[cell] = true
	}
	var gates [][]int32 // the cells of each guard's path that touch the territory
	c.guards = slices.DeleteFunc(c.guards, func(g *guard) bool {
		own := slices.DeleteFunc(slices.Clone(g.path), func(cell int32) bool {
			return !slices.ContainsFunc(c.walk.From(cell), func(to int32) bool { return inside[to] })
		})
		if slices.ContainsFunc(own, func(cell int32) bool { return guarded[cell] == 1 }) {
			gates = append(gates, own)
			return false
		}
		for _, cell := range g.path {
			guarded[cell]--
		}
		return true
	})
	free := c.free(at, evader)
	if len(free) == 0 {
		return false
	}
	c.next = c.cut(gates, inside, at[free[0]], evader)
	row := c.distances.From(c.next.path[c.next.shadow(evader)])
	c.next.pursuer = slices.MinFunc(free, func(a, b int) int { return int(row[at[a]] - row[at[b]]) })
	return true
}

// free returns the pursuers that guard nothing and can reach the evader.
func (c *cordon) free(at []int32, evader int32) (free []int) {
	for i, cell := range at {
		if c.distances.From(evader)[cell] < game.Far && !slices.ContainsFunc(c.guards, func(g *guard) bool { return g.pursuer == i }) {
			free = append(free, i)
		}
	}
	return free
}

// cut returns the next path. It joins the first and last gates of one guard, so the
// evader is then either between the two paths or out of touch with the old one. Failing
// that it joins two guards' only gates, or runs from one gate to the far end.
func (c *cordon) cut(gates [][]int32, inside []bool, start, evader int32) (best *guard) {
	least := len(inside) + 1
	for _, own := range gates {
		if len(own) > 1 {
			g := c.across(inside, own[0], own[len(own)-1])
			if left := c.left(inside, g.path, evader); left < least {
				best, least = g, left
			}
		}
	}
	switch {
	case best != nil:
		return best
	case len(gates) > 1:
		return c.across(inside, gates[0][0], gates[1][0])
	case len(gates) == 1:
		start = gates[0][0]
	}
	return c.across(inside, start, -1)
}

// across returns a shortest path through the territory, to the furthest cell if to is -1.
func (c *cordon) across(inside []bool, from, to int32) *guard {
	reached := c.flood.RunWhere(c.walk, func(cell, _ int32) bool { return inside[cell] }, from)
	g := &guard{depth: slices.Clone(c.flood.Dist), path: []int32{reached[len(reached)-1]}}
	if to >= 0 {
		g.depth[from] = game.Far // so that the path does not go straight there
		g.path = []int32{to, game.Nearer(c.walk, to, g.depth)}
		g.depth[from] = 0
	}
	for last := g.path[len(g.path)-1]; last != from; g.path = append(g.path, last) {
		last = game.Nearer(c.walk, last, g.depth)
	}
	slices.Reverse(g.path)
	return g
}

// left returns how much of the territory a path would leave the evader.
func (c *cordon) left(inside []bool, path []int32, evader int32) int {
	inside = slices.Clone(inside)
	for _, cell := range path {
		inside[cell] = false
	}
	return len(c.flood.RunWhere(c.walk, func(cell, _ int32) bool { return inside[cell] }, evader))
}
