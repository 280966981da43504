package walk

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// An origin is a room in which the player may begin.
type origin struct {
	mark  *mark // the start or exit, or nil if the field has neither
	room  int
	spots []int
}

// origins returns the rooms in which the player may begin, each once.
func (w *walk) origins() []origin {
	var origins []origin
	if w.entrances == nil {
		for r, room := range w.rooms {
			if !w.isLocked(room.spot) {
				origins = append(origins, origin{room: r, spots: []int{room.spot}})
			}
		}
		return origins
	}
	found := map[int]int{} // the origin of each room
	for _, k := range w.entrances {
		for _, spot := range w.firstSpots(k) {
			r := w.at(spot)
			if _, ok := found[r]; !ok {
				found[r] = len(origins)
				origins = append(origins, origin{mark: k, room: r})
			}
			if o := &origins[found[r]]; o.mark == k {
				o.spots = append(o.spots, spot)
			}
		}
	}
	return origins
}

func (w *walk) roomsOf(origins []origin) []int {
	var rooms []int
	for _, o := range origins {
		rooms = append(rooms, o.room)
	}
	return rooms
}

func (f *Field) isLocked(spot int) bool {
	g := f.gates[f.indexOf(spot)]
	return g != nil && g.locks != nil
}

// firstSpots returns where a player who comes in by a mark can begin. If the mark is on a lock,
// that is beside it.
func (f *Field) firstSpots(k *mark) []int {
	var spots []int
	for _, spot := range k.spots {
		if f.isLocked(spot) {
			spots = f.moves(spots, spot)
		} else {
			spots = append(spots, spot)
		}
	}
	return slices.DeleteFunc(spots, f.isLocked)
}

// bestOrigins returns the origins from which most errands are reached if every lock is open, and
// the rooms that the first of them reaches. Of two that do equally well, the one that reaches more
// cells is better, so that a walled-off exit is blamed and not the rest of the map.
func (w *walk) bestOrigins(origins []origin) ([]origin, *roomSet) {
	best := origins[0]
	if len(origins) > 1 {
		best = w.widestOrigin(origins)
	}
	above := w.flood(w.newSet(best.room), backwards, nil)
	asGood := []origin{best}
	for _, o := range origins {
		if above.has[o.room] && o.room != best.room {
			asGood = append(asGood, o)
		}
	}
	return asGood, w.flood(w.newSet(best.room), forwards, nil)
}

func (w *walk) widestOrigin(origins []origin) origin {
	errandsIn := make([][]int, len(w.rooms))
	for i, e := range w.errands {
		for _, r := range e.rooms {
			errandsIn[r] = append(errandsIn[r], i)
		}
	}
	var best origin
	bestScore := []int{-1}
	covered, reached := w.newSet(), w.newSet()
	countedFor := make([]int, len(w.errands)) // the last origin, from 1, that reached each errand
	for i, o := range slices.SortedStableFunc(slices.Values(origins), func(a, b origin) int { return a.room - b.room }) {
		if covered.has[o.room] || w.cancelled() {
			continue // an earlier origin reaches this one, and so all that it reaches
		}
		reached.clear()
		reached.add(o.room)
		errands, cells := 0, 0
		for _, r := range w.flood(reached, forwards, nil).list {
			covered.add(r)
			cells += w.rooms[r].size
			for _, e := range errandsIn[r] {
				if countedFor[e] != i+1 {
					countedFor[e] = i + 1
					errands++
				}
			}
		}
		if score := []int{errands, cells}; slices.Compare(score, bestScore) > 0 {
			best = o
			bestScore = score
		}
	}
	return best
}

// target returns the errand that the path leads to: the first goal or else the farthest exit. With
// no other exit, it is the farthest collectable or other errand. It reports false if there is no errand at all.
func (w *walk) target(from origin) (errand, bool) {
	if w.goals != nil {
		return w.errands[0], true
	}
	var best errand
	bestScore := []int{-1}
	for _, e := range w.errands {
		rank := 0
		switch {
		case e.mark == nil || slices.Contains(e.mark.spots, from.spots[0]):
		case e.mark.Tag == tilemap.Exit || e.mark.Tag == tagTeleport:
			rank = 2
		default:
			rank = 1
		}
		score := []int{rank, w.grid.Distance(w.cellOf(from.spots[0]), w.cellOf(e.cell))}
		if slices.Compare(score, bestScore) > 0 {
			best = e
			bestScore = score
		}
	}
	return best, w.errands != nil
}

// nameOfOrigin names an origin for a message.
func (w *walk) nameOfOrigin(o origin) string {
	if o.mark == nil {
		return "open cell at " + w.where(o.spots[0])
	}
	return w.name(o.mark)
}
