package prover

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Obstacle is where the player is stopped on the way to a target.
type Obstacle struct {
	At   tilemap.Cell // the nearest that it gets
	Next tilemap.Cell // the next place to rest, or else the target
}

// explain says where the player is stopped on the way to the first target that is missed. For a
// generator, it then lifts the player past each obstacle to find the next, and lists the traps.
func (a *attempt) explain() {
	a.limit += baseSteps / 16 // An answer is explained even if it took the whole budget.
	if a.Answer != No {
		a.Missed = a.unreached()
	}
	if len(a.Missed) == 0 {
		a.Apart = len(a.items) > 0
		a.Missed = slices.Concat(a.items, a.ends)[:1]
	}
	target := a.positionsTouching(a.Areas[a.Missed[0]])
	nearest := a.nearestTo(target)
	if a.Quick {
		next := a.nextPlace(nearest, target)
		a.addObstacle(nearest, next, target)
		if a.Missed[0] < a.Ends {
			a.liftPastObstacles(nearest, next, target)
		}
		return
	}
	for _, n := range a.nodes {
		if n.reached && n.start == nil {
			a.Rests = append(a.Rests, a.cellsOf(&a.places[n.place])...)
		}
	}
	last, next := a.findMiss(nearest, target)
	a.addObstacle(last, next, target)
	if steps, found := a.graph.To(a.root, last); found {
		run, _ := a.follow(a.root, steps, false)
		a.Runs = []Run{run}
	}
}

// nearestTo returns the reached node that is nearest to a box. It is the start only if there is no other.
func (a *attempt) nearestTo(target motion.Box) int32 {
	ids := a.reachedNodes(target)
	if ids[0] == a.root && len(ids) > 1 {
		return ids[1]
	}
	return ids[0]
}

// closest returns the position in one box that is nearest to the middle of another.
func closest(in, to motion.Box) motion.Point {
	x, y := (to.Left+to.Right)/2, (to.Top+to.Bottom)/2
	return motion.Point{X: min(max(x, in.Left), in.Right), Y: min(max(y, in.Top), in.Bottom)}
}

// cellNear returns the cell of a place that is nearest to a box.
func (a *attempt) cellNear(p *place, to motion.Box) tilemap.Cell {
	cells := a.cellsOf(p)
	x := CellOf(a.w, closest(p.Box, to)).X
	return cells[min(max(x-cells[0].X, 0), len(cells)-1)]
}

// brinkOf returns the position of a node that is nearest to a target.
func (a *attempt) brinkOf(id int32, target motion.Box) motion.Box {
	at := closest(a.boxOf(id), target)
	return motion.Box{Left: at.X, Top: at.Y, Right: at.X, Bottom: at.Y}
}

// isNearer reports whether one box is nearer to a target than another is.
func isNearer(box, than, target motion.Box) bool {
	return distance(box, target) < distance(than, target)
}

// isOnTheWay is like isNearer, but also accepts a box that is only nearer sideways, as the top of a wall is.
func isOnTheWay(box, than, target motion.Box) bool {
	across, _ := box.Gap(target)
	before, _ := than.Gap(target)
	return across < before || isNearer(box, than, target)
}

// placesBeyond returns the places that are not reached and are further on to a target than a node is.
// Those nearest to the node come first.
func (a *attempt) placesBeyond(id int32, target motion.Box, further func(box, than, target motion.Box) bool) []int32 {
	reached := make([]bool, len(a.places))
	for _, n := range a.nodes {
		if n.reached && n.start == nil {
			reached[n.place] = true
		}
	}
	var beyond []int32
	for i := range a.places {
		if !reached[i] && further(a.places[i].Box, a.boxOf(id), target) && a.canRest(spot{int32(i), a.nodes[id].has}) {
			beyond = append(beyond, int32(i))
		}
	}
	a.spend(int64(len(a.places) + len(a.nodes)))
	brink := a.brinkOf(id, target)
	slices.SortStableFunc(beyond, func(x, y int32) int {
		return cmp.Compare(distance(a.places[x].Box, brink), distance(a.places[y].Box, brink))
	})
	return beyond
}

func (a *attempt) nextPlace(id int32, target motion.Box) int32 {
	return append(a.placesBeyond(id, target, isNearer), nowhere)[0]
}

// addObstacle notes that the player does not get from a node to the next place, which may be nowhere.
func (a *attempt) addObstacle(id, next int32, target motion.Box) {
	if next != nowhere && !a.Quick {
		target = a.places[next].Box
	}
	brink := a.brinkOf(id, target)
	o := Obstacle{At: CellOf(a.w, motion.Point{X: brink.Left, Y: brink.Top})}
	if n := a.nodes[id]; n.start == nil {
		o.At = a.cellNear(&a.places[n.place], target)
	}
	if next != nowhere {
		o.Next = a.cellNear(&a.places[next], brink)
	} else {
		area := a.Areas[a.Missed[0]]
		area.Right--
		area.Bottom--
		at := closest(area, brink)
		o.Next = tilemap.Cell{X: motion.CellOf(at.X), Y: motion.CellOf(at.Y)}
	}
	a.Obstacles = append(a.Obstacles, o)
}

