package constraint

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A set is a number that stands for a set of states. With up to 63 states it has
// a bit for each. With more it is an index: each distinct set is stored once, so
// what is worked out about it is remembered, and a step of propagation costs a
// table look-up however many states there are.
type set int64

const (
	empty   set = 0
	unknown set = -1
)

// sets stores the sets of one goroutine.
type sets struct {
	rules    *Rules
	small    bool
	bytewise [][256][6]set // if small: the support of each byte of a set
	word     [1]uint64
	words    int
	bits     []uint64 // words for each set
	index    []int32  // by hash: one more than the latest such set
	chain    []set    // the one before with the same hash, or unknown

	support [][6]set // what may lie in each direction of a set
	first   []int32  // state of each set
	sizes   []int32  // of each set
	views   []int32  // for each set and slot, where its tiles are in shown, or 0
	shown   []uint64
	only    []set // for each tile and slot, the states that have it there
	limits  map[limitKey]set
	meets   []meeting

	tabled, sums []uint64 // for many tiles, as bytewise is for few

	scratch []uint64
	stamps  []int32
	clock   int32
}

type meeting struct{ a, b, both int32 }

type limitKey struct {
	group *Group
	slot  int
}

// A Group is some of the tiles. Keep one to use it again, since what is worked
// out about it is remembered by its address.
type Group struct{ Has []bool }

const meetBits = 16

func newSets(ru *Rules) *sets {
	s := &sets{rules: ru, words: max(1, (ru.States+63)/64), index: make([]int32, 1<<8), limits: map[limitKey]set{}, shown: []uint64{0}}
	s.only = slices.Repeat([]set{unknown}, ru.tiles*ru.Span*ru.Span)
	s.scratch = make([]uint64, s.words)
	s.stamps = make([]int32, ru.States+1)
	s.small = ru.States < 64 && ru.tiles <= 64
	if !s.small {
		s.meets = make([]meeting, 1<<meetBits)
		s.intern()
		if ru.Span == 1 && ru.States <= mostTabled {
			s.table()
		}
		return s
	}
	s.bytewise = make([][256][6]set, (ru.States+7)/8)
	for i := range s.bytewise {
		for b := range 256 {
			s.findSupport(set(b)<<(8*i)&(1<<ru.States-1), &s.bytewise[i][b])
		}
	}
	return s
}

func (s *sets) clone() *sets {
	c := *s
	c.bits = slices.Clone(s.bits)
	c.chain = slices.Clone(s.chain)
	c.support = slices.Clone(s.support)
	c.views = slices.Clone(s.views)
	c.shown = slices.Clone(s.shown)
	c.only = slices.Clone(s.only)
	c.meets = slices.Clone(s.meets)
	c.sizes = slices.Clone(s.sizes)
	c.sums = slices.Clone(s.sums)
	c.index = slices.Clone(s.index)
	c.limits = maps.Clone(s.limits)
	c.scratch = slices.Clone(s.scratch)
	c.stamps = slices.Clone(s.stamps)
	c.first = slices.Clone(s.first)
	return &c
}

// bytes estimates the memory in use.
func (s *sets) bytes() int { return 8*(len(s.bits)+len(s.shown)) + 4*len(s.views) + 64*len(s.chain) }

// of returns the bits of a set, which are valid until the next call.
func (s *sets) of(a set) []uint64 {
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
	return int(s.sizes[a])
}

func (s *sets) firstOf(a set) int {
	if s.small {
		return bits.TrailingZeros64(uint64(a))
	}
	return int(s.first[a])
}

