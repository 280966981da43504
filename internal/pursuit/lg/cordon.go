package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A cordon is Aigner and Fromme's strategy, by which three pursuers capture a walker on
// any planar board. Two guard paths that enclose the evader's territory. The third takes
// up a path across it, which frees one of the others, and so the territory shrinks.
type cordon struct {
	*search.Tree
	guards []guard // the last may still be on its way

	// Scratch space.
	paths      []int32
	guarded    []uint8     // how many guards hold each cell
	territory  *game.Flood // from the evader, over the cells that are not guarded
	flood, cut *game.Flood
	to, trial  []int32
}

// A guard is a pursuer on a path that is shortest through the evader's territory. Once it is no
// further from any cell of the path than the evader is, it can stay so, and holds the path.
type guard struct {
	pursuer int
	holds   bool
	path    []int32
}

// guardHead is the numbers before a written guard's path: its pursuer, whether it holds, and the path's length.
const guardHead = 3

// validGuards reports whether some numbers can be read as the guards of a duel.
func validGuards(written []int32, t *search.Tree) bool {
	for guards := 0; len(written) > 0; guards++ {
		if guards == t.K || len(written) <= guardHead || written[0] < 0 || int(written[0]) >= t.K {
			return false
		}
		length := int(written[2])
		if length < 1 || length > len(written)-guardHead {
			return false
		}
		path := written[guardHead:][:length]
		if slices.Min(path) < 0 || int(slices.Max(path)) >= len(t.Cells) {
			return false
		}
		written = written[guardHead+length:]
	}
	return true
}

func (c *cordon) read(written []int32) {
	if c.guarded == nil {
		c.guarded = make([]uint8, len(c.Cells))
		c.territory = game.NewFlood(len(c.Cells))
		c.flood = game.NewFlood(len(c.Cells))
		c.cut = game.NewFlood(len(c.Cells))
	}
	c.paths = append(c.paths[:0], written...)
	c.guards = c.guards[:0]
	for rest := c.paths; len(rest) > 0; rest = rest[guardHead+rest[2]:] {
		c.guards = append(c.guards, guard{pursuer: int(rest[0]), holds: rest[1] == 1, path: rest[guardHead:][:rest[2]]})
	}
}

func (c *cordon) write(written []int32) []int32 {
	for _, g := range c.guards {
		holds := int32(0)
		if g.holds {
			holds = 1
		}
		written = append(written, int32(g.pursuer), holds, int32(len(g.path)))
		written = append(written, g.path...)
	}
	return written
}

// move returns the pursuers' move, and brings the written guards up to date. It returns nil if
// too few are free to go on, as may be with two pursuers or on a board that is not planar.
func (c *cordon) move(at []int32, written *[]int32) []int32 {
	c.read(*written)
	evader := at[c.K]
	clear(c.guarded)
	for _, g := range c.guards {
		for _, cell := range g.path {
			if g.holds {
				c.guarded[cell]++
			}
		}
	}
	c.territory.RunWhere(c.Walk, func(cell, _ int32) bool { return c.guarded[cell] == 0 }, evader)
	c.flood.Run(c.Walk, game.Far, evader)
	c.to = c.to[:0]
	for _, cell := range at[:c.K] {
		c.to = append(c.to, towards(c.Board, c.Walk, cell, evader, c.flood.Dist))
	}
	onItsWay := slices.ContainsFunc(c.guards, func(g guard) bool { return !g.holds })
	if !onItsWay && !c.sendNext(at) {
		return nil
	}
	for i := range c.guards {
		g := &c.guards[i]
		c.to[g.pursuer] = c.step(g, at[g.pursuer])
	}
	*written = c.write((*written)[:0])
	c.giveWay(at)
	return c.to
}

// giveWay makes the move legal, by keeping pursuers where they are.
func (c *cordon) giveWay(at []int32) {
	for c.Exclusive {
		fault, piece := c.CheckMove(game.Pursuers, game.Position{at[:c.K], at[c.K:]}, c.to)
		if fault == game.Legal {
			return
		}
		if c.to[piece] == at[piece] {
			piece = slices.Index(c.to, at[piece]) // It was run into.
		}
		if c.to[piece] == at[piece] {
			copy(c.to, at)
			return
		}
		c.to[piece] = at[piece]
	}
}

// entry returns how many moves the evader needs to reach a cell, passing no guarded one.
func (c *cordon) entry(cell int32) int32 {
	dist := c.territory.Dist
	return min(dist[cell], dist[game.Nearer(c.Walk, cell, dist)]+1)
}

