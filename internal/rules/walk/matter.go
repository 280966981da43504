package walk

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// judgeLocks fails the field for each door that does not matter: one that could stay shut for ever,
// and the player would still get to every errand and every small key. A door is the locks of one name
// that touch one another.
func (q *quest) judgeLocks(from origin) {
	start := q.begin(from.room)
	withAll := q.hope(start, nil)
	wanted := slices.Clone(q.errands)
	for _, k := range q.keys {
		if e := q.errandOf(k); k.Value == "" && withAll.hasAny(e.rooms) {
			wanted = append(wanted, e)
		}
	}
	judged := q.newSet()
	for _, k := range q.locks {
		rooms := q.roomsOfLock(k)
		if len(rooms) == 0 || judged.has[rooms[0]] || q.cancelled() {
			continue
		}
		door := q.flood(q.newSet(rooms...), forwards, func(r int) bool { return q.hasLock(r, k.Value) })
		for _, r := range door.list {
			judged.add(r)
		}
		if missedIn(wanted, q.hope(start, func(r int) bool { return door.has[r] })) == nil {
			q.fail(1, tilemap.Problem{
				Cause: fmt.Sprintf("the %s does not matter: everything can be reached without opening it", q.name(k)),
				Cells: q.cellsOf(k.cells),
				Edits: q.closeBypass(door),
			})
		}
	}
}

func (q *quest) hasLock(room int, name string) bool {
	g := q.gates[q.indexOf(q.rooms[room].spot)]
	return g != nil && slices.ContainsFunc(g.locks, func(k *mark) bool { return k.Value == name })
}

// closeBypass suggests closing each narrow place on the shortest way round a door, if there is one.
func (q *quest) closeBypass(door *roomSet) []tilemap.Edit {
	var beside []int
	for _, r := range door.list {
		beside = q.moves(beside, q.rooms[r].spot)
	}
	beside = slices.DeleteFunc(beside, func(spot int) bool { return door.has[q.at(spot)] })
	if len(beside) < 2 || q.isWorld {
		return nil
	}
	from := beside[0]
	distance := func(spot int) int { return q.grid.Distance(q.cellOf(from), q.cellOf(spot)) }
	to := slices.MaxFunc(beside, func(a, b int) int { return distance(a) - distance(b) })
	path := q.extendBy([]int{from}, func(spot int) bool { return spot == to }, func(r int) bool { return !door.has[r] })

	var edits []tilemap.Edit
	for _, spot := range path {
		if spot != from && spot != to && q.isNarrow(q.indexOf(spot)) && len(edits) < tunnelChoices {
			edits = append(edits, tilemap.Edit{Cells: q.cellsOf([]int{spot}), Close: true})
		}
	}
	return edits
}

// isNarrow reports whether a cell lies between two closed cells.
func (f *Field) isNarrow(cell int) bool {
	edges := f.ground.Edges(cell)
	half := len(edges) / 2
	for i := range half {
		if !f.ground.Open[f.ground.Next(cell, edges[i])] && !f.ground.Open[f.ground.Next(cell, edges[i+half])] {
			return true
		}
	}
	return false
}
