package rulebook

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// wishUsualJumps wishes that a level can be finished with the shortest jump that two thirds of the examples
// can. Designers seldom ask for all that the player can do, but a level that is only mended until it passes does.
// It needs a jump that is given in tiles.
func (p platformerPolicy) wishUsualJumps(ctx context.Context, o order) {
	const shortestGap = 3
	legend := o.model.Legend()
	if legend.Movement() != nil || !legend.CanJump() {
		return
	}
	options := p.options
	options.NoTraps = false
	options.Quick = true
	rule := playable.Platformer(options)
	passing := func(rule tilemap.Rule, maps []*tilemap.Map) []*tilemap.Map {
		return slices.DeleteFunc(maps, func(m *tilemap.Map) bool { return !allPass(ctx, []*tilemap.Map{m}, rule) })
	}
	examples := passing(rule, o.model.Examples())
	all := len(examples)
	var wish []tilemap.Rule
	for jump := platformer.JumpOf(ctx, legend); jump.Gap > shortestGap && all > 0; {
		jump.Gap--
		shorter := underJump(jump, rule)
		examples = passing(shorter, examples)
		if 3*len(examples) < 2*all {
			break
		}
		wish = []tilemap.Rule{shorter}
	}
	o.request.Wishes = append(o.request.Wishes, wish...)
}

// withJump returns a copy of a legend with another jump.
func withJump(legend *tilemap.Legend, jump tilemap.Jump) (*tilemap.Legend, error) {
	data, err := legend.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fields := map[string]any{}
	if err = json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	fields["jump"] = jump
	if data, err = json.Marshal(fields); err != nil {
		return nil, err
	}
	return tilemap.ParseLegend("legend", data)
}

// underJump returns a rule that judges a map as if its legend had another jump.
func underJump(jump tilemap.Jump, rule tilemap.Rule) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (v tilemap.Verdict, err error) {
		spec := m.Spec()
		if spec.Legend, err = withJump(m.Legend(), jump); err != nil {
			return v, err
		}
		other, err := tilemap.New(spec)
		if err != nil {
			return v, err
		}
		return rule(ctx, other)
	}
}
