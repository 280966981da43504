// Package markov is the multi-dimensional Markov chain of Snodgrass and Ontañón:
// it counts which tile follows each context in some examples, samples from
// those counts, and stores the model in a file.
package markov

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Example is a map to learn from.
type Example struct {
	Name string
	*canvas.Canvas
	Objects []tilemap.Object // none in an image
}

// Symmetry says which images of the examples are learned too.
type Symmetry string

// The symmetries.
const (
	AsDrawn Symmetry = ""
	Mirror  Symmetry = "mirror" // left for right
	All     Symmetry = "all"    // mirrored, and turned every way that the grid allows
)

// A Model is a chain with what it was learned from. It does not change once made.
type Model struct {
	Grid     tilemap.Grid
	Legend   *tilemap.Legend
	Origin   tilemap.Origin
	Names    []string // of the tiles, sorted
	Examples []Example
	Symmetry Symmetry
	Side     bool      // the examples are seen from the side
	Paper    bool      // the context is the paper's, and nothing is added to it
	Context  []Feature // what a cell depends on; falling back drops the last first

	Samples []Example // the examples, and then their images
	Counts  []int     // of each tile in the samples
	chain   chain
}

// Learn makes the model of some maps on one grid. With paper, the context is
// the paper's; otherwise it is chosen from the maps.
func Learn(ctx context.Context, maps []*tilemap.Map, symmetry Symmetry, paper bool) (*Model, error) {
	common := Common(maps)
	m := &Model{Grid: common.Grid, Legend: common.Legend, Origin: common.Origin, Symmetry: symmetry, Paper: paper}
	m.Names = namesIn(maps, symmetry)
	if len(m.Names) > tilemap.MaxTiles {
		return nil, tooManyTiles(len(m.Names))
	}
	for _, one := range maps {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		m.Examples = append(m.Examples, Example{one.Origin().File, m.CanvasOf(one), one.Objects()})
	}
	m.Side = seenFromSide(m)
	if err := m.addImages(ctx); err != nil {
		return nil, err
	}
	m.Context = paperContext
	if !paper {
		m.Context = chooseContext(ctx, m)
	}
	m.count(ctx)
	return m, ctx.Err()
}

// Common returns the grid, legend, tile names and origin of maps that are learned from some examples.
func Common(maps []*tilemap.Map) tilemap.Spec {
	s := tilemap.Spec{Grid: maps[0].Grid(), Legend: maps[0].Legend(), Names: namesIn(maps, AsDrawn)}
	s.Origin.Format = maps[0].Origin().Format
	for _, one := range maps {
		adopt(&s, one)
	}
	return s
}

// adopt adds an example's details, and what its legend says of further tiles.
func adopt(m *tilemap.Spec, one *tilemap.Map) {
	m.Origin.Details = detail.Wrap(appendNew(detail.List(m.Origin.Details), detail.List(one.Origin().Details))...)
	m.Origin.Assumed = appendNew(m.Origin.Assumed, one.Origin().Assumed)
	if one.Legend() != m.Legend && one.Origin().Details != nil {
		tags := map[string][]string{}
		for _, name := range one.Legend().Names() {
			tags[name], _ = one.Legend().Tags(name)
		}
		m.Legend = m.Legend.With(tags)
	}
}

func appendNew[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// namesIn returns the tiles that occur in the maps or in their images.
func namesIn(maps []*tilemap.Map, symmetry Symmetry) []string {
	var names []string
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	for _, m := range maps {
		used := make([]bool, len(m.Names()))
		for _, t := range m.Tiles() {
			used[t] = true
		}
		for t, name := range m.Names() {
			if used[t] {
				add(name)
			}
		}
	}
	for i, legend := 0, maps[0].Legend(); i < len(names) && symmetry != AsDrawn; i++ {
		add(legend.Mirrored(names[i]))
		if symmetry == All {
			add(legend.Turned(names[i]))
		}
	}
	slices.Sort(names)
	return names
}

// Tile returns the tile with the given name, if the model has one.
func (m *Model) Tile(name string) (t tilemap.Tile, ok bool) {
	i, ok := slices.BinarySearch(m.Names, name)
	return tilemap.Tile(i), ok
}

// CanvasOf returns a map in the model's tiles. Those that it lacks are blank.
func (m *Model) CanvasOf(one *tilemap.Map) *canvas.Canvas {
	into := make([]tilemap.Tile, len(one.Names()))
	for t, name := range one.Names() {
		var known bool
		into[t], known = m.Tile(name)
		if !known {
			into[t] = canvas.Blank
		}
	}
	return canvas.From(one.Width(), one.Height(), one.Tiles()).Mapped(into)
}

// Map returns tiles, which it keeps, as a map in the examples' form.
func (m *Model) Map(width, height int, tiles []tilemap.Tile) (*tilemap.Map, error) {
	return tilemap.New(m.spec(width, height, tiles))
}

func (m *Model) spec(width, height int, tiles []tilemap.Tile) tilemap.Spec {
	return tilemap.Spec{Width: width, Height: height, Names: m.Names, Tiles: tiles, Grid: m.Grid, Legend: m.Legend, Origin: m.Origin}
}

// Maps returns copies of the examples.
func (m *Model) Maps() []*tilemap.Map {
	maps := make([]*tilemap.Map, len(m.Examples))
	for i, e := range m.Examples {
		spec := m.spec(e.Width, e.Height, e.Read(nil, e.Bounds()))
		spec.Objects = e.Objects
		maps[i], _ = tilemap.New(spec) // each was a map before
	}
	return maps
}
