package playable

import (
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Range is the numbers from Min to Max, both allowed. A nil *Range allows any.
type Range struct{ Min, Max int }

func (r *Range) miss(figure int) int { return (*verdict.Range)(r).Miss(figure) }

func (r *Range) check() error { return (*verdict.Range)(r).Check() }

func (r *Range) words() string { return (*verdict.Range)(r).Words() }

const broken = verdict.Unplayable

func (r *Range) order(v *tilemap.Verdict, unit string) { (*verdict.Range)(r).Apply(v, unit) }
