package platformer

import (
	"context"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
	"github.com/quarry-maps/quarry/tilemap"
)

// A cellGraph is a level with errands, for a model that moves the player from cell to cell. Node 0 is the start.
type cellGraph struct {
	*course
	from    entry
	graph   route.Graph
	made    [][]cellMove       // for each link
	rests   [][]tilemap.Cell   // for each node, where the player rests; nil if it does not count as a trap
	held    []motion.Inventory // and what it carries there
	touches map[tilemap.Cell]*touch
}

// A cellMove is how a link is made.
type cellMove struct{ path, dug []tilemap.Cell }

// A touch is what the player gets by being in a cell.
type touch struct {
	targets []int32
	gives   motion.Inventory
	locks   []motion.Inventory // the counted ones beside it
}

// maxCellNodes bounds the memory of a cellGraph.
const maxCellNodes = 400_000

func (c *course) newCellGraph(from entry) *cellGraph {
	g := &cellGraph{course: c, from: from, touches: map[tilemap.Cell]*touch{}}
	for id, t := range c.targets {
		g.eachTouch(t.cells, false, func(at *touch) { at.targets = append(at.targets, int32(id)) })
	}
	for _, pickup := range c.pickups {
		g.eachTouch(pickup.mark.Cells, false, func(at *touch) { at.gives |= pickup.bit })
	}
	for _, lock := range c.locks {
		if lock.bit&c.countedLocks != 0 {
			g.eachTouch(lock.mark.Cells, true, func(at *touch) { at.locks = append(at.locks, lock.bit) })
		}
	}
	return g
}

// eachTouch calls change for each cell from which something is touched.
func (g *cellGraph) eachTouch(cells []tilemap.Cell, solid bool, change func(*touch)) {
	cells, beside := g.reachedFrom(cells)
	for _, cell := range cells {
		near := []tilemap.Cell{cell}
		if beside || solid {
			near = append(near, tilemap.Square4.Neighbors(cell)...)
		}
		for _, at := range near {
			if g.touches[at] == nil {
				g.touches[at] = new(touch)
			}
			change(g.touches[at])
		}
	}
}

func (g *cellGraph) addNode(has motion.Inventory, cells []tilemap.Cell) int32 {
	g.held = append(g.held, has)
	g.graph = append(g.graph, nil)
	g.made = append(g.made, nil)
	g.rests = append(g.rests, cells)
	return int32(len(g.graph) - 1)
}

func (g *cellGraph) addLink(from int32, k route.Link, m cellMove) {
	k.Cost = int64(k.Jumps)<<24 + int64(len(m.path)+4*len(m.dug)) + 1
	known := slices.ContainsFunc(g.graph[from], func(o route.Link) bool {
		lacks := func(item int32) bool { return !slices.Contains(o.Items, item) }
		return o.To == k.To && o.Jumps <= k.Jumps && !slices.ContainsFunc(k.Items, lacks)
	})
	if !known && (k.To != from || k.Items != nil) {
		g.graph[from] = append(g.graph[from], k)
		g.made[from] = append(g.made[from], m)
	}
}

// addMove adds a link for each end that a move touches. Unless that end is final, or arrive is nil, it
// also adds a link to the node that arrive returns for what the player then holds.
func (g *cellGraph) addMove(from int32, has motion.Inventory, jumps int32, m cellMove, arrive func(motion.Inventory) int32) {
	var items []int32
	for i, at := range m.path {
		t := g.touches[at]
		if t == nil {
			continue
		}
		has |= t.gives
		final := false
		for _, id := range t.targets {
			if int(id) >= g.ends && !slices.Contains(items, id) {
				items = append(items, id)
			}
		}
		for _, id := range t.targets {
			if int(id) < g.ends && (from != 0 || int(id) != g.from.exit) {
				g.addLink(from, route.Link{To: route.ToEnd(id), Items: slices.Clone(items), Jumps: jumps}, cellMove{path: m.path[:i+1]})
				final = final || g.targets[id].final
			}
		}
		if final {
			return
		}
	}
	if arrive == nil {
		return
	}
	if to := arrive(has); to >= 0 {
		g.addLink(from, route.Link{To: to, Items: items, Jumps: jumps}, m)
	}
}

// unlockable returns the counted locks that the player can open from a cell.
func (g *cellGraph) unlockable(at tilemap.Cell, has motion.Inventory) []motion.Inventory {
	t := g.touches[at]
	if t == nil || bits.OnesCount64(uint64(has&g.countedKeys)) <= bits.OnesCount64(uint64(has&g.countedLocks)) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.locks), func(bit motion.Inventory) bool { return has&bit != 0 })
}

// openLocks calls open with each cell of the locks that an inventory opens.
func (c *course) openLocks(has motion.Inventory, open func(index int)) {
	for _, lock := range c.locks {
		for _, at := range lock.mark.Cells {
			wall := lock.mark.Object != nil && c.m.Legend().Has(c.m.At(at), tilemap.Solid)
			if has&lock.bit != 0 && !wall {
				open(at.Y*c.m.Width() + at.X)
			}
		}
	}
}