// step returns a guard's next cell, and notes whether it then holds its path.
func (c *cordon) step(g *guard, from int32) int32 {
	first, last := int32(0), int32(len(g.path)-1) // the places from which the whole path is held
	nearest := int32(0)
	for i, cell := range g.path {
		first = max(first, int32(i)-c.entry(cell))
		last = min(last, int32(i)+c.entry(cell))
		if c.entry(cell) < c.entry(g.path[nearest]) {
			nearest = int32(i)
		}
	}
	wanted := min(max(nearest, first), max(0, last))
	here := int32(slices.Index(g.path, from))
	if here < 0 {
		g.holds = false
		// It heads for the whole path. An evader could keep it from any part that depends on the evader, by stepping to and fro.
		c.flood.Run(c.Walk, game.Far, g.path...)
		return game.Nearer(c.Walk, from, c.flood.Dist)
	}
	next := min(max(wanted, here-1), here+1)
	if !c.Walk.Allows(from, g.path[next]) { // The memory was not the cordon's own.
		next = here
	}
	g.holds = first <= next && next <= last
	return g.path[next]
}

// isGate reports whether a cell is next to the territory.
func (c *cordon) isGate(cell int32) bool { return c.entry(cell) < game.Far }

// release frees each guard whose gates are all held by others too.
func (c *cordon) release() {
	c.guards = slices.DeleteFunc(c.guards, func(g guard) bool {
		if slices.ContainsFunc(g.path, func(cell int32) bool { return c.guarded[cell] == 1 && c.isGate(cell) }) {
			return false
		}
		for _, cell := range g.path {
			c.guarded[cell]--
		}
		return true
	})
}

// sendNext gives a new path to the free pursuer that is nearest the evader, and reports whether there is one.
func (c *cordon) sendNext(at []int32) bool {
	c.release()
	next := -1
	for i, cell := range at[:c.K] {
		busy := slices.ContainsFunc(c.guards, func(g guard) bool { return g.pursuer == i })
		if !busy && c.flood.Dist[cell] < game.Far && (next < 0 || c.flood.Dist[cell] < c.flood.Dist[at[next]]) {
			next = i
		}
	}
	if next < 0 {
		return false
	}
	from, to := c.nextEnds(at[next], at[c.K])
	first := len(c.paths)
	c.paths = c.across(c.paths, from, to)
	c.guards = append(c.guards, guard{pursuer: next, path: c.paths[first:]})
	return true
}

// gates returns the first and last of a guard's cells that are next to the territory.
func (c *cordon) gates(g guard) (first, last int32) {
	first = g.path[slices.IndexFunc(g.path, c.isGate)]
	for _, cell := range g.path {
		if c.isGate(cell) {
			last = cell
		}
	}
	return first, last
}

// nextEnds returns the ends of the next path. It joins the first and last gates of one guard, so
// the evader is then either between the two paths or out of touch with the old one. Failing that
// it joins two guards' only gates, or runs from one gate, or the start, to the far end: -1.
func (c *cordon) nextEnds(start, evader int32) (from, to int32) {
	from, to = start, -1
	least := len(c.Cells) + 1
	for _, g := range c.guards {
		first, last := c.gates(g)
		if first == last {
			continue
		}
		c.trial = c.across(c.trial[:0], first, last)
		if left := c.cellsLeft(c.trial, evader); left < least {
			from, to, least = first, last, left
		}
	}
	if to >= 0 || len(c.guards) == 0 {
		return from, to
	}
	from, _ = c.gates(c.guards[0])
	if len(c.guards) > 1 {
		to, _ = c.gates(c.guards[1])
	}
	return from, to
}

// across appends a shortest path through the territory, backwards from its end.
func (c *cordon) across(path []int32, from, to int32) []int32 {
	reached := c.cut.RunWhere(c.Walk, func(cell, _ int32) bool { return c.territory.Dist[cell] < game.Far }, from)
	dist := c.cut.Dist
	cell := reached[len(reached)-1]
	if to >= 0 {
		dist[from] = game.Far // This keeps the path from going straight there.
		path = append(path, to)
		cell = game.Nearer(c.Walk, to, dist)
		dist[from] = 0
	}
	for ; dist[cell] > 0 && dist[cell] < game.Far; cell = game.Nearer(c.Walk, cell, dist) {
		path = append(path, cell)
	}
	return append(path, from)
}

// cellsLeft returns how much of the territory a path would leave the evader.
func (c *cordon) cellsLeft(path []int32, evader int32) int {
	for _, cell := range path {
		c.guarded[cell]++
	}
	left := c.cut.RunWhere(c.Walk, func(cell, _ int32) bool { return c.territory.Dist[cell] < game.Far && c.guarded[cell] == 0 }, evader)
	for _, cell := range path {
		c.guarded[cell]--
	}
	return len(left)
}
