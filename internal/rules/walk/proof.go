package walk

import (
	"slices"
)

// mostPairs bounds the pairs of a cell and a set of keys and opened locks among which the very
// shortest path is searched for.
const mostPairs = 1 << 21

// prove finds the path, and the tour if it is wanted, and replays them.
func (q *quest) prove(from origin, plan []int) error {
	to, ok := q.target(from)
	if !ok {
		to = errand{cell: from.spots[0], rooms: []int{from.room}}
	}
	left := q.left
	defer func() { q.left = left }()
	q.left = max(q.budget, DefaultBudget) // the verdict is settled, so its proof has a budget of its own
	path := q.pathTo(from, to)
	if path == nil && q.stopped() {
		return q.giveUp("a path")
	}
	order, err := q.replay(path, q.arrivedAt(to), nil)
	if err != nil {
		return err
	}
	q.result.Path = q.withEnds(from, path, to)
	q.setOrder(order, from, path)
	if !q.Tour || q.collectables == nil {
		return nil
	}
	tour := q.follow(from, q.shorten(from, plan, true), true)
	ends := q.finishSpots()
	finished := func(spot int) bool { return ends == nil || slices.Contains(ends, spot) }
	if tour != nil {
		tour = q.extend(tour, q.stateAfter(from, tour), finished)
	}
	if order, err = q.replay(tour, finished, q.collectables); err != nil {
		return err
	}
	q.result.Tour = q.withEnds(from, tour, errand{})
	q.setOrder(order, from, tour)
	return nil
}

// setOrder stores the events of a path, counting the step out of a closed start if there is one.
func (q *quest) setOrder(order []Event, from origin, path []int) {
	if from.mark != nil {
		for i := range order {
			order[i].Step += len(q.doorBeside(from.mark, path[0]))
		}
	}
	q.result.Order = order
}

// pathTo returns a path to an errand that can be reached. It is a shortest one if there are few enough
// keys and locks. Otherwise it follows a winning order, by the shortest way from each to the next.
func (q *quest) pathTo(from origin, to errand) []int {
	start := q.begin(from.room)
	if q.keyThings == 0 {
		return q.openPath(from, to)
	}
	if len(q.ground.Open) <= mostPairs>>q.keyThings {
		p := &pathSearch{walk: q.walk, step: func(s state, spot int) (state, bool) { return q.enter(s, q.at(spot)) }}
		return p.run(from.spots, start, q.arrivedAt(to))
	}
	q.note("with this many keys and locks, the path follows one winning order and may not be the shortest")
	plan, won := q.win(start, q.newAim(to.rooms, false))
	if !won {
		return nil
	}
	slices.Reverse(plan)
	path := q.follow(from, q.shorten(from, plan, false), false)
	if path == nil {
		return nil
	}
	return q.extend(path, q.stateAfter(from, path), q.arrivedAt(to))
}

// mostShortened bounds the length of a plan times itself and the number of rooms, past which a plan
// is left as it is.
const mostShortened = 1 << 26

// shorten drops the visits that a plan can do without, so that it fetches no key that it does not use.
func (q *quest) shorten(from origin, plan []int, collect bool) []int {
	plan = q.withoutSpareKeys(plan, collect)
	if float64(len(plan))*float64(len(plan))*float64(len(q.rooms)) > mostShortened {
		return plan
	}
	for i := len(plan) - 2; i >= 0 && !q.cancelled(); i-- {
		if collect && q.in[plan[i]].finds != nil {
			continue
		}
		if shorter := slices.Delete(slices.Clone(plan), i, i+1); q.works(from, shorter) {
			plan = shorter
		}
	}
	return plan
}

// withoutSpareKeys drops the visits to small keys that come after the plan has all that it uses.
func (q *quest) withoutSpareKeys(plan []int, collect bool) []int {
	needed := 0
	for _, r := range plan {
		needed += len(q.in[r].smallLocks)
	}
	var kept []int
	counted := map[int]bool{}
	for i, r := range plan {
		in := &q.in[r]
		onlyKeys := in.smallKeys != nil && in.names == nil && in.smallLocks == nil && (!collect || in.finds == nil)
		if onlyKeys && len(counted) >= needed && i < len(plan)-1 {
			continue
		}
		for _, key := range in.smallKeys {
			counted[key] = true
		}
		kept = append(kept, r)
	}
	return kept
}

