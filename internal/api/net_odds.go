// JavaScript's module has no call for this, and would keep the templates of package report.

//go:build !reactor

package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/study/report"
	"github.com/quarry-maps/quarry/tilemap"
)

// A NetOddsRequest asks for the proof that a map net is sound, and for the odds of its maps.
type NetOddsRequest struct {
	Net     *mapnet.Net
	Rule    tilemap.Rule  // for the playable rate, or nil
	Seed    func() uint64 // called only if the net is sound
	Samples int
	Shift   float64 // the percentage by which each weight is tried higher
	Top     int     // how many of the weights to list
	Sampled func()  // called after each sample
}

// NetOdds is the answer to a [NetOddsRequest]. A net that is not sound gets only the first four fields and Tiles.
type NetOdds struct {
	Invariants bool     `json:"invariants"`
	Contexts   bool     `json:"contexts"`
	Sound      bool     `json:"sound"`
	Problems   []string `json:"problems"`

	Tiles    []string      `json:"tiles"` // in the order of the lists below
	Exact    bool          `json:"exact"`
	Samples  int           `json:"samples"`
	Cells    []CellOdds    `json:"cells"`
	Shares   []float64     `json:"shares"`
	Playable *report.Rate  `json:"playable"`
	Weights  []WeightShift `json:"weights"`

	Shifts []mapnet.Shift `json:"-"` // what Weights was made from
}

// CellOdds gives the chance of each tile in a cell, with 95% intervals if they were sampled.
type CellOdds struct {
	Cell      tilemap.Cell `json:"cell"`
	Chances   []float64    `json:"chances"`
	Intervals [][2]float64 `json:"intervals,omitempty"`
}

// A WeightShift tells what raising one weight does.
type WeightShift struct {
	Weight   string            `json:"weight"`
	Shares   []mapnet.Estimate `json:"shares"`
	Playable *mapnet.Estimate  `json:"playable"`
}

// AnalyzeMapNet checks a map net's structure and, if that is sound, measures its odds.
func AnalyzeMapNet(ctx context.Context, request NetOddsRequest) (*NetOdds, error) {
	s, err := request.Net.Check(ctx)
	if err != nil {
		return nil, err
	}
	r := &NetOdds{Invariants: s.Invariants == "", Contexts: s.Contexts == "", Sound: s.Sound(), Tiles: s.Spec.Names}
	r.Problems = slices.DeleteFunc([]string{s.Invariants, s.Contexts}, func(p string) bool { return p == "" })
	if !r.Sound {
		return r, nil
	}
	exact, err := s.Exact(ctx)
	if err != nil {
		return nil, err
	}
	sample, err := s.Sample(ctx, request.Seed(), request.Samples, 1+request.Shift/100, request.Rule, request.Sampled)
	if err != nil {
		return nil, err
	}
	r.setCells(s.Cells, exact, sample)
	r.Shifts = sample.Shifts[:min(request.Top, len(sample.Shifts))]
	for _, shift := range r.Shifts {
		weight := WeightShift{Weight: shift.Weight, Shares: shift.Shares}
		if request.Rule != nil {
			weight.Playable = &shift.Playable
		}
		r.Weights = append(r.Weights, weight)
	}
	if request.Rule != nil {
		r.Playable = report.RateOf(sample.Playable, sample.Runs)
	}
	return r, nil
}

// setCells sets the odds of each cell and the shares: from the exact odds if there are any, and
// otherwise from the sample.
func (r *NetOdds) setCells(cells []tilemap.Cell, exact [][]float64, sample *mapnet.Sample) {
	r.Exact = exact != nil
	r.Samples = sample.Runs
	r.Shares = make([]float64, len(r.Tiles))
	for i, c := range cells {
		odds := CellOdds{Cell: c}
		if r.Exact {
			odds.Chances = exact[i]
		} else {
			for _, count := range sample.Counts[i] {
				sampled := report.RateOf(count, sample.Runs)
				odds.Chances = append(odds.Chances, sampled.Rate)
				odds.Intervals = append(odds.Intervals, sampled.Interval)
			}
		}
		for tile, chance := range odds.Chances {
			r.Shares[tile] += chance / float64(len(cells))
		}
		r.Cells = append(r.Cells, odds)
	}
	slices.SortFunc(r.Cells, func(a, b CellOdds) int { return cmp.Or(a.Cell.Y-b.Cell.Y, a.Cell.X-b.Cell.X) })
}
