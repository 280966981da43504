package tilemap

import "context"

// A Judge is a game's own rule, for what no built-in rule covers. playable.ByJudge makes a [Rule] of
// one, and package judge runs one that is a program.
//
// Judge returns an error only if it cannot say. It must not change or keep the map, must give the
// same answer for the same map, and may be called from several goroutines at once. It is never shown
// a map with [Undecided] cells.
type Judge interface {
	Judge(ctx context.Context, m *Map) (Answer, error)
}

// An Answer is what a [Judge] says of a map. Only Playable need be set.
type Answer struct {
	_ [0]func() // so that fields of any type can be added

	Playable bool

	// Score says how near the map is to passing; more is nearer. A generator undoes changes that
	// lower it, and tells scores apart down to a thousandth, from -1,000,000 to 1,000,000.
	Score *float64

	Cause string // why the map fails
	Cells []Cell // the cells at fault, which a generator draws again
	Path  []Cell // to be drawn as the proof
}
