package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image/png"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A grid is a map as the page holds it.
type grid struct {
	Name   string         `json:"name"`
	Width  int            `json:"width"`
	Height int            `json:"height"`
	Tiles  []tilemap.Tile `json:"tiles"`
}

// A project is a set, with what the user has changed.
type project struct {
	Set      string
	Names    []string        // of the tiles in its grids
	Solid    map[string]bool // tiles that were clicked
	Grid     tilemap.Grid    // if it is not the set's
	Examples []grid          // if any were painted
}

func (p project) edited() bool { return len(p.Solid) > 0 || p.Grid != "" || p.Examples != nil }

// A bench is a project made ready.
type bench struct {
	project
	*set
	spec tilemap.Spec // of its maps, without a size
	maps []*tilemap.Map
}

func (s *Server) bench(p project) (b *bench, err error) {
	b = &bench{project: p}
	if b.set, err = s.set(p.Set); err != nil {
		return nil, err
	}
	b.spec = markov.Common(b.examples)
	if b.spec.Origin.Details == nil {
		b.spec.Grid = cmp.Or(p.Grid, b.spec.Grid)
	}
	b.spec.Legend, err = clicked(b.spec.Legend, p.Solid, p.Grid)
	if p.Names != nil {
		b.spec.Names = p.Names
	}
	for i := 0; p.Examples == nil && i < len(b.examples) && err == nil; i++ {
		spec := b.examples[i].Spec()
		spec.Legend = b.spec.Legend
		spec.Grid = b.spec.Grid
		b.maps = append(b.maps, nil)
		b.maps[i], err = tilemap.New(spec)
	}
	for i := 0; i < len(p.Examples) && err == nil; i++ {
		b.maps = append(b.maps, nil)
		b.maps[i], err = b.mapOf(p.Examples[i])
	}
	if err == nil && b.maps == nil {
		err = bad("paint one", "there is no example")
	}
	return b, err
}

// clicked returns a legend in which some tiles have been made solid, or not.
func clicked(l *tilemap.Legend, solid map[string]bool, grid tilemap.Grid) (*tilemap.Legend, error) {
	var file map[string]any
	data, _ := l.MarshalJSON() // lists of text always encode
	_ = json.Unmarshal(data, &file)
	for name, is := range solid {
		tags, _ := l.Tags(name)
		tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == tilemap.Solid || tag == "passable" })
		if is {
			tags = append(tags, tilemap.Solid)
		}
		file["tiles"].(map[string]any)[name] = append([]string{}, tags...)
	}
	if grid != "" {
		file["grid"] = grid
	}
	data, _ = json.Marshal(file)
	return tilemap.ParseLegend("", data)
}

func (b *bench) mapOf(g grid) (*tilemap.Map, error) {
	spec := b.spec
	spec.Width = g.Width
	spec.Height = g.Height
	spec.Tiles = g.Tiles
	if spec.Origin.Details == nil {
		spec.Origin.File = g.Name
	}
	return tilemap.New(spec)
}

// gridOf returns a map in the project's tiles.
func (b *bench) gridOf(m *tilemap.Map) (g grid, err error) {
	into := make([]int, len(m.Names()))
	for t, name := range m.Names() {
		into[t] = slices.Index(b.spec.Names, name)
	}
	g = grid{filepath.Base(m.Origin().File), m.Width(), m.Height(), make([]tilemap.Tile, len(m.Tiles()))}
	for i, t := range m.Tiles() {
		g.Tiles[i] = tilemap.Tile(into[t])
		if into[t] < 0 {
			return g, bad("try again", "the examples have just changed")
		}
	}
	return g, nil
}

func (s *Server) model(ctx context.Context, b *bench, o generate.LearnOptions) (*generate.Model, error) {
	return s.models.get(keyOf(b.project, b.stamp, o), func() (*generate.Model, error) { return generate.Learn(ctx, b.maps, o) })
}

// An opened is what the page needs in order to show a project.
type opened struct {
	Names    []string      `json:"names"`
	Tags     [][]string    `json:"tags"`
	Grid     tilemap.Grid  `json:"grid"`
	Side     bool          `json:"side"`
	Rule     string        `json:"rule"`
	HasArt   bool          `json:"hasArt"`
	Format   string        `json:"format"`
	Notes    []string      `json:"notes"`
	Stamp    string        `json:"stamp"`
	Examples []grid        `json:"examples"`
	Atlas    *render.Atlas `json:"atlas"`
	Image    []byte        `json:"image"`
}

func (s *Server) open(ctx context.Context, p project) (*opened, error) {
	b, err := s.bench(p)
	if err != nil {
		return nil, err
	}
	for _, name := range markov.Common(b.examples).Names {
		if !slices.Contains(b.spec.Names, name) { // it has been painted in the editor since
			b.spec.Names = append(b.spec.Names, name)
		}
	}
	origin := b.spec.Origin
	o := &opened{
		Names:  b.spec.Names,
		Grid:   b.spec.Grid,
		Side:   markov.SeenFromSide(b.maps),
		HasArt: origin.Details != nil,
		Format: origin.Format,
		Notes:  append([]string{}, origin.Assumed...),
		Stamp:  b.stamp,
	}
	for _, warning := range mapfile.Warnings(b.maps...) {
		o.Notes = append(o.Notes, warning.String())
	}
	o.Rule = defaultRule(ctx, b.maps)
	for _, name := range o.Names {
		tags, _ := b.spec.Legend.Tags(name)
		o.Tags = append(o.Tags, append([]string{}, tags...))
	}
	for _, m := range b.maps {
		g, _ := b.gridOf(m) // every name has just been listed
		o.Examples = append(o.Examples, g)
		if m.Origin().Lost != nil {
			o.Notes = append(o.Notes, "not carried over: "+m.Origin().Lost[0])
		}
	}
	sample, _ := b.mapOf(o.Examples[0]) // it was a map
	scene := (&scenery.Catalog{Open: b.open}).Of
	whole, err := scene(sample)
	if err == nil {
		o.Atlas, err = render.NewAtlas(sample, o.Side, whole, scene)
	}
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, o.Atlas.Image)
	o.Image = file.Bytes()
	return o, err
}
