package lg

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A proof decides positions of a lone evader. It is alpha-beta over the moves of a [Guide], and
// saves work in two ways that need the zones' sets. It remembers the evader's cells in bundles,
// one for each placing of the pursuers. And it drops a move that loses a local zone.
type proof struct {
	*Guide
	evader *atlas // of the evader's own moves
	ahead  int    // how many turns a local zone is translated; at least 1

	prover  *search.Prover
	first   search.Memo[int32] // for each placing of the pursuers, one more than the index of its latest bundle
	bundles []bundle
	known   []uint64 // two sets for each bundle: the cells where the evader is caught, and where it lasts
	erased  int64    // the field's count when the bundles were begun
	refuges []int32  // for each place, the step from it that last saved the evader
	plies   []ply
	local   []uint64 // scratch sets for local zones
}

// A bundle is what is known of one placing of the pursuers, who are to move and have some turns left.
type bundle struct {
	turns int32
	next  int32 // one more than the index of the placing's bundle before this one
}

// A ply is the scratch space of one depth of the search.
type ply struct {
	moves []int32
	sets  []uint64
}

func newProof(g *Guide, ahead int) *proof {
	return &proof{Guide: g, ahead: ahead, evader: g.atlasOf(g.Pieces[game.Evaders][0].Reach), erased: -1}
}

// forget drops all that has been proven.
func (p *proof) forget() {
	p.first.Clear()
	p.bundles = p.bundles[:0]
	p.known = p.known[:0]
	p.refuges = resized(p.refuges, len(p.cells))
	for i := range p.refuges {
		p.refuges[i] = -1
	}
	p.local = resized(p.local, (p.ahead+1)*p.words)
	p.erased = p.erasures
}

// Bytes returns the memory of what has been proven.
func (p *proof) Bytes() int64 { return p.first.Bytes() + 2*8*int64(len(p.known)+len(p.bundles)) }

// Decide reports whether the pursuers force a capture within some turns. If it is their move and
// they do, it also returns the position after that move, which is valid until the next call.
func (p *proof) Decide(prover *search.Prover, s game.Side, at []int32, turns int) (won bool, next []int32) {
	p.prover = prover
	if !p.closed {
		prover.Stop(p.widen(turns))
	}
	if p.erased != p.erasures {
		p.forget()
	}
	if s == game.Evaders {
		return p.evade(at, turns, 0), nil
	}
	next = p.pursue(at, turns, 0)
	return next != nil, next
}

// movesAt returns the guide's moves, in the list of a depth.
func (p *proof) movesAt(depth int, s game.Side, at []int32, turns int) []int32 {
	if depth == len(p.plies) {
		p.plies = append(p.plies, ply{})
	}
	moves, err := p.Within(p.plies[depth].moves[:0], s, at, turns)
	p.prover.Stop(err)
	p.plies[depth].moves = moves
	return moves
}

func (p *proof) trace(depth int, from, to []int32) {
	if p.prover.Trace != nil {
		p.prover.Trace(depth, from, to)
	}
}

// pursue returns the position after a move that captures within some turns, or nil.
func (p *proof) pursue(at []int32, turns, depth int) []int32 {
	if !p.prover.Enter() || turns == 0 {
		return nil
	}
	failed := false // The first move mostly wins, so local zones are looked at only once one has failed.
	for moves := p.movesAt(depth, game.Pursuers, at, turns); len(moves) > 0; moves = moves[p.Size:] {
		next := moves[:p.Size]
		sure := next[p.K] == game.Captured || turns == 2 && p.exact
		if !sure && failed && p.losesLocalZone(next, turns-1) {
			continue
		}
		p.trace(depth, at, next)
		if sure || p.evade(next, turns-1, depth+1) {
			return next
		}
		failed = true
		if p.prover.Err() != nil {
			break
		}
	}
	return nil
}

