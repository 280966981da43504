package protocol

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A model is what a model's handle stands for.
type model struct {
	*generate.Model
	reading mapfile.Options // by which its examples were read; it also opens their tilesets

	// The last request's batch is kept, since a caller mostly asks for its next map.
	mu       sync.Mutex
	batch    *api.Batch
	batchKey string

	warnings    []string
	warningsKey string
}

func (*model) kind() string { return "model" }

// options returns how to read a map that the model is to add to.
func (m *model) options() mapfile.Options { return api.OldMapOptions(m.reading, m.Model) }

// warningsFor returns a warning if no example passes some rules. Judging the examples can take as long as
// making a map, so the answer for the last rules is kept.
func (m *model) warningsFor(ctx context.Context, rules api.Rules) ([]string, error) {
	key, _ := json.Marshal(rules) // they came from JSON
	m.mu.Lock()
	warnings, same := m.warnings, m.warningsKey == string(key)
	m.mu.Unlock()
	if same {
		return warnings, nil
	}
	warnings, err := api.GenerateRequest{Model: m.Model, Rules: rules}.Warnings(ctx)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.warnings = warnings
	m.warningsKey = string(key)
	return warnings, nil
}

// A LearnRequest asks for the model of some examples.
type LearnRequest struct {
	Envelope
	Examples []*Map `json:"examples"` // one with only a name may be a folder, or a project with several levels
	Reading
	api.LearnRequest
}

// A ModelResult is the handle of a new model.
type ModelResult struct {
	Model    Handle            `json:"model"`
	Grid     tilemap.Grid      `json:"grid"`
	Tiles    []string          `json:"tiles"`
	Format   string            `json:"format"` // the extension of the examples' files
	Notes    []string          `json:"notes"`
	Warnings []tilemap.Warning `json:"warnings"`
	Assumptions
}

func (j *job) learn(r *LearnRequest) (*ModelResult, error) {
	reading, err := r.options()
	if err != nil {
		return nil, err
	}
	reading.CoarseGrid = true
	request := r.LearnRequest
	examples, notes, err := listExamples(r.Examples)
	if err != nil {
		return nil, err
	}
	for _, given := range examples {
		example, err := given.open(j.ctx, reading)
		if err != nil {
			return nil, err
		}
		request.Examples = append(request.Examples, example)
	}
	learned, err := api.Learn(j.ctx, request)
	if err != nil {
		return nil, err
	}
	result := j.holdModel(learned.Model, reading)
	result.Notes = sayNotes(notes, learned.Notes)
	result.Warnings = sayWarnings(learned.Warnings)
	result.Assumptions = assumptionsOf(request.Examples...)
	return result, nil
}

func (j *job) holdModel(m *generate.Model, reading mapfile.Options) *ModelResult {
	return &ModelResult{
		Model:  j.handles.add(&model{Model: m, reading: reading}),
		Grid:   m.Grid(),
		Tiles:  m.Names(),
		Format: m.Format(),
		Notes:  []string{},
	}
}

// A LoadModelRequest opens a model's file.
type LoadModelRequest struct {
	Envelope
	File  File   `json:"file"`
	Files []File `json:"files,omitempty"` // the tilesets that its maps refer to, if they are to be embedded
}

func (j *job) loadModel(r *LoadModelRequest) (*ModelResult, error) {
	reading, err := Reading{Files: r.Files}.options()
	if err != nil {
		return nil, err
	}
	data, err := r.File.content()
	if err != nil {
		return nil, err
	}
	m, err := generate.ParseModel(cmp.Or(r.File.Name, "model"), data)
	if err != nil {
		return nil, err
	}
	result := j.holdModel(m, reading)
	result.Warnings = sayWarnings(ownWarnings(m.Examples()[0]))
	return result, nil
}

// A SaveModelRequest asks for a model's file. Nothing is written to the disk.
type SaveModelRequest struct {
	Envelope
	Model Handle `json:"model"`
	Name  string `json:"name,omitempty"` // of the file that is to hold it; paths in it are relative to that
}

// A FileResult is a file for the caller to keep.
type FileResult struct {
	File File `json:"file"`
}

func (j *job) saveModel(r *SaveModelRequest) (*FileResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(r.Name, "quarry.model")
	data, err := m.Encode(name)
	return &FileResult{fileOf(name, data)}, err
}
