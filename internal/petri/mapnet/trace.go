package mapnet

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// Trace returns what [Net.Watch] would for the net of the paper's chain, without building that net. So it works
// for any number of tiles.
func Trace(m *markov.Model, width, height int, seed uint64) (firings []Firing) {
	drawn := canvas.New(width, height, canvas.Blank)
	sampler := m.Sampler(drawn)
	sampler.Fill(nil, markov.Stream(seed, 0))
	for _, c := range cellsInOrder(tilemap.Spec{Width: width, Height: height, Grid: m.Grid}) {
		f := Firing{Cell: c, Reads: []tilemap.Cell{}, Tile: m.Names[drawn.At(c.X, c.Y)]}
		for _, feature := range m.Context {
			step := feature.Steps[canvas.OrderOf(m.Grid).Parity(c.X, c.Y)]
			if drawn.Bounds().Has(c.X+step.X, c.Y+step.Y) {
				f.Reads = append(f.Reads, tilemap.Cell{X: c.X + step.X, Y: c.Y + step.Y})
			}
		}
		tiles, weights := sampler.Choices(c.X, c.Y, nil)
		for i, t := range tiles {
			f.Rivals = append(f.Rivals, Rival{m.Names[t], weights[i] / markov.Unit})
		}
		firings = append(firings, f)
	}
	return firings
}
