package protocol

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Map is a map's file, or its cells. Results give the cells, and such a map can be sent back as it is, or edited.
type Map struct {
	File

	Width   int             `json:"width,omitempty"`
	Height  int             `json:"height,omitempty"`
	Grid    tilemap.Grid    `json:"grid,omitempty"`
	Wrap    tilemap.Wrap    `json:"wrap,omitempty"`  // "x", "y" or "xy", if it was made to tile with itself
	Names   []string        `json:"names,omitempty"` // of the tiles; in a text map, their characters
	Tiles   []tilemap.Tile  `json:"tiles,omitempty"` // row by row from the top, as places in names
	Objects []Object        `json:"objects,omitempty"`
	Legend  json.RawMessage `json:"legend,omitempty"` // the request's own legend takes its place

	// Tags and Parts tell of each of the names: what it means, and what it has on each layer of an
	// editor's map. They are ignored in a request.
	Tags  [][]string `json:"tags,omitempty"`
	Parts [][]Part   `json:"parts,omitempty"`
}

// A Part is what one layer has in a cell.
type Part struct {
	Layer   string `json:"layer"`
	Tileset string `json:"tileset,omitempty"` // none for an IntGrid value or a role
	ID      int    `json:"id"`                // within the tileset, or the IntGrid value
	Role    string `json:"role,omitempty"`    // of an object that stands for a tile, such as start

	FlipX        bool `json:"flip_x,omitempty"`
	FlipY        bool `json:"flip_y,omitempty"`
	FlipDiagonal bool `json:"flip_diagonal,omitempty"` // on a hex grid, a turn of 60°
	Turn120      bool `json:"turn_120,omitempty"`
}

// An Object is an object in Tiled, or an entity in LDtk.
type Object struct {
	ID         string         `json:"id"`
	Layer      string         `json:"layer,omitempty"`
	Class      string         `json:"class,omitempty"`
	Name       string         `json:"name,omitempty"`
	At         tilemap.Cell   `json:"at"`    // the cell that holds its middle
	Cells      []tilemap.Cell `json:"cells"` // those that its shape overlaps
	Properties []Property     `json:"properties,omitempty"`
	Tags       []string       `json:"tags,omitempty"`
}

// A Property is a named value of an object.
type Property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Type  string `json:"type,omitempty"` // "object" if the value is the id of another object
}

// onDisk reports whether the map is given only by its file's name.
func (m *Map) onDisk() bool { return m != nil && m.Name != "" && m.Tiles == nil && !m.given() }

// levels returns the maps that one stands for: itself, or those of a folder or an LDtk project.
func (m *Map) levels() (list []*Map, err error) {
	var names []string
	switch {
	case m.onDisk():
		if names, _, err = mapfile.List(m.Name); err != nil {
			return nil, err
		}
	case m != nil && m.given() && strings.EqualFold(filepath.Ext(m.Name), ".ldtk"):
		data, _ := m.content() // opening the map reports any fault
		levels, _ := ldtk.Levels(m.Name, data)
		for _, level := range levels {
			names = append(names, m.Name+"#"+level)
		}
	}
	if names == nil || !m.onDisk() && len(names) == 1 {
		return []*Map{m}, nil
	}
	for _, name := range names {
		level := *m
		level.Name = name
		list = append(list, &level)
	}
	return list, nil
}

// open returns the map that a request gives.
func (m *Map) open(ctx context.Context, o mapfile.Options) (*tilemap.Map, error) {
	switch {
	case m == nil:
		return nil, bad(`add "map": {"name": "level.txt", "text": "..."}`, "the request has no map")
	case m.Tiles != nil && m.given():
		return nil, &tilemap.InputError{File: m.Name, Cause: "the map has both a file's content and tiles", Mend: "give one of them"}
	case m.Tiles != nil:
		return m.fromCells(o)
	case m.onDisk():
		return o.ReadContext(ctx, m.Name)
	}
	data, err := m.content()
	if err != nil {
		return nil, err
	}
	return o.ParseContext(ctx, cmp.Or(m.Name, "map"), data)
}

