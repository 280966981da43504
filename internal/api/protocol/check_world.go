package protocol

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A CheckWorldRequest asks whether some maps can be played as one, by the rule walk or platformer.
type CheckWorldRequest struct {
	Envelope

	// Maps are named maps, an LDtk project, or a Tiled .world file whose maps are among the files.
	Maps []*Map `json:"maps"`
	Reading
	Rules api.Rules `json:"rules"`
}

// A CheckWorldResult is the verdict on a world, with its proof.
type CheckWorldResult struct {
	*api.WorldResult
	Status int `json:"status"` // 0 for a yes, 1 for a proven no, and 3 if it is unknown
	Assumptions
}

func (j *job) checkWorld(r *CheckWorldRequest) (*CheckWorldResult, error) {
	if len(r.Maps) == 0 || slices.ContainsFunc(r.Maps, func(m *Map) bool { return m == nil || m.Name == "" }) {
		return nil, bad(`list them in "maps", each with a "name"`, "a world needs maps that have names")
	}
	reading := r.Reading
	for _, m := range r.Maps {
		if m.given() {
			reading.Files = append(reading.Files, m.File)
		}
	}
	o, err := reading.options()
	if err != nil {
		return nil, err
	}
	whole := new(tilemap.World)
	for _, m := range r.Maps {
		part, err := j.openWorld(m, o)
		if err != nil {
			return nil, err
		}
		whole.Levels = append(whole.Levels, part.Levels...)
	}
	result, err := api.CheckWorld(j.ctx, api.WorldRequest{World: whole, Rules: r.Rules})
	if err != nil {
		return nil, err
	}
	sayOfWorld(result)
	var maps []*tilemap.Map
	for _, l := range whole.Levels {
		maps = append(maps, l.Map)
	}
	return &CheckWorldResult{result, result.Status(), assumptionsOf(maps...)}, nil
}

func (j *job) openWorld(m *Map, o mapfile.Options) (*tilemap.World, error) {
	if m.Tiles == nil {
		return o.ReadWorld(j.ctx, m.Name)
	}
	opened, err := m.open(j.ctx, o)
	return &tilemap.World{Levels: []tilemap.Level{{Name: format.Stem(m.Name), Map: opened}}}, err
}
