package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func (a *app) explainTileCommand() *cobra.Command {
	var flags learnFlags
	var at string
	var weights []string
	cmd := &cobra.Command{
		Use:   "tile MODEL|EXAMPLE... MAP --at X,Y",
		Short: "Say why a cell got its tile",
		Long: `Say why a cell of a map got its tile: what the chain looked at, the rival tiles and
their odds, and a place in the examples where the same thing happens.`,
		Example: "  quarry explain tile examples/dungeon examples/dungeon/crypt.txt --legend examples/dungeon/legend.json --at 5,3",
		RunE: func(cmd *cobra.Command, args []string) error {
			args = flags.takeSymmetry(args)
			x, y, ok := twoNumbers(strings.Trim(at, "()[]"), ",")
			if len(args) < 2 || !ok {
				return usage("see quarry explain tile --help", "explain tile needs a model, a map and --at X,Y")
			}
			factors, err := parseWeights(weights)
			if err != nil {
				return err
			}
			return a.explainTile(cmd.Context(), args, flags, api.ExplainTileRequest{At: tilemap.Cell{X: x, Y: y}, Weights: factors})
		},
	}
	cmd.Flags().StringVar(&at, "at", "", "the cell `X,Y`, from 0 at the top left")
	cmd.Flags().StringArrayVar(&weights, "weight", nil, "multiply a tile's odds, as `T=1.5`; may be repeated")
	flags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs", "force")
	return cmd
}

func (a *app) explainTile(ctx context.Context, args []string, flags learnFlags, r api.ExplainTileRequest) error {
	model, err := a.model(ctx, args[:len(args)-1], flags)
	if err != nil {
		return err
	}
	file := args[len(args)-1]
	m, err := mapfile.Options{Legend: model.Legend(), Grid: model.Grid()}.Read(file)
	if err != nil {
		return err
	}
	r.Model, r.Map = model, m
	e, err := api.ExplainTile(r)
	if err != nil {
		return inFile(file, err)
	}
	return a.result(e, describeTile(e, r.At))
}

func describeTile(e *generate.Explanation, at tilemap.Cell) string {
	context := e.Where
	for _, n := range e.Context {
		if n.Tile == "" {
			context = append(context, fmt.Sprintf("%v is off the map", n.Cell))
		} else {
			context = append(context, fmt.Sprintf("%v is %q", n.Cell, n.Tile))
		}
	}
	place := "no example has it in all that context; the nearest is"
	if e.Exact {
		place = "the same thing happens"
	}
	lookedAt := cmp.Or(strings.Join(context, "\n  "), "nothing that the examples have")
	return fmt.Sprintf("cell %v is %q\n\nthe chain looked at:\n  %s\n\n%s\n\n%s at %v in %s",
		at, e.Tile, lookedAt, describeRivals(e), place, e.At, e.Example)
}

func describeRivals(e *generate.Explanation) string {
	rows := []string{"tile\tchance\ttimes in the examples\t"}
	for _, r := range e.Rivals {
		note := ""
		switch {
		case r.Tile == e.Tile && r.Chance == 0:
			note = "← this one, which a patch, a pin, a repair or an edit must have put here"
		case r.Tile == e.Tile:
			note = "← this one"
		case !r.Fits:
			note = "it would make a seam here"
		}
		rows = append(rows, fmt.Sprintf("%q\t%.1f%%\t%d\t%s", r.Tile, 100*r.Chance, r.Count, note))
	}
	if slices.ContainsFunc(e.Rivals, func(r generate.Rival) bool { return r.Count == 0 && r.Chance > 0 }) {
		rows = append(rows, "(the chances are mixed with those of narrower contexts, the more so if this context is rare)")
	}
	return tabulate(rows)
}