func (m *Map) fromCells(o mapfile.Options) (*tilemap.Map, error) {
	own, err := parseLegend(m.Legend)
	if err != nil {
		return nil, err
	}
	spec := tilemap.Spec{
		Width:  m.Width,
		Height: m.Height,
		Names:  m.Names,
		Tiles:  m.Tiles,
		Grid:   cmp.Or(o.Grid, m.Grid),
		Wrap:   m.Wrap,
		Legend: cmp.Or(o.Legend, own),
		Origin: tilemap.Origin{File: m.Name},
	}
	if spec.Legend == nil {
		spec.Legend = tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}}) // as in a text map
	}
	for _, given := range m.Objects {
		object := tilemap.Object{
			ID: given.ID, Layer: given.Layer, Class: given.Class, Name: given.Name,
			At: given.At, Cells: given.Cells, Tags: given.Tags,
		}
		for _, p := range given.Properties {
			object.Properties = append(object.Properties, tilemap.Property(p))
		}
		spec.Objects = append(spec.Objects, object)
	}
	return tilemap.New(spec)
}

// cellsOf returns a map as results give it.
func cellsOf(m *tilemap.Map) *Map {
	out := &Map{Width: m.Width(), Height: m.Height(), Grid: m.Grid(), Wrap: m.Wrap(), Names: m.Names(), Tiles: m.Tiles()}
	out.Legend, _ = m.Legend().MarshalJSON() // it holds only text and finite numbers
	layered := m.Origin().Details != nil
	for _, name := range m.Names() {
		tags, _ := m.Legend().Tags(name)
		out.Tags = append(out.Tags, append([]string{}, tags...))
		if layered {
			out.Parts = append(out.Parts, partsOf(name))
		}
	}
	for _, o := range m.Objects() {
		object := Object{
			ID: o.ID, Layer: o.Layer, Class: o.Class, Name: o.Name,
			At: o.At, Cells: append([]tilemap.Cell{}, o.Cells...), Tags: o.Tags,
		}
		for _, p := range o.Properties {
			object.Properties = append(object.Properties, Property(p))
		}
		out.Objects = append(out.Objects, object)
	}
	return out
}

func partsOf(name string) []Part {
	parts := []Part{}
	found, _ := stack.Parse(name) // any other name has none
	for _, p := range found {
		parts = append(parts, Part{
			Layer:        p.Layer,
			Tileset:      p.Tileset,
			ID:           p.ID,
			Role:         p.Role,
			FlipX:        p.Flags&stack.Horizontal != 0,
			FlipY:        p.Flags&stack.Vertical != 0,
			FlipDiagonal: p.Flags&stack.Diagonal != 0,
			Turn120:      p.Flags&stack.Turned != 0,
		})
	}
	return parts
}

// A MapInput is one map of a request, and how to understand it.
type MapInput struct {
	Map *Map `json:"map"`
	Reading
}

func (in MapInput) open(ctx context.Context) (*tilemap.Map, error) {
	o, err := in.options()
	if err != nil {
		return nil, err
	}
	return in.Map.open(ctx, o)
}

// A ReadRequest asks for the cells and objects of a map's file.
type ReadRequest struct {
	Envelope
	MapInput
}

// A ReadResult is a map, and what its reader left out or guessed.
type ReadResult struct {
	Map      *Map              `json:"map"`
	Warnings []tilemap.Warning `json:"warnings"`
	Assumptions
}

func (j *job) read(r *ReadRequest) (*ReadResult, error) {
	m, err := r.open(j.ctx)
	if err != nil {
		return nil, err
	}
	return &ReadResult{cellsOf(m), sayWarnings(mapfile.Warnings(m)), assumptionsOf(m)}, nil
}

// A CheckRequest asks whether a map can be played.
type CheckRequest struct {
	Envelope
	MapInput
	Rules api.Rules    `json:"rules"`
	Wrap  tilemap.Wrap `json:"wrap,omitempty"` // "x", "y" or "xy": the rules cross those edges, in place of the map's own
}

// A CheckResult is a verdict, with its proof.
type CheckResult struct {
	*api.CheckResult
	Status int `json:"status"` // 0 for a yes, 1 for a proven no, and 3 if the answer is unknown
	Assumptions
}

func (j *job) check(r *CheckRequest) (*CheckResult, error) {
	m, err := r.open(j.ctx)
	if err != nil {
		return nil, err
	}
	result, err := api.Check(j.ctx, api.CheckRequest{Map: m, Rules: r.Rules, Wrap: r.Wrap})
	if err != nil {
		return nil, err
	}
	sayOfMap(result)
	return &CheckResult{result, result.Status(), assumptionsOf(m)}, nil
}
