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
	Goal  string `json:"goal,omitempty"`  // the edge to reach on a map without a goal
	Jumps *Range `json:"jumps,omitempty"` // the fewest that finish the level
}

func (s PlatformerSettings) options() (*playable.PlatformerOptions, error) {
	goal := playable.Edge(strings.ToLower(s.Goal))
	if !slices.Contains([]playable.Edge{"", playable.Right, playable.Left, playable.Top, playable.Bottom}, goal) {
		return nil, &tilemap.InputError{
			Cause: fmt.Sprintf("--goal cannot be %q", s.Goal),
			Mend:  "use right, left, top or bottom",
		}
	}
	return &playable.PlatformerOptions{Goal: goal, Jumps: s.Jumps.option()}, nil
}

// PlatformerFields are what the rule platformer adds to a result.
type PlatformerFields struct {
	Jumps *int `json:"jumps,omitempty"`
}

func platformerFields(j rulebook.Judgement) PlatformerFields { return PlatformerFields{Jumps: j.Jumps} }

// platformerHeadline returns what the rule adds to the first line of a result.
func platformerHeadline(j rulebook.Judgement) string {
	if !j.Playable || j.Jumps == nil {
		return ""
	}
	return "; it needs " + words.Count(*j.Jumps, "jump")
}
