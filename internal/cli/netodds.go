package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/netplot"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/study/report"
	"github.com/quarry-maps/quarry/tilemap"
)

// A mapReport is what analyze finds of a map net. All but the checks need it to be sound.
type mapReport struct {
	Invariants bool     `json:"invariants"`
	Contexts   bool     `json:"contexts"`
	Sound      bool     `json:"sound"`
	Problems   []string `json:"problems"`

	Tiles    []string      `json:"tiles"` // in the order of the lists below
	Exact    bool          `json:"exact"`
	Samples  int           `json:"samples"`
	Cells    []cellOdds    `json:"cells"`
	Shares   []float64     `json:"shares"`
	Playable *report.Rate  `json:"playable"`
	Weights  []weightShift `json:"weights"`
}

type cellOdds struct {
	Cell      tilemap.Cell `json:"cell"`
	Chances   []float64    `json:"chances"`
	Intervals [][2]float64 `json:"intervals,omitempty"`
}

type weightShift struct {
	Weight   string            `json:"weight"`
	Shares   []mapnet.Estimate `json:"shares"`
	Playable *mapnet.Estimate  `json:"playable"`

	most int
}

func (a *app) analyzeMapNet(ctx context.Context, n *mapnet.Net, rule tilemap.Rule, f *netAnalyzeFlags) (*mapReport, error) {
	s, err := n.Check(ctx)
	if err != nil {
		return nil, err
	}
	r := &mapReport{Invariants: s.Invariants == "", Contexts: s.Contexts == "", Sound: s.Sound(), Tiles: n.Spec.Names}
	if r.Problems = slices.DeleteFunc([]string{s.Invariants, s.Contexts}, func(p string) bool { return p == "" }); !r.Sound {
		a.raise(api.StatusNo)
		return r, nil
	}
	seed := a.theSeed()
	a.startProgress("sampling", f.samples)
	defer a.endProgress()
	exact, err := s.Exact(ctx)
	if err != nil {
		return nil, err
	}
	sample, err := s.Sample(ctx, seed, f.samples, 1+f.shift/100, rule, func() { a.bar.add(1) })
	if err != nil {
		return nil, err
	}
	r.setOdds(n.Cells, exact, sample)
	top := sample.Shifts[:min(f.top, len(sample.Shifts))]
	for _, shift := range top {
		if r.Weights = append(r.Weights, weightShift{shift.Weight, shift.Shares, nil, shift.Most()}); rule != nil {
			r.Weights[len(r.Weights)-1].Playable = &shift.Playable
		}
	}
	if rule != nil {
		r.Playable = report.RateOf(sample.Playable, sample.Runs)
	}
	if f.out == "" {
		return r, nil
	}
	return r, a.writePicture(f.out, netplot.Shifts(top, r.Tiles, f.shift, rule != nil))
}

func (r *mapReport) setOdds(cells []tilemap.Cell, exact [][]float64, sample *mapnet.Sample) {
	r.Exact, r.Samples, r.Shares = exact != nil, sample.Runs, make([]float64, len(r.Tiles))
	for i, c := range cells {
		odds := cellOdds{Cell: c}
		for tile, count := range sample.Counts[i] {
			if sampled := report.RateOf(count, sample.Runs); r.Exact {
				odds.Chances = exact[i]
			} else {
				odds.Chances, odds.Intervals = append(odds.Chances, sampled.Rate), append(odds.Intervals, sampled.Interval)
			}
			r.Shares[tile] += odds.Chances[tile] / float64(len(cells))
		}
		r.Cells = append(r.Cells, odds)
	}
	slices.SortFunc(r.Cells, func(a, b cellOdds) int { return cmp.Or(a.Cell.Y-b.Cell.Y, a.Cell.X-b.Cell.X) })
}

func (r *mapReport) describe(shift float64) []string {
	if !r.Sound {
		return append([]string{"the net is not proven to end with one tile in each cell:"}, "  "+strings.Join(r.Problems, "\n  "))
	}
	how, columns := fmt.Sprintf("from %d runs, each within %.1f points at 95%%", r.Samples, 100*(report.RateOf(r.Samples/2, r.Samples).Interval[1]-.5)), "cell"
	if r.Exact {
		how = "exact"
	}
	for _, name := range r.Tiles {
		columns += "\t" + name
	}
	row := func(name string, chances []float64) string {
		for _, chance := range chances {
			name += fmt.Sprintf("\t%.2f", 100*chance)
		}
		return name
	}
	const shown = 16
	rows := []string{columns}
	for _, c := range r.Cells[:min(len(r.Cells), shown)] {
		rows = append(rows, row(c.Cell.String(), c.Chances))
	}
	if len(r.Cells) > shown {
		how += fmt.Sprintf("; --json gives all %d cells", len(r.Cells))
	}
	lines := []string{
		fmt.Sprintf("all %d place invariants hold and every context has a transition, so the net is safe and ends with one tile in each cell", len(r.Cells)),
		"\ntile odds in percent, " + how, tabulate(append(rows, row("all", r.Shares))),
	}
	rows = []string{"weight\tthe share that moves most\tchange"}
	if r.Playable != nil {
		lines, rows[0] = append(lines, fmt.Sprint("\nplayable: ", r.Playable)), rows[0]+"\tplayable rate"
	}
	estimate := func(e mapnet.Estimate) string { return fmt.Sprintf("\t%+.3f ±%.3f", 100*e.Change, 100*e.Margin) }
	for _, w := range r.Weights {
		if rows = append(rows, fmt.Sprintf("%s\t%q, from %.2f", w.Weight, r.Tiles[w.most], 100*r.Shares[w.most])+estimate(w.Shares[w.most])); w.Playable != nil {
			rows[len(rows)-1] += estimate(*w.Playable)
		}
	}
	return append(lines, fmt.Sprintf("\nwhat %+g%% on one weight does, in percentage points, with 95%% intervals", shift), tabulate(rows))
}
