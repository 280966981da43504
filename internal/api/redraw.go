package api

import (
	"context"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A RedrawRequest asks for some cells of a map to be drawn again. It takes no size, pins, mask, exits or wrapping.
type RedrawRequest struct {
	GenerateRequest
	Map   *tilemap.Map   `json:"-"`
	Cells []tilemap.Cell `json:"cells"` // those to draw again
}

// redrawBudget is the default for a redraw, so that one that cannot be had fails soon.
const redrawBudget = 400

// Redraw returns the whole map with those cells drawn again, as [generate.Model.Redraw] describes.
func Redraw(ctx context.Context, r RedrawRequest) (*tilemap.Map, error) {
	redrawer, err := NewRedrawer(ctx, r.GenerateRequest)
	if err != nil {
		return nil, err
	}
	return redrawer.Redraw(ctx, r.Seed, r.Map, r.Cells)
}

// A Redrawer holds the work that all the redraws of one request share, such as judging the examples. Goroutines may share it.
type Redrawer struct {
	model   *generate.Model
	request generate.Request
}

// NewRedrawer checks a request, whose seed it does not use.
func NewRedrawer(ctx context.Context, r GenerateRequest) (*Redrawer, error) {
	if r.Budget == 0 {
		r.Budget = redrawBudget
	}
	request, book, err := r.parse()
	if err != nil {
		return nil, err
	}
	request = book.Order(ctx, r.Model, request, rulebook.OrderOptions{DeadEnds: r.DeadEnds})
	return &Redrawer{r.Model, request}, ctx.Err() // a verdict that was cut short would ask for less
}

// Redraw is like the function [Redraw].
func (d *Redrawer) Redraw(ctx context.Context, seed uint64, m *tilemap.Map, cells []tilemap.Cell) (*tilemap.Map, error) {
	request := d.request
	request.Seed = seed
	return d.model.Redraw(ctx, request, m, cells)
}

// A Mending says whether a map that was drawn again passes the rules. One that failed them before may still.
type Mending struct {
	Playable *bool    `json:"playable"`        // null without rules
	Notes    []string `json:"notes,omitempty"` // a warning, if it fails them
}

// CheckRedrawn judges the result of [Redraw].
func CheckRedrawn(ctx context.Context, m *tilemap.Map, rules Rules) (Mending, error) {
	if len(rules) == 0 {
		return Mending{}, nil
	}
	checked, err := Check(ctx, CheckRequest{Map: m, Rules: rules})
	if err != nil {
		return Mending{}, err
	}
	mending := Mending{Playable: &checked.Playable}
	if !checked.Playable {
		mending.Notes = []string{"warning: these cells could not mend the map, which is still " + checked.Describe()}
	}
	return mending, nil
}
