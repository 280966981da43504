package rulebook

import (
	"fmt"
	"slices"
	"strings"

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

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

const mostListed = 8

func some[T any](items []T, separator string) string {
	var words []string
	for _, item := range items[:min(len(items), mostListed)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > mostListed {
		words = append(words, fmt.Sprintf("and %d more", len(items)-mostListed))
	}
	return strings.Join(words, separator)
}

// Describe words a judgement, on a line and some more that are set in.
func (j Judgement) Describe() string {
	lines := []string{j.Headline()}
	if j.Playable && len(j.Path) > 0 && j.Chase == nil {
		lines[0] += fmt.Sprintf(", by a path of %s from %v to %v", count(len(j.Path)-1, "step"), j.Path[0], j.Path[len(j.Path)-1])
	}
	if j.Playable && j.Jumps != nil {
		lines[0] += "; it needs " + count(*j.Jumps, "jump")
	}
	for _, p := range j.Problems[:min(len(j.Problems), mostListed)] {
		lines = append(lines, p.Cause)
	}
	if more := len(j.Problems) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", more))
	}
	if len(j.Traps) > 0 {
		lines = append(lines, "traps, from which the player can never finish: "+some(j.Traps, " "))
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
		lines = append(lines, fmt.Sprintf("%s from %s capture in %s", count(c.Pursuers, "pursuer"), some(c.Starts.Pursuers, " "), count(c.Figure, "turn")))
		if c.Starts.Evaders != nil {
			lines[0] += ", with the evader from " + some(c.Starts.Evaders, " ")
		}
	} else if len(c.Path) > 0 {
		safe := len(slices.DeleteFunc(slices.Clone(c.Survival), func(turns int) bool { return turns != playable.Forever }))
		lines = append(lines, fmt.Sprintf("it can loop for ever through %s, and escapes from %s", some(c.Path[1:], " "), count(safe, "cell")))
	}
	var edits []string
	for _, e := range c.Edits {
		outcome := map[bool]string{true: count(e.Turns, "turn"), false: "an escape"}[e.Capture]
		edits = append(edits, fmt.Sprintf("%s %v (%s)", map[bool]string{true: "close", false: "open"}[e.Close], e.Cell, outcome))
	}
	if edits != nil {
		lines = append(lines, fmt.Sprintf("of %s tried, these change the answer: %s", count(c.Tried, "single wall edit"), some(edits, "; ")))
	} else if c.Tried > 0 {
		lines = append(lines, fmt.Sprintf("none of %s tried changes the answer", count(c.Tried, "single wall edit")))
	}
	return lines
}
