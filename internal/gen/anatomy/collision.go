package anatomy

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Some games draw collision as rectangles over the art, one of which may cover a whole wood. As
// objects those would let nothing be cut. So while a map is drawn, each cell that they cover has an
// extra part in its stack instead, and afterwards such cells are covered with new rectangles.

// A Collision is the kinds of solid shape that some examples have.
type Collision struct {
	kinds  []tilemap.Object // one of each
	legend *tilemap.Legend  // the examples' own
}

// collisionLayer holds the extra parts. The ID of each is the number of its kind.
const collisionLayer = "(collision)"

// isShape reports whether an object is nothing but a solid shape. One with a name or a reference
// is a thing of its own.
func isShape(o tilemap.Object) bool {
	refers := slices.ContainsFunc(o.Properties, func(p tilemap.Property) bool { return p.Type == "object" })
	return slices.Equal(o.Tags, []string{tilemap.Solid}) && o.Name == "" && !refers
}

func kindOf(o tilemap.Object) string { return fmt.Sprintf("%q %q %q", o.Layer, o.Class, o.Properties) }

// FoldCollision returns the model of the same examples with their solid shapes in their stacks.
// Only a kind of shape that comes in several sizes counts, since one that does not is a thing such
// as a crate. If there is none, it returns m and nil.
func FoldCollision(ctx context.Context, m *markov.Model) (*markov.Model, *Collision, error) {
	c := &Collision{legend: m.Legend}
	firsts := map[string]tilemap.Object{}
	numbers := numbering[string]{}
	for _, e := range m.Examples {
		for _, o := range e.Objects {
			first, seen := firsts[kindOf(o)]
			switch {
			case !isShape(o):
			case !seen:
				firsts[kindOf(o)] = o
			case len(first.Cells) != len(o.Cells) && numbers.of(kindOf(o)) == len(c.kinds):
				c.kinds = append(c.kinds, first)
			}
		}
	}
	notStack := func(name string) bool {
		_, ok := stack.Parse(name)
		return !ok
	}
	if len(c.kinds) == 0 || slices.ContainsFunc(m.Names, notStack) {
		return m, nil, nil
	}
	legend := m.Legend.With(map[string][]string{stack.LayerKey(collisionLayer): {tilemap.Solid}})
	var folded []*tilemap.Map
	for _, e := range m.Maps() {
		one, err := fold(e, numbers, legend)
		if err != nil {
			return nil, nil, err
		}
		folded = append(folded, one)
	}
	model, err := markov.Learn(ctx, folded, m.Symmetry, m.Paper)
	return model, c, err
}

func fold(m *tilemap.Map, kinds map[string]int, legend *tilemap.Legend) (*tilemap.Map, error) {
	spec := m.Spec()
	covers := make([]int, len(m.Tiles())) // for each cell, one more than its kind
	spec.Legend = legend
	spec.Objects = nil
	for _, o := range m.Objects() {
		kind, folds := kinds[kindOf(o)]
		if !folds || !isShape(o) {
			spec.Objects = append(spec.Objects, o)
			continue
		}
		for _, at := range o.Cells {
			covers[at.Y*m.Width()+at.X] = kind + 1
		}
	}
	return restack(spec, covers, func(parts []stack.Part, cover int) []stack.Part {
		if cover == 0 {
			return parts
		}
		return append(parts, stack.Part{Layer: collisionLayer, ID: cover - 1})
	})
}

// restack returns a map in which each cell's stack is changed according to a number of that cell.
func restack(spec tilemap.Spec, values []int, change func([]stack.Part, int) []stack.Part) (*tilemap.Map, error) {
	old := spec
	names := numbering[string]{}
	into := map[[2]int]tilemap.Tile{}
	spec.Names = nil
	spec.Tiles = make([]tilemap.Tile, len(old.Tiles))
	for i, t := range old.Tiles {
		key := [2]int{int(t), values[i]}
		if _, known := into[key]; !known {
			parts, _ := stack.Parse(old.Names[t])
			name := stack.Name(change(parts, values[i]))
			into[key] = tilemap.Tile(names.of(name))
			if len(names) > len(spec.Names) {
				spec.Names = append(spec.Names, name)
			}
		}
		spec.Tiles[i] = into[key]
	}
	return tilemap.New(spec)
}

// Unfold takes the extra parts out of a map, and covers their cells with rectangles. A nil
// Collision returns the map as it is.
func (c *Collision) Unfold(m *tilemap.Map) (*tilemap.Map, error) {
	if c == nil {
		return m, nil
	}
	extra := func(p stack.Part) bool { return p.Layer == collisionLayer }
	kinds := make([]tilemap.Tile, len(m.Names())) // one more than each tile's
	for t, name := range m.Names() {
		parts, _ := stack.Parse(name)
		if i := slices.IndexFunc(parts, extra); i >= 0 {
			kinds[t] = tilemap.Tile(parts[i].ID + 1)
		}
	}
	spec := m.Spec()
	left := canvas.From(m.Width(), m.Height(), m.Tiles()).Mapped(kinds)
	spec.Legend = c.legend
	for x, y := range left.Bounds().Cells() {
		if kind := left.At(x, y); kind != 0 {
			r := RectangleAt(left, x, y)
			left.Fill(r, 0)
			spec.Objects = append(spec.Objects, shapeOver(r, c.kinds[kind-1], len(spec.Objects)+1))
		}
	}
	strip := func(parts []stack.Part, _ int) []stack.Part { return slices.DeleteFunc(parts, extra) }
	return restack(spec, make([]int, len(spec.Tiles)), strip)
}

// RectangleAt returns the widest run of one tile from a cell, and as many rows below as have it too.
func RectangleAt(c *canvas.Canvas, x, y int) canvas.Rect {
	r := canvas.Around(tilemap.Cell{X: x, Y: y})
	tile := c.At(x, y)
	for c.At(r.X1, y) == tile {
		r.X1++
	}
	for !slices.ContainsFunc(c.Row(r, r.Y1), func(t tilemap.Tile) bool { return t != tile }) {
		r.Y1++
	}
	return r
}

func shapeOver(r canvas.Rect, like tilemap.Object, id int) tilemap.Object {
	o := tilemap.Object{ID: strconv.Itoa(id), Layer: like.Layer, Class: like.Class, Properties: like.Properties, Tags: like.Tags}
	o.At = tilemap.Cell{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
	for x, y := range r.Cells() {
		o.Cells = append(o.Cells, tilemap.Cell{X: x, Y: y})
	}
	return o
}
