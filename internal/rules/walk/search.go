package walk

import "slices"

// An aim is what one search is to achieve, with what that search has learned.
type aim struct {
	ends    *roomSet // the player must get to one of these; nil if anywhere will do
	collect bool     // and must take every collectable first

	distance []int          // from each room to an end, in rooms, if every lock is open
	deadEnd  []bool         // by room: nothing that helps lies in it or beyond it
	known    map[state]bool // whether the aim can be achieved from a state
}

func (q *quest) newAim(ends []int, collect bool) *aim {
	a := &aim{collect: collect, known: map[state]bool{}, distance: make([]int, len(q.rooms))}
	q.spend(32 * len(q.rooms))
	if ends != nil {
		a.ends = q.newSet(ends...)
	}
	a.deadEnd = q.deadEnds(a)
	found := q.newSet(ends...)
	for r := range found.asAdded {
		for _, before := range q.rooms[r].in {
			if !found.has[before] {
				found.add(before)
				a.distance[before] = a.distance[r] + 1
			}
		}
	}
	return a
}

// hasUse reports whether a room holds a key, or something else that an aim needs.
func (q *quest) hasUse(room int, a *aim) bool {
	in := &q.in[room]
	return len(in.names)+len(in.smallKeys) > 0 || a.collect && in.finds != nil || a.ends != nil && a.ends.has[room]
}

// deadEnds finds the branches of the graph that hold nothing of use, by stripping its leaves. The
// branch in which the player begins is kept.
func (q *quest) deadEnds(a *aim) []bool {
	dead := make([]bool, len(q.rooms))
	if q.smallLocks == nil {
		return dead // only a small lock costs anything to try
	}
	near := make([][]int, len(q.rooms))
	degree := make([]int, len(q.rooms))
	var leaves []int
	for r, room := range q.rooms {
		near[r] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(room.out, room.in))))
		degree[r] = len(near[r])
		if degree[r] == 1 {
			leaves = append(leaves, r)
		}
	}
	for ; len(leaves) > 0; leaves = leaves[1:] {
		leaf := leaves[0]
		if q.hasUse(leaf, a) || leaf == q.home {
			continue
		}
		dead[leaf] = true
		for _, r := range near[leaf] {
			degree[r]--
			if degree[r] == 1 {
				leaves = append(leaves, r)
			}
		}
	}
	return dead
}

// endIn returns a room of a set at which the player may finish, or -1.
func (a *aim) endIn(rooms *roomSet) int {
	for _, r := range rooms.list {
		if a.ends == nil || a.ends.has[r] {
			return r
		}
	}
	return -1
}

// missing returns the first group of collectables that the aim still needs and that lies in none
// of some rooms, or nil. With no rooms, it returns the first that is needed.
func (q *quest) missing(s state, a *aim, rooms *roomSet) *group {
	if !a.collect {
		return nil
	}
	q.spend(len(q.groups))
	for i, g := range q.groups {
		if !s.held.has(g.thing) && (rooms == nil || !rooms.hasAny(g.rooms)) {
			return &q.groups[i]
		}
	}
	return nil
}

// win searches depth first for an order that achieves an aim. It returns the rooms to visit, last
// first. That plan is whole only the first time that the aim is searched for. If the meter has
// stopped, a false proves nothing.
//
// The player gathers all that can be fetched and brought back, so the only choices are which small
// lock to open and which step to take that cannot be taken back.
func (q *quest) win(s state, a *aim) (plan []int, won bool) {
	s, visited, ahead, behind := q.gather(s, a.collect)
	slices.Reverse(visited)
	if q.seen != nil {
		for _, r := range ahead.list {
			q.seen.add(r)
		}
	}
	if end := a.endIn(ahead); end >= 0 && q.missing(s, a, nil) == nil {
		return append([]int{end}, visited...), true
	}
	key := q.keyOf(s, a, ahead, behind)
	if won, known := a.known[key]; known {
		return nil, won
	}
	if q.stopped() {
		return nil, false
	}
	q.spend(stateCost + len(key.held))
	choices := q.choices(s, a, ahead, behind)
	if hope := q.hope(s, nil); a.endIn(hope) < 0 || q.missing(s, a, hope) != nil {
		choices = nil
	}
	for _, r := range choices {
		next, _ := q.enter(s, r)
		plan, won = q.win(next, a)
		if won {
			a.known[key] = true
			plan = append(plan, r)
			return append(plan, visited...), true
		}
		if q.stopped() {
			return nil, false
		}
	}
	a.known[key] = false
	return nil, false
}

// keyOf returns the same key for states that have the same future.
//
// Where the player stands does not matter among rooms that can be walked between. If every step can
// be taken back, it does not matter either by which locks some rooms were joined. The key then has
// the rooms reached, leaving out each opened lock that leads only to other rooms of the key.
func (q *quest) keyOf(s state, a *aim, ahead, behind *roomSet) state {
	if !q.reversible {
		for _, r := range ahead.list {
			if behind.has[r] {
				s.room = min(s.room, r)
			}
		}
		return s
	}
	bits := make([]byte, (len(q.rooms)+7)/8)
	for _, r := range ahead.list {
		if !q.isInnerLock(r, a, ahead) {
			bits[r/8] |= 1 << (r % 8)
		}
	}
	return state{held: bag(bits), spare: s.spare}
}

// isInnerLock reports whether a room is a small lock and nothing more, between unlocked rooms of a set.
func (q *quest) isInnerLock(room int, a *aim, set *roomSet) bool {
	if q.in[room].smallLocks == nil || q.hasUse(room, a) || q.isWide(room) {
		return false
	}
	for _, r := range q.rooms[room].out {
		if !set.has[r] || q.in[r].smallLocks != nil {
			return false
		}
	}
	return true
}

// isWide reports whether one of a room's locks covers other cells too, which open with it.
func (q *quest) isWide(room int) bool {
	locks := q.gates[q.indexOf(q.rooms[room].spot)].locks
	return slices.ContainsFunc(locks, func(k *mark) bool { return len(k.spots) > 1 })
}

// choices returns the rooms that are worth going to next: those with something to take, from which
// there is no way back, and then the small locks that can be opened, the nearest to an end first.
func (q *quest) choices(s state, a *aim, ahead, behind *roomSet) []int {
	var beyond, locks []int
	for _, r := range ahead.list {
		if !behind.has[r] && q.offers(s, r, a.collect) {
			beyond = append(beyond, r)
		}
		for _, next := range q.rooms[r].out {
			if ahead.has[next] || a.deadEnd[next] {
				continue
			}
			if q.canEnter(s, next) && (!behind.has[r] || q.leadsOn(next, a, ahead, behind)) {
				locks = append(locks, next)
			}
		}
	}
	q.spend(8 * (len(beyond) + len(locks)))
	slices.Sort(beyond) // rooms are numbered in the order of one-way steps
	slices.Sort(locks)
	locks = slices.Compact(locks)
	slices.SortStableFunc(locks, func(x, y int) int { return a.distance[x] - a.distance[y] })
	return append(beyond, locks...)
}

// leadsOn reports whether opening a lock could bring the player anything new.
func (q *quest) leadsOn(lock int, a *aim, ahead, behind *roomSet) bool {
	return q.hasUse(lock, a) || slices.ContainsFunc(q.rooms[lock].out, func(r int) bool { return !ahead.has[r] || !behind.has[r] })
}
