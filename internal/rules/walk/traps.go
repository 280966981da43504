package walk

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A trapSearch looks for steps before which the player can finish and after which it cannot.
type trapSearch struct {
	*quest
	finish *aim
	safe   *roomSet // rooms from which the player can finish with no key
	met    map[state]bool

	traps map[link]bool // between rooms; from is anyRoom if it does not matter where the step begins
}

const anyRoom = -1

// judgeTraps lists the traps, and fails the field for them if it may have none. A field with nowhere
// to finish counts a return to the origin as finishing.
//
// The search has a budget of its own, since a yes does not depend on it.
func (q *quest) judgeTraps(from origin) error {
	ends := q.finishes
	if ends == nil {
		ends = []int{from.room}
	}
	left := q.left
	defer func() { q.left = left }()
	q.left = q.budget / 2

	t := &trapSearch{quest: q, finish: q.newAim(ends, false), met: map[state]bool{}, traps: map[link]bool{}}
	start := q.begin(from.room)
	t.safe = q.safeRooms(ends)
	switch {
	case q.reversible:
		t.wasteKeys(start)
	case !t.provenSafe(start):
		t.wander(start)
	}
	return t.report(from)
}

// safeRooms returns the rooms from which an end can be reached without entering a lock.
func (q *quest) safeRooms(ends []int) *roomSet {
	unlocked := slices.DeleteFunc(slices.Clone(ends), func(r int) bool { return !q.isUnlocked(r) })
	return q.flood(q.newSet(unlocked...), backwards, q.isUnlocked)
}

// canFinish reports whether the player can still finish. When the meter has stopped, it says yes.
func (t *trapSearch) canFinish(s state) bool {
	if t.safe.has[s.room] || t.keyThings == 0 {
		return t.safe.has[s.room]
	}
	_, won := t.win(s, t.finish)
	return won || t.stopped()
}

// found records a trap. Once there is one to report, little more time goes on finding others.
func (t *trapSearch) found(step link) {
	t.traps[step] = true
	t.left = min(t.left, t.budget/16)
}

// wasteKeys tries every order of opening small locks, where every step can be taken back. Then no key
// is ever left behind, and only a badly spent one can strand the player.
func (t *trapSearch) wasteKeys(s state) {
	s, _, ahead, _ := t.gather(s, false)
	enoughKeys := s.spare >= s.held.lacks(t.smallLocks)
	s.room = slices.Min(ahead.list)
	if t.finish.endIn(ahead) >= 0 || enoughKeys || t.met[s] || t.stopped() {
		return
	}
	t.met[s] = true
	t.spend(stateCost + len(s.held))
	var locks []int
	for _, r := range ahead.list {
		for _, next := range t.rooms[r].out {
			if !ahead.has[next] {
				locks = append(locks, next)
			}
		}
	}
	slices.Sort(locks)
	for _, lock := range slices.Compact(locks) {
		next, can := t.enter(s, lock)
		if can && t.canFinish(next) {
			t.wasteKeys(next)
		} else if can {
			t.found(link{anyRoom, lock})
		}
	}
}

// oneWay reports whether a step between rooms cannot be taken back at once.
func (t *trapSearch) oneWay(from, to int) bool { return !t.joined[link{to, from}] }

// provenSafe is a quick proof that there is no trap, for a field whose keys are all kept. It shows
// that after each one-way step the player can finish with just the keys that it took to get there.
func (t *trapSearch) provenSafe(start state) bool {
	if t.smallLocks != nil || t.keyThings == 0 {
		return false
	}
	without := make([]*roomSet, t.keyThings)
	for name := range without {
		if t.stopped() {
			return false
		}
		without[name] = t.hope(start, func(r int) bool { return slices.Contains(t.in[r].needs, name) })
	}
	for _, from := range t.hope(start, nil).list {
		for _, to := range t.rooms[from].out {
			if t.safe.has[to] || !t.oneWay(from, to) {
				continue
			}
			s := t.begin(to)
			for name, reached := range without {
				if !reached.has[to] {
					s.held, _ = s.held.with([]int{name})
				}
			}
			if !t.canFinish(s) {
				return false
			}
		}
	}
	return !t.stopped()
}

// wander searches breadth first through all that a careless player can do, who takes only the keys
// that it steps on.
func (t *trapSearch) wander(start state) {
	t.met[start] = true
	for queue := []state{start}; len(queue) > 0 && !t.stopped(); queue = queue[1:] {
		s := queue[0]
		for _, r := range t.rooms[s.room].out {
			next, can := t.enter(s, r)
			if !can || t.met[next] {
				continue
			}
			final := !t.isOpen(s, r) || t.oneWay(s.room, r)
			if final && !t.canFinish(next) {
				t.found(link{s.room, r})
				continue
			}
			if t.keyThings > 0 {
				t.spend(stateCost + len(s.held))
			}
			t.met[next] = true
			queue = append(queue, next)
		}
	}
}

// report adds the traps to the result: the cells that the fatal steps lead into.
func (t *trapSearch) report(from origin) error {
	var spots []int
	for _, l := range t.links {
		to := t.at(l.to)
		if t.traps[link{t.at(l.from), to}] || t.traps[link{anyRoom, to}] {
			spots = append(spots, t.indexOf(l.to))
		}
	}
	slices.Sort(spots)
	spots = slices.Compact(spots)
	for _, c := range t.cellsOf(spots) {
		if len(t.starts) < 2 || !slices.Contains(t.result.Traps, c) {
			t.result.Traps = append(t.result.Traps, c)
		}
	}
	switch {
	case spots == nil && !t.stopped():
	case spots == nil && t.NoTraps:
		return t.giveUp("traps")
	case spots == nil:
		t.note("the search for traps used its budget before it found any, so there may be some; raise --key-budget to be sure")
	case t.NoTraps:
		t.failForTraps(from, spots)
	default:
		t.note(t.describeTrap(from, spots[0]))
		if t.stopped() {
			t.note(fmt.Sprintf("the search for traps stopped at %s, so there may be more", words.Count(len(spots), "trap")))
		}
	}
	return nil
}

func (t *trapSearch) describeTrap(from origin, spot int) string {
	outcome := "never finish"
	if t.finishes == nil {
		outcome = "never get back to the " + t.nameOfOrigin(from)
	}
	room := t.at(spot)
	switch {
	case t.in[room].smallLocks != nil:
		return fmt.Sprintf("a player who uses up a key on the lock at %s may %s", t.where(spot), outcome)
	case t.finish.ends.has[room] || t.finish.distance[room] > 0:
		return fmt.Sprintf("a player who steps into %s without the right keys can %s", t.where(spot), outcome)
	}
	return fmt.Sprintf("a player who steps into %s can %s", t.where(spot), outcome)
}

// failForTraps makes a problem of each room that is a trap. Closing its way in would mend it, and so
// might a tunnel out of what lies beyond.
func (t *trapSearch) failForTraps(from origin, spots []int) {
	rooms := t.roomsAt(spots)
	entries := map[int][]int{}
	for _, spot := range spots {
		entries[t.at(spot)] = append(entries[t.at(spot)], spot)
	}
	var problems []tilemap.Problem
	for _, r := range rooms {
		p := tilemap.Problem{Cause: t.describeTrap(from, entries[r][0]), Cells: t.cellsOf(entries[r])}
		if t.in[r].smallLocks == nil && len(problems) < mostExplained {
			p.Edits = append(t.waysOut(t.floorNear(r)), tilemap.Edit{Cells: p.Cells, Close: true})
		}
		problems = append(problems, p)
	}
	t.fail(stageTraps+len(problems), problems...)
}
