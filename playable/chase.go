package playable

import (
	"context"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/rules/chasing"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/tilemap"
)

// ChaseOptions adjust the [Chase] rule.
type ChaseOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Pursuers is how many there are; 0 means as many as have starts, or else 2.
	Pursuers int

	// Starts are the pursuers' cells, and perhaps the evader's. A side without them has those of
	// the tiles and objects so tagged. Without those, the pursuers choose theirs and then the evader.
	Starts chase.State

	// PlaceStarts lets the rule choose every start, so that the turns are in range.
	PlaceStarts bool

	Turns  *Range // that the capture takes with perfect play
	Needed bool   // one pursuer fewer must lose from any start

	Memory int64 // bytes for a table; 0 means 1 GB

	// Edits is how many single wall edits [ExamineChase] tries. If it is negative, that is as
	// many as take a few seconds at most.
	Edits int

	// EachNeeded asks that the others lose, from the given starts, if any one pursuer is left out.
	EachNeeded bool

	// Exits are cells by which the evader can get out. TaggedExits adds those of [chase.TaggedExits].
	// With exits, the pursuers win if they hold them for ever. They must capture only if Turns is set.
	Exits       []tilemap.Cell
	TaggedExits bool

	// These are the other variants of the rules, as in [chase.SolveOptions].
	Exclusive     bool
	Lazy          bool
	CaptureRadius int
	Sight         int
	Occlusion     bool
}

func (o ChaseOptions) engine() chasing.Options {
	return chasing.Options{
		Pursuers:    o.Pursuers,
		Starts:      o.Starts,
		PlaceStarts: o.PlaceStarts,
		Turns:       (*verdict.Range)(o.Turns),
		Needed:      o.Needed,
		EachNeeded:  o.EachNeeded,
		Edits:       o.Edits,
		TaggedExits: o.TaggedExits,
		Rules: chase.SolveOptions{
			Memory:        o.Memory,
			Exits:         o.Exits,
			Exclusive:     o.Exclusive,
			Lazy:          o.Lazy,
			CaptureRadius: o.CaptureRadius,
			Sight:         o.Sight,
			Occlusion:     o.Occlusion,
		},
	}
}

// Chase returns the rule that some pursuers force the capture of an evader or, if there are exits,
// keep it from getting out. The verdict's figure is the turns that a capture takes. A map whose table
// would not fit gives a [*tilemap.LimitError]. A start or an exit on an obstacle fails the map, so
// that a generator opens the cell. [ExamineChase] says more, and takes longer.
func Chase(o ChaseOptions) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		return chasing.Judge(ctx, m, o.engine())
	}
}

// A ChaseReport says whether a chase is fair, and why. The verdict's path is the evader's
// run with perfect play, or its loop.
type ChaseReport struct {
	tilemap.Verdict

	// Simulated says that the map was too large to solve. Then matches were played, and
	// the verdict is of the longest, and proves nothing.
	Simulated bool

	Pursuers int
	Capture  bool        // in the verdict's figure of turns
	Starts   chase.State // as given, or as they are best

	// Survival holds, for each cell row by row, how many turns an evader that starts there lasts
	// against the pursuers' starts: [Forever] if it is never captured, [chase.GetsOut] if it gets
	// out by an exit, and 0 in a wall. With limited sight there is none.
	Survival []int

	// Edits are the cells that change the verdict if just that one is opened or closed.
	// Tried says how many were tried, from the evader's path outwards.
	Edits []WallEdit
	Tried int

	Exits       []tilemap.Cell
	Escape      bool // the evader forces its way out by an exit...
	EscapeTurns int  // ...in this many turns
}

// Forever is the survival of an evader that is never captured.
const Forever = -1

// A WallEdit is one cell opened or closed, and what the chase then comes to.
type WallEdit struct {
	Cell    tilemap.Cell `json:"cell"`
	Close   bool         `json:"close"`
	Capture bool         `json:"capture"`
	Turns   int          `json:"turns"`
	Escape  bool         `json:"escape,omitempty"` // by an exit
}

// ExamineChase judges a map as [Chase] does, and says more. A start or an exit on an obstacle gives
// a [*tilemap.InputError].
func ExamineChase(ctx context.Context, m *tilemap.Map, o ChaseOptions) (*ChaseReport, error) {
	r, err := chasing.Examine(ctx, m, o.engine())
	if err != nil {
		return nil, err
	}
	report := &ChaseReport{
		Verdict:     r.Verdict,
		Simulated:   r.Simulated,
		Pursuers:    r.Pursuers,
		Capture:     r.Capture,
		Starts:      r.Starts,
		Survival:    r.Survival,
		Tried:       r.Tried,
		Exits:       r.Exits,
		Escape:      r.Escape,
		EscapeTurns: r.EscapeTurns,
	}
	for _, edit := range r.Edits {
		report.Edits = append(report.Edits, WallEdit(edit))
	}
	return report, nil
}
