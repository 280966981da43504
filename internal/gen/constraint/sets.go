package constraint

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A set is a number that stands for a set of states. With up to 63 states it has a bit for each.
// With more it is an index: each distinct set is stored once, so results about it can be cached,
// and a step of propagation costs a table look-up however many states there are.
type set int64

const (
	empty   set = 0
	unknown set = -1
)

// sets stores the sets of one goroutine.
type sets struct {
	rules *Rules
	words int // in the bits of a set

	small    bool          // a set is its own bits
	bytewise [][256][6]set // if small, the support of each byte of a set
	word     [1]uint64     // if small, the result of bitsOf

	bits    []uint64 // of all the stored sets
	stored  []storedSet
	buckets []int32 // a hash table: one more than the latest set with each hash

	intersections []intersection // a cache, by hash
	withTile      []set          // for each slot and tile, the states that have the tile there
	withGroup     map[groupSlot]set
	tileBits      []uint64 // results of tiles, for blocks
	tileBitsAt    []int32  // for each set and slot, a place in tileBits, or 0

	scratch []uint64
	visited []bool // scratch space for each overlap of blocks
}

type storedSet struct {
	size    int32
	earlier set    // the set before it with the same hash, or unknown
	support [6]set // what may lie in each direction; the first is unknown until it is asked for
}

type intersection struct{ a, b, both int32 }

type groupSlot struct {
	group *Group
	slot  int
}

// A Group is some of the tiles. Results about it are cached by its address, so use one again
// instead of making another that is the same.
type Group struct{ Has []bool }

const cacheBits = 16

func newSets(ru *Rules) *sets {
	s := &sets{
		rules:     ru,
		words:     max(1, (ru.States+63)/64),
		small:     ru.States < 64 && ru.tiles <= 64,
		buckets:   make([]int32, 1<<8),
		withTile:  slices.Repeat([]set{unknown}, ru.tiles*ru.Span*ru.Span),
		withGroup: map[groupSlot]set{},
		tileBits:  []uint64{0},
		visited:   make([]bool, ru.States+1),
	}
	s.scratch = make([]uint64, s.words)
	if s.small {
		s.tabulateSupport()
		return s
	}
	s.intersections = make([]intersection, 1<<cacheBits)
	s.intern() // the empty set comes first
	return s
}

func (s *sets) clone() *sets {
	c := *s
	c.bits = slices.Clone(s.bits)
	c.stored = slices.Clone(s.stored)
	c.buckets = slices.Clone(s.buckets)
	c.intersections = slices.Clone(s.intersections)
	c.withTile = slices.Clone(s.withTile)
	c.withGroup = maps.Clone(s.withGroup)
	c.tileBits = slices.Clone(s.tileBits)
	c.tileBitsAt = slices.Clone(s.tileBitsAt)
	c.scratch = slices.Clone(s.scratch)
	c.visited = slices.Clone(s.visited)
	return &c
}

// bytes estimates the memory in use.
func (s *sets) bytes() int {
	return 8*(len(s.bits)+len(s.tileBits)) + 4*len(s.tileBitsAt) + 64*len(s.stored)
}

// bitsOf returns the bits of a set, which are valid until the next call.
func (s *sets) bitsOf(a set) []uint64 {
	if s.small {
		s.word[0] = uint64(a)
		return s.word[:]
	}
	return s.bits[int(a)*s.words:][:s.words]
}

func (s *sets) size(a set) int {
	if s.small {
		return bits.OnesCount64(uint64(a))
	}
	return int(s.stored[a].size)
}

func (s *sets) bucketOf(words []uint64) *int32 {
	const golden = 0x9e3779b97f4a7c15
	var hash uint64
	for _, w := range words {
		hash = bits.RotateLeft64(hash, 23) + (w^w>>32)*golden // no product waits for the last
	}
	hash = (hash ^ hash>>32) * golden >> 32
	return &s.buckets[hash&uint64(len(s.buckets)-1)]
}

// intern returns the set whose bits are in scratch, and stores it if it is new.
func (s *sets) intern() set {
	if s.small {
		return set(s.scratch[0])
	}
	if len(s.stored) > len(s.buckets)/2 {
		s.rehash()
	}
	bucket := s.bucketOf(s.scratch)
	latest := set(*bucket - 1)
	for a := latest; a != unknown; a = s.stored[a].earlier {
		if slices.Equal(s.bitsOf(a), s.scratch) {
			return a
		}
	}
	entry := storedSet{earlier: latest, support: [6]set{unknown}}
	for _, w := range s.scratch {
		entry.size += int32(bits.OnesCount64(w))
	}
	s.stored = appendDoubling(s.stored, entry)
	s.bits = appendDoubling(s.bits, s.scratch...)
	if s.rules.Span == 3 {
		s.tileBitsAt = append(s.tileBitsAt, make([]int32, 9)...)
	}
	*bucket = int32(len(s.stored))
	return set(len(s.stored) - 1)
}

