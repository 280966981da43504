package canvas

import (
	"math/bits"

	"github.com/quarry-maps/quarry/tilemap"
)

// Pairs says which tiles may lie in each direction of which. The directions are those of [Edges].
// It takes a bit for each direction and pair of tiles.
type Pairs struct {
	Tiles, Directions int

	words int
	bits  []uint64
}

// NewPairs returns a table that allows no pair.
func NewPairs(g tilemap.Grid, tiles int) *Pairs {
	p := &Pairs{Tiles: tiles, Directions: len(Edges(g)[0]), words: (tiles + 63) / 64}
	p.bits = make([]uint64, p.Directions*tiles*p.words)
	return p
}

// Opposite returns the direction that leads back.
func (p *Pairs) Opposite(direction int) int { return (direction + p.Directions/2) % p.Directions }

// Row returns the table's own bits for the tiles that may lie in a direction of a.
func (p *Pairs) Row(a tilemap.Tile, direction int) []uint64 {
	return p.bits[(int(a)*p.Directions+direction)*p.words:][:p.words]
}

// Has reports whether b may lie in a direction of a.
func (p *Pairs) Has(a, b tilemap.Tile, direction int) bool {
	return p.bits[(int(a)*p.Directions+direction)*p.words+int(b/64)]>>(b%64)&1 != 0
}

// Add allows b in a direction of a. It does not add the same pair as seen from b.
func (p *Pairs) Add(a, b tilemap.Tile, direction int) { p.Row(a, direction)[b/64] |= 1 << (b % 64) }

// Remove undoes [Pairs.Add].
func (p *Pairs) Remove(a, b tilemap.Tile, direction int) { p.Row(a, direction)[b/64] &^= 1 << (b % 64) }

// AddAll allows all that another table of the same tiles does.
func (p *Pairs) AddAll(other *Pairs) {
	for i, word := range other.bits {
		p.bits[i] |= word
	}
}

// Beside returns the tiles that may lie in a direction of a, in order.
func (p *Pairs) Beside(a tilemap.Tile, direction int) []tilemap.Tile {
	var tiles []tilemap.Tile
	for i, word := range p.Row(a, direction) {
		for ; word != 0; word &= word - 1 {
			tiles = append(tiles, tilemap.Tile(i*64+bits.TrailingZeros64(word)))
		}
	}
	return tiles
}