// mustReach returns the ends and the items that the player has to touch.
func (g *cellGraph) mustReach() (ends, items []int32) {
	for id := range g.targets {
		if id >= g.ends {
			items = append(items, int32(id))
		} else if id != g.from.exit || g.ends == 1 {
			ends = append(ends, int32(id))
		}
	}
	return ends, items
}

// missed returns the targets that no link touches. With safely, an item counts only on the way to an end.
func (g *cellGraph) missed(safely bool) []int32 {
	touched := make([]bool, len(g.targets))
	safe := g.graph.Safe(route.AnyEnd)
	for _, links := range g.graph {
		for _, k := range links {
			if k.Ends() {
				touched[route.ToEnd(k.To)] = true
			}
			for _, item := range k.Items {
				touched[item] = touched[item] || !safely || k.Ends() || safe[k.To] || !safe[0]
			}
		}
	}
	return slices.DeleteFunc(slices.Concat(g.mustReach()), func(id int32) bool { return touched[id] })
}

// report plans the run. The path is the one that takes the items or, without any, the longest to an end.
func (g *cellGraph) report(ctx context.Context) *Report {
	if missed := g.missed(false); len(missed) > 0 {
		return g.reportMissed(missed)
	}
	ends, items := g.mustReach()
	var longest []route.Step
	if len(items) > 0 {
		end := route.AnyEnd
		if g.ends == 0 {
			end = route.NoEnd
		}
		steps, outcome := g.graph.Plan(ctx, 0, items, end)
		if outcome != route.Found {
			return g.reportApart(items, outcome == route.GaveUp)
		}
		longest, ends = steps, nil
	}
	for _, end := range ends {
		if steps, _ := g.graph.Plan(ctx, 0, nil, end); len(steps) > len(longest) {
			longest = steps
		}
	}
	r := g.reportRoute(longest)
	var traps [][]tilemap.Cell
	for id, safe := range g.graph.Safe(route.AnyEnd) {
		if !safe && g.rests[id] != nil && g.ends > 0 {
			traps = append(traps, g.rests[id])
		}
	}
	g.addTraps(r, traps)
	for id, cells := range g.rests {
		g.unrolling.addRests(g.held[id], cells...)
	}
	return r
}

func (g *cellGraph) reportRoute(steps []route.Step) *Report {
	r := &Report{Verdict: tilemap.Verdict{Path: []tilemap.Cell{g.from.at}}}
	for _, s := range steps {
		m := g.made[s.From][s.Index]
		for _, at := range m.path {
			if at != r.Path[len(r.Path)-1] {
				// The way to a cell is kept even if the player turns straight back, since it may have fetched something.
				r.Path = append(r.Path, walkTo([]tilemap.Cell{r.Path[len(r.Path)-1]}, at)[1:]...)
			}
		}
		r.Digs = append(r.Digs, m.dug...)
		r.Figure += int(g.graph.Link(s).Jumps)
	}
	return r
}

func (g *cellGraph) reportApart(items []int32, unknown bool) *Report {
	rivals := g.missed(true)
	rivals = rivals[:min(1, len(rivals))]
	if len(rivals) == 0 {
		rivals = g.graph.Rivals(0, items)
	}
	r := failure(g.apartProblem(rivals, unknown))
	r.Path = []tilemap.Cell{g.from.at}
	r.Unknown = unknown
	return r
}

// reportMissed names the targets that are missed, with the path that comes nearest to the first.
func (g *cellGraph) reportMissed(missed []int32) *Report {
	goal := g.targets[missed[0]]
	nearest, at := int32(0), g.from.at
	var reach []tilemap.Cell
	for id, cells := range g.rests {
		reach = append(reach, cells...)
		for _, cell := range cells {
			if g.distanceTo(goal, cell) < g.distanceTo(goal, at) {
				nearest, at = int32(id), cell
			}
		}
	}
	steps, _ := g.graph.To(0, nearest)
	r := g.reportRoute(steps)
	r.Path = walkTo(r.Path, at)
	r.Figure = 0
	r.Reach = sortedCells(reach)
	for _, id := range missed {
		r.missed = append(r.missed, g.missedProblem(id, false))
	}
	r.Problems = slices.Clone(r.missed)
	r.Problems[0] = g.stoppedAt(firstObstacle, at, goal, nearestCell(goal, at))
	return r
}

// distanceTo returns how far a cell is from a target.
func (c *course) distanceTo(t target, at tilemap.Cell) int {
	if t.final && t.edge != "" {
		return -c.progress(at)
	}
	return tilemap.Square4.Distance(at, nearestCell(t, at))
}

// nearestCell returns the cell of a target that is nearest to another. A target with none gives that other.
func nearestCell(t target, to tilemap.Cell) tilemap.Cell {
	if len(t.cells) == 0 {
		return to
	}
	return slices.MinFunc(t.cells, func(a, b tilemap.Cell) int {
		return tilemap.Square4.Distance(a, to) - tilemap.Square4.Distance(b, to)
	})
}
