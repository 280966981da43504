package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// An affinity gives a say to the neighbours that a rare context leaves out. The chain
// falls back to the same neighbour every time, so from a small example it would draw
// streaks in that one direction.
type affinity struct {
	steps [][2]tilemap.Cell
	pulls [][]int32 // for each step, neighbour and tile: the logarithm of how much likelier it makes the tile
	tiles int
}

const affineTiles, affineCells = 64, 64 // the most tiles; and the most cells of the examples for each

func (p *Plan) newAffinity() *affinity {
	m, cells := p.model, 0
	for _, n := range m.Counts {
		cells += n
	}
	if !p.steers() || len(m.Names) > affineTiles || cells > affineCells*len(m.Names) {
		return nil
	}
	a, order, edges := &affinity{tiles: len(m.Names)}, canvas.OrderOf(m.Grid), canvas.Edges(m.Grid)
	for _, f := range m.Context[min(1, len(m.Context)):] {
		if !slices.Contains(edges[0], f.Steps[0]) {
			continue
		}
		pairs, pulls := make([]uint64, a.tiles*a.tiles), make([]int32, a.tiles*a.tiles)
		for _, e := range m.Samples {
			for x, y := range e.Bounds().Cells() {
				if step := f.Steps[order.Parity(x, y)]; max(e.At(x, y), e.At(x+step.X, y+step.Y)) < canvas.Blank {
					pairs[int(e.At(x+step.X, y+step.Y))*a.tiles+int(e.At(x, y))]++
				}
			}
		}
		for i, n := range pairs {
			pulls[i] = int32(fixed.Log2((n+1)*uint64(cells)) - fixed.Log2(uint64(m.Counts[i/a.tiles]*m.Counts[i%a.tiles]+cells)))
		}
		a.steps, a.pulls = append(a.steps, f.Steps), append(a.pulls, pulls)
	}
	return a
}

// weigh changes the weights of a cell's choices, the more so the rarer its context.
func (a *affinity) weigh(k *painter, x, y int, tiles []tilemap.Tile, weights []uint64) {
	parity, doubt := canvas.OrderOf(k.model.Grid).Parity(x, y), k.sampler.Doubt(x, y)
	for i, t := range tiles {
		pull := 0
		for d, steps := range a.steps {
			if near := k.canvas.At(x+steps[parity].X, y+steps[parity].Y); near < canvas.Blank {
				pull += int(a.pulls[d][int(near)*a.tiles+int(t)])
			}
		}
		weights[i] = max(1, fixed.Scale(weights[i], max(-4*fixed.Bit, min(4*fixed.Bit, pull*doubt/markov.Unit*5/8))))
	}
}
