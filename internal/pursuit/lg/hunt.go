package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A hunt is what the pursuers remember of one chase. It serves one principle against stalling:
// each move must bring something new. That is a lower estimate than any before or, failing that,
// a position that they have not been in since. When they have gone without a lower estimate for
// longer than the estimate itself, they can no longer be trusted to find one, and a cordon makes
// the progress: each of its paths leaves the evader fewer cells than it has ever had.
type hunt struct {
	record  int32   // the least estimate so far; 0 at first
	idle    int32   // turns since then
	stalled bool    // the hunt has been idle at some time
	played  []int32 // hashes of the latest positions since then
	mains   []int32 // the main trajectories of the paper's zones, as the network writes them
	guards  []int32 // the cordon, as it writes itself
}

const (
	patience   = 8 // idle turns that are allowed beyond the estimate
	mostPlayed = 64
	huntHead   = 5 // numbers before the lists in a written hunt
)

// read takes the hunt from memory. Whatever makes no sense there gives a new hunt.
func (h *hunt) read(memory *[]int32, t *search.Tree) {
	*h = hunt{played: h.played[:0], mains: h.mains[:0], guards: h.guards[:0]}
	if memory == nil || len(*memory) < huntHead {
		return
	}
	head, lists := (*memory)[:huntHead], (*memory)[huntHead:]
	if slices.Min(head) < 0 || slices.Max(head) > 2*search.Endless {
		return
	}
	played, mains := int(head[3]), int(head[4])
	if played > mostPlayed || played+mains > len(lists) || !validGuards(lists[played+mains:], t) {
		return
	}
	h.record = head[0]
	h.idle = head[1]
	h.stalled = head[2] == 1
	h.played = append(slices.Grow(h.played, mostPlayed), lists[:played]...)
	h.mains = append(h.mains, lists[played:][:mains]...)
	h.guards = append(h.guards, lists[played+mains:]...)
}

// write adds the position that is moved to, and puts the hunt in memory.
func (h *hunt) write(memory *[]int32, next []int32) {
	if memory == nil {
		return
	}
	if len(h.played) == mostPlayed {
		h.played = slices.Delete(h.played, 0, 1)
	}
	h.played = append(h.played, search.Hash(next))
	stalled := int32(0)
	if h.stalled {
		stalled = 1
	}
	written := slices.Grow((*memory)[:0], huntHead+mostPlayed)
	written = append(written, h.record, h.idle, stalled, int32(len(h.played)), int32(len(h.mains)))
	written = append(written, h.played...)
	written = append(written, h.mains...)
	*memory = append(written, h.guards...)
}

// keepOn overrules a search whose move brings nothing new.
func (p *Player) keepOn(at []int32) {
	h := &p.hunt
	best := p.decision.Choices[0]
	if p.decision.Reason == Distant || best.Sure || h.record == 0 || best.Value <= h.record-search.Turn/2 {
		if p.decision.Reason != Distant && (h.record == 0 || best.Value < h.record) {
			h.record = best.Value
		}
		h.idle = 0
		h.played = h.played[:0]
		h.guards = h.guards[:0]
		return
	}
	h.idle = min(h.idle+1, search.Endless)
	if h.idle > patience+h.record/search.Turn && p.surround(at) {
		return
	}
	fresh := slices.IndexFunc(p.decision.Choices, func(c search.Choice) bool { return !slices.Contains(h.played, search.Hash(c.Next)) })
	if fresh > 0 {
		p.put(p.decision.Reason, p.decision.Choices[fresh])
	}
}

// surround plays the cordon's move, and reports whether there is one. If not, the hunt begins anew.
func (p *Player) surround(at []int32) bool {
	h := &p.hunt
	if !h.stalled && p.lines.plan == nil && plannable(p.Tree) {
		h.stalled = true // A plan may do.
	} else if p.K > 1 && !p.Lazy && len(p.Exits) == 0 {
		h.stalled = true
		if to := p.cordon.move(at, &h.guards); to != nil {
			p.put(Guarding, p.choice(game.Pursuers, at, to, p.decision.Choices[0].Value))
			return true
		}
	}
	h.record = 0
	h.idle = 0
	h.guards = h.guards[:0]
	return false
}
