package protocol

import (
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

// A RedrawRequest asks for some cells of a map to be drawn again, as the command reroll does. All else stays as it is.
type RedrawRequest struct {
	Envelope
	Model Handle         `json:"model"`
	Map   *Map           `json:"map"`
	Cells []tilemap.Cell `json:"cells"` // those to draw again

	Seed        uint64             `json:"seed,omitempty"`
	Rules       api.Rules          `json:"rules,omitempty"`        // the result passes each that the map passes, and others if it can
	Weights     map[string]float64 `json:"weights,omitempty"`      // multiply the odds of tiles; 0 rules one out
	WholeStacks bool               `json:"whole_stacks,omitempty"` // draws the backdrops of a side view again too
	Budget      int                `json:"budget,omitempty"`       // tries; the default is 400
	Writing
}

// A RedrawResult is the whole map, with those cells drawn again.
type RedrawResult struct {
	Written
	api.Mending
}

func (j *job) redraw(r *RedrawRequest) (*RedrawResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	old, err := r.Map.open(j.ctx, m.options())
	if err != nil {
		return nil, err
	}
	settings := api.GenerateRequest{
		Model:       m.Model,
		Seed:        r.Seed,
		Rules:       r.Rules,
		Weights:     r.Weights,
		WholeStacks: r.WholeStacks,
		Budget:      r.Budget,
	}
	drawn, err := api.Redraw(j.ctx, api.RedrawRequest{GenerateRequest: settings, Map: old, Cells: r.Cells})
	if err != nil {
		return nil, err
	}
	mending, err := api.CheckRedrawn(j.ctx, drawn, r.Rules)
	if err != nil {
		return nil, err
	}
	mending.Notes = sayNotes(mending.Notes)
	written, err := j.write(drawn, r.Writing, m)
	return &RedrawResult{written, mending}, err
}
