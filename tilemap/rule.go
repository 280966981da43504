package tilemap

import "context"

// A Rule judges whether a map can be played. It returns an error only if it
// cannot say. It must not change or keep the map, must give the same verdict
// for the same map, and may be called from several goroutines at once.
//
// A rule of your own need only set Playable. The rest lets a generator repair
// a map where it would otherwise have to start again.
type Rule func(ctx context.Context, m *Map) (Verdict, error)

// A Verdict is a rule's answer, with its proof.
type Verdict struct {
	Playable bool
	Path     []Cell    // from the start to the goal or, failing that, as far as the player gets
	Traps    []Cell    // where the player can come to rest and never finish
	Problems []Problem // why the map is not playable; if it is, why a generator had better try another draft
	Notes    []string  // what the verdict leaves out of account

	// Figure is what the rule measures, if the player can finish: steps, jumps or turns.
	Figure int

	// Shortfall is how far the map is from passing, in a unit of the rule's
	// choice. A generator undoes repairs that raise it.
	Shortfall int

	// Hopeless says that the map fails whatever is put in its [Undecided] cells.
	Hopeless bool
}

// A Problem is one reason why a map fails.
type Problem struct {
	Cause string `json:"cause"`
	Cells []Cell `json:"cells"` // the cells at fault
	Edits []Edit `json:"-"`     // other ways to mend it than to draw those cells again, best first

	// Steer says that only the verdict's figure is wrong. A generator then makes small
	// changes, mostly near the cells, and keeps those that do not raise the shortfall.
	Steer bool `json:"-"`
}

// An Edit is a change that would help: to open some cells, or to close them.
type Edit struct {
	Cells []Cell
	Close bool
}

// Undecided names the tile in the cells of a partial map that are yet to be
// chosen. A generator shows its rules such a map once, to learn whether the
// pinned cells are [Verdict.Hopeless], and reads nothing else of that verdict.
const Undecided = "(undecided)"
