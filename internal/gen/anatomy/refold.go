package anatomy

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file lets a map that exists be changed in the terms of a [Collision].

// Refold undoes [Collision.Fold] after some cells have changed. Each shape of the old map whose cells are all still
// covered stays as it was. The rest get new rectangles, which have no IDs.
func (c *Collision) Refold(changed, old *tilemap.Map) (*tilemap.Map, error) {
	if c == nil {
		return changed, nil
	}
	var covered []*canvas.Canvas
	for kind := range c.kinds {
		covered = append(covered, c.covered(changed, kind))
	}
	spec := changed.Spec()
	spec.Objects = slices.Clip(spec.Objects)
	kept := make([]int, len(spec.Tiles)) // for each cell, a bit for each kind
	for _, o := range old.Objects() {
		kind := c.number(o)
		if kind < 0 || slices.ContainsFunc(o.Cells, func(at tilemap.Cell) bool { return covered[kind].At(at.X, at.Y) == 0 }) {
			continue
		}
		spec.Objects = append(spec.Objects, o)
		for _, at := range o.Cells {
			kept[at.Y*old.Width()+at.X] |= 1 << kind
		}
	}
	rest, err := restack(spec, kept, func(parts []stack.Part, kept int) []stack.Part {
		return slices.DeleteFunc(parts, func(p stack.Part) bool { return isExtra(p) && kept>>p.ID&1 != 0 })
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
