package rulebook

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// easilyOnward is [playable.Onward] for a player who would rather not jump further than over some gap.
func easilyOnward(goal playable.Edge, gap int) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		problems := platformer.DeadEnds(ctx, m, string(goal), gap)
		return tilemap.Verdict{Playable: len(problems) == 0, Problems: problems, Shortfall: len(problems)}, ctx.Err()
	}
}

// usualGap returns the gap of the shortest jump with which two thirds of the examples can be finished, or 0 if that is
// the player's own. Designers seldom ask for all that the player can do, but a level that is only mended until it passes does.
// It needs a side-scroller whose jump is given in tiles.
func (p platformerPolicy) usualGap(ctx context.Context, model *generate.Model) (gap int) {
	const shortestGap = 3
	legend := model.Legend()
	if legend.Movement() != nil || !legend.CanJump() || p.options.Goal == playable.Top || p.options.Goal == playable.Bottom {
		return 0
	}
	options := p.options
	options.NoTraps = false
	options.Quick = true
	rule := playable.Platformer(options)
	passing := func(rule tilemap.Rule, maps []*tilemap.Map) []*tilemap.Map {
		return slices.DeleteFunc(maps, func(m *tilemap.Map) bool { return !allPass(ctx, []*tilemap.Map{m}, rule) })
	}
	examples := passing(rule, model.Examples())
	all := len(examples)
	for jump := platformer.JumpOf(ctx, legend); jump.Gap > shortestGap && all > 0; {
		jump.Gap--
		examples = passing(underJump(legend, jump, rule), examples)
		if 3*len(examples) < 2*all {
			break
		}
		gap = jump.Gap
	}
	return gap
}

// underJump returns a rule that judges a map by a legend with another jump.
func underJump(legend *tilemap.Legend, jump tilemap.Jump, rule tilemap.Rule) tilemap.Rule {
	shorter, err := marks.WithField(legend, "jump", jump)
	return func(ctx context.Context, m *tilemap.Map) (v tilemap.Verdict, _ error) {
		if err != nil {
			return v, err
		}
		spec := m.Spec()
		spec.Legend = shorter
		other, err := tilemap.New(spec)
		if err != nil {
			return v, err
		}
		return rule(ctx, other)
	}
}
