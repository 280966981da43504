package rulebook

import (
	"context"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

type platformerPolicy struct{ options playable.PlatformerOptions }

func (platformerPolicy) name() string { return "platformer" }

func (p platformerPolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	o := p.options
	if o.Jumps == nil {
		o.Jumps = &playable.Range{Max: tilemap.MaxCells} // so that the jumps are counted
	}
	v, err := playable.Platformer(o)(ctx, m)
	j.add(v)
	j.Jumps = figureOf(v)
	return err
}

func (p platformerPolicy) strict() tilemap.Rule {
	o := p.options
	o.NoTraps = true
	return playable.Platformer(o)
}

// order wishes for no dead ends, unless a number of jumps is asked for.
func (p platformerPolicy) order(_ context.Context, o order) {
	if !o.DeadEnds && p.options.Jumps == nil {
		o.request.Wishes = append(o.request.Wishes, playable.Onward(p.options.Goal))
	}
}

func platformerForExamples(o *playable.PlatformerOptions) *playable.PlatformerOptions {
	if o == nil {
		return nil
	}
	relaxed := *o
	relaxed.Jumps = nil
	return &relaxed
}
