package constraint

import "math/bits"

// supportOf sets to what may lie in each direction of a.
func (s *sets) supportOf(a set, to *[6]set) {
	if !s.small {
		if s.support[a][0] == unknown {
			s.findSupport(a, to)
			s.support[a] = *to
		}
		*to = s.support[a]
		return
	}
	var d0, d1, d2, d3, d4, d5 set
	for i := range s.bytewise {
		part := &s.bytewise[i][uint8(a)]
		d0 |= part[0]
		d1 |= part[1]
		d2 |= part[2]
		d3 |= part[3]
		d4 |= part[4]
		d5 |= part[5]
		a >>= 8
	}
	to[0], to[1], to[2], to[3], to[4], to[5] = d0, d1, d2, d3, d4, d5
}

// mostTabled is the most tiles for which supports are tabled. The table grows with their square.
const mostTabled = 1024

// table works out, for each byte of a set of tiles, what may lie in each direction of it.
func (s *sets) table() {
	width := len(s.rules.class) * s.words
	s.tabled = make([]uint64, 8*s.words*256*width)
	s.sums = make([]uint64, width)
	for i := range 8 * s.words * 256 {
		row := s.tabled[i*width:][:width]
		state := i/256*8 + bits.TrailingZeros8(uint8(i))
		if uint8(i) == 0 || state >= s.rules.States {
			continue
		}
		copy(row, s.tabled[(i&(i-1))*width:])
		for d, beside := range s.rules.beside {
			for _, t := range beside[state] {
				row[d*s.words+int(t/64)] |= 1 << (t % 64)
			}
		}
	}
}

func (s *sets) lookUpSupport(a set, to *[6]set) {
	sums := s.sums
	clear(sums)
	for i, word := range s.of(a) {
		for at := i * 8 * 256; word != 0; at, word = at+256, word>>8 {
			if word&255 != 0 {
				for j, part := range s.tabled[(at+int(word&255))*len(sums):][:len(sums)] {
					sums[j] |= part
				}
			}
		}
	}
	for d := range s.rules.class {
		copy(s.scratch, sums[d*s.words:])
		to[d] = s.intern()
	}
}

func (s *sets) findSupport(a set, to *[6]set) {
	if s.tabled != nil {
		s.lookUpSupport(a, to)
		return
	}
	for d, class := range s.rules.class {
		s.clock++
		if s.clock < 0 {
			clear(s.stamps)
			s.clock = 1
		}
		clear(s.scratch)
		for i, word := range s.of(a) {
			for ; word != 0; word &= word - 1 {
				if c := class[i*64+bits.TrailingZeros64(word)]; s.stamps[c] != s.clock {
					s.stamps[c] = s.clock
					for _, state := range s.rules.beside[d][c] {
						s.scratch[state/64] |= 1 << (state % 64)
					}
				}
			}
		}
		to[d] = s.intern()
	}
}
