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

// Some games draw rectangles over the art: collision, one of which may cover a whole wood, or zones,
// such as the encounters in tall grass. As objects those would let nothing be cut. So while a map is drawn, each
// cell that they cover has an extra part in its stack instead, and afterwards such cells are covered with new rectangles.

// A Collision is the kinds of such shapes that some examples have.
type Collision struct {
	kinds  []tilemap.Object // one of each
	legend *tilemap.Legend  // the examples' own
}

// These layers hold the extra parts. The ID of each is the number of its kind.
const collisionLayer, zoneLayer = "(collision)", "(zone)"

// mostKinds is how many bits a cell has for the kinds that cover it.
const mostKinds = 30

func isExtra(p stack.Part) bool { return p.Layer == collisionLayer || p.Layer == zoneLayer }

// kindOf returns what shapes of one kind have in common, or "" for an object that is a thing of its own: one
// with a reference, with a tag that is not solid, or that is solid and has a name.
func kindOf(o tilemap.Object) string {
	refers := slices.ContainsFunc(o.Properties, func(p tilemap.Property) bool { return p.Type == "object" })
	if refers || len(o.Cells) == 0 || len(o.Tags) > 0 && (o.Name != "" || !slices.Equal(o.Tags, []string{tilemap.Solid})) {
		return ""
	}
	return fmt.Sprintf("%q %q %q %q", o.Layer, o.Class, o.Properties, o.Tags)
}

// FoldCollision returns the model of the same examples with their solid shapes in their stacks and, if it is asked,
// their zones too. Only a kind of shape that comes in several sizes counts, since one that does not is a thing such
// as a crate. If there is none, it returns m and nil.
func FoldCollision(ctx context.Context, m *markov.Model, zones bool) (*markov.Model, *Collision, error) {
	c := &Collision{kinds: kindsToFold(m, zones), legend: m.Legend}
	notStack := func(name string) bool {
		_, ok := stack.Parse(name)
		return !ok
	}
	if len(c.kinds) == 0 || slices.ContainsFunc(m.Names, notStack) {
		return m, nil, nil
	}
	var folded []*tilemap.Map
	for _, e := range m.Maps() {
		one, err := c.Fold(e)
		if err != nil {
			return nil, nil, err
		}
		folded = append(folded, one)
	}
	model, err := markov.Learn(ctx, folded, m.Symmetry, m.Paper)
	return model, c, err
}

// HasZones reports whether it makes a difference to [FoldCollision] to be asked for zones.
func HasZones(m *markov.Model) bool {
	return slices.ContainsFunc(kindsToFold(m, true), func(o tilemap.Object) bool { return len(o.Tags) == 0 })
}

// kindsToFold returns one object of each kind that [FoldCollision] folds.
func kindsToFold(m *markov.Model, zones bool) (kinds []tilemap.Object) {
	firsts := map[string]tilemap.Object{}
	decided := map[string]bool{"": true}
	for _, e := range m.Examples {
		for _, o := range e.Objects {
			kind := kindOf(o)
			first, seen := firsts[kind]
			if !seen {
				firsts[kind] = o
			}
			if !seen || decided[kind] || len(first.Cells) == len(o.Cells) || len(kinds) == mostKinds {
				continue
			}
			decided[kind] = true
			if len(o.Tags) > 0 || zones && !m.Side && followsArt(m, kind) {
				kinds = append(kinds, first)
			}
		}
	}
	return kinds
}

// followsArt reports whether a kind of zone is drawn round some art: in the examples that have it, a cell's tile mostly
// tells whether it is covered. A zone of monsters that lies over half a meadow is not.
func followsArt(m *markov.Model, kind string) bool {
	all := make([]int, len(m.Names))
	covered := make([]int, len(m.Names))
	for i, e := range m.Examples {
		zones := slices.DeleteFunc(slices.Clone(e.Objects), func(o tilemap.Object) bool { return kindOf(o) != kind })
		if len(zones) == 0 {
			continue
		}
		sample := m.Samples[i]
		for x, y := range sample.Bounds().Cells() {
			all[sample.At(x, y)]++
		}
		for _, o := range zones {
			for _, at := range o.Cells {
				covered[sample.At(at.X, at.Y)]++
			}
		}
	}
	cells, exceptions := 0, 0
	for t, n := range covered {
		cells += n
		exceptions += max(0, min(n, all[t]-n))
	}
	return 3*exceptions < cells
}

// number returns the number of an object's kind, or -1 if it is not folded.
func (c *Collision) number(o tilemap.Object) int {
	kind := kindOf(o)
	return slices.IndexFunc(c.kinds, func(other tilemap.Object) bool { return other.Layer == o.Layer && kindOf(other) == kind })
}

// Fold returns any map with its shapes in its stacks. A nil Collision returns the map as it is.
func (c *Collision) Fold(m *tilemap.Map) (*tilemap.Map, error) {
	if c == nil {
		return m, nil
	}
	spec := m.Spec()
	covers := make([]int, len(m.Tiles())) // for each cell, a bit for each kind
	spec.Legend = m.Legend().With(map[string][]string{stack.LayerKey(collisionLayer): {tilemap.Solid}})
	spec.Objects = nil
	for _, o := range m.Objects() {
		kind := c.number(o)
		if kind < 0 {
			spec.Objects = append(spec.Objects, o)
			continue
		}
		for _, at := range o.Cells {
			covers[at.Y*m.Width()+at.X] |= 1 << kind
		}
	}
	return restack(spec, covers, func(parts []stack.Part, cover int) []stack.Part {
		for kind := range c.kinds {
			if cover>>kind&1 != 0 {
				parts = append(parts, c.part(kind))
			}
		}
		return parts
	})
}

func (c *Collision) part(kind int) stack.Part {
	if len(c.kinds[kind].Tags) == 0 {
		return stack.Part{Layer: zoneLayer, ID: kind}
	}
	return stack.Part{Layer: collisionLayer, ID: kind}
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
	spec := m.Spec()
	spec.Legend = c.legend
	for kind, like := range c.kinds {
		left := c.covered(m, kind)
		for x, y := range left.Bounds().Cells() {
			if left.At(x, y) != 0 {
				r := RectangleAt(left, x, y)
				left.Fill(r, 0)
				spec.Objects = append(spec.Objects, shapeOver(r, like, len(spec.Objects)+1))
			}
		}
	}
	strip := func(parts []stack.Part, _ int) []stack.Part { return slices.DeleteFunc(parts, isExtra) }
	return restack(spec, make([]int, len(spec.Tiles)), strip)
}

// covered returns a canvas that has 1 wherever a folded map has a kind of shape.
func (c *Collision) covered(m *tilemap.Map, kind int) *canvas.Canvas {
	has := make([]tilemap.Tile, len(m.Names()))
	for t, name := range m.Names() {
		parts, _ := stack.Parse(name)
		if slices.Contains(parts, c.part(kind)) {
			has[t] = 1
		}
	}
	return canvas.From(m.Width(), m.Height(), m.Tiles()).Mapped(has)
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
	o.Name = like.Name
	o.At = tilemap.Cell{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
	for x, y := range r.Cells() {
		o.Cells = append(o.Cells, tilemap.Cell{X: x, Y: y})
	}
	return o
}
