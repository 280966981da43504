package walk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// mostExplained is how many missed errands get a search for their cause. The rest are only named.
const mostExplained = 32

// explainLocks reports a field that no order wins, although no wall is in the way. If no single
// errand is missed, the trouble is that no one run does them all.
func (q *quest) explainLocks(from origin, missed []errand) {
	q.left = DefaultBudget / 4 // the verdict is settled, and this bounds the search for words
	var problems []tilemap.Problem
	if missed == nil {
		problems = append(problems, q.explainRun(from))
	}
	problemOf := map[string]int{} // by what stops the player
	more := map[int]int{}
	for i, e := range missed {
		p := q.unreached(from, e)
		if i >= mostExplained || q.stopped() {
			problems = append(problems, p)
			continue
		}
		s, plan := q.playOn(from, q.newAim(e.rooms, false))
		if q.stopped() {
			problems = append(problems, p)
			continue
		}
		q.showAttempt(from, plan, s, e)
		why := q.obstacle(from, s, e.rooms)
		if at, told := problemOf[why.Cause]; told {
			more[at]++
			continue
		}
		problemOf[why.Cause] = len(problems)
		why.Cause = p.Cause + ": " + why.Cause
		problems = append(problems, why)
	}
	for at, n := range more {
		problems[at].Cause += fmt.Sprintf("; nor can %d more", n)
	}
	q.fail(stageLocks+len(problems), problems...)
}

// explainRun tells of one attempt to take every collectable and finish, and of where it fails.
func (q *quest) explainRun(from origin) tilemap.Problem {
	a := q.newAim(q.finishes, true)
	s, plan := q.playOn(from, a)
	e := q.errands[0]
	if g := q.missing(s, a, nil); g != nil {
		e = q.errandOf(g.marks[0])
	}
	cause := fmt.Sprintf("no one run from the %s takes every collectable", q.nameOfOrigin(from))
	if a.ends != nil {
		cause += " and then finishes"
	}
	if q.stopped() {
		return tilemap.Problem{Cause: cause, Cells: q.cellsOf([]int{e.cell})}
	}
	q.showAttempt(from, plan, s, e)
	p := q.obstacle(from, s, e.rooms)
	p.Cause = fmt.Sprintf("%s; one attempt misses the %s: %s", cause, q.nameOf(e), p.Cause)
	p.Cells = append(p.Cells, q.cellOf(e.cell))
	return p
}

// playOn plays one order, always taking the likeliest choice, until it can go no further. It returns
// the last state and the rooms visited.
func (q *quest) playOn(from origin, a *aim) (s state, plan []int) {
	s = q.begin(from.room)
	for !q.stopped() {
		next, visited, ahead, behind := q.gather(s, a.collect)
		s = next
		plan = append(plan, visited...)
		choices := q.choices(s, a, ahead, behind)
		if !a.collect { // leave out the steps after which not even keys would help
			choices = slices.DeleteFunc(choices, func(r int) bool { return a.distance[r] == 0 && !a.ends.has[r] })
		}
		if len(choices) == 0 {
			break
		}
		s, _ = q.enter(s, choices[0])
		plan = append(plan, s.room)
	}
	return s, plan
}

// firstLock returns the first lock that is shut on the shortest way from a state to some rooms, and
// whether there is a way at all. The lock is nil if none is shut.
func (q *quest) firstLock(s state, to []int) (lock *mark, isWay bool) {
	found := q.flood(q.newSet(s.room), forwards, func(r int) bool { return q.isOpen(s, r) })
	q.spend(4 * len(q.rooms))
	through := make([]int, len(q.rooms)) // for each room, the first shut room on the way to it, plus 1
	for r := range found.asAdded {
		if slices.Contains(to, r) {
			return q.shutLockIn(s, through[r]-1), true
		}
		for _, next := range q.rooms[r].out {
			if !found.has[next] {
				found.add(next)
				through[next] = cmp.Or(through[r], next+1)
			}
		}
	}
	return nil, false
}

