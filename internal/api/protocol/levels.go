package protocol

import (
	"cmp"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A LevelsRequest asks for a finite world: a grid of levels whose exits match. Without rules it takes walk,
// or platformer for a side view.
type LevelsRequest struct {
	Envelope
	Order
	api.Layout

	// Name is that of the world's file, ending in .world or, for LDtk examples, .ldtk. The levels are named after it.
	// Without it no file is given.
	Name string `json:"name,omitempty"`
}

// A Level is one map of a finite world.
type Level struct {
	Name string       `json:"name"`
	At   tilemap.Cell `json:"at"` // the place of its top left cell in the world
	Map  *Map         `json:"map"`
}

// A LevelsResult is a finite world, with its proof.
type LevelsResult struct {
	*api.LevelsResult
	Levels []Level `json:"levels"` // row by row
	File   *File   `json:"file,omitempty"`
	Beside []File  `json:"beside,omitempty"` // the maps of a .world, and any image that they need
}

func (j *job) levels(r *LevelsRequest) (*LevelsResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	request := api.LevelsRequest{Layout: r.Layout, Name: api.LevelName(cmp.Or(r.Name, "level"))}
	request.Progress = func(done, total int) { j.report(int64(done), int64(total)) }
	if r.Name != "" {
		err = api.CheckWorldFile(r.Name, m.Model)
	}
	if err == nil {
		request.GenerateRequest, err = r.request(j, m)
	}
	if err != nil {
		return nil, err
	}
	made, err := api.Levels(j.ctx, request)
	if err != nil {
		return nil, err
	}
	made.Notes = sayNotes(made.Notes)
	sayOfWorld(made.Proof)
	result := &LevelsResult{LevelsResult: made}
	for _, l := range made.World.Levels {
		result.Levels = append(result.Levels, Level{Name: l.Name, At: l.At, Map: cellsOf(l.Map)})
	}
	if r.Name == "" {
		return result, nil
	}
	saved := map[string]bool{}
	o := mapfile.EncodeOptions{Open: m.reading.Open, Save: func(path string, data []byte) error {
		if !saved[path] {
			result.Beside = append(result.Beside, fileOf(path, data))
		}
		saved[path] = true
		return nil
	}}
	data, err := o.EncodeWorld(j.ctx, r.Name, made.World)
	result.File = new(fileOf(r.Name, data))
	return result, err
}

// A GrowRequest asks for a map to be extended. Every cell and object of it stays.
type GrowRequest struct {
	Envelope
	Order
	Map *Map `json:"map"` // read as the model's examples were
	api.Sides
	Writing
}

// A GrowResult is a map that has been extended.
type GrowResult struct {
	*api.Grown
	Written
}

func (j *job) grow(r *GrowRequest) (*GrowResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	request := api.GrowRequest{Sides: r.Sides}
	if request.Map, err = r.Map.open(j.ctx, m.options()); err != nil {
		return nil, err
	}
	if request.GenerateRequest, err = r.request(j, m); err != nil {
		return nil, err
	}
	grown, err := api.Grow(j.ctx, request)
	if err != nil {
		return nil, err
	}
	grown.Notes = sayNotes(grown.Notes)
	written, err := j.write(grown.Map, r.Writing, m)
	return &GrowResult{grown, written}, err
}
