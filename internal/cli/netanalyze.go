package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/words"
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
		Short:   "Find a net's markings and bounds, and a map net's odds and telling weights",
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
	netSize
	Reach *reachReport `json:"reach"` // nil for a map net that is plainly too large
	Map   *mapReport   `json:"map,omitempty"`
}

type reachReport struct {
	Complete     bool                `json:"complete"`
	Bounded      *bool               `json:"bounded"`
	Markings     *int                `json:"markings"`
	Bounds       map[string]*int64   `json:"bounds"`
	Dead         int                 `json:"dead"`
	DeadMarkings []map[string]*int64 `json:"dead_markings"`
	Unused       []string            `json:"unused"`
}

// exploredCells is the largest map whose markings are searched.
const exploredCells = 64

func (a *app) analyzeNet(ctx context.Context, file string, f *netAnalyzeFlags) error {
	rule, err := a.netRule(&f.rules)
	if err = cmp.Or(err, f.check()); err == nil && f.out != "" {
		err = a.mayDraw(f.out)
	}
	if err != nil {
		return err
	}
	net, ours, err := a.readNet(ctx, file)
	if err == nil && ours == nil && (f.out != "" || rule != nil) {
		err = notOurs(file, "takes no --out or --rule")
	}
	if err != nil {
		return err
	}
	report := netReport{netSize: sizeOf(file, net)}
	lines := []string{report.String()}
	if ours == nil || len(ours.Cells) <= exploredCells {
		a.startProgress("searching markings", 1)
		reach, err := petri.Explore(ctx, net, f.markings)
		if err != nil {
			return err
		}
		if report.Reach, lines = reportReach(net, reach), append(lines, describeReach(net, reach)...); !reach.Complete && ours == nil {
			a.raise(api.StatusUnknown)
		}
	}
	if ours != nil {
		if report.Map, err = a.analyzeMapNet(ctx, ours, rule, f); err != nil {
			return err
		}
		lines = append(lines, report.Map.describe(f.shift)...)
	}
	return a.result(report, strings.Join(lines, "\n"))
}

func boundsOf(r petri.Reach) (bounds []petri.Holding) {
	for place, tokens := range r.Bounds {
		bounds = append(bounds, petri.Holding{Place: int32(place), Tokens: tokens})
	}
	return bounds
}

func reportReach(net *petri.Net, r petri.Reach) *reachReport {
	out := &reachReport{Complete: r.Complete, Bounds: markingFields(net, boundsOf(r)), Dead: r.Dead, DeadMarkings: []map[string]*int64{}, Unused: []string{}}
	if bounded := !r.Infinite; r.Complete || r.Infinite {
		out.Bounded = &bounded
	}
	if !r.Infinite {
		out.Markings = &r.Markings
	}
	for _, held := range r.SomeDead {
		out.DeadMarkings = append(out.DeadMarkings, markingFields(net, held))
	}
	for _, t := range r.Unused {
		out.Unused = append(out.Unused, net.Transitions[t].ID)
	}
	return out
}

func describeReach(net *petri.Net, r petri.Reach) []string {
	least, count, bounds := "", fmt.Sprint(r.Markings), boundsOf(r)
	if !r.Complete {
		least, count = "at least ", fmt.Sprintf("more than %d, where the search stopped", r.Markings)
	}
	slices.SortStableFunc(bounds, func(a, b petri.Holding) int { return cmp.Compare(b.Tokens, a.Tokens) })
	bound := least + describeMarking(net, bounds)
	if r.Complete && slices.Max(append(r.Bounds, 0)) <= 1 {
		bound = "the net is safe: no place ever has two tokens"
	}
	if r.Infinite {
		least, count, bound = "at least ", "infinitely many", "ω is unbounded: "+bound
	}
	lines := []string{"reachable markings: " + count, "bounds: " + bound, fmt.Sprintf("dead markings: %s%d", least, r.Dead)}
	for _, held := range r.SomeDead[:min(len(r.SomeDead), 4)] {
		lines = append(lines, "  "+describeMarking(net, held))
	}
	if unused := reportReach(net, r).Unused; len(unused) > 0 {
		lines = append(lines, "transitions that never fire: "+words.Some(unused, 8, ", "))
	}
	return lines
}
