package testkit

import (
	"testing"

	"github.com/quarry-maps/quarry/tilemap"
)

// Wraps lists the ways in which a map can wrap.
var Wraps = []tilemap.Wrap{tilemap.WrapX, tilemap.WrapY, tilemap.WrapXY}

// Round returns the cell that c stands for on a map that wraps, and whether there is one. It shares no code with the product.
func Round(m *tilemap.Map, c tilemap.Cell) (tilemap.Cell, bool) {
	if m.Wrap() == tilemap.WrapX || m.Wrap() == tilemap.WrapXY {
		c.X = (c.X + 64*m.Width()) % m.Width()
	}
	if m.Wrap() == tilemap.WrapY || m.Wrap() == tilemap.WrapXY {
		c.Y = (c.Y + 64*m.Height()) % m.Height()
	}
	return c, m.Contains(c)
}

// Rolled returns a map that wraps, with its tiles moved some cells on along the axes that do.
func Rolled(t testing.TB, m *tilemap.Map, by tilemap.Cell) *tilemap.Map {
	t.Helper()
	spec := m.Spec()
	spec.Tiles = make([]tilemap.Tile, len(m.Tiles()))
	if !m.Wrap().X() {
		by.X = 0
	}
	if !m.Wrap().Y() {
		by.Y = 0
	}
	for i, c := range Cells(m) {
		to, _ := Round(m, tilemap.Cell{X: c.X + by.X, Y: c.Y + by.Y})
		spec.Tiles[to.Y*m.Width()+to.X] = m.Tiles()[i]
	}
	return Must(tilemap.New(spec))(t)
}

// Doubled returns a map that wraps beside a copy of itself, along each axis that does, and without objects or a wrap.
func Doubled(t testing.TB, m *tilemap.Map) *tilemap.Map {
	t.Helper()
	spec := m.Spec()
	spec.Wrap = ""
	spec.Objects = nil
	spec.Tiles = nil
	if m.Wrap().X() {
		spec.Width *= 2
	}
	if m.Wrap().Y() {
		spec.Height *= 2
	}
	for i := range spec.Width * spec.Height {
		spec.Tiles = append(spec.Tiles, m.Tiles()[i/spec.Width%m.Height()*m.Width()+i%m.Width()])
	}
	return Must(tilemap.New(spec))(t)
}
