package prover

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
	"github.com/quarry-maps/quarry/tilemap"
)

// MaxSlack is the slack of a level with no jump that must be timed more finely than this many frames.
const MaxSlack = 30

// A Jump leads from one place to the next, and works in some frames.
type Jump struct {
	At, Next tilemap.Cell
	Window   int
}

// measureSlack finds the widest window such that the targets can be reached by jumps with windows no
// narrower. It admits links much as Prim's algorithm does, and measures only those that it must.
func (a *attempt) measureSlack() {
	type narrow struct {
		step   route.Step
		window int
		exact  bool
	}
	a.Slack = MaxSlack
	wanted := map[int32]bool{}
	for _, target := range slices.Concat(a.ends, a.items) {
		wanted[target] = true
	}
	entered := make([]bool, len(a.nodes))
	var open []route.Step // a stack, so the search runs ahead
	var refused []narrow
	admit := func(step route.Step) {
		k := a.graph.Link(step)
		for _, item := range k.Items {
			delete(wanted, item)
		}
		if k.Ends() {
			delete(wanted, route.ToEnd(k.To))
		} else if !entered[k.To] {
			entered[k.To] = true
			open = append(open, a.stepsFrom(k.To)...)
		}
	}
	useful := func(step route.Step) bool {
		k := a.graph.Link(step)
		adds := slices.ContainsFunc(k.Items, func(item int32) bool { return wanted[item] })
		return !k.Broken && (adds || k.Ends() && wanted[route.ToEnd(k.To)] || !k.Ends() && !entered[k.To])
	}
	enough := func() int { return max(a.Slack, a.LeastSlack) }
	open = a.stepsFrom(a.root)
	for len(wanted) > 0 && !a.stopped() {
		if last := len(open) - 1; last >= 0 {
			step := open[last]
			open = open[:last]
			if !useful(step) {
				continue
			}
			if window := a.window(step, 0, enough()); window >= enough() {
				admit(step)
			} else {
				refused = append(refused, narrow{step: step, window: window})
			}
			continue
		}
		refused = slices.DeleteFunc(refused, func(n narrow) bool { return !useful(n.step) })
		if len(refused) == 0 {
			return
		}
		slices.SortStableFunc(refused, func(x, y narrow) int { return y.window - x.window })
		widest := &refused[0]
		if !widest.exact && widest.window < enough() { // Finer steering may widen it.
			widest.window = a.window(widest.step, 1, enough())
			widest.exact = true
		}
		a.Slack = min(a.Slack, widest.window)
		if widest.window < a.LeastSlack {
			a.Tight = append(a.Tight, a.jumpOf(widest.step, widest.window))
		}
		admit(widest.step)
	}
}

func (a *attempt) jumpOf(step route.Step, window int) Jump {
	from := &a.places[a.nodes[step.From].place]
	to := a.graph.Link(step).To
	if to < 0 {
		area := a.positionsTouching(a.Areas[route.ToEnd(to)])
		return Jump{a.cellNear(from, area), CellOf(a.w, closest(area, from.Box)), window}
	}
	next := &a.places[a.nodes[to].place]
	return Jump{a.cellNear(from, next.Box), a.cellNear(next, a.brinkOf(step.From, next.Box)), window}
}

// stepsFrom returns a node's links, with those that lead nearest to the first run's end last.
func (a *attempt) stepsFrom(id int32) []route.Step {
	end := a.positionsTouching(a.Areas[a.Runs[0].End])
	steps := make([]route.Step, len(a.graph[id]))
	for i := range steps {
		steps[i] = route.Step{From: id, Index: int32(i)}
	}
	far := func(s route.Step) int64 {
		if k := a.graph.Link(s); !k.Ends() {
			return a.distance(k.To, end)
		}
		return 0
	}
	slices.SortStableFunc(steps, func(x, y route.Step) int { return cmp.Compare(far(y), far(x)) })
	return steps
}

// window returns, up to some number, the frames in a row in which a press of the jump button makes a
// link, in a run from the far end of its floor. The player may steer as it likes in the air.
func (p *Prover) window(step route.Step, level, enough int) int {
	n := p.nodes[step.From]
	h := n.hints[step.Index]
	if p.graph.Link(step).Jumps == 0 || n.start != nil || p.places[n.place].stance != motion.Grounded {
		return enough
	}
	level = max(level, min(int(h.effort), 2))
	widest := 1
	for _, way := range []motion.Buttons{motion.Right, motion.Left} {
		if widest < enough && (h.way == 0 || int64(h.way) == way.Way() || level > 0) {
			widest = max(widest, p.windowOfRun(step, way, level, enough))
		}
	}
	return widest
}

func (p *Prover) windowOfRun(step route.Step, way motion.Buttons, level, enough int) int {
	n := p.nodes[step.From]
	h := n.hints[step.Index]
	bodies, stopsAtWall := p.runUp(n.spot, way, h.takeoff)
	nothing := make([]bool, p.Targets)
	works := func(frame int) bool {
		if frame < 0 || frame >= len(bodies) {
			return false
		}
		l := p.legFor(step, bodies[frame], nothing)
		l.orFinish = p.Targets == 1
		q, s := p.begin(l, level, n.place, l.from)
		q.allowRough = true
		for _, steering := range []motion.Buttons{way, 0, opposite(way)} {
			q.jump(&s, steering)
		}
		q.run()
		return l.found
	}
	if stopsAtWall && works(len(bodies)-1) {
		return enough // The player can wait there.
	}
	nearest := 0
	for frame := range bodies {
		if motion.Abs(bodies[frame].X-h.takeoff) <= motion.Abs(bodies[nearest].X-h.takeoff) {
			nearest = frame
		}
	}
	for _, offset := range []int{0, 1, -1, 3, -3, 6, -6} {
		first := nearest + offset
		if !works(first) {
			continue
		}
		last := first + extent(enough-1, func(n int) bool { return works(first + n) })
		before := extent(enough-1-(last-first), func(n int) bool { return works(first - n) })
		return last - first + 1 + before
	}
	return 0
}

// extent returns how far on from 0, up to some most, a test holds. It tries every fourth number,
// and each one only near the end.
func extent(most int, holds func(n int) bool) int {
	const stride = 4
	n := 0
	for n < most && holds(min(n+stride, most)) {
		n = min(n+stride, most)
	}
	for fails := min(n+stride, most); n+1 < fails && holds(n+1); {
		n++
	}
	return n
}

// runUp returns the body in each frame of a run along a spot in which it can jump, until it is well
// past some position. It also reports whether the run ends at a wall.
func (p *Prover) runUp(at spot, way motion.Buttons, past int64) (bodies []motion.Body, stopsAtWall bool) {
	w, place := p.w, &p.places[at.place]
	start := place.rest
	if place.isFloor() {
		// The run begins at the end of the floor, or far enough back to be at its top speed.
		farBack := past - way.Way()*(tile*64+2*MaxSlack*w.Run)
		inset := min(tile/32, (place.Right-place.Left)/2)
		start.X = min(max(farBack, place.Left+inset), place.Right-inset)
	}
	b := p.bodyAt(at, start)
	for w.MayJump(&b) && way.Way()*(b.X-past) < 2*MaxSlack*w.Run && p.spend(1) {
		bodies = append(bodies, b)
		if w.Step(&b, way)&(motion.Died|motion.Stuck) != 0 {
			break
		}
		if b.X == bodies[len(bodies)-1].X {
			return bodies, true
		}
	}
	return bodies, false
}
