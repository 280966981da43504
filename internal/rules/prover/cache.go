package prover

import (
	"fmt"
	"hash/maphash"
	"sync"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A Cache keeps the moves from each place, and the legs of runs, with a hash of the cells that their search could see. A
// generator that redraws a window then pays only for the places near it. A cache never changes a
// result, and goroutines may share one. The zero value is empty.
type Cache struct {
	lock    sync.Mutex
	entries map[cacheKey][]cacheEntry
}

const (
	maxCachedPlaces = 1 << 12 // The cache is emptied when it has this many.
	maxVariants     = 4       // of the cells round one place
	maxCachedCells  = 1 << 20 // A larger map is not cached.
)

type cacheKey struct {
	world  uint64
	place  place
	has    motion.Inventory
	effort int
	window span

	// These are for a leg.
	from     motion.Body
	hint     hint
	to       place
	end      int32
	maxJumps uint8
}

type cacheEntry struct {
	area  motion.Box
	hash  uint64
	moves []move
	leg   *leg
	steps int64 // what the search cost, which is charged again so that budgets do not depend on the cache
}

// A fingerprint gives a hash of any rectangle of a world's cells in constant time.
type fingerprint struct {
	world uint64   // of all that is not in the cells
	sums  []uint64 // for each corner, the sum of the hashes of the cells above it and to its left
}

var hashSeed = maphash.MakeSeed()

func (p *Prover) takeFingerprint() {
	w := p.w
	if p.Cache == nil || len(w.Cells) > maxCachedCells {
		return
	}
	details := make([]uint64, len(w.Details))
	for i, d := range w.Details[1:] {
		details[i+1] = maphash.String(hashSeed, fmt.Sprint(d))
	}
	type settings struct {
		tuning        motion.Tuning
		columns, rows int
		keys, locks   motion.Inventory
		kinds         motion.Flags
		steepest      int64
		ends          int32
	}
	const kinds = motion.Ladder | motion.Water | motion.Marked | motion.Spring | motion.Locked
	f := &fingerprint{sums: make([]uint64, (w.Columns+1)*(w.Rows+3))}
	f.world = maphash.Comparable(hashSeed, settings{w.Tuning, w.Columns, w.Rows, w.Keys, w.Locks, w.Any & kinds, w.Steepest, p.Ends})
	stride := w.Columns + 1
	for y := range w.Rows + 2 {
		var row uint64
		for x := range w.Columns {
			i := y*w.Columns + x
			row += mix(mix(mix(1, int64(i)), int64(w.Cells[i])), int64(details[w.DetailOf[i]]))
			f.sums[(y+1)*stride+x+1] = f.sums[y*stride+x+1] + row
		}
	}
	p.fingerprint = f
}

// hashNear returns the hash of the cells that a body at any position in an area can depend on.
func (p *Prover) hashNear(area motion.Box) uint64 {
	w := p.w
	marginX := tile + max(w.Run, w.Dash, w.Climb, w.Swim)
	marginY := tile + max(w.Fall, w.SlopeStep(marginX))
	left := max(0, motion.CellOf(area.Left-marginX))
	right := min(w.Columns, motion.CellOf(area.Right+w.Width+marginX)+1)
	top := min(max(-1, motion.CellOf(area.Top-w.Height-marginY-p.fastestRise)), w.Rows) + 1
	bottom := min(max(-1, motion.CellOf(area.Bottom+marginY)), w.Rows) + 2
	sums := p.fingerprint.sums
	stride := w.Columns + 1
	return sums[bottom*stride+right] - sums[top*stride+right] - sums[bottom*stride+left] + sums[top*stride+left]
}

func (p *Prover) cacheKey(n *node, effort int, window span) (key cacheKey, cacheable bool) {
	if p.fingerprint == nil || n.start != nil {
		return key, false
	}
	return cacheKey{world: p.fingerprint.world, place: p.places[n.place], has: n.has, effort: effort, window: window}, true
}

// legKey returns the key of a leg. One that depends on which items are taken is not cached.
func (p *Prover) legKey(n *node, h hint, l *leg) (key cacheKey, cacheable bool) {
	if p.fingerprint == nil || n.start != nil || p.Targets > p.Ends {
		return key, false
	}
	key = cacheKey{world: p.fingerprint.world, place: p.places[n.place], has: l.has, effort: -1}
	key.from = l.from
	key.hint = h
	key.maxJumps = l.maxJumps
	if l.to < 0 {
		key.end = l.to
	} else {
		key.to = p.places[l.to]
	}
	return key, true
}

// recall returns the outcome of an earlier search that saw the same cells, and charges for it.
func (p *Prover) recall(key cacheKey) (entry cacheEntry, found bool) {
	p.Cache.lock.Lock()
	defer p.Cache.lock.Unlock()
	for _, e := range p.Cache.entries[key] {
		if e.hash == p.hashNear(e.area) && p.steps+e.steps < p.limit {
			p.spend(e.steps)
			return e, true
		}
	}
	return entry, false
}

func (p *Prover) remember(key cacheKey, e cacheEntry) {
	e.hash = p.hashNear(e.area)
	c := p.Cache
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.entries == nil || len(c.entries) >= maxCachedPlaces {
		c.entries = map[cacheKey][]cacheEntry{}
	}
	variants := c.entries[key]
	if len(variants) == maxVariants {
		variants = append(variants[:0], variants[1:]...)
	}
	c.entries[key] = append(variants, e)
}
