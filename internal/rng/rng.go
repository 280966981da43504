// Package rng gives random streams that are the same on every CPU.
package rng

import "math/bits"

// A Stream is a SplitMix64 generator. Copying one copies its future.
type Stream struct{ state uint64 }

// New returns the stream for one item of one purpose under a seed. Streams that
// differ in any of the three are unrelated.
func New(seed uint64, purpose string, index int) *Stream { return new(Of(seed, purpose, index)) }

// Of is [New] for a caller that must not allocate.
func Of(seed uint64, purpose string, index int) Stream {
	s := Stream{seed}
	for i := range len(purpose) {
		s.state = s.Uint64() ^ uint64(purpose[i])
	}
	s.state = s.Uint64() ^ uint64(index)
	s.state = s.Uint64()
	return s
}

// Uint64 returns the next 64 bits.
func (s *Stream) Uint64() uint64 {
	s.state += 0x9e3779b97f4a7c15
	z := s.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1 with one draw. Its bias is under n/2⁶⁴.
func (s *Stream) Below(n uint64) uint64 {
	high, _ := bits.Mul64(s.Uint64(), n)
	return high
}

// Intn is [Stream.Below] for an int, which must be positive.
func (s *Stream) Intn(n int) int { return int(s.Below(uint64(n))) }

// Pick returns an index with a chance in proportion to its weight. The weights
// must be positive. It makes one draw, and none if there is only one weight.
func (s *Stream) Pick(weights []uint64) int {
	if len(weights) == 1 {
		return 0
	}
	return PickAt(s.Uint64(), weights)
}

// PickAt returns the index whose weight holds some fraction, out of 2⁶⁴, of the way through them all.
func PickAt(fraction uint64, weights []uint64) int {
	var total uint64
	for _, w := range weights {
		total += w
	}
	r, _ := bits.Mul64(fraction, total)
	for i, w := range weights {
		if r < w {
			return i
		}
		r -= w
	}
	return len(weights) - 1
}

// Shuffle puts items in a random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Intn(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
