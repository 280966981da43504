package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns pins and a mask into a canvas for each plane.

func (t *translation) wildcard() (string, error) {
	wildcard := cmp.Or(t.from.Wildcard, "*")
	if _, taken := t.tile(wildcard); taken {
		return "", badRequest("choose another wildcard", "the wildcard %q is one of the examples' tiles", wildcard)
	}
	return wildcard, nil
}

func (t *translation) setPins() error {
	pins := t.from.Pins
	if pins == nil {
		return nil
	}
	wildcard, err := t.wildcard()
	if err != nil {
		return err
	}
	into := make([][]tilemap.Tile, len(pins.Names()))
	for i, name := range pins.Names() {
		into[i] = t.pinned(name, wildcard)
	}
	if i := slices.IndexFunc(pins.Tiles(), func(tile tilemap.Tile) bool { return into[tile] == nil }); i >= 0 {
		return t.unknownPin(tilemap.Cell{X: i % pins.Width(), Y: i / pins.Width()}, wildcard)
	}
	for plane := range t.planes {
		c := canvas.New(pins.Width(), pins.Height(), canvas.Blank)
		for x, y := range c.Bounds().Cells() {
			c.Set(x, y, into[pins.Tiles()[y*c.Width+x]][plane])
		}
		t.to.Pins = append(t.to.Pins, c)
	}
	return nil
}

// pinned returns what a pin's tile stands for on each plane, or nil if no example has it.
func (t *translation) pinned(name, wildcard string) []tilemap.Tile {
	if name == wildcard || name == stack.Empty {
		return slices.Repeat([]tilemap.Tile{canvas.Blank}, len(t.planes))
	}
	if name == stack.KeptEmpty {
		name = stack.Empty
	}
	if tiles := t.onPlanes(t.Legend().Merged(name)); tiles != nil {
		return tiles
	}
	if whole, found := t.completed(name); found {
		return t.onPlanes(t.chain.Names[whole])
	}
	return nil
}

// onPlanes returns the parts of a stack on each plane, or nil if some plane lacks its part.
func (t *translation) onPlanes(name string) []tilemap.Tile {
	tiles := make([]tilemap.Tile, len(t.planes))
	parts := 0
	for i, plane := range t.planes {
		var known bool
		tiles[i], known = plane.Tile(name)
		if !known {
			return nil
		}
		parts += len(plane.Parts(tiles[i]))
	}
	if all, _ := stack.Parse(name); len(all) != parts { // it has a layer that no plane has
		return nil
	}
	return tiles
}

func (t *translation) unknownPin(at tilemap.Cell, wildcard string) error {
	free := fmt.Sprintf("use the wildcard %q or", wildcard)
	if t.from.Pins.Origin().Details != nil {
		free = "erase it, or use"
	}
	return &tilemap.ImpossibleError{
		Cells: []tilemap.Cell{at},
		Cause: fmt.Sprintf("cell %v is pinned to %q, a tile that no example has", at, t.from.Pins.At(at)),
		Mend:  free + " one of " + t.knownTiles(),
	}
}

// setMask pins each free cell outside the mask's shape to the tile that lies round the examples.
func (t *translation) setMask() error {
	mask := t.from.Mask
	if mask == nil {
		return nil
	}
	inside, err := t.shape()
	if err != nil {
		return err
	}
	filler, found := t.planes[0].Surround()
	if !found {
		return &tilemap.ImpossibleError{
			Cause: "no tile of the examples lies all round itself, so nothing can fill the cells outside the mask",
			Mend:  "add an example with a block of 2x2 cells of the tile that should",
		}
	}
	if t.to.Pins == nil {
		t.to.Masked = true
		t.to.Pins = make([]*canvas.Canvas, len(t.planes)) // backdrops are not masked
		t.to.Pins[0] = canvas.New(mask.Width(), mask.Height(), canvas.Blank)
	}
	pins := t.to.Pins[0]
	for x, y := range pins.Bounds().Cells() {
		if !inside[mask.Tiles()[y*pins.Width+x]] && pins.At(x, y) == canvas.Blank {
			pins.Set(x, y, filler)
		}
	}
	return nil
}

// shape tells for each tile of the mask whether it is inside the shape.
func (t *translation) shape() ([]bool, error) {
	mask := t.from.Mask
	wildcard := cmp.Or(t.from.Wildcard, "*")
	var inside []bool
	for _, name := range mask.Names() {
		parts, _ := stack.Parse(name)
		inside = append(inside, name == wildcard || len(parts) > 0)
	}
	if slices.ContainsFunc(mask.Tiles(), func(tile tilemap.Tile) bool { return inside[tile] }) {
		return inside, nil
	}
	return nil, &tilemap.InputError{
		File:  mask.Origin().File,
		Cause: "the mask has no cell inside its shape",
		Mend:  fmt.Sprintf("mark the shape with %q, or in an editor paint it with any tile", wildcard),
	}
}
