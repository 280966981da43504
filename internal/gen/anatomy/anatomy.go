// Package anatomy finds out what some example maps are made of: which layers belong together,
// which tiles may be parted, whether there are rooms of one size, what is a road, what goes with
// each object, and which examples are of one style.
package anatomy

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Plane is some layers that are drawn together. Its tiles are the stacks that the examples
// have on those layers. It does not change once made.
type Plane struct {
	Model   *markov.Model // of all the layers
	Names   []string
	Of      []tilemap.Tile // for each of the model's tiles, its part that is on this plane
	Open    []bool         // for each tile
	Samples []*graft.Sheet // as the model's
	Counts  []int          // of each tile in the samples
	Sites   [][]Site       // for each tile, and then for each object, where the samples have it

	// Allowed are the pairs of neighbours that a map may have.
	Allowed *canvas.Pairs
	// ByLayer says that those are judged a layer at a time, and not as whole stacks.
	ByLayer bool
	Seams   graft.Seams

	// Period is the distance by which a patch may be shifted: the size of a room, or else 1, or
	// 2 along a hex stagger.
	Period tilemap.Cell

	Networks []Network // the first is all the open cells
	Tethers  []Tether  // for each tile

	Objects  []Object
	Carried  [][]int            // for each mark, the objects that it stands for
	Settings [][]tilemap.Object // for each example, the objects that belong to the map as a whole

	parts [][]stack.Part // of each tile
}

// A Site is a cell of a sample.
type Site struct{ Sample, X, Y int32 }

// Cell returns where the site is in its sample.
func (s Site) Cell() tilemap.Cell { return tilemap.Cell{X: int(s.X), Y: int(s.Y)} }

// Study returns the planes of a model's examples. The first has all that the rules look at, and
// the objects; any others are backdrops. With whole, there is just one.
func Study(ctx context.Context, m *markov.Model, whole bool) ([]*Plane, error) {
	parts := make([][]stack.Part, len(m.Names))
	for t, name := range m.Names {
		parts[t], _ = stack.Parse(name)
	}
	groups := [][]string{nil}
	if m.Side && !m.Paper && !whole {
		groups = groupLayers(ctx, m, parts)
	}
	var planes []*Plane
	for i, layers := range groups {
		p := project(m, parts, layers)
		steps := []func(context.Context){p.findPeriod, p.findPairs, p.findShapes}
		if i == 0 {
			steps = append(steps, p.findObjects, p.findNetworks)
		}
		for _, step := range append(steps, p.listSites) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			step(ctx)
		}
		planes = append(planes, p)
	}
	return planes, ctx.Err()
}

// Canvases returns the samples' tiles.
func (p *Plane) Canvases() []*canvas.Canvas {
	all := make([]*canvas.Canvas, len(p.Samples))
	for i, s := range p.Samples {
		all[i] = s.Canvas
	}
	return all
}

// Whole reports whether the plane has all the layers, so that its tiles are the model's.
func (p *Plane) Whole() bool { return &p.Names[0] == &p.Model.Names[0] }

// Parts returns what a tile has on each layer. Do not change it.
func (p *Plane) Parts(t tilemap.Tile) []stack.Part { return p.parts[t] }

func (p *Plane) listSites(ctx context.Context) {
	p.Sites = make([][]Site, len(p.Names), len(p.Names)+len(p.Objects))
	for t, n := range p.Counts {
		p.Sites[t] = make([]Site, 0, n)
	}
	for i, s := range p.Samples {
		for x, y := range s.Bounds().CellsUntil(ctx) {
			if t := s.At(x, y); t != canvas.Outside {
				p.Sites[t] = append(p.Sites[t], Site{int32(i), int32(x), int32(y)})
			}
		}
	}
	for _, o := range p.Objects {
		p.Sites = append(p.Sites, []Site{o.Site})
	}
}
