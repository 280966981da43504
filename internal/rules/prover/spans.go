package prover

import "slices"

// A span is the x coordinates from one to another, both included.
type span struct{ from, to int64 }

func (s span) grown(margin int64) span { return span{s.from - margin, s.to + margin} }

func (s span) holds(x int64) bool { return s.from <= x && x <= s.to }

func (s span) within(o span) span { return span{max(s.from, o.from), min(s.to, o.to)} }

func (s span) empty() bool { return s.from > s.to }

// A spans is a set of x coordinates: spans in order, which neither overlap nor touch.
type spans []span

// add returns the set with one more span. It is quickest when spans come in order.
func (s spans) add(more span) spans {
	if more.empty() {
		return s
	}
	end := len(s)
	for end > 0 && s[end-1].from > more.to+1 {
		end--
	}
	first := end
	for first > 0 && s[first-1].to >= more.from-1 {
		first--
	}
	switch {
	case first == len(s):
		return append(s, more)
	case first == end:
		return slices.Insert(s, first, more)
	}
	s[first] = span{min(more.from, s[first].from), max(more.to, s[end-1].to)}
	return append(s[:first+1], s[end:]...)
}

// minus appends to dst what is in s and not in cut.
func (s spans) minus(dst, cut spans) spans {
	for _, one := range s {
		for len(cut) > 0 && cut[0].to < one.from {
			cut = cut[1:]
		}
		for _, c := range cut {
			if c.from > one.to {
				break
			}
			dst = dst.add(span{one.from, c.from - 1})
			one.from = c.to + 1
		}
		dst = dst.add(one)
	}
	return dst
}
