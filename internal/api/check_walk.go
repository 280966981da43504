package api

import (
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// WalkSettings adjust the rule walk.
type WalkSettings struct {
	Length      *Range `json:"length,omitempty"` // of the shortest path, in steps
	LocksMatter bool   `json:"locks_matter,omitempty"`
	KeyBudget   int64  `json:"key_budget,omitempty"` // steps of the search for an order of keys
}

func (s WalkSettings) options() *playable.WalkOptions {
	return &playable.WalkOptions{Steps: s.Length.option(), LocksMatter: s.LocksMatter, Budget: s.KeyBudget}
}

// WalkFields are what the rule walk adds to a result.
type WalkFields struct {
	Steps *int             `json:"steps,omitempty"`
	Order []playable.Event `json:"order,omitempty"`
	Tour  []tilemap.Cell   `json:"tour,omitempty"`
}

func walkFields(j rulebook.Judgement) WalkFields {
	if j.Walk == nil {
		return WalkFields{}
	}
	return WalkFields{Steps: j.Steps, Order: j.Walk.Order, Tour: j.Walk.Tour}
}

// mostEvents is how many keys, locks and teleports the text of a result lists.
const mostEvents = 40

// describeOrder returns the line that gives the order of keys, locks and teleports, if there are any.
func describeOrder(order []playable.Event, won, isTour bool) []string {
	if len(order) == 0 {
		return nil
	}
	label := "order: "
	switch {
	case !won:
		label = "as far as it goes: "
	case isTour:
		label = "order, taking every collectable: "
	}
	return []string{label + words.Some(order, mostEvents, ", ")}
}
