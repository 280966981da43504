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

	// Cut, in a run of alpha-beta, is the same proof with the cut that LG uses. It is not a
	// run of its own, because stored logs have three runs for each start.
	Cut *Run `json:"cut,omitempty"`
}

// Compare proves start i by each method, within a budget of positions.
func (s Setting) Compare(ctx context.Context, i int, budget int64) ([]Run, error) {
	t, err := s.Winnable(ctx, i)
	if err != nil {
		return nil, err
	}
	var runs []Run
	for _, method := range append(slices.Clip(Methods), chase.AlphaBetaCut) {
		run := Run{Side: s.Side, Start: i, Method: method}
		if err := run.prove(ctx, t, budget); err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	runs[slices.Index(Methods, chase.AlphaBeta)].Cut = &runs[len(Methods)]
	return runs[:len(Methods)], nil
}

// prove fills a run in. Running out of budget is no error.
func (r *Run) prove(ctx context.Context, t Trial, budget int64) error {
	began := time.Now()
	solution, err := t.Solve(ctx, r.Method, budget)
	r.Seconds = time.Since(began).Seconds()
	r.Finished = err == nil
	r.Nodes = solution.Nodes
	r.Scored = solution.Scored
	if solution.Capture {
		r.Turns = &solution.Turns
	}
	if r.Scored > 0 && errors.As(err, new(*tilemap.LimitError)) {
		return nil
	}
	return err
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

// Add counts a run, and its twin with the cut.
func (t *Totals) Add(r Run) {
	if r.Cut != nil {
		t.Add(*r.Cut)
	}
	m := t.sumOf(r)
	m.Runs++
	m.Nodes += float64(r.Nodes)
	m.Scored += float64(r.Scored)
	m.Seconds += r.Seconds
	if r.Finished {
		m.Finished++
	}
	if r.Turns != nil {
		m.Captures++
		m.Turns += float64(*r.Turns)
	}
}

func (t *Totals) sumOf(r Run) *Mean {
	if i := slices.IndexFunc(t.sums, func(m Mean) bool { return m.Side == r.Side && m.Method == r.Method }); i >= 0 {
		return &t.sums[i]
	}
	sum := Mean{Side: r.Side, Method: r.Method}
	if method := slices.Index(Methods, r.Method); method >= 0 {
		sum.PaperNodes = paperNodes[r.Side][method]
		sum.PaperTime = paperTimes[r.Side][method]
	}
	t.sums = append(t.sums, sum)
	return &t.sums[len(t.sums)-1]
}

// Means returns the means of each size: LG's, then alpha-beta's with the cut and without, then minimax's.
func (t *Totals) Means() [][]Mean {
	means := slices.Clone(t.sums)
	for i := range means {
		m := &means[i]
		m.Nodes /= float64(m.Runs)
		m.Scored /= float64(m.Runs)
		m.Seconds /= float64(m.Runs)
		m.Turns /= float64(max(1, m.Captures))
	}
	return slices.Collect(slices.Chunk(means, len(Methods)+1))
}

// Charts draws the paper's two charts, of nodes and of time, above its own figures. Alpha-beta
// with the cut stands beside LG in two more.
func Charts(sizes [][]Mean) *render.Picture {
	nodes := func(m Mean) render.Bar { return render.Bar{Value: m.Nodes, AtLeast: m.Finished < m.Runs} }
	times := func(m Mean) render.Bar { return render.Bar{Value: 1000 * m.Seconds, AtLeast: m.Finished < m.Runs} }
	withCut := []chase.AI{chase.LG, chase.AlphaBetaCut}
	return render.Charts([]render.Bars{
		chart("Quarry: nodes in a proof", sizes, Methods, nodes),
		chart("Quarry: milliseconds", sizes, Methods, times),
		chart("The paper: nodes", sizes, Methods, func(m Mean) render.Bar { return render.Bar{Value: m.PaperNodes} }),
		chart("The paper: time, in no stated unit", sizes, Methods, func(m Mean) render.Bar { return render.Bar{Value: m.PaperTime} }),
		chart("Quarry, with the same cut for both: nodes", sizes, withCut, nodes),
		chart("Quarry, with the same cut for both: milliseconds", sizes, withCut, times),
	})
}

func chart(title string, sizes [][]Mean, methods []chase.AI, bar func(Mean) render.Bar) render.Bars {
	bars := render.Bars{Title: title, Series: []string{"LG", "alpha-beta", "minimax"}[:len(methods)]}
	for _, means := range sizes {
		group := render.Group{Name: fmt.Sprintf("%d×%[1]d", means[0].Side)}
		for _, m := range means {
			if slices.Contains(methods, m.Method) {
				group.Bars = append(group.Bars, bar(m))
			}
		}
		bars.Groups = append(bars.Groups, group)
	}
	return bars
}
