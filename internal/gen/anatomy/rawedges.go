package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the raw edges of a side view's layers, and which layers hide them.

// An edge is a cell of an example in which a layer has something, and a step to one in which it has nothing.
type edge struct {
	example  markov.Example
	at, step tilemap.Cell
}

// An outline is the edges of a layer. In those that are raw, a fill stops with no rim: the designer
// has hidden them behind other layers.
type outline struct {
	edges int
	raw   []edge
}

func outlineOf(m *markov.Model, l layer) outline {
	var all []edge
	ways := make([]uint8, l.values) // in which each value lies beside itself
	for _, e := range m.Examples {
		for x, y := range studied(e).Cells() {
			own := l.value[e.At(x, y)]
			for d, step := range canvas.Edges(tilemap.Square4)[0] {
				switch next := e.At(x+step.X, y+step.Y); {
				case next == canvas.Outside || own == 0:
				case l.value[next] == own:
					ways[own] |= 1 << d
				case l.value[next] == 0:
					all = append(all, edge{e, tilemap.Cell{X: x, Y: y}, step})
				}
			}
		}
	}
	hasRim := func(e edge) bool { return ways[l.value[e.example.At(e.at.X, e.at.Y)]] != 0xf }
	return outline{len(all), slices.DeleteFunc(all, hasRim)}
}

// ragged reports whether many of the edges are raw.
func (o outline) ragged() bool { return 20*len(o.raw) > o.edges }

// under reports whether a layer, when it is shifted by some columns, has something on both sides of the edge.
func (e edge) under(l layer, shift int) bool {
	has := func(x, y int) bool { return l.value[e.example.At(wrap(x+shift, e.example.Width), y)] != 0 }
	return has(e.at.X, e.at.Y) && has(e.at.X+e.step.X, e.at.Y+e.step.Y)
}

// joinCovers adds to the main layer's group each layer that hides raw edges of that group.
func joinCovers(ctx context.Context, m *markov.Model, layers []layer, groups union, main int) {
	outlines := make([]outline, len(layers))
	for i, l := range layers {
		outlines[i] = outlineOf(m, l)
	}
	for i := 0; i < len(layers) && ctx.Err() == nil; i++ {
		var plane []layer
		var own []outline
		for j, l := range layers {
			if groups.find(j) == groups.find(main) {
				plane = append(plane, l)
				own = append(own, outlines[j])
			}
		}
		if groups.find(i) != groups.find(main) && slices.ContainsFunc(own, func(o outline) bool { return o.needs(layers[i], plane) }) {
			groups.join(i, main)
			i = -1 // its own raw edges may need a layer that was passed over
		}
	}
}

// needs reports whether a layer hides much of the outline that is raw, and that the rest of a plane leaves bare.
func (o outline) needs(cover layer, plane []layer) bool {
	raw := slices.DeleteFunc(slices.Clone(o.raw), func(e edge) bool {
		return slices.ContainsFunc(plane, func(other layer) bool { return e.under(other, 0) })
	})
	met := make([]int, len(chanceShifts))
	for _, e := range raw {
		for i, shift := range chanceShifts {
			if e.under(cover, shift) {
				met[i]++
			}
		}
	}
	return 10*met[0] > o.edges && beatsChance(met, len(raw))
}
