package walk

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// isReversible reports whether every step between the rooms that can be reached from one can be taken back.
func (q *quest) isReversible(from int) bool {
	for _, r := range q.flood(q.newSet(from), forwards, nil).list {
		q.spend(8 * len(q.rooms[r].out))
		for _, next := range q.rooms[r].out {
			if !q.joined[link{next, r}] {
				return false
			}
		}
	}
	return true
}

// finishSpots returns the spots in which the player has finished: those of the goals or, for a player
// who began at a start, of the exits that lead off the field. It returns nil if there are none.
func (w *walk) finishSpots() []int {
	var spots []int
	for _, k := range w.goals {
		spots = append(spots, k.spots...)
	}
	if w.goals != nil || w.starts == nil {
		return spots
	}
	for _, k := range w.exits {
		if !k.leadsOn {
			spots = append(spots, k.spots...)
		}
	}
	return spots
}

func (q *quest) startFrom(from origin) {
	q.home = from.room
	q.reversible = q.isReversible(from.room)
}

// attempt searches from one origin. It returns the plan of a run that takes every collectable and
// finishes, or nil if there is none, and the errands that no order gets to.
func (q *quest) attempt(from origin) (plan []int, missed []errand) {
	q.startFrom(from)
	q.seen = q.newSet()
	defer func() { q.seen = nil }()
	start := q.begin(from.room)
	plan, _ = q.win(start, q.newAim(q.finishes, true))
	slices.Reverse(plan)
	hope := q.hope(start, nil)
	for _, e := range q.errands {
		if q.seen.hasAny(e.rooms) {
			continue
		}
		if !hope.hasAny(e.rooms) {
			missed = append(missed, e)
			continue
		}
		if !q.stopped() {
			if _, won := q.win(start, q.newAim(e.rooms, false)); won {
				continue
			}
		}
		plan = nil
		if !q.stopped() {
			missed = append(missed, e)
		}
	}
	return plan, missed
}

// judge passes the field if the player can win from one of the origins, each of which reaches every
// errand when all locks are open.
func (q *quest) judge(origins []origin) error {
	origins = q.distinct(origins)
	var firstMissed []errand
	for i, from := range origins {
		plan, missed := q.attempt(from)
		if plan != nil && missed == nil {
			return q.accept(from, plan)
		}
		if i == 0 {
			firstMissed = missed
		}
		lastChance := i == len(origins)-1 && missed != nil
		if q.stopped() && !lastChance {
			return q.giveUp("an order of keys and locks")
		}
	}
	q.startFrom(origins[0])
	q.explainLocks(origins[0], firstMissed)
	if q.entrances == nil {
		q.note("the map has no start and no exit, so every open cell was tried as the start")
	}
	return nil
}

// distinct leaves out each origin that an earlier one gets to through no lock, since it can do no better.
func (q *quest) distinct(origins []origin) []origin {
	var kept []origin
	covered := q.newSet()
	for _, o := range origins {
		if covered.has[o.room] {
			continue
		}
		kept = append(kept, o)
		covered.list = nil // the rooms found so far have been flooded from
		covered.add(o.room)
		q.flood(covered, forwards, q.isUnlocked)
	}
	return kept
}

// giveUp fails the field because the budget has run out.
func (q *quest) giveUp(what string) error {
	err := q.limitError(what)
	var cells []int
	for _, k := range q.locks {
		cells = append(cells, k.cells[0])
	}
	q.fail(stageLocks+len(cells), tilemap.Problem{Cause: err.Cause, Cells: q.cellsOf(cells)})
	return err
}

// accept finishes the verdict on a field that can be won.
func (q *quest) accept(from origin, plan []int) error {
	if q.result.Path == nil {
		if err := q.prove(from, plan); err != nil {
			return err
		}
	}
	if err := q.judgeTraps(from); err != nil {
		return err
	}
	if q.LocksMatter && q.result.Problems == nil {
		q.judgeLocks(from)
	}
	if q.Tour && q.starts == nil && q.result.Problems == nil {
		q.noteChosenOrigin(from)
	}
	return nil
}