// shutLockIn returns a lock of a room that is not open, preferring one with a name.
func (q *quest) shutLockIn(s state, room int) *mark {
	if room < 0 {
		return nil
	}
	var shut *mark
	for _, k := range q.gates[q.indexOf(q.rooms[room].spot)].locks {
		if !s.held.has(q.thingOf[k]) && (shut == nil || shut.Value == "") {
			shut = k
		}
	}
	return shut
}

// obstacle says what keeps a player from some rooms: a lock, then where its key is, then the lock
// before that key, and so on. The problem's cells are those of the last key, which should be moved,
// or of the lock if it has none.
func (q *quest) obstacle(from origin, s state, to []int) tilemap.Problem {
	lock, _ := q.firstLock(s, to)
	if lock == nil {
		spot := q.rooms[s.room].spot
		cause := fmt.Sprintf("there is no way to it from %s", q.where(spot))
		cells := q.cellsIn(q.newSet(s.room))[s.room]
		return tilemap.Problem{Cause: cause, Cells: q.cellsOf([]int{spot}), Edits: q.waysOut(cells)}
	}
	p := tilemap.Problem{Cause: fmt.Sprintf("the %s is in the way", q.name(lock))}
	if lock.Value == "" {
		p.Cause += ", no key is left"
		if spent := len(q.smallLocks) - s.held.lacks(q.smallLocks); spent > 0 {
			p.Cause += " after opening " + words.Count(spent, "lock")
		}
	}
	for told := map[string]bool{}; ; {
		told[lock.Value] = true
		key, before := q.keyFor(s, lock)
		p.Cells = q.cellsOf(lock.cells)
		if key == nil {
			p.Cause += ", and there is no " + q.lackingKey(s, lock)
			return p
		}
		p.Cells = q.cellsOf(key.cells)
		p.Cause += fmt.Sprintf(", and the %s %s", q.name(key), q.whereKeyIs(from, key, lock, before))
		if before == nil || told[before.Value] {
			if rooms := q.roomsAt(key.spots); len(rooms) > 0 {
				p.Edits = q.waysOut(q.floorNear(rooms[0]))
			}
			return p
		}
		lock = before
	}
}

// lackingKey names the key that a lock needs and the field does not have.
func (q *quest) lackingKey(s state, lock *mark) string {
	if lock.Value != "" {
		for _, k := range q.keys {
			if _, opensSome := q.thingOf[k]; !opensSome { // perhaps its name is misspelt
				return fmt.Sprintf("%s key; the %s opens nothing", lock.Value, q.name(k))
			}
		}
		return lock.Value + " key"
	}
	if slices.ContainsFunc(q.keys, func(k *mark) bool { return k.Value == "" && s.held.has(q.thingOf[k]) }) {
		return "other key"
	}
	return "key without a name"
}

// keyFor returns a key that would open a lock and has not been taken, and the first lock on the way
// to it. It prefers a key behind that very lock, and then one that there is a way to.
func (q *quest) keyFor(s state, lock *mark) (key, before *mark) {
	tried := 0
	for _, k := range q.keys {
		if k.Value != lock.Value || s.held.has(q.thingOf[k]) {
			continue
		}
		first, _ := q.firstLock(s, q.roomsAt(k.spots))
		if first == lock {
			return k, first
		}
		if key == nil || before == nil && first != nil {
			key = k
			before = first
		}
		tried++
		if tried == mostExplained {
			break
		}
	}
	return key, before
}

func (q *quest) whereKeyIs(from origin, key, lock, before *mark) string {
	switch {
	case before == lock:
		return "is behind it"
	case before != nil:
		return "is behind the " + q.name(before)
	}
	if _, isWay := q.firstLock(q.begin(from.room), q.roomsAt(key.spots)); isWay {
		return "cannot be brought to it"
	}
	return "is walled off"
}

// floorNear returns the cells of a room or, if it is only a gate or a key, of the floor that it leads to.
func (g *graph) floorNear(room int) []tilemap.Cell {
	for _, r := range g.flood(g.newSet(room), forwards, nil).list {
		if g.rooms[r].size > 0 {
			room = r
			break
		}
	}
	return g.cellsIn(g.newSet(room))[room]
}
