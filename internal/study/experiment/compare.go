package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/tilemap"
)

// Methods are the searches that the pursuit paper compares.
var Methods = []chase.AI{chase.LG, chase.AlphaBeta, chase.Minimax}

// A Run is one method's proof of one start's value. Since every method that finishes
// gives the exact value, they are compared at equal strength.
type Run struct {
	Side     int      `json:"size"`
	Start    int      `json:"start"`
	Method   chase.AI `json:"method"`
	Finished bool     `json:"finished"` // otherwise the work is a lower bound
	Turns    *int     `json:"turns"`
	Nodes    int64    `json:"nodes"`
	Scored   int64    `json:"scored"`
	Seconds  float64  `json:"seconds"`
}

// Compare proves start i by each method, within a budget of positions.
func (s Setting) Compare(ctx context.Context, i int, budget int64) ([]Run, error) {
	t, err := s.Winnable(ctx, i)
	if err != nil {
		return nil, err
	}
	var runs []Run
	for _, method := range Methods {
		began := time.Now()
		solution, err := chase.Solve(ctx, t.Board, chase.SolveOptions{Pursuers: t.Rules.Pursuers, Evaders: t.Rules.Evaders, Method: method, Budget: budget})
		run := Run{s.Side, i, method, err == nil, nil, solution.Nodes, solution.Scored, time.Since(began).Seconds()}
		if err != nil && (run.Scored == 0 || !errors.As(err, new(*tilemap.LimitError))) {
			return nil, err
		}
		if solution.Capture {
			run.Turns = &solution.Turns
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// A Mean is the mean of one method's runs on one size.
type Mean struct {
	Side                   int
	Method                 chase.AI
	Runs, Finished         int
	Nodes, Scored, Seconds float64
	Turns                  float64 // over the captures that were proven
	Captures               int

	PaperNodes, PaperTime float64 // 0 if the paper has none; it names no unit of time
}

// The paper's nodes and times, by side and method.
var (
	paperNodes = map[int][3]float64{6: {1013, 11272, 11377}, 9: {5596, 52483, 55986}, 18: {19849, 198593, 223434}}
	paperTimes = map[int][3]float64{6: {2.5, 12, 13}, 9: {16, 136, 183}, 18: {71, 692, 920}}
)

// Totals add runs up, by size and method. The zero value is empty.
type Totals struct{ sums []Mean }

// Add counts a run.
func (t *Totals) Add(r Run) {
	i := slices.IndexFunc(t.sums, func(m Mean) bool { return m.Side == r.Side && m.Method == r.Method })
	if method := slices.Index(Methods, r.Method); i < 0 {
		i, t.sums = len(t.sums), append(t.sums, Mean{Side: r.Side, Method: r.Method, PaperNodes: paperNodes[r.Side][method], PaperTime: paperTimes[r.Side][method]})
	}
	m := &t.sums[i]
	m.Runs, m.Nodes, m.Scored, m.Seconds = m.Runs+1, m.Nodes+float64(r.Nodes), m.Scored+float64(r.Scored), m.Seconds+r.Seconds
	if r.Finished {
		m.Finished++
	}
	if r.Turns != nil {
		m.Captures, m.Turns = m.Captures+1, m.Turns+float64(*r.Turns)
	}
}

// Means returns the means, in the order of the first run of each.
func (t *Totals) Means() []Mean {
	means := slices.Clone(t.sums)
	for i := range means {
		m, n := &means[i], float64(means[i].Runs)
		m.Nodes, m.Scored, m.Seconds, m.Turns = m.Nodes/n, m.Scored/n, m.Seconds/n, m.Turns/float64(max(1, m.Captures))
	}
	return means
}

// Charts draws the paper's two charts, of nodes and of time, above its own figures.
func Charts(means []Mean) *render.Picture {
	var charts []render.Bars
	for i, title := range []string{"Quarry: nodes in a proof", "Quarry: milliseconds", "The paper: nodes", "The paper: time, in no stated unit"} {
		chart := render.Bars{Title: title, Series: []string{"LG", "alpha-beta", "minimax"}}
		for some := range slices.Chunk(means, len(Methods)) {
			group := render.Group{Name: fmt.Sprintf("%d×%[1]d", some[0].Side)}
			for _, m := range some {
				group.Bars = append(group.Bars, render.Bar{Value: []float64{m.Nodes, 1000 * m.Seconds, m.PaperNodes, m.PaperTime}[i], AtLeast: i < 2 && m.Finished < m.Runs})
			}
			chart.Groups = append(chart.Groups, group)
		}
		charts = append(charts, chart)
	}
	return render.Charts(charts)
}
