package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// ruleFlags choose the rules and adjust them.
type ruleFlags struct {
	names []string
	goal  string
}

func (r *ruleFlags) register(cmd *cobra.Command, help string) {
	cmd.Flags().StringSliceVar(&r.names, "rule", nil, help+": walk or platformer; may be repeated")
	cmd.Flags().StringVar(&r.goal, "goal", "", "the `EDGE` that a platformer must reach if there is no goal tile: right (the default), left, top or bottom")
}

func (r *ruleFlags) has(name string) bool { return slices.Contains(r.names, name) }

// build returns the rules. Those for generating allow no traps.
func (r *ruleFlags) build(generating bool) ([]tilemap.Rule, error) {
	goal := playable.Edge(r.goal)
	if !slices.Contains([]playable.Edge{"", playable.Right, playable.Left, playable.Top, playable.Bottom}, goal) {
		return nil, usage("use right, left, top or bottom", "--goal cannot be %q", r.goal)
	}
	if goal != "" && !r.has("platformer") {
		return nil, usage("add --rule platformer, or leave it out", "--goal has no effect on these rules")
	}
	var rules []tilemap.Rule
	for _, name := range r.names {
		switch name {
		case "walk":
			rules = append(rules, playable.Walk(playable.WalkOptions{}))
		case "platformer":
			rules = append(rules, playable.Platformer(playable.PlatformerOptions{Goal: goal, NoTraps: generating}))
		default:
			return nil, usage("use walk or platformer", "there is no rule %q", name)
		}
	}
	return rules, nil
}

// wishes returns what a generator should try for beyond the rules: no dead ends in
// a side-scroller, and no cut-off rooms if the examples have none.
func (r *ruleFlags) wishes(ctx context.Context, examples []*tilemap.Map) (wishes []tilemap.Rule) {
	if r.has("platformer") {
		wishes = append(wishes, playable.Onward(playable.Edge(r.goal)))
	}
	whole := playable.Walk(playable.WalkOptions{Whole: true})
	unlike := func(m *tilemap.Map) bool {
		v, _ := whole(ctx, m)
		return !v.Playable || len(m.Find(tilemap.Start)) == 0 // without a start, the rule itself asks this
	}
	if r.has("walk") && !slices.ContainsFunc(examples, unlike) {
		wishes = append(wishes, whole)
	}
	return wishes
}

// judge gives the verdict of all the rules together. Its path is that of the
// first rule to fail, or else of the last that has one.
func judge(ctx context.Context, rules []tilemap.Rule, m *tilemap.Map) (tilemap.Verdict, error) {
	all := tilemap.Verdict{Playable: true}
	for _, rule := range rules {
		v, err := rule(ctx, m)
		if err != nil {
			return all, err
		}
		if all.Playable && v.Path != nil {
			all.Path = v.Path
		}
		all.Playable = all.Playable && v.Playable
		all.Traps, all.Problems = append(all.Traps, v.Traps...), append(all.Problems, v.Problems...)
		for _, note := range v.Notes {
			if !slices.Contains(all.Notes, note) {
				all.Notes = append(all.Notes, note)
			}
		}
	}
	return all, nil
}
