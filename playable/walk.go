package playable

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// WalkOptions adjust the [Walk] rule.
type WalkOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Whole asks that all open cells be connected, even on a map with exits or with a start and a goal.
	Whole bool

	Steps *Range // of the path, which is the verdict's figure

	// NoTraps fails a map that can be finished but has traps.
	NoTraps bool

	// LocksMatter fails a map with a lock that the player need never open.
	LocksMatter bool

	// Budget is how many steps the search for an order of keys and locks may take; 0 means 50 million,
	// which is about a second. The search for traps may take half as many again.
	Budget int64
}

// Walk returns the rule that a player who walks from cell to open cell gets from the start to every
// goal, exit and collectable. Each of several starts must do. A map with exits and no start is entered
// by the exit that does best. A map with no exit that lacks a start or a goal must have all its open
// cells connected.
//
// The rule knows one-way cells, teleports, and keys and locks. With those, one run must take every
// collectable and then finish, and the verdict lists the traps: the cells that the player can step into
// and then never finish.
//
// The path is a shortest one from the first start to the first goal, or else to the farthest exit.
// Where all cells must be connected, it leads from the first to the last. [ExamineWalk] adds the order
// of the keys.
//
// A map on which nothing can be solid gives a [*tilemap.InputError]. If the budget runs out, the rule
// returns a [*tilemap.LimitError], together with a verdict that blames the locks.
func Walk(o WalkOptions) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		r, err := o.judge(ctx, m, false)
		return r.Verdict, err
	}
}

// A WalkReport is the verdict of [Walk] with the rest of its proof.
type WalkReport struct {
	_ [0]func() // so that fields of any type can be added

	tilemap.Verdict

	// Tour is a run that takes every collectable and then finishes. It is given only for a map with
	// collectables on which the order matters: one with one-way cells, teleports or locks.
	Tour []tilemap.Cell

	// Order is what happens on the tour, if there is one, and otherwise on the path.
	Order []Event
}

// An Event is a key taken, a lock opened or a teleport used.
type Event struct {
	_ [0]func() // so that fields of any type can be added

	What  string       `json:"what"`           // "key", "lock" or "teleport"
	Name  string       `json:"name,omitempty"` // of a key or a lock that has one
	Level string       `json:"map,omitempty"`  // in a world
	At    tilemap.Cell `json:"at"`
	Step  int          `json:"step"` // how many steps come before it
}

// String returns the event as in "red key at 3,4".
func (e Event) String() string {
	text := fmt.Sprintf("%s at %v", e.What, e.At)
	if e.Name != "" {
		text = e.Name + " " + text
	}
	if e.Level != "" {
		text += " in " + e.Level
	}
	return text
}

// ExamineWalk judges a map as [Walk] does, and says more.
func ExamineWalk(ctx context.Context, m *tilemap.Map, o WalkOptions) (*WalkReport, error) {
	r, err := o.judge(ctx, m, true)
	if err != nil {
		return nil, err
	}
	report := &WalkReport{Verdict: r.Verdict, Tour: r.Tour}
	for _, e := range r.Order {
		report.Order = append(report.Order, Event{What: e.What, Name: e.Name, At: e.At, Step: e.Step})
	}
	return report, nil
}

func (o WalkOptions) judge(ctx context.Context, m *tilemap.Map, tour bool) (walk.Result, error) {
	if err := valid.Maps(m); err != nil {
		return walk.Result{}, err
	}
	if err := cmp.Or(walk.NeedWalls(m), o.check()); err != nil {
		return walk.Result{}, err
	}
	field, err := walk.NewField(ctx, m)
	if err != nil {
		return walk.Result{}, err
	}
	r, err := field.Judge(ctx, o.engine(tour))
	if !verdict.Partial(m) {
		(*verdict.Range)(o.Steps).Apply(&r.Verdict, "step")
	}
	return r, err
}

func (o WalkOptions) check() error {
	if o.Budget < 0 {
		return &tilemap.InputError{Cause: fmt.Sprintf("a budget cannot be %d", o.Budget), Mend: "give a number of steps, or 0"}
	}
	return (*verdict.Range)(o.Steps).Check()
}

func (o WalkOptions) engine(tour bool) walk.Options {
	return walk.Options{Whole: o.Whole, NoTraps: o.NoTraps, LocksMatter: o.LocksMatter, Budget: o.Budget, Tour: tour}
}
