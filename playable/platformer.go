package playable

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Edge is a side of a map.
type Edge string

// The four edges.
const (
	Right  Edge = "right"
	Left   Edge = "left"
	Top    Edge = "top"
	Bottom Edge = "bottom"
)

func (e Edge) check() error {
	if !slices.Contains([]Edge{"", Right, Left, Top, Bottom}, e) {
		return &tilemap.InputError{Cause: fmt.Sprintf("there is no edge %q", e), Mend: "use right, left, top or bottom"}
	}
	return nil
}

// PlatformerOptions adjust the [Platformer] rule.
type PlatformerOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Goal is the edge to reach on a map with no goal tile; the default is
	// Right. With no start tile, the player starts at the opposite edge.
	Goal Edge

	// NoTraps fails a level that can be finished but has traps.
	NoTraps bool

	// Jumps bounds the fewest that get from the first start to the goal. If it is set,
	// the verdict's figure is that number.
	Jumps *Range
}

// Platformer returns the rule that a body with gravity can get from the start to
// the goal, with the jump that the map's legend gives it. The body fits in one
// cell, may jump above the map and dies below it. Of several goal tiles any one
// will do; of several start tiles each must work. A legend that knows of no
// ground gives a [*tilemap.InputError].
//
// A yes is certain: its path has been played in the physics. A no means that
// none of some 250 manoeuvres, with a run-up of one tile, gets through.
func Platformer(o PlatformerOptions) tilemap.Rule {
	o.Goal = cmp.Or(o.Goal, Right)
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		if err := o.check(m); err != nil {
			return tilemap.Verdict{}, err
		}
		options := platformer.Options{Goal: string(o.Goal), NoTraps: o.NoTraps, CountJumps: o.Jumps != nil}
		if partial(m) {
			return platformer.JudgePins(m, options), ctx.Err()
		}
		v, err := platformer.Judge(ctx, m, options)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		v.Playable = len(v.Problems) == 0
		v.Shortfall = len(v.Problems)
		v.Notes = notesOn(m)
		o.Jumps.order(&v, "jump")
		return v, nil
	}
}

func (o PlatformerOptions) check(m *tilemap.Map) error {
	if err := cmp.Or(valid.Maps(m), o.Goal.check()); err != nil {
		return err
	}
	if m.Grid().Layout().Hex() {
		return &tilemap.InputError{
			File:  m.Origin().File,
			Cause: "the platformer rule needs a square grid",
			Mend:  "use the rule walk on hex maps",
		}
	}
	return cmp.Or(needSolid(m, tilemap.SolidTop), needGround(m), o.Jumps.check())
}
