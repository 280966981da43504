package cli

import (
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
)

type walkRuleFlags struct {
	length      rangeFlag
	locksMatter bool
	keyBudget   int64
}

func (w *walkRuleFlags) register(f *pflag.FlagSet) {
	f.Var(&w.length, "length", "walk: the shortest path has a number of steps in this `RANGE`, such as 40..50")
	f.BoolVar(&w.locksMatter, "locks-matter", false, "walk: fail a map with a lock that the player need never open")
	f.Int64Var(&w.keyBudget, "key-budget", 0, "walk: search for an order of keys for `N` steps (default 50000000, about a second)")
}

func (w *walkRuleFlags) rule() (api.Rule, error) {
	settings := api.WalkSettings{Length: w.length.value, LocksMatter: w.locksMatter, KeyBudget: w.keyBudget}
	return api.Rule{Rule: "walk", WalkSettings: settings}, nil
}