// works reports whether the rooms of a plan can be visited in order.
func (q *quest) works(from origin, plan []int) bool {
	s := q.begin(from.room)
	for _, r := range plan {
		ahead := q.reach(s, forwards)
		next, can := q.enter(s, r)
		if !can || !ahead.has[r] && !ahead.hasAny(q.rooms[r].in) {
			return false
		}
		s = next
	}
	return true
}

// follow returns a path that visits the rooms of a plan in order, and perhaps the collectables in
// them, or nil if there is none.
func (q *quest) follow(from origin, plan []int, collect bool) []int {
	s := q.begin(from.room)
	path := []int{from.spots[0]}
	collected := map[int]bool{}
	for _, r := range plan {
		next, _ := q.enter(s, r)
		path = q.extendInto(path, s, r)
		s = next
		for _, thing := range q.in[r].finds {
			if collect && !collected[thing] {
				collected[thing] = true
				path = q.collectIn(path, s, r, q.groups[thing-q.keyThings].marks)
			}
		}
	}
	return path
}

// collectIn extends a path through some collectables of the room that it ends in, always to the nearest.
func (q *quest) collectIn(path []int, s state, room int, list []*mark) []int {
	marksAt := map[int][]*mark{}
	for _, k := range list {
		for _, spot := range k.spots {
			if q.at(spot) == room {
				marksAt[spot] = append(marksAt[spot], k)
			}
		}
	}
	taken := map[*mark]bool{}
	wanted := func(spot int) bool {
		return slices.ContainsFunc(marksAt[spot], func(k *mark) bool { return !taken[k] })
	}
	for path != nil && len(taken) < len(list) {
		path = q.extend(path, s, wanted)
		if path != nil {
			for _, k := range marksAt[path[len(path)-1]] {
				taken[k] = true
			}
		}
	}
	return path
}

// extend extends a path to the nearest spot that is wanted, through no lock that is shut. It returns
// nil if there is no such spot, or no path to extend.
func (q *quest) extend(path []int, s state, wanted func(spot int) bool) []int {
	return q.extendBy(path, wanted, func(room int) bool { return q.isOpen(s, room) })
}

// extendInto extends a path into a room, whose lock it may open.
func (q *quest) extendInto(path []int, s state, target int) []int {
	wanted := func(spot int) bool { return q.at(spot) == target }
	if q.rooms[target].size == 0 && !q.isFree(target) {
		wanted = func(spot int) bool { return spot == q.rooms[target].spot }
	}
	return q.extendBy(path, wanted, func(room int) bool { return room == target || q.isOpen(s, room) })
}

// isFree reports whether a room has no lock and no key. One that has either is a single spot.
func (q *quest) isFree(room int) bool {
	in := &q.in[room]
	return len(in.needs)+len(in.smallLocks)+len(in.names)+len(in.smallKeys) == 0
}

func (q *quest) extendBy(path []int, wanted func(spot int) bool, pass func(room int) bool) []int {
	if path == nil || q.cancelled() {
		return nil
	}
	q.legs.step = func(s state, spot int) (state, bool) { return s, pass(q.at(spot)) }
	leg := q.legs.run(path[len(path)-1:], state{}, wanted)
	if leg == nil {
		return nil
	}
	return append(path, leg[1:]...)
}

// stateAfter returns the state at the end of a path.
func (q *quest) stateAfter(from origin, path []int) state {
	s := q.begin(from.room)
	for _, spot := range path {
		s, _ = q.enter(s, q.at(spot))
	}
	return s
}

// showAttempt makes the path of a no: it follows a plan, and then goes as near to an errand as it can.
func (q *quest) showAttempt(from origin, plan []int, s state, to errand) {
	if q.result.Path != nil {
		return
	}
	path := q.follow(from, plan, false)
	if path == nil {
		return
	}
	p := &pathSearch{walk: q.walk, step: func(_ state, spot int) (state, bool) { return s, q.isOpen(s, q.at(spot)) }}
	p.run(path[len(path)-1:], s, func(int) bool { return false })
	path = append(path, p.nearest(to.cell)[1:]...)
	q.result.Path = q.withEnds(from, path, errand{})
	order, _ := q.replay(path, func(int) bool { return true }, nil) // a no has no proof to fail
	q.setOrder(order, from, path)
}
