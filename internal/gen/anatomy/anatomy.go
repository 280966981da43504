// Package anatomy finds out what some example maps are made of: which layers belong together,
// which tiles may be parted, whether there are rooms of one size, what is a road, what goes with
// each object, and which examples are of one style.
package anatomy

import (
	"cmp"
	"context"
	"slices"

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
	Layers  []string      // nil for all
	Names   []string
	Of      []tilemap.Tile // for each of the model's tiles, its part that is on this plane
	Open    []bool         // for each tile
	Samples []*graft.Sheet // as the model's
	Counts  []int          // of each tile in the samples
	Sites   [][]Site       // for each tile, and then for each object, where the samples have it

	// Backgrounds are all the tiles: first those that may lie all round themselves, and then the rest,
	// each the commonest first.
	Backgrounds []tilemap.Tile

	// Follows says that this is a backdrop with raw edges, which the first plane hides. Its pieces
	// may only go where they are hidden again.
	Follows bool

	// Allowed are the pairs of neighbours that a map may have.
	Allowed *canvas.Pairs
	// ByLayer says that those are judged a layer at a time, and not as whole stacks.
	ByLayer bool
	Seams   graft.Seams
	Squares Squares

	// Look gives, for each tile, the first that differs from it only in variants of a fill.
	Look []tilemap.Tile
	// Art gives the first that the player cannot tell from it, whatever its collision.
	Art []tilemap.Tile

	// Period is the distance by which a patch may be shifted: the size of a room, or else 1, or
	// 2 along a hex stagger.
	Period tilemap.Cell
	Walls  Walls

	Networks []Network // the first is all the open cells
	Strands  [][]bool  // the tiles of each thing that runs on, such as a river
	Tethers  []Tether  // for each tile

	// With many tiles, these hold each sample without its props, and the props,
	// the largest first.
	Skeletons []*graft.Sheet
	Props     [][]Prop

	Objects  []Object
	Carried  [][]int            // for each mark, the objects that it stands for
	Bears    []bool             // for each tile, whether an object is tied to it wherever the samples have it
	Settings [][]tilemap.Object // for each example, the objects that belong to the map as a whole

	parts      [][]stack.Part // of each tile
	plain      []bool         // for each tile, whether props are cleared down to it
	pairCounts map[bond]int   // of tiles, in the samples
}

// A Site is a cell of a sample.
type Site struct{ Sample, X, Y int32 }

// Cell returns where the site is in its sample.
func (s Site) Cell() tilemap.Cell { return tilemap.Cell{X: int(s.X), Y: int(s.Y)} }

// A Layering says how closely the layers are tied together.
type Layering int

// The layerings, from the loosest.
const (
	Planes      Layering = iota // backdrops are drawn apart
	OnePlane                    // all the layers are drawn together
	WholeStacks                 // and seams are never judged a layer at a time
)

// Study returns the planes of a model's examples. The first has all that the rules look at, and
// the objects; any others are backdrops.
func Study(ctx context.Context, m *markov.Model, layering Layering) ([]*Plane, error) {
	parts := make([][]stack.Part, len(m.Names))
	for t, name := range m.Names {
		parts[t], _ = stack.Parse(name)
	}
	all := layersOf(parts)
	groups := [][]string{nil}
	if m.Side && !m.Paper && layering == Planes {
		groups = groupLayers(ctx, m, parts)
	}
	var planes []*Plane
	for i, layers := range groups {
		p := project(m, parts, layers)
		p.ByLayer = layering != WholeStacks && !m.Paper && len(p.Names) > manyStacks && len(layersOf(p.parts)) > 1
		hasRawEdges := func(l layer) bool { return slices.Contains(layers, l.name) && outlineOf(m, l).ragged() }
		p.Follows = i > 0 && slices.ContainsFunc(all, hasRawEdges)
		steps := []func(context.Context){
			p.findPeriod, p.findWalls, p.countPairs, p.findPairs, p.findLooks, p.findSquares, p.findShapes, p.rankBackgrounds,
		}
		if i == 0 {
			steps = append(steps, p.findObjects, p.findNetworks, p.listSites, p.findProps)
		} else {
			steps = append(steps, p.listSites)
		}
		for _, step := range steps {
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
func (p *Plane) Whole() bool { return p.Layers == nil }

// Tile returns the tile that is the plane's part of the named stack, if it has one.
func (p *Plane) Tile(name string) (t tilemap.Tile, ok bool) {
	if p.Whole() {
		return p.Model.Tile(name)
	}
	parts, ok := stack.Parse(name)
	i := slices.Index(p.Names, stack.Name(onLayers(parts, p.Layers...)))
	return tilemap.Tile(i), ok && i >= 0
}

func (p *Plane) rankBackgrounds(context.Context) {
	gaps := make([]int, len(p.Names)) // 1 if a tile cannot fill the plane
	for t := range tilemap.Tile(len(p.Names)) {
		p.Backgrounds = append(p.Backgrounds, t)
		if !p.Fills(t) {
			gaps[t] = 1
		}
	}
	slices.SortStableFunc(p.Backgrounds, func(a, b tilemap.Tile) int { return cmp.Or(gaps[a]-gaps[b], p.Counts[b]-p.Counts[a]) })
}

// Parts returns what a tile has on each layer. Do not change it.
func (p *Plane) Parts(t tilemap.Tile) []stack.Part { return p.parts[t] }

// Surround returns the tile that lies round the examples: of those that may lie all round themselves,
// the commonest along their borders. A closed one comes before any that is open.
func (p *Plane) Surround() (best tilemap.Tile, found bool) {
	onRim := make([]int, len(p.Names))
	for _, s := range p.Samples {
		for x, y := range s.Bounds().Rim() {
			if t := s.At(x, y); t != canvas.Outside {
				onRim[t]++
			}
		}
	}
	for _, t := range p.Backgrounds {
		better := !found || p.Open[best] && !p.Open[t] || p.Open[best] == p.Open[t] && onRim[t] > onRim[best]
		if better && p.Fills(t) {
			best = t
			found = true
		}
	}
	return best, found
}

// Fills reports whether a tile may lie all round itself.
func (p *Plane) Fills(t tilemap.Tile) bool {
	for d := range p.Allowed.Directions {
		if !p.Allowed.Has(t, t, d) {
			return false
		}
	}
	return true
}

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
