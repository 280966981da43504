package anatomy

import (
	"context"
	"math/bits"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// Designers leave a raw edge on one layer wherever another layer hides it. So two tiles that meet on
// a layer in an example may meet again only with all that went with them there: the same edge on
// each other layer that had an edge, and something on each that had a plain fill.

// overlays holds sets of tiles, as bits, by what they have on each layer.
type overlays struct {
	seen   sightings
	layers []layer
	having [][][]uint64      // for each layer and value, the tiles with it
	filled [][]uint64        // for each layer, the tiles with anything on it
	ground []bool            // for each layer, whether it lies under everything, and so hides nothing
	fills  []map[[2]int]bool // for each layer, the pairs of values that are variants of one fill
}

// sightings lists, for each direction and tile, the tiles that the examples have there.
type sightings [][][]tilemap.Tile

func sightingsOf(seen *canvas.Pairs) sightings {
	all := make(sightings, seen.Directions)
	for d := range all {
		for a := range tilemap.Tile(seen.Tiles) {
			all[d] = append(all[d], seen.Beside(a, d))
		}
	}
	return all
}

func (p *Plane) newOverlays(seen sightings, layers []layer) *overlays {
	o := &overlays{seen: seen, layers: layers}
	words := (len(p.Names) + 63) / 64
	for _, l := range layers {
		having := make([][]uint64, l.values)
		filled := make([]uint64, words)
		for v := range having {
			having[v] = make([]uint64, words)
		}
		for t, v := range l.value {
			having[v][t/64] |= 1 << (t % 64)
			if v != 0 {
				filled[t/64] |= 1 << (t % 64)
			}
		}
		o.having = append(o.having, having)
		o.filled = append(o.filled, filled)
		o.ground = append(o.ground, p.isGround(l))
		o.fills = append(o.fills, fillsOn(seen, l))
	}
	return o
}

// isGround reports whether a layer all but fills each example that uses it.
func (p *Plane) isGround(l layer) bool {
	for _, s := range p.Samples[:len(p.Model.Examples)] {
		filled := 0
		for x, y := range s.Bounds().Cells() {
			filled += min(l.value[s.At(x, y)], 1)
		}
		if filled > 0 && filled < s.Bounds().Area()/10*9 {
			return false
		}
	}
	return true
}

// fillsOn returns the pairs of values that lie beside each other in every direction.
func fillsOn(seen sightings, l layer) map[[2]int]bool {
	directions := map[[2]int]uint8{}
	for d := range seen {
		for a, beside := range seen[d] {
			for _, b := range beside {
				if l.value[a] != 0 && l.value[b] != 0 {
					directions[[2]int{l.value[a], l.value[b]}] |= 1 << d
				}
			}
		}
	}
	fills := map[[2]int]bool{}
	for pair, ways := range directions {
		if bits.OnesCount8(ways) == len(seen) {
			fills[pair] = true
		}
	}
	return fills
}

// keepCovered rules out each pair of tiles, in one direction, unless some seen pair vouches for it
// on a layer.
func (o *overlays) keepCovered(ctx context.Context, cuts *canvas.Pairs, layer, direction int) {
	words := len(o.filled[layer])
	vouched := make([]uint64, cuts.Tiles*words)
	done := map[string]bool{}
	value := o.layers[layer].value
	runsOn := make([]bool, o.layers[layer].values) // whether a value has been seen beside itself
	firsts := make([]uint64, words)
	seconds := make([]uint64, words)
	for a := tilemap.Tile(0); int(a) < cuts.Tiles && ctx.Err() == nil; a++ {
		for _, b := range o.seen[direction][a] {
			if value[a] == value[b] {
				if runsOn[value[a]] {
					continue // most pairs are like this, and all have the same demands
				}
				runsOn[value[a]] = true
			}
			demands := o.demands(a, b, layer)
			if key := keyOf(demands); !done[key] {
				done[key] = true
				o.meeting(demands, firsts, seconds)
				addProduct(vouched, firsts, seconds)
			}
		}
	}
	for a := range tilemap.Tile(cuts.Tiles) {
		keepBits(cuts.Row(a, direction), vouched[int(a)*words:])
	}
}

// A demand is what two tiles must have on a layer: two values, or else anything.
type demand struct{ layer, first, second int }

const anything = -1

// demands returns what a pair must have for the seen pair a, b to vouch for it on a layer.
func (o *overlays) demands(a, b tilemap.Tile, layer int) []demand {
	own := demand{layer, o.layers[layer].value[a], o.layers[layer].value[b]}
	demands := []demand{own}
	isFill := func(value int) bool { return o.fills[layer][[2]int{value, value}] }
	if own.first == own.second || o.ground[layer] && (!isFill(own.first) || !isFill(own.second)) {
		return demands // there is no edge to hide, or the ground has a rim of its own
	}
	for i, l := range o.layers {
		first, second := l.value[a], l.value[b]
		switch {
		case i == layer || first == 0 && second == 0:
		case o.ground[i] || o.fills[i][[2]int{first, second}]:
			demands = append(demands, demand{i, anything, anything})
		default:
			demands = append(demands, demand{i, first, second})
		}
	}
	return demands
}

func keyOf(demands []demand) string {
	var key []byte
	for _, d := range demands {
		key = append(key, byte(d.layer), byte(d.layer>>8), byte(d.first), byte(d.first>>8), byte(d.second), byte(d.second>>8))
	}
	return string(key)
}

// meeting sets firsts and seconds to the tiles that meet the demands on each side.
func (o *overlays) meeting(demands []demand, firsts, seconds []uint64) {
	fillBits(firsts)
	fillBits(seconds)
	for _, d := range demands {
		if d.first == anything {
			keepBits(firsts, o.filled[d.layer])
			keepBits(seconds, o.filled[d.layer])
		} else {
			keepBits(firsts, o.having[d.layer][d.first])
			keepBits(seconds, o.having[d.layer][d.second])
		}
	}
}

func keepBits(words, mask []uint64) {
	for i := range words {
		words[i] &= mask[i]
	}
}

// addProduct sets, in a table of bits, the given columns of the given rows.
func addProduct(table, rows, columns []uint64) {
	for i, word := range rows {
		for ; word != 0; word &= word - 1 {
			row := table[(i*64+bits.TrailingZeros64(word))*len(columns):]
			for j, column := range columns {
				row[j] |= column
			}
		}
	}
}
