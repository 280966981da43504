package rulebook

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

type walkPolicy struct{ options playable.WalkOptions }

func (walkPolicy) name() string { return "walk" }

func (p walkPolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	v, err := playable.Walk(p.options)(ctx, m)
	j.add(v)
	j.Steps = figureOf(v)
	return err
}

func (p walkPolicy) strict() tilemap.Rule { return playable.Walk(p.options) }

// inOnePiece returns the rule that all open cells are connected.
func inOnePiece() tilemap.Rule { return playable.Walk(playable.WalkOptions{Whole: true}) }

// order asks for no cut-off rooms, if the examples have none. A chase asks that already, and so
// does the rule itself of a map without a start.
func (p walkPolicy) order(ctx context.Context, o order) {
	if o.DeadEnds || o.book.Chase != nil {
		return
	}
	whole := inOnePiece()
	for _, m := range o.model.Examples() {
		v, err := whole(ctx, m)
		if err != nil || !v.Playable || len(m.Find(tilemap.Start)) == 0 {
			return
		}
	}
	if p.options.Steps == nil {
		o.request.Wishes = append(o.request.Wishes, whole)
		return
	}
	// The search for a length takes more tries than a wish is given, so this must be a rule.
	o.request.Rules = slices.Insert(o.request.Rules, 0, whole)
}

func walkForExamples(o *playable.WalkOptions) *playable.WalkOptions {
	if o == nil {
		return nil
	}
	relaxed := *o
	relaxed.Steps = nil
	return &relaxed
}
