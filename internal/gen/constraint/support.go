package constraint

import (
	"iter"
	"math/bits"

	"github.com/quarry-maps/quarry/tilemap"
)

// The support of a set, in some direction, is the states that may lie there beside one of its own.

// members yields the numbers of the bits that are set.
func members(words []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// supportOf sets to to the support of a in each direction.
func (s *sets) supportOf(a set, to *[6]set) {
	if !s.small {
		if s.stored[a].support[0] == unknown {
			s.findSupport(a, to)
			s.stored[a].support = *to
		}
		*to = s.stored[a].support
		return
	}
	*to = s.bytewise[0][uint8(a)]
	for i := 1; i < len(s.bytewise); i++ {
		for d, part := range &s.bytewise[i][uint8(a>>(8*i))] {
			to[d] |= part
		}
	}
}

func (s *sets) tabulateSupport() {
	s.bytewise = make([][256][6]set, max(1, (s.rules.States+7)/8))
	all := set(1)<<s.rules.States - 1
	for i := range s.bytewise {
		for b := range set(256) {
			s.findSupport(b<<(8*i)&all, &s.bytewise[i][b])
		}
	}
}

func (s *sets) findSupport(a set, to *[6]set) {
	for d := range s.rules.steps[0] {
		clear(s.scratch)
		if s.rules.Span == 1 {
			s.addTileSupport(a, d)
		} else {
			s.addBlockSupport(a, d)
		}
		to[d] = s.intern()
	}
}

func (s *sets) addTileSupport(a set, direction int) {
	var rows [4][]uint64
	n := 0
	for t := range members(s.bitsOf(a)) {
		rows[n] = s.rules.pairs.Row(tilemap.Tile(t), direction)
		n++
		if n == len(rows) {
			addFour(s.scratch, rows[0], rows[1], rows[2], rows[3])
			n = 0
		}
	}
	if n > 0 {
		addFour(s.scratch, rows[0], rows[n/2], rows[n-1], rows[n-1])
	}
}

// addFour adds four sets of bits to another, which is over twice as quick as adding them one by one.
func addFour(to, a, b, c, d []uint64) {
	to = to[:len(a)]
	b = b[:len(a)]
	c = c[:len(a)]
	d = d[:len(a)]
	for i, word := range a {
		to[i] |= word | b[i] | c[i] | d[i]
	}
}

func (s *sets) addBlockSupport(a set, direction int) {
	clear(s.visited)
	for state := range members(s.bitsOf(a)) {
		overlap := s.rules.overlap[direction][state]
		if s.visited[overlap] {
			continue
		}
		s.visited[overlap] = true
		for _, other := range s.rules.beside[direction][overlap] {
			s.scratch[other/64] |= 1 << (other % 64)
		}
	}
}
