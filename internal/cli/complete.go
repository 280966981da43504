package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
)

const ais = "auto lg fitted exact alphabeta minimax greedy random"

// choices are the values of flags, for a shell to complete.
var choices = map[string]string{
	"rule": "walk platformer chase",
	"goal": "right left top bottom",
	"grid": "square4 square8 hex-odd-r hex-even-r hex-odd-q hex-even-q " +
		"diamond-odd-r diamond-even-r diamond-odd-q diamond-even-q",
	"wrap":       "x y xy",
	"context":    "auto paper",
	"symmetry":   "auto mirror all none",
	"strategy":   "repair restart",
	"format":     strings.Join(mapfile.Formats(), " "),
	"method":     strings.Join(api.SolveMethods, " "),
	"pursuer-ai": ais,
	"evader-ai":  ais + " trailmax",
	"driver":     "best-first alphabeta minimax depth-first hill-climbing brute-force",
	"difficulty": "1 2 3 4 5",
	"preset":     "paper",
	"side":       "pursuers evaders",
}

// complete gives the flags of a command and those below it their choices, and gives an
// example to each command that cobra has made or that only holds others.
func complete(cmd *cobra.Command) {
	for name, values := range choices {
		if cmd.Flags().Lookup(name) != nil {
			_ = cmd.RegisterFlagCompletionFunc(
				name,
				cobra.FixedCompletions(strings.Fields(values), cobra.ShellCompDirectiveNoFileComp),
			) // it is there, and has none
		}
	}
	var examples []string
	for _, sub := range cmd.Commands() {
		complete(sub)
		first, _, _ := strings.Cut(sub.Example, "\n")
		examples = append(examples, first)
	}
	switch {
	case cmd.Example != "":
	case examples != nil:
		cmd.Example = strings.Join(examples, "\n")
	case cmd.Name() == "help":
		cmd.Example = "  quarry help net run"
	default:
		cmd.Example = "  " + cmd.CommandPath() + " > quarry." + strings.Replace(cmd.Name(), "powershell", "ps1", 1)
	}
}
