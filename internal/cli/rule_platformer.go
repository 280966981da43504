package cli

import (
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
)

type platformerRuleFlags struct {
	goal         string
	jumps, slack rangeFlag
	collect      bool
}

func (p *platformerRuleFlags) register(f *pflag.FlagSet) {
	f.StringVar(&p.goal, "goal", "",
		"platformer: the `EDGE` to reach if there is no goal tile: right (the default), left, top or bottom")
	f.Var(&p.jumps, "jumps", "platformer: the fewest jumps that finish it are in this `RANGE`")
	f.Var(&p.slack, "slack", "platformer: the hardest necessary jump works in a number of frames in this `RANGE`, such as 6..")
	f.BoolVar(&p.collect, "collect", false, "platformer: one run must also take every collectable")
}

func (p *platformerRuleFlags) rule() (api.Rule, error) {
	settings := api.PlatformerSettings{Goal: p.goal, Jumps: p.jumps.value, Slack: p.slack.value, Collect: p.collect}
	return api.Rule{Rule: "platformer", PlatformerSettings: settings}, nil
}
