package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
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
		numbers := numbering[string]{stack.Empty: 0}
		layers[i].name = name
		for _, own := range parts {
			layers[i].value = append(layers[i].value, numbers.of(stack.Name(onLayers(own, name))))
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
	p := &Plane{Model: m, Names: m.Names, parts: parts, Of: make([]tilemap.Tile, len(m.Names))}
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

// Two layers belong together if knowing one tells this many hundredths of the other.
const dependent = 12

// groupLayers sorts the layers of a side view into planes. The first has every layer that means
// something to a rule, or else the first layer. If there is only one plane it is given as nil.
func groupLayers(ctx context.Context, m *markov.Model, parts [][]stack.Part) [][]string {
	layers := layersOf(parts)
	if len(layers) < 2 || !taggedByParts(m, parts) {
		return [][]string{nil}
	}
	groups := newUnion(len(layers))
	main := -1
	for i, l := range layers {
		if meaningful(m.Legend, parts, l.name) {
			if main < 0 {
				main = i
			}
			groups.join(main, i)
		}
	}
	for i, a := range layers {
		for j, b := range layers[:i] {
			if groups.find(i) != groups.find(j) && ctx.Err() == nil && dependence(m, a, b) >= dependent {
				groups.join(i, j)
			}
		}
	}
	numbers := numbering[int]{groups.find(max(main, 0)): 0}
	planes := make([][]string, len(layers))
	for i, l := range layers {
		plane := numbers.of(groups.find(i))
		planes[plane] = append(planes[plane], l.name)
	}
	if len(numbers) == 1 {
		return [][]string{nil}
	}
	return planes[:len(numbers)]
}

// taggedByParts reports whether every tile is a stack that the legend does not list whole.
func taggedByParts(m *markov.Model, parts [][]stack.Part) bool {
	listed := m.Legend.Names()
	for t, name := range m.Names {
		_, found := slices.BinarySearch(listed, name)
		if len(parts[t]) == 0 && name != stack.Empty || len(parts[t]) > 1 && found {
			return false
		}
	}
	return true
}

// meaningful reports whether anything on a layer has a tag.
func meaningful(legend *tilemap.Legend, parts [][]stack.Part, layer string) bool {
	return slices.ContainsFunc(parts, func(all []stack.Part) bool {
		own := onLayers(all, layer)
		tags, _ := legend.Tags(stack.Name(own))
		return len(own) > 0 && len(tags) > 0
	})
}

// dependence returns the mutual information of two layers, less what they have when one is
// shifted some columns, in hundredths of the smaller entropy. It is the most that they have
// in the same cell or one row apart, since a crown sits on a trunk.
func dependence(m *markov.Model, a, b layer) int {
	best := 0
	for rise := -1; rise <= 1; rise++ {
		shared, least := information(m, a, b, tilemap.Cell{Y: rise})
		left, _ := information(m, a, b, tilemap.Cell{X: -4, Y: rise})
		right, _ := information(m, a, b, tilemap.Cell{X: 4, Y: rise})
		best = max(best, int(100*(shared-max(left, right))/max(least, 1)))
	}
	return best
}

// studiedCells is how many cells of each example are enough to measure dependence.
const studiedCells = 1 << 14

// information returns the mutual information of a with b a step further on, and the smaller
// of their entropies.
func information(m *markov.Model, a, b layer, step tilemap.Cell) (shared, least int64) {
	first, second, both := make([]int, a.values), make([]int, b.values), map[int]int{}
	for _, e := range m.Examples {
		studied := canvas.Rect{X1: studiedCells/e.Height + 1, Y1: studiedCells}.Clip(e.Bounds())
		for x, y := range studied.Cells() {
			other := e.At(((x+step.X)%e.Width+e.Width)%e.Width, y+step.Y)
			if other == canvas.Outside {
				continue
			}
			u, v := a.value[e.At(x, y)], b.value[other]
			first[u]++
			second[v]++
			both[u*b.values+v]++
		}
	}
	var joint []int
	for _, n := range both { // the order makes no difference to a sum of integers
		joint = append(joint, n)
	}
	return entropy(first) + entropy(second) - entropy(joint), min(entropy(first), entropy(second))
}

// entropy returns the bits that it takes to list items with the given counts.
func entropy(counts []int) int64 {
	var total, sum int64
	for _, n := range counts {
		if n > 0 {
			total += int64(n)
			sum += int64(n) * int64(fixed.Log2(uint64(n)))
		}
	}
	return total*int64(fixed.Log2(uint64(max(total, 1)))) - sum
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
