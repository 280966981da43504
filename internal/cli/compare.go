package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/study/experiment"
	"github.com/quarry-maps/quarry/tilemap"
)

type compareFlags struct {
	sizes             []int
	starts, obstacles int
	pursuers, evaders countFlag
	budget            int64
	out               string
}

func (a *app) compareCommand() *cobra.Command {
	f := compareFlags{pursuers: 2, evaders: 1}
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Repeat the pursuit paper's comparison of LG, alpha-beta and minimax",
		Long: `Prove the exact value of random starts by LG, alpha-beta and minimax, on hex boards
unless --grid says otherwise. Print the mean work beside the paper's figures, and
draw its two charts. A search that runs out of budget gives a lower bound.`,
		Example: "  quarry compare --seed 1\n  quarry compare --sizes 5,6 --starts 20 --obstacles 15 --budget 1000000 --out charts.svg",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.compare(cmd.Context(), &f) },
	}
	flags := cmd.Flags()
	flags.IntSliceVar(&f.sizes, "sizes", []int{6, 9, 18}, "the boards' `SIDES`")
	flags.IntVar(&f.starts, "starts", 10, "`N` boards and starts of each size")
	flags.IntVar(&f.obstacles, "obstacles", 8, "the `PERCENT` of cells that are obstacles")
	flags.Var(&f.pursuers, "pursuers", "`K` pursuers")
	flags.Var(&f.evaders, "evaders", "`K` evaders")
	flags.Int64Var(&f.budget, "budget", 20_000_000, "let a search score `N` positions")
	flags.StringVarP(&f.out, "out", "o", "", "draw the charts in `FILE`.png or .svg (default: quarry-compare.png, or the next free name; none with --json or --shard)")
	a.logged(cmd, len(experiment.Methods))
	a.commonFlags(cmd)
	hideFlags(cmd, "legend", "jobs")
	return cmd
}

func (f *compareFlags) check() error {
	slices.Sort(f.sizes)
	switch f.sizes = slices.Compact(f.sizes); {
	case len(f.sizes) == 0 || len(f.sizes) > 16 || f.sizes[0] < 2 || f.sizes[len(f.sizes)-1] > 256:
		return usage("give up to 16 sides from 2 to 256", "--sizes cannot be %v", f.sizes)
	case f.starts < 1 || f.starts > 1<<26:
		return usage(fmt.Sprint("give from 1 to ", 1<<26), "--starts cannot be %d", f.starts)
	case f.obstacles < 0 || f.obstacles > 50:
		return usage("give a percentage from 0 to 50", "--obstacles cannot be %d", f.obstacles)
	case f.budget < 1:
		return usage("give 1 or more", "--budget cannot be %d", f.budget)
	}
	return nil
}

func (a *app) compare(ctx context.Context, f *compareFlags) error {
	o, err := a.mapOptions()
	if err = cmp.Or(err, f.check()); err != nil {
		return err
	}
	if f.out == "" && !a.json && a.shard.Count <= 1 {
		f.out = a.freeName("quarry-compare", ".png")
	}
	if f.out != "" {
		if err := a.mayDraw(f.out); err != nil {
			return err
		}
	}
	s := experiment.Setting{Grid: cmp.Or(o.Grid, tilemap.HexOddR), Obstacles: f.obstacles, Pursuers: int(f.pursuers), Evaders: int(f.evaders)}
	if s.Seed, err = a.sharedSeed(); err != nil {
		return err
	}
	if err := a.openLog(nil, f.out); err != nil {
		return err
	}
	var totals experiment.Totals
	a.startProgress("proving", a.shardSize(len(f.sizes)*f.starts))
	for i := range a.shard.Items(len(f.sizes) * f.starts) { // one at a time, since they are timed
		s.Side = f.sizes[i/f.starts]
		runs, err := s.Compare(ctx, i%f.starts, f.budget)
		for _, r := range runs {
			if totals.Add(r); a.json {
				err = cmp.Or(err, a.result(r, ""))
			}
		}
		if a.bar.add(1); err != nil {
			return err
		}
	}
	a.endProgress()
	if !a.json {
		err = a.result(nil, describeMeans(totals.Means()))
	}
	if err != nil || f.out == "" {
		return err
	}
	if err = a.writePicture(f.out, experiment.Charts(totals.Means())); err == nil {
		a.say("the charts are in %s", f.out)
	}
	return err
}

func describeMeans(means []experiment.Mean) string {
	var text, savings strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\t\n", args...) } // to a string
	row("board\tmethod\tproven\tturns\tnodes\tscored\tms\tpaper's nodes\tpaper's time")
	for i, m := range means {
		bound, turns, paper := "", "-", "-\t-"
		if m.Finished < m.Runs {
			bound = "≥"
		}
		if m.Captures > 0 {
			turns = fmt.Sprintf("%.1f", m.Turns)
		}
		if m.PaperNodes > 0 {
			paper = fmt.Sprintf("%.0f\t%g", m.PaperNodes, m.PaperTime)
		}
		row("%dx%[1]d\t%s\t%d/%d\t%s\t%s%.0f\t%[6]s%.0[8]f\t%[6]s%.2[9]f\t%s", m.Side, m.Method, m.Finished, m.Runs, turns, bound, m.Nodes, m.Scored, 1000*m.Seconds, paper)
		if own := means[max(0, i-1)]; i%len(experiment.Methods) == 1 && own.Finished == own.Runs {
			fmt.Fprintf(&savings, "\n%dx%[1]d: lg scores %s%.1f%% fewer positions than alphabeta, in %[2]s%.1[4]f times less time", m.Side, bound, 100-100*own.Scored/m.Scored, m.Seconds/own.Seconds)
		}
	}
	_ = table.Flush() // to a string
	return text.String() + savings.String() + "\nThe turns are the mean of those proven. The paper gives no depth, pieces or unit of time, so only ratios compare."
}
