package cli

import (
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
)

type platformerRuleFlags struct {
	goal  string
	jumps rangeFlag
}

func (p *platformerRuleFlags) register(f *pflag.FlagSet) {
	f.StringVar(&p.goal, "goal", "",
		"platformer: the `EDGE` to reach if there is no goal tile: right (the default), left, top or bottom")
	f.Var(&p.jumps, "jumps", "platformer: the fewest jumps that finish it are in this `RANGE`")
}

func (p *platformerRuleFlags) rule() (api.Rule, error) {
	settings := api.PlatformerSettings{Goal: p.goal, Jumps: p.jumps.value}
	return api.Rule{Rule: "platformer", PlatformerSettings: settings}, nil
}
