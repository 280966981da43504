package fixed

import (
	"math"
	"testing"
)

func TestMatchesFloatingPoint(t *testing.T) {
	for x := uint64(1); x < 1<<60; x += 1 + x/7 {
		if got, want := float64(Log2(x))/Bit, math.Log2(float64(x)); math.Abs(got-want) > .01 {
			t.Fatalf("Log2(%d) = %v, want %v", x, got, want)
		}
	}
	for log := -8 * Bit; log < 8*Bit; log += 37 {
		if got, want := float64(Scale(1<<20, log)), math.Exp2(20+float64(log)/Bit); math.Abs(got/want-1) > .01 {
			t.Fatalf("Scale by %d = %v, want %v", log, got, want)
		}
	}
}