func (s *sets) slotOf(words []uint64) *int32 {
	var hash uint64
	for _, w := range words {
		hash = (hash ^ w) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return &s.index[hash&uint64(len(s.index)-1)]
}

// intern returns the set that is in scratch.
func (s *sets) intern() set {
	if s.small {
		return set(s.scratch[0])
	}
	if len(s.chain) > len(s.index)/2 {
		s.index = make([]int32, 4*len(s.index))
		for a := range set(len(s.chain)) {
			slot := s.slotOf(s.of(a))
			s.chain[a] = set(*slot - 1)
			*slot = int32(a + 1)
		}
	}
	slot := s.slotOf(s.scratch)
	latest := set(*slot - 1)
	for a := latest; a != unknown; a = s.chain[a] {
		if slices.Equal(s.of(a), s.scratch) {
			return a
		}
	}
	a := set(len(s.chain))
	*slot = int32(a + 1)
	s.chain = append(s.chain, latest)
	s.bits = append(s.bits, s.scratch...)
	s.support = append(s.support, [6]set{unknown})
	s.first = append(s.first, 0)
	s.sizes = append(s.sizes, 0)
	for _, w := range s.scratch {
		s.sizes[a] += int32(bits.OnesCount64(w))
	}
	if i := slices.IndexFunc(s.scratch, func(w uint64) bool { return w != 0 }); i >= 0 {
		s.first[a] = int32(i*64 + bits.TrailingZeros64(s.scratch[i]))
	}
	if s.rules.Span == 3 {
		s.views = append(s.views, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	}
	return a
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

// meet returns the states that are in both sets.
func (s *sets) meet(a, b set) set {
	if s.small {
		return a & b
	}
	return s.meetLarge(a, b)
}

func (s *sets) meetLarge(a, b set) set {
	m := &s.meets[(uint32(a)*0x9e3779b1+uint32(b)*0x85ebca6b)>>(32-meetBits)]
	if m.a != int32(a) || m.b != int32(b) {
		s.remeet(m, a, b)
	}
	return set(m.both)
}

func (s *sets) remeet(m *meeting, a, b set) {
	x := s.of(a)
	y := s.of(b)
	var lost uint64
	for i := range s.scratch {
		s.scratch[i] = x[i] & y[i]
		lost |= x[i] &^ y[i]
	}
	*m = (meeting{int32(a), int32(b), int32(a)})
	if lost != 0 {
		m.both = int32(s.intern())
	}
}

// minus returns the states that are in a and not in b.
func (s *sets) minus(a, b set) set {
	if s.small {
		return a &^ b
	}
	x := s.of(a)
	y := s.of(b)
	for i := range s.scratch {
		s.scratch[i] = x[i] &^ y[i]
	}
	return s.intern()
}

// with returns the states that have t in a slot.
func (s *sets) with(t tilemap.Tile, slot int) set {
	i := slot*s.rules.tiles + int(t)
	if s.only[i] == unknown {
		s.only[i] = s.where(func(state int) bool { return s.rules.tileOf(state, slot) == t })
	}
	return s.only[i]
}

// within returns the states that have a tile of g in a slot.
func (s *sets) within(g *Group, slot int) set {
	a, known := s.limits[limitKey{g, slot}]
	if !known {
		a = s.where(func(state int) bool { return g.Has[s.rules.tileOf(state, slot)] })
		s.limits[limitKey{g, slot}] = a
	}
	return a
}

// tiles returns a bit for each tile that some state of a has in a slot.
func (s *sets) tiles(a set, slot int) []uint64 {
	if s.rules.Span == 1 {
		return s.of(a)
	}
	if s.small {
		var tiles uint64
		for rest := a; rest != 0; {
			t := s.rules.blocks[s.firstOf(rest)][slot]
			tiles |= 1 << t
			rest &^= s.with(t, slot)
		}
		return s.of(set(tiles))
	}
	words := (s.rules.tiles + 63) / 64
	view := &s.views[int(a)*9+slot]
	if *view == 0 {
		*view = int32(len(s.shown))
		s.shown = append(s.shown, make([]uint64, words)...)
		for i, word := range s.of(a) {
			for ; word != 0; word &= word - 1 {
				t := s.rules.blocks[i*64+bits.TrailingZeros64(word)][slot]
				s.shown[int(*view)+int(t/64)] |= 1 << (t % 64)
			}
		}
	}
	return s.shown[*view:][:words]
}
