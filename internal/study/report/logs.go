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

// Add counts a line. It fails if the line is not JSON.
func (r *Results) Add(line []byte) error {
	var fields struct{ Playable, Capture, Pursuers, Turns, Steps, Jumps, Error, Method, Simulated json.RawMessage }
	if err := json.Unmarshal(line, &fields); err != nil {
		return err
	}
	r.Lines++
	r.Errors += countIf(fields.Error != nil)
	r.simulated += countIf(string(fields.Simulated) == "true")
	if fields.Method != nil {
		var run experiment.Run
		if json.Unmarshal(line, &run) == nil && slices.Contains(experiment.Methods, run.Method) {
			r.totals.Add(run)
		}
	}
	r.count("playable", fields.Playable)
	r.count("capture", fields.Capture)
	r.count("pursuers", fields.Pursuers)
	r.count("turns", fields.Turns)
	r.count("steps", fields.Steps)
	r.count("jumps", fields.Jumps)
	return nil
}

// count counts one value of a field, which is nil if the line lacks that field.
func (r *Results) count(field string, value json.RawMessage) {
	if r.Counts == nil {
		r.Counts = map[string]map[string]int{}
	}
	if value == nil {
		return
	}
	if r.Counts[field] == nil {
		r.Counts[field] = map[string]int{}
	}
	counts := r.Counts[field]
	if len(counts) >= mostValues && counts[string(value)] == 0 {
		value = []byte("other")
	}
	counts[string(value)]++
}

// byNumber orders whole numbers that are written as text.
func byNumber(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// Page returns the results' page, and its tables as rows of a field, a value and a count.
func (r *Results) Page(command string) (p *Page, rows [][]string, err error) {
	p = &Page{
		Title:   words.Count(r.Lines, "result") + " of " + command,
		Figures: []Figure{{"errors", fmt.Sprint(r.Errors), "items that failed"}},
	}
	rows = [][]string{{"field", "value", "count"}}
	if verdicts := r.Counts["playable"]; verdicts != nil {
		rate := RateOf(verdicts["true"], verdicts["true"]+verdicts["false"])
		p.Figures = append(p.Figures, Figure{"playable", rate.String(), "with its 95% interval"})
	}
	if r.simulated > 0 {
		p.Figures = append(p.Figures, simulated(r.simulated))
	}
	for _, field := range slices.Sorted(maps.Keys(r.Counts)) {
		table := Table{field, [][]string{{"value", "count"}}}
		for _, value := range slices.SortedFunc(maps.Keys(r.Counts[field]), byNumber) {
			count := fmt.Sprint(r.Counts[field][value])
			table.Rows = append(table.Rows, []string{value, count})
			rows = append(rows, []string{field, Text(value), count})
		}
		p.Tables = append(p.Tables, table)
	}
	if means := r.totals.Means(); len(means) > 0 {
		err = p.AddPicture("The searches", "A pointed bar is a lower bound.", experiment.Charts(means))
	}
	return p, rows, err
}