// appendDoubling is append, which would grow a large slice by only a quarter at a time and so copy it far more often.
func appendDoubling[T any](list []T, more ...T) []T {
	if len(list)+len(more) > cap(list) {
		list = slices.Grow(list, len(list)+len(more))
	}
	return append(list, more...)
}

func (s *sets) rehash() {
	s.buckets = make([]int32, 4*len(s.buckets))
	for a := range s.stored {
		bucket := s.bucketOf(s.bitsOf(set(a)))
		s.stored[a].earlier = set(*bucket - 1)
		*bucket = int32(a + 1)
	}
}

// where returns the set of the states that pass a test.
func (s *sets) where(pass func(state int) bool) set {
	clear(s.scratch)
	for state := range s.rules.States {
		if pass(state) {
			s.scratch[state/64] |= 1 << (state % 64)
		}
	}
	return s.intern()
}

// intersect returns the states that are in both sets.
func (s *sets) intersect(a, b set) set {
	if s.small {
		return a & b
	}
	return s.intersectStored(a, b)
}

func (s *sets) intersectStored(a, b set) set {
	cached := &s.intersections[(uint32(a)*0x9e3779b1+uint32(b)*0x85ebca6b)>>(32-cacheBits)]
	if cached.a != int32(a) || cached.b != int32(b) {
		*cached = intersection{int32(a), int32(b), int32(s.intersectBits(a, b))}
	}
	return set(cached.both)
}

func (s *sets) intersectBits(a, b set) set {
	x := s.bitsOf(a)
	y := s.bitsOf(b)
	y = y[:len(x)]
	both := s.scratch[:len(x)]
	var onlyInA, onlyInB uint64
	for i, word := range x {
		both[i] = word & y[i]
		onlyInA |= word &^ y[i]
		onlyInB |= y[i] &^ word
	}
	if onlyInA == 0 {
		return a
	}
	if onlyInB == 0 {
		return b
	}
	return s.intern()
}

// minus returns the states that are in a and not in b.
func (s *sets) minus(a, b set) set {
	if s.small {
		return a &^ b
	}
	x := s.bitsOf(a)
	y := s.bitsOf(b)
	for i := range s.scratch {
		s.scratch[i] = x[i] &^ y[i]
	}
	return s.intern()
}

// with returns the states that have t in a slot.
func (s *sets) with(t tilemap.Tile, slot int) set {
	i := slot*s.rules.tiles + int(t)
	if s.withTile[i] == unknown {
		s.withTile[i] = s.where(func(state int) bool { return s.rules.tileOf(state, slot) == t })
	}
	return s.withTile[i]
}

// within returns the states that have a tile of g in a slot.
func (s *sets) within(g *Group, slot int) set {
	a, known := s.withGroup[groupSlot{g, slot}]
	if !known {
		a = s.where(func(state int) bool { return g.Has[s.rules.tileOf(state, slot)] })
		s.withGroup[groupSlot{g, slot}] = a
	}
	return a
}

// tiles returns a bit for each tile that some state of a has in a slot.
func (s *sets) tiles(a set, slot int) []uint64 {
	if s.rules.Span == 1 {
		return s.bitsOf(a)
	}
	if s.small {
		var tiles uint64
		for rest := a; rest != 0; {
			t := s.rules.blocks[bits.TrailingZeros64(uint64(rest))][slot]
			tiles |= 1 << t
			rest &^= s.with(t, slot)
		}
		return s.bitsOf(set(tiles))
	}
	words := (s.rules.tiles + 63) / 64
	at := &s.tileBitsAt[int(a)*9+slot]
	if *at == 0 {
		*at = int32(len(s.tileBits))
		s.tileBits = append(s.tileBits, make([]uint64, words)...)
		for state := range members(s.bitsOf(a)) {
			t := s.rules.blocks[state][slot]
			s.tileBits[int(*at)+int(t/64)] |= 1 << (t % 64)
		}
	}
	return s.tileBits[*at:][:words]
}
