package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/game"
	"github.com/quarry-maps/quarry/internal/search"
)

// A hunt is what the pursuers remember of one chase, to tell when it has stalled.
type hunt struct {
	evader    int32
	least     int32 // the least value so far
	age, idle int   // turns in all, and since that value
	cordon    *cordon
}

const mostHunts = 4096

// keepOn makes three pursuers or more guard paths once the search has stalled, or has
// had half as many turns as there are cells. They go back to it for a sure capture.
func (p *Player) keepOn(d *Decision, at []int32) {
	if p.K < 3 || p.Pieces[game.Evaders][0].Gait != game.Walker {
		return
	}
	h := p.huntAt(at)
	if h.age, h.idle = h.age+1, h.idle+1; d.Choices[0].Value < h.least {
		h.least, h.idle = d.Choices[0].Value, 0
	}
	stalled := h.cordon != nil || h.idle > 16+2*int(h.least/search.Turn) || h.age > len(p.Cells)/2
	if sure := slices.IndexFunc(d.Choices, func(c search.Choice) bool { return c.Sure }); stalled && sure >= 0 {
		d.put(d.Reason, d.Choices[sure])
		h.cordon, h.age = nil, len(p.Cells)
	} else if stalled {
		if h.cordon == nil {
			h.cordon = newCordon(p.Walk, p.atlas.Of(p.Walk))
		}
		if to := h.cordon.move(at[:p.K], at[p.K]); to != nil {
			d.put(Guarding, search.Choice{Next: p.Add(nil, game.Pursuers, at, to), Value: d.Choices[0].Value})
		} else {
			*h = hunt{least: game.Far}
		}
	}
	if h.evader = at[p.K]; len(p.hunts) >= mostHunts {
		clear(p.hunts)
	}
	p.hunts[p.Key(game.Pursuers, d.Choices[0].Next[:p.K])] = h
}

// huntAt returns the hunt that led to a position, or a new one.
func (p *Player) huntAt(at []int32) *hunt {
	key := p.Key(game.Pursuers, at[:p.K])
	h := p.hunts[key]
	if delete(p.hunts, key); h == nil || !p.Walk.Allows(h.evader, at[p.K]) {
		return &hunt{least: game.Far}
	}
	return h
}