// liftPastObstacles finds the later obstacles, and then the traps as they would be with all of them mended.
func (a *attempt) liftPastObstacles(last, next int32, target motion.Box) {
	for next != nowhere && !a.stopped() {
		lifted := a.nodeAt(spot{next, a.nodes[last].has})
		a.explore(lifted, true)
		if a.touched[a.Missed[0]] {
			break
		}
		for _, id := range a.reachedNodes(target)[:min(3, a.reachedCount)] {
			if a.raise(id, 1, wish{spot: func(_ int32, to spot) bool { return !a.isReached(to) }}) {
				a.explore(id, true)
			}
		}
		if a.touched[a.Missed[0]] {
			break
		}
		last = a.nearestTo(target)
		next = a.nextPlace(last, target)
		a.addObstacle(last, next, target)
	}
	// A place counts as safe if it leads to the end or to an obstacle.
	mended := slices.Clone(a.graph)
	for id, n := range a.nodes {
		if n.reached && n.start == nil && slices.ContainsFunc(a.Obstacles, func(o Obstacle) bool {
			return a.cellNear(&a.places[n.place], target) == o.At
		}) {
			mended[id] = []route.Link{{To: route.ToEnd(0)}}
		}
	}
	a.listTraps(mended.Safe(route.AnyEnd))
}

// idle is the aim of a search that is only watched.
type idle struct{}

func (idle) wants(*search, *state) bool            { return false }
func (idle) arrive(*search, int32, *state, *state) {}
func (idle) finish(*search, int32, *state)         {}

// findMiss finds the flight that comes nearest to the target, or to one of the first places beyond the
// nearest node. It returns the node that the flight leaves and the place that it misses, or nowhere.
func (a *attempt) findMiss(nearest int32, target motion.Box) (from, missed int32) {
	const mostNodes, mostPlaces = 4, 8
	places := a.placesBeyond(nearest, target, isOnTheWay)
	places = append(places[:min(len(places), mostPlaces)], nowhere)
	boxes := make([]motion.Box, len(places))
	for i, id := range places {
		boxes[i] = target
		if id != nowhere {
			boxes[i] = a.places[id].Box
		}
	}
	from, missed = nearest, places[0]
	a.MissedBy = -1
	walled := false
	ids := a.reachedNodes(a.brinkOf(nearest, target))
	for _, id := range ids[:min(mostNodes, len(ids))] {
		var best *state
		brink := a.brinkOf(id, target)
		window := span{brink.Left, brink.Right}.grown(16*tile + max(0, a.rangeTo(0)))
		q := a.surveyFrom(a.nodes[id], idle{}, 1, window, func(s *state) {
			for i, box := range boxes {
				x, y := box.Gap(motion.Box{Left: s.body.X, Top: s.body.Y, Right: s.body.X, Bottom: s.body.Y})
				if !s.flown || a.MissedBy >= 0 && max(x, y) >= a.MissedBy {
					continue
				}
				if gap := hypotenuse(x, y); a.MissedBy < 0 || gap < a.MissedBy {
					a.MissedBy = gap
					copied := *s
					best = &copied
					from, missed = id, places[i]
				}
			}
		})
		if best != nil {
			a.Miss = q.flightOf(best)
			walled = a.wallBetween(best.body, boxes[slices.Index(places, missed)])
		}
	}
	if walled {
		a.MissedBy = 0
	}
	return from, missed
}

// wallBetween reports whether something solid is halfway between a body and the positions that it misses.
// The distance then says nothing of how much further it would have to jump.
func (a *attempt) wallBetween(b motion.Body, missed motion.Box) bool {
	to := closest(missed, motion.Box{Left: b.X, Top: b.Y, Right: b.X, Bottom: b.Y})
	// Whole pixels keep the body out of the wall below a ledge that it misses.
	b.X += (to.X - b.X) / 2 / a.w.Pixel * a.w.Pixel
	b.Y += (to.Y - b.Y) / 2 / a.w.Pixel * a.w.Pixel
	return !a.w.Fits(&b)
}

func hypotenuse(x, y int64) int64 {
	const shift = motion.TileBits - 10
	x >>= shift
	y >>= shift
	return squareRoot(x*x+y*y) << shift
}

// flightOf returns the positions of a state's last flight, in order.
func (q *search) flightOf(s *state) []motion.Point {
	b := q.origins[s.origin]
	var points []motion.Point
	for _, in := range q.inputsOf(s) {
		for range in.Frames {
			if b.Stance != motion.Airborne {
				points = points[:0]
			}
			points = append(points, motion.Point{X: b.X, Y: b.Y})
			q.w.Step(&b, in.Buttons)
		}
	}
	return append(points, motion.Point{X: b.X, Y: b.Y})
}
