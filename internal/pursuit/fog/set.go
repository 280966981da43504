package fog

import (
	"iter"
	"math/bits"
)

// A set holds cells of the evader, as bits in the order of a [retrograde.Stepper].
type set []uint64

func (s set) add(bit int32)      { s[bit>>6] |= 1 << (bit & 63) }
func (s set) has(bit int32) bool { return s[bit>>6]>>(bit&63)&1 != 0 }

// only makes the set hold just one bit.
func (s set) only(bit int32) {
	clear(s)
	s.add(bit)
}

// both makes the set the intersection of two others, and reports whether that holds anything.
func (s set) both(a, b set) bool {
	var found uint64
	for i := range s {
		s[i] = a[i] & b[i]
		found |= s[i]
	}
	return found != 0
}

func (s set) addAll(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s set) meets(other set) bool {
	for i, word := range s {
		if word&other[i] != 0 {
			return true
		}
	}
	return false
}

func (s set) within(other set) bool {
	for i, word := range s {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// first returns the lowest bit, or -1.
func (s set) first() int32 {
	for bit := range s.bits() {
		return bit
	}
	return -1
}

func (s set) bits() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// A stack lends sets to a recursive search.
type stack struct {
	words int
	sets  []set
	top   int
}

// take returns a set whose contents are undefined. It is the caller's until top is set back.
func (s *stack) take() set {
	if s.top == len(s.sets) {
		s.sets = append(s.sets, make(set, s.words))
	}
	s.top++
	return s.sets[s.top-1]
}

func (s *stack) release(top int) { s.top = top }
