package generate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/endless"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns a world's weights, zones and places into the engine's terms.

func (t *worldTranslation) weighsTiles(weights map[string]float64) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(weights)), func(name string) bool {
		_, known := t.tile(name)
		return known
	})
}

// itemsNamed returns the tile that has a name or, if there is none, the objects of that class.
func (t *worldTranslation) itemsNamed(name string) (items []int) {
	main := t.planes[0]
	if tile, known := t.tileOnPlane(name); known && t.weighsTiles(map[string]float64{name: 1}) {
		return []int{int(tile)}
	}
	for i, o := range main.Objects {
		if (ObjectBound{Class: name}).matches(o.Object) {
			items = append(items, len(main.Names)+i)
		}
	}
	return items
}

// tileOnPlane returns the first plane's tile for a stack or, failing that, the commonest that has all its parts.
func (t *worldTranslation) tileOnPlane(name string) (tile tilemap.Tile, known bool) {
	main := t.planes[0]
	if tile, known = main.Tile(t.Legend().Merged(name)); known {
		return tile, true
	}
	tile, known = (&Model{chain: main.Model}).completed(name)
	return main.Of[tile], known
}

func (t *worldTranslation) factors(weights map[string]float64) (map[int]uint64, error) {
	factors := map[int]uint64{}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		items := t.itemsNamed(name)
		if items == nil {
			const cause = "a weight is given for %q, which is no tile or class of object that an example has"
			return nil, badRequest("use a class, or one of "+t.knownTiles(), cause, name)
		}
		weight := weights[name]
		inRange := weight >= 0.001 && weight <= 1000
		if !inRange && weight != 0 {
			return nil, badRequest("give 0, or from 0.001 to 1000", "the weight of %q cannot be %v", name, weight)
		}
		for _, item := range items {
			factors[item] = uint64(math.Round(weight * markov.Unit))
		}
	}
	return factors, nil
}

func (t *worldTranslation) setFactors() error {
	factors, err := t.factors(t.from.Weights)
	if len(factors) == 0 {
		return err
	}
	main := t.planes[0]
	t.to.Factors = slices.Repeat([]uint64{markov.Unit}, len(main.Names)+len(main.Objects))
	for item, factor := range factors {
		t.to.Factors[item] = factor
	}
	return nil
}

func (t *worldTranslation) setZones() error {
	cell := func(x, y int64) endless.Point {
		return endless.Point{X: x * int64(t.to.Width), Y: y * int64(t.to.Height)}
	}
	for _, z := range t.from.Zones {
		if z.MinX > z.MaxX || z.MinY > z.MaxY || z.Fade < 0 {
			const cause = "the zone from %d,%d to %d,%d with a fade of %d is out of order"
			return badRequest("give the least coordinates first, and a fade of 0 or more", cause, z.MinX, z.MinY, z.MaxX, z.MaxY, z.Fade)
		}
		factors, err := t.factors(z.Weights)
		if err != nil {
			return err
		}
		for item, factor := range factors {
			if factor > 0 && t.to.Factors != nil && t.to.Factors[item] == 0 {
				const mend = "give the world a small weight, such as 0.001"
				return badRequest(mend, "a zone has a weight for something that a weight of 0 rules out")
			}
		}
		end := cell(int64(z.MaxX)+1, int64(z.MaxY)+1)
		t.to.Zones = append(t.to.Zones, endless.Zone{
			Min:     cell(int64(z.MinX), int64(z.MinY)),
			Max:     endless.Point{X: end.X - 1, Y: end.Y - 1},
			Fade:    cell(int64(z.Fade), int64(z.Fade)),
			Factors: factors,
			Wishes:  slices.Clone(z.Wishes),
		})
	}
	return nil
}

func (t *worldTranslation) setPlaces() error {
	for _, p := range t.from.Places {
		wildcard, err := t.wildcard()
		if err = cmp.Or(err, valid.Maps(p.Map), checkInWorld(p.X, p.Y)); err != nil {
			return err
		}
		if p.Map.Grid() != t.Grid() || max(p.Map.Width(), p.Map.Height()) > mostChunk {
			return &tilemap.InputError{
				File:  p.Map.Origin().File,
				Cause: fmt.Sprintf("the place is %dx%d on the grid %s", p.Map.Width(), p.Map.Height(), p.Map.Grid()),
				Mend:  fmt.Sprintf("use the examples' grid, %s, and at most %d cells on a side", t.Grid(), mostChunk),
			}
		}
		into := make([]tilemap.Tile, len(p.Map.Names()))
		for i, name := range p.Map.Names() {
			tile, known := t.tileOnPlane(name)
			switch {
			case name == wildcard || name == stack.Empty && !t.chain.Side:
				tile = canvas.Blank
			case !known:
				tile = canvas.Outside
			}
			into[i] = tile
		}
		spec := p.Map.Spec()
		spec.Tiles = slices.Clone(spec.Tiles) // the caller may go on editing its map
		own, err := tilemap.New(spec)
		if err != nil {
			return err
		}
		tiles := canvas.From(spec.Width, spec.Height, spec.Tiles).Mapped(into)
		t.to.Places = append(t.to.Places, &endless.Place{At: endless.Point{X: p.X, Y: p.Y}, Map: own, Tiles: tiles})
	}
	return nil
}
