package verdict

import (
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Range is the numbers from Min to Max, both allowed. A nil *Range allows any.
// A *playable.Range converts to it.
type Range struct{ Min, Max int }

// Miss returns how far a figure is above the range or, as a negative number, how far below.
func (r *Range) Miss(figure int) int {
	if r == nil {
		return 0
	}
	return max(0, figure-r.Max) + min(0, figure-r.Min)
}

// Check returns an error if the range is empty or begins below 0.
func (r *Range) Check() error {
	if r != nil && (r.Min < 0 || r.Min > r.Max) {
		return &tilemap.InputError{
			Cause: fmt.Sprintf("the range %d..%d is out of order", r.Min, r.Max),
			Mend:  "give the least first, from 0",
		}
	}
	return nil
}

// Words returns the range as in "at most 12".
func (r *Range) Words() string {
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

// Unplayable is added to the shortfall of a map that cannot be played at all, so that a generator
// prefers any map that only misses a range.
const Unplayable = 1 << 28

// Apply fails a playable verdict whose figure is out of range, and blames the cells of its path.
// The unit names what the figure counts, such as "step".
func (r *Range) Apply(v *tilemap.Verdict, unit string) {
	miss := r.Miss(v.Figure)
	switch {
	case r == nil:
	case !v.Playable:
		v.Shortfall += Unplayable
	case miss != 0:
		v.Playable = false
		v.Shortfall = max(miss, -miss)
		cause := fmt.Sprintf("it takes %s, and %s is asked for", words.Count(v.Figure, unit), r.Words())
		v.Problems = []tilemap.Problem{{Cause: cause, Cells: v.Path, Steer: true}}
	}
}
