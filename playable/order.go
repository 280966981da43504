package playable

import (
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Range is the numbers from Min to Max, both allowed. A nil *Range allows any.
type Range struct{ Min, Max int }

// miss returns how far a figure is above the range, or less than 0 how far below.
func (r *Range) miss(figure int) int {
	if r == nil {
		return 0
	}
	return max(0, figure-r.Max) + min(0, figure-r.Min)
}

func (r *Range) check() error {
	if r != nil && (r.Min < 0 || r.Min > r.Max) {
		return &tilemap.InputError{Cause: fmt.Sprintf("the range %d..%d is out of order", r.Min, r.Max), Mend: "give the least first, from 0"}
	}
	return nil
}

func (r *Range) words() string {
	switch {
	case r.Min == r.Max:
		return fmt.Sprint(r.Min)
	case r.Min == 0:
		return fmt.Sprint("at most ", r.Max)
	case r.Max >= math.MaxInt32:
		return fmt.Sprint("at least ", r.Min)
	}
	return fmt.Sprintf("from %d to %d", r.Min, r.Max)
}

// broken is added to the shortfall of a map that cannot be played at all, so that any
// that merely misses a range is nearer.
const broken = 1 << 28

// order fails a playable verdict whose figure is out of range. The fault, if it is too
// small, is somewhere along the path.
func (r *Range) order(v *tilemap.Verdict, what string) {
	miss := r.miss(v.Figure)
	switch {
	case r == nil:
	case !v.Playable:
		v.Shortfall += broken
	case miss != 0:
		v.Playable, v.Shortfall = false, max(miss, -miss)
		v.Problems = []tilemap.Problem{{Cause: fmt.Sprintf("it takes %s, and %s is asked for", words.Count(v.Figure, what), r.words()), Cells: v.Path, Steer: true}}
	}
}
