package markov

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// SeenFromSide reports whether maps look like a platformer's.
func SeenFromSide(maps []*tilemap.Map) bool {
	m := &Model{Grid: maps[0].Grid(), Legend: maps[0].Legend(), Names: namesIn(maps, AsDrawn)}
	for _, one := range maps {
		m.Examples = append(m.Examples, Example{Canvas: m.CanvasOf(one)})
	}
	return seenFromSide(m)
}

// seenFromSide asks the legend first. Otherwise it takes maps for side views if they are very
// wide, or if their commonest tile fills the top row and is scarce in the bottom row.
func seenFromSide(m *Model) bool {
	gravity := func(name string) bool {
		return m.Legend.Has(name, tilemap.SolidTop) || m.Legend.Has(name, tilemap.Climbable)
	}
	switch {
	case m.Legend.View() != "" || m.Grid.Layout().Hex():
		return m.Legend.View() == "side"
	case m.Legend.Jump() != tilemap.Jump{} || slices.ContainsFunc(m.Names, gravity):
		return true
	}
	counts := make([]int, len(m.Names))
	for _, e := range m.Examples {
		for x, y := range e.Bounds().Cells() {
			counts[e.At(x, y)]++
		}
	}
	sky := tilemap.Tile(slices.Index(counts, slices.Max(counts)))
	width := 0
	height := 0
	top := 0
	bottom := 0
	for _, e := range m.Examples {
		width, height = width+e.Width, height+e.Height
		for x := range e.Width {
			if e.At(x, 0) == sky {
				top++
			}
			if e.At(x, e.Height-1) == sky {
				bottom++
			}
		}
	}
	long := width >= 4*height && height >= 4*len(m.Examples)
	hasSky := 10*top >= 8*width && 10*(top-bottom) >= 3*width
	return long || width >= height && hasSky
}

// Horizontal reports whether the examples are side views that run sideways, so
// that what a cell holds depends on its height.
func (m *Model) Horizontal() bool {
	return m.Side && m.Symmetry != All && !slices.ContainsFunc(m.Examples, func(e Example) bool { return e.Width < e.Height })
}

// heights returns, for each row of a map from the top, the height in the examples
// that it is to be like. A taller or shorter map repeats or loses the plainest
// rows, so that its floor and its roof stay as they were drawn.
func (m *Model) heights(rows int) []tilemap.Tile {
	from := make([]tilemap.Tile, len(m.chain.plainness))
	for h := range from {
		from[h] = tilemap.Tile(h)
	}
	plainest := func() int {
		best := len(from) - 1
		for i := best; i > 0; i-- {
			if m.chain.plainness[from[i]] > m.chain.plainness[from[best]] {
				best = i
			}
		}
		return best
	}
	for len(from) > rows {
		i := plainest()
		from = slices.Delete(from, i, i+1)
	}
	i := plainest()
	from = slices.Insert(from, i, slices.Repeat(from[i:i+1], rows-len(from))...)
	slices.Reverse(from)
	return from
}

// plainness returns, for each height in the samples, the share of its commonest
// open tile, in thousandths.
func (m *Model) plainness(ctx context.Context) []int {
	tallest := slices.MaxFunc(m.Samples, func(a, b Example) int { return a.Height - b.Height }).Height
	shares := make([]int, tallest)
	counts := make([]int64, len(m.Names))
	open := make([]bool, len(m.Names))
	for t, name := range m.Names {
		open[t] = m.Legend.Open(name)
	}
	for h := 0; h < tallest && ctx.Err() == nil; h++ {
		clear(counts)
		var cells int64
		for _, e := range m.Samples {
			for x := 0; x < e.Width && h < e.Height; x++ {
				if t := e.At(x, e.Height-1-h); int(t) < len(counts) {
					counts[t]++
					cells++
				}
			}
		}
		for t, n := range counts {
			if open[t] && n > 0 {
				shares[h] = max(shares[h], int(1000*n/cells))
			}
		}
	}
	return shares
}
