package protocol

import (
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/playable"
)

// A world is what a world's handle stands for.
type world struct {
	*api.Endless
	model *model // which may have been freed since
}

func (*world) kind() string { return "world" }

// A WorldRequest asks for an endless world, whose chunks can then be had in any order.
type WorldRequest struct {
	Envelope
	Model  Handle       `json:"model"`
	Places []WorldPlace `json:"places,omitempty"`
	api.EndlessRequest
}

// A WorldPlace is an authored map that a world has at some cell, and grows round.
type WorldPlace struct {
	Map *Map  `json:"map"`
	X   int64 `json:"x,omitempty"` // the cell of the world that has its top left cell
	Y   int64 `json:"y,omitempty"`
}

// A WorldResult is the handle of a new world.
type WorldResult struct {
	World Handle `json:"world"`
	*api.Endless
	Notes []string `json:"notes,omitempty"` // if no example passes the rules, or a strip rests on a guess
}

func (j *job) newWorld(r *WorldRequest) (*WorldResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	request := r.EndlessRequest
	request.Model = m.Model
	reading := api.PinOptions(m.reading, m.Model, "")
	for _, p := range r.Places {
		authored, err := p.Map.open(j.ctx, reading)
		if err != nil {
			return nil, err
		}
		request.Places = append(request.Places, generate.Place{Map: authored, X: p.X, Y: p.Y})
	}
	warnings, err := m.warningsFor(j.ctx, request.Rules)
	if err != nil {
		return nil, err
	}
	endless, err := api.NewEndless(j.ctx, request)
	if err != nil {
		return nil, withWarnings(err, warnings)
	}
	notes := sayNotes(warnings)
	if endless.Guess != "" {
		notes = append(notes, endless.Guess)
	}
	return &WorldResult{j.handles.add(&world{endless, m}), endless, notes}, nil
}

// A ChunkRequest asks for one chunk of a world. A strip has chunks only where one coordinate is 0.
type ChunkRequest struct {
	Envelope
	World Handle `json:"world"`
	X     int32  `json:"x,omitempty"`
	Y     int32  `json:"y,omitempty"` // it grows downwards
	Writing
}

// A ChunkResult is a chunk of a world.
type ChunkResult struct {
	*api.Chunk
	Written
	Notes []string `json:"notes,omitempty"` // what will be amiss with it in its editor
}

func (j *job) chunk(r *ChunkRequest) (*ChunkResult, error) {
	w, err := lookUp[*world](&j.handles, r.World)
	if err != nil {
		return nil, err
	}
	chunk, err := w.Chunk(j.ctx, r.X, r.Y)
	if err != nil {
		return nil, err
	}
	written, err := j.write(chunk.Map, r.Writing, w.model)
	return &ChunkResult{chunk, written, sayNotes(editorNotes(chunk.Map))}, err
}

// A CrossRequest asks for the buttons that take a platformer's player through one chunk of a strip.
type CrossRequest struct {
	Envelope
	World Handle `json:"world"`
	X     int32  `json:"x,omitempty"`
	Y     int32  `json:"y,omitempty"`

	// From is the end of the run through the chunk before. Without it the run begins at the chunk's first footing.
	From *playable.Footing `json:"from,omitempty"`
}

func (j *job) cross(r *CrossRequest) (*api.Crossing, error) {
	w, err := lookUp[*world](&j.handles, r.World)
	if err != nil {
		return nil, err
	}
	return w.Cross(j.ctx, r.X, r.Y, r.From)
}
