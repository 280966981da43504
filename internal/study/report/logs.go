package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/study/experiment"
	"github.com/quarry-maps/quarry/internal/words"
)

// Results sums up the lines of a run's logs. Its zero value is empty.
type Results struct {
	Lines  int                       `json:"lines"`
	Errors int                       `json:"errors"`
	Counts map[string]map[string]int `json:"counts"` // for each field, how often it has each value

	totals    experiment.Totals
	simulated int
}

// mostValues bounds how many of one field's values are counted apart.
const mostValues = 4096

// Add counts a line.
func (r *Results) Add(line []byte) error {
	var fields struct{ Playable, Capture, Pursuers, Turns, Steps, Jumps, Error, Method, Simulated json.RawMessage }
	if err := json.Unmarshal(line, &fields); err != nil {
		return fmt.Errorf("result %d is damaged: %w", r.Lines+1, err)
	}
	if r.Lines, r.Errors = r.Lines+1, r.Errors+one(fields.Error != nil); r.Counts == nil {
		r.Counts = map[string]map[string]int{}
	}
	r.simulated += one(string(fields.Simulated) == "true")
	if run := (experiment.Run{}); fields.Method != nil && json.Unmarshal(line, &run) == nil && slices.Contains(experiment.Methods, run.Method) {
		r.totals.Add(run)
	}
	for i, value := range []json.RawMessage{fields.Playable, fields.Capture, fields.Pursuers, fields.Turns, fields.Steps, fields.Jumps} {
		name := []string{"playable", "capture", "pursuers", "turns", "steps", "jumps"}[i]
		if value == nil {
			continue
		} else if r.Counts[name] == nil {
			r.Counts[name] = map[string]int{}
		}
		if len(r.Counts[name]) >= mostValues && r.Counts[name][string(value)] == 0 {
			value = []byte("other")
		}
		r.Counts[name][string(value)]++
	}
	return nil
}

// Page returns the results' page, and its tables as rows of a field, a value and a count.
func (r *Results) Page(command string) (p *Page, rows [][]string, err error) {
	p, rows = &Page{Title: words.Count(r.Lines, "result") + " of " + command, Figures: []Figure{{"errors", fmt.Sprint(r.Errors), "items that failed"}}}, [][]string{{"field", "value", "count"}}
	if verdicts := r.Counts["playable"]; verdicts != nil {
		p.Figures = append(p.Figures, Figure{"playable", RateOf(verdicts["true"], verdicts["true"]+verdicts["false"]).String(), "with its 95% interval"})
	}
	if r.simulated > 0 {
		p.Figures = append(p.Figures, simulated(r.simulated))
	}
	for _, field := range slices.Sorted(maps.Keys(r.Counts)) {
		table := Table{field, [][]string{{"value", "count"}}}
		for _, value := range slices.SortedFunc(maps.Keys(r.Counts[field]), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
			count := fmt.Sprint(r.Counts[field][value])
			table.Rows, rows = append(table.Rows, []string{value, count}), append(rows, []string{field, Text(value), count})
		}
		p.Tables = append(p.Tables, table)
	}
	if means := r.totals.Means(); len(means) > 0 {
		err = p.AddPicture("The searches", "A pointed bar is a lower bound.", experiment.Charts(means))
	}
	return p, rows, err
}
