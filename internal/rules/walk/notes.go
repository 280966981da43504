package walk

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
)

// noteLoneMark says so if a yes means nothing, because the map has one exit and nothing else.
func (w *walk) noteLoneMark() {
	all := slices.Concat(w.starts, w.exits, w.goals, w.collectables)
	elsewhere := func(k *mark) bool { return k.cells[0] != all[0].cells[0] }
	if w.exits != nil && !w.isWorld && !w.Whole && !slices.ContainsFunc(all, elsewhere) {
		w.note(fmt.Sprintf("there is nothing to join the %s to: no other start, goal, exit or collectable", w.name(all[0])))
	}
}

// noteScenery names the mend for a map whose open cells must all be joined because it has no exit.
func (w *walk) noteScenery() {
	m := w.levels[0].Map
	switch {
	case w.Whole || !w.wantsEveryCell():
	case w.starts == nil && m.Legend().Version() >= 2:
		w.note(`with no start and no exit, every open cell must be joined; if some are scenery, ` + advice.TagWayIn)
	case w.starts != nil:
		w.note(`with no goal and no exit, every open cell must be joined; if the rest is scenery, ` + advice.StartIsExit)
	}
}

// noteDeadlyMarks names the first goal, exit or collectable that is reached from beside it because it kills.
func (w *walk) noteDeadlyMarks() {
	for _, k := range slices.Concat(w.goals, w.exits, w.collectables) {
		if w.openCells(k.cells) == nil && w.isDeadly(k.level, k.cells[0]) {
			w.note(fmt.Sprintf("the %s is in a deadly cell, so it counts as reached from beside it", w.name(k)))
			return
		}
	}
}

// noteLooseMaps names the mend for a world in which nothing leads from one map to another.
func (w *walk) noteLooseMaps() {
	if len(w.levels) > 1 && w.teleports == nil && w.across == nil {
		w.note(`no open cells of two maps touch, and nothing is tagged "teleport"; ` +
			`give each way between maps a tag such as "teleport:MAP,X,Y"`)
	}
}

// noteChosenOrigin says so if a field with no start passes only because the player begins in the right place.
func (q *quest) noteChosenOrigin(from origin) {
	if q.entrances == nil {
		if q.locks != nil {
			q.note("the map has no start and no exit, so the player is taken to begin at " + q.where(from.spots[0]))
		}
		return
	}
	q.left = q.budget / 4 // the verdict is settled, and this bounds the search for words
	asGood := q.safeRooms([]int{from.room})
	for _, other := range q.origins() {
		if asGood.has[other.room] || q.stopped() {
			continue
		}
		if _, missed := q.attempt(other); missed != nil {
			q.note(fmt.Sprintf("the player must come in by the right exit, such as the %s: from the %s, the %s cannot be reached",
				q.nameOfOrigin(from), q.nameOfOrigin(other), q.nameOf(missed[0])))
			return
		}
	}
}
