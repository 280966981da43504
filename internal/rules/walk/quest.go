package walk

import (
	"fmt"
	"slices"
)

// contents are the things of one room. Small keys are those without a name, which small locks use up.
type contents struct {
	needs      []int // the names of its locks
	smallLocks []int
	names      []int // of the keys that lie in it
	smallKeys  []int
	finds      []int // groups of collectables
}

// A state is where the player is, and what has been done.
type state struct {
	room  int
	held  bag
	spare int // small keys in hand
}

// A quest is the search for an order in which to take keys and open locks.
type quest struct {
	*walk
	in     []contents // by room
	things int

	finishes []int // the rooms in which the player has finished, or nil if there are none

	names      map[string]int // the thing of each name that a lock has
	thingOf    map[*mark]int  // for keys and locks
	smallLocks []int
	groups     []group
	keyThings  int // how many of the things are keys and locks

	home int // the room of the origin that is being tried

	// reversible says that every step between rooms that the player can get to can be taken back.
	reversible bool
	seen       *roomSet // rooms that some order is known to reach
	scratch    [2]*roomSet
	legs       pathSearch // reused for each leg of a path
}

// A group is the collectables that are reached in the same rooms.
type group struct {
	thing int
	rooms []int
	marks []*mark
}

func newQuest(w *walk) *quest {
	q := &quest{walk: w, in: make([]contents, len(w.rooms)), names: map[string]int{}, thingOf: map[*mark]int{}}
	q.legs.walk = w
	q.scratch = [2]*roomSet{w.newSet(), w.newSet()}
	q.addLocks()
	q.addKeys()
	if spots := w.finishSpots(); spots != nil {
		q.finishes = w.roomsAt(spots)
	}
	q.keyThings = q.things
	q.addCollectables()
	return q
}

func (q *quest) newThing() int {
	q.things++
	return q.things - 1
}

// roomsOfLock returns the rooms of a lock, with those in which the player arrives on it by teleport.
func (q *quest) roomsOfLock(k *mark) []int {
	spots := slices.Clone(k.spots)
	for _, cell := range k.spots {
		if q.gates[cell].arrivedOn {
			spots = append(spots, q.arriveAt(cell))
		}
	}
	return q.roomsAt(spots)
}

func (q *quest) addLocks() {
	for _, k := range q.locks {
		thing, named := q.names[k.Value]
		if !named {
			thing = q.newThing()
		}
		q.thingOf[k] = thing
		if k.Value == "" {
			q.smallLocks = append(q.smallLocks, thing)
		} else {
			q.names[k.Value] = thing
		}
		for _, r := range q.roomsOfLock(k) {
			if k.Value == "" {
				q.in[r].smallLocks = append(q.in[r].smallLocks, thing)
			} else {
				q.in[r].needs = append(q.in[r].needs, thing)
			}
		}
	}
}

// addKeys adds the keys that open some lock.
func (q *quest) addKeys() {
	for _, k := range q.keys {
		thing, useful := q.names[k.Value]
		if k.Value == "" && q.smallLocks != nil {
			thing = q.newThing()
		} else if !useful {
			continue
		}
		q.thingOf[k] = thing
		for _, r := range q.roomsAt(k.spots) {
			if k.Value == "" {
				q.in[r].smallKeys = append(q.in[r].smallKeys, thing)
			} else {
				q.in[r].names = append(q.in[r].names, thing)
			}
		}
	}
}

func (q *quest) addCollectables() {
	groupOf := map[string]int{}
	for _, k := range q.collectables {
		rooms := q.roomsAt(k.spots)
		key := fmt.Sprint(rooms)
		if _, found := groupOf[key]; !found {
			groupOf[key] = len(q.groups)
			g := group{thing: q.newThing(), rooms: rooms}
			q.groups = append(q.groups, g)
			for _, r := range rooms {
				q.in[r].finds = append(q.in[r].finds, g.thing)
			}
		}
		g := &q.groups[groupOf[key]]
		g.marks = append(g.marks, k)
	}
}

// begin returns the state of a player who has just been put in a room.
func (q *quest) begin(room int) state {
	return q.take(state{room: room, held: bag(make([]byte, (q.things+7)/8))}, room, false)
}

// offers reports whether a room has a key that has not been taken, or perhaps a collectable.
func (q *quest) offers(s state, room int, collect bool) bool {
	in := &q.in[room]
	return !s.held.hasAll(in.smallKeys) || !s.held.hasAll(in.names) || collect && !s.held.hasAll(in.finds)
}

