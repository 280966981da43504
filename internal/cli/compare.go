package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/study/experiment"
)

type compareFlags struct {
	api.Compare
	pursuers, evaders countFlag
	out               string
}

func (a *app) compareCommand() *cobra.Command {
	f := compareFlags{pursuers: 2, evaders: 1}
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Repeat the pursuit paper's comparison of LG, alpha-beta and minimax",
		Long: `Prove the exact value of random starts by LG, alpha-beta and minimax, on hex boards
unless --grid says otherwise. Alpha-beta runs twice: as it is, and with the cut that
LG uses. Print the mean work beside the paper's figures, and draw them as charts. For
a search that runs out of budget, the work is a lower bound.`,
		Example: "  quarry compare --seed 1\n  quarry compare --sizes 5,6 --starts 20 --obstacles 15 --budget 1000000 --out charts.svg",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.compare(cmd.Context(), &f) },
	}
	flags := cmd.Flags()
	flags.IntSliceVar(&f.Sizes, "sizes", []int{6, 9, 18}, "the boards' `SIDES`")
	flags.IntVar(&f.Starts, "starts", 10, "`N` boards and starts of each size")
	flags.IntVar(&f.Obstacles, "obstacles", 8, "the `PERCENT` of cells that are obstacles")
	flags.Var(&f.pursuers, "pursuers", "`K` pursuers")
	flags.Var(&f.evaders, "evaders", "`K` evaders")
	flags.Int64Var(&f.Budget, "budget", 20_000_000, "let a search score `N` positions")
	flags.StringVarP(&f.out, "out", "o", "",
		"draw the charts in `FILE`.png or .svg (default: quarry-compare.png, or the next free name; none with --json or --shard)")
	a.logged(cmd, len(experiment.Methods))
	a.commonFlags(cmd)
	hideFlags(cmd, "legend", "jobs")
	return cmd
}

func (a *app) compare(ctx context.Context, f *compareFlags) error {
	o, err := a.mapOptions()
	if err != nil {
		return err
	}
	f.Grid = o.Grid
	f.Pursuers = int(f.pursuers)
	f.Evaders = int(f.evaders)
	items, err := f.Items()
	if err != nil {
		return err
	}
	if err := a.beginCompare(f); err != nil {
		return err
	}
	var totals experiment.Totals
	a.startProgress("proving", a.shardSize(items))
	for i := range a.shard.Items(items) { // They run one at a time, since they are timed.
		if err := a.compareItem(ctx, f, i, &totals); err != nil {
			return err
		}
	}
	a.endProgress()
	if !a.json {
		if err := a.result(nil, describeMeans(totals.Means())); err != nil {
			return err
		}
	}
	if f.out == "" {
		return nil
	}
	if err := a.writePicture(f.out, experiment.Charts(totals.Means())); err != nil {
		return err
	}
	a.say("the charts are in %s", f.out)
	return nil
}

// beginCompare settles the picture's name and the seed, and opens the log.
func (a *app) beginCompare(f *compareFlags) (err error) {
	if f.out == "" && !a.json && a.shard.Count <= 1 {
		f.out = a.freeName("quarry-compare", ".png")
	}
	if f.out != "" {
		if err := a.mayDraw(f.out); err != nil {
			return err
		}
	}
	f.Seed, err = a.sharedSeed()
	if err != nil {
		return err
	}
	return a.openLog(nil, f.out)
}

func (a *app) compareItem(ctx context.Context, f *compareFlags, item int, totals *experiment.Totals) error {
	runs, err := f.Run(ctx, item)
	a.bar.add(1)
	for _, r := range runs {
		totals.Add(r)
		if a.json {
			err = cmp.Or(err, a.result(r, ""))
		}
	}
	return err
}

func describeMeans(sizes [][]experiment.Mean) string {
	rows := []string{"board\tmethod\tproven\tturns\tnodes\tscored\tms\tpaper's nodes\tpaper's time\t"}
	var savings string
	for _, means := range sizes {
		for _, m := range means {
			rows = append(rows, describeMean(m))
			if m.Method == chase.AlphaBeta || m.Method == chase.AlphaBetaCut {
				savings += describeSaving(means[0], m)
			}
		}
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, strings.Join(rows, "\n")) // Writing to a string cannot fail.
	_ = table.Flush()
	return text.String() + savings + `
alphabeta-cut is alphabeta with the cut that lg uses, worked out from plain distances.
The turns are the mean of those proven. The paper gives no depth, pieces or unit of time, so only ratios compare.`
}

// atLeast returns the sign of a lower bound, if some of a mean's runs did not finish.
func atLeast(m experiment.Mean) string {
	if m.Finished < m.Runs {
		return "≥"
	}
	return ""
}

func describeMean(m experiment.Mean) string {
	turns := "-"
	if m.Captures > 0 {
		turns = fmt.Sprintf("%.1f", m.Turns)
	}
	paper := "-\t-"
	if m.PaperNodes > 0 {
		paper = fmt.Sprintf("%.0f\t%g", m.PaperNodes, m.PaperTime)
	}
	sign := atLeast(m)
	work := fmt.Sprintf("%s%.0f\t%s%.0f\t%s%.2f", sign, m.Nodes, sign, m.Scored, sign, 1000*m.Seconds)
	return fmt.Sprintf("%dx%d\t%s\t%d/%d\t%s\t%s\t%s\t", m.Side, m.Side, m.Method, m.Finished, m.Runs, turns, work, paper)
}

// describeSaving returns a line that compares LG with another method, if all of LG's runs finished.
func describeSaving(own, other experiment.Mean) string {
	if own.Finished < own.Runs {
		return ""
	}
	sign := atLeast(other)
	return fmt.Sprintf("\n%dx%d: lg scores %s%.1f%% fewer positions than %s, and is %s%.1f times as fast",
		own.Side, own.Side, sign, 100-100*own.Scored/other.Scored, other.Method, sign, other.Seconds/own.Seconds)
}
