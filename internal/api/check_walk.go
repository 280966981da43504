package api

import (
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
)

// WalkSettings adjust the rule walk.
type WalkSettings struct {
	Length *Range `json:"length,omitempty"` // of the shortest path, in steps
}

func (s WalkSettings) options() (*playable.WalkOptions, error) {
	return &playable.WalkOptions{Steps: s.Length.option()}, nil
}

// WalkFields are what the rule walk adds to a result.
type WalkFields struct {
	Steps *int `json:"steps,omitempty"`
}

func walkFields(j rulebook.Judgement) WalkFields { return WalkFields{Steps: j.Steps} }