// evade reports whether every reply of the evader is captured within some turns.
func (p *proof) evade(at []int32, turns, depth int) bool {
	if !p.prover.Enter() || turns == 0 {
		return false
	}
	replies := p.movesAt(depth, game.Evaders, at, turns)
	sets := resized(p.plies[depth].sets, 2*p.words)
	p.plies[depth].sets = sets
	caught, lasting := sets[:p.words], sets[p.words:2*p.words]
	p.recall(at, turns, caught, lasting)
	if p.Out(at) || p.hasSafeReply(replies, lasting) {
		return false
	}
	p.promoteRefuge(replies, at[p.K])
	for ; len(replies) > 0; replies = replies[p.Size:] {
		next := replies[:p.Size]
		cell := next[p.K]
		if cell == game.Captured || has(caught, p.place[cell]) {
			continue
		}
		p.trace(depth, at, next)
		winning := p.pursue(next, turns, depth+1)
		if winning == nil {
			p.refuges[p.place[at[p.K]]] = cell
			p.remember(at, turns, p.place[cell], false)
			return false
		}
		p.remember(at, turns, p.place[cell], true)
		p.settleAlike(winning, turns, replies[p.Size:], caught, lasting)
	}
	return p.prover.Err() == nil
}

// hasSafeReply reports whether some reply leaves by an exit, or is already known to last.
func (p *proof) hasSafeReply(replies []int32, lasting []uint64) bool {
	for i := p.K; i < len(replies); i += p.Size {
		if c := replies[i]; c == game.Escaped || c >= 0 && has(lasting, p.place[c]) {
			return true
		}
	}
	return false
}

// promoteRefuge brings to the front the step that last saved an evader on the same cell.
func (p *proof) promoteRefuge(replies []int32, from int32) {
	refuge := p.refuges[p.place[from]]
	for i := p.K; i < len(replies) && refuge >= 0; i += p.Size {
		if replies[i] != refuge {
			continue
		}
		for ; i > p.K; i -= p.Size {
			replies[i] = replies[i-p.Size]
		}
		replies[p.K] = refuge
		return
	}
}

// settleAlike adds to caught the later replies that a winning move also answers, because every
// step from them is already known to be caught after that move. The last set is scratch space.
func (p *proof) settleAlike(winning []int32, turns int, replies []int32, caught, after []uint64) {
	if !p.exact || turns < 2 || len(replies) == 0 {
		return
	}
	p.recall(winning, turns-1, after, p.local[:p.words])
	for i, c := range winning[:p.K] {
		unite(after, p.reached(i, c, 1))
	}
	for ; len(replies) > 0; replies = replies[p.Size:] {
		if c := replies[p.K]; !has(caught, p.place[c]) && covers(after, p.evader.within(c, 1)) {
			put(caught, p.place[c])
			p.remember(replies, turns, p.place[c], true)
		}
	}
}

// recall fills two sets with the evader's cells that are known to be caught within some turns
// by a placing of the pursuers, and with those that are known to last.
func (p *proof) recall(at []int32, turns int, caught, lasting []uint64) {
	clear(caught)
	clear(lasting)
	for i := p.first.Get(p.Key(game.Pursuers, at[:p.K])); i > 0; i = p.bundles[i-1].next {
		sets := p.known[int(i-1)*2*p.words:]
		if int(p.bundles[i-1].turns) <= turns {
			unite(caught, sets)
		}
		if int(p.bundles[i-1].turns) >= turns {
			unite(lasting, sets[p.words:])
		}
	}
}

// remember notes whether a placing of the pursuers catches an evader at a place within some turns.
func (p *proof) remember(at []int32, turns int, place int32, caught bool) {
	if p.prover.Err() != nil {
		return
	}
	first := p.first.At(p.Key(game.Pursuers, at[:p.K]))
	i := *first
	for i > 0 && int(p.bundles[i-1].turns) != turns {
		i = p.bundles[i-1].next
	}
	if i == 0 {
		p.bundles = append(p.bundles, bundle{turns: int32(turns), next: *first})
		p.known = append(p.known, make([]uint64, 2*p.words)...)
		i = int32(len(p.bundles))
		*first = i
	}
	sets := p.known[int(i-1)*2*p.words:]
	if !caught {
		sets = sets[p.words:]
	}
	put(sets, place)
}
