package rng

import "testing"

// The values are those of Vigna's reference SplitMix64 from the state 0.
func TestIsSplitMix64(t *testing.T) {
	var s Stream
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}

func TestPickFollowsItsWeightsAndDrawsOnlyForAChoice(t *testing.T) {
	s := New(1, "test", 0)
	counts := [3]int{}
	for range 60_000 {
		counts[s.Pick([]uint64{1, 2, 3})]++
	}
	for i, n := range counts {
		if want := 10_000 * (i + 1); n < want-500 || n > want+500 {
			t.Errorf("weight %d was picked %d times, want about %d", i+1, n, want)
		}
	}
	if before := *s; s.Pick([]uint64{5}) != 0 || *s != before {
		t.Error("a single weight cost a draw")
	}
}
