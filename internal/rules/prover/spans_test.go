package prover

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
)

func randomSpans(r *rng.Stream) (s spans, bits uint64) {
	for range r.Intn(8) {
		from := r.Intn(56)
		to := from + r.Intn(8) - 1
		s = s.add(span{int64(from), int64(to)})
		bits |= 1<<(to+1) - 1<<from
	}
	return s, bits
}

func bitsOf(t *testing.T, s spans) (bits uint64) {
	for i, one := range s {
		if one.empty() || i > 0 && s[i-1].to+1 >= one.from {
			t.Fatalf("%v is not in its standard form", s)
		}
		bits |= 1<<(one.to+1) - 1<<one.from
	}
	return bits
}

func TestSpansMatchBits(t *testing.T) {
	for seed := range uint64(2000) {
		r := rng.New(seed, "spans", 0)
		a, aBits := randomSpans(r)
		b, bBits := randomSpans(r)
		if bitsOf(t, a) != aBits || bitsOf(t, a.minus(nil, b)) != aBits&^bBits {
			t.Fatalf("seed %d: %v less %v is %v", seed, a, b, a.minus(nil, b))
		}
	}
}
