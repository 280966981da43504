package format

import (
	"fmt"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file decides what the collision shapes of tiles mean.

const shapeReason = "a collision shape, however small"

// tolerance is how far from a cell's edge, in fractions of the cell, a shape that was drawn by hand may stop.
const tolerance = 1.0 / 16

// notSolid lists the tags that explain a collision shape as something other than a wall.
var notSolid = []string{
	Passable, tilemap.SolidTop, tilemap.Climbable, tilemap.Hazard, tilemap.Start, tilemap.Goal, tilemap.Collectable,
}

// GuessByShape makes a tile with a collision shape solid, unless its other tags explain the shape.
func (r *Reading) GuessByShape(key string) {
	if !slices.ContainsFunc(notSolid, func(tag string) bool { return r.Guessed(key, tag) }) {
		r.Guess(key, shapeReason, tilemap.Solid)
	}
}

// doubtShapes looks again at the tiles that are solid only by a collision shape, since coins and
// triggers have shapes too. Once the user has named the solid layers, a tile on another layer is
// solid only if its shape reaches across its cell.
func (r *Reading) doubtShapes() {
	layerTags := map[string][]string{}
	hasSolidLayer := false
	for _, l := range r.Inventory.Layers {
		layerTags[l.Name] = r.LayerTags(l)
		_, listed := r.Inventory.LayerTags(l)
		if slices.Contains(layerTags[l.Name], tilemap.Solid) && (listed || r.isNamedSolid(l)) {
			hasSolidLayer = true
		}
	}
	var small, unused, kept []stack.Part
	var doubted []string
	needed := map[string]bool{}
	for _, t := range r.Inventory.Tiles {
		own := layerTags[t.Part.Layer]
		switch {
		case len(t.Shapes) == 0 || !slices.Contains(r.reasons[shapeReason], t.Part.Key()) || r.Inventory.Lists(t.Kind):
		case slices.Contains(own, tilemap.Solid):
		case r.Legend.Version() >= 2 && slices.ContainsFunc(own, explainsShape):
			doubted = append(doubted, t.Part.Key())
		case spansCell(t.Shapes):
			needed[t.Part.Key()] = true
			if hasSolidLayer {
				kept = append(kept, t.Part)
			}
		case hasSolidLayer:
			doubted = append(doubted, t.Part.Key())
			unused = append(unused, t.Part)
		default:
			needed[t.Part.Key()] = true
			small = append(small, t.Part)
		}
	}
	for _, key := range doubted {
		if !needed[key] {
			r.guesses[key] = slices.DeleteFunc(r.guesses[key], func(tag string) bool { return tag == tilemap.Solid })
		}
	}
	r.warnOfShapes(small, "is taken as solid for a collision shape that fills little of its cell")
	r.warnOfShapes(kept, "is taken as solid for its collision shape, though it is on no solid layer")
	r.warnOfShapes(unused, "is taken as open, since it is on no solid layer and its collision shape fills little of its cell")
}

func explainsShape(tag string) bool { return slices.Contains(notSolid, tag) || tag == tilemap.Deadly }

func (r *Reading) warnOfShapes(parts []stack.Part, what string) {
	for _, key := range inventory.RangeKeys(parts) {
		r.Warn(inventory.AddLine("tiles", key, []string{tilemap.Solid}, r.Legend), "%q %s", key, what)
	}
}

// bounds returns the least and the greatest x and y of some shapes.
func bounds(shapes []inventory.Polygon) (low, high [2]float64) {
	low = [2]float64{math.Inf(1), math.Inf(1)}
	high = [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, corner := range slices.Concat(shapes...) {
		for axis, v := range corner {
			low[axis] = min(low[axis], v)
			high[axis] = max(high[axis], v)
		}
	}
	return low, high
}

// spansCell reports whether some shapes are as wide or as high as a cell.
func spansCell(shapes []inventory.Polygon) bool {
	low, high := bounds(shapes)
	return max(high[0]-low[0], high[1]-low[1]) >= 1-2*tolerance
}

// addShapeTags gives its shape to each tile that a body can touch, unless that is the whole cell.
func (r *Reading) addShapeTags() {
	var overhanging []stack.Part
	for _, t := range r.Inventory.Tiles {
		if len(t.Shapes) == 0 {
			continue
		}
		key := t.Part.String()
		own, _ := r.Spec.Legend.Tags(key)
		isTouched := func(tag string) bool {
			return tag == tilemap.Solid || tag == tilemap.SolidTop || tag == tilemap.Hazard || tag == tilemap.Deadly
		}
		if !slices.ContainsFunc(own, isTouched) || marks.Values(own, "shape") != nil || marks.Values(own, "slope") != nil {
			continue
		}
		r.Guess(key, "", shapeTags(t.Shapes)...)
		low, high := bounds(t.Shapes)
		if min(low[0], low[1]) < -.5 || max(high[0], high[1]) > 1.5 {
			overhanging = append(overhanging, t.Part)
		}
	}
	for _, key := range inventory.RangeKeys(overhanging) {
		r.Warn(fmt.Sprintf("cover the rest of %q with a solid layer or solid objects", key),
			"the collision shape of %q reaches into other cells, and counts only in its own", key)
	}
}

// shapeTags returns a tag for the part of each shape that is in the cell, or none if one fills the cell.
func shapeTags(shapes []inventory.Polygon) (list []string) {
	for _, shape := range shapes {
		inside := clipToCell(shape)
		switch size := area(inside); {
		case size > .999:
			return nil
		case size > 0:
			list = append(list, tags.Shape(inside))
		}
	}
	return list
}

func area(p inventory.Polygon) float64 {
	sum := 0.0
	for i, a := range p {
		b := p[(i+1)%len(p)]
		sum += float64(a[0]*b[1]) - float64(b[0]*a[1]) // the conversions keep CPUs from fusing the operations
	}
	return math.Abs(sum) / 2
}

// clipToCell cuts a polygon to the unit square, by Sutherland and Hodgman's method.
func clipToCell(p inventory.Polygon) inventory.Polygon {
	for axis := range 2 {
		p = clip(p, axis, 0, 1)
		p = clip(p, axis, 1, -1)
	}
	return slices.Compact(p)
}

// clip keeps the part of a polygon that is on one side of a line across an axis. The side is 1 or -1.
func clip(p inventory.Polygon, axis int, line, side float64) (kept inventory.Polygon) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		from, to := side*(a[axis]-line), side*(b[axis]-line)
		if from >= 0 {
			kept = append(kept, a)
		}
		if from*to < 0 {
			share := from / (from - to)
			kept = append(kept, [2]float64{a[0] + float64(share*(b[0]-a[0])), a[1] + float64(share*(b[1]-a[1]))})
		}
	}
	return kept
}
