package anatomy

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file lets a map that exists be changed in the terms of a [Collision].

func (c *Collision) numbers() map[string]int {
	numbers := map[string]int{}
	for i, kind := range c.kinds {
		numbers[kindOf(kind)] = i
	}
	return numbers
}

// Fold returns any map with its solid shapes in its stacks. A nil Collision returns the map as it is.
func (c *Collision) Fold(m *tilemap.Map) (*tilemap.Map, error) {
	if c == nil {
		return m, nil
	}
	return fold(m, c.numbers(), m.Legend().With(map[string][]string{stack.LayerKey(collisionLayer): {tilemap.Solid}}))
}

// Refold undoes [Collision.Fold] after some cells have changed. Each shape of the old map whose cells are all still
// solid stays as it was. The rest get new rectangles, which have no IDs.
func (c *Collision) Refold(changed, old *tilemap.Map) (*tilemap.Map, error) {
	if c == nil {
		return changed, nil
	}
	extra := func(p stack.Part) bool { return p.Layer == collisionLayer }
	solid := make([]bool, len(changed.Names()))
	for t, name := range changed.Names() {
		parts, _ := stack.Parse(name)
		solid[t] = slices.ContainsFunc(parts, extra)
	}
	isOpen := func(at tilemap.Cell) bool { return !solid[changed.Tiles()[at.Y*old.Width()+at.X]] }
	spec := changed.Spec()
	spec.Objects = slices.Clip(spec.Objects)
	covered := make([]int, len(spec.Tiles))
	numbers := c.numbers()
	for _, o := range old.Objects() {
		if _, folds := numbers[kindOf(o)]; !folds || !isShape(o) || slices.ContainsFunc(o.Cells, isOpen) {
			continue
		}
		spec.Objects = append(spec.Objects, o)
		for _, at := range o.Cells {
			covered[at.Y*old.Width()+at.X] = 1
		}
	}
	rest, err := restack(spec, covered, func(parts []stack.Part, covered int) []stack.Part {
		return slices.DeleteFunc(parts, func(p stack.Part) bool { return covered == 1 && extra(p) })
	})
	if err != nil {
		return nil, err
	}
	m, err := (&Collision{kinds: c.kinds, legend: old.Legend()}).Unfold(rest)
	if err != nil {
		return nil, err
	}
	for i := len(spec.Objects); i < len(m.Objects()); i++ {
		m.Objects()[i].ID = ""
	}
	return m, nil
}

// IsSetting reports whether an object belongs to a map as a whole, and not to the cell that it lies in.
func IsSetting(o tilemap.Object) bool { return isSetting(o) }
