package streets

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file plans a narrow road as streets along the lines of an uneven grid. The grid has a line
// through each stub of the old road, and room for a house between each two lines.

// houseRoom is the least number of cells between two streets.
const houseRoom = 6

// A streetPlan is a tree of streets on a grid. Its nodes are the crossings, row by row.
type streetPlan struct {
	*Plan
	width  int
	xs, ys []int
	joined []bool // for each node
}

// DrawStreets joins up some doorsteps and the stubs of an old road, and then adds streets until the plan has some number
// of cells. It returns how many of the stubs, and of the doorsteps, it does not reach.
func (p *Plan) DrawStreets(width, want int, steps, stubs []tilemap.Cell) (apart, unserved int) {
	stubs = slices.Concat(steps, stubs)
	sp := streetPlan{Plan: p, width: width}
	inner := p.area.Grow(-3 - width/2)
	for _, at := range stubs {
		sp.xs = sp.withLine(sp.xs, at.X, inner.X0, inner.X1)
		sp.ys = sp.withLine(sp.ys, at.Y, inner.Y0, inner.Y1)
	}
	for at := p.rand.Intn(houseRoom); at < max(inner.X1, inner.Y1); at += 1 + p.rand.Intn(houseRoom) {
		sp.xs = sp.withLine(sp.xs, at, inner.X0+p.rand.Intn(houseRoom), inner.X1)
		sp.ys = sp.withLine(sp.ys, at, inner.Y0+houseRoom-1, inner.Y1) // houses stand above a street
	}
	sp.joined = make([]bool, len(sp.xs)*len(sp.ys))
	if len(sp.joined) == 0 {
		return len(stubs), 0
	}
	for i, at := range stubs {
		switch {
		case i < len(steps) && p.At(at.X, at.Y) == anatomy.Road || sp.joinStub(at):
		case i < len(steps):
			unserved++
		default:
			apart++
		}
	}
	sp.branch(want)
	return apart, unserved
}

// NearerTo returns an order of cells by their distance from one.
func NearerTo(at tilemap.Cell) func(a, b tilemap.Cell) int {
	return func(a, b tilemap.Cell) int { return tilemap.Square4.Distance(at, a) - tilemap.Square4.Distance(at, b) }
}

// withLine adds a line to some that are in order, if it is within limits and has room.
func (sp *streetPlan) withLine(lines []int, at, from, to int) []int {
	i, _ := slices.BinarySearch(lines, at)
	apart := sp.width + houseRoom
	if at < from || at >= to || i > 0 && at-lines[i-1] < apart || i < len(lines) && lines[i]-at < apart {
		return lines
	}
	return slices.Insert(lines, i, at)
}

func (sp *streetPlan) cellOf(node int) tilemap.Cell {
	return tilemap.Cell{X: sp.xs[node%len(sp.xs)], Y: sp.ys[node/len(sp.xs)]}
}

// neighbours returns the nodes to which a street can run from one, in a random order.
func (sp *streetPlan) neighbours(node int) (near []int) {
	grid := canvas.Rect{X1: len(sp.xs), Y1: len(sp.ys)}
	for _, step := range canvas.Edges(tilemap.Square4)[0] {
		other := node + step.X + step.Y*len(sp.xs)
		if grid.Has(node%len(sp.xs)+step.X, node/len(sp.xs)+step.Y) && sp.ClearFor(sp.street(sp.cellOf(node), sp.cellOf(other)).Grow(1)) {
			near = append(near, other)
		}
	}
	rng.Shuffle(sp.rand, near)
	return near
}

// street returns the cells of a straight street.
func (sp *streetPlan) street(a, b tilemap.Cell) canvas.Rect { return canvas.Stroke(a, b, sp.width) }

func (sp *streetPlan) link(a, b int) {
	sp.paint(sp.street(sp.cellOf(a), sp.cellOf(b)), 0)
	sp.joined[a] = true
	sp.joined[b] = true
}

// joinStub leads a stub with one bend to one of the nearest nodes, and from there by the shortest way to the
// streets so far. A stub of the old road first leads away from the border, and any other across.
func (sp *streetPlan) joinStub(at tilemap.Cell) bool {
	const tried = 4
	nodes := make([]int, len(sp.joined))
	for i := range nodes {
		nodes[i] = i
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return NearerTo(at)(sp.cellOf(a), sp.cellOf(b)) })
	for _, node := range nodes[:min(tried, len(nodes))] {
		end := sp.cellOf(node)
		bends := []tilemap.Cell{{X: end.X, Y: at.Y}, {X: at.X, Y: end.Y}}
		if sp.At(at.X, at.Y) == anatomy.Road && min(at.Y, sp.area.Y1-at.Y) < min(at.X, sp.area.X1-at.X) {
			slices.Reverse(bends)
		}
		for _, bend := range bends {
			lead := sp.street(at, bend).Clip(sp.area)
			along := sp.street(bend, end).Clip(sp.area)
			if sp.ClearFor(lead) && sp.ClearFor(along) && sp.connect(node) {
				sp.paint(lead, 0)
				sp.paint(along, 0)
				return true
			}
		}
	}
	return false
}

// connect joins a node to the tree by a breadth-first search. The first node needs no joining.
func (sp *streetPlan) connect(first int) bool {
	if !slices.Contains(sp.joined, true) {
		sp.joined[first] = true
	}
	before := map[int]int{first: first}
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; sp.joined[node] {
			for ; node != first; node = before[node] {
				sp.link(node, before[node])
			}
			return true
		}
		for _, other := range sp.neighbours(queue[0]) {
			if _, seen := before[other]; !seen {
				before[other] = queue[0]
				queue = append(queue, other)
			}
		}
	}
	return false
}

// branch adds streets to the tree, then dead ends, and in the end loops. Houses face down, so most of the streets run across.
func (sp *streetPlan) branch(want int) {
	for try := 0; try < 40*len(sp.joined) && len(sp.Road) < want; try++ {
		node := sp.rand.Intn(len(sp.joined))
		if !sp.joined[node] && len(sp.Road) > 0 {
			continue
		}
		if sp.joined[node] && try > 10*len(sp.joined) {
			sp.deadEnd(sp.cellOf(node), 2*sp.rand.Intn(2)-1)
		}
		for _, other := range sp.neighbours(node) {
			across := sp.cellOf(other).Y == sp.cellOf(node).Y
			closesLoop := sp.joined[other] && try < 30*len(sp.joined)
			if !closesLoop && (across || sp.rand.Intn(8) == 0) {
				sp.link(node, other)
				break
			}
		}
	}
}

// deadEnd draws a street to the left or the right, as far as it has room, if that is far enough for a house.
func (sp *streetPlan) deadEnd(from tilemap.Cell, step int) {
	to := from
	for {
		next := tilemap.Cell{X: to.X + step, Y: to.Y}
		front := Square(tilemap.Cell{X: next.X + step*sp.width, Y: next.Y}, sp.width+2)
		if !sp.ClearFor(Square(next, sp.width+2)) || to != from && sp.RoadIn(front) > 0 {
			break
		}
		to = next
	}
	if (to.X-from.X)*step >= houseRoom {
		sp.paint(sp.street(from, to), 0)
	}
}
