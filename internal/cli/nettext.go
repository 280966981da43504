package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/study/report"
	"github.com/quarry-maps/quarry/internal/words"
)

// This file puts what is found of a net into words.

func describeMarking(net *petri.Net, held []petri.Holding) string {
	var parts []string
	for _, h := range held {
		tokens := fmt.Sprint(h.Tokens)
		if h.Tokens == petri.Unbounded {
			tokens = "ω"
		}
		parts = append(parts, net.Places[h.Place].Label()+": "+tokens)
	}
	return cmp.Or(words.Some(parts, 40, "; "), "no tokens")
}

func describeReach(net *petri.Net, r *api.NetReach) []string {
	count := fmt.Sprint(r.Found.Markings)
	bounds := describeMarking(net, r.HeldAtMost)
	dead := fmt.Sprint(r.Dead)
	if !r.Complete {
		count = fmt.Sprintf("more than %s, where the search stopped", count)
		bounds = "at least " + bounds
	} else if slices.Max(append(r.Found.Bounds, 0)) <= 1 {
		bounds = "the net is safe: no place ever has two tokens"
	}
	if r.Found.Infinite {
		count = "infinitely many"
		bounds = "ω is unbounded: " + bounds
	}
	if !r.Complete || r.Found.Infinite {
		dead = "at least " + dead
	}
	lines := []string{"reachable markings: " + count, "bounds: " + bounds, "dead markings: " + dead}
	for _, held := range r.Found.SomeDead[:min(len(r.Found.SomeDead), 4)] {
		lines = append(lines, "  "+describeMarking(net, held))
	}
	if len(r.Unused) > 0 {
		lines = append(lines, "transitions that never fire: "+words.Some(r.Unused, 8, ", "))
	}
	return lines
}

func describeOdds(r *api.NetOdds, shift float64) []string {
	if !r.Sound {
		return []string{"the net is not proven to end with one tile in each cell:", "  " + strings.Join(r.Problems, "\n  ")}
	}
	const proven = "all %d place invariants hold and every context has a transition, " +
		"so the net is safe and ends with one tile in each cell"
	lines := []string{fmt.Sprintf(proven, len(r.Cells)), "", cellOddsTable(r)}
	if r.Playable != nil {
		lines = append(lines, "", fmt.Sprint("playable: ", r.Playable))
	}
	heading := fmt.Sprintf("what %+g%% on one weight does, in percentage points, with 95%% intervals", shift)
	return append(lines, "", heading, shiftTable(r))
}

func cellOddsTable(r *api.NetOdds) string {
	const shown = 16
	heading := "tile odds in percent, exact"
	if !r.Exact {
		margin := report.RateOf(r.Samples/2, r.Samples).Interval[1] - .5
		heading = fmt.Sprintf("tile odds in percent, from %d runs, each within %.1f points at 95%%", r.Samples, 100*margin)
	}
	if len(r.Cells) > shown {
		heading += fmt.Sprintf("; --json gives all %d cells", len(r.Cells))
	}
	row := func(name string, chances []float64) string {
		for _, chance := range chances {
			name += fmt.Sprintf("\t%.2f", 100*chance)
		}
		return name
	}
	rows := []string{"cell\t" + strings.Join(r.Tiles, "\t")}
	for _, c := range r.Cells[:min(len(r.Cells), shown)] {
		rows = append(rows, row(c.Cell.String(), c.Chances))
	}
	return heading + "\n" + tabulate(append(rows, row("all", r.Shares)))
}

func shiftTable(r *api.NetOdds) string {
	estimate := func(e mapnet.Estimate) string { return fmt.Sprintf("\t%+.3f ±%.3f", 100*e.Change, 100*e.Margin) }
	rows := []string{"weight\tthe share that moves most\tchange"}
	if r.Playable != nil {
		rows[0] += "\tplayable rate"
	}
	for _, s := range r.Shifts {
		tile := s.Most()
		row := fmt.Sprintf("%s\t%q, from %.2f", s.Weight, r.Tiles[tile], 100*r.Shares[tile]) + estimate(s.Shares[tile])
		if r.Playable != nil {
			row += estimate(s.Playable)
		}
		rows = append(rows, row)
	}
	return tabulate(rows)
}
