package api

import (
	"context"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A LearnRequest asks for the model of some examples.
type LearnRequest struct {
	Examples []*tilemap.Map `json:"-"`
	Context  string         `json:"context,omitempty"`
	Symmetry string         `json:"symmetry,omitempty"`
}

// A LearnResult is the answer to a [LearnRequest].
type LearnResult struct {
	Grid     tilemap.Grid      `json:"grid"`
	Tiles    []string          `json:"tiles"`
	Warnings []tilemap.Warning `json:"warnings,omitempty"` // of how the examples were read

	Model *generate.Model `json:"-"`
	Notes []string        `json:"-"` // what the user should know about the examples
}

// Learn learns a model.
func Learn(ctx context.Context, r LearnRequest) (*LearnResult, error) {
	model, err := generate.Learn(ctx, r.Examples, generate.LearnOptions{
		Context:  generate.Context(strings.ToLower(r.Context)),
		Symmetry: generate.Symmetry(strings.ToLower(r.Symmetry)),
	})
	if err != nil {
		return nil, err
	}
	return &LearnResult{
		Grid:     model.Grid(),
		Tiles:    model.Names(),
		Warnings: mapfile.Warnings(r.Examples...),
		Model:    model,
		Notes:    notesOnExamples(r.Examples),
	}, nil
}

func notesOnExamples(examples []*tilemap.Map) []string {
	var notes, lost []string
	for _, e := range examples {
		lost = append(lost, e.Origin().Lost...)
	}
	if len(lost) > 0 {
		slices.Sort(lost)
		notes = append(notes, "not carried over to generated maps: "+words.Some(slices.Compact(lost), mostListed, "; "))
	}
	hasTiles := func(m *tilemap.Map) bool { return len(m.Names()) > 1 || m.Names()[0] != stack.Empty }
	if !slices.ContainsFunc(examples, hasTiles) {
		notes = append(notes, "warning: the examples have no tiles, so the maps will be blank; Quarry learns from tile layers")
	}
	return notes
}
