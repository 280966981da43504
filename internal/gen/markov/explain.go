package markov

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Reading is the value of one feature at a cell.
type Reading struct {
	Place Place
	Cell  tilemap.Cell // that was read, if there is no place
	Value tilemap.Tile
}

// An Account says what the chain makes of one cell of a map.
type Account struct {
	Readings []Reading // the widest context that the examples have
	Odds     []Odds
	Fits     []bool // for each tile, whether the examples have it beside all the cell's neighbours

	// The first place in the samples where the cell's tile follows the most of the readings.
	Example string
	At      tilemap.Cell
	Matched int
}

// Explain accounts for a cell of a map, which must hold one of the model's tiles.
func (m *Model) Explain(c *canvas.Canvas, x, y int) Account {
	f := m.Frame(c.Width, c.Height)
	node := int32(0)
	a := Account{Matched: -1}
	for _, feature := range m.Context {
		value, step := f.fixed(feature, x, y)
		if value == canvas.Blank {
			value = c.At(x+step.X, y+step.Y)
		}
		child := m.chain.child(node, value)
		if child < 0 {
			break
		}
		node = child
		a.Readings = append(a.Readings, Reading{feature.Place, tilemap.Cell{X: x + step.X, Y: y + step.Y}, value})
	}
	a.Odds = m.chain.oddsOf(node)
	a.Fits = m.fits(c, x, y)
	for _, s := range m.sites(context.Background()) {
		matched := 0
		for matched < len(a.Readings) && m.valueAt(s, m.Context[matched]) == a.Readings[matched].Value {
			matched++
		}
		if m.tileAt(s) == c.At(x, y) && matched > a.Matched {
			a.Example = m.Samples[s.sample].Name
			a.At = tilemap.Cell{X: int(s.x), Y: int(s.y)}
			a.Matched = matched
		}
	}
	return a
}

func (m *Model) fits(c *canvas.Canvas, x, y int) []bool {
	order := canvas.OrderOf(m.Grid)
	edges := canvas.Edges(m.Grid)
	sites := m.sites(context.Background())
	fits := slices.Repeat([]bool{true}, len(m.Names))
	for side, step := range edges[order.Parity(x, y)] {
		beside := c.At(x+step.X, y+step.Y)
		seen := make([]bool, len(m.Names))
		for _, s := range sites {
			if m.valueAt(s, Feature{Steps: [2]tilemap.Cell{edges[0][side], edges[1][side]}}) == beside {
				seen[m.tileAt(s)] = true
			}
		}
		for t := range fits {
			fits[t] = fits[t] && (seen[t] || beside == canvas.Outside)
		}
	}
	return fits
}
