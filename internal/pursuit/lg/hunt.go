package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A hunt is what the pursuers remember of one chase. It serves one principle against stalling:
// the estimate of the turns that are left must keep falling, and the longer it has not, the wider
// the view by which the pursuers move. At first they only avoid the positions that they have been
// in since. Then they look at the whole board. At last they form a cordon, which needs no estimate,
// because each of its paths leaves the evader fewer cells.
type hunt struct {
	record  int32   // the least estimate so far; 0 at first
	idle    int32   // turns since then
	promise int32   // the turns that are left of a capture that was sure; 0 if none was
	stalled bool    // the hunt has run out of patience at some time
	played  []int32 // hashes of the latest positions since the record
	mains   []int32 // the main trajectories of the paper's zones, as the network writes them
	guards  []int32 // the cordon, as it writes itself
}

// The numbers at the head of a written hunt. Its three lists follow.
const (
	headEvader = iota
	headRecord
	headIdle
	headPromise
	headStalled
	headPlayed
	headMains
	headLength
)

const (
	patience   = 8 // idle turns that are allowed beyond the estimate
	mostPlayed = 64
)

// read takes the hunt from memory. It begins a new one if what is there makes no sense, or if the
// evader is where it cannot have gone, as happens to a guess in fog.
func (h *hunt) read(memory *[]int32, t *search.Tree, evader int32) {
	*h = hunt{played: slices.Grow(h.played[:0], mostPlayed), mains: h.mains[:0], guards: h.guards[:0]}
	if memory == nil || len(*memory) < headLength {
		return
	}
	head, lists := (*memory)[:headLength], (*memory)[headLength:]
	if slices.Min(head) < 0 || slices.Max(head) >= game.Far || !t.Pieces[game.Evaders][0].Reach.Allows(evader, head[headEvader]) {
		return
	}
	played, mains := int(head[headPlayed]), int(head[headMains])
	if played > mostPlayed || played+mains > len(lists) || !validGuards(lists[played+mains:], t) {
		return
	}
	h.record = head[headRecord]
	h.idle = head[headIdle]
	h.promise = head[headPromise]
	h.stalled = head[headStalled] == 1
	h.played = append(h.played, lists[:played]...)
	h.mains = append(h.mains, lists[played:][:mains]...)
	h.guards = append(h.guards, lists[played+mains:]...)
}

// write adds the move that is played, and puts the hunt in memory.
func (h *hunt) write(memory *[]int32, move search.Choice, evader int32) {
	if memory == nil {
		return
	}
	if len(h.played) == mostPlayed {
		h.played = slices.Delete(h.played, 0, 1)
	}
	h.played = append(h.played, search.Hash(move.Next))
	head := [headLength]int32{
		headEvader: evader,
		headRecord: h.record,
		headIdle:   h.idle,
		headPlayed: int32(len(h.played)),
		headMains:  int32(len(h.mains)),
	}
	if move.Sure {
		head[headPromise] = max(0, move.Value/search.Turn-1)
	}
	if h.stalled {
		head[headStalled] = 1
	}
	written := slices.Grow((*memory)[:0], headLength+mostPlayed)
	written = append(written, head[:]...)
	written = append(written, h.played...)
	written = append(written, h.mains...)
	written = append(written, h.guards...)
	*memory = written
}

// renew begins the count of idle turns again, from an estimate.
func (h *hunt) renew(record int32) {
	h.record = record
	h.idle = 0
	h.played = h.played[:0]
	h.guards = h.guards[:0]
}

// keepOn overrules a search whose estimate is not falling.
func (p *Player) keepOn(at []int32) {
	h := &p.hunt
	best := p.decision.Choices[0]
	if h.record == 0 || best.Value <= h.record-search.Turn/2 || p.Over(best.Next) {
		h.renew(best.Value)
		return
	}
	h.idle = min(h.idle+1, search.Endless)
	turns := best.Value / search.Turn
	if best.Sure && turns <= h.promise {
		return // The promise falls, and that too must end.
	}
	if h.idle > patience && len(h.guards) == 0 && !best.Sure {
		turns = max(turns, p.headOff(at))
	}
	if (len(h.guards) > 0 || h.idle > patience+turns) && p.surround(at) || p.decision.Reason == HeadingOff {
		return
	}
	fresh := slices.IndexFunc(p.decision.Choices, func(c search.Choice) bool { return !slices.Contains(h.played, search.Hash(c.Next)) })
	if fresh > 0 {
		p.put(p.decision.Reason, p.decision.Choices[fresh])
	}
}

// surround plays the cordon's move, and reports whether there is one. If not, the hunt begins anew.
// Two pursuers first get the chance of a plan.
func (p *Player) surround(at []int32) bool {
	h := &p.hunt
	mayPlan := !h.stalled && p.lines.plan == nil && plannable(p.Tree)
	h.stalled = true
	if !mayPlan && p.K > 1 && !p.Lazy && len(p.Exits) == 0 {
		if to := p.cordon.move(at, &h.guards); to != nil {
			p.put(Guarding, p.choice(game.Pursuers, at, to, p.decision.Choices[0].Value))
			return true
		}
	}
	h.renew(0)
	return false
}
