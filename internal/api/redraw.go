package api

import (
	"context"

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
	if r.Budget == 0 {
		r.Budget = redrawBudget
	}
	request, book, err := r.parse()
	if err != nil {
		return nil, err
	}
	request = book.Order(ctx, r.Model, request, rulebook.OrderOptions{DeadEnds: r.DeadEnds})
	return r.Model.Redraw(ctx, request, r.Map, r.Cells)
}
