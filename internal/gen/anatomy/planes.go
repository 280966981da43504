package anatomy

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A layer says what each tile has on one layer, as a small number. Nothing is 0.
type layer struct {
	name   string
	value  []int // for each tile
	values int
}

// layersOf returns the layers that some tiles use, by name.
func layersOf(parts [][]stack.Part) []layer {
	var names []string
	for _, own := range parts {
		for _, p := range own {
			if !slices.Contains(names, p.Layer) {
				names = append(names, p.Layer)
			}
		}
	}
	slices.Sort(names)
	layers := make([]layer, len(names))
	for i, name := range names {
		type pile struct { // a layer may have several parts in a cell
			under int
			top   stack.Part
		}
		numbers := numbering[pile]{{under: -1}: 0}
		layers[i] = layer{name: name, value: make([]int, len(parts))}
		for t, own := range parts {
			for _, p := range own {
				if p.Layer == name {
					layers[i].value[t] = numbers.of(pile{layers[i].value[t], p})
				}
			}
		}
		layers[i].values = len(numbers)
	}
	return layers
}

// A numbering gives each distinct key the next number.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K) int {
	if _, known := n[key]; !known {
		n[key] = len(n)
	}
	return n[key]
}

func onLayers(parts []stack.Part, layers ...string) []stack.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p stack.Part) bool { return !slices.Contains(layers, p.Layer) })
}

// project returns the plane of some layers, or of all if none are named, with its tiles and samples.
func project(m *markov.Model, parts [][]stack.Part, layers []string) *Plane {
	p := &Plane{Model: m, Layers: layers, Names: m.Names, parts: parts, Of: make([]tilemap.Tile, len(m.Names))}
	for t := range p.Of {
		p.Of[t] = tilemap.Tile(t)
	}
	if layers != nil {
		p.keepLayers(layers)
	}
	p.Counts = make([]int, len(p.Names))
	for t, n := range m.Counts {
		p.Counts[p.Of[t]] += n
	}
	for _, name := range p.Names {
		p.Open = append(p.Open, m.Legend.Open(name))
	}
	for _, sample := range m.Samples {
		c := sample.Canvas
		if layers != nil {
			c = c.Mapped(p.Of)
		}
		p.Samples = append(p.Samples, graft.NewSheet(c))
	}
	p.Seams.Grid = m.Grid
	return p
}

func (p *Plane) keepLayers(layers []string) {
	whole := p.parts
	p.Names = nil
	p.parts = nil
	numbers := numbering[string]{}
	for t, all := range whole {
		own := onLayers(all, layers...)
		name := stack.Name(own)
		p.Of[t] = tilemap.Tile(numbers.of(name))
		if len(numbers) > len(p.Names) {
			p.Names = append(p.Names, name)
			p.parts = append(p.parts, own)
		}
	}
}

// A union is a disjoint-set forest.
type union []int

func newUnion(n int) union {
	u := make(union, n)
	for i := range u {
		u[i] = i
	}
	return u
}

func (u union) find(i int) int {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

func (u union) join(a, b int) { u[u.find(a)] = u.find(b) }
