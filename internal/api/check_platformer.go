package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// PlatformerSettings adjust the rule platformer.
type PlatformerSettings struct {
	Goal    string `json:"goal,omitempty"`    // the edge to reach on a map without a goal
	Jumps   *Range `json:"jumps,omitempty"`   // the fewest that finish the level
	Slack   *Range `json:"slack,omitempty"`   // the frames in which the hardest necessary jump works
	Collect bool   `json:"collect,omitempty"` // one run must take every collectable
}

func (s PlatformerSettings) options() (*playable.PlatformerOptions, error) {
	goal := playable.Edge(strings.ToLower(s.Goal))
	if !slices.Contains([]playable.Edge{"", playable.Right, playable.Left, playable.Top, playable.Bottom}, goal) {
		return nil, &tilemap.InputError{
			Cause: fmt.Sprintf("--goal cannot be %q", s.Goal),
			Mend:  "use right, left, top or bottom",
		}
	}
	return &playable.PlatformerOptions{Goal: goal, Jumps: s.Jumps.option(), Slack: s.Slack.option(), Collect: s.Collect}, nil
}

// PlatformerFields are what the rule platformer adds to a result.
type PlatformerFields struct {
	Jumps   *int `json:"jumps,omitempty"`
	Slack   int  `json:"slack,omitempty"`
	Unknown bool `json:"unknown,omitempty"`

	// Start and Inputs are the first run. Runs lists them all, if there are several.
	Start  *[2]float64    `json:"start,omitempty"`
	Inputs [][2]any       `json:"inputs,omitempty"`
	Runs   []RunFields    `json:"runs,omitempty"`
	Digs   []tilemap.Cell `json:"digs,omitempty"`
}

// RunFields are a list of buttons, as [[frames, "RJ"], …], with where it begins and what it reaches.
type RunFields struct {
	To     string     `json:"to"`
	Start  [2]float64 `json:"start"`
	Inputs [][2]any   `json:"inputs"`
}

func platformerFields(j rulebook.Judgement) PlatformerFields {
	f := PlatformerFields{Jumps: j.Jumps}
	r := j.Platformer
	if r == nil {
		return f
	}
	f.Slack = r.Slack
	f.Digs = r.Digs
	f.Unknown = r.Unknown && len(j.Problems) == len(r.Problems)
	runs := runFields(r.Runs)
	if len(runs) > 0 {
		f.Start = &runs[0].Start
		f.Inputs = runs[0].Inputs
	}
	if len(runs) > 1 {
		f.Runs = runs
	}
	return f
}

func runFields(runs []playable.Run) (all []RunFields) {
	for _, run := range runs {
		all = append(all, RunFields{To: run.To, Start: run.Track[0], Inputs: inputFields(run.Inputs)})
	}
	return all
}

func inputFields(inputs []playable.Input) (fields [][2]any) {
	for _, in := range inputs {
		fields = append(fields, [2]any{in.Frames, in.Buttons})
	}
	return fields
}

// platformerHeadline returns what the rule adds to the first line of a result.
func platformerHeadline(j rulebook.Judgement) string {
	if !j.Playable || j.Jumps == nil {
		return ""
	}
	r := j.Platformer
	text := "; it needs " + words.Count(*j.Jumps, "jump")
	switch {
	case len(r.Digs) > 0:
		text = "; it digs " + words.Count(len(r.Digs), "hole")
	case r.Slack >= playable.MaxSlack && *j.Jumps > 0:
		text += fmt.Sprintf(", and has a slack of %d frames or more", r.Slack)
	case r.Slack > 0 && *j.Jumps > 0:
		text += ", and has a slack of " + words.Count(r.Slack, "frame")
	}
	return text
}
