package web

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A download is a file for the user or, without data, where one was saved.
type download struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

func (b *bench) legendFile() []byte {
	data, _ := json.MarshalIndent(b.spec.Legend, "", "  ") // lists of text always encode
	return append(data, '\n')
}

// saveLegend writes the legend that the workshop was given, or else hands one to the page.
func (s *Server) saveLegend(_ context.Context, p project) (download, error) {
	b, err := s.bench(p)
	if err != nil {
		return download{}, err
	}
	data := b.legendFile()
	if p.Set != ownID || s.LegendFile == "" {
		return download{"legend.json", data}, nil
	}
	var whole, given map[string]json.RawMessage // other programs' keys stay
	before, _ := os.ReadFile(s.LegendFile)
	_ = json.Unmarshal(data, &whole)
	if json.Unmarshal(before, &given) == nil && given != nil {
		delete(given, "solid") // the corpus's list, which is now among the tiles
		maps.Copy(given, whole)
		data, _ = json.MarshalIndent(given, "", "  ")
	}
	return download{Name: s.LegendFile}, batch.WriteFile(s.LegendFile, data, true)
}

// export gives a map, its pins, the legend or a model as a file. Paths in it lead from the examples' folder.
func (s *Server) export(ctx context.Context, o struct {
	order
	What string
},
) (d download, err error) {
	b, err := s.bench(o.Project)
	if err != nil {
		return d, err
	}
	dir := detail.First(b.spec.Origin.Details).Dir
	var m *tilemap.Map
	switch {
	case o.What == ownLegend:
		return download{ownLegend, b.legendFile()}, nil
	case o.What == ownModel || o.What == paperModel:
		var how generate.LearnOptions
		if o.What == paperModel {
			how.Context = generate.ContextPaper
		}
		model, err := s.model(ctx, b, how)
		d.Name = o.What
		if err == nil {
			d.Data, err = model.Encode(filepath.Join(dir, d.Name))
		}
		return d, err
	case o.Map == nil:
		return d, bad("choose one", "there is no map")
	case o.What == "pins" && b.keepsEmpty(o.order):
		return d, bad("export the map itself", "in a file of pins an empty cell is free, so one that is kept cannot be written")
	case o.What == "pins":
		d.Name = "pins." + b.spec.Origin.Format
		m, _, err = b.pins(o.order)
	default:
		d.Name = filepath.Base(b.fileOf(o.Map.Name))
		m, err = b.mapOf(*o.Map)
	}
	if err == nil {
		m, err = b.withoutGone(m)
	}
	if err == nil {
		d.Data, err = mapfile.Encode(filepath.Join(dir, d.Name), m)
	}
	return d, err
}

// withoutGone returns a map without the names that neither it nor the examples use. A project
// keeps every name that it has ever had, and a format may have no way to write an old one.
func (b *bench) withoutGone(m *tilemap.Map) (*tilemap.Map, error) {
	spec := m.Spec()
	current := markov.Common(b.examples).Names
	used := make([]bool, len(m.Names()))
	into := make([]tilemap.Tile, len(m.Names()))
	for _, t := range m.Tiles() {
		used[t] = true
	}
	spec.Names = nil
	spec.Tiles = make([]tilemap.Tile, len(m.Tiles()))
	for t, name := range m.Names() {
		if used[t] || slices.Contains(current, name) {
			into[t] = tilemap.Tile(len(spec.Names))
			spec.Names = append(spec.Names, name)
		}
	}
	for i, t := range m.Tiles() {
		spec.Tiles[i] = into[t]
	}
	return tilemap.New(spec)
}
