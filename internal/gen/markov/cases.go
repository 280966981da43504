package markov

import (
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Given is a cell that is drawn earlier, by the step to it, and its tile.
type Given struct {
	Step tilemap.Cell
	Tile tilemap.Tile
}

// A Case is one context of a cell, with the odds of its tiles: those that [Sampler.Fill] uses.
type Case struct {
	Given []Given
	Odds  []Odds
}

// A Frame is a chain laid over a map of one size.
type Frame struct {
	*Model
	bounds  canvas.Rect
	heights []tilemap.Tile
}

// Frame lays the chain over a map.
func (m *Model) Frame(width, height int) *Frame {
	f := &Frame{Model: m, bounds: canvas.Rect{X1: width, Y1: height}}
	if m.chain.plainness != nil {
		f.heights = m.heights(height)
	}
	return f
}

// fixed returns a feature's value at a cell if no tile decides it, and otherwise
// [canvas.Blank] and the step to the cell whose tile does.
func (f *Frame) fixed(feature Feature, x, y int) (tilemap.Tile, tilemap.Cell) {
	step := feature.Steps[canvas.OrderOf(f.Grid).Parity(x, y)]
	switch {
	case feature.Place == Height:
		return f.heights[y], step
	case feature.Place == Ends:
		return endOf(x, f.bounds.X1), step
	case !f.bounds.Has(x+step.X, y+step.Y):
		return canvas.Outside, step
	}
	return canvas.Blank, step
}

// Kind returns a text that is the same for cells that have the same cases.
func (f *Frame) Kind(x, y int) string {
	kind := []byte{byte(canvas.OrderOf(f.Grid).Parity(x, y))}
	for _, feature := range f.Context {
		value, _ := f.fixed(feature, x, y)
		kind = append(kind, byte(value), byte(value>>8))
	}
	return string(kind)
}

// child returns the context that adds a value to a node's, or -1 if the examples lack it.
func (c *chain) child(node int32, value tilemap.Tile) int32 {
	for child := node + 1; !c.nodes[node].leaf && child != 0; child = c.nodes[child].sibling {
		if c.nodes[child].value == value {
			return child
		}
	}
	return -1
}

// Cases returns a cell's cases. Whatever was drawn before, exactly one of them applies. The cases
// of the paper's chain always give both neighbours; others give only the cells that make a
// difference. The slices are reused.
func (f *Frame) Cases(x, y int) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		var visit func(node int32, depth int, given []Given, widest bool) bool
		visit = func(node int32, depth int, given []Given, widest bool) bool {
			widest = widest || f.chain.nodes[node].leaf
			if depth == len(f.Context) || widest && !f.Paper {
				return yield(Case{given, f.chain.oddsOf(node)})
			}
			follow := func(value tilemap.Tile, given []Given) bool {
				if child := f.chain.child(node, value); child >= 0 && !widest {
					return visit(child, depth+1, given, false)
				}
				return visit(node, depth+1, given, true)
			}
			value, step := f.fixed(f.Context[depth], x, y)
			if i := slices.IndexFunc(given, func(g Given) bool { return g.Step == step }); value == canvas.Blank && i >= 0 {
				value = given[i].Tile
			}
			if value != canvas.Blank {
				return follow(value, given)
			}
			for t := range tilemap.Tile(len(f.Names)) {
				if !follow(t, append(given, Given{step, t})) {
					return false
				}
			}
			return true
		}
		visit(0, 0, nil, false)
	}
}
