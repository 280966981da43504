package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A hunt is what the pursuers remember of one chase, to tell when it has stalled.
type hunt struct {
	evader         int32
	age            int
	overall, spell progress // of the whole hunt, and since a pursuer last pressed
	pressing       int      // one more than the pursuer that presses, or 0
	cordon         *cordon
}

// A progress is the least value so far, and how many turns ago that was.
type progress struct {
	least int32
	idle  int
}

func (p *progress) note(value int32) {
	if p.idle++; value < p.least-search.Turn/2 || p.least == 0 {
		*p = progress{least: value}
	}
}

const (
	mostHunts = 4096
	patience  = 6  // turns without progress, after which a pursuer presses
	near      = 12 // the distance up to which it does so, from where the search can see
)

// keepOn overrules a search that has stalled.
func (p *Player) keepOn(d *Decision, at []int32) {
	h := p.huntAt(at)
	h.age++
	h.overall.note(d.Choices[0].Value)
	h.spell.note(d.Choices[0].Value)
	stalled := h.cordon != nil || h.overall.idle > 16+4*int(h.overall.least/search.Turn) || h.age > len(p.Cells)/2
	if stalled && p.K >= 3 && p.Pieces[game.Evaders][0].Gait == game.Walker {
		p.surround(h, d, at)
	} else if !d.Choices[0].Sure && (h.pressing > 0 || h.spell.idle > patience) {
		p.press(h, d, at)
	}
	if h.evader = at[p.K]; len(p.hunts) >= mostHunts {
		clear(p.hunts)
	}
	p.hunts[p.Key(game.Pursuers, d.Choices[0].Next[:p.K])] = h
}

// press sends in the far pursuer that is least missed. On a large board a search is
// shallow, and would wait for ever where each step forward widens the zone.
func (p *Player) press(h *hunt, d *Decision, at []int32) {
	far := func(i int) bool { return p.lines.post(i, at[i], at[p.K]).gap > near }
	if h.pressing == 0 {
		least := game.Far
		for i := range p.K {
			without := slices.Clone(at)
			if without[i] = at[(i+1)%p.K]; far(i) {
				if score := p.lines.Score(game.Pursuers, without); score < least {
					h.pressing, least = i+1, score
				}
			}
		}
	}
	if h.pressing == 0 || !far(h.pressing-1) {
		h.pressing, h.spell = 0, progress{}
		return
	}
	p.sendIn(h.pressing-1, Pressing, d, at)
}

// surround makes the pursuers guard paths, until the search finds a sure capture.
func (p *Player) surround(h *hunt, d *Decision, at []int32) {
	if sure := slices.IndexFunc(d.Choices, func(c search.Choice) bool { return c.Sure }); sure >= 0 {
		d.put(d.Reason, d.Choices[sure])
		h.cordon, h.age = nil, len(p.Cells)
		return
	}
	if h.cordon == nil {
		h.cordon = newCordon(p.Walk, p.atlas.Of(p.Walk))
	}
	if to := h.cordon.move(at[:p.K], at[p.K]); to != nil {
		d.put(Guarding, search.Choice{Next: p.Add(nil, game.Pursuers, at, to), Value: d.Choices[0].Value})
	} else {
		*h = hunt{}
	}
}

// huntAt returns the hunt that led to a position, or a new one.
func (p *Player) huntAt(at []int32) *hunt {
	key := p.Key(game.Pursuers, at[:p.K])
	h := p.hunts[key]
	if delete(p.hunts, key); h == nil || !p.Pieces[game.Evaders][0].Reach.Allows(h.evader, at[p.K]) {
		return &hunt{}
	}
	return h
}
