package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A prospect is a place or a marked cell that a jump from a search's home might get to. A survey skips
// the jumps that have no prospect left in range, which on open ground is most of them.
type prospect struct {
	motion.Box
	place int32 // or nowhere for a marked cell
	reach int64 // how far across a jump can go at its height
}

// Pruning is left off where the list would be long.
const (
	maxProspects     = 48
	maxProspectDepth = 24 * tile
)

// listProspects turns pruning on for a search from a place, if it can.
func (q *search) listProspects(home *place) {
	w := q.w
	depth := motion.Units(w.Rows) - home.Top
	if q.effort.hops > 0 || depth > maxProspectDepth || w.Any&motion.Spring != 0 || w.WallJumpY > 0 {
		return
	}
	area := q.envelope(home.Box)
	add := func(box motion.Box, id int32) {
		reach := q.rangeTo(box.Bottom - home.Top)
		listed := id != nowhere && slices.ContainsFunc(q.prospects, func(p prospect) bool { return p.place == id })
		if gap, _ := home.Gap(box); gap <= reach && !listed && len(q.prospects) <= maxProspects {
			q.prospects = append(q.prospects, prospect{box, id, reach})
		}
	}
	q.each(area, func(id int32, p *place) {
		if id != q.home {
			add(p.Box, id)
		}
	})
	if w.Any&(motion.Marked|motion.Locked) != 0 {
		w.Each(q.cellsTouchedFrom(area), motion.Marked|motion.Locked, q.has, func(p motion.Piece) {
			add(q.positionsTouching(p.Box()), nowhere)
		})
	}
	q.prunes = len(q.prospects) <= maxProspects
	q.area = area
}

// settle drops a place from the prospects.
func (q *search) settle(place int32) {
	q.prospects = slices.DeleteFunc(q.prospects, func(p prospect) bool { return p.place == place })
}

// hasProspect reports whether a flight that leaves home at some x may still find something. It is
// known to go to one side, or to either for a way of 0, and to stay below some height.
func (q *search) hasProspect(x, way, highest int64) bool {
	if !q.prunes {
		return true
	}
	for i := range q.prospects {
		p := &q.prospects[i]
		ahead := way > 0 && p.Right >= x-tile || way < 0 && p.Left <= x+tile || way == 0
		if ahead && p.Bottom >= highest && (span{p.Left, p.Right}).grown(p.reach).holds(x) {
			return true
		}
	}
	return false
}
