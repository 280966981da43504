package cli

import (
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
)

type walkRuleFlags struct {
	length rangeFlag
}

func (w *walkRuleFlags) register(f *pflag.FlagSet) {
	f.Var(&w.length, "length", "walk: the shortest path has a number of steps in this `RANGE`, such as 40..50")
}

func (w *walkRuleFlags) rule() (api.Rule, error) {
	return api.Rule{Rule: "walk", WalkSettings: api.WalkSettings{Length: w.length.value}}, nil
}
