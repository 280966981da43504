package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds which layers of a side view must be drawn together.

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
			if groups.find(i) != groups.find(j) && ctx.Err() == nil && dependent(m, a, b) {
				groups.join(i, j)
			}
		}
	}
	main = max(main, 0)
	joinCovers(ctx, m, layers, groups, main)
	numbers := numbering[int]{groups.find(main): 0}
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
		if len(own) == 0 {
			return false
		}
		tags, _ := legend.Tags(stack.Name(own))
		return len(tags) > 0
	})
}

// dependent reports whether two layers must be drawn together: if knowing one tells much about
// the other, or if the things on one stand on or hang from the other.
func dependent(m *markov.Model, a, b layer) bool {
	return slices.ContainsFunc(m.Examples, func(e markov.Example) bool {
		shared, least := information(e, a, b, 0)
		if least == 0 {
			return false // one of them is not used
		}
		left, _ := information(e, a, b, -4)
		right, _ := information(e, a, b, 4)
		rests := func(step int) bool { return restsOn(e, a, b, step) || restsOn(e, b, a, step) }
		return 8*(shared-max(left, right)) > least || rests(1) || rests(-1)
	})
}

// chanceShifts are the columns by which a layer is shifted to see what it meets by chance. The first is none.
var chanceShifts = []int{0, -43, -31, -17, -9, 11, 19, 29, 47}

// beatsChance reports whether a quarter of some things meet a layer, and far fewer do when it is shifted.
func beatsChance(met []int, things int) bool {
	byChance := 0
	for _, n := range met[1:] {
		byChance += n
	}
	return 4*met[0] >= things && (2*met[0]-3)*(len(met)-1) >= 5*byChance && met[0] >= 3
}

// restsOn reports whether the things on one layer end downwards, or with a step of -1 upwards,
// inside something on another or on its edge, far more often than they would by chance.
func restsOn(e markov.Example, a, b layer, step int) bool {
	ends := 0
	inside := make([]int, len(chanceShifts))
	onEdge := make([]int, len(chanceShifts))
	for x, y := range studied(e).Cells() {
		if !endsAt(e, a, x, y, step) || endsAt(e, a, x-1, y, step) { // an edge counts once
			continue
		}
		ends++
		for i, shift := range chanceShifts {
			there := wrap(x+shift, e.Width)
			inside[i] += min(b.value[e.At(there, y+step)], 1)
			if endsAt(e, b, there, y+step, -step) || endsAt(e, b, there, y, step) {
				onEdge[i]++
			}
		}
	}
	return beatsChance(inside, ends) || beatsChance(onEdge, ends)
}

// endsAt reports whether a layer has something in a cell, and nothing a step above or below it.
func endsAt(e markov.Example, l layer, x, y, step int) bool {
	own := e.At(x, y)
	next := e.At(x, y+step)
	return own != canvas.Outside && next != canvas.Outside && l.value[own] != 0 && l.value[next] == 0
}

func wrap(x, width int) int { return (x%width + width) % width }

// studied returns a part of an example that is large enough to measure dependence.
func studied(e markov.Example) canvas.Rect {
	const cells = 1 << 14
	return canvas.Rect{X1: cells/e.Height + 1, Y1: cells}.Clip(e.Bounds())
}

// information returns the mutual information of a with b some columns further on, and the smaller
// of their entropies.
func information(e markov.Example, a, b layer, shift int) (shared, least int64) {
	first := make([]int, a.values)
	second := make([]int, b.values)
	both := map[int]int{}
	neither := 0
	for x, y := range studied(e).Cells() {
		u := a.value[e.At(x, y)]
		v := b.value[e.At(wrap(x+shift, e.Width), y)]
		first[u]++
		second[v]++
		if u != 0 || v != 0 { // most cells have neither, and a map is slow
			both[u*b.values+v]++
		} else {
			neither++
		}
	}
	joint := []int{neither}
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
