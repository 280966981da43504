package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/netplot"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/tilemap"
)

type netAnalyzeFlags struct {
	rules                  ruleFlags
	out                    string
	markings, samples, top int
	shift                  float64
}

func (a *app) netAnalyzeCommand() *cobra.Command {
	var f netAnalyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze NET.pnml",
		Aliases: []string{"analyse"},
		Short:   "Find a net's markings and bounds, and a map net's odds and most influential weights",
		Long: `For any small net, find the reachable markings, the bounds and the dead markings.

For a map net of any size, prove from its invariants and contexts that it is safe and
ends with one tile in each cell; give each cell's odds; and rank the weights by what
a small shift in one does to the tiles' shares and the playable rate.`,
		Example: "  quarry net analyze dungeon.pnml --rule walk --seed 1 --out weights.png",
		Args:    one("a PNML file"),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.analyzeNet(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().IntVar(&f.markings, "markings", 200_000, "search up to `N` markings")
	cmd.Flags().IntVar(&f.samples, "samples", 2000, "run a map net `N` times")
	cmd.Flags().Float64Var(&f.shift, "shift", 5, "shift each weight by this `PERCENT`, from -20 to 20")
	cmd.Flags().IntVar(&f.top, "top", 12, "show the `N` weights that matter most")
	f.rules.register(cmd, "a `RULE` for the playable rate")
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "plot the ranking in `FILE`.png or .svg")
	a.commonFlags(cmd)
	hideFlags(cmd, "legend", "grid", "shard", "jobs")
	return cmd
}

func (f *netAnalyzeFlags) check() error {
	switch {
	case f.markings < 1 || f.samples < 2 || f.top < 1 || f.top > 1000:
		return usage("see quarry net analyze --help", "--markings must be 1 or more, --samples 2 or more, and --top from 1 to 1000")
	case !(f.shift >= -20 && f.shift <= 20) || f.shift == 0:
		return usage("give from -20 to 20, but not 0; for more, edit the weight in the file", "--shift cannot be %v", f.shift)
	}
	return nil
}

// A netReport is all that analyze finds.
type netReport struct {
	api.NetSize
	Reach *api.NetReach `json:"reach"` // nil for a map net that is plainly too large
	Map   *api.NetOdds  `json:"map,omitempty"`
}

// exploredCells is the largest map whose markings are searched.
const exploredCells = 64

func (a *app) analyzeNet(ctx context.Context, file string, f *netAnalyzeFlags) error {
	rule, err := a.netRule(&f.rules)
	if err := cmp.Or(err, f.check()); err != nil {
		return err
	}
	if f.out != "" {
		if err := a.mayDraw(f.out); err != nil {
			return err
		}
	}
	net, ours, err := a.readNet(ctx, file)
	if err != nil {
		return err
	}
	if ours == nil && (f.out != "" || rule != nil) {
		return notMapNet(file, "takes no --out or --rule")
	}
	report := netReport{NetSize: api.SizeOfNet(file, net)}
	lines := []string{report.String()}
	if ours == nil || len(ours.Cells) <= exploredCells {
		a.startProgress("searching markings", 1)
		if report.Reach, err = api.ExploreNet(ctx, net, f.markings); err != nil {
			return err
		}
		lines = append(lines, describeReach(net, report.Reach)...)
		if !report.Reach.Complete && ours == nil {
			a.raise(api.StatusUnknown)
		}
	}
	if ours != nil {
		if report.Map, err = a.analyzeMapNet(ctx, ours, rule, f); err != nil {
			return err
		}
		lines = append(lines, describeOdds(report.Map, f.shift)...)
	}
	return a.result(report, strings.Join(lines, "\n"))
}

func (a *app) analyzeMapNet(ctx context.Context, n *mapnet.Net, rule tilemap.Rule, f *netAnalyzeFlags) (*api.NetOdds, error) {
	a.startProgress("sampling", f.samples)
	odds, err := api.AnalyzeMapNet(ctx, api.NetOddsRequest{
		Net:     n,
		Rule:    rule,
		Seed:    a.theSeed,
		Samples: f.samples,
		Shift:   f.shift,
		Top:     f.top,
		Sampled: func() { a.bar.add(1) },
	})
	switch {
	case err != nil:
		return nil, err
	case !odds.Sound:
		a.raise(api.StatusNo)
	case f.out != "":
		err = a.writePicture(f.out, netplot.Shifts(odds.Shifts, odds.Tiles, f.shift, rule != nil))
	}
	return odds, err
}
