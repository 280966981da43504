package anatomy

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// layers returns the plane's layers. Tiles that are not stacks are all on one.
func (p *Plane) layers() []layer {
	if layers := layersOf(p.parts); len(layers) > 0 && p.Model.Origin.Details != nil {
		return layers
	}
	l := layer{values: len(p.Names) + 1}
	for t := range p.Names {
		l.value = append(l.value, t+1)
	}
	return []layer{l}
}

// besides counts how often each two values of a layer lie side by side, in each direction.
func (p *Plane) besides(l layer) map[bond]int {
	counts := map[bond]int{}
	for pair, n := range p.pairCounts {
		counts[bond{l.value[pair.from], l.value[pair.to], pair.direction}] += n
	}
	return counts
}

// findLooks gives variants of one fill the same look. Two values of a layer are variants if they are
// mixed: in every direction, one has the other beside it at least half as often as it has itself,
// and about as often as in any other direction. The foot of a cliff has grass above it only by a slip.
func (p *Plane) findLooks(ctx context.Context) {
	p.Seams.Looks = make([][]uint16, len(p.Names))
	for _, l := range p.layers() {
		if ctx.Err() != nil {
			return
		}
		counts := p.besides(l)
		variants := newUnion(l.values)
		for pair := range counts {
			if pair.direction == 0 && pair.from != 0 && pair.to != 0 && p.mixed(counts, pair.from, pair.to) {
				variants.join(pair.from, pair.to)
			}
		}
		numbers := numbering[int]{} // the groups are the same in any order, but their roots are not
		for t, v := range l.value {
			p.Seams.Looks[t] = append(p.Seams.Looks[t], uint16(numbers.of(variants.find(v))))
		}
	}
	p.Look = p.firstsBy(func(t tilemap.Tile) string { return fmt.Sprint(p.Seams.Looks[t]) })
	p.Art = p.firstsBy(func(t tilemap.Tile) string {
		if len(p.art(t)) == 0 { // as in a text map, or where rules draw the art
			return p.Names[t]
		}
		return stack.Name(p.art(p.Look[t]))
	})
}

// firstsBy returns, for each tile, the first that has the same key.
func (p *Plane) firstsBy(key func(tilemap.Tile) string) (firsts []tilemap.Tile) {
	known := map[string]tilemap.Tile{}
	for t := range tilemap.Tile(len(p.Names)) {
		own := key(t)
		if _, seen := known[own]; !seen {
			known[own] = t
		}
		firsts = append(firsts, known[own])
	}
	return firsts
}

func (p *Plane) mixed(counts map[bond]int, a, b int) bool {
	most := 0
	for d := range p.Allowed.Directions {
		most = max(most, counts[bond{a, b, d}])
	}
	for d := range p.Allowed.Directions {
		if n := counts[bond{a, b, d}]; 3*n < most || 2*n < counts[bond{a, a, d}] || counts[bond{b, b, d}] < n/4 {
			return false
		}
	}
	return true
}

// countPairs counts the pairs of neighbours in the samples, and notes which tiles lie along a border.
func (p *Plane) countPairs(ctx context.Context) {
	p.pairCounts = map[bond]int{}
	p.Seams.Borders = make([]uint8, len(p.Names))
	order := canvas.OrderOf(p.Model.Grid)
	edges := canvas.Edges(p.Model.Grid)
	for _, s := range p.Samples {
		for x, y := range s.Bounds().CellsUntil(ctx) {
			a := s.At(x, y)
			for d, step := range edges[order.Parity(x, y)] {
				switch b := s.At(x+step.X, y+step.Y); {
				case a == canvas.Outside:
				case b == canvas.Outside:
					p.Seams.Borders[a] |= 1 << d
				default:
					p.pairCounts[bond{int(a), int(b), d}]++
				}
			}
		}
	}
	p.Allowed = canvas.NewPairs(p.Model.Grid, len(p.Names))
	for pair := range p.pairCounts {
		p.Allowed.Add(tilemap.Tile(pair.from), tilemap.Tile(pair.to), pair.direction)
	}
}
