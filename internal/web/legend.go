package web

import (
	"context"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the routes by which a legend is made.

func (s *Server) survey(_ context.Context, p project) (*api.Survey, error) {
	b, err := s.bench(p)
	if err != nil {
		return nil, err
	}
	return api.SurveyOf(b.examples), nil
}

// A marking asks for the changes to the legend after some more marks.
type marking struct {
	Project project
	Marks   []api.Mark
}

func (s *Server) mark(ctx context.Context, m marking) (api.LegendChanges, error) {
	b, err := s.bench(m.Project)
	if err != nil {
		return nil, err
	}
	changes := b.Legend
	for _, mark := range m.Marks {
		if changes, err = mark.Apply(changes, s.rereader(b.set, b.project)); err != nil {
			return nil, err
		}
	}
	return changes, ctx.Err()
}

// legendToSave returns the legend with the project's changes. It names the grid unless the maps' files do.
func (b *bench) legendToSave() ([]byte, error) {
	changes := b.Legend
	if b.spec.Origin.Details == nil || b.spec.Grid == tilemap.Square8 || b.reader.Legend.Grid() != "" {
		changes = changes.WithSetting("grid", b.spec.Grid)
	}
	return b.changedLegend(changes)
}

// saveLegend writes the legend that the workshop was given, or else hands one to the page.
func (s *Server) saveLegend(_ context.Context, p project) (download, error) {
	b, err := s.bench(p)
	if err != nil {
		return download{}, err
	}
	data, err := b.legendToSave()
	if err != nil || p.Set != ownID || s.LegendFile == "" {
		return download{"legend.json", data}, err
	}
	return download{Name: s.LegendFile}, batch.WriteFile(s.LegendFile, data, true)
}
