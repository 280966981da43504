package rulebook

import (
	"cmp"
	"context"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

type platformerPolicy struct{ options playable.PlatformerOptions }

func (platformerPolicy) name() string { return "platformer" }

func (p platformerPolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	o := p.options
	anything := &playable.Range{Max: tilemap.MaxCells} // so that the figures are worked out
	o.Jumps = cmp.Or(o.Jumps, anything)
	o.Slack = cmp.Or(o.Slack, anything)
	r, err := playable.ExaminePlatformer(ctx, m, o)
	if err != nil {
		return err
	}
	j.add(r.Verdict)
	j.Platformer = r
	if r.Finishes {
		j.Jumps = &r.Figure
	}
	return nil
}

func (p platformerPolicy) strict() tilemap.Rule {
	o := p.options
	o.NoTraps = true
	o.Quick = true
	return playable.Platformer(o)
}

// order wishes for an eventful way with no dead ends and no unusual jumps, unless a difficulty is asked for.
func (p platformerPolicy) order(ctx context.Context, o order) {
	if o.DeadEnds || p.options.Jumps != nil || p.options.Slack != nil {
		return
	}
	*o.rule = withPurpose(*o.rule, o.model.Examples())
	onward := playable.Onward(p.options.Goal)
	if gap := p.usualGap(ctx, o.model); gap > 0 {
		onward = easilyOnward(p.options.Goal, gap)
	}
	o.request.Wishes = append(o.request.Wishes, onward)
}

func platformerForExamples(o *playable.PlatformerOptions) *playable.PlatformerOptions {
	if o == nil {
		return nil
	}
	relaxed := *o
	relaxed.Jumps = nil
	relaxed.Slack = nil
	return &relaxed
}

// platformerIsUnknown reports whether the judgement fails only because the rule platformer cannot say.
func (j Judgement) platformerIsUnknown() bool {
	return j.Platformer != nil && j.Platformer.Unknown && len(j.Problems) == len(j.Platformer.Problems)
}
