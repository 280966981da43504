package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// Fields are a judgement as JSON.
type Fields struct {
	Playable bool              `json:"playable"`
	Path     []tilemap.Cell    `json:"path"`
	Traps    []tilemap.Cell    `json:"traps"`
	Problems []tilemap.Problem `json:"problems"`
	Notes    []string          `json:"notes"`
	Steps    *int              `json:"steps,omitempty"`
	Jumps    *int              `json:"jumps,omitempty"`
	*ChaseFields
}

// ChaseFields are what the rule chase adds.
type ChaseFields struct {
	Simulated bool                `json:"simulated"`
	Pursuers  int                 `json:"pursuers"`
	Capture   bool                `json:"capture"`
	Turns     *int                `json:"turns"`
	Starts    Starts              `json:"starts"`
	Survival  []int               `json:"survival"`
	Edits     []playable.WallEdit `json:"edits"`
	Tried     int                 `json:"tried"`
}

// Starts are where a chase begins.
type Starts struct {
	Pursuers []tilemap.Cell `json:"pursuers"`
	Evaders  []tilemap.Cell `json:"evaders"`
}

// list makes nil print as [].
func list[T any](items []T) []T { return append([]T{}, items...) }

// Fields returns the judgement as JSON has it.
func (j Judgement) Fields() Fields {
	f := Fields{Playable: j.Playable, Path: list(j.Path), Traps: list(j.Traps), Problems: list(j.Problems), Notes: list(j.Notes), Steps: j.Steps, Jumps: j.Jumps}
	for i := range f.Problems {
		f.Problems[i].Cells = list(f.Problems[i].Cells)
	}
	if c := j.Chase; c != nil {
		if f.ChaseFields = (&ChaseFields{c.Simulated, c.Pursuers, c.Capture, nil, Starts{list(c.Starts.Pursuers), list(c.Starts.Evaders)}, list(c.Survival), list(c.Edits), c.Tried}); c.Capture {
			f.Turns = &c.Figure
		}
	}
	return f
}

const mostListed = 8

// Describe words a judgement, on a line and some more that are set in.
func (j Judgement) Describe() string {
	lines := []string{j.Headline()}
	if j.Playable && len(j.Path) > 0 && j.Chase == nil {
		lines[0] += fmt.Sprintf(", by a path of %s from %v to %v", words.Count(len(j.Path)-1, "step"), j.Path[0], j.Path[len(j.Path)-1])
	}
	if j.Playable && j.Jumps != nil {
		lines[0] += "; it needs " + words.Count(*j.Jumps, "jump")
	}
	for _, p := range j.Problems[:min(len(j.Problems), mostListed)] {
		lines = append(lines, p.Cause)
	}
	if more := len(j.Problems) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", more))
	}
	if len(j.Traps) > 0 {
		lines = append(lines, "traps, from which the player can never finish: "+words.Some(j.Traps, mostListed, " "))
	}
	if j.Chase != nil {
		lines = append(lines, describeChase(j.Chase)...)
	}
	for _, note := range j.Notes {
		lines = append(lines, "note: "+note)
	}
	return strings.Join(lines, "\n  ")
}

func describeChase(c *playable.ChaseReport) (lines []string) {
	if c.Capture {
		lines = append(lines, fmt.Sprintf("%s from %s capture in %s", words.Count(c.Pursuers, "pursuer"), words.Some(c.Starts.Pursuers, mostListed, " "), words.Count(c.Figure, "turn")))
		if c.Starts.Evaders != nil {
			lines[0] += ", with the evader from " + words.Some(c.Starts.Evaders, mostListed, " ")
		}
	} else if len(c.Path) > 0 {
		safe := len(slices.DeleteFunc(slices.Clone(c.Survival), func(turns int) bool { return turns != playable.Forever }))
		lines = append(lines, fmt.Sprintf("it can loop for ever through %s, and escapes from %s", words.Some(c.Path[1:], mostListed, " "), words.Count(safe, "cell")))
	}
	var edits []string
	for _, e := range c.Edits {
		outcome := map[bool]string{true: words.Count(e.Turns, "turn"), false: "an escape"}[e.Capture]
		edits = append(edits, fmt.Sprintf("%s %v (%s)", map[bool]string{true: "close", false: "open"}[e.Close], e.Cell, outcome))
	}
	if edits != nil {
		lines = append(lines, fmt.Sprintf("of %s tried, these change the answer: %s", words.Count(c.Tried, "single wall edit"), words.Some(edits, mostListed, "; ")))
	} else if c.Tried > 0 {
		lines = append(lines, fmt.Sprintf("none of %s tried changes the answer", words.Count(c.Tried, "single wall edit")))
	}
	return lines
}