// take returns the state after the player has taken a room's keys, and perhaps its collectables.
func (q *quest) take(s state, room int, collect bool) state {
	in := &q.in[room]
	if !q.offers(s, room, collect) {
		return s
	}
	q.spend(2 + len(s.held)/16)
	var found int
	s.held, found = s.held.with(in.smallKeys)
	s.spare += found
	s.held, _ = s.held.with(in.names)
	if collect {
		s.held, _ = s.held.with(in.finds)
	}
	return s
}

// isUnlocked reports whether a room has no lock.
func (q *quest) isUnlocked(room int) bool {
	return q.in[room].needs == nil && q.in[room].smallLocks == nil
}

// isOpen reports whether a room can be entered without using up a key.
func (q *quest) isOpen(s state, room int) bool {
	return s.held.hasAll(q.in[room].needs) && s.held.hasAll(q.in[room].smallLocks)
}

// canEnter reports whether the player has the keys for a room.
func (q *quest) canEnter(s state, room int) bool {
	return s.held.hasAll(q.in[room].needs) && s.held.lacks(q.in[room].smallLocks) <= s.spare
}

// enter returns the state after a step into a room, and whether the player has the keys for it.
func (q *quest) enter(s state, room int) (state, bool) {
	if !q.canEnter(s, room) {
		return s, false
	}
	var opened int
	s.held, opened = s.held.with(q.in[room].smallLocks)
	q.spend(opened * len(s.held) / 16)
	s.spare -= opened
	s.room = room
	return q.take(s, room, false), true
}

// reach returns the rooms that the player can get to, or come from, as things stand. The set lasts
// until the next call for the same direction.
func (q *quest) reach(s state, forward bool) *roomSet {
	set := q.scratch[0]
	if !forward {
		set = q.scratch[1]
	}
	set.clear()
	set.add(s.room)
	q.flood(set, forward, func(r int) bool {
		q.spend(4)
		return q.isOpen(s, r)
	})
	return set
}

// gather takes everything that the player can fetch and come back from, which never does harm. It
// returns the new state, the rooms visited, the rooms that can then be reached, and those of them
// from which there is a way back.
func (q *quest) gather(s state, collect bool) (_ state, visited []int, ahead, behind *roomSet) {
	for {
		before := s.held
		ahead = q.reach(s, forwards)
		behind = ahead
		if !q.reversible {
			behind = q.reach(s, backwards)
		}
		newName := false
		for _, r := range ahead.list {
			if !behind.has[r] {
				continue
			}
			newName = newName || !before.hasAll(q.in[r].names)
			if q.offers(s, r, collect) {
				s = q.take(s, r, collect)
				visited = append(visited, r)
			}
		}
		if !newName || q.cancelled() {
			return s, visited, ahead, behind
		}
	}
}

// hope returns rooms outside which the player can never get. It pretends that no step is final, and
// that one small key opens all the small locks that have been found so far. The rooms for which shut
// is true, if it is not nil, stay closed.
func (q *quest) hope(s state, shut func(room int) bool) *roomSet {
	reached := q.newSet(s.room)
	waiting := q.newSet() // locked rooms beside those reached
	q.spend(len(q.rooms) / 8)
	for done := 0; !q.cancelled(); {
		for ; done < len(reached.list); done++ {
			r := reached.list[done]
			s = q.take(s, r, false)
			q.spend(len(q.rooms[r].out))
			for _, next := range q.rooms[r].out {
				switch {
				case shut != nil && shut(next):
				case q.isOpen(s, next):
					reached.add(next)
				default:
					waiting.add(next)
				}
			}
		}
		waiting.list = slices.DeleteFunc(waiting.list, func(r int) bool { return reached.has[r] })
		if !q.admit(waiting, reached, func(r int) bool { return q.isOpen(s, r) }) {
			if s.spare == 0 || !q.admit(waiting, reached, func(r int) bool { return s.held.hasAll(q.in[r].needs) }) {
				break
			}
			s.spare--
		}
	}
	q.spend(2 * len(reached.list))
	return reached
}

// admit adds to reached the waiting rooms that pass, and reports whether there were any.
func (q *quest) admit(waiting, reached *roomSet, pass func(room int) bool) bool {
	before := len(reached.list)
	q.spend(len(waiting.list))
	for _, r := range waiting.list {
		if !reached.has[r] && pass(r) {
			reached.add(r)
		}
	}
	return len(reached.list) > before
}
