package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

type chaseRuleFlags struct {
	pursuers, needs countFlag
	turns           rangeFlag
	starts          pieceFlags
	eachNeeded      bool
	place           bool
	memory          memoryFlag
	variants        ruleSwitches
	sight           int
	occlusion       bool
	set             *pflag.FlagSet
	edits           int // only check has a flag for it
}

func (c *chaseRuleFlags) register(f *pflag.FlagSet) {
	f.Var(&c.pursuers, "pursuers", "chase: `K` pursuers force a capture, or hold the exits (default: those with starts, or 2)")
	f.Var(&c.needs, "needs", "chase: `K` pursuers win, and one fewer cannot")
	f.BoolVar(&c.eachNeeded, "each-needed", false, "chase: from the given starts, the others lose without any one pursuer")
	f.Var(&c.turns, "turns", "chase: the capture takes turns in this `RANGE`")
	f.Var(&c.starts[chase.Pursuers], "pursuer", "chase: a pursuer starts at `X,Y`; may be repeated")
	f.Var(&c.starts[chase.Evaders], "evader", "chase: the evader starts at `X,Y`")
	f.BoolVar(&c.place, "place-starts", false, "chase: choose starts that give the turns, and print them")
	f.Var(&c.memory, "memory", "chase: let a table take `SIZE` (default 1GB)")

	var shared cobra.Command
	shared.Flags().SortFlags = false
	c.variants.register(&shared)
	shared.Flags().VisitAll(func(flag *pflag.Flag) {
		flag.Usage = "chase: " + flag.Usage
		f.AddFlag(flag)
	})
	f.IntVar(&c.sight, "sight", 0, "chase: the pursuers see only `R` cells (default: no limit)")
	f.BoolVar(&c.occlusion, "occlusion", false, "chase: obstacles block the pursuers' sight")
	c.set = f
}

func (c *chaseRuleFlags) rule() (api.Rule, error) {
	pursuers, err := c.startsOf(chase.Pursuers)
	if err != nil {
		return api.Rule{}, err
	}
	evaders, err := c.startsOf(chase.Evaders)
	if err != nil {
		return api.Rule{}, err
	}
	settings := api.ChaseSettings{
		Pursuers:    int(c.pursuers),
		Needs:       int(c.needs),
		Turns:       c.turns.value,
		Pursuer:     pursuers,
		Evader:      evaders,
		PlaceStarts: c.place,
		EachNeeded:  c.eachNeeded,
		Memory:      c.memory.or(1 << 30),
		Edits:       c.edits,
		Variants:    c.variants.Variants,
		Occlusion:   c.occlusion,
	}
	if c.set.Changed("sight") {
		settings.Sight = &c.sight
	}
	return api.Rule{Rule: "chase", ChaseSettings: settings}, nil
}

// startsOf returns the cells that are given for a side.
func (c *chaseRuleFlags) startsOf(side chase.Side) ([]tilemap.Cell, error) {
	var cells []tilemap.Cell
	for _, p := range c.starts[side].pieces {
		if p.Start == nil || p != (chase.Piece{Start: p.Start}) || c.starts[side].vertices > 0 {
			return nil, usage("write it as X,Y; quarry solve takes other pieces", "the rule chase takes only the starts of walkers")
		}
		cells = append(cells, *p.Start)
	}
	return cells, nil
}
