package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/route"
)

// findTraps lists the places that the player can reach and from which no search finds an end.
func (a *attempt) findTraps() {
	a.exploreAfresh(a.root)
	a.reachTraps()
	top := min(a.topEffort(), 3)
	for level := 1; level <= top && !a.stopped(); level++ {
		if a.escapeTraps(level) {
			level = 0
		}
	}
	a.listTraps(a.graph.Safe(route.AnyEnd))
	if !a.ListRests {
		return
	}
	for _, n := range a.nodes {
		if n.reached && n.start == nil {
			for _, c := range a.cellsOf(&a.places[n.place]) {
				a.Rests = append(a.Rests, c)
				a.Held = append(a.Held, n.has)
			}
		}
	}
}

// reachTraps searches more finely towards places that are not yet reached, if they would be traps.
func (a *attempt) reachTraps() {
	var unreached []spot
	note := wish{spot: func(_ int32, to spot) bool { return !a.isReached(to) }}
	var near []int32
	for id, n := range a.nodes {
		if !n.reached {
			continue
		}
		if _, promising := a.windowFor(int32(id), note); promising && n.outlook != nil {
			near = append(near, int32(id))
			unreached = append(unreached, n.outlook.spots...)
		}
	}
	for _, at := range unreached {
		if a.canRest(at) {
			a.explore(a.nodeAt(at), false)
		}
	}
	safe := a.graph.Safe(route.AnyEnd)
	unsafe := wish{spot: func(_ int32, to spot) bool {
		id, found := a.nodeOf[to]
		return found && int(id) < len(safe) && !safe[id] && !a.nodes[id].reached
	}}
	for _, id := range near {
		if a.raise(id, 1, unsafe) {
			a.explore(id, true)
		}
	}
}

// escapeTraps searches more finely from each trap. It reports whether it found new links.
func (a *attempt) escapeTraps(level int) (gained bool) {
	safe := a.graph.Safe(route.AnyEnd)
	isTrap := func(id int32) bool { return int(id) < len(safe) && !safe[id] && a.nodes[id].reached }
	out := wish{
		spot: func(_ int32, to spot) bool {
			id, found := a.nodeOf[to]
			return !found || !isTrap(id)
		},
		target: func(target int32) bool { return target < a.Ends },
	}
	for id := int32(len(safe)) - 1; id >= 0; id-- {
		if isTrap(id) && a.raise(id, level, out) {
			gained = true
			a.explore(id, true)
			safe = a.graph.Safe(route.AnyEnd)
			a.spend(int64(len(safe)))
		}
	}
	return gained
}

// listTraps lists the reached places that are not safe. It leaves out any that has not been searched
// from, or that leads to one that has not.
func (a *attempt) listTraps(safe []bool) {
	if slices.ContainsFunc(a.nodes, func(n *node) bool { return n.reached && n.effort < 0 }) {
		return
	}
	listed := map[int32]bool{}
	for id, n := range a.nodes {
		if n.reached && n.start == nil && !safe[id] && !listed[n.place] {
			listed[n.place] = true
			a.Traps = append(a.Traps, a.cellsOf(&a.places[n.place]))
		}
	}
}
